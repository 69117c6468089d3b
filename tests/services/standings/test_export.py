import io
import zipfile

import pytest

from bot.services.standings import export
from tests.services.league import GUILD


@pytest.mark.parametrize("name", ["=A1", "+1", "-1", "@SUM(A1)", " =A1", "\t=A1", "＝A1", "1-2", '"=A1'])
def test_a_name_that_could_be_a_formula_or_a_number_is_made_text(name):
    assert export.inert(name) == f"'{name}"


async def test_batches_miss_no_row_and_a_large_file_is_zipped(league, monkeypatch):
    for loser in (2, 3, 4, 5):
        await league.resigned(1, loser)
    (plain,) = await league.services.records.export(GUILD)
    monkeypatch.setattr(export, "_BATCH", 3)
    monkeypatch.setattr(export, "_ZIP_OVER_BYTES", 100)
    (zipped,) = await league.services.records.export(GUILD)
    assert plain.rows == 8
    assert zipfile.ZipFile(io.BytesIO(zipped.data)).read(plain.filename) == plain.data
