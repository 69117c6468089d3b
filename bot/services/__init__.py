"""Tables, deadlines, dailies and ratings: everything that the bot does, with no word of Discord."""

from db import StorageError

__all__ = ["StorageError"]
