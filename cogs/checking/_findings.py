"""What the self-test found, in words for the admin, and as a report that holds no id or name."""

import platform
import textwrap
from importlib.metadata import version

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import FELT, GOLD, Screen
from bot.runtime.text import lines, listed
from cogs.checking._trials import Trial, Trials

_TITLES = {
    Trial.PERMISSIONS: "Permissions",
    Trial.SAVING: "Saving moves",
    Trial.POSTING: "Posting",
    Trial.PICTURE: "A picture",
    Trial.KEEPING: "Keeping it across an edit",
    Trial.DM: "A DM to you",
    Trial.THREAD: "A thread",
    Trial.CALENDAR: "A calendar entry",
}
# The permissions that each trial needs.
_PERMISSIONS = {
    Trial.POSTING: ("View Channel", "Send Messages"),
    Trial.PICTURE: ("Attach Files", "Embed Links"),
    Trial.THREAD: ("Create Public Threads", "Send Messages in Threads", "Read Message History"),
    Trial.CALENDAR: ("Create Events",),
}
_PHONE_COLUMNS = 27
_SLOW = "Discord is slow or out of reach. Check again in a few minutes."
_SEND_REPORT = "Send the report below to whoever runs this bot."
_BY_EYE = lines(
    "**Only eyes can judge the rest.** Play a hand on a phone:",
    "- Do the buttons fit, and are ♠ and ♣ clear in the dark theme?",
    "- Does the pegboard move when you score?",
    "- With Discord closed, does a friend's challenge notify you, in words?",
)


def findings_screen(trials: Trials, *, quarantined: bool) -> Screen:
    found = {trial: _finding(trials, trial, quarantined=quarantined) for trial in Trial}
    failed = sum(mark == "❌" for mark, _ in found.values())
    heading = f"### {failed} of {len(found)} checks failed" if failed else "### Everything that I tried works"
    rows = (
        f"{mark} **{_TITLES[trial]}**: {words}" if mark == "❌" else f"{mark} {_TITLES[trial]}{words}"
        for trial, (mark, words) in found.items()
    )
    return Screen(lines(heading, *rows), accent=GOLD if failed else FELT, secret=True)


def report(trials: Trials) -> str:
    """The results as plain text to copy. It names no command, as a command's link holds an id."""
    rows = [
        f"cribbage-bot {version('cribbage-bot')}",
        f"discord.py {version('discord.py')}",
        f"Python {platform.python_version()}, {platform.system()}",
        "in a thread" if trials.in_thread else "in a channel",
    ]
    for trial in Trial:
        result = "no answer" if trial in trials.outcomes else "not tried"
        if outcome := trials.outcomes.get(trial):
            result = f"FAILED ({outcome.failure})" if outcome.failure else f"ok, {outcome.seconds:.1f} s"
        rows.append(f"{trial.name.lower()}: {result}")
    fitted = (textwrap.fill(row, _PHONE_COLUMNS, subsequent_indent="  ") for row in rows)
    return lines(_BY_EYE, "**To paste into a bug report:**", "```", *fitted, "```")


def _finding(trials: Trials, trial: Trial, *, quarantined: bool) -> tuple[str, str]:
    """The mark for one trial, and the words that follow its title."""
    if trial not in trials.outcomes:
        elsewhere = trial is Trial.THREAD and not trials.takes_threads
        return "➖", ": check in a text channel" if elsewhere else ": not tried. Fix the above first"
    if (outcome := trials.outcomes[trial]) is None:
        return "❌", _SLOW
    if outcome.failure is None:
        stays = trial is Trial.THREAD and not trials.deletes_threads
        return "✅", " (closed again; only you can delete it)" if stays else ""
    if isinstance(outcome.failure, Undelivered):
        return "❌", _refused(trials, trial, outcome.failure, quarantined=quarantined)
    return "❌", {
        Trial.PERMISSIONS: f"Allow me {listed(trials.lacking)}, in my role and in this channel.",
        Trial.SAVING: f"I cannot write to my database. {_SEND_REPORT}",
        Trial.PICTURE: "Discord is limiting uploads in this server. Until that ends, tables are in words.",
        Trial.KEEPING: f"It was lost, so until my next restart I send it every time. {_SEND_REPORT}",
    }[trial]


def _refused(trials: Trials, trial: Trial, failure: Undelivered, *, quarantined: bool) -> str:
    match failure.fault:
        case Fault.DMS_PAUSED if quarantined:
            return "Discord has barred me from opening DMs. Tell whoever runs this bot to read its log."
        case Fault.DM_REFUSED | Fault.FORBIDDEN if trial is Trial.DM:
            return "Allow Direct Messages in this server's Privacy Settings, or play from **My cards**."
        case Fault.PASSING | Fault.DMS_PAUSED if failure.retry_after:
            return f"Discord is limiting me for now. Check again in {failure.retry_after // 60 + 1:.0f} min."
        case Fault.PASSING:
            return _SLOW
        case Fault.LOCKED:
            return "This thread is locked. Unlock it, or use another channel."
        case Fault.FORBIDDEN if trial is Trial.POSTING and trials.shut_out:
            return "This thread is private. Mention me in it, which adds me."
        case Fault.FORBIDDEN if trial in _PERMISSIONS:
            needed = _PERMISSIONS[trial]
            if trial is Trial.POSTING and trials.in_thread:
                needed = ("View Channel", "Send Messages in Threads")
            return f"Allow me {listed([name for name in needed if name in trials.lacking] or list(needed))}."
    return f"Discord refused it. {_SEND_REPORT}"
