"""What an admin sees of the dailies' setting."""

from bot.daily.calendar import Plan
from bot.daily.day import DailyKind
from bot.delivery.screen import Screen
from bot.runtime import zones
from bot.runtime.text import lines, moment


def setting_screen(plan: Plan, place: str, warning: str, now: float) -> Screen:
    """The dailies' setting. `place` is the place that a time zone just typed was understood as."""
    schedule, zone = plan.schedule, zones.zone_name(plan.schedule.zone)
    there = f"in {place}" if place not in ("", zone) else "there"
    turns = [
        f"Each day starts at **{schedule.minute // 60:02}:{schedule.minute % 60:02}**, {zone} time.",
        f"It is now **{zones.local_time(schedule.zone, now)}** {there}.",
    ]
    if not plan.offered:
        status, hint = (
            ["Both puzzles are off, so nothing is posted."],
            "Turn one on with `square` or `discard`.",
        )
    elif schedule.channel_id is None or plan.due_at is None:
        status = ["The post is **off**, and `/cribbage daily` still works."]
        hint = "Give a `channel` to turn the post on."
    else:
        when = "now" if plan.due_at <= now else f"{moment(plan.due_at, 'f')}, {moment(plan.due_at)}"
        status = [f"It is posted in <#{schedule.channel_id}>.", f"Next post: {when}."]
        hint = "Change `channel`, `time` or `timezone`, or turn it off with `post: False`."
    return Screen(
        lines("### The daily challenge", turns, status),
        lines([f"{kind.label}: {'on' if kind in plan.offered else 'turned off'}" for kind in DailyKind]),
        lines([f"⚠️ {text}" for text in (_misleading(schedule.zone), warning) if text]),
        "-# This zone has no summer time. If your clocks change, give a town."
        if _is_offset(schedule.zone)
        else "",
        f"-# {hint}",
    )


def _misleading(zone: str) -> str:
    if (meant := zones.MISLEADING.get(zone)) is None:
        return ""
    return (
        f"{zone} has no summer time, so the day starts an hour late all summer. "
        f"If your clocks change, set `timezone:{meant}`."
    )


def _is_offset(zone: str) -> bool:
    return zone == "UTC" or zone.startswith("Etc/")
