"""A disk that will not take a move, and a game that cannot be read."""

import asyncio
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.process.audit import audit, query, shows_newest
from tests.process.people import Party
from tests.process.waiting import until


@contextmanager
def size_limit(bot, size):
    bot.limit_file_size(size)
    yield
    bot.limit_file_size(None)


def read_only(bot):
    """Every write fails."""
    return size_limit(bot, 0)


def full(bot):
    """The next write gets part of the way."""
    return size_limit(bot, bot.database.with_name("cribbage.db-wal").stat().st_size + 5000)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, timeout=30)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
async def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_again(discord, bot):
    parties = [Party(discord) for _ in range(3)]
    for party, trouble in zip(parties, (full, read_only, locked), strict=True):
        await party.start()
        leader = await party.reach_the_play()
        await until(lambda party=party: shows_newest(bot.database, party), party.describe)
        card, saved = leader.cards[0], query(bot.database, "SELECT count(*) FROM moves")
        with trouble(bot):
            told = await party.ask("cribbage play", by=leader, card=card.label)
            assert "could not save that" in told
            assert card.label not in party.table.text
            assert "Your lead" in await party.ask("cribbage hand", by=leader)
        assert query(bot.database, "SELECT count(*) FROM moves") == saved
        await party.play(lambda party=party: party.deal >= 2)
    audit(bot.database, parties)


async def test_a_corrupt_game_stops_only_itself(discord, bot):
    damaged, sound = parties = [Party(discord), Party(discord)]
    for party in parties:
        await party.start()
        await party.reach_the_play()
        await until(lambda party=party: shows_newest(bot.database, party), party.describe)
    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE moves SET events = substr(events, 1, 40) WHERE game_id = 1")
    await bot.start()
    await damaged.play(lambda: "Game 1 is damaged" in damaged.table.text)
    (logged,) = bot.errors
    assert "game 1 is damaged" in logged
    bot.log.remove(logged)
    await damaged.start()
    await asyncio.gather(sound.play(lambda: sound.deal >= 2), damaged.play(lambda: damaged.deal >= 2))
    audit(bot.database, [sound])
