"""A person's finished games, from every place."""

from contextlib import suppress
from typing import NamedTuple

from bot.players.people import FORGOTTEN
from bot.rules import Ending, Variant
from bot.runtime.errors import Refused
from bot.runtime.places import OPEN_CLUB
from bot.tables.service import TableService
from db import Database, Row
from db.tables import history

# How far back the list of someone's opponents looks.
RECENT_GAMES = 300


class Against(NamedTuple):
    """A filter on past games by opponent. The default matches anyone."""

    user_id: int | None = None
    computer: bool = False


class PastGame(NamedTuple):
    game_id: int
    ended_at: float
    # `win`, `loss`, or `void` for one that counted for nothing.
    verdict: str
    # Whether someone resigned or stayed away.
    forfeited: bool
    # Whether it was played at a real board, and so has no cards to review.
    reported: bool
    opponents: list[str]
    # The person's own side first. Like `opponents`, it is empty if the game cannot be read.
    scores: list[int]
    variant: Variant
    open_club: bool = False


class History:
    def __init__(self, db: Database, tables: TableService) -> None:
        self._db = db
        self._tables = tables

    async def page(
        self, user_id: int, against: Against, number: int, size: int
    ) -> tuple[list[PastGame], bool]:
        """One page of games, newest first, and whether there are older ones."""
        rows = await history.finished(self._db, user_id, *against, number * size, size + 1)
        return [await self._past(row) for row in rows[:size]], len(rows) > size

    async def opponents(self, user_id: int) -> dict[int, str]:
        """The names of those whom a person has played lately, the most recent first."""
        rows = await history.opponents(self._db, user_id, RECENT_GAMES)
        return {row["user_id"]: row["name"] for row in rows}

    async def _past(self, own: Row) -> PastGame:
        game_id, reported = own["game_id"], own["source"] == "reported"
        seats = await (self._reported_seats if reported else self._played_seats)(game_id)
        scores = {side: score for side, _, score in seats}
        return PastGame(
            game_id,
            own["ended_at"],
            "void" if own["voided"] else own["verdict"],
            own["ending"] != Ending.PEGGED_OUT,
            reported,
            [name for side, name, _ in seats if side != own["side"]],
            [scores[side] for side in sorted(scores, key=lambda side: side != own["side"])],
            Variant(own["variant"]),
            own["guild_id"] == OPEN_CLUB,
        )

    async def _reported_seats(self, game_id: int) -> list[tuple[int, str, int]]:
        return [
            (row["side"], row["name"] or FORGOTTEN, row["score"])
            for row in await history.reported_seats(self._db, game_id)
        ]

    async def _played_seats(self, game_id: int) -> list[tuple[int, str, int]]:
        rows = await history.played_seats(self._db, game_id)
        if all(row["score"] is not None for row in rows):
            return [(row["side"], row["name"], row["score"]) for row in rows]
        # A computer's score is only in the game itself.
        with suppress(Refused):
            table = await self._tables.get(game_id)
            return [
                (side, table.seat(number).name, table.game.scores[side])
                for side in range(table.rules.sides)
                for number in table.rules.seats_of(side)
            ]
        return []
