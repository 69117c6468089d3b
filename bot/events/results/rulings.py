"""What an organiser may decide about a game, and all that follows from it in its event."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bot.events import entry
from bot.events.formats import cards
from bot.events.formats.cards import Scorecard
from bot.events.formats.kinds import final_honours, format_of
from bot.events.model import Basis, Entrant, Event, Fixture, FixtureState, GameScore, Points, Stage
from bot.events.results import scoring
from bot.events.scheduling import progress
from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from bot.standings.result import check_scores


class Ruling(NamedTuple):
    """A game's points by side, or the side that forfeits it, 0 or 1. With neither, it is voided."""

    fixture: int
    points: Points | None = None
    forfeits: int | None = None


class RulingOutcome(NamedTuple):
    """An event before and after a correction."""

    before: Event
    after: Event
    # Entrants whose card had been replaced by hand, and for whom the event's own card now counts again.
    paper_ended: tuple[int, ...] = ()

    @property
    def ruled(self) -> set[int]:
        """The numbers of the games that were corrected directly, and not as a consequence."""
        return {made.fixture for made in self.after.corrections[len(self.before.corrections) :]}

    @property
    def undone(self) -> list[Fixture]:
        """The other games that no longer count or will not be finished, as they were."""
        return [old for old, new in self._others() if new.state is FixtureState.VOID]

    @property
    def restored(self) -> list[Fixture]:
        return [new for old, new in self._others() if old.state is FixtureState.VOID]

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
    def overwrites(self) -> bool:
        """Whether it voids a game, or gives a result to one that was already settled."""
        return any(
            not self.before.fixture(number).open or self.after.fixture(number).state is FixtureState.VOID
            for number in self.ruled
        )

    @property
    def undoes_more(self) -> bool:
        """Whether it takes away anything but the result that was named."""
        return bool(self.undone or self.reopens or self.dethroned or self.paper_ended)

    @property
    def key(self) -> int:
        """A hash of what the question about it shows. Confirm carries it, to tell if that has changed."""
        lost = [*map(self.before.fixture, sorted(self.ruled)), *self.undone]
        games = [(fixture.number, fixture.open, fixture.result) for fixture in lost]
        titles = sorted(champions(self.before) ^ champions(self.after))
        return zlib.crc32(repr((games, self.reopens, titles)).encode())

    def _others(self) -> list[tuple[Fixture, Fixture]]:
        pairs, ruled = zip(self.before.fixtures, self.after.fixtures, strict=False), self.ruled
        return [(old, new) for old, new in pairs if old.state is not new.state and old.number not in ruled]


def champions(event: Event) -> set[int]:
    return {honour.entrant for honour in final_honours(event) if honour.title}


def paper_ended(before: Event, after: Event, replaced: Iterable[str]) -> tuple[int, ...]:
    """The entrants whose card an organiser had replaced by hand, and whose own card has now changed.

    `replaced` has the event's card that each such replacement took the place of.
    """
    old, new, by_hand = cards.cards(before), cards.cards(after), set(replaced)
    changed = [side for side in old if new.get(side, Scorecard()).figures != old[side].figures]
    return tuple(side for side in changed if old[side].stored_for(before.entrant(side).player_id) in by_hand)


def rule(event: Event, ruling: Ruling, by: Person, clock: float) -> Event:
    if not 1 <= ruling.fixture <= len(event.fixtures):
        raise Refused(f"This event has no game {ruling.fixture}. Pick one from the list for `game`.")
    fixture, form = event.fixture(ruling.fixture), format_of(event)
    if event.stage is Stage.CANCELLED and not any(game.score for game in event.fixtures):
        raise Refused("That event was called off, so its games count for nobody. Pick another as `event`.")
    if form.sealed and event.open:
        raise Refused("A duplicate's hands are secret until it closes. One can be voided after that.")
    if (score := _score(event, fixture, ruling)) is None:
        if fixture.state is FixtureState.VOID:
            raise Refused(f"Game {fixture.number} of this event is already void.")
        return scoring.correct(event, fixture.number, None, by, clock)
    upheld = fixture.report.disputed and not _own_win(event, fixture, score, by)
    if fixture.result == score and not upheld:
        raise Refused(f"Game {fixture.number} already has that result, so nothing has changed.")
    if fixture.state is FixtureState.VOID:
        _require_one_entry_each(event, fixture)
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
    for fixture, score in [(game, game.result) for game in event.fixtures if game.result]:
        lost = side in fixture.sides and score.winner != fixture.sides.index(side)
        unplayed = score.basis is Basis.WALKOVER or (score.basis is Basis.FORFEIT and entrant.out_from)
        if lost and unplayed and fixture.number >= (entrant.out_from or 0):
            event = scoring.correct(event, fixture.number, None, by, clock)
    return entry.bring_back(event, entrant)


