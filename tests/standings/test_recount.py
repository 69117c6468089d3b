"""A corrected server is held to another that simply never had the game."""

import asyncio
import random
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.runtime.errors import Refused
from bot.standings import entries, recount
from bot.standings.entries import Board, DailyScore
from bot.standings.result import EventGame, played
from bot.tables import seating
from db import StorageError, schema
from db.standings import correction_log
from db.standings.listings import Listing
from tests.harness.league import ADMIN, GUILD, League

OTHER = 2


def some_games(count, seed=1):
    chance = random.Random(seed)
    return [
        (
            chance.sample(range(1, 9), chance.choice((2, 2, 4))),
            chance.sample((121, chance.randint(50, 120)), 2),
        )
        for _ in range(count)
    ]


async def enter(league, games, guild=GUILD):
    return [(await league.reported(*who, scores=scores, guild=guild)).game_id for who, scores in games]


async def state(league, guild=GUILD):
    """All that follows from a server's results."""
    # Two servers give the same people different rows, so each is named by account if it can be.
    who = "(SELECT coalesce(user_id, -id) FROM players WHERE id = {})".format
    own, partner = who("player_id"), f"coalesce({who('partner_id')}, 0)"
    queries = (
        f"""SELECT board, period, min({own}, {partner}), max({own}, {partner}), merit, detail
            FROM standings WHERE guild_id = ?""",
        "SELECT board, period, merit, size FROM ties WHERE guild_id = ?",
        f"SELECT {own}, season, pool, mu, sigma, games FROM ratings WHERE guild_id = ?",
    )
    changes = await league.services.db.fetch(
        f"""SELECT {own}, rating_before, rating_after FROM results WHERE guild_id = ? AND NOT voided
            ORDER BY season, position, seat""",
        (guild,),
    )
    tables = [sorted(map(tuple, await league.services.db.fetch(sql, (guild,)))) for sql in queries]
    return [*tables, [*map(tuple, changes)]]


async def spoil_and_recount(league):
    async with league.services.db.transaction() as tx:
        await tx.execute("UPDATE ratings SET mu = 0")
        await tx.execute(
            """DELETE FROM standings
               WHERE board NOT IN ('hands', 'daily') AND period = 1
               AND NOT EXISTS (SELECT 1 FROM players
                               WHERE id IN (player_id, partner_id) AND user_id IS NULL)"""
        )
        await correction_log.want_recount(tx, GUILD, 1)
    await league.services.standings.recounts.run_due()


async def test_voiding_leaves_what_there_would_be_had_the_game_never_been_played(league, monkeypatch):
    monkeypatch.setattr(recount, "_READ_BATCH", 7)
    games = [([20, 1], (121, 60)), *some_games(30)]
    ids = await enter(league, games)
    await enter(league, games[1:9] + games[10:], OTHER)
    assert await state(league) != await state(league, OTHER)
    await league.void(ids[0])
    await league.void(ids[9])
    assert await state(league) == await state(league, OTHER)
    with pytest.raises(Refused, match="already void"):
        await league.void(ids[0])
    with pytest.raises(Refused, match="no result in this server"):
        await league.void(ids[-1] + 1)


async def test_a_corrected_result_counts_in_the_place_of_the_wrong_one(league):
    games, slot = some_games(8), EventGame(1, 1)
    wrong = await league.reported(1, 2, event=slot)
    await enter(league, games)
    with pytest.raises(StorageError, match="UNIQUE"):
        await league.reported(1, 2, scores=(80, 121), event=slot)
    await league.reported(1, 2, scores=(80, 121), event=slot, replaces=wrong.game_id, by=ADMIN)
    await league.services.standings.recounts.run_due()
    await enter(league, [([1, 2], (80, 121)), *games], OTHER)
    assert await state(league) == await state(league, OTHER)
    (listed,) = (await league.services.standings.boards.corrections(GUILD)).corrections
    assert (listed.kind, listed.by, listed.result.scores) == ("replace", "Steward", (121, 100))


