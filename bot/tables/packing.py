"""Keeping the file small: packing the games that an earlier version stored, and deleting old lobbies."""

import logging
from functools import partial

from bot.runtime.clock import Now
from bot.runtime.durations import DAY
from db import Database, Writer, settings
from db.tables import games, packing

log = logging.getLogger(__name__)

LOBBY_KEPT_DAYS = 7
# A move that comes during a batch waits for it, so batches are short and have a rest between them.
GAMES_A_BATCH = 10
LOBBIES_A_BATCH = 200
REST_SECONDS = 0.05
# A note that none is left. A game is now packed as it ends, and the search reads every game in play.
_ALL_PACKED = "all_games_packed"


class Packer:
    """Each job does one batch, and returns the seconds until the next."""

    def __init__(self, db: Database, now: Now) -> None:
        self._db = db
        self._now = now
        self._packed_to = 0

    async def pack_old_games(self) -> float:
        if await settings.meta(self._db, _ALL_PACKED):
            return DAY
        game_ids = await packing.unpacked_games(self._db, self._packed_to, GAMES_A_BATCH)
        if not game_ids:
            if self._packed_to:
                log.info("every finished game is packed")
            async with self._db.transaction() as tx:
                await settings.set_meta(tx, _ALL_PACKED, "1")
            return DAY
        await self._db.write(partial(_pack, game_ids))
        self._packed_to = game_ids[-1]
        return REST_SECONDS

    async def delete_old_lobbies(self) -> float:
        closed_before = self._now() - LOBBY_KEPT_DAYS * DAY
        if game_ids := await games.abandoned_lobbies(self._db, closed_before, LOBBIES_A_BATCH):
            await self._db.write(lambda writer: games.delete(writer, game_ids))
        return REST_SECONDS if len(game_ids) == LOBBIES_A_BATCH else DAY


def _pack(game_ids: list[int], writer: Writer) -> None:
    for game_id in game_ids:
        packing.pack(writer, game_id)
