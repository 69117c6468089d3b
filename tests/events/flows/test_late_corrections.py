"""Results that are put right late, twice, or after their players have changed."""

import pytest

from bot.events.formats.kinds import format_of
from bot.events.model import Stage
from bot.runtime.durations import DAY
from tests.club.flows.conftest import director
from tests.events.flows.hosting import Host
from tests.events.flows.test_corrections import enter, sides, standing
from tests.events.flows.test_duplicate import attempt, quick_expert
from tests.harness.club import buttons, text

__all__ = ["director", "quick_expert"]


async def confirmed(host, command, **options):
    answer = (await host.do(command, **options)).response
    if {"Confirm", "Cancel"} <= buttons(answer).keys():
        await host.tap(answer, "Confirm")
    return answer


async def wait(club, seconds):
    for _ in range(4):
        await club.env.advance_time(seconds / 4)


async def ratings(club):
    await club.env.advance_time(5)
    return [
        *map(
            tuple,
            await club.services.db.fetch(
                "SELECT user_id, round(mu, 3), games FROM ratings JOIN people USING (player_id)"
            ),
        )
    ]


@pytest.mark.parametrize("change", [{"void": True}, {"score": 90, "opponent_score": 121}])
async def test_a_relaxed_match_that_is_corrected_after_its_deadline_is_played_on(club, host, change):
    event = await host.begin(
        [club.ann, club.bob], format="knockout", games=3, real_boards=True, pace="relaxed"
    )
    winner, _ = sides(host, event, 1)
    await enter(host, winner, 100)
    await enter(host, winner, 90)
    await wait(club, 15 * DAY)
    await confirmed(host, "result", game=2, player=winner, **change)
    assert (await host.event()).under_way


async def test_an_organiser_who_enters_a_confirmed_score_again_is_asked_which_game(club, host):
    await host.begin([club.ann, club.bob], format="knockout", games=3, real_boards=True)
    await host.report(club.ann, "121-97")
    await club.press(club.bob, host.dm_with(club.bob, "Confirm"), "Confirm")
    await wait(club, 200)
    assert "Which game" in text(
        (await host.do("result", player=club.ann, score=121, opponent_score=97)).response
    )
    assert len(await standing(club)) == 1


async def test_a_final_that_was_reported_before_it_was_paired_counts_once(club, host):
    event = await host.begin(club.people, format="knockout", real_boards=True)
    (wrong, right), (finalist, _) = sides(host, event, 1), sides(host, event, 2)
    await enter(host, wrong)
    await enter(host, finalist)
    post = (await club.do(right, "report", opponent=finalist, my_score=121, their_score=77)).response
    await club.press(finalist, post, "Confirm")
    await enter(host, right, game=1)
    await enter(host, right, 77, game=4)
    assert len(await standing(club)) == 3


async def test_a_replayed_game_earns_a_late_arrival_no_grand_slam(club, host):
    await host.begin(club.people, games=3, real_boards=True)
    for game in (1, 2):
        await host.do("result", game=game, score=121, opponent_score=100)
    eve, fay = host.people(6)[4:]
    for late in (eve, fay):
        await host.press(late, "Join")
    voided = False
    while (event := await host.event()).open:
        if not event.under_way:
            await club.env.advance_time(20)
            continue
        playing = sides(host, event, game := event.under_way[0].number)
        await enter(host, eve if eve in playing else playing[0], 100, game=game)
        if eve in playing and not voided:
            voided = await confirmed(host, "result", game=game, void=True)
    own = event.entrant_of(eve.id).number
    assert [one.slam for one in format_of(event).honours(event) if one.entrant == own] == [False]


async def test_correcting_a_game_against_a_forgotten_player_keeps_it_rated(club, host):
    await host.begin([club.ann, club.bob], games=1, real_boards=True)
    await enter(host, club.ann, 100)
    await club.press(club.bob, (await club.do(club.bob, "forget-me")).response, "Erase my data")
    before = await ratings(club)
    await confirmed(host, "result", game=1, player=club.ann, score=121, opponent_score=101)
    assert await ratings(club) == before != []


