"""A table's alerts: each sent once, not while its reader is tapping, and greyed out when no longer true."""

import logging
import math
import time
from collections.abc import Mapping
from functools import partial

from bot.delivery.alert_log import Told
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.reply import Reply
from bot.runtime.durations import DAY
from bot.runtime.text import lines
from bot.tables.model import Lateness
from bot.tables.policy import Where
from bot.tables.setup import Pace
from bot.tables.ui.alerts import Alert, News, alert_screen, news_of, outdated_screen, true_alerts
from bot.tables.ui.display.direct import DirectSurface
from bot.tables.ui.display.state import DisplayState
from bot.tables.ui.display.surface import Surface

log = logging.getLogger(__name__)

# Someone is taken to be looking for this long after a tap.
TAPPING_SECONDS = 45
# And to have seen the end of a live game that they tapped in this recently.
WATCHING_SECONDS = 120

# These stand in for a hand's own message.
_HANDS = (News.START, News.TURN)
# These tell a player that the table is waiting for them.
_PROMPTS = (*_HANDS, News.REMINDER)
# These do not wait for a pause in the tapping: their reader would not see them otherwise.
_AT_ONCE = (News.CHALLENGE, News.REMINDER, News.RESTORED)
# These stay as they were sent.
_LASTING = (News.RESULT, News.RESTORED, News.DECLINED)


