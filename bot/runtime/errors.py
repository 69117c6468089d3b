"""Refusals, and the failures that are expected."""

from db import StorageError

__all__ = ["BrokenGame", "Failure", "Refused", "StorageError"]


class Refused(Exception):
    """A request that cannot be met. The message tells the person who made it why, and what to do next."""


class BrokenGame(Refused):
    """A stored game that cannot be read. `newly` is true if it was in play until now."""

    def __init__(self, game_id: int, *, newly: bool) -> None:
        super().__init__(
            f"Game {game_id} is damaged and cannot be read. It counts against nobody. "
            "Start a new one with `/cribbage start`."
        )
        self.newly = newly


class Failure(Exception):
    """Ends the command with status 1. The message is one line that says what to do next."""
