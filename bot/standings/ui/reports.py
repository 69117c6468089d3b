"""A report of a game on a real board, while it waits and once it is answered."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import GOLD, GREY, Button, Buttons, Screen
from bot.players.rivalry import Rivalry
from bot.runtime.text import escape, lines, moment
from bot.standings.reports import Report, ReportChanged, ReportState
from bot.standings.result import Result
from bot.standings.ui.rows import short

_ENDINGS = {
    ReportState.DISPUTED: "{by} says that this is not right. Agree the score, and report it again.",
    ReportState.WITHDRAWN: "{by} withdrew this report. It does not count.",
    ReportState.LAPSED: (
        "Nobody confirmed this in time, so it does not count. `/cribbage report` enters it again."
    ),
}


def side_name(names: Iterable[str]) -> str:
    return " & ".join(map(short, names))


def score_line(result: Result) -> str:
    """`Ann 121, Bob 98`."""
    sides = filter(None, map(result.on_side, range(result.rules.sides)))
    return ", ".join(f"{side_name(player.name for player in side)} **{side[0].score}**" for side in sides)


def report_screen(
    change: ReportChanged, ratings: Sequence[tuple[str, tuple[int, int]]] = (), rivalry: Rivalry | None = None
) -> Screen:
    """A report's message. `ratings` has each player's rating before and after, by name."""
    report = change.report
    if change.state is ReportState.WAITING:
        return _waiting(change)
    by = short(change.by.name) if change.by else ""
    if change.result is None:
        return Screen(
            lines("### Not counted", _scores(report)), _ENDINGS[change.state].format(by=by), accent=GREY
        )
    return Screen(
        lines(f"### Game {change.result.game_id} · on a real board", _event(change), _scores(report)),
        lines(
            ("", "A skunk!", "A double skunk!")[max(change.result.skunks)],
            rivalry.told([short(person.name) for person in report.people]) if rivalry else "",
            f"-# Confirmed by {by}" + ("" if report.guild_id else ". It is private, and moves no rating."),
            [f"-# {short(name)} {old} → {new}" for name, (old, new) in ratings],
        ),
        accent=GOLD,
    )


def voided_screen(result: Result) -> Screen:
    return Screen(
        lines(f"### Game {result.game_id} · voided", f"~~{score_line(result)}~~"),
        "This entry has been taken back or replaced, so it counts for nobody.",
        accent=GREY,
    )


def _event(change: ReportChanged) -> str:
    about = filter(None, (escape(change.event_name, len(change.event_name)), change.caption))
    return f"-# {': '.join(about)}" if change.event_name else ""


def _waiting(change: ReportChanged) -> Screen:
    report = change.report
    others = " or ".join(short(person.name) for person in report.people[1::2])
    if report.event:
        return Screen(
            lines("### Reported", _event(change), _scores(report)),
            f"It counts when {others} presses **Confirm** on the event's post, or reports the same.",
        )
    return Screen(
        _scores(report),
        f"Game {change.like} had the same players and score. Confirm only if this was another."
        if change.like
        else "",
        f"-# It counts when {others} confirms it, and lapses {moment(report.lapses_at)}.",
        Buttons(
            Button("Confirm", ButtonId.of("report-yes", report=report.id), ButtonStyle.success),
            Button("Not right", ButtonId.of("report-no", report=report.id)),
        ),
        alert=f"{short(report.reporter.name)} reports a game on a real board.",
        pings=tuple(person.id for person in report.people[1::2]),
    )


def _scores(report: Report) -> str:
    sides = (side_name(person.name for person in report.people[side::2]) for side in range(2))
    return lines([f"**{score}** {names}" for names, score in zip(sides, report.scores, strict=True)])
