"""A knockout. Its bracket is never stored: it is counted from the seeds and the games each time."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.events import entry
from bot.events.formats import bracket, cards, ties
from bot.events.formats.format import Format, Honour
from bot.events.model import Basis, Entrant, Event, EventPlan, Fixture, FixtureState, GameScore, Stage
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.tables.model import Table

LENGTHS = (1, 3, 5)
# At the relaxed pace, a match has this long for each game that it takes to win it.
DAYS_A_WIN = 7


@dataclass(frozen=True, slots=True)
class Match:
    """A side is None while it is not known, or for the other side's bye."""

    round: int
    sides: tuple[int | None, int | None]
    bye: bool = False
    # The match's games, including voided ones, up to the one that decided it.
    fixtures: tuple[Fixture, ...] = ()
    wins: tuple[int, int] = (0, 0)
    winner: int | None = None
    walkover: bool = False

    @property
    def undecided(self) -> bool:
        return self.winner is None and None not in self.sides

    @property
    def loser(self) -> int | None:
        return self.winner and self.sides[self.sides[0] == self.winner]


def matches(event: Event) -> list[list[Match]]:
    """Each round's matches, from the top of the sheet down."""
    seeded = {entrant.seed: event.side_of(entrant) for entrant in event.entrants if entrant.seed}
    played: defaultdict[tuple[int, int | None, int | None], list[Fixture]] = defaultdict(list)
    for fixture in event.fixtures:
        played[fixture.round, *fixture.sides].append(fixture)

    def match(number: int, first: int | None, second: int | None) -> Match:
        return _counted(Match(number, (first, second)), played[number, first, second], event.plan.games)

    sheet = [
        [
            match(1, seeded[high], seeded[low])
            if low
            else Match(1, (seeded[high], None), bye=True, winner=seeded[high])
            for high, low in bracket.first_round(len(seeded))
        ]
    ]
    while len(last := sheet[-1]) > 1:
        pairs = zip(last[::2], last[1::2], strict=True)
        sheet.append([match(len(sheet) + 1, upper.winner, lower.winner) for upper, lower in pairs])
    return sheet


def all_matches(event: Event) -> list[Match]:
    return [match for in_round in matches(event) for match in in_round]


def round_name(event: Event, number: int) -> str:
    seeds = max(entrant.seed or 0 for entrant in event.entrants)
    left = 2 ** (bracket.rounds(seeds) - number + 1)
    return {2: "Final", 4: "Semi-final", 8: "Quarter-final"}.get(left, f"Round of {left}")


