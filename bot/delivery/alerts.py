"""Reaching someone who is not looking: by a new DM, or by a mention where their DMs are off."""

import logging
import time
from collections import Counter

from cachetools import TTLCache

from bot.delivery.alert_log import AlertLog, Told
from bot.delivery.direct_channels import DirectChannels
from bot.delivery.errands import CLOSING_SECONDS, persist
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.delivery.sender import PacedSender
from bot.players.preferences import DirectMessages, Preferences
from bot.runtime.bans import Bans
from bot.runtime.durations import MINUTE
from bot.runtime.erasure import Erasers, PersonErased
from bot.runtime.notices import Notices
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)


class Alerts:
    """Sends each person an alert once for each key, across restarts too. A screen needs its `alert` set."""

    def __init__(
        self,
        sender: PacedSender,
        dms: DirectChannels,
        told: AlertLog,
        preferences: Preferences,
        notices: Notices,
        erasers: Erasers,
        bans: Bans,
    ) -> None:
        self._sender = sender
        self._dms = dms
        self.log = told
        self._preferences = preferences
        self._bans = bans
        self._tasks = Tasks()
        # How many alerts to each person are under way, and which of those people have been erased meanwhile.
        self._telling: Counter[int] = Counter()
        self._erased: set[int] = set()
        self._sending: set[tuple[int, str]] = set()
        # People who are being erased get no alerts. Entries expire, in case the erasure fails.
        self._leaving: TTLCache[int, None] = TTLCache(1000, MINUTE, time.monotonic)
        erasers.add(before=self._begin_erasing)
        notices.subscribe(PersonErased, self._forget)

    def tell(self, user_id: int, screen: Screen, key: str, fallback_channel_id: int | None = None) -> None:
        """Send an alert in the background, trying again after a passing fault."""
        self._telling[user_id] += 1
        self._tasks.spawn(self._persist(user_id, screen, key, fallback_channel_id), f"alert {key}")

    async def deliver(
        self,
        user_id: int,
        screen: Screen,
        key: str,
        fallback: int | Reply | None = None,
        game_id: int | None = None,
        *,
        stranger: bool = False,
        only_by_dm: bool = False,
    ) -> Told | None:
        """One try, which raises `Undelivered` for a passing fault. None if told already, or banned.

        The mention goes to the `fallback` channel, or follows that reply. A `stranger` may share no server
        with the bot: their refusal is not remembered, and if they cannot be reached the key stays unused.
        Someone who chose a game that is `only_by_dm` is sent one whatever their setting, if they have one.
        If the bot can open no DM just now and no mention can be sent either, it raises `Fault.DMS_PAUSED`.
        """
        if (user_id, key) in self._sending or user_id in self._leaving or self._bans.has(user_id):
            return None
        self._sending.add((user_id, key))
        self._telling[user_id] += 1
        try:
            if user_id in self._erased or not await self.log.claim(user_id, key, game_id):
                return None
            try:
                wanted = await self._preferences.dms(user_id)
                if wanted is DirectMessages.ON or (only_by_dm and wanted is not DirectMessages.UNASKED):
                    told = await self._reach(user_id, screen, key, fallback, stranger=stranger)
                else:
                    told = await self._by_mention(user_id, screen, key, fallback)
            except Undelivered:
                await self.log.release(user_id, key)
                raise
            if stranger and not told.channel_id:
                await self.log.release(user_id, key)
            else:
                await self.log.confirm(user_id, key, told)
            return told
        finally:
            self._sending.remove((user_id, key))
            self._done(user_id)

    async def close(self) -> None:
        await self._tasks.close(CLOSING_SECONDS)

    async def _persist(self, user_id: int, screen: Screen, key: str, channel_id: int | None) -> None:
        try:
            await persist(f"alert {key}", lambda: self.deliver(user_id, screen, key, channel_id))
        finally:
            self._done(user_id)

    async def _reach(
        self, user_id: int, screen: Screen, key: str, fallback: int | Reply | None, *, stranger: bool
    ) -> Told:
        try:
            told = await self._by_dm(user_id, screen, key, stranger=stranger)
        except Undelivered as failure:
            if failure.fault is Fault.DMS_PAUSED:
                told = await self._by_mention(user_id, screen, key, fallback)
                if told.channel_id:
                    return told
            raise
        return told or await self._by_mention(user_id, screen, key, fallback)

    async def _by_dm(self, user_id: int, screen: Screen, key: str, *, stranger: bool) -> Told | None:
        async def post(channel_id: int) -> Told:
            message_id = await self._sender.send(channel_id, screen.quietly(), key, urgent=True, dm=True)
            return Told(channel_id, message_id, direct=True)

        if user_id in self._erased:
            return None
        try:
            return await self._dms.use(user_id, post)
        except Undelivered as failure:
            _raise_if_passing(failure, key)
            if failure.fault is Fault.DM_REFUSED and not stranger and user_id not in self._erased:
                await self._preferences.set_dms(user_id, DirectMessages.CLOSED)
            return None

    async def _by_mention(self, user_id: int, screen: Screen, key: str, where: int | Reply | None) -> Told:
        if where is None or user_id in self._erased:
            return Told()
        screen = screen.but(pings=(user_id,))
        if isinstance(where, Reply):
            message_id = await where.follow(screen)
            return Told(where.channel_id, message_id) if message_id else Told()
        try:
            return Told(where, await self._sender.send(where, screen, f"{key}:{user_id}"))
        except Undelivered as failure:
            _raise_if_passing(failure, key)
            return Told()

    async def _begin_erasing(self, user_id: int) -> None:
        self._leaving[user_id] = None

    def _forget(self, erased: PersonErased) -> None:
        self._leaving.pop(erased.user_id, None)
        if erased.user_id in self._telling:
            self._erased.add(erased.user_id)

    def _done(self, user_id: int) -> None:
        self._telling[user_id] -= 1
        if not self._telling[user_id]:
            del self._telling[user_id]
            self._erased.discard(user_id)


def _raise_if_passing(failure: Undelivered, key: str) -> None:
    if failure.fault in (Fault.PASSING, Fault.DMS_PAUSED):
        raise failure
    level = logging.ERROR if failure.fault is Fault.REJECTED else logging.INFO
    log.log(level, "alert %s was refused (%s)", key, failure)
