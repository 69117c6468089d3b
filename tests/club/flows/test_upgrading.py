"""A club's awkward states, as earlier releases saved them."""

import shutil
import sqlite3
from contextlib import closing

from tests.club.flows.test_which_night import column
from tests.harness.club import text
from tests.releases.seeing import FIXTURES, open_saved


async def test_a_night_from_version_9_reaches_the_season(club, director, tmp_path):
    await open_saved(club, FIXTURES / "v2-night", tmp_path)
    await director.host.play_out()
    assert len(await director.table()) == 4


async def test_a_knockout_from_version_9_gives_its_title(club, director, tmp_path):
    await open_saved(club, FIXTURES / "v2-knockout", tmp_path)
    await director.play_out(1)
    assert not (await director.host.event(1)).open
    assert sum(column(await director.table(), "titles").values()) == 1


async def test_a_correction_to_a_version_9_night_reaches_the_season(club, director, tmp_path):
    await open_saved(club, FIXTURES / "v3-from-v2", tmp_path)
    assert (await director.table())["Al Roe"]["titles"] == 1
    said = (await director.host.do("result", event=3, game=1, score=70, opponent_score=121)).response
    await director.press(said, "Confirm")
    assert (await director.table())["Al Roe"]["titles"] == 0


async def test_it_gives_no_two_players_one_name(club, director, tmp_path):
    await open_saved(club, FIXTURES / "v3-same-name", tmp_path)
    names = [player.name for player in await club.services.club.roster.players(club.guild.id)]
    assert len(names) == len(set(names)), names


async def test_it_leaves_no_guests_name_on_an_unlinked_account(club, director, tmp_path):
    await open_saved(club, FIXTURES / "v3-unlinked", tmp_path)
    players = await club.services.club.roster.players(club.guild.id)
    guest = next(player for player in players if player.name == "Zelda Quill" and not player.user_id)
    panel = (await director.do("players")).response
    await director.fill(panel, "Edit a player", player=[str(guest.id)])
    for label in ("Erase", "Confirm"):
        await director.press(panel, label)
    assert "Zelda" not in text(panel), text(panel)


async def test_it_counts_a_corrected_card_of_another_length_once(club, director, tmp_path):
    await open_saved(club, FIXTURES / "v3-longer-card", tmp_path)
    assert (await director.points())["Jo Doe"] == 6


async def test_a_running_playoff_takes_the_season_that_seeded_it(club, director, tmp_path):
    await open_saved(club, FIXTURES / "v3-playoff", tmp_path)
    await director.play_out(1)
    assert await director.table(season=2) == {}


async def test_paper_cards_for_a_night_that_is_still_running_count_once(club, director, tmp_path):
    folder = shutil.copytree(FIXTURES / "v3-club", tmp_path / "with paper")
    with closing(sqlite3.connect(folder / "cribbage.db")) as db, db:
        # Event 4 began at 00:12 UTC on 9 January, which in New York is the 8th.
        db.execute("UPDATE events SET plan = json_set(plan, '$.zone', 'America/New_York') WHERE id = 4")
        db.execute("INSERT INTO club_imports VALUES (7, ?, 1767917600)", (club.guild.id,))
        db.executemany(
            "INSERT INTO club_cards VALUES (?, 2, ?, ?, 6, 3, 99, 3, NULL, 7, NULL, NULL, 6, 1, 1)",
            [(club.guild.id, "2026-01-08", 3), (club.guild.id, "2026-01-07", 2)],
        )
    await open_saved(club, folder, tmp_path)
    before = await director.table()
    await director.play_out(4)
    after = await director.table()
    assert after["Margaret Orr"]["spread"] == before["Margaret Orr"]["spread"]
    assert [after[name]["nights"] - before[name]["nights"] for name in ("Margaret Orr", "Al Roe")] == [0, 1]
