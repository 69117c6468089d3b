"""Which of the cards that someone wrote is the starter, judged by the text between them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.errors import WrongCards

STARTER_WORDS = r"cuts?|starter|start|turn(?:ed)?[ -]?up|turn(?:ed)?|up-?card|up|flip(?:ped)?|top"

_NAMED = re.compile(rf"\b(?:{STARTER_WORDS})\b(?: card)?")
# From the widest gap to the narrowest. Anything else is as wide as a space.
_WIDTHS = (
    (5, re.compile(r".*(?:[()\[\]{}]|\b(?:with|w|hand|crib|box|holding)\b).*", re.DOTALL)),
    (4, re.compile(r".*(?:[^\w ,.&–—-]|_| [–—-]).*", re.DOTALL)),
    (3, re.compile(r".*[,.] .*")),
    (1, re.compile(r"[,.–—-]")),
    (0, re.compile("")),
)
_SPACE, _PUNCTUATED = 2, 4


class Starter(NamedTuple):
    place: int
    # Whether anything but coming last makes it the starter.
    marked: bool = True
    # Whether the writer may well have meant another.
    guessed: bool = False


def find_starter(gaps: Sequence[str]) -> Starter:
    """The card that is called the starter or set apart from the rest, or else the last. `gaps` has the text
    before each card, and then the text after the last."""
    if named := named_starter(gaps):
        return named
    last = len(gaps) - 2
    starred = [at - 1 for at, gap in enumerate(gaps) if "*" in gap]
    if len(starred) == 1:
        place = starred[0] if gaps[starred[0] + 1].startswith("*") else min(starred[0] + 1, last)
        return Starter(place, guessed=place != last)
    between = [re.sub(r"\b(?:the|an) ", "", gap) for gap in gaps[1:-1]]
    for card in range(last):
        if _set_apart(between, card):
            return Starter(card, guessed=not gaps[card].endswith(("(", "[")))
    return Starter(last, marked=_width(between[-1]) > max(map(_width, between[:-1])))


def named_starter(gaps: Sequence[str]) -> Starter | None:
    named = {_named_at(gaps, at, found) for at, gap in enumerate(gaps) if (found := _NAMED.search(gap))}
    if len(named) > 1:
        raise WrongCards("That names two starters. Name one, like 5-5-J-Q cut 5.")
    # In "2 cut 3 4 5 6" the word could belong to the card on either side of it.
    guessed = any(_NAMED.fullmatch(gap.strip()) for gap in gaps[1:-2])
    return Starter(named.pop(), guessed=guessed) if named else None


def _named_at(gaps: Sequence[str], at: int, word: re.Match[str]) -> int:
    """The card that a word like "cut" belongs to: the one after it, or as in "5 cut, ..." the one before."""
    before, after = gaps[at][: word.start()], gaps[at][word.end() :]
    if at in (0, len(gaps) - 1):
        return max(at - 1, 0)
    if re.search(r"[,;.|\n]", before) or re.match(r" ?(?:[:=]|is\b|was\b)", after):
        return at
    return at - 1 if at == 1 or re.match(r" ?[,;.)\]|\n]", after) else at


def _set_apart(between: Sequence[str], card: int) -> bool:
    """Whether the gaps beside a card are wider than all the others."""
    beside = between[max(card - 1, 0) : card + 1]
    others = [*between[: max(card - 1, 0)], *between[card + 1 :]]
    if card == 0 and len(set(others)) == 1 and " " not in others[0] and " " in beside[0]:
        return True
    narrowest = min(map(_width, beside))
    return narrowest > max(map(_width, others), default=0) and (card == 0 or narrowest >= _PUNCTUATED)


def _width(gap: str) -> int:
    return next((width for width, pattern in _WIDTHS if pattern.fullmatch(gap)), _SPACE)
