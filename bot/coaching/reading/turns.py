"""Who played which card, worked out from the cards in order. Places count from the first lead."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.coaching.reading.loose import Written, read_loosely
from bot.rules import Rules
from bot.rules.errors import WrongCards
from bot.rules.parsing import plain_text
from bot.rules.scoring import MAX_COUNT

_HIGHEST = 10  # no card adds more, so with that much room nobody can say go
_COUNTS = "A number in brackets or over 10 is read as the count so far, like 4 8 (12)."
_MARK = re.compile(
    r"\b(?:(?P<go>(?:(?:i|me|you|they|them|he|she|we|left|right|opposite|partner) )?(?:said |says? )?"
    r"(?:go|pass(?:ed)?)(?:(?:-| for )1\b)?)|(?P<own>i|me|you)|(?P<partner>partner)"
    r"|(?P<other>they|them|he|him|she|her|opp|opponent|left|right|opposite)"
    r"|play(?:ed|s)?|led|leads?|laid|then|none|nothing|yet|pone|dealer)\b|(?P<end>[/|]|\bnew count\b)"
    # The running count, as in "(12)", "(31-2)", "(15 for 2)", "for 22" or a bare "24".
    r"|(?:(?P<bracket>[(\[])|= ?|\b(?:for|makes|making) |(?<![\w-])(?=(?:15|31)\b)"
    r"|(?<=[\w♣♦♥♠,] )(?=(?:1[1-9]|2\d|30)\b))"
    r"(?P<count>\d\d?)(?![\w♣♦♥♠])"
    r"(?(bracket)[^)\]]*|(?:(?:-| for )\d\d?\b)?)"
)


class WrittenTurn(NamedTuple):
    """What was written before a card. The last step has no card: it is the asker's turn."""

    card: Written | None = None
    goes: int = 0
    new_count: bool = False
    own: bool | None = None
    partners: bool = False
    # The count after the card, where that was written too.
    makes: int | None = None


class Turn(NamedTuple):
    """The number of a card played, or else a go, or else the end of a count."""

    place: int
    card: int | None = None
    ends_count: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """One way in which the play may have gone."""

    left: tuple[int, ...]
    # By place: its goes show that it holds nothing of this value or less.
    floors: tuple[int, ...]
    turns: tuple[Turn, ...] = ()
    count: int = 0
    to_play: int = 0

    @property
    def goes(self) -> int:
        return sum(turn.card is None and not turn.ends_count for turn in self.turns)

    def cards_of(self, place: int) -> list[int]:
        return [turn.card for turn in self.turns if turn.place == place and turn.card is not None]


def read_steps(text: str) -> list[WrittenTurn]:
    """The cards in order, with any running count, `go`, `/` after a count, and `me` or `them`."""
    text, steps, coming, start = plain_text(text).lower(), [], WrittenTurn(), 0
    if doubtful := re.search(r"(?<![\w(\[])(15|31) 2(?![\w♣♦♥♠])", text):
        count = doubtful[1]
        raise WrongCards(
            f"Is the 2 after {count} points or a card? Write {count}-2, or ({count}) 2 for a card."
        )
    for mark in (*_MARK.finditer(text), None):
        between = text[start : mark.start() if mark else None]
        for card in read_loosely(between).cards if re.search(r"[^\s,.:;?()\[\]>–—→-]", between) else ():
            steps.append(coming._replace(card=card))
            coming = WrittenTurn()
        if mark and mark["count"] and steps:
            steps[-1] = steps[-1]._replace(makes=int(mark["count"]))
        elif mark and mark["count"]:
            raise WrongCards(f"No card comes before that {mark['count']}. {_COUNTS}")
        if mark:
            start = mark.end()
            coming = coming._replace(
                goes=coming.goes + bool(mark["go"]),
                new_count=coming.new_count or bool(mark["end"]),
                own=bool(mark["own"]) if mark.lastgroup in ("own", "partner", "other") else coming.own,
                partners=coming.partners or bool(mark["partner"]),
            )
    if len(steps) > 1 and all(step.new_count for step in steps[1:]):
        # The strokes only keep the cards apart.
        steps = [step._replace(new_count=False) for step in steps]
    return [*steps, coming._replace(own=None, partners=False)]


def value_of(card: Written) -> int:
    return min(card.rank or _HIGHEST, _HIGHEST)


def possible_lines(steps: Sequence[WrittenTurn], rules: Rules) -> list[Line]:
    """Every way that the rules allow, each with the place whose turn it then is."""
    kept = rules.dealt - rules.discarded
    if len(steps) > kept * rules.players:
        raise WrongCards(f"The play has {kept * rules.players} cards, so after those none is left to choose.")
    lines = [Line((kept,) * rules.players, (0,) * rules.players)]
    for number, step in enumerate(steps):
        lines = [ready for line in lines for ready in _to_next_card(line, step, rules)]
        if step.card:
            lines = [laid for line in lines if (laid := _laid(line, number, value_of(step.card)))]
        if not lines:
            raise WrongCards(_why_not(step, rules))
        counts = " or ".join(sorted({str(line.count) for line in lines}))
        if not (lines := [line for line in lines if step.makes in (None, line.count)]):
            raise WrongCards(f"After the {step.card} the count is {counts}, and not {step.makes}. {_COUNTS}")
    return lines


def _to_next_card(line: Line, step: WrittenTurn, rules: Rules) -> Iterator[Line]:
    """The line with each place that could be next to play, after the goes that it would take."""
    if not line.turns:
        yield from [] if step.goes else [line]
        return
    last, room, passed = line.to_play, MAX_COUNT - line.count, 0
    holders = [place for place in rules.round_from(last) if line.left[place]]
    for place in holders if room else ():
        if line.floors[place] < room:
            if not step.new_count and passed >= step.goes:
                yield replace(line, to_play=place)
            if room >= _HIGHEST:
                return
        floors = _with(line.floors, place, max(line.floors[place], room))
        said = () if place == last or _has_said_go(line, place) else (Turn(place),)
        line, passed = replace(line, floors=floors, turns=line.turns + said), passed + 1
    if holders and not rules.definition.one_count:
        yield replace(line, turns=(*line.turns, Turn(last, ends_count=True)), count=0, to_play=holders[0])


def _has_said_go(line: Line, place: int) -> bool:
    since = max((at for at, turn in enumerate(line.turns) if turn.ends_count), default=0)
    return Turn(place) in line.turns[since:]


def _laid(line: Line, number: int, value: int) -> Line | None:
    place = line.to_play
    if not line.floors[place] < value <= MAX_COUNT - line.count:
        return None
    left = _with(line.left, place, line.left[place] - 1)
    return replace(line, left=left, turns=(*line.turns, Turn(place, number)), count=line.count + value)


def _why_not(step: WrittenTurn, rules: Rules) -> str:
    where = f"before {step.card}" if step.card else "after the last card"
    if rules.definition.one_count:
        return f"In five-card the play ends with the first count, at 31 or less. Check what comes {where}."
    if step.goes or step.new_count:
        return f"There can be no go or new count {where}: whoever holds a card that fits must play it."
    return f"Nobody can play {step.card} there: it passes 31, or would have fitted before a go."


def _with(numbers: tuple[int, ...], at: int, value: int) -> tuple[int, ...]:
    return (*numbers[:at], value, *numbers[at + 1 :])
