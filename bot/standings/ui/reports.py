"""A report of a game on a real board, while it waits and once it is answered."""

from collections.abc import Iterable, Mapping

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import GOLD, GREY, Button, Buttons, Screen
from bot.runtime.text import lines, moment
from bot.standings.reports import Report, ReportChanged, State
from bot.standings.result import Result
from bot.standings.ui.rows import short

_ENDINGS = {
    State.DISPUTED: "{by} says that this is not right. Agree the score, and report it again.",
    State.WITHDRAWN: "{by} withdrew this report. It does not count.",
    State.LAPSED: "Nobody confirmed this in time, so it does not count. `/cribbage report` enters it again.",
}


def side_name(names: Iterable[str]) -> str:
    return " & ".join(map(short, names))


def score_line(result: Result) -> str:
    """`Ann 121, Bob 98`."""
    sides = filter(None, map(result.on_side, range(result.rules.sides)))
    return ", ".join(f"{side_name(one.name for one in side)} **{side[0].score}**" for side in sides)


def report_screen(change: ReportChanged, ratings: Mapping[int, tuple[int, int]] | None = None) -> Screen:
    """`ratings` are before and after, by seat."""
    report = change.report
    if change.state is State.WAITING:
        return _waiting(change)
    by = short(change.by.name) if change.by else ""
    if change.result is None:
        return Screen(
            lines("### Not counted", _scores(report)), _ENDINGS[change.state].format(by=by), accent=GREY
        )
    return Screen(
        lines(f"### Game {change.result.game_id} · on a real board", _scores(report)),
        lines(
            ("", "A skunk!", "A double skunk!")[max(change.result.skunks)],
            f"-# Confirmed by {by}",
            [
                f"-# {short(report.people[seat].name)} {old} → {new}"
                for seat, (old, new) in (ratings or {}).items()
            ],
        ),
        accent=GOLD,
    )


def _waiting(change: ReportChanged) -> Screen:
    report = change.report
    others = " or ".join(short(person.name) for person in report.people[1::2])
    if report.event:
        return Screen(
            lines("### Reported", _scores(report)),
            f"It counts when {others} presses **Confirm** on the event's post, or reports the same.",
        )
    return Screen(
        _scores(report),
        f"Game {change.like} had the same players and score. Confirm only if this was another."
        if change.like
        else "",
        f"-# It counts when {others} confirms it, and lapses {moment(report.lapses_at)}.",
        Buttons(
            Button("Confirm", ButtonId("report-yes", arg=report.id), ButtonStyle.success),
            Button("Not right", ButtonId("report-no", arg=report.id)),
        ),
        alert=f"{short(report.reporter.name)} reports a game on a real board.",
        pings=tuple(person.id for person in report.people[1::2]),
    )


def _scores(report: Report) -> str:
    sides = (side_name(person.name for person in report.people[side::2]) for side in range(2))
    return lines([f"**{score}** {names}" for names, score in zip(sides, report.scores, strict=True)])
