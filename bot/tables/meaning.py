"""Which of a person's games a typed move is for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import RuleError
from bot.rules.errors import AmbiguousCard, OverThirtyOne
from bot.runtime.errors import Refused
from bot.runtime.text import lines
from bot.tables import seating
from bot.tables.model import Status, Table
from bot.tables.moves import Move

_NAMED_GAME = re.compile(r"(?:\bin )?\bgame ([0-9]{1,18})\s*$", re.IGNORECASE)
_REASONS_GIVEN = 3


class Attempt(NamedTuple):
    """A move tried in one game: the table that it would leave, or why it is refused."""

    table: Table
    outcome: Table | Refused | RuleError

    @property
    def could_be_meant(self) -> bool:
        """Whether it is the person's turn and they hold the card, even if it cannot be played as typed."""
        return isinstance(self.outcome, Table | AmbiguousCard | OverThirtyOne)


def named_game(text: str) -> tuple[str, int | None]:
    """Split text like `K♥ in game 3` into the cards and the game's number, if it has one."""
    found = _NAMED_GAME.search(text)
    return (text[: found.start()], int(found[1])) if found else (text, None)


def candidates(tables: Sequence[Table], opened: Table | None, user_id: int, move: Move) -> list[Attempt]:
    """The games that a typed move may be for. The game last `opened` is included while it is in play."""
    attempts = [_attempt(table, user_id, move) for table in tables]
    on_screen = [tried for tried in attempts if tried.table is opened and opened.status is Status.PLAYING]
    others = [tried for tried in attempts if tried not in on_screen]
    if any(tried.could_be_meant for tried in attempts):
        return on_screen + [tried for tried in others if tried.could_be_meant]
    refused = on_screen + [tried for tried in others if tried.table.awaits(user_id)] or attempts[:1]
    if len(refused) > 1:
        reasons = [f"Game {tried.table.id}: {tried.outcome}" for tried in refused[:_REASONS_GIVEN]]
        raise Refused(lines("That move fits none of your games.", reasons))
    return refused


def _attempt(table: Table, user_id: int, move: Move) -> Attempt:
    try:
        seating.require_playing(table)
        return Attempt(table, move(table, seating.require_seat(table, user_id)))
    except (Refused, RuleError) as refusal:
        return Attempt(table, refusal)