async def test_a_second_organiser_can_uphold_a_disputed_own_win(club, host):
    await host.begin([host.organiser, club.bob], games=1, real_boards=True)
    await enter(host, host.organiser, 100)
    await club.press(club.bob, host.dm_with(club.bob, "Not right"), "Not right")
    await confirmed(Host(club), "result", game=1, player=host.organiser, score=121, opponent_score=100)
    assert len(await ratings(club)) == 2


async def test_someone_who_left_the_server_after_the_start_is_not_dealt_in(club, host):
    event = await host.begin(club.people, format="knockout")
    (gone, _), (finalist, _) = sides(host, event, 1), sides(host, event, 2)
    await enter(host, gone)
    club.guild.remove_member(gone)
    await enter(host, finalist)
    await wait(club, 60)
    assert await host.tables() == {}
    assert (await host.event()).stage is Stage.FINISHED
    assert f"🥇 **{finalist.name}**" in text(club.last())


@pytest.mark.parametrize("linked_first", [True, False])
async def test_a_guest_who_qualified_plays_on_under_their_account(club, host, director, linked_first):
    await director.run_night("May", "Tom")
    if not linked_first:
        await host.create(from_night=1)
    await director.fill(await director.player("May"), "Link account", member=[club.cy])
    if linked_first:
        await host.create(from_night=1)
    await club.env.advance_time(5)
    assert {one.user_id for one in (await host.event()).present} == {club.cy.id, None}


async def test_someone_taken_out_by_a_slip_qualifies_once_their_game_is_entered(club, host):
    await host.begin(club.people, games=1, real_boards=True)
    await enter(host, club.cy, 110)
    await confirmed(host, "remove", player=club.ann)
    await confirmed(host, "result", game=1, player=club.ann, score=121, opponent_score=50)
    await host.create(from_night=1)
    assert "Ann" in text(host.post)


async def test_a_no_show_that_was_corrected_is_no_miss(club, host):
    await host.begin([club.ann, club.bob], games=5, real_boards=True)
    for game in (1, 2):
        await club.press(club.ann, (await host.press(club.ann, "Scorecard")).response, "No-show")
        await wait(club, 330)
        if game == 1:
            await confirmed(host, "result", game=1, player=club.bob, score=121, opponent_score=100)
    assert not (await host.event()).entrant_of(club.bob.id).withdrawn


async def test_a_no_show_claim_reaches_someone_who_takes_no_dms(club, host):
    await club.do(club.bob, "settings", dms=False)
    await host.begin([club.ann, club.bob], games=1, real_boards=True)
    await club.press(club.ann, (await host.press(club.ann, "Scorecard")).response, "No-show")
    assert f"<@{club.bob.id}>" in text(club.last())
    assert "I'm here" in buttons(club.last())


async def test_someone_removed_from_a_duplicate_takes_no_place(club, host):
    await host.create(format="duplicate", games=2)
    for person in (club.ann, club.bob):
        await attempt(club, host, person)
    await confirmed(host, "remove", player=club.ann)
    await host.end()
    assert "🥇 **Bob**" in text(club.last())
    assert "**Ann**" not in text(club.last())


async def test_a_reopened_knockout_leaves_its_series_to_the_next_one(club, host):
    await host.begin([club.ann, club.bob], format="knockout", real_boards=True, repeat=True)
    await enter(host, club.ann)
    await confirmed(host, "result", game=1, void=True)
    assert "End the series" not in buttons(await confirmed(host, "end"))
    assert (await host.event(2)).plan.repeats


async def test_someone_whom_the_organiser_added_stays_when_a_qualifier_comes_back(club, host):
    await host.begin(club.people, games=1, real_boards=True)
    await enter(host, club.ann, 50)
    await enter(host, club.cy, 100)
    await host.create(from_night=1)
    await host.do("add", player=club.dee)
    for label in ("Leave", "Join"):
        await host.press(club.cy, label)
    assert "Dee" in text(host.post)