def deadline(event: Event, match: Match) -> float | None:
    """When a relaxed match must end, on the table clock. Its time starts again after a voided game.

    A live match has none, and nor has one whose score waits for the organiser.
    """
    since = [*takewhile(lambda fixture: fixture.state is not FixtureState.VOID, reversed(match.fixtures))]
    if event.live or not since or any(fixture.open and fixture.for_organiser for fixture in since):
        return None
    return since[-1].clock.paired_on + DAYS_A_WIN * DAY * (event.plan.games // 2 + 1)


class Knockout(Format):
    title = "Knockout"
    usual_games = 1
    reopens = True

    def check(self, plan: EventPlan) -> None:
        if plan.games not in LENGTHS:
            raise Refused("A knockout's matches are best of 1, 3 or 5. Give one of those as `games`.")
        option = "`from_night`" if plan.night_id else "`from_season`"
        if plan.for_qualifiers and plan.setup.rules.partners:
            raise Refused(f"A knockout for qualifiers is played in singles. Leave out `teams` or {option}.")
        if plan.for_qualifiers and plan.repeats:
            raise Refused(f"A knockout for qualifiers is played once. Leave out `repeat` or {option}.")

    def start(self, event: Event, ratings: Mapping[int, int], now: float, clock: float) -> Event:
        if event.in_pairs:
            event = entry.pair_the_rest(event)
        sides = sorted({event.side_of(entrant) for entrant in event.present})
        if len(sides) < 2:
            needed = "two pairs" if event.in_pairs else "two"
            raise Refused(
                f"It takes {needed}. Wait for people to press **Join**, or use `/cribbage-event add`."
            )

        def strength(side: int) -> tuple[float, int]:
            rated = sum(ratings.get(member.user_id or 0, 0) for member in event.members(side))
            return event.entrant(side).seed or float("inf"), -rated

        def lot(side: int) -> bytes:
            return min(ties.lot(event.seed, member.player) for member in event.members(side))

        order = sorted(sides, key=lambda side: (strength(side), lot(side)))
        seeds, level = {side: seed for seed, side in enumerate(order, 1)}, Counter(map(strength, sides))
        drawn = {side for side in sides if level[strength(side)] > 1 or event.entrant(side).by_lot}
        for entrant in event.entrants:
            side = event.side_of(entrant)
            event = event.with_entrant(entrant.number, seed=seeds.get(side), by_lot=side in drawn)
        return event

    def admit(self, event: Event, entrant: Entrant) -> Event:
        raise Refused("The bracket has been drawn, so nobody can join now. Come to the next one!")

    def recounted(self, event: Event, clock: float) -> Event:
        """Match the games to the bracket. An undone game counts again if its match has come back."""
        for fixture in (game for game in event.fixtures if game.undone):
            event = event.with_fixture(fixture.number, state=FixtureState.DONE, undone=False)
        while event.open and (given := _next_walkover(event, clock)) is not None:
            event = given
        wanted = set()
        for match in all_matches(event):
            wanted |= {fixture.number for fixture in match.fixtures if match.undecided or not fixture.open}
        for fixture in event.fixtures:
            if fixture.number not in wanted and fixture.state is not FixtureState.VOID:
                counted = fixture.result is not None and fixture.result.basis is not Basis.WALKOVER
                event = event.with_fixture(fixture.number, state=FixtureState.VOID, undone=counted)
        return event

    def advance(self, event: Event, clock: float, tables: Mapping[int, Table]) -> Event:
        event = self.recounted(_with_delays(event, clock, tables), clock)
        sheet = matches(event)
        undecided = [match for in_round in sheet for match in in_round if match.undecided]
        if sheet[-1][0].winner:
            return replace(event, stage=Stage.FINISHED)
        due = []
        for match in undecided:
            if not any(fixture.open for fixture in match.fixtures):
                first, second = match.sides
                assert first is not None
                ready_on = max(entrant.free_on for side in match.sides for entrant in event.members(side))
                if ready_on > clock:
                    due.append(ready_on)
                    continue
                event = event.with_new_fixture(first, second, clock, round=match.round, dealer=_dealer(match))
                match = replace(match, fixtures=(*match.fixtures, event.fixtures[-1]))
            due += filter(None, [deadline(event, match)])
        return replace(event, due_on=min(due, default=None))

    def has_podium(self, event: Event) -> bool:
        return bool(event.fixtures and matches(event)[-1][0].winner)

    def has_room_for(self, event: Event, fixture: Fixture) -> bool:
        """Whether a game's match is in the bracket, and not decided by the games before it."""
        return any(fixture in match.fixtures for match in all_matches(event))

    def honours(self, event: Event) -> list[Honour]:
        champion = matches(event)[-1][0].winner
        if champion not in cards.have_played(event):
            return []
        return [Honour(member.number, title=True) for member in event.members(champion)]

    def places(self, event: Event) -> Mapping[int, int | None]:
        """The last round that each entrant has won."""
        won = {match.winner: match.round for match in all_matches(event)}
        return {entrant.number: won.get(event.side_of(entrant)) for entrant in event.entrants}

    def has_games_left(self, event: Event, side: int) -> bool:
        return any(side in match.sides and match.winner is None for match in all_matches(event))

    def caption(self, event: Event, fixture: Fixture, side: int) -> str:
        name = round_name(event, fixture.round)
        if event.plan.games == 1:
            return name
        before = sum(
            (earlier.round, earlier.sides) == (fixture.round, fixture.sides) and _winner(earlier) is not None
            for earlier in event.fixtures[: fixture.number - 1]
        )
        return f"{name}, game {before + 1}"


def _winner(fixture: Fixture) -> int | None:
    return fixture.result.winner if fixture.result else None


def _counted(match: Match, fixtures: list[Fixture], best_of: int) -> Match:
    wins = [0, 0]
    for at, fixture in enumerate(fixtures, 1):
        if (winner := _winner(fixture)) is None:
            continue
        walkover = fixture.score is not None and fixture.score.basis is Basis.WALKOVER
        wins[winner] += not walkover
        if walkover or wins[winner] > best_of // 2:
            match = replace(match, winner=match.sides[winner], walkover=walkover)
            fixtures = fixtures[:at]
            break
    return replace(match, fixtures=tuple(fixtures), wins=(wins[0], wins[1]))


def _dealer(match: Match) -> int | None:
    """The loser of a game deals the next. The first is cut for."""
    winners = [winner for fixture in match.fixtures if (winner := _winner(fixture)) is not None]
    return 1 - winners[-1] if winners else None


def _with_delays(event: Event, clock: float, tables: Mapping[int, Table]) -> Event:
    """Charge the time since a table's turn last changed to the sides that it was waiting for."""
    for fixture in () if event.live else event.under_way:
        if table := tables.get(fixture.number):
            awaited = tuple(sorted({table.rules.side_of(seat) for seat in table.awaited}))
            if awaited != fixture.clock.awaited:
                delays = _delays(fixture, clock)
                event = event.with_clock(fixture.number, delays=delays, awaited=awaited, awaited_on=clock)
    return event


def _delays(fixture: Fixture, clock: float) -> tuple[float, float]:
    """How many seconds each side has kept the game waiting, up to now."""
    delays = list(fixture.clock.delays)
    if fixture.open:
        for side in fixture.clock.awaited:
            delays[side] += clock - fixture.clock.awaited_on
    return delays[0], delays[1]


def _next_walkover(event: Event, clock: float) -> Event | None:
    """The event with one more match given to a side, if any is past its deadline or has lost a side.

    It is stored as a game, so that it stands if the winner later leaves too.
    """
    for match in (match for match in all_matches(event) if match.undecided):
        first, second = match.sides
        assert first is not None
        assert second is not None
        gone = [any(member.withdrawn for member in event.members(side)) for side in match.sides]
        playing = any(fixture.open for fixture in match.fixtures)
        due = deadline(event, match)
        if (any(gone) and not playing) or (due is not None and due <= clock):
            # The side with the lower of these goes through.
            claims = [
                (
                    any(member.removed for member in event.members(side)),
                    gone[at],
                    any(fixture.open and fixture.report.reported == 1 - at for fixture in match.fixtures),
                    sum(_delays(fixture, clock)[at] for fixture in match.fixtures),
                    -match.wins[at],
                    event.entrant(side).seed,
                )
                for at, side in enumerate((first, second))
            ]
            score = GameScore(Basis.WALKOVER, claims.index(min(claims)))
            return event.with_new_fixture(
                first, second, clock, round=match.round, state=FixtureState.DONE, score=score
            )
    return None
