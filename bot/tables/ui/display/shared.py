"""What the displays of all tables share."""

from collections.abc import Awaitable, Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.delivery.wiring import Delivery
from bot.players.preferences import Preferences
from bot.players.rivalry import Rivalry
from bot.runtime.clock import Now
from bot.runtime.tasks import Tasks
from bot.tables.computer_games import ComputerRatings
from bot.tables.finder import Finder
from bot.tables.messages import Messages
from bot.tables.service import TableService
from bot.tables.ui.display.queue import DrawingQueue

# Each seat's rating before and after a finished game.
RatingChanges = Callable[[int], Awaitable[Mapping[int, tuple[int, int]]]]


class RivalryBetween(Protocol):
    async def __call__(
        self, user_ids: Sequence[int | None], guild_id: int, channel_id: int, game_id: int, *, private: bool
    ) -> Rivalry | None: ...


@dataclass(frozen=True, slots=True)
class Shared:
    delivery: Delivery
    now: Now
    tables: TableService
    finder: Finder
    messages: Messages
    preferences: Preferences
    rating_changes: RatingChanges
    rivalry_between: RivalryBetween
    computer_ratings: ComputerRatings
    tasks: Tasks
    queue: DrawingQueue
    # The owner of each private message: a button on one game's panel can turn it into another's.
    panel_owners: MutableMapping[int, object]
    # Whether screens may offer the open club.
    open_club: bool
