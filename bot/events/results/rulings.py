"""What an organiser may decide about a game, and all that follows from it in its event."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.events import entry
from bot.events.formats import cards
from bot.events.formats.cards import Card
from bot.events.formats.kinds import format_of
from bot.events.model import Basis, Entrant, Event, Fixture, Points, Score, Stage, State
from bot.events.results import scoring
from bot.events.scheduling import progress
from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.standings.result import check_scores


class Ruling(NamedTuple):
    """A game's points by side, or the side that forfeits it, 0 or 1. With neither, it is voided."""

    fixture: int
    points: Points | None = None
    forfeits: int | None = None


class Outcome(NamedTuple):
    """An event before and after a correction."""

    before: Event
    after: Event
    # The entrants whose card an organiser had changed by hand, and for whom the event's own counts again.
    paper_ended: tuple[int, ...] = ()

    @property
    def ruled(self) -> set[int]:
        """The games that were corrected by name."""
        return {made.fixture for made in self.after.corrections[len(self.before.corrections) :]}

    @property
    def undone(self) -> list[Fixture]:
        """The other games that no longer count or will not be finished, as they were."""
        return [old for old, new in self._others() if new.state is State.VOID]

    @property
    def restored(self) -> list[Fixture]:
        return [new for old, new in self._others() if old.state is State.VOID]

    @property
    def added(self) -> tuple[Fixture, ...]:
        return self.after.fixtures[len(self.before.fixtures) :]

    @property
    def reopens(self) -> bool:
        return self.after.open and not self.before.open

    @property
    def dethroned(self) -> set[int]:
        """The entrants who lose a title."""
        return champions(self.before) - champions(self.after)

    @property
    def undoes_more(self) -> bool:
        """Whether it takes away anything but the result that was named."""
        return bool(self.undone or self.reopens or self.dethroned or self.paper_ended)

    @property
    def key(self) -> int:
        """The same for as long as a question about this correction would say the same."""
        lost = [*map(self.before.fixture, sorted(self.ruled)), *self.undone]
        facts = [(one.number, one.open, one.score) for one in lost], self.reopens, sorted(self.dethroned)
        return zlib.crc32(repr(facts).encode())

    def _others(self) -> list[tuple[Fixture, Fixture]]:
        pairs, ruled = zip(self.before.fixtures, self.after.fixtures, strict=False), self.ruled
        return [(old, new) for old, new in pairs if old.state is not new.state and old.number not in ruled]


def champions(event: Event) -> set[int]:
    honours = format_of(event).honours(event) if event.stage is Stage.FINISHED else []
    return {honour.entrant for honour in honours if honour.title}


def paper_ended(before: Event, after: Event, replaced: Iterable[tuple[int, str]]) -> tuple[int, ...]:
    """`replaced` has a player's row, and the event's card for them when a paper one took its place."""
    old, new, paper = cards.cards(before), cards.cards(after), set(replaced)
    return tuple(
        side
        for side, card in old.items()
        if (before.entrant(side).player_id, card.figures) in paper and new.get(side, Card())[:3] != card[:3]
    )


def rule(event: Event, ruling: Ruling, by: Person, clock: float) -> Event:
    if not 1 <= ruling.fixture <= len(event.fixtures):
        raise Refused(f"This event has no game {ruling.fixture}. Pick one from the list for `game`.")
    fixture, form = event.fixture(ruling.fixture), format_of(event)
    if event.stage is Stage.CANCELLED and not any(one.score for one in event.fixtures):
        raise Refused("That event was called off, so its games count for nobody. Pick another as `event`.")
    if form.sealed and event.open:
        raise Refused("A duplicate's hands are secret until it closes. One can be voided after that.")
    if (score := _score(event, fixture, ruling)) is None:
        if fixture.state is State.VOID:
            raise Refused(f"Game {fixture.number} of this event is already void.")
        return scoring.correct(event, fixture.number, None, by, clock)
    upheld = fixture.report.disputed and not _own_win(event, fixture, score, by)
    if fixture.state is State.DONE and fixture.score == score and not upheld:
        raise Refused(f"Game {fixture.number} already has that result, so nothing has changed.")
    if fixture.state is State.VOID:
        event = _with_room_for(event, fixture)
    if fixture.open and event.plan.real_boards:
        event = scoring.settle(event, fixture.number, score, clock)
    else:
        event = scoring.correct(event, fixture.number, score, by, clock)
    return event.with_report(fixture.number, unconfirmed=_own_win(event, fixture, score, by))


