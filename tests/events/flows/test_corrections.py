"""Mistakes put right, and results counted once, as organisers, admins and players go about it."""

from bot.events.formats.duplicate import totals
from bot.events.model import Stage
from bot.runtime.durations import HOUR, MINUTE
from tests.events.flows.test_duplicate import attempt, quick_expert  # noqa: F401
from tests.harness.club import buttons, text, told


async def enter(host, winner, loser_on=100, **options):
    """Enter a win, and agree to whatever that is said to undo. Returns the first answer's text."""
    if "game" not in options:
        event = await host.event(options.get("event"))
        options["game"] = event.current(event.entrant_of(winner.id)).number
    answer = (await host.do("result", player=winner, score=121, opponent_score=loser_on, **options)).response
    said = text(answer)
    if "Confirm" in buttons(answer):
        await host.tap(answer, "Confirm")
    return said


def sides(host, event, number):
    return [host.person(one) for one in event.seated(event.fixture(number))]


async def standing(club):
    return [
        row[0]
        for row in await club.services.db.fetch("SELECT DISTINCT game_id FROM results WHERE NOT voided")
    ]


async def as_admin(club, admin, command, label="Confirm", **options):
    """Returns the question."""
    asked = (await admin.slash(club.channel, f"cribbage-admin {command}", **options)).response
    question = text(asked)
    await club.press(admin, asked, label)
    return question


async def test_the_losers_own_report_of_a_confirmed_game_is_not_the_next_game_of_the_match(club, host):
    await host.begin([club.ann, club.bob], format="knockout", games=3, real_boards=True)
    await host.report(club.ann, "121-97")
    await club.press(club.bob, host.dm_with(club.bob, "Confirm"), "Confirm")
    assert "already counted" in told(await host.report(club.bob, "97-121"))
    typed = await club.do(club.bob, "report", opponent=club.ann, my_score=97, their_score=121)
    assert "already counted" in told(typed)
    await club.env.advance_time(20 * MINUTE)
    await host.report(club.ann, "121-97")
    assert "agree" in told(await host.report(club.bob, "97-121"))
    assert ((await host.event()).stage, len(await standing(club))) == (Stage.FINISHED, 2)


async def test_a_typed_report_of_two_people_who_are_paired_twice_asks_which_game(club, host):
    cup = await host.begin([club.ann, club.bob], format="knockout", name="Cup", real_boards=True)
    await host.create([club.ann, club.bob], name="Friday", games=1, real_boards=True)
    await host.do("start", event=cup.id + 1)
    for person, other, scores in ((club.ann, club.bob, (121, 90)), (club.bob, club.ann, (90, 121))):
        asked = await club.do(person, "report", opponent=other, my_score=scores[0], their_score=scores[1])
        assert list(buttons(asked.response)) == ["Friday (2)", "Cup (1)"]
        await club.press(person, asked.response, "Cup (1)")
        assert "Cup: Final" in text(asked.response)
    assert [(await host.event(number)).stage for number in (1, 2)] == [Stage.FINISHED, Stage.RUNNING]


async def test_a_called_off_event_takes_no_result_even_when_it_is_named(club, host):
    event = await host.begin([club.ann, club.bob], real_boards=True)
    await host.end()
    assert "called off" in told(await host.do("result", event=event.id, game=1, score=121, opponent_score=9))
    assert await standing(club) == []


async def test_correcting_the_second_game_of_three_pairs_the_third(club, host):
    await host.begin([club.ann, club.bob], format="knockout", games=3, real_boards=True)
    for loser_on in (100, 90):
        await enter(host, club.ann, loser_on)
    question = await enter(host, club.bob, game=2)
    assert all(said in question for said in ("taken from Ann", "reopens", "Final, game 3"))
    assert "Final, game 3" in text(host.dm_with(club.bob, "Report"))
    await enter(host, club.bob, 80)
    assert "🥇 **Bob**" in "".join(map(text, club.messages()))


async def test_reversing_a_semi_final_says_what_it_undoes_marks_the_podium_and_tells_the_players(club, host):
    event = await host.begin(club.people, format="knockout", real_boards=True)
    (wrong, right), (finalist, bystander) = sides(host, event, 1), sides(host, event, 2)
    for winner in (wrong, finalist, wrong):
        await enter(host, winner)
    podium, crowned, heard = club.last(), club.dms(wrong)[-1], len(club.dms(bystander))
    assert "the champion" in text(crowned)
    asked = (await host.do("result", game=1, player=right, score=121, opponent_score=70)).response
    assert all(said in text(asked) for said in ("This also undoes", "Final: ", f"taken from {wrong.name}"))
    assert len(await standing(club)) == 3
    confirm = buttons(asked)["Confirm"]
    assert "Manage Events" in told(await club.tap(right, host.post, confirm))
    await host.tap(asked, "Confirm")
    assert sides(host, await host.event(), 4) == [right, finalist]
    assert "🥇" not in text(podium)
    assert "the champion" not in text(crowned)
    for person in (wrong, right, finalist):
        assert sum("was corrected" in text(one) for one in club.dms(person)) == 1
    assert "no longer count" in "".join(map(text, club.dms(finalist)))
    assert len(club.dms(bystander)) == heard
    await club.restart()
    await enter(host, right)
    assert f"🥇 **{right.name}**" in "".join(map(text, club.messages()))
    assert "the champion" in text(club.dms(right)[-1])
    assert "already has that result" in told(await club.tap(host.organiser, asked, confirm))


