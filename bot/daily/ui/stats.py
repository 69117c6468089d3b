"""The dailies' page of a person's stats."""

from collections.abc import Mapping

from bot.daily.square import Totals
from bot.daily.stats import DailyStats
from bot.runtime.text import lines, plural
from bot.standings.boards import Line
from bot.standings.entries import Board, Streak
from bot.standings.ui.rows import figures, ordinal
from bot.standings.ui.stats import placed


def dailies_page(stats: DailyStats, places: Mapping[Board, Line]) -> str:
    line = places.get(Board.STREAKS)
    streak = line.entry.days if line and isinstance(line.entry, Streak) else 0
    squares = (
        [
            "**Daily Square**",
            _totals(stats.squares),
            f"Latest: {' · '.join(map(str, stats.recent))}",
            f"Streak: **{plural(streak, 'day')}** · best {stats.longest_streak}",
            placed("Month", places.get(Board.MONTH)),
        ]
        if stats.squares.games
        else []
    )
    return lines(
        squares,
        _discards(stats, places.get(Board.DISCARD)),
        ["**Practice squares**", _totals(stats.practice)] if stats.practice.games else [],
    )


def _discards(stats: DailyStats, line: Line | None) -> list[str]:
    if not (throws := stats.discards) or not throws.played:
        return []
    return [
        "**Daily discard**",
        f"Right in **{throws.right}** of {throws.played}",
        f"Streak: **{plural(throws.streak, 'day')}** · best {throws.longest}",
        f"Month: {figures(line.entry)[0]} · {ordinal(line.place)}" if line else "",
    ]


def _totals(totals: Totals) -> str:
    return lines(
        f"Reached 61 in **{totals.wins}** of {totals.games}",
        f"Average **{totals.points / totals.games:.1f}** · best **{totals.best}**",
    )
