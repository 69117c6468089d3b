"""A search's messages in its owner's DM: the note that it stands, and the question whether they are there."""

import asyncio
from collections.abc import Awaitable

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen
from bot.delivery.wiring import Delivery
from bot.finding.pairing import Pairing
from bot.finding.search import Outcome, Search
from bot.finding.ui.panels import Panels
from bot.finding.ui.searching import ended_screen, note_screen, question_screen
from bot.finding.ui.standby import StandbyAlerts
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.tables.setup import Pace
from db import Database
from db.finding import searches

AT_ONCE = 20
RETRY_SECONDS = 5
# The owner knows of these endings, so the note just goes.
_NO_NEWS = (Outcome.PAIRED, Outcome.STOPPED)
_PASSING = (Fault.PASSING, Fault.DMS_PAUSED)


class SearchMessages:
    def __init__(
        self, db: Database, delivery: Delivery, pairing: Pairing, panels: Panels, alerts: StandbyAlerts
    ) -> None:
        self._db = db
        self._delivery = delivery
        self._pairing = pairing
        self._panels = panels
        self._alerts = alerts

    async def first_note(self, user_id: int, search_id: int, pace: Pace) -> tuple[int, int]:
        """Send the "I am looking" DM before the search is stored, so that closed DMs show at once."""
        try:
            return await self._send(user_id, note_screen(search_id, pace), f"search:{search_id}")
        except Undelivered as failure:
            if failure.fault in _PASSING:
                raise Refused(
                    "Discord would not let me open a DM just now, so I am not looking yet. "
                    "Try `/cribbage find` again in a minute."
                ) from None
            raise Refused(
                "The game is played in my DM to you, and Discord refused one, so I am not looking yet. "
                "In a server that has me, allow **Direct Messages** under its **Privacy Settings**. "
                "Then try `/cribbage find` again."
            ) from None

    async def delete(self, channel_id: int, message_id: int) -> None:
        await _unless_gone(self._delivery.sender.delete(channel_id, message_id))

    async def draw_due(self) -> float:
        """Bring some searches' messages up to date, and return the seconds until the next are."""
        due = [Search.from_row(row) for row in await searches.undrawn(self._db, AT_ONCE)]
        if not all(await asyncio.gather(*map(self._draw, due))):
            return RETRY_SECONDS
        return 0 if due else DAY

    async def _draw(self, search: Search) -> bool:
        """Update one search's messages. Returns False if that must be tried again, which is always safe."""
        try:
            drawn = await self._ended(search) if search.outcome else await self._standing(search)
        except Undelivered as failure:
            if failure.fault in _PASSING:
                return False
            await self._pairing.end(search.user_id, search.pace, Outcome.UNREACHABLE)
            return True
        await self._db.write(lambda writer: searches.save_messages(writer, drawn._asdict()))
        await self._panels.redraw(search)
        return True

    async def _standing(self, search: Search) -> Search:
        key = f"search:{search.id}:{search.version}"
        if search.question_id and not (search.asked and search.question_until == search.held_until):
            await self.delete(search.channel_id or 0, search.question_id)
            search = search._replace(question_id=None)
        if search.asked and not search.question_id:
            channel_id, message_id = await self._send(search.user_id, question_screen(search), key)
            search = search._replace(channel_id=channel_id, question_id=message_id)
        elif not (search.note_id or search.held_for):
            channel_id, message_id = await self._send(
                search.user_id, note_screen(search.id, search.pace), key
            )
            search = search._replace(channel_id=channel_id, note_id=message_id)
        return search._replace(question_until=search.held_until)

    async def _ended(self, search: Search) -> Search:
        channel_id = search.channel_id or 0
        if search.question_id:
            await self.delete(channel_id, search.question_id)
        if search.note_id and search.outcome in _NO_NEWS:
            await self.delete(channel_id, search.note_id)
        elif search.note_id:
            await _unless_gone(self._delivery.sender.edit(channel_id, search.note_id, ended_screen(search)))
        await self._alerts.take_back(search.id)
        return search._replace(channel_id=None, note_id=None, question_id=None)

    async def _send(self, user_id: int, screen: Screen, key: str) -> tuple[int, int]:
        async def post(channel_id: int) -> tuple[int, int]:
            return channel_id, await self._delivery.sender.send(channel_id, screen, key, urgent=True, dm=True)

        return await self._delivery.dms.use(user_id, post)


async def _unless_gone(call: Awaitable[object]) -> None:
    """Make a call on a message, ignoring all but passing faults. A stale message's buttons do no harm."""
    try:
        await call
    except Undelivered as failure:
        if failure.fault is Fault.PASSING:
            raise