def put_back(event: Event, entrant: Entrant, by: Person, clock: float) -> Event:
    """Return someone to a knockout's bracket, without the forfeits and walkovers that leaving cost them."""
    if not (entrant.withdrawn and entrant.seed and event.fixtures) or event.stopped:
        raise Refused("Only someone who has left this bracket can be put back, and not once it was ended.")
    if not (entrant.user_id or entrant.guest):
        raise Refused("They asked to be forgotten, so they cannot be put back.")
    side = event.side_of(entrant)
    for fixture, score in [
        (one, one.score) for one in event.fixtures if one.state is State.DONE and one.score
    ]:
        lost = side in fixture.sides and score.winner != fixture.sides.index(side)
        unplayed = score.basis is Basis.WALKOVER or (score.basis is Basis.FORFEIT and entrant.out_from)
        if lost and unplayed and fixture.number >= (entrant.out_from or 0):
            event = scoring.correct(event, fixture.number, None, by, clock)
    return entry.bring_back(event, entrant)


def followed(before: Event, after: Event, now: float, clock: float) -> Event:
    """`after` with everything worked out again, and its newest correction saying whom that touched."""
    outcome = Outcome(before, progress.follow(after, clock))
    event = outcome.after
    if not outcome.ruled:
        return event
    # A first result is no news: its players gave it. Nor is the next pairing, which is told as any other.
    changed = [old for old in map(before.fixture, outcome.ruled) if not old.open] + outcome.undone
    affected = {one.number for game in (*changed, *outcome.restored) for one in event.seated(game)}
    if not before.open:
        old, new = _standings(before), _standings(event)
        affected |= {number for number in {*old, *new} if old.get(number) != new.get(number)}
    undone = tuple(one.number for one in outcome.undone if one.score)
    last = event.corrections[-1]._replace(made_at=now, affected=tuple(sorted(affected)), undone=undone)
    return replace(event, corrections=(*event.corrections[:-1], last))


def _standings(event: Event) -> dict[int, object]:
    form = format_of(event)
    honours = {one.entrant: one for one in form.honours(event)} if event.stage is Stage.FINISHED else {}
    places = form.places(event)
    return {one.number: (places.get(one.number), honours.get(one.number)) for one in event.entrants}


def _score(event: Event, fixture: Fixture, ruling: Ruling) -> Score | None:
    rules = event.plan.setup.rules
    if ruling.points is None and ruling.forfeits is None:
        return None
    if format_of(event).sealed:
        raise Refused("A duplicate's hands are scored by the bot alone. One can only be voided.")
    if fixture.score and fixture.score.basis is Basis.PLAYED:
        # Its own score takes back a void.
        if ruling.points == fixture.score.points:
            return fixture.score
        raise Refused(
            f"I dealt game {fixture.number} to the last hole, so it cannot be given another result. "
            "It can only be voided."
        )
    if ruling.points is None:
        return cards.forfeited(rules, int(not ruling.forfeits))
    check_scores(ruling.points, rules.target)
    return cards.played_out(rules, Basis.REPORTED, ruling.points)


def _with_room_for(event: Event, voided: Fixture) -> Event:
    """Drop a replay that has no result yet. One that has a result stands, so no game counts twice."""
    since = event.fixtures[voided.voided_after or voided.number :]
    replays = [one for one in since if set(one.sides) == set(voided.sides) and one.round == voided.round]
    for replay in (one for one in replays if one.open):
        event = event.with_fixture(replay.number, state=State.VOID)
    replayed = any(
        one.state is State.DONE and one.score and one.score.basis is not Basis.WALKOVER for one in replays
    )
    if replayed or not format_of(event).has_room_for(event, voided):
        raise Refused(
            f"Game {voided.number} was voided, and another has taken its place. Correct that one instead."
        )
    return event


def _own_win(event: Event, fixture: Fixture, score: Score, by: Person) -> bool:
    """Whether its winner entered it, it would be rated, and the other side has not said the same."""
    if score.basis is not Basis.REPORTED or score.winner is None or fixture.second is None:
        return False
    won = any(one.user_id == by.id for one in event.members(fixture.sides[score.winner]))
    rated = not any(one.guest for one in event.seated(fixture))
    return won and rated and fixture.report.claims[1 - score.winner] != score.points
