"""The people who use the bot."""

from typing import NamedTuple

FORGOTTEN = "Former player"


class Person(NamedTuple):
    """A Discord user, and the name that they go by. The name is their text: escape it."""

    id: int
    name: str
