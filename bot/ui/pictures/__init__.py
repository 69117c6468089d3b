"""Pictures of the game: pure functions from hashable values to PNG bytes, safe in any thread."""

from bot.ui.pictures.chart import line_chart
from bot.ui.pictures.model import Row, Track
from bot.ui.pictures.square import square_picture
from bot.ui.pictures.table import cards_picture, table_picture, warm_up

__all__ = ["Row", "Track", "cards_picture", "line_chart", "square_picture", "table_picture", "warm_up"]
