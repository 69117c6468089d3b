"""The reminder, the form that sets it, and what its owner is told about it."""

from datetime import datetime
from zoneinfo import ZoneInfo

from discord import ButtonStyle, ui

from bot.daily.day import DailyKind
from bot.daily.today import Today
from bot.daily.ui.buttons import REMIND_ME
from bot.delivery import forms
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.reminders.model import MOST_IGNORED, Reminder
from bot.reminders.service import Owed
from bot.runtime.text import escape, lines, listed, moment, plural
from bot.runtime.zones import zone_name

KINDS = tuple(DailyKind)
_SERVER_NAME = 24
_NO_DAILY = "No daily is open to you now, so no reminder will come until one is."
_STOP = Button("Stop reminders", ButtonId("remind-stop"))
# A menu holds 25, which leaves room for the person's own. West to east. Buttons name one by position.
ZONES = (
    "Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Phoenix", "America/Denver",
    "America/Chicago", "America/Regina", "America/New_York", "America/Halifax", "America/St_Johns",
    "America/Sao_Paulo", "UTC", "Europe/London", "Europe/Berlin", "Europe/Athens", "Africa/Johannesburg",
    "Asia/Dubai", "Asia/Kolkata", "Australia/Perth", "Asia/Tokyo", "Australia/Adelaide", "Australia/Brisbane",
    "Australia/Sydney", "Pacific/Auckland",
)  # fmt: skip


def reminder_form(answered_by: ButtonId, hour: int | None, zone: str | None, now: float) -> ui.Modal:
    """The form for an hour and a zone. Each zone shows its time now, to compare with one's own clock."""
    zones = ZONES if zone is None or zone in ZONES else (zone, *ZONES)
    times = {
        name: f"{zone_name(name)} · now {datetime.fromtimestamp(now, ZoneInfo(name)):%H:%M}" for name in zones
    }
    hours = {str(number): _hour_name(number) for number in (*range(6, 24), *range(6))}
    return forms.form(
        answered_by,
        "Remind me",
        "One DM a day, and only if you have not played the daily.",
        forms.menu("hour", "At what hour?", hours, chosen=str(hour)),
        forms.menu("zone", "Your time zone", times, chosen=zone or "", required=False),
        forms.text("town", "Or type a town near you", "Duluth", required=False),
    )


def status_screen(reminder: Reminder, today: Today | None) -> Screen:
    """Say that a reminder is on, and when the daily turns, which is seldom at the player's midnight."""
    turning = f"A new daily opens at {moment(today.day.closes_at, 't')}." if today else ""
    return Screen(
        lines(
            "### Your reminder is on",
            f"I will DM you at **{_hour_name(reminder.hour)}**, {zone_name(reminder.zone)} time, "
            "unless you have played the daily that is open then.",
            f"{turning} For a last call, pick an hour before that." if turning else _NO_DAILY,
            f"-# I next check {moment(reminder.due_at)}. Ignore {MOST_IGNORED} in a row, and they stop.",
        ),
        *button_rows([Button("Change hour", ButtonId("remind-form")), _STOP]),
        secret=True,
    )


def stopped_screen(was: Reminder | None) -> Screen:
    """Say that reminders are off. The button opens the form on the old choices, in case of a mistake."""
    chosen = {"hour": was.hour} if was else {}
    if was and was.zone in ZONES:
        chosen["zone"] = ZONES.index(was.zone)
    return Screen(
        "Reminders are **off**.",
        Buttons(REMIND_ME._replace(id=ButtonId.of("remind-form", **chosen))),
        secret=True,
        accent=GREY,
    )


def reminder_screen(owed: Owed, server: str) -> Screen:
    """`server` names the one whose daily it is, and is empty for the open club's."""
    today, also = owed.today, _also_waiting(owed)
    best = max(today.challenges, key=lambda progress: progress.streak)
    keep = f" Play the {best.kind.title()} to keep your {best.streak}-day streak." if best.streak > 1 else ""
    last = owed.after.ignored >= MOST_IGNORED
    whose = {"open_club": 1} if today.day.in_open_club else {"server": today.day.guild_id}
    play = [
        Button(kind.title(), ButtonId.of("remind-play", arg=KINDS.index(kind), **whose), ButtonStyle.success)
        for kind in today.unplayed
    ]
    return Screen(
        lines(
            f"In **{escape(server, _SERVER_NAME)}**" if server else "",
            f"Also waiting: {listed(also)}." if also else "",
            "I am still looking for an opponent for you." if owed.waiting.searches else "",
            f"-# Open until {moment(today.day.closes_at, 'f')}",
            "-# This is the last reminder, unless you play." if last else "",
        ),
        Buttons(*play),
        Buttons(Button("Home", ButtonId("remind-home")), _STOP),
        alert=f"Today's cribbage daily is ready.{keep}",
    )


def _also_waiting(owed: Owed) -> list[str]:
    waiting, things = owed.waiting, []
    if waiting.turns:
        things.append(f"your move in {plural(len(waiting.turns), 'game')}")
    if waiting.challenges:
        things.append(plural(len(waiting.challenges), "challenge"))
    if waiting.slip_game:
        things.append("a slip to try again")
    return things


def _hour_name(hour: int) -> str:
    """
    >>> [_hour_name(hour) for hour in (0, 9, 12, 19)]
    ['midnight', '9 am', 'noon', '7 pm']
    """
    return {0: "midnight", 12: "noon"}.get(hour) or f"{hour % 12} {'am' if hour < 12 else 'pm'}"
