"""The dailies' page of a person's stats."""

from collections.abc import Mapping

from bot.daily.square import Totals
from bot.daily.stats import DailyStats
from bot.runtime.text import lines, ordinal, plural
from bot.standings.boards import BoardRow
from bot.standings.entries import Board, Streak
from bot.standings.ui.rows import figures
from bot.standings.ui.stats import placed


def dailies_page(stats: DailyStats, places: Mapping[Board, BoardRow]) -> str:
    line = places.get(Board.STREAKS)
    streak = line.entry.days if line and isinstance(line.entry, Streak) else 0
    squares = (
        [
            "**Daily Square**",
            _totals(stats.squares),
            f"Latest scores: {' · '.join(map(str, stats.recent))}",
            f"Streak: **{plural(streak, 'day')}** · longest {stats.longest_streak}",
            placed("This month", places.get(Board.MONTH)),
        ]
        if stats.squares.games
        else []
    )
    return lines(
        squares,
        _discards(stats, places.get(Board.DISCARD)),
        ["**Practice squares**", _totals(stats.practice)] if stats.practice.games else [],
    )


def _discards(stats: DailyStats, line: BoardRow | None) -> list[str]:
    if not (throws := stats.discards) or not throws.played:
        return []
    return [
        "**Daily discard**",
        f"Right in **{throws.right}** of {plural(throws.played, 'day')}",
        f"Streak: **{plural(throws.streak, 'day')}** · longest {throws.longest}",
        f"This month: {figures(line.entry)[0]} right · {ordinal(line.place)} place" if line else "",
    ]


def _totals(totals: Totals) -> str:
    return lines(
        f"Reached 61 in **{totals.wins}** of {plural(totals.games, 'game')}",
        f"Average **{totals.points / totals.games:.1f}** points · best **{totals.best}**",
    )
