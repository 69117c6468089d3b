"""One row of a leaderboard, as a line of text that fits a phone."""

from bot.rules.cards import from_codes, spell
from bot.services.records.boards import Line
from bot.services.records.entries import BestHand, DailyScore, Entry, Month, Rating, Record, Streak
from bot.ui.text import escape, plural

_NAME_ROOM = 16


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def names(line: Line) -> str:
    short = (name if len(name) <= _NAME_ROOM else f"{name[: _NAME_ROOM - 1]}…" for name in line.names)
    return " & ".join(map(escape, short))


def row(line: Line, *, own: bool = False) -> str:
    # In code marks, or Discord would make a list of the places and renumber the ties.
    place = f"`{line.place:\u2007>2}`"
    return f"{place} {f'__{names(line)}__' if own else names(line)} · {shown(line.entry)}{' ◄ you' * own}"


def shown(entry: Entry) -> str:
    match entry:
        case Rating(rating, games):
            return f"**{rating}{'?' * entry.provisional}** · {plural(games, 'game')}"
        case Record(wins, losses, skunks):
            return f"**{wins}**–{losses}" + (f" · {plural(skunks, 'skunk')}" if skunks else "")
        case BestHand(points, cards, crib):
            *hand, starter = from_codes(cards)
            return f"**{points}** · {spell(hand)} + {starter}{' (crib)' * crib}"
        case DailyScore(score):
            return f"**{score}**"
        case Month(_, days):
            average = f"{entry.average:+.1f}".replace("-", "−")
            return f"**{average}{'?' * entry.provisional}** · {plural(days, 'day')}"
        case Streak(days, longest, _):
            return f"**{plural(days, 'day')}**" + (f" · best {longest}" if longest > days else "")