class AlertSurface(Surface):
    def __init__(
        self, scene: DisplayState, directs: Mapping[int, DirectSurface], told: dict[tuple[int, str], Told]
    ) -> None:
        super().__init__(scene)
        self._directs = directs
        self._told = told
        # Alerts that need no message, or no further edit, where the log does not yet say so.
        self._settled: set[tuple[int, str]] = set()
        # Alerts that reached nobody. They wait for a token to carry a mention, or in a server for a deadline.
        self._unreached: set[tuple[int, str]] = set()
        # The Unix time when each seat was last sent word that it is their move.
        self._prompted_at: dict[int, float] = {}
        # When each player last tapped at this table.
        self._tapped: dict[int, float] = {}
        self._ended_at: float | None = None
        # Looking at a table that was loaded is no news. A change to it is.
        self.changed = False

    @property
    def waiting(self) -> bool:
        """Whether an alert is held back until its reader stops tapping."""
        return self._timer is not None

    def refresh(self) -> None:
        if self._settled or self._untold() or self._outdated():
            super().refresh()
        elif not self.busy:
            self._refresh_in(None)
            self.stale = False
            self.scene.rested()

    def tapped_by(self, user_id: int, *, hand_shown: bool) -> None:
        """Someone who is shown their hand need not be told what it says."""
        self._tapped.pop(user_id, None)
        self._tapped[user_id] = time.monotonic()
        if hand_shown and self.scene.table.policy.shown is Where.IN_SERVER:
            for _, key in [one for one in self._unreached if one[0] == user_id]:
                self._settle(user_id, key)
        if hand_shown and self.scene.table.setup.pace is Pace.RELAXED:
            for alert in self._untold():
                if alert.user_id == user_id and news_of(alert.key) in (*_HANDS, News.RESULT):
                    self._settle(user_id, alert.key)

    def prompted_at(self, seat: int) -> float:
        """When word last reached a seat that it is their move: infinity while some is still owed to them."""
        owed = any(alert.seat == seat and news_of(alert.key) in _PROMPTS for alert in self._untold())
        return math.inf if owed else self._prompted_at.get(seat, -math.inf)

    def try_again(self) -> None:
        """Take up every alert that is owed. Outside a server, only a tap can bring another way in."""
        self.changed = True
        if self.scene.table.policy.shown is Where.IN_SERVER:
            self._unreached.clear()
        self.refresh()

    def brings_hand(self, seat: int) -> bool:
        """Whether this seat's hand is about to come as an alert."""
        return any(
            alert.seat == seat and news_of(alert.key) in _HANDS and not self._wait(alert)
            for alert in self._untold()
        )

    def release(self, user_id: int, message_id: int) -> bool:
        """Give up an alert in this person's DM, to become their hand. False if the message is none."""
        for (reader, key), told in self._told.items():
            if (reader, told.message_id, told.direct) == (user_id, message_id, True):
                self._settle(reader, key)
                return True
        return False

    def _settle(self, user_id: int, key: str) -> None:
        self._told[user_id, key] = Told()
        self._unreached.discard((user_id, key))
        self._settled.add((user_id, key))
        self.refresh()

    def _untold(self) -> list[Alert]:
        if not self.changed:
            return []
        alerts = true_alerts(self.scene.table)
        return [one for one in alerts if (one.user_id, one.key) not in self._told and self._needed(one)]

    def _outdated(self) -> list[tuple[int, str]]:
        live = [
            one for one, told in self._told.items() if told.message_id or news_of(one[1]) is News.REMINDER
        ]
        if not live:
            return []
        true = {(alert.user_id, alert.key) for alert in true_alerts(self.scene.table)}
        return [which for which in live if which not in true]

    def _needed(self, alert: Alert) -> bool:
        table, news = self.scene.table, news_of(alert.key)
        if (alert.user_id, alert.key) in self._unreached and not isinstance(self._fallback(news), Reply):
            return False
        if news in (News.RESULT, News.DECLINED):
            return self.scene.now() - (table.ended_at or 0) < DAY and not self._saw_the_end(alert)
        if news is News.START and not table.policy.paired:
            # It stands in for the first DM, if none can be opened or they wandered off as the lobby filled.
            direct = self._directs.get(alert.seat)
            return direct is not None and (direct.diverted or not direct.begun) and not self._wait(alert)
        return True

    def _saw_the_end(self, alert: Alert) -> bool:
        table, tap = self.scene.table, self.scene.taps.latest(alert.user_id)
        self._ended_at = ended = self._ended_at or time.monotonic()
        if tap and tap.about == table.id and tap.at > ended:
            return True
        if (tapped := self._tapped.get(alert.user_id)) is None:
            return False
        if table.setup.pace is Pace.LIVE:
            return ended - tapped < WATCHING_SECONDS
        return ended - tapped < TAPPING_SECONDS and alert.user_id == next(reversed(self._tapped))

    def _wait(self, alert: Alert) -> float:
        """The seconds until the alert's reader is no longer tapping."""
        news, tap = news_of(alert.key), self.scene.taps.latest(alert.user_id)
        direct = self._directs.get(alert.seat)
        if tap is None or (
            news is News.START and (self.scene.table.policy.paired or (direct and direct.diverted))
        ):
            return 0
        # Whoever has just played the last game is shown the offer of another on its last message.
        if news in _AT_ONCE and not (news is News.CHALLENGE and tap.about == self.scene.table.follows):
            return 0
        return max(tap.at + TAPPING_SECONDS - time.monotonic(), 0)

    async def _paint(self) -> None:
        untold = self._untold()
        self._refresh_in(min(filter(None, map(self._wait, untold)), default=None))
        for alert in untold:
            if alert in self._untold() and not self._wait(alert):
                await self._send(alert)
        for user_id, key in self._outdated():
            await self._retire(user_id, key)
            if news_of(key) is News.REMINDER:
                # A turn's clock starts again after a holiday, and then its reminder is due again.
                self._settled.discard((user_id, key))
                await self.scene.alerts.log.release(user_id, key)
                del self._told[user_id, key]
        for user_id, key in list(self._settled):
            await self.scene.alerts.log.settle(user_id, key, self.scene.table.id)
            self._settled.discard((user_id, key))

    async def _send(self, alert: Alert) -> None:
        table, (user_id, key, seat) = self.scene.table, alert
        news, sent = news_of(key), await self._deliver(alert)
        if sent == Told() and (table.policy.shown is Where.BY_TOKENS or self._holds_the_clock(news)):
            self._unreached.add((user_id, key))
            await self.scene.alerts.log.release(user_id, key)
            return
        if sent and sent.channel_id and news in _PROMPTS:
            self._prompted_at[seat] = self.scene.now()
        self._told[user_id, key] = told = sent or Told()
        direct = self._directs.get(seat)
        if told.direct and direct and news in _PROMPTS:
            # Having notified, it becomes the hand, so that one visit is enough.
            direct.news = partial(self._news, alert, table.lateness)
            direct.move_to(told.channel_id, told.message_id)
            self._settle(user_id, key)
        elif told.message_id and (
            news in _LASTING or (table.policy.shown is Where.BY_TOKENS and not told.direct)
        ):
            self._settle(user_id, key)
        if direct and news in _HANDS:
            direct.refresh()

    def _news(self, alert: Alert, lateness: Lateness) -> str:
        """A first hand is its own news. A reminder keeps its warning."""
        table, news = self.scene.table, news_of(alert.key)
        if news is News.START or table.lateness is not lateness or alert not in true_alerts(table):
            return ""
        screen = alert_screen(table, alert)
        return lines(screen.alert, str(screen.blocks[0]) if news is News.REMINDER else "")

    async def _deliver(self, alert: Alert) -> Told | None:
        table, news = self.scene.table, news_of(alert.key)
        deliver = partial(
            self.scene.alerts.deliver,
            alert.user_id,
            alert_screen(table, alert),
            alert.key,
            game_id=table.id,
            stranger=table.policy.shown is not Where.IN_SERVER,
        )
        fallbacks = [self._fallback(news)]
        if table.policy.paired and fallbacks == [None] and news in _PROMPTS:
            # This is for when the bot can open no DM. The event tells those who have turned theirs off.
            fallbacks.append(table.channel_id)
        for fallback in fallbacks:
            try:
                return await deliver(fallback)
            except Undelivered as failure:
                if failure.fault is not Fault.DMS_PAUSED:
                    raise
        return Told()

    def _holds_the_clock(self, news: News) -> bool:
        """Nobody loses a seat or a game until their reminder has reached them."""
        return news is News.REMINDER and self.scene.table.policy.shown is Where.IN_SERVER

    def _fallback(self, news: News) -> int | Reply | None:
        """Where someone whose DMs are off is mentioned. An event's own channel has only reminders."""
        table = self.scene.table
        if table.policy.shown is Where.BY_TOKENS:
            tokens = (self.scene.taps.token_in(table.place, user_id) for user_id in reversed(self._tapped))
            return next(filter(None, tokens), None)
        return table.thread_id if table.policy.paired and news is not News.REMINDER else table.place

    async def _retire(self, user_id: int, key: str) -> None:
        sender, told = self.scene.sender, self._told[user_id, key]
        if not told.message_id:
            return
        # Marked first, so that a tap meanwhile does not make it a hand for this edit to land on.
        self._told[user_id, key] = Told()
        try:
            if news_of(key) in _HANDS:
                # A game's turns would otherwise fill the channel.
                await sender.delete(told.channel_id, told.message_id)
            elif news_of(key) not in _LASTING:
                await sender.edit(told.channel_id, told.message_id, outdated_screen(self.scene.table, key))
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                self._told[user_id, key] = told
                raise
            log.info("%s: an outdated alert stays (%s)", self.name, failure)
        self._settled.add((user_id, key))
