"""What the surfaces of one table share."""

from collections.abc import Awaitable, Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bot.delivery.alerts import Alerts
from bot.delivery.direct_channels import DirectChannels
from bot.delivery.errands import Errands
from bot.delivery.sender import PacedSender
from bot.delivery.taps import Taps
from bot.players.preferences import Preferences
from bot.players.rivalry import Rivalry
from bot.runtime.clock import Now
from bot.runtime.tasks import Tasks
from bot.tables.messages import Messages
from bot.tables.model import Table
from bot.tables.service import TableService
from bot.tables.ui.display.queue import DrawingQueue
from bot.tables.ui.words import Asides

# Each seat's rating before and after a finished game.
RatingChanges = Callable[[int], Awaitable[Mapping[int, tuple[int, int]]]]


class RivalryBetween(Protocol):
    async def __call__(
        self, user_ids: Sequence[int | None], guild_id: int, channel_id: int, game_id: int, *, private: bool
    ) -> Rivalry | None: ...


class Holder(Protocol):
    def let_go(self) -> None:
        """Stop editing a message."""


@dataclass(slots=True)
class DisplayState:
    # These are shared by all tables.
    now: Now
    tables: TableService
    messages: Messages
    preferences: Preferences
    rating_changes: RatingChanges
    rivalry_between: RivalryBetween
    sender: PacedSender
    dms: DirectChannels
    alerts: Alerts
    errands: Errands
    taps: Taps
    tasks: Tasks
    queue: DrawingQueue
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
