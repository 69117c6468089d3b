"""Making other people's text safe to show, and small turns of phrase."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import takewhile

MAX_NAME = 32

_MARKUP = re.compile(r"[\\*_~`|<>#\[\]:/]|^[-+]|(?<=\d)\.(?= )")
_OVERRIDES = frozenset("\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(name: str, longest: int = MAX_NAME) -> str:
    """A name on one line, with nothing that could move a cursor or turn the text around it."""
    kept = (
        c
        for c in " ".join(name.split())
        if c not in _OVERRIDES and unicodedata.category(c) not in ("Cc", "Cs")
    )
    return "".join(kept)[:longest].strip() or "Player"


@lru_cache(maxsize=4096)
def escape(name: str, longest: int = MAX_NAME) -> str:
    r"""A name as Discord text: no markdown, link, emoji code or mention.

    >>> print(escape("*Jo*"))
    \*Jo\*
    """
    text = _MARKUP.sub(r"\\\g<0>", printable(name, longest)).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        # Isolated, or a right-to-left name would swap places with the card and count beside it.
        return f"\u2068{text}\u2069"
    return text


def legible(text: str) -> str:
    """Ask for the black suits as letters. Drawn as emoji, they all but vanish on a dark theme."""
    return text.replace("♣", "♣\ufe0e").replace("♠", "♠\ufe0e").replace("\ufe0e\ufe0e", "\ufe0e")


def utf16_length(text: str) -> int:
    """A text's length as Discord may count it."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, units: int) -> str:
    """The start of a text, up to this many UTF-16 units."""
    return text.encode("utf-16-le", "replace")[: 2 * units].decode("utf-16-le", "ignore")


def listed(items: Sequence[str]) -> str:
    """Join items as a sentence would.

    >>> listed(["Ann", "Bob", "Cy"])
    'Ann, Bob and Cy'
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def some(items: Sequence[str], most: int) -> str:
    """A list that is kept short.

    >>> some(["Ann", "Bob", "Cy", "Di", "Ed"], 3)
    'Ann, Bob and 3 more'
    """
    return listed(items if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1} more"])


def ordinal(number: int) -> str:
    """`1st`, `12th`, `23rd`."""
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    """A length of time in its largest whole unit.

    >>> duration(180), duration(86400)
    ('3 minutes', '1 day')
    """
    size, unit = next(
        u for u in ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second")) if seconds >= u[0]
    )
    return plural(round(seconds / size), unit)


def lines(*parts: str | Iterator[str] | list[str]) -> str:
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part) if line)


def moment(seconds: float, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{seconds:.0f}:{style}>"


def day_name(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def cut(name: str, room: int) -> str:
    return name if len(name) <= room else f"{name[: room - 1].rstrip()}…"


@lru_cache(maxsize=256)
def cut_apart(names: tuple[str, ...], room: int) -> dict[str, str]:
    """Each name cut to `room`. Those that would then read alike lose their middle instead.

    >>> [*cut_apart(("Margaret Olsen", "Margaret Orr", "Bartholomew Jones"), 11).values()]
    ['Marga…Olsen', 'Margare…Orr', 'Bartholome…']
    """
    short = {name: cut(name, room) for name in names}
    for label, times in Counter(short.values()).items():
        alike = [name for name in short if short[name] == label] if times > 1 else []
        shared = sum(1 for _ in takewhile(lambda letters: len(set(letters)) == 1, zip(*alike, strict=False)))
        for name in alike:
            word = name.rfind(" ", 0, shared) + 1
            rest = name[word if shared - word < 3 else shared - 1 :]
            short[name] = cut(f"{name[: max(2, room - len(rest) - 1)].rstrip()}…{rest}", room)
    uses = Counter(short.values())
    return {name: label if uses[label] == 1 and len(name) > room else name for name, label in short.items()}
