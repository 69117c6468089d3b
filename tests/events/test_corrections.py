"""Any result can be put right, and everything is then as if it had been right from the start."""

import asyncio

import pytest

from bot.events.formats.night import Night
from bot.events.model import Stage
from bot.events.results.correcting import NeedsConfirming, Official
from bot.events.results.rulings import Ruling, champions
from bot.players.people import Player
from bot.runtime.errors import Refused
from bot.tables import seating
from bot.tables.policy import SERVER
from db import StorageError
from db.standings import results
from tests.events.hall import OLGA
from tests.harness.league import ADMIN, GUILD, people


async def cup_of_four(hall, *winners, **options):
    """1 plays 4, and 2 plays 3."""
    cup = await hall.begin("knockout", [1, 2, 3, 4], **options)
    for winner in winners:
        await hall.win(cup, winner)
    return cup


async def test_a_reversed_semi_final_leaves_the_boards_of_a_club_that_entered_the_truth(hall):
    cup = await cup_of_four(hall, 1, 2, 1)
    with pytest.raises(NeedsConfirming) as asked:
        await hall.events.corrections.rule(cup, Ruling(1, (100, 121)), OLGA)
    outcome = asked.value.outcome
    assert ([one.number for one in outcome.undone], outcome.reopens, outcome.dethroned) == ([3], True, {1})
    assert await hall.champion(cup) == 1
    await hall.win(cup, 4, number=1)
    assert await hall.pairings(cup) == [{4, 2}]
    await hall.win(cup, 2)
    corrected, hall.guild = await hall.boards(), GUILD + 1
    await cup_of_four(hall, 4, 2, 2)
    assert corrected == await hall.boards()


async def test_a_correction_that_is_taken_back_brings_back_the_dealt_final_that_it_undid(hall):
    cup = await cup_of_four(hall, 1, 2, real=False)
    await hall.play(await hall.table(cup, 1))
    await hall.settle()
    champion, boards = await hall.champion(cup), await hall.boards()
    await hall.win(cup, 4, number=1)
    replay = await hall.table(cup, 4)
    assert len(await hall.standing()) == 2
    await hall.win(cup, 1, number=1)
    assert (await hall.champion(cup), await hall.boards()) == (champion, boards)
    assert not (await hall.services.tables.service.get(replay.id)).open


async def test_a_question_that_no_longer_says_all_that_would_be_undone_is_asked_again(hall):
    cup, ruling = await cup_of_four(hall, 1, 2), Ruling(1, (100, 121))
    with pytest.raises(NeedsConfirming) as asked:
        await hall.events.corrections.rule(cup, ruling, OLGA)
    await hall.win(cup, 1)
    with pytest.raises(NeedsConfirming):
        await hall.events.corrections.rule(cup, ruling, OLGA, agreed=asked.value.outcome.key)
    assert await hall.champion(cup) == 1


async def test_a_forfeit_that_becomes_a_score_is_rated_when_it_happened(hall):
    night = await hall.begin("night", [1, 2], 3)
    await hall.rule(night, Ruling(1, forfeits=0))
    for winner in (2, 2):
        await hall.win(night, winner)
    await hall.win(night, 1, number=1)
    corrected, hall.guild = await hall.boards(), GUILD + 1
    night = await hall.begin("night", [1, 2], 3)
    for winner in (1, 2, 2):
        await hall.win(night, winner)
    assert corrected == await hall.boards()


@pytest.mark.parametrize(("kind", "games"), [("knockout", 1), ("knockout", 3), ("night", 3)])
async def test_a_voided_game_can_be_entered_again_only_until_its_replay_has_a_result(hall, kind, games):
    event = await hall.begin(kind, [1, 2], games)
    await hall.win(event, 1)
    for _ in range(2):
        await hall.rule(event, Ruling(1))
        await hall.win(event, 1, number=1)
        assert len(await hall.standing()) == 1
    await hall.rule(event, Ruling(1))
    while await hall.current(event, 2):
        await hall.win(event, 2)
    standing = await hall.standing()
    with pytest.raises(Refused, match="another has taken its place"):
        await hall.win(event, 1, number=1)
    assert await hall.standing() == standing


