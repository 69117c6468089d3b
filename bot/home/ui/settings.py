"""A person's settings, each with the way to change it."""

from bot.delivery.screen import Screen
from bot.players.preferences import HOLIDAY_DAYS_A_YEAR, DirectMessages

_DMS = {
    DirectMessages.ON: "Your hands come **by DM**.\n-# To stop that: `/cribbage settings dms:False`",
    DirectMessages.OFF: "DMs are **off**, so use **My cards**.\n-# To undo: `/cribbage settings dms:True`",
    DirectMessages.CLOSED: (
        "Discord would not let me DM you, so press **My cards** at the table.\n-# To get DMs, allow them in "
        "the server's Privacy Settings, then use `/cribbage settings dms:True`."
    ),
}
_GIVES_AWAY = "A card that comes at once tells the others that you had no other to play."


def settings_screen(dms: DirectMessages, auto_play: bool, holiday_until: float | None) -> Screen:
    forced = (
        f"When only one rank is legal, **I play it for you**.\n-# {_GIVES_AWAY} To stop: `auto_play:False`"
        if auto_play
        else "**You tap every card** but your last.\n"
        f"-# `auto_play:True` has me play whenever only one rank is legal, which saves visits. {_GIVES_AWAY}"
    )
    holiday = (
        f"You are **on holiday** until <t:{holiday_until:.0f}:D>. Your relaxed games wait for you, "
        "except in events.\n-# To come back sooner: `holiday:0`"
        if holiday_until
        else f"-# Going away? `holiday:7` pauses your relaxed games for a week, up to {HOLIDAY_DAYS_A_YEAR} "
        "days a year."
    )
    return Screen("### Your settings", _DMS[dms], forced, holiday)
