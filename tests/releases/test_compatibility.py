"""What a release stored, and what people built on it, goes on working. Never regenerate a fixture."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.rules.replay import replay
from db.migrate import prepare
from tests.daily.flows.playing import finish, next_card
from tests.events.flows.hosting import Host
from tests.harness.club import buttons, text, told

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def facts_of(release):
    return json.loads((release / "facts.json").read_text(encoding="utf-8"))


def surface(bot):
    """Every slash command with its options, and every button action."""
    commands = [command for group in bot.tree.get_commands() for command in group.commands]
    return {
        "commands": {
            one.qualified_name: " ".join(option.name for option in one.parameters) for one in commands
        },
        "actions": sorted(bot.router.actions),
    }


@each_release
def test_old_records_replay_and_match_their_seeds(release):
    for name, result in facts_of(release)["records"].items():
        replayed = replay((release / f"{name}.json").read_bytes())
        assert {"scores": list(replayed.game.scores), "winner": replayed.game.result.winner} == result
        assert replayed.seal


@each_release
def test_upgrading_an_old_database_keeps_every_row_and_value(release, tmp_path):
    upgraded = Path(shutil.copy(release / "cribbage.db", tmp_path / "old.db"))
    shutil.copy(upgraded, tmp_path / "untouched.db")
    prepare(upgraded)
    with (
        closing(sqlite3.connect(tmp_path / "untouched.db")) as old,
        closing(sqlite3.connect(upgraded)) as new,
    ):
        tables = old.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        )
        for (table,) in tables.fetchall():
            names = [row[1] for row in old.execute(f"PRAGMA table_info({table})")]
            # A board's `detail` may gain figures. What the boards show is checked below.
            columns = ", ".join(f'"{name}"' for name in names if name != "detail")
            rows = [set(db.execute(f"SELECT {columns} FROM {table}")) for db in (old, new)]
            assert rows[0] == rows[1], table


@each_release
async def test_old_commands_options_and_buttons_still_exist(club, release):
    old, now = facts_of(release), surface(club.bot)
    assert set(old["actions"]) <= set(now["actions"])
    for command, options in old["commands"].items():
        assert set(options.split()) <= set(now["commands"][command].split())


@each_release
async def test_an_old_database_opens_whole_and_its_games_go_on(club, release, tmp_path):
    facts = facts_of(release)
    assert [club.guild.id, club.channel.id] == [facts["guild"], facts["channel"]]
    assert [person.id for person in club.people] == facts["people"]
    await club.env.advance_time(
        facts.get("saved_at", 0) and facts["saved_at"] + 1 - club.env.now().timestamp()
    )
    await club.restart(database=Path(shutil.copy(release / "cribbage.db", tmp_path / "old.db")))

    for game_id, name in enumerate(facts["records"], 1):
        exported = club.attachment((await club.do(club.ann, "export", game=game_id)).response)
        new, old = replay(exported), replay((release / f"{name}.json").read_bytes())
        assert (new.game, new.names, new.seal) == (old.game, old.names, old.seal)
    board = text((await club.do(club.ann, "leaderboard", board="rating")).response)
    assert dict(re.findall(r"(Ann|Bob|Cy|Dee)\D+(1\d{3})", board)) == facts["ratings"]
    assert "points" in told(await club.do(club.bob, "daily"))
    assert "**off**" in told(await club.do(club.cy, "settings"))

    if "event" in facts:
        assert await Host(club).export() == facts["event"]

    square = (await club.do(club.cy, "solitaire")).response
    assert str(next_card(square)) == facts["solitaire"]
    await finish(club.cy, square)

    live = facts["live"]
    mover = club.people[live["seat"]]
    await club.tap(mover, (await club.do(mover, "hand")).response, live["button"])
    assert live["card"] in [str(getattr(event, "card", "")) for event in (await club.table()).game.log]
    assert len((await club.play(way="slash")).outcomes) == 2
    assert "Review" in buttons(club.last())
