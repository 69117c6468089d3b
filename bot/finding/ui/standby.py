"""Telling those who stand by that someone is looking, and the form in which they choose their hours."""

from contextlib import suppress
from functools import partial

from discord import ui

from bot.delivery import forms
from bot.delivery.alert_log import Told
from bot.delivery.faults import Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import Button, Screen
from bot.delivery.wiring import Delivery
from bot.finding.search import NobodyFound, Search
from bot.finding.searching import Searching
from bot.finding.standby import MOST_IGNORED, Hours, Standby
from bot.runtime.text import moment
from bot.tables.setup import Pace
from bot.tables.ui.strangers import find_button

# Only one of them can have the game, so few are told.
TOLD_OF_EACH = 3
STOP_ALERTS = Button("Stop alerts", ButtonId("standby-off"))


class StandbyAlerts:
    def __init__(self, delivery: Delivery, searching: Searching, standby: Standby) -> None:
        self._delivery = delivery
        self._searching = searching
        self._standby = standby

    def nobody_found(self, found: NobodyFound) -> None:
        self._delivery.errands.start(
            f"telling of search {found.search.id}", partial(self._tell, found.search)
        )

    async def take_back(self, search_id: int) -> None:
        """Delete the alerts about a search that has ended."""
        log = self._delivery.alerts.log
        for (user_id, key), told in (await log.sent(_key(search_id))).items():
            if told.message_id:
                with suppress(Undelivered):
                    await self._delivery.sender.delete(told.channel_id, told.message_id)
                await log.confirm(user_id, key, Told())

    async def _tell(self, search: Search) -> None:
        left = TOLD_OF_EACH
        async for user_id in self._standby.who_could_play(search):
            await self._delivery.sender.wait_for_room()
            if not left or not await self._stands(search):
                break
            if (more := await self._standby.take_turn(user_id)) is not None:
                left -= 1
                with suppress(Undelivered):
                    await self._delivery.alerts.deliver(
                        user_id,
                        _alert(search, last=not more),
                        _key(search.id),
                        stranger=True,
                        only_by_dm=True,
                    )
        if not await self._stands(search):
            await self.take_back(search.id)

    async def _stands(self, search: Search) -> bool:
        current = await self._searching.get(search.id)
        return current is not None and current.outcome is None


def hours_form(hours: Hours) -> ui.Modal:
    clock = {str(hour): f"{hour:02}:00" for hour in range(24)}
    return forms.form(
        ButtonId("standby-on"),
        "Alerts",
        "I DM you when someone is looking: at most twice a day, and only in these hours. "
        f"The alerts stop after {MOST_IGNORED} that you ignore.",
        forms.text("zone", "Your city or time zone", "Leeds, or Pacific", value=hours.zone),
        forms.menu("start", "From", clock, chosen=str(hours.start)),
        forms.menu("end", "Until", clock, chosen=str(hours.end)),
    )


def _alert(search: Search, *, last: bool) -> Screen:
    what = "played now" if search.pace is Pace.LIVE else "a day a turn"
    return Screen(
        f"-# Rated, and {what}. They began looking {moment(search.began_at)}.",
        "-# Unless you search within a day, this is the last of these alerts." if last else "",
        *button_rows([find_button(search.pace), STOP_ALERTS]),
        alert=f"Someone is looking for a {search.pace} game of cribbage.",
    )


def _key(search_id: int) -> str:
    return f"looking:{search_id}:"
