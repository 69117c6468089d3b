"""What a table is played for."""

import pytest

from tests.events.conftest import hall

__all__ = ["hall"]


@pytest.mark.parametrize(("kind", "for_game_points"), [("night", True), ("knockout", False)])
async def test_only_a_club_nights_tables_are_played_for_game_points(hall, kind, for_game_points):
    table = await hall.table(await hall.begin(kind, [1, 2], real=False), 1)
    stored = await hall.services.tables.store.load(table.id)
    assert stored.view(0).rules.game_points == for_game_points
