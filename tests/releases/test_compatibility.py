"""What a release stored, and what people built on it, goes on working. Never regenerate a fixture."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from bot.events.model import Stage
from bot.rules.replay import replay
from db.migrate import prepare
from tests.club.flows.directing import Director
from tests.daily.flows.playing import finish, next_card
from tests.events.flows.hosting import Host
from tests.finding.strangers import DAY, find, games
from tests.harness.club import buttons, text, told
from tests.ops.test_erasures import copy_by_hand, dump, put_back
from tests.releases.seeing import FIXTURES, open_saved, saved, seen, without_additions
from tests.reminders.asking import reminders

RELEASES = sorted(folder for folder in FIXTURES.iterdir() if "-" not in folder.name)
SEEN = sorted(file.parent for file in FIXTURES.glob("*/seen.json"))
BANNED = 123456789012345678
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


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
    for name, result in saved(release, "facts")["records"].items():
        replayed = replay((release / f"{name}.json").read_bytes())
        assert {"scores": list(replayed.game.scores), "winner": replayed.game.result.winner} == result
        assert replayed.seal


@pytest.mark.parametrize("folder", SEEN, ids=lambda folder: folder.name)
async def test_an_upgrade_changes_nothing_that_people_see_or_export(club, folder, tmp_path):
    await open_saved(club, folder, tmp_path)
    before = saved(folder, "seen")
    now = without_additions(await seen(club), before)
    if folder.name == "v3-club":
        _as_before_links_reached_games(now, club)
    assert now == before


def _as_before_links_reached_games(found, club):
    """Jo Doe's games as a guest are now Dee's, to whom she was linked, and an erased guest's are nameless."""
    guests = saved(FIXTURES / "v3-club", "seen")["sheets"][0]
    changed = Counter()
    for old, new in zip(guests, found["sheets"][0], strict=True):
        if old["name"] == "Guest" != new["name"]:
            changed[new["name"]] += 1
            new |= {"name": "Guest", "user_id": ""}
    assert changed == {"Dee": 3, "Former player": 3}
    for row in found["events"]["1"][0]:
        row |= {column: "" for column in ("player_id", "opponent_id") if row[column] == f"id:{club.dee.id}"}


async def test_a_club_with_links_merges_and_take_backs_keeps_every_season_and_plays_on(club, tmp_path):
    facts = await open_saved(club, FIXTURES / "v3-club", tmp_path)
    director = Director(club, Host(club))
    for season, table in facts["seasons"].items():
        assert without_additions(await director.table(season=int(season)), table) == table
    assert {name: player.user_id for name, player in (await director.roster()).items()} == facts["roster"]
    await director.play_out(4)
    assert (await director.table(season=2))["Margaret Orr"]["nights"] == 2
    await director.press(await director.player("Jo Doe"), "Unlink")
    assert (await director.table(season=1))["Jo Doe"] == facts["seasons"]["1"]["Jo Doe"] | {"best_card": 13}
    again = "2025-12-09 Peggy 16/7 +50\n2025-12-09 Jo Doe 12/6 -20\n2025-12-09 Zelda Quill 12/6 -30"
    assert "Nothing changes" in text(await director.preview(again))


async def test_cards_that_old_faults_hid_are_kept(club, tmp_path):
    facts = await open_saved(club, FIXTURES / "v3-hidden-cards", tmp_path)
    director = Director(club, Host(club))
    assert facts["seasons"]["1"]["Al Roe"]["titles"] == 0
    table = await director.table()
    assert [table[name]["nights"] for name in ("Jo Doe", "Al Roe")] == [2, 3]
    assert [table[name]["titles"] for name in ("Jo Doe", "Al Roe")] == [1, 1]
    panel = await director.player("Margaret Orr")
    for label in ("Cards", "16 Dec 2025 · 12/6 +5"):
        await director.press(panel, label)
    assert "Before that it was 14/7 +10" in text(panel)