async def test_no_clock_decides_a_real_board_and_two_different_scores_go_to_the_organiser(club, host):
    await host.begin([club.ann, club.bob], format="knockout", real_boards=True)
    await host.report(club.ann, "121-80")
    await club.env.advance_time(2 * HOUR - 5)
    await host.report(club.bob, "121-120")
    await club.env.advance_time(30 * HOUR)
    assert (await host.event()).fixture(1).for_organiser
    assert "organiser" in text(host.post)
    await enter(host, club.ann, 80)
    assert "🥇 **Ann**" in text(club.last())


async def test_a_finalist_who_was_removed_by_accident_is_put_back(club, host):
    await host.begin([club.ann, club.bob], format="knockout")
    removal = (await host.do("remove", player=club.bob)).response
    if "Confirm" in buttons(removal):
        await host.tap(removal, "Confirm")
    assert (await host.event()).stage is Stage.FINISHED
    asked = (await host.do("add", player=club.bob)).response
    assert "reopens" in text(asked)
    await host.tap(asked, "Confirm")
    assert "back in the bracket" in text(asked)
    assert (len(await host.tables()), await standing(club)) == (1, [])


async def test_an_organisers_own_win_is_rated_when_the_opponent_confirms_it(club, host):
    await host.begin([host.organiser, club.bob], games=1, real_boards=True)
    await enter(host, host.organiser, 0)
    assert await club.services.db.fetch("SELECT 1 FROM ratings") == []
    assert "Confirm 0–121" in buttons((await club.do(club.bob, "event")).response)
    asked = host.dm_with(club.bob, "Confirm 0–121")
    assert "no longer waits" in told(
        await club.tap(host.organiser, host.post, buttons(asked)["Confirm 0–121"])
    )
    await club.press(club.bob, asked, "Confirm 0–121")
    await club.env.advance_time(1)
    assert len(await club.services.db.fetch("SELECT 1 FROM ratings")) == 2


async def test_an_organiser_cannot_turn_their_own_loss_in_a_closed_season_into_a_win(club, host):
    await host.begin([host.organiser, club.bob], games=1)
    await club.resign(host.organiser)
    await as_admin(club, club.admin(), "reset", "Start season 2")
    before = await standing(club)
    assert "Manage Server" in await enter(host, host.organiser, game=1)
    assert await standing(club) == before != []


async def test_a_cheat_who_is_removed_during_an_online_final_forfeits_it(club, host):
    await host.begin([club.ann, club.bob], format="knockout", games=3)
    await club.resign(club.bob)
    (table,) = (await host.tables()).values()
    question = await as_admin(club, club.admin(), "remove", "Remove and void games", user=club.ann)
    assert "forfeit" in question
    assert not (await club.table(table.id)).open
    assert "🥇 **Bob**" in "".join(map(text, club.messages()))
    assert await standing(club) == []


async def test_an_admins_void_says_what_it_undoes_in_the_event_and_asks_again_if_that_grows(club, host):
    event, admin = await host.begin(club.people, format="knockout", real_boards=True), club.admin()
    first, other = sides(host, event, 1)[0], sides(host, event, 2)[0]
    for winner in (first, other):
        await enter(host, winner)
    asked = (await admin.slash(club.channel, "cribbage-admin void", game=1)).response
    assert "This also undoes" in text(asked)
    await enter(host, other)
    await club.press(admin, asked, "Confirm")
    assert all(said in text(asked) for said in ("nothing is done yet", "The title is taken"))
    await club.press(admin, asked, "Confirm")
    assert (await standing(club), (await host.event()).stage) == ([2], Stage.RUNNING)


async def test_an_admin_who_ends_their_own_hand_of_a_duplicate_gets_no_place_and_is_listed(club, host):
    admin = club.admin()
    await host.create(format="duplicate", games=2)
    for person in (admin, club.ann):
        await host.press(person, "Play")
        own = next(one for one in (await host.tables()).values() if one.seat_of(person.id) is not None)
        await as_admin(club, admin, "end", "End the game", game=own.id)
        await attempt(club, host, person)
    await host.end()
    event = await host.event()
    assert {event.entrant(row.entrant).name: row.place for row in totals(event)} == {
        "Ann": 1,
        "Steward": None,
    }
    assert [made.name for made in event.corrections] == ["Steward"] * 2
    page = (await club.do(club.cy, "leaderboard")).response
    await club.press(club.cy, page, "More…")
    assert f"Steward stopped game {own.id}" in told(await club.press(club.cy, page, "Corrections"))


async def test_a_removal_from_the_boards_and_a_night_outlasts_forget_me(club, host):
    await host.begin(club.people, games=3, real_boards=True)
    await enter(host, club.ann)
    await as_admin(club, club.admin(), "remove", user=club.ann)
    asked = (await club.do(club.ann, "forget-me")).response
    await club.press(club.ann, asked, next(iter(buttons(asked))))
    assert (await host.event()).entrant_of(club.ann.id) is None
    assert "one attempt" in told(await host.press(club.ann, "Join"))
    post = (await club.do(club.ann, "report", opponent=club.bob, my_score=121, their_score=9)).response
    await club.press(club.bob, post, "Confirm")
    board = text((await club.do(club.cy, "leaderboard")).response)
    assert ("Bob" in board, "Ann" in board) == (True, False)


async def test_voiding_a_cheats_hands_shows_no_score_of_an_open_duplicate(club, host):
    await club.start()
    await club.resign(club.bob)
    await host.create(format="duplicate", games=1)
    for person in (club.ann, club.bob):
        await attempt(club, host, person)
    await as_admin(club, club.admin(), "remove", "Remove and void games", user=club.ann)
    event = await host.event()
    assert event.corrections == ()
    assert [event.entrant(row.entrant).name for row in totals(event)] == ["Bob"]
