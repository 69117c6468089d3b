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
from bot.tables.ui.display.state import DisplayState

log = logging.getLogger(__name__)

# A thread that takes longer than this finds the first hand in the channel, and the game moves to it then.
PATIENCE_SECONDS = 1.5
# Before each try. After these, or if Discord asks for a longer wait, the game stays in its channel.
WAIT_SECONDS = (0, 0.3, 2, 6)


async def open_thread(scene: DisplayState, lobby: Posted) -> None:
    """Returns within `PATIENCE_SECONDS`, with or without it."""
    if opening := scene.tasks.spawn(_open(scene, lobby), f"game {scene.table.id}: its thread"):
        await asyncio.wait([opening], timeout=PATIENCE_SECONDS)


async def _open(scene: DisplayState, lobby: Posted) -> None:
    game_id, thread_id = scene.table.id, await _ask_discord(scene, lobby)
    with suppress(Refused, StorageError):
        if thread_id is None:
            await scene.tables.change(game_id, seating.without_thread)
            return
        table = await scene.tables.change(game_id, lambda table: replace(table, thread_id=thread_id))
        for number, seat in table.taken.items():
            if seat.user_id:
                add = partial(scene.sender.add_to_thread, thread_id, seat.user_id)
                scene.errands.start(f"game {game_id}: adding seat {number} to its thread", add)


async def _ask_discord(scene: DisplayState, lobby: Posted) -> int | None:
    names = listed([printable(seat.name) for seat in scene.table.taken.values()])
    for wait in WAIT_SECONDS:
        await asyncio.sleep(wait)
        try:
            return await scene.sender.open_thread(lobby.channel_id, lobby.message_id, f"Cribbage: {names}")
        except Undelivered as failure:
            log.info("game %d has no thread yet (%s)", scene.table.id, failure)
            if failure.fault is not Fault.PASSING or failure.retry_after:
                break
    return None
