"""A season's table as a CSV file."""

from bot.club.seasons import Season, SeasonRow
from bot.standings.export import csv_file, inert

_COLUMNS = (
    "place", "player", "club_points", "nights", "games", "won", "game_points", "spread",
    "titles", "grand_slams", "best_card",
)  # fmt: skip


def sheet(season: Season) -> bytes:
    return csv_file(_COLUMNS, map(_cells, season.standings))


def _cells(row: SeasonRow) -> dict[str, object]:
    total, entry = row.total, row.total.entry
    cells = (row.place, inert(row.player.name), entry.points, entry.nights)
    sums = (total.games, total.won, total.game_points, total.spread)
    return dict(zip(_COLUMNS, (*cells, *sums, entry.titles, entry.slams, entry.best_points), strict=True))
