"""How a feature takes part in erasing a person or a server."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from db import Transaction

Eraser = Callable[[Transaction, int], Awaitable[object]]


class PersonErased(NamedTuple):
    """Whatever holds a copy of this person, or of these games, must drop it."""

    user_id: int
    game_ids: tuple[int, ...]


class ServerErased(NamedTuple):
    guild_id: int


class Erasers:
    """Each feature's erasers, run in the erasure's transaction with the person's or server's id."""

    def __init__(self) -> None:
        self.before_people: list[Callable[[int], Awaitable[object]]] = []
        self.of_people: list[Eraser] = []
        self.of_servers: list[Eraser] = []
        # Erasers for guests, who have no id. Each is given a test of who was erased since the backup.
        self.of_restored_guests: list[
            Callable[[Transaction, Callable[[int | str], bool]], Awaitable[None]]
        ] = []

    def add(
        self,
        *,
        person: Eraser | None = None,
        server: Eraser | None = None,
        before: Callable[[int], Awaitable[object]] | None = None,
    ) -> None:
        """`before` runs first, outside any transaction, to stop whatever might seat the person again."""
        self.before_people += filter(None, [before])
        self.of_people += filter(None, [person])
        self.of_servers += filter(None, [server])