async def test_games_that_end_at_every_step_of_a_recount_are_counted(league, monkeypatch):
    games, late = some_games(20), some_games(200, seed=2)
    ids = await enter(league, games)
    monkeypatch.setattr(recount, "_WRITE_BATCH", 4)
    transaction, entered = recount._Recount._transaction, []

    @asynccontextmanager
    async def after_another_game(self):
        entered.append(late.pop())
        await enter(league, entered[-1:])
        async with transaction(self) as tx:
            yield tx

    monkeypatch.setattr(recount._Recount, "_transaction", after_another_game)
    monkeypatch.setattr(recount, "_READ_BATCH", 10)
    await league.void(ids[0])
    await enter(league, games[1:] + entered, OTHER)
    assert len(entered) > 5
    assert await state(league) == await state(league, OTHER)


async def test_someone_erased_during_a_recount_is_not_written_back(league, monkeypatch):
    ids = await enter(league, some_games(12))
    wrong_skills = recount._Recount._wrong_skills

    async def erased_first(self):
        await league.services.privacy.forget(1)
        return await wrong_skills(self)

    monkeypatch.setattr(recount._Recount, "_wrong_skills", erased_first)
    await league.void(ids[0])
    for table in ("ratings", "(SELECT * FROM standings WHERE partner_id = 0)"):
        assert (
            await league.services.db.fetch(
                f"SELECT 1 FROM {table} JOIN people USING (player_id) WHERE erased"
            )
            == []
        )


async def test_a_recount_that_a_stop_cut_short_is_finished_later(league):
    games = some_games(10)
    ids = await enter(league, games)
    await league.services.events.corrections.void_game(GUILD, ids[0], ADMIN)
    running = asyncio.create_task(league.services.standings.recounts.run_due())
    await asyncio.sleep(0)
    running.cancel()
    await enter(league, games[1:], OTHER)
    assert await state(league) != await state(league, OTHER)
    await recount.Recounts(league.services.db).run_due()
    assert await state(league) == await state(league, OTHER)


async def test_played_games_of_every_kind_recount_to_what_they_were_even_after_an_erasure(league):
    for options in ({"teams": True}, {"teams": False}):
        await league.game(1, 2, 3, 4, target=61, **options)
    await league.game(2, 1, 3, variant="captains")
    await league.game(3, 2, variant="lowball", target=61)
    await league.game(1, 2, 3, stop=lambda game: game.deal == 1, then=seating.abandon)
    for _ in range(2):
        await league.resigned(1, 2)
    await enter(league, some_games(10))
    for erased in (99, 2, 4):
        await league.services.privacy.forget(erased)
        before = await state(league)
        await spoil_and_recount(league)
        assert await state(league) == before


async def test_games_against_someone_erased_under_the_first_release_keep_their_worth(league):
    await enter(league, [([2, 3], (121, 99))] * 15 + [([1, 2], (121, 99))] * 5 + [([1, 3, 2, 4], (121, 99))])
    await league.services.privacy.forget(2)
    async with league.services.db.transaction() as tx:
        await tx.execute(
            "UPDATE results SET player_id = NULL WHERE player_id IN (SELECT id FROM players WHERE erased_at)"
        )
    before = await state(league)
    await spoil_and_recount(league)
    after = await state(league)
    assert (after[0], after[3]) == (before[0], before[3])


async def test_the_released_database_recounts_to_itself_and_a_void_finds_the_next_best_hands(tmp_path):
    league = League()
    await league.open(Path(shutil.copy(Path(__file__).parents[1] / "fixtures/v1/cribbage.db", tmp_path)))
    services = league.services
    try:
        guild, games = (await services.db.fetch("SELECT guild_id, max(game_id) FROM results"))[0]

        async def boards():
            read = services.standings.boards.leaderboard
            return [(await read(guild, board, 0)).page.lines for board in Board if board.seasonal]

        before, ratings = await boards(), (await state(league, guild))[2:]
        async with services.db.transaction() as tx:
            await tx.execute("UPDATE ratings SET mu = 0")
            await tx.execute("DELETE FROM standings WHERE board IN ('rating', 'wins', 'pairs')")
            await correction_log.want_recount(tx, guild, 1)
        await services.standings.recounts.run_due()
        assert (await boards(), (await state(league, guild))[2:]) == (before, ratings)

        for voided in range(1, games + 1):
            await services.events.corrections.void_game(guild, voided, ADMIN)
            await services.standings.recounts.run_due()
            best = {}
            for table in [await services.tables.store.load(game) for game in range(voided + 1, games + 1)]:
                for player in played(table).players:
                    if player.hand:
                        best[player.user_id] = max(best.get(player.user_id, 0), player.hand.points)
            assert {line.user_ids[0]: line.entry.points for line in (await boards())[3]} == best
    finally:
        await services.close()
    assert schema.examine(tmp_path / "cribbage.db", thorough=True)


