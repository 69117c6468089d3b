"""What a game leaves on the disk."""

import shutil
from pathlib import Path

import pytest

from bot.rules import Game
from bot.runtime.durations import DAY
from bot.runtime.errors import BrokenGame, Refused
from bot.services import Services
from bot.tables import packing, seating
from bot.tables.model import Seat, Table
from bot.tables.packing import LOBBY_KEPT_DAYS, Packer
from bot.tables.setup import Options
from tests.harness.league import GUILD, league

__all__ = ["league"]

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").glob("*/cribbage.db"))


async def column(services, sql):
    return [row[0] for row in await services.db.fetch(sql)]


async def execute(services, sql):
    await services.db.write(lambda writer: writer.execute(sql))


async def run(job):
    for _ in range(100):
        if await job() == DAY:
            return
    raise AssertionError("the job never ends")


async def lobby(league):
    setup = Options().resolve()
    table = Table(0, GUILD, 5, setup, (Seat("Ann", 1), None), Game(setup.rules), "seed", "next", league.now)
    return await league.services.tables.service.add(table)


async def test_a_game_is_packed_as_it_finishes_and_reads_back_the_same(league):
    services = league.services
    finished, playing = await league.game(1, 2), await league.game(3, 4, stop=lambda game: game.deal == 2)
    assert await column(services, "SELECT DISTINCT game_id FROM moves") == [playing.id]
    assert max(await column(services, "SELECT length(moves) FROM packed_moves")) < 2000
    for table in (finished, playing):
        assert await services.tables.store.load(table.id) == table


@pytest.mark.parametrize("saved", RELEASES, ids=lambda path: path.parent.name)
async def test_an_earlier_versions_games_are_packed_in_batches_and_none_changes(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(packing, "GAMES_A_BATCH", 2)
    services = await Services.open(Path(shutil.copy(saved, tmp_path)), lambda: 0, 0)
    try:
        game_ids = await column(services, "SELECT DISTINCT game_id FROM moves")
        before = [await services.tables.store.load(game_id) for game_id in game_ids]
        packed = len(await column(services, "SELECT game_id FROM packed_moves"))
        # A restart in the middle.
        await Packer(services.db, services.now).pack_old_games()
        assert len(await column(services, "SELECT game_id FROM packed_moves")) <= packed + 2
        await run(Packer(services.db, services.now).pack_old_games)
        assert [await services.tables.store.load(game_id) for game_id in game_ids] == before
        in_rows = await column(services, "SELECT DISTINCT game_id FROM moves")
        assert in_rows == [table.id for table in before if table.open]
    finally:
        await services.close()


@pytest.mark.parametrize("damage", ["substr(moves, 1, 300)", "x''", "'text'", "substr(moves, 2)"])
async def test_a_damaged_packed_game_stops_only_itself(league, damage):
    services = league.services
    damaged, sound = await league.game(1, 2), await league.game(3, 4)
    await execute(services, f"UPDATE packed_moves SET moves = {damage} WHERE game_id = {damaged.id}")
    with pytest.raises(BrokenGame):
        await services.tables.store.load(damaged.id)
    assert await services.tables.store.load(sound.id) == sound


async def test_only_lobbies_that_closed_a_week_ago_are_deleted(league, monkeypatch):
    monkeypatch.setattr(packing, "LOBBIES_A_BATCH", 2)
    services, tables = league.services, league.services.tables.service
    old, waiting, later = [await lobby(league) for _ in range(3)], await lobby(league), await lobby(league)
    for table in old:
        await tables.change(table.id, lambda table: seating.cancel(table, "Nobody came."))
    await league.game(2, 3)
    await league.reported(2, 3)
    league.now += DAY
    await tables.change(later.id, lambda table: seating.cancel(table, "Nobody came."))
    kept = await column(services, f"SELECT id FROM games WHERE id >= {waiting.id} ORDER BY id")
    league.now += (LOBBY_KEPT_DAYS - 0.5) * DAY

    await run(Packer(services.db, services.now).delete_old_lobbies)

    assert await column(services, "SELECT id FROM games ORDER BY id") == kept
    assert len(await column(services, "SELECT DISTINCT game_id FROM results")) == 2
    assert min(await column(services, "SELECT game_id FROM seats")) == waiting.id
    with pytest.raises(Refused, match="no longer stored"):
        await services.tables.store.load(old[0].id)
