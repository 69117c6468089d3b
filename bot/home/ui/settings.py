"""A person's settings, each with the button that changes it."""

from discord import ui

from bot.daily.ui.buttons import REMIND_ME
from bot.delivery import forms
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Screen
from bot.players.preferences import HOLIDAY_DAYS_A_YEAR, DirectMessages
from bot.runtime.text import moment

_DMS = {
    DirectMessages.ON: "Your hands come **by DM**.",
    DirectMessages.OFF: "DMs are **off**, so use **My cards**.",
    DirectMessages.UNASKED: "DMs are **off**, so use **My cards**.",
    DirectMessages.CLOSED: (
        "Discord would not let me DM you, so press **My cards** at the table.\n"
        "-# To get DMs, first allow them in the server's Privacy Settings."
    ),
}
_GIVES_AWAY = "A card that comes at once tells the others that you had no other to play."


def settings_screen(
    dms: DirectMessages, auto_play: bool, holiday_until: float | None, *, reminded: bool
) -> Screen:
    by_dm = dms is DirectMessages.ON
    forced = (
        f"When only one rank is legal, **I play it for you**.\n-# {_GIVES_AWAY}"
        if auto_play
        else f"**You tap every card** but your last.\n"
        f"-# I can play for you when only one rank is legal. {_GIVES_AWAY}"
    )
    if holiday_until:
        until = moment(holiday_until, "D")
        holiday = f"You are **on holiday** until {until}. Your relaxed games wait for you, except in events."
        away = Button("I'm back", ButtonId.of("settings", back=1))
    else:
        holiday = f"Going away? Your relaxed games can wait, for up to {HOLIDAY_DAYS_A_YEAR} days a year."
        away = Button("Take a holiday", ButtonId("holiday"))
    return Screen(
        "### Your settings",
        _DMS[dms],
        Buttons(Button("Stop DMs" if by_dm else "Send DMs", ButtonId.of("settings", dms=not by_dm))),
        forced,
        Buttons(
            Button(
                "Let me tap them" if auto_play else "Play forced cards",
                ButtonId.of("settings", auto_play=not auto_play),
            )
        ),
        holiday,
        Buttons(away),
        f"Your daily reminder is **{'on' if reminded else 'off'}**.",
        Buttons(REMIND_ME._replace(label="My reminder") if reminded else REMIND_ME),
        secret=True,
    )


def holiday_form() -> ui.Modal:
    return forms.form(
        ButtonId("holiday-days"), "Take a holiday", forms.text("days", "How many days?", "7", longest=2)
    )
