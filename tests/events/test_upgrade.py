"""A database of the last release can hold two standing results for one game of an event."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.events.hall import opened

SAVED = Path(__file__).parents[1] / "fixtures" / "v2-night" / "cribbage.db"


def count_twice(path):
    """Add the opposite result for an event's first game, as a race did, and count it. Returns its number."""
    with closing(sqlite3.connect(path)) as db, db:
        guild_id, shown = db.execute(
            "SELECT guild_id, min(game_id) FROM results WHERE event_id AND rated"
        ).fetchone()
        (second,) = db.execute("SELECT max(id) + 1 FROM games").fetchone()
        db.executescript(
            f"""CREATE TEMP TABLE game AS SELECT * FROM games WHERE id = {shown};
                UPDATE game SET id = {second}, event_id = NULL, event_game = NULL, status = 'cancelled';
                INSERT INTO games SELECT * FROM game;
                CREATE TEMP TABLE result AS SELECT * FROM results WHERE game_id = {shown};
                UPDATE result SET game_id = {second}, position = 1000,
                                  verdict = iif(verdict = 'win', 'loss', 'win');
                INSERT INTO results SELECT * FROM result;
                UPDATE ratings SET mu = mu + 1, games = games + 1
                WHERE user_id IN (SELECT user_id FROM result);"""
        )
    return guild_id, second


async def test_an_upgrade_keeps_the_result_that_the_event_shows_and_voids_lists_and_recounts_the_other(
    tmp_path,
):
    sound, doubled = (shutil.copy(SAVED, tmp_path / name) for name in ("sound.db", "doubled.db"))
    guild_id, second = count_twice(doubled)
    found = []
    for path in (sound, doubled):
        async with opened(path) as hall:
            hall.guild = guild_id
            await hall.services.standings.recounts.run_due()
            listed = (await hall.services.standings.boards.corrections(guild_id)).corrections
            surplus = [one.game_id for one in listed if one.kind == "surplus"]
            found.append((await hall.standing(), await hall.boards(), surplus))
    assert found[0][:2] == found[1][:2]
    assert (found[0][2], found[1][2]) == ([], [second])