async def test_erasing_keeps_other_peoples_history_under_former_player(league):
    await enter(league, [([2, 1], (121, 99))] * 2 + [([1, 3], (121, 99))])
    await league.services.standings.boards.end_season(GUILD, 1)
    await league.reported(2, 1)
    for gone in (2, 3):
        await league.services.privacy.forget(gone)
    stats = await league.services.standings.boards.stats(GUILD, 1, 1, season=1)
    assert stats.rivals == (("Former player", 0, 2), ("Former player", 1, 0))
    await spoil_and_recount(league)
    old = await league.lines(Board.WINS, season=1)
    assert [line.names[0] for line in old] == ["Former player", "P1", "Former player"]
    assert [line.names[0] for line in await league.lines(Board.WINS)] == ["P1"]


async def test_last_months_winner_keeps_the_month_on_the_day_after_it_ends(league):
    month = (await league.services.daily.days.today(GUILD)).month
    async with league.services.db.transaction() as tx:
        for user_id in (1, 2):
            await entries.put_for_account(
                tx, Listing(GUILD, Board.MONTH, month - 1), entries.Month(user_id, 9), user_id
            )
    await league.services.privacy.forget(2)
    first, second = await league.lines(Board.MONTH, period=month - 1)
    assert (first.names, second.place) == (("Former player",), 2)


async def test_a_removed_member_is_on_no_board_until_put_back_and_opponents_keep_their_wins(league):
    await league.reported(2, 1, 3, 4)
    today = await league.services.daily.days.today(GUILD)
    await league.services.events.corrections.remove(GUILD, 2, ADMIN, void=False)
    await league.reported(1, 2)
    async with league.services.db.transaction() as tx:
        await entries.put_for_account(tx, Listing(GUILD, Board.DAILY, today.id), DailyScore(70), 2)
    await spoil_and_recount(league)
    for board in Board:
        assert all(2 not in line.user_ids for line in await league.lines(board))
        assert (await league.services.standings.boards.leaderboard(GUILD, board, 2)).page.own is None
    assert [(line.place, line.entry[:2]) for line in await league.lines(Board.WINS)] == [
        (1, (1, 1)),
        (1, (1, 0)),
        (3, (0, 1)),
    ]
    await league.services.standings.results.put_back(GUILD, 2, ADMIN)
    assert (await league.entries())[2][:2] == (1, 1)
    assert await league.entries(Board.DAILY) == {2: DailyScore(70)}
    assert len(await league.lines(Board.PAIRS)) == 2


async def test_removing_a_cheat_with_their_games_recounts_everyone(league):
    honest = some_games(6)
    await league.reported(1, 20)
    await enter(league, [([1, 20], (121, 30))] * 5 + honest)
    assert (
        await league.services.events.corrections.remove(GUILD, 20, ADMIN, void=True)
    ).correction.number == 6
    await league.services.standings.recounts.run_due(GUILD)
    await enter(league, honest, OTHER)
    assert await state(league) == await state(league, OTHER)
    for gone in (20, ADMIN.id):
        await league.services.privacy.forget(gone)
    (listed,) = (await league.services.standings.boards.corrections(GUILD)).corrections
    assert (listed.by, listed.member) == ("Former player", "Former player")
    assert await league.services.db.fetch("SELECT 1 FROM players WHERE removed AND user_id") == []
