"""A game's own thread, for servers that want one. The game never depends on it."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.delivery.faults import Fault, Undelivered
from bot.runtime.errors import Refused, StorageError
from bot.runtime.text import listed, printable
from bot.tables import seating
from bot.tables.messages import Posted
from bot.tables.model import Table
from bot.tables.ui.display.shared import Shared

log = logging.getLogger(__name__)

# A thread that takes longer than this finds the first hand in the channel, and the game moves to it then.
PATIENCE_SECONDS = 1.5
# Before each try. After these, or if Discord asks for a longer wait, the game stays in its channel.
WAIT_SECONDS = (0, 0.3, 2, 6)


async def open_thread(shared: Shared, table: Table, lobby: Posted) -> None:
    """Returns within `PATIENCE_SECONDS`, with or without it."""
    if opening := shared.tasks.spawn(_open(shared, table, lobby), f"game {table.id}: its thread"):
        await asyncio.wait([opening], timeout=PATIENCE_SECONDS)


async def _open(shared: Shared, table: Table, lobby: Posted) -> None:
    game_id, thread_id = table.id, await _ask_discord(shared, table, lobby)
    with suppress(Refused, StorageError):
        if thread_id is None:
            await shared.tables.change(game_id, seating.without_thread)
            return
        table = await shared.tables.change(game_id, lambda now: replace(now, thread_id=thread_id))
        for number, seat in table.taken.items():
            if seat.user_id:
                add = partial(shared.delivery.sender.add_to_thread, thread_id, seat.user_id)
                shared.delivery.errands.start(f"game {game_id}: adding seat {number} to its thread", add)


async def _ask_discord(shared: Shared, table: Table, lobby: Posted) -> int | None:
    name = f"Cribbage: {listed([printable(seat.name) for seat in table.taken.values()])}"
    for wait in WAIT_SECONDS:
        await asyncio.sleep(wait)
        try:
            return await shared.delivery.sender.open_thread(lobby.channel_id, lobby.message_id, name)
        except Undelivered as failure:
            log.info("game %d has no thread yet (%s)", table.id, failure)
            if failure.fault is not Fault.PASSING or failure.retry_after:
                break
    return None
