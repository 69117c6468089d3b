"""Duplicate: everyone plays the same hands against the expert, and is compared with the field.

Each hand is a sealed table of one deal. A fixture's `round` is the number of its hand.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from bot.ai import Level
from bot.events import entry
from bot.events.formats.format import Format, Honour
from bot.events.model import COMPUTER, Basis, Entrant, Event, EventPlan, Fixture, FixtureState, Stage
from bot.events.scheduling import series
from bot.rules import Deal, Rules, Shoe
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.runtime.places import DealSource
from bot.tables.model import Table
from bot.tables.setup import Setup

MOST_HANDS = 12
# With fewer results for a hand than this, entrants are compared with the expert instead.
FIELD = 4
RULES = Rules()


class DuplicateTotal(NamedTuple):
    """Someone who did not play every hand has no `place`."""

    place: int | None
    entrant: int
    hands: int
    result: float


def dealer_of(hand: int) -> int:
    """The seat that deals a hand. The entrant sits in seat 0, and has the crib in every second hand."""
    return hand % 2


def source_of(seed: str, hand: int) -> DealSource:
    return DealSource(seed, f"duplicate-{hand}", sealed=True)


def deal_of(seed: str, hand: int) -> Deal:
    return Shoe(seed, source_of(seed, hand).nonce).deal(RULES, 1, dealer_of(hand))


def margin(fixture: Fixture) -> int:
    assert fixture.score is not None
    return fixture.score.points[0] - fixture.score.points[1]


def played(event: Event) -> dict[int, list[Fixture]]:
    """The results of each hand that has any, the expert's own among them."""
    hands = defaultdict(list)
    for fixture in event.fixtures:
        if fixture.result and fixture.result.basis is Basis.PLAYED:
            hands[fixture.round].append(fixture)
    return hands


def of_entrants(fixtures: Iterable[Fixture]) -> list[Fixture]:
    """The entrants' fixtures, without the hands that the expert played for comparison."""
    return [fixture for fixture in fixtures if fixture.first != COMPUTER]


def by_people(results: list[Fixture]) -> bool:
    """Whether a hand is set against the entrants' mean, and not against the expert's own result."""
    people = len(of_entrants(results))
    return people >= FIELD or people == len(results)


def field_of(results: list[Fixture]) -> float:
    """The margin that a hand's results are compared with: the entrants' mean, or the expert's."""
    people = by_people(results)
    return fmean(margin(fixture) for fixture in results if (fixture.first != COMPUTER) == people)


def against_field(fixture: Fixture, results: list[Fixture]) -> float:
    """How many points better than the field one of a hand's `results` is."""
    return margin(fixture) - field_of(results)


def totals(event: Event) -> list[DuplicateTotal]:
    """Best first. A hand that was stopped through no fault of its player counts as the field's."""
    sums: defaultdict[int, float] = defaultdict(float)
    for results in played(event).values():
        field = field_of(results)
        for fixture in of_entrants(results):
            sums[fixture.first] += margin(fixture) - field
    # Adding 0.0 turns -0.0 into 0.0.
    rounded = {number: round(total, 1) + 0.0 for number, total in sums.items()}
    hands, finished, rows = hands_played(event), _finished(event), []
    for number, result in rounded.items():
        place = 1 + sum(rounded.get(other, result) > result for other in finished)
        rows.append(DuplicateTotal(place if number in finished else None, number, hands[number], result))
    return sorted(rows, key=lambda row: (row.place is None, -row.result, row.entrant))


def _finished(event: Event) -> set[int]:
    """The entrants who reached the end of the last hand, with no forfeit, void of their own or removal."""
    # A hand that a fault stopped has a `game_id`. One that the close cut short has none.
    lasts = (game for game in event.fixtures if game.round == event.plan.games)
    finished = {game.first for game in lasts if game.state is FixtureState.DONE or game.game_id}
    finished -= {game.first for game in event.fixtures if _forfeited(game)}
    finished -= {game.voided_by for game in event.fixtures if game.voided_by}
    return finished - {entrant.number for entrant in event.entrants if entrant.removed}