@pytest.mark.parametrize("head_start", range(0, 12, 2))
async def test_an_entry_that_races_a_resignation_leaves_one_result_and_a_closed_table(hall, head_start):
    night = await hall.begin("night", [1, 2], 2, real=False)
    table = await hall.table(night, 1)

    async def resign():
        for _ in range(head_start):
            await hall.services.db.fetch("SELECT 1")
        await hall.resign(table, 1)

    entry = hall.events.corrections.rule(night, Ruling(1, (121, 50)), OLGA)
    entered, _ = await asyncio.gather(entry, resign(), return_exceptions=True)
    if isinstance(entered, NeedsConfirming):
        assert await hall.standing() == [table.id]
        await hall.rule(night, Ruling(1, (121, 50)))
    assert not (await hall.services.tables.service.get(table.id)).open
    assert await hall.standing() == [(await hall.get(night)).fixture(1).game_id] != [table.id]


async def test_an_entry_whose_table_cannot_be_closed_changes_nothing(hall):
    night = await hall.begin("night", [1, 2], real=False)
    before, table = await hall.get(night), await hall.table(night, 1)

    async def full_disk(*_):
        raise StorageError("the disk is full")

    hall.services.tables.store.on_finish.append(full_disk)
    with pytest.raises(StorageError):
        await hall.win(night, 1)
    assert (await hall.get(night), await hall.table(night, 1), await hall.standing()) == (before, table, [])


async def test_a_dealt_game_can_be_voided_and_restored_but_never_given_another_result(hall):
    night = await hall.begin("night", [1, 2], real=False)
    await hall.play(table := await hall.table(night, 1))
    await hall.settle()
    points = (await hall.get(night)).fixture(1).score.points
    for _ in ("standing", "void"):
        for ruling in (Ruling(1, (121, 3)), Ruling(1, forfeits=0)):
            with pytest.raises(Refused, match="can only be voided"):
                await hall.rule(night, ruling)
        await hall.rule(night, Ruling(1) if await hall.standing() else Ruling(1, points))
    assert await hall.standing() == [table.id]


async def test_a_closed_season_is_changed_only_by_an_admin_and_keeps_the_corrected_game(hall):
    night = await hall.begin("night", [1, 2])
    await hall.win(night, 1)
    async with hall.services.db.transaction() as tx:
        await results.start_season(tx, GUILD, 2, hall.now)
    for ruling in (Ruling(1, (100, 121)), Ruling(1), Ruling(1, forfeits=0)):
        with pytest.raises(Refused, match="Manage Server"):
            await hall.rule(night, ruling)
    await hall.win(night, 2, number=1, by=Official(ADMIN, admin=True))
    assert await hall.entries() == {}
    assert (await hall.entries(season=1))[2].wins == 1


async def test_an_organisers_own_win_is_rated_only_on_the_losers_word(hall):
    night, organiser = await hall.begin("night", [1, 2], 3), Official(*people(1))
    await hall.win(night, 1, by=organiser)
    game_id = (await hall.get(night)).fixture(1).game_id
    with pytest.raises(Refused, match="no longer waits"):
        await hall.events.reporting.answer_entry(night, 1, game_id, 1, agrees=True)
    disputed = await hall.events.reporting.answer_entry(night, 1, game_id, 2, agrees=False)
    assert (disputed.fixture(1).for_organiser, await hall.entries()) == (True, {})
    await hall.win(night, 2, 90, by=organiser)
    await hall.events.reporting.submit(GUILD, people(2, 1), (100, 121))
    await hall.settle()
    assert {user_id: entry[:2] for user_id, entry in (await hall.entries()).items()} == {1: (1, 1), 2: (1, 1)}
    assert len(await hall.standing()) == 2


async def test_a_knockout_that_is_ended_before_its_final_has_no_podium_and_its_games_stand(hall):
    cup = await cup_of_four(hall, 1, 2)
    assert (await hall.events.service.end(cup)).stage is Stage.CANCELLED
    await hall.win(cup, 4, number=1)
    assert ((await hall.get(cup)).stage, len(await hall.standing())) == (Stage.CANCELLED, 2)


@pytest.mark.parametrize("real", [True, False])
async def test_someone_put_back_in_a_knockout_loses_nothing_by_having_been_removed(hall, real):
    cup = await cup_of_four(hall, 2, games=3, real=real)
    await hall.win(cup, 1)
    standing = await hall.standing()
    await hall.events.service.leave(cup, Player(0, "", 1), at_once=True, removed=True)
    await hall.settle()
    with pytest.raises(NeedsConfirming) as asked:
        await hall.events.corrections.put_back(cup, 1, OLGA)
    await hall.events.corrections.put_back(cup, 1, OLGA, agreed=asked.value.outcome.key)
    await hall.settle()
    assert {1, 4} in await hall.pairings(cup)
    assert await hall.standing() == standing
    await hall.win(cup, 1)
    assert await hall.current(cup, 4) is None


