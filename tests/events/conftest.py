import pytest

from tests.events.hall import opened


@pytest.fixture
async def hall(tmp_path):
    async with opened(tmp_path / "hall.db") as hall:
        yield hall
