"""Pictures of the game: pure functions from hashable values to PNG bytes, safe in any thread."""

from bot.pictures.chart import line_chart
from bot.pictures.model import Row, Track
from bot.pictures.table import cards_picture, table_picture, warm_up

__all__ = ["Row", "Track", "cards_picture", "line_chart", "table_picture", "warm_up"]