@each_release
async def test_old_commands_options_and_buttons_still_exist(club, release):
    old, now = saved(release, "facts"), surface(club.bot)
    assert set(old["actions"]) <= set(now["actions"])
    for command, options in old["commands"].items():
        assert set(options.split()) <= set(now["commands"][command].split())


@each_release
async def test_an_old_database_opens_whole_and_its_games_go_on(club, release, tmp_path):
    facts = await open_saved(club, release, tmp_path)

    for game_id, name in enumerate(facts["records"], 1):
        exported = club.attachment((await club.do(club.ann, "export", game=game_id)).response)
        new, old = replay(exported), replay((release / f"{name}.json").read_bytes())
        assert (new.game, new.names, new.seal) == (old.game, old.names, old.seal)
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


async def test_a_saved_search_block_report_reminder_and_ban_all_stand(club, tmp_path):
    await open_saved(club, FIXTURES / "v4", tmp_path)
    club.homes = {}
    for person in (club.cy, club.ann):
        await find(club, person)
    assert await games(club) == ["Cy Dee", "Ann Dee"]
    assert [*map(tuple, await club.services.db.fetch("SELECT reason FROM player_reports"))] == [("stalling",)]
    assert club.services.bans.has(BANNED)
    await club.env.advance_time(DAY)
    assert len(reminders(club, club.dee)) == 1


async def test_a_night_that_was_saved_half_way_is_played_to_its_end(club, tmp_path):
    await open_saved(club, FIXTURES / "v2-night", tmp_path)
    host = Host(club)
    assert (await host.play_out()).stage is Stage.FINISHED
    rows = await host.export()
    assert Counter(row["player"] for row in rows) == {person.name: 3 for person in club.people}
    (before,) = saved(FIXTURES / "v2-night", "seen")["events"]["1"]
    kept = [(row["game"], row["player"], row["score"]) for row in rows]
    assert {(row["game"], row["player"], row["score"]) for row in before} <= set(kept)


async def test_a_knockout_that_was_saved_half_way_finds_its_champion(club, tmp_path):
    await open_saved(club, FIXTURES / "v2-knockout", tmp_path)
    host = Host(club)
    for _ in range(3):
        game = next(one for one in (await host.event()).fixtures if one.open)
        await host.do("result", game=game.number, score=121, opponent_score=97)
    assert (await host.event()).stage is Stage.FINISHED
    assert sum(row["won"] == "1" for row in await host.export()) == 6


async def test_reports_that_waited_through_an_upgrade_are_confirmed_by_their_old_buttons(club, tmp_path):
    facts = await open_saved(club, FIXTURES / "v2-report", tmp_path)
    for person, button in ((club.cy, facts["plain"]), (club.bob, facts["event"])):
        await club.tap(person, (await club.do(person, "help")).response, button)
    assert [
        (row["player"], row["score"])
        for row in sorted(await Host(club).export(), key=lambda row: row["player"])
    ] == [("Ann", "121"), ("Bob", "90")]
    wins = (await seen(club))["boards"]["wins"]
    assert sorted(row.split(" ", 1)[1] for row in wins) == ["Ann 1", "Bob 0", "Cy 1", "Dee 1"]


def test_an_upgrade_keeps_the_dms_that_were_open(tmp_path):
    prepare(upgraded := Path(shutil.copy(FIXTURES / "v2-night" / "cribbage.db", tmp_path)))
    with closing(sqlite3.connect(upgraded)) as db:
        known = [user_id for (user_id,) in db.execute("SELECT user_id FROM direct_channels")]
    assert known == saved(FIXTURES / "v2-night", "facts")["people"]


async def test_restoring_a_backup_from_before_the_roster_brings_back_no_erased_guest(club, tmp_path):
    await open_saved(club, FIXTURES / "v2-knockout", tmp_path)
    await Host(club).end()
    director = Director(club, Host(club))
    panel = await director.player("Aunt May")
    for label in ("Erase", "Confirm"):
        await director.press(panel, label)
    await put_back(club, FIXTURES / "v2-knockout" / "cribbage.db", copy_by_hand)
    assert "Aunt May" not in dump(club)
