"""One row of a leaderboard, as text that fits a phone."""

from collections.abc import Iterable

from bot.rules.cards import from_codes, spell
from bot.runtime.text import cut, cut_apart, escape, plural
from bot.standings.boards import BoardRow
from bot.standings.entries import (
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

_NAME_ROOM = 16
_PARTNER_ROOM = 10
# The letters of names and figures that one line of a phone holds beside a place.
_ROW_ROOM = 24


def short(name: str, room: int = _NAME_ROOM) -> str:
    return escape(cut(name, room))


def names(line: BoardRow, others: tuple[str, ...] = ()) -> str:
    """A row's names, cut to fit beside its figure and to differ from the `others`."""
    beside = len(figures(line.entry)[0].replace("*", ""))
    room = min(_NAME_ROOM, _ROW_ROOM - 3 - beside) if len(line.names) == 1 else _PARTNER_ROOM
    return " & ".join(escape(cut_apart((*others, *line.names), room)[name]) for name in line.names)


def page_rows(lines: Iterable[BoardRow], own: BoardRow | None) -> list[str]:
    """The rows as text. If any would wrap, all get their lesser figures on a second line."""
    lines = list(lines)
    stacked = any(
        len(" & ".join(line.names)) + len(shown(line.entry).replace("*", "")) > _ROW_ROOM for line in lines
    )
    everyone = tuple(name for line in lines for name in line.names)
    return [row(line, everyone, own=line == own, stacked=stacked) for line in lines]


def row(line: BoardRow, others: tuple[str, ...] = (), *, own: bool = False, stacked: bool = False) -> str:
    # In code marks, or Discord would make a list of the places and renumber the ties.
    place = line.place if line.ranked else "–"
    start, you = f"`{place:\u2007>2}` {names(line, others)}", " ◄ you" if own else ""
    main, lesser = figures(line.entry)
    if stacked and len(line.names) > 1:
        return f"{start}{you}\n-# {shown(line.entry)}"
    return (
        f"{start} · {main}{you}\n-# {lesser}" if stacked and lesser else f"{start} · {shown(line.entry)}{you}"
    )


def cards_of(best: BestHand) -> str:
    *hand, starter = from_codes(best.cards)
    return f"{'Crib ' if best.crib else ''}{spell(hand)} with {starter}"


def shown(entry: Entry) -> str:
    return " · ".join(filter(None, figures(entry)))


def figures(entry: Entry) -> tuple[str, str]:
    """The figure that a row is placed by, and the rest."""
    match entry:
        case Rating(rating, games, opponents):
            against = f"{plural(games, 'game')} against {plural(opponents, 'opponent')}"
            return f"**{rating}{'?' if entry.provisional else ''}**", against
        case WinsAndLosses(wins, losses, skunks):
            return f"**{wins}**–{losses}", plural(skunks, "skunk") if skunks else ""
        case BestHand(points, _, _):
            return f"**{points}**", cards_of(entry)
        case DailyScore(score):
            return f"**{score}**", ""
        case Month(_, days):
            average = _signed(f"{entry.average:+.1f}")
            return f"**{average}{'?' if entry.provisional else ''}**", plural(days, "day")
        case Streak(days, longest, _):
            return f"**{plural(days, 'day')}**", f"best {longest}" if longest > days else ""
        case ClubSeason(points=points, nights=nights):
            card = _signed(f"{entry.best_points}/{entry.best_wins} {entry.best_spread:+}")
            return f"**{points}**", f"{plural(nights, 'night')} · best card {card}" if nights else ""
        case Throws(right, days, _, streak):
            return f"**{right}** of {days}", f"{streak} days running" if streak > 1 else ""


def _signed(text: str) -> str:
    return text.replace("-", "−")
