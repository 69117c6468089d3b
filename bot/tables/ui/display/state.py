"""What the surfaces of one table share."""

from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from dataclasses import dataclass, field
from typing import Protocol

from bot.delivery.redraw_gate import RedrawGate
from bot.delivery.sender import PacedSender
from bot.delivery.taps import Taps
from bot.players.preferences import Preferences
from bot.runtime.clock import Now
from bot.runtime.tasks import Tasks
from bot.tables.messages import Messages
from bot.tables.model import Table
from bot.tables.operations import Operations
from bot.tables.ui.words import Asides

# Each seat's rating before and after a finished game.
RatingChanges = Callable[[int], Awaitable[Mapping[int, tuple[int, int]]]]


class Holder(Protocol):
    def let_go(self) -> None:
        """Stop editing a message."""


@dataclass(slots=True)
class DisplayState:
    # These are shared by all tables.
    now: Now
    operations: Operations
    messages: Messages
    preferences: Preferences
    rating_changes: RatingChanges
    sender: PacedSender
    tasks: Tasks
    gate: RedrawGate
    taps: Taps
    # Which surface edits each ephemeral message: a button on one game's panel can turn it into another's.
    holders: MutableMapping[int, Holder]

    table: Table
    # Redraws every surface, after a change to `asides`.
    redraw: Callable[[], None]
    # Called whenever a surface has nothing left to do.
    rested: Callable[[], None]
    asides: Asides = field(default_factory=Asides)
    # Whether the table was loaded, so that its last message may have been sent but not saved.
    resumed: bool = True

    @property
    def name(self) -> str:
        return f"game {self.table.id}"
