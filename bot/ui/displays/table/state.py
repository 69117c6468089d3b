"""What the surfaces of one table share."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from bot.services.preferences import Preferences
from bot.services.runtime.clock import Now
from bot.services.runtime.tasks import Tasks
from bot.services.standings.service import Standings
from bot.services.tables.deadlines import Deadlines
from bot.services.tables.messages import Messages
from bot.services.tables.model import Table
from bot.services.tables.operations import Operations
from bot.ui.delivery.redraw_gate import RedrawGate
from bot.ui.delivery.sender import PacedSender
from bot.ui.delivery.taps import Taps
from bot.ui.screens.table.words import Asides


class TableServices(NamedTuple):
    """The services that showing a table needs, under the names that they have in `Services`."""

    now: Now
    operations: Operations
    deadlines: Deadlines
    messages: Messages
    preferences: Preferences
    records: Standings


class Holder(Protocol):
    def let_go(self) -> None:
        """Stop editing a message."""


@dataclass(slots=True)
class DisplayState:
    table: Table
    services: TableServices
    courier: PacedSender
    tasks: Tasks
    # Shared by all tables.
    turnstile: RedrawGate
    # Redraws every surface, after a change to `asides`.
    redraw: Callable[[], None]
    # Called whenever a surface has nothing left to do.
    rested: Callable[[], None]
    asides: Asides = field(default_factory=Asides)
    # Whether the table was loaded, so that its last message may have been sent but not saved.
    resumed: bool = True
    taps: Taps = field(default_factory=Taps)
    # Shared by all tables: which surface edits each ephemeral message, since a button on one game's panel
    # can turn it into another's.
    holders: MutableMapping[int, Holder] = field(default_factory=WeakValueDictionary)

    @property
    def name(self) -> str:
        return f"game {self.table.id}"