async def test_a_cheats_voided_games_shorten_their_opponents_cards(hall):
    night = await hall.begin("night", [1, 2, 3, 4], 3)
    while pairs := await hall.pairings(night):
        await hall.win(night, 1 if 1 in pairs[0] and 2 not in pairs[0] else min(pairs[0] - {1}), 80)
    await hall.events.corrections.remove(GUILD, 3, ADMIN, void=True)
    honours = {one.entrant: one for one in Night().honours(await hall.get(night))}
    assert (honours[1].card.played, honours[1].club_points) == (2, 3)
    assert (honours[2].slam, 3 in honours) == (True, False)


async def test_a_cheats_lost_game_is_voided_without_undoing_the_rounds_after_it(hall):
    await cup_of_four(hall, 1, 2, 1)
    (outcome,) = (await hall.events.corrections.remove(GUILD, 4, ADMIN, void=True)).outcomes
    assert (outcome.undoes_more, champions(outcome.after), len(await hall.standing())) == (False, {1}, 2)


async def test_forfeits_alone_win_no_title_and_no_grand_slam(hall):
    for kind in ("night", "knockout"):
        event = await hall.begin(kind, [1, 2])
        outcome = await hall.rule(event, Ruling(1, forfeits=1))
        assert (outcome.after.stage, champions(outcome.after)) == (Stage.FINISHED, set())
    assert await hall.services.db.fetch("SELECT 1 FROM event_cards WHERE slam OR title") == []


async def test_qualifiers_follow_corrections_and_leavers_until_the_start(hall):
    async def seeds():
        await hall.settle()
        return [one.user_id for one in sorted((await hall.get(cup)).present, key=lambda one: one.seed)]

    night = await hall.begin("night", [1, 2, 3, 4])
    (first, second), (third, fourth) = map(sorted, await hall.pairings(night))
    number = await hall.win(night, first, 80)
    await hall.win(night, third, 110)
    cup = await hall.create("knockout", night_id=night)
    assert await seeds() == [first, third]
    await hall.win(night, second, 120, number=number)
    assert await seeds() == [third, second]
    with pytest.raises(Refused, match="top quarter"):
        await hall.events.service.join(cup, first, "Out")
    await hall.events.service.leave(cup, Player(0, "", third), at_once=False)
    assert await seeds() == [second, first]
    await hall.events.service.start(cup, 900)
    await hall.win(night, fourth, 3, number=3 - number)
    assert await seeds() == [second, first]


async def test_removals_outlast_being_forgotten_and_leave_no_id_behind(hall):
    user_id = 123456789012345678
    night = await hall.begin("night", [user_id, 2, 3, 4], 3)
    await hall.win(night, user_id)
    await hall.events.corrections.remove(GUILD, user_id, ADMIN, void=False)
    for _ in range(2):
        await hall.services.privacy.forget(user_id)
        stored = [
            tuple(row)
            for name in ("bans", "events", "players")
            for row in await hall.services.db.fetch(f"SELECT * FROM {name}")
        ]
        assert str(user_id) not in repr(stored)
        with pytest.raises(Refused, match="one attempt"):
            await hall.events.service.join(night, user_id, "New")
        await hall.reported(user_id, 2)
        assert user_id not in await hall.entries()
    await hall.reported(user_id, 2, guild=GUILD + 1)
    assert (
        await hall.services.db.fetch("SELECT 1 FROM standings WHERE guild_id != ? AND hidden", (GUILD,)) == []
    )
    await hall.services.standings.results.put_back(GUILD, user_id, ADMIN)
    assert user_id in await hall.entries()


async def test_voiding_the_first_of_two_repeated_forfeits_pays_the_second(hall):
    games = [await hall.resigned(1, 2) for _ in range(3)]
    assert (await hall.entries())[1][:2] == (1, 0)
    await hall.void(games[0].id)
    corrected, hall.guild = await hall.boards(), GUILD + 1
    for _ in range(2):
        await hall.game(1, 2, stop=bool, then=lambda t: seating.resign(t, 2), place=(SERVER, hall.guild))
    assert corrected == await hall.boards()


async def test_a_seasons_qualifiers_follow_a_correction_to_one_of_its_nights(hall):
    night = await hall.begin("night", [1, 2])
    await hall.win(night, 1)
    cup = await hall.create("knockout", from_season=1)
    assert (await hall.get(cup)).entrant_of(1).seed == 1
    await hall.win(night, 2, number=1)
    assert (await hall.get(cup)).entrant_of(1).seed == 2
