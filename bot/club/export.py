"""A season's table as a CSV file."""

import csv
import io

from bot.club.seasons import Season
from bot.standings.export import inert

_COLUMNS = (
    "place", "player", "club_points", "nights", "games", "won", "game_points", "spread",
    "titles", "grand_slams", "best_card",
)  # fmt: skip


def sheet(season: Season) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for place, player, total in season.standings:
        entry, sums = total.entry, (total.games, total.won, total.game_points, total.spread)
        writer.writerow(
            [
                place,
                inert(player.name),
                entry.points,
                entry.nights,
                *sums,
                entry.titles,
                entry.slams,
                entry.best_points,
            ]
        )
    # The byte order mark tells Excel that the names are UTF-8.
    return text.getvalue().encode("utf-8-sig")
