"""Taking a banned person out of their games, events and the open club, and closing a banned server's."""

import logging
from contextlib import suppress
from functools import partial

from bot.events.model import Event
from bot.events.wiring import Events
from bot.finding.membership import Membership
from bot.runtime.errors import Refused
from bot.runtime.wiring import Runtime
from bot.tables import seating
from bot.tables.service import TableService
from db import operator_bans
from db.tables import games

log = logging.getLogger(__name__)


class Banning:
    def __init__(self, runtime: Runtime, tables: TableService, events: Events, open_club: Membership) -> None:
        self._db = runtime.db
        self._bans = runtime.bans
        self._tables = tables
        self._events = events
        self._open_club = open_club
        events.runner.before_dealing.append(self._withdraw_banned)
        runtime.on_restore.append(partial(operator_bans.take_up_copy, runtime.db))

    async def catch_up(self) -> None:
        """Take up the bans that the command line has added or lifted."""
        for banned_id in await self._bans.read():
            # The id may be a person's or a server's, so try both. One of them finds nothing to do.
            await self._unseat_person(banned_id)
            await self._close_server(banned_id)
            await self._bans.mark_enforced(banned_id)
            log.info("a ban has taken hold")

    async def _unseat_person(self, user_id: int) -> None:
        """Take a banned person out of everything. They resign, so their opponents keep the wins."""
        await self._open_club.leave(user_id)
        await self._events.player_changes.leave_all(user_id)
        for game in await games.games_of(self._db, user_id):
            if game["open"]:
                with suppress(Refused):
                    await self._tables.change(game["id"], partial(seating.resign, user_id=user_id))

    async def _close_server(self, guild_id: int) -> None:
        await self._events.service.stop_for_ban(guild_id)
        close = partial(seating.close, note=seating.SERVER_BANNED)
        for game_id in await games.open_in(self._db, guild_id):
            with suppress(Refused):
                await self._tables.change(game_id, close)

    async def _withdraw_banned(self, event: Event) -> None:
        """Withdraw banned entrants. A playoff can seed someone who was banned after they qualified."""
        for entrant in event.present:
            if entrant.user_id and self._bans.has(entrant.user_id):
                await self._events.player_changes.leave_all(entrant.user_id)
