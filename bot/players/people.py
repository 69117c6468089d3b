"""The people who use the bot."""

from typing import NamedTuple, Self

FORGOTTEN = "Former player"


class Person(NamedTuple):
    """A Discord user, and the name that they go by. The name is their text: escape it."""

    id: int
    name: str


class Player(NamedTuple):
    """Someone in one server, by a row of `players`. A guest has no `user_id`. The name is text to escape.

    Rows that Link or Merge has joined share a `person_id`. Both ids are 0 for someone who is not stored yet.
    """

    id: int
    name: str
    user_id: int | None = None
    person_id: int = 0

    @classmethod
    def of(cls, person: Person) -> Self:
        """An account, whose row is found or made when it is needed."""
        return cls(0, person.name, person.id)
