"""Which games move a person's rating against the computer, and saving what each did to it."""

from functools import partial
from typing import NamedTuple

from bot.ai import Level
from bot.rules import Variant
from bot.rules.events import Opened
from bot.tables import seating
from bot.tables.computer_rating import FIRST_CRIB, ComputerRating
from bot.tables.model import Table
from db import Database, Transaction
from db.reading import Source
from db.tables import computer_ratings

RATED_TARGET = 121


class Contest(NamedTuple):
    """One person against one computer."""

    seat: int
    user_id: int
    level: Level


class RatingChange(NamedTuple):
    before: int
    after: ComputerRating
    # Whether the person had a hint or advice during the game.
    helped: bool


def contest(table: Table) -> Contest | None:
    """The person and the computer, if this game counts for the rating: standard, to 121, on even terms."""
    setup, rules = table.setup, table.rules
    standard = (rules.players, rules.variant, rules.target) == (2, Variant.STANDARD, RATED_TARGET)
    uneven = setup.hints or setup.head_start or setup.scores or table.restored
    if not (standard and table.begun and setup.rates_against_computer) or uneven or table.origin:
        return None
    for number, seat in table.taken.items():
        if seat.user_id and (level := table.seat(1 - number).level):
            return Contest(number, seat.user_id, level)
    return None


def has_won(table: Table, seat: int) -> bool | None:
    """Whether the person won, or None for no result. A game stopped while they are behind is a loss, since
    anyone can stop a game in a server of their own."""
    if table.result and table.result.winner is not None:
        return table.result.winner == seat
    behind = table.game.scores[seat] < table.game.scores[1 - seat]
    return False if behind and table.note not in (seating.FAULT, seating.SERVER_BANNED) else None


class ComputerRatings:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def of(self, user_id: int) -> ComputerRating:
        """A person's rating. Its `games` is 0 if they have played no rated game."""
        return await _rating(self._db, user_id)

    async def note_help(self, table: Table) -> None:
        """Call before the coach's answer is shown to someone who is playing here."""
        if met := contest(table):
            await self._db.write(partial(computer_ratings.mark_helped, game_id=table.id, seat=met.seat))

    async def change_in(self, table: Table) -> RatingChange | None:
        """What a finished game did to its player's rating."""
        row = contest(table) and await computer_ratings.of_game(self._db, table.id)
        if not row or row["points_after"] is None:
            return None
        after = ComputerRating(row["points_after"], row["games_after"])
        return RatingChange(row["points_before"], after, bool(row["helped"]))

    async def record(self, tx: Transaction, table: Table) -> None:
        """Update the rating as a game finishes. A loss counts even with help, or a hint would dodge it."""
        if (met := contest(table)) is None or (won := has_won(table, met.seat)) is None:
            return
        before = after = await _rating(tx, met.user_id)
        row = await computer_ratings.of_game(tx, table.id)
        if not (won and row and row["helped"]):
            opened = next(event for event in table.game.events if isinstance(event, Opened))
            edge = FIRST_CRIB if opened.dealer == met.seat else -FIRST_CRIB
            after = before.after(met.level, won=won, edge=edge)
        await computer_ratings.save(tx, table.id, met.user_id, before.points, after.points, after.games)


async def _rating(source: Source, user_id: int) -> ComputerRating:
    row = await computer_ratings.of_user(source, user_id)
    return ComputerRating(row["points"], row["games"]) if row else ComputerRating()
