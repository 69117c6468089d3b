"""One row of a leaderboard, as a line of text that fits a phone."""

from bot.rules.cards import from_codes, spell
from bot.services.standings.boards import Line
from bot.services.standings.entries import (
    BestHand,
    ClubSeason,
    DailyScore,
    Entry,
    Month,
    Rating,
    Streak,
    Throws,
    WinsAndLosses,
)
from bot.ui.text import escape, plural

_NAME_ROOM = 16


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def short(name: str) -> str:
    return escape(name if len(name) <= _NAME_ROOM else f"{name[: _NAME_ROOM - 1]}…")


def names(line: Line) -> str:
    return " & ".join(map(short, line.names))


def row(line: Line, *, own: bool = False) -> str:
    # In code marks, or Discord would make a list of the places and renumber the ties.
    place = f"`{line.place:\u2007>2}`"
    text = f"{place} {names(line)} · {shown(line.entry)}{' ◄ you' * own}"
    return f"{text}\n-# {small}" if (small := small_print(line.entry)) else text


def small_print(entry: Entry) -> str:
    """What goes under a row."""
    match entry:
        case Rating(_, games, opponents):
            return f"{plural(games, 'game')} against {plural(opponents, 'opponent')}"
        case BestHand():
            return cards_of(entry)
        case ClubSeason(nights=nights) if nights:
            card = f"{entry.best_points}/{entry.best_wins} {entry.best_spread:+}".replace("-", "−")
            return f"{plural(nights, 'night')} · best card {card}"
    return ""


def cards_of(best: BestHand) -> str:
    *hand, starter = from_codes(best.cards)
    return f"{spell(hand)}{' in the crib' * best.crib}, with {starter}"


def shown(entry: Entry) -> str:
    match entry:
        case Rating(rating, _, _):
            return f"**{rating}{'?' * entry.provisional}**"
        case WinsAndLosses(wins, losses, skunks):
            return f"**{wins}**–{losses}" + (f" · {plural(skunks, 'skunk')}" if skunks else "")
        case BestHand(points, _, _) | DailyScore(points):
            return f"**{points}**"
        case Month(_, days):
            average = f"{entry.average:+.1f}".replace("-", "−")
            return f"**{average}{'?' * entry.provisional}** · {plural(days, 'day')}"
        case Streak(days, longest, _):
            return f"**{plural(days, 'day')}**" + (f" · best {longest}" if longest > days else "")
        case ClubSeason(points=points):
            return f"**{plural(points, 'point')}**"
        case Throws(right, days, _, streak):
            return f"**{right}** of {days}" + (f" · {streak} running" if streak > 1 else "")