def followed(before: Event, after: Event, now: float, clock: float) -> Event:
    """`after` with everything worked out again, and its newest correction saying whom that touched."""
    outcome = RulingOutcome(before, progress.follow(after, clock))
    event = outcome.after
    if not outcome.ruled:
        return event
    # Nobody is told of a game's first result as a correction, nor of the pairings that follow from it.
    changed = [old for old in map(before.fixture, outcome.ruled) if not old.open] + outcome.undone
    affected = {entrant.number for game in (*changed, *outcome.restored) for entrant in event.seated(game)}
    if not before.open:
        old, new = _standings(before), _standings(event)
        affected |= {number for number in {*old, *new} if old.get(number) != new.get(number)}
    undone = tuple(fixture.number for fixture in outcome.undone if fixture.score)
    last = event.corrections[-1]._replace(made_at=now, affected=tuple(sorted(affected)), undone=undone)
    return replace(event, corrections=(*event.corrections[:-1], last))


def _standings(event: Event) -> dict[int, object]:
    honours = {honour.entrant: honour for honour in final_honours(event)}
    places, numbers = format_of(event).places(event), [entrant.number for entrant in event.entrants]
    return {number: (places.get(number), honours.get(number)) for number in numbers}


def _score(event: Event, fixture: Fixture, ruling: Ruling) -> GameScore | None:
    rules = event.plan.setup.rules
    if ruling.points is None and ruling.forfeits is None:
        return None
    if format_of(event).sealed:
        raise Refused("A duplicate's hands are scored by the bot alone. One can only be voided.")
    if fixture.score and fixture.score.basis is Basis.PLAYED:
        # Entering the score that was played is how a void is taken back.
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


def _require_one_entry_each(event: Event, voided: Fixture) -> None:
    """Refuse to restore a voided game if a link or a merge has since put one of its players in twice."""
    seated = event.seated(voided)
    for entrant, other in product(seated, event.entrants):
        same_person = entrant.person_id and other.person_id == entrant.person_id and other != entrant
        if same_person and (other in seated or event.has_played(other)):
            raise Refused(
                f"{escape(entrant.name)} is in this event twice since a link or a merge, so game "
                f"{voided.number} cannot count. Undo that first, in `/cribbage-club players`."
            )


def _with_room_for(event: Event, voided: Fixture) -> Event:
    """Before restoring a voided game, drop its unfinished replay, or refuse if that has a result."""
    since = event.fixtures[voided.voided_after or voided.number :]
    replays = [game for game in since if set(game.sides) == set(voided.sides) and game.round == voided.round]
    for replay in replays:
        if replay.open:
            event = event.with_fixture(replay.number, state=FixtureState.VOID)
    replayed = any(game.result and game.result.basis is not Basis.WALKOVER for game in replays)
    if replayed or not format_of(event).has_room_for(event, voided):
        raise Refused(
            f"Game {voided.number} was voided, and another has taken its place. Correct that one instead."
        )
    return event


def _own_win(event: Event, fixture: Fixture, score: GameScore, by: Person) -> bool:
    """Whether its winner entered it, it would be rated, and the other side has not said the same."""
    if score.basis is not Basis.REPORTED or score.winner is None or fixture.second is None:
        return False
    won = any(entrant.user_id == by.id for entrant in event.members(fixture.sides[score.winner]))
    rated = not any(entrant.guest for entrant in event.seated(fixture))
    return won and rated and fixture.report.claims[1 - score.winner] != score.points
