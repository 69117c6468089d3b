"""A game told line by line, for Discord or for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from bot.rules import Ending, Phase, View
from bot.rules.cards import spell
from bot.rules.events import (
    Called,
    Claimed,
    CountEnded,
    ExcessPegged,
    Played,
    PublicEvent,
    SaidGo,
    Shown,
    Turned,
)
from bot.runtime.text import listed
from bot.tables.ui.calls import call, explained, pegged_for, spoken, summed

CELEBRATED = 28
_HOW_WON = {Ending.PEGGED_OUT: "!", Ending.RESIGNED: " by resignation"}


class Detail(Enum):
    """How fully a shown hand is counted, from most to least."""

    SPOKEN = auto()
    SUMMED = auto()
    TOTALS = auto()


@dataclass(frozen=True, slots=True)
class Commentary:
    """`names` are by seat, and already safe for wherever the lines are going."""

    view: View
    names: Sequence[str]
    markdown: bool = True
    # Shorter names, for a folded count of more than two players.
    tags: Sequence[str] = ()

    def side(self, side: int) -> str:
        return " & ".join(self.names[seat] for seat in self.view.rules.seats_of(side))

    def some(self, seats: Sequence[int]) -> str:
        return listed([self.names[seat] for seat in seats])

    def scores(self) -> str:
        sides = [(self.side(side), self._bold(n)) for side, n in enumerate(self.view.scores)]
        space = "\u00a0" if self.markdown else " "
        return " · ".join(f"{_before_a_number(name)}{space}{score}" for name, score in sides)

    def cut(self) -> Iterator[str]:
        for number, cut in enumerate(self.view.cuts):
            cards = ", ".join(f"{self.names[s]} {card}" for s, card in zip(cut.seats, cut.cards, strict=True))
            yield f"{'Tied, so again' if number else 'Cut for deal'}: {cards}"
        yield f"{self._bold(self.names[self.view.dealer])} deals first."
        if self.view.rules.definition.head_start and not self.view.deal:
            yield f"{self.names[self.view.rules.left_of(self.view.dealer)]} pegs 3 for last."

    def pegging(self, start: int = 0) -> Iterator[str]:
        """The starter and the play, from this place in the deal's log."""
        for event in self.view.log[start:]:
            if isinstance(event, Turned | Played | SaidGo | CountEnded) and (line := self._peg_line(event)):
                yield line

    def folded_pegging(self) -> Iterator[str]:
        """`pegging`, with each finished count on one line. The latest stays in full until the show."""
        counts: list[list[Played | SaidGo | CountEnded]] = [[]]
        showing = False
        for event in self.view.log:
            if isinstance(event, Turned):
                yield self._peg_line(event)
            elif isinstance(event, Played | SaidGo | CountEnded):
                counts[-1].append(event)
                if isinstance(event, CountEnded):
                    counts.append([])
            else:
                showing = True
        counts = [count for count in counts if count]
        for count in counts:
            if count is counts[-1] and not showing and self.view.phase in (Phase.PLAY, Phase.OVER):
                yield from filter(None, map(self._peg_line, count))
            else:
                yield "-# " + " · ".join(self._folded(count))

    def heels(self) -> str:
        turned = next((event for event in self.view.log[:1] if isinstance(event, Turned)), None)
        return f"-# {self.names[turned.seat]}: {pegged_for(turned)}" if turned and turned.points else ""

    def cards_played(self) -> str:
        """Every card of the play in order, with a stroke where the count began again."""
        played = [event for event in self.view.log if isinstance(event, Played)]
        cards = (f"{'/ ' if event.count == event.card.value else ''}{event.card}" for event in played)
        return f"-# Played: {' '.join(cards).removeprefix('/ ')}" if played else ""

    def points_pegged(self) -> str:
        """What each player has pegged in this hand, before its show."""
        pegged: Counter[int] = Counter()
        for event in self.view.log:
            if isinstance(event, Turned | Played | CountEnded) and event.points:
                pegged[event.seat] += event.points
        each = ", ".join(
            f"{_before_a_number(self.names[seat])} {points}" for seat, points in sorted(pegged.items())
        )
        return each and f"-# Pegged: {each}"

    def calls_missing_from(self, told: Sequence[str]) -> str:
        """Every call of this hand's play that scored, other than those in the lines of `recent_play`."""
        calls, left = [], list(told)
        for event in reversed(self.view.log):
            if not (isinstance(event, Turned | Played | CountEnded) and event.points):
                continue
            line = self._heels_line(event) if isinstance(event, Turned) else self._peg_line(event)
            if line in left:
                left.remove(line)
            else:
                calls.append(f"{self.names[event.seat]}: {pegged_for(event)}")
        return f"-# Earlier: {' · '.join(reversed(calls))}" if calls else ""

    def recent_play(self, most: int) -> list[str]:
        """The count so far, and all since this seat's last card. If need be, the oldest share a line."""
        log, start = self.view.log, 0
        own = max(
            (n for n, e in enumerate(log) if isinstance(e, Played) and e.seat == self.view.seat), default=0
        )
        for number, event in enumerate(log[:own]):
            start = number + 1 if isinstance(event, CountEnded) else start
        told = [e for e in log[start:] if isinstance(e, Played | SaidGo | CountEnded) and self._peg_line(e)]
        heels = [
            self._heels_line(event)
            for event in log[start:]
            if isinstance(event, Turned) and event.points and len(told) < most
        ]
        if len(told) <= most:
            return [*heels, *map(self._peg_line, told)]
        older = [str(event.card) for event in told[: 1 - most] if isinstance(event, Played)]
        return [f"{self._gutter('…')} {' '.join(older)}", *map(self._peg_line, told[1 - most :])]

    def show(self, start: int = 0, detail: Detail = Detail.SPOKEN) -> Iterator[str]:
        """Each hand counted aloud, from this place in the deal's log."""
        log = self.view.log
        for number, event in enumerate(log[start:], start):
            if isinstance(event, Shown):
                yield from self._shown(event, _calls_before(log, number), detail)
            elif isinstance(event, ExcessPegged):
                yield f"{self.names[event.seat]}: {self._bold(f'{event.points} for the over-claim')}"
            elif isinstance(event, Claimed) and not any(isinstance(later, Shown) for later in log[number:]):
                yield f"{self.hand(event)} claims {self._bold(event.points)}"
                yield from (self._called(c) for c in log[number:] if isinstance(c, Called) and c.claim)

    def result(self) -> list[str]:
        """A headline, then any skunks."""
        result, rules = self.view.result, self.view.rules
        if result is None:
            return []
        if result.winner is None:
            return ["Game over, with no winner"]
        wins = f"{self.side(result.winner)} {'win' if len(rules.seats_of(result.winner)) > 1 else 'wins'}"
        lines = [wins + _HOW_WON.get(result.ending, " by default")]
        if rules.definition.first_out_loses and (out := rules.pegged_out(self.view.scores)) is not None:
            lines.append(f"{self.side(out)} pegged out, which loses.")
        for side, skunks in enumerate(result.skunks):
            if skunks:
                verb = "are" if rules.partners else "is"
                lines.append(f"{self.side(side)} {verb} {self._bold('double ' * (skunks - 1) + 'skunked')}.")
        return lines

    def _bold(self, text: object) -> str:
        return f"**{text}**" if self.markdown else str(text)

    def _gutter(self, text: object) -> str:
        return f"`{text:>2}`" if self.markdown else f"{text:>2}"

    def _heels_line(self, turned: Turned) -> str:
        return f"{self._gutter('+2')} {self.names[turned.seat]}: {self._bold(pegged_for(turned))}"

    def _peg_line(self, event: Turned | Played | SaidGo | CountEnded) -> str:
        name = self.names[event.seat]
        match event:
            case Turned():
                heels = f" · {name}: {self._bold(pegged_for(event))}" if event.points else ""
                return f"Starter {self._bold(event.card)}{heels}"
            case Played():
                said = self._bold(pegged_for(event)) if event.points else event.card
                return f"{self._gutter(event.count)} {name}: {said}"
            case SaidGo():
                return f"{self._gutter('go')} {name} cannot play"
            case CountEnded():
                return f"{self._gutter('+1')} {name}: {self._bold(pegged_for(event))}" if event.points else ""

    def _folded(self, count: list[Played | SaidGo | CountEnded]) -> Iterator[str]:
        tags = self.tags if self.tags and self.view.rules.players > 2 else self.names
        for kind, run in groupby(count, type):
            events = list(run)
            if kind is SaidGo:
                yield f"{', '.join(tags[event.seat] for event in events)} go"
            for event in events:
                name = self.names[event.seat]
                if isinstance(event, Played) and self.view.rules.players > 2:
                    # Turns alternate between two players, but among more it takes a name to follow them.
                    scored = f" {self._bold(call(event))}" if event.points else ""
                    tag = _before_a_number(tags[event.seat])
                    yield f"{tag}\u00a0{event.card}\u00a0({event.count}){scored}"
                elif isinstance(event, Played):
                    scored = f" {self._bold(f'{name}: {call(event)}')}" if event.points else ""
                    yield f"{event.card}\u00a0({event.count}){scored}"
                elif isinstance(event, CountEnded) and event.points:
                    yield self._bold(f"{name}: {pegged_for(event)}")

    def hand(self, event: Shown | Claimed) -> str:
        owner = self.names[event.seat] + ("'s crib" if event.crib else "")
        return f"{self._bold(owner)} {spell(event.cards)}"

    def _shown(self, shown: Shown, calls: list[Called], detail: Detail) -> Iterator[str]:
        total, claim, name = shown.score.total, shown.claim, self.names[shown.seat]
        quote = "-# " if self.markdown else "   "
        yield f"{self.hand(shown)} · {self._bold(total)}"
        if detail is not Detail.TOTALS:
            yield quote + (spoken if detail is Detail.SPOKEN else summed)(shown.score)
        if claim is not None and claim != total:
            pegged = claim if claim < total and not shown.points else total
            yield f"{quote}{name} said {claim}, and pegs {pegged}."
            latest = not self.markdown or shown is self._latest_shown()
            if detail is Detail.SPOKEN and latest and len(shown.score.items) > 1:
                yield from (quote + line for line in explained(shown.score))
        yield from (quote + self._called(called) for called in calls if called.claim)
        if total >= CELEBRATED:
            hand = "the perfect 29" if total > CELEBRATED else "a 28"
            yield f"{'## ' if self.markdown else ''}🎉 {name} has {hand}!"

    def _latest_shown(self) -> Shown:
        return next(event for event in reversed(self.view.log) if isinstance(event, Shown))

    def _called(self, called: Called) -> str:
        name = self.names[called.seat]
        if called.points:
            return f"{name}: {self._bold(f'muggins for {called.points}!')}"
        return f"{name} called muggins for {called.claim}, wrongly."


def _before_a_number(name: str) -> str:
    return f"{name}:" if name[-1].isdigit() else name


def _calls_before(log: Sequence[PublicEvent], end: int) -> list[Called]:
    calls: list[Called] = []
    while isinstance(event := log[end - len(calls) - 1], Called):
        calls.insert(0, event)
    return calls
