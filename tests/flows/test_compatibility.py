"""What a release stored, and what people built on it, goes on working. Never regenerate a fixture."""

import json
import re
import shutil
from pathlib import Path

import pytest

from bot.rules.replay import replay
from tests.flows.club import buttons, text, told
from tests.flows.daily.playing import finish, next_card

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def facts_of(release):
    return json.loads((release / "facts.json").read_text(encoding="utf-8"))


def surface(bot):
    """Every slash command with its options, and every button action."""
    commands = (*bot.cribbage.commands, *bot.admin.commands)
    return {
        "commands": {
            one.qualified_name: " ".join(option.name for option in one.parameters) for one in commands
        },
        "actions": sorted(bot.router._handlers),
    }


@each_release
def test_old_records_replay_and_match_their_seeds(release):
    for name, result in facts_of(release)["records"].items():
        replayed = replay((release / f"{name}.json").read_bytes())
        assert {"scores": list(replayed.game.scores), "winner": replayed.game.result.winner} == result
        assert replayed.seal


@each_release
async def test_old_commands_options_and_buttons_still_exist(club, release):
    old, now = facts_of(release), surface(club.bot)
    assert set(old["actions"]) <= set(now["actions"])
    for command, options in old["commands"].items():
        assert set(options.split()) <= set(now["commands"][command].split())


@each_release
async def test_an_old_database_opens_whole_and_its_games_go_on(club, release, tmp_path):
    facts = facts_of(release)
    # The simulator gives out the same ids on every run, so this is the server that was saved.
    assert [club.guild.id, club.channel.id] == [facts["guild"], facts["channel"]]
    assert [person.id for person in club.people] == facts["people"]
    await club.restart(database=Path(shutil.copy(release / "cribbage.db", tmp_path / "old.db")))

    for game_id, name in enumerate(facts["records"], 1):
        exported = club.attachment((await club.do(club.ann, "export", game=game_id)).response)
        new, old = replay(exported), replay((release / f"{name}.json").read_bytes())
        assert (new.game, new.names, new.seal) == (old.game, old.names, old.seal)
    board = text((await club.do(club.ann, "leaderboard", board="rating")).response)
    assert dict(re.findall(r"(Ann|Bob|Cy|Dee)\D+(1\d{3})", board)) == facts["ratings"]
    assert "points" in told(await club.do(club.bob, "daily"))
    assert "**off**" in told(await club.do(club.cy, "settings"))

    square = (await club.do(club.cy, "solitaire")).response
    assert str(next_card(square)) == facts["solitaire"]
    await finish(club.cy, square)

    live = facts["live"]
    mover = club.people[live["seat"]]
    await club.tap(mover, (await club.do(mover, "hand")).response, live["button"])
    assert live["card"] in [str(getattr(event, "card", "")) for event in (await club.table()).game.log]
    assert len((await club.play(way="slash")).outcomes) == 2
    assert "Review" in buttons(club.last())
