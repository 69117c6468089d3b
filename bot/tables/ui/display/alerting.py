"""A table's alerts: each sent once, not while its reader is tapping, and taken back when no longer true."""

import logging
import math
import time
from functools import partial
from typing import TYPE_CHECKING

from bot.delivery.alert_log import Told
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.reply import Reply
from bot.runtime.durations import DAY
from bot.runtime.text import lines
from bot.tables.model import Lateness, Status
from bot.tables.notices import PlayerUnreached
from bot.tables.policy import STRANGERS, Where
from bot.tables.setup import Pace
from bot.tables.ui.alerts import Alert, News, alert_screen, closed_challenge_screen, news_of, true_alerts
from bot.tables.ui.display.surface import Surface

if TYPE_CHECKING:
    from bot.tables.ui.display.display import TableDisplay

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
# These ask for nothing, so they are never a mention, and are not taken back.
_LASTING = (News.RESULT, News.RESTORED, News.DECLINED)


class AlertSurface(Surface):
    def __init__(self, display: "TableDisplay", told: dict[tuple[int, str], Told]) -> None:
        super().__init__(display)
        self._told = told
        # Alerts that need no message, or no further edit, where the log does not yet say so.
        self._settled: set[tuple[int, str]] = set()
        # Alerts that reached nobody. They wait for a token to carry a mention, or in a server for a deadline.
        self._unreached: set[tuple[int, str]] = set()
        # The Unix time when each player was last sent word that it is their move.
        self._prompted_at: dict[int, float] = {}
        # When each player last tapped at this table.
        self._tapped: dict[int, float] = {}
        self._ended_at: float | None = None
        # For each seat, the alert that became its hand, and how late the table was then.
        self._became_hand: dict[int, tuple[Alert, Lateness]] = {}
        self._changed = False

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
            self._display.rested()

    def note_change(self) -> None:
        """Looking at a table that was loaded is no news. A change to it is."""
        self._changed = True

    def tapped_by(self, user_id: int, *, hand_shown: bool) -> None:
        """Someone who is shown their hand need not be told what it says."""
        self._tapped.pop(user_id, None)
        self._tapped[user_id] = time.monotonic()
        for key in [key for reader, key in self._unreached if hand_shown and reader == user_id]:
            self._prompted_at[user_id] = self._shared.now()
            self._settle(user_id, key)
        if hand_shown and self.table.setup.pace is Pace.RELAXED:
            for alert in self._untold():
                if alert.user_id == user_id and news_of(alert.key) in (*_HANDS, News.RESULT):
                    self._settle(user_id, alert.key)

    def prompted_at(self, seat: int) -> float:
        """When word last reached a seat that it is their move: infinity while some is still owed to them."""
        untold = self._untold()
        for alert in true_alerts(self.table):
            owed = alert in untold or (alert.user_id, alert.key) in self._unreached
            if owed and alert.seat == seat and news_of(alert.key) in _PROMPTS:
                return math.inf
        return self._prompted_at.get(self.table.seat(seat).user_id or 0, -math.inf)

    def try_again(self) -> None:
        """Take up every alert that is owed. Where only tokens reach, only a tap can bring another way in."""
        self._changed = True
        if self.table.policy.shown is not Where.BY_TOKENS:
            self._unreached.clear()
        self.refresh()

    def news_for(self, seat: int) -> str:
        """What the alert that became this seat's hand said, for as long as that is true."""
        if seat not in self._became_hand:
            return ""
        table, (alert, lateness) = self.table, self._became_hand[seat]
        if table.lateness is not lateness or alert not in true_alerts(table):
            del self._became_hand[seat]
            return ""
        screen = alert_screen(table, alert)
        return lines(screen.alert, str(screen.blocks[0]) if news_of(alert.key) is News.REMINDER else "")

    def brings_hand(self, seat: int) -> bool:
        """Whether this seat's hand is about to come as an alert."""
        return any(
            alert.seat == seat and news_of(alert.key) in _PROMPTS and not self._wait(alert)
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
        if not self._changed:
            return []
        untold = (alert for alert in true_alerts(self.table) if (alert.user_id, alert.key) not in self._told)
        return list(filter(self._needed, untold))

    def _outdated(self) -> list[tuple[int, str]]:
        live = [
            (user_id, key)
            for (user_id, key), told in self._told.items()
            if told.message_id or news_of(key) is News.REMINDER
        ]
        if not live:
            return []
        true = {(alert.user_id, alert.key) for alert in true_alerts(self.table)}
        return [which for which in live if which not in true]

    def _needed(self, alert: Alert) -> bool:
        table, news = self.table, news_of(alert.key)
        if (alert.user_id, alert.key) in self._unreached and not isinstance(self._fallback(news), Reply):
            return False
        if news in (News.RESULT, News.DECLINED):
            fresh = self._shared.now() - (table.ended_at or 0) < DAY and not self._display.superseded
            return fresh and not self._saw_the_end(alert)
        if news is News.START and not table.policy.paired:
            # It stands in for the first DM, if none can be opened or they wandered off as the lobby filled.
            direct = self._display.directs.get(alert.seat)
            if direct and table.takes_over:
                # A match's next game is only an edit, which tells nobody who has looked away.
                return alert.user_id not in self._tapped
            return direct is not None and (direct.diverted or not direct.begun) and not self._wait(alert)
        return True

    def _saw_the_end(self, alert: Alert) -> bool:
        table, tap = self.table, self._shared.delivery.taps.latest(alert.user_id)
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
        news, tap = news_of(alert.key), self._shared.delivery.taps.latest(alert.user_id)
        direct = self._display.directs.get(alert.seat)
        if tap is None or (news is News.START and (self.table.policy.paired or (direct and direct.diverted))):
            return 0
        # Whoever has just played the last game is shown the offer of another on its last message.
        if news in _AT_ONCE and not (news is News.CHALLENGE and tap.about == self.table.follows):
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
                await self._shared.delivery.alerts.log.release(user_id, key)
                del self._told[user_id, key]
        for user_id, key in list(self._settled):
            await self._shared.delivery.alerts.log.settle(user_id, key, self.table.id)
            self._settled.discard((user_id, key))

    async def _send(self, alert: Alert) -> None:
        table, (user_id, key, seat) = self.table, alert
        news = news_of(key)
        fallback = self._fallback(news)
        sent = await self._deliver(alert, fallback)
        # Nobody loses a seat or a game until their reminder has reached them.
        waits = news is News.REMINDER or (table.policy.shown is Where.BY_TOKENS and news not in _LASTING)
        if sent == Told() and table.policy is STRANGERS and not self._shared.delivery.sender.dms_paused_for:
            # Once a stranger has begun to play, closing their DMs must not stop their clock.
            waits = news is News.START
            if waits:
                self._shared.tables.notices.publish(PlayerUnreached(table.id, user_id))
        if sent == Told() and waits:
            self._unreached.add((user_id, key))
            await self._shared.delivery.alerts.log.release(user_id, key)
            return
        if sent and sent.channel_id and news in _PROMPTS:
            self._prompted_at[user_id] = self._shared.now()
        self._told[user_id, key] = told = sent or Told()
        token = fallback if isinstance(fallback, Reply) and not told.direct else None
        if told.message_id and self._display.hand_over(seat, told, token):
            if told.direct and news in (News.TURN, News.REMINDER):
                self._became_hand[seat] = alert, table.lateness
            self._settle(user_id, key)
        elif told.message_id and (token or news in _LASTING):
            self._settle(user_id, key)
        elif news in _PROMPTS:
            self._display.redraw_hand(seat)

    async def _deliver(self, alert: Alert, fallback: int | Reply | None) -> Told | None:
        table, policy = self.table, self.table.policy
        deliver = partial(
            self._shared.delivery.alerts.deliver,
            alert.user_id,
            alert_screen(table, alert),
            alert.key,
            game_id=table.id,
            stranger=policy.shown is not Where.IN_SERVER,
            only_by_dm=policy.shown is Where.IN_DMS,
        )
        fallbacks = [fallback]
        if fallback is None and policy.shown is Where.IN_SERVER and news_of(alert.key) in _PROMPTS:
            # This is for when the bot can open no DM. An event tells those who have turned theirs off.
            fallbacks.append(table.channel_id)
        for place in fallbacks:
            try:
                return await deliver(place)
            except Undelivered as failure:
                if failure.fault is not Fault.DMS_PAUSED:
                    raise
        return Told()

    def _fallback(self, news: News) -> int | Reply | None:
        """Where someone whose DMs are off is mentioned. An event's own channel has only reminders."""
        table, taps = self.table, self._shared.delivery.taps
        if news in _LASTING or table.policy.shown is Where.IN_DMS:
            return None
        if table.policy.shown is Where.BY_TOKENS:
            people = (seat.user_id or 0 for seat in table.taken.values())
            tokens = filter(None, (taps.token_in(table.place, user_id) for user_id in people))
            return max(tokens, key=lambda token: token.seconds_left, default=None)
        return table.thread_id if table.policy.paired and news is not News.REMINDER else table.place

    async def _retire(self, user_id: int, key: str) -> None:
        """Delete an alert. Only a DM's challenge to a new game that came to nothing stays, to say so."""
        sender, told = self._shared.delivery.sender, self._told[user_id, key]
        if not told.message_id:
            return
        # Marked first, so that a tap meanwhile does not make it a hand for this call to land on.
        self._told[user_id, key] = Told()
        # After a crash, the log may not say that it became a hand.
        is_hand = any(direct.holds(told.message_id) for direct in self._display.directs.values())
        try:
            if told.direct and self.table.status is Status.CANCELLED and not self.table.continues_match:
                await sender.edit(told.channel_id, told.message_id, closed_challenge_screen(self.table))
            elif not (is_hand or news_of(key) in _LASTING):
                await sender.delete(told.channel_id, told.message_id)
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                self._told[user_id, key] = told
                raise
            log.info("%s: an outdated alert stays (%s)", self.name, failure)
        self._settled.add((user_id, key))