def _forfeited(fixture: Fixture) -> bool:
    return fixture.score is not None and fixture.score.basis is Basis.FORFEIT


def hands_played(event: Event) -> dict[int, int]:
    return Counter(fixture.first for results in played(event).values() for fixture in of_entrants(results))


class Duplicate(Format):
    title = "Duplicate"
    usual_games = 6
    computer = Level.EXPERT
    together = False
    sealed = True
    pauses_between_games = 4

    def check(self, plan: EventPlan) -> None:
        if not 1 <= plan.games <= MOST_HANDS:
            raise Refused(f"A duplicate is 1 to {MOST_HANDS} hands. Leave out `games` for the usual 6.")
        if plan.real_boards or plan.for_qualifiers or plan.setup != Setup(RULES):
            raise Refused(
                "A duplicate is standard cribbage against the expert, at any pace. "
                "Give it only `name`, `games`, `starts` or `repeat`."
            )

    def start(self, event: Event, ratings: Mapping[int, int], now: float, clock: float) -> Event:
        """Set the closing time: in a week or, for a series, when the next one is due."""
        closes_at = series.following(replace(event.plan, first_at=event.plan.first_at or now), now + DAY)
        return replace(event, closes_on=clock + (closes_at - now if event.plan.repeats else 7 * DAY))

    def admit(self, event: Event, entrant: Entrant) -> Event:
        gave_up = any(_forfeited(fixture) for fixture in event.fixtures if fixture.first == entrant.number)
        if gave_up or entry.is_spent(event, entrant.user_id):
            raise Refused("You have had your one attempt at these hands. The results come when it closes.")
        return event

    def advance(self, event: Event, clock: float, tables: Mapping[int, Table]) -> Event:
        closes_on = event.closes_on or 0
        if closes_on <= clock:
            for fixture in event.under_way:
                event = event.with_fixture(fixture.number, state=FixtureState.VOID)
            return replace(event, stage=Stage.FINISHED)
        latest = {game.first: game for game in event.fixtures}
        experts = {game.round for game in event.fixtures if game.first == COMPUTER}
        due: list[float] = [closes_on]
        for entrant in event.present:
            last = latest.get(entrant.number)
            hand = last.round + 1 if last else 1
            if last and _forfeited(last):
                event = entry.withdraw(event, entrant)
            elif hand > event.plan.games or (last and last.open):
                continue
            elif entrant.free_on > clock:
                due.append(entrant.free_on)
            else:
                # The expert plays each hand from the entrants' seat too, beside the first to reach it.
                for side in (entrant.number,) if hand in experts else (COMPUTER, entrant.number):
                    event = event.with_new_fixture(side, None, clock, round=hand, dealer=dealer_of(hand))
                experts.add(hand)
        return replace(event, due_on=min(due))

    def has_result(self, event: Event) -> bool:
        return bool(hands_played(event))

    def honours(self, event: Event) -> list[Honour]:
        """There is no title unless at least two finished."""
        placed = [row for row in totals(event) if row.place]
        return [Honour(row.entrant, title=True) for row in placed if row.place == 1 and len(placed) > 1]

    def places(self, event: Event) -> Mapping[int, int | None]:
        return {row.entrant: row.place for row in totals(event)}

    def caption(self, event: Event, fixture: Fixture, side: int) -> str:
        return f"Duplicate hand {fixture.round} of {event.plan.games}"

    def has_games_left(self, event: Event, side: int) -> bool:
        lasts = (fixture for fixture in event.fixtures if fixture.round == event.plan.games)
        return not any(fixture.first == side and not fixture.open for fixture in lasts)

    def setup(self, event: Event, fixture: Fixture) -> Setup:
        return Setup(RULES, first_dealer=fixture.dealer, scores=(0, 0), deals=1)

    def deal_source(self, event: Event, fixture: Fixture) -> DealSource:
        return source_of(event.seed, fixture.round)

    def export_cells(self, event: Event, fixture: Fixture, at: int) -> dict[str, object]:
        results = played(event).get(fixture.round, [])
        if fixture not in results:
            return {}
        return {"spread": margin(fixture), "against_field": round(against_field(fixture, results), 2)}
