"""What practice announces."""

from typing import NamedTuple


class BackgroundWork(NamedTuple):
    """There will be a game to review, or a discard to work out, in this many seconds."""

    seconds: float
