import csv
import io
import zipfile

import pytest

from bot.players.people import Player
from bot.rules import Rules
from bot.standings import export
from db import players
from tests.harness.league import GUILD, people


@pytest.mark.parametrize("name", ["=A1", "+1", "-1", "@SUM(A1)", " =A1", "\t=A1", "＝A1", "1-2", '"=A1'])
def test_a_name_that_could_be_a_formula_or_a_number_is_made_text(name):
    assert export.inert(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["May 5", "TRUE", "false ", "MARCH1", "Sept-3", "Dec 2020", "Mai 5", "Jan 5, 2001", "WAHR"]
)
def test_a_name_that_could_be_a_date_or_a_truth_value_is_made_text(name):
    assert export.inert(name) == f"'{name}"


@pytest.mark.parametrize("name", ["May", "Truett", "Bob99", "Player 3", "Bo太郎"])
def test_other_names_are_left_alone(name):
    assert export.inert(name) == name


async def test_a_voided_game_a_guest_and_a_forgotten_player_are_told_apart(league):
    await league.void((await league.reported(1, 2)).game_id)
    async with league.services.db.transaction() as tx:
        guest = Player(await players.add_guest(tx, GUILD, "Gus", None, None), "Gus")
        await league.services.standings.results.report(
            tx, GUILD, Rules(), [Player.of(*people(1)), guest], (80, 121)
        )
    await league.services.privacy.forget(2)
    (sheet,) = await league.services.standings.boards.export(GUILD)
    rows = csv.DictReader(io.StringIO(sheet.data.decode("utf-8-sig")))
    assert [(row["name"], row["user_id"], row["verdict"], row["rated"], row["voided"]) for row in rows] == [
        ("Guest", "", "win", "0", "0"),
        ("P1", "id:1", "loss", "0", "0"),
        ("Former player", "", "void", "1", "1"),
        ("P1", "id:1", "void", "1", "1"),
    ]


async def test_batches_miss_no_row_and_a_large_file_is_zipped(league, monkeypatch):
    for loser in (2, 3, 4, 5):
        await league.resigned(1, loser)
    (plain,) = await league.services.standings.boards.export(GUILD)
    monkeypatch.setattr(export, "_BATCH", 3)
    monkeypatch.setattr(export, "_ZIP_OVER_BYTES", 100)
    (zipped,) = await league.services.standings.boards.export(GUILD)
    assert plain.rows == 8
    assert zipfile.ZipFile(io.BytesIO(zipped.data)).read(plain.filename) == plain.data
