import sqlite3
from contextlib import closing

import pytest

from db.tables.packing import read_moves
from tests.process.audit import audit
from tests.process.people import Party


async def test_the_installed_process_plays_a_four_player_game_to_its_end(discord, bot):
    party = Party(discord, 4)
    await party.start(players=4, teams=True)
    await party.play()
    assert audit(bot.database, [party]) > 50
    assert "**121**" in party.table.text
    with closing(sqlite3.connect(bot.database)) as db, db:
        first = read_moves(db, 1)[:40]
        db.executescript("DELETE FROM packed_moves; DELETE FROM moves")
        db.executemany("INSERT INTO moves VALUES (1, ?, ?)", enumerate(first))
        db.execute("UPDATE games SET status = 'playing'")
    with pytest.raises(AssertionError, match="was lost"):
        # The audit that every other test here leans on must be able to fail.
        audit(bot.database, [party])
