"""Counts and calls, in the words that players use."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from bot.rules import Cards, Combo, Kind, Score
from bot.rules.cards import spell
from bot.rules.events import CountEnded, Played, Turned

_SMALL = (
    "nothing one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_WORDS = _SMALL.split()
_WORDS += [f"twenty-{unit}" for unit in _WORDS[1:10]]
_FILLER = re.compile(r"^a |^one for his | of (?!a kind).*")
_PAIRS = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}
_MULTIPLES = {2: "double", 3: "triple", 4: "double double"}
NINETEEN = "Nothing scores. Players call that “nineteen”, because no hand can make 19."


def combo_name(combo: Combo) -> str:
    match combo.kind:
        case Kind.RUN:
            return f"a run of {_WORDS[len(combo.cards)]}"
        case Kind.PAIR:
            return _PAIRS[len(combo.cards)]
        case Kind.FLUSH:
            return "a flush"
        case Kind.NOBS:
            return "his nob"
    return str(combo.kind)


def call(play: Played) -> str:
    """What is said for a card that scores: `fifteen for 2`, `a pair for 2`. Empty if it does not."""
    names = " and ".join(map(combo_name, play.score.items))
    return f"{names} for {play.points}" if names else ""


def pegged_for(event: Turned | Played | CountEnded) -> str:
    """Why points were pegged before the show: `5♣ fifteen for 2`, `one for the go`."""
    if isinstance(event, Played):
        return f"{event.card} {call(event)}"
    if isinstance(event, Turned):
        return "two for his heels"
    return "last card for 1" if event.last else "one for the go"


def spoken(score: Score) -> str:
    """A hand counted aloud: `fifteen two, fifteen four, and a double run is twelve`."""
    total = 2 * len(score.of(Kind.FIFTEEN))
    parts = [f"fifteen {_WORDS[points]}" for points in range(2, total + 1, 2)]
    rest = list(_after_fifteens(score))
    if not parts and [name for name, _ in rest] == ["one for his nob"]:
        return rest[0][0]
    for number, (name, points) in enumerate(rest, 1):
        total += points
        parts.append(f"{'and ' if parts and number == len(rest) else ''}{name} is {_WORDS[total]}")
    return ", ".join(parts) or "nineteen (no score)"


def summed(score: Score) -> str:
    """A short form of `spoken`: `15-4, double run 8`. The figures are not running totals."""
    fifteens = 2 * len(score.of(Kind.FIFTEEN))
    parts = [f"15-{fifteens}"] if fifteens else []
    for name, points in _after_fifteens(score):
        parts.append(f"{_FILLER.sub('', name)} {points}")
    return ", ".join(parts) or "no score"


def breakdown(score: Score, spelled: Callable[[Cards], str] = spell) -> list[str]:
    """A line for each combination: `Fifteen for 2: 5♣ 10♥`. Those that are `spelled` alike share one."""
    lines = Counter(
        f"{combo_name(item).removeprefix('a ').capitalize()} for {item.points}: {spelled(item.cards)}"
        for item in score.items
    )
    return [line if times == 1 else f"{line} ({times} ways)" for line, times in lines.items()]


def explained(score: Score) -> list[str]:
    """A line for each kind of combination, with all of its cards. The lines' points add up to the total."""
    kinds: dict[str, list[Combo]] = {}
    for item in score.items:
        kinds.setdefault(combo_name(item).removeprefix("a "), []).append(item)
    return [_explained(name, items) for name, items in kinds.items()] or [NINETEEN]


def _explained(name: str, items: list[Combo]) -> str:
    kind = items[0].kind
    if len(items) > 1:
        first, space, rest = name.partition(" ")
        name = f"{_WORDS[len(items)]} {first}s{space}{rest}"
    cards = ", ".join(("+" if kind is Kind.FIFTEEN else " ").join(map(str, item.cards)) for item in items)
    why = ", the jack of the starter's suit" if kind is Kind.NOBS else ""
    return f"{name.capitalize()} for {sum(item.points for item in items)}: {cards}{why}"


def _after_fifteens(score: Score) -> Iterator[tuple[str, int]]:
    runs, pairs = score.of(Kind.RUN), score.of(Kind.PAIR)
    if len(runs) > 1:
        # A multiple run is called with its pairs in it. Five cards leave no room for a pair outside it.
        length = " of four" if len(runs[0].cards) == 4 else ""
        yield f"a {_MULTIPLES[len(runs)]} run{length}", sum(item.points for item in runs + pairs)
    elif [item.points for item in pairs] == [2, 2]:
        yield "two pairs", 4
    else:
        yield from ((combo_name(item), item.points) for item in runs + pairs)
    yield from ((combo_name(item), item.points) for item in score.of(Kind.FLUSH))
    yield from (("one for his nob", item.points) for item in score.of(Kind.NOBS))
