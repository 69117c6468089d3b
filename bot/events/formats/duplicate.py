"""Duplicate: everyone plays the same hands against the expert, and is compared with the field.

Each hand is a sealed table of one deal. A fixture's `round` is the number of its hand.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from bot.ai import Level
from bot.events import entry
from bot.events.formats.format import Format, Honour
from bot.events.model import COMPUTER, Basis, Entrant, Event, Fixture, Plan, Stage, State
from bot.events.scheduling import series
from bot.rules import Deal, Rules, Shoe
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.runtime.places import DealSource
from bot.tables.model import Table
from bot.tables.setup import Setup

MOST_HANDS = 12
# With fewer results for a hand than this, the expert's own is the field.
FIELD = 4
RULES = Rules()


class Total(NamedTuple):
    """Someone who did not play every hand has no `place`."""

    place: int | None
    entrant: int
    hands: int
    result: float


def dealer_of(hand: int) -> int:
    """The entrant sits in seat 0, and has the crib in every second hand."""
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
        if fixture.state is State.DONE and fixture.score and fixture.score.basis is Basis.PLAYED:
            hands[fixture.round].append(fixture)
    return hands


def by_people(results: list[Fixture]) -> bool:
    """Whether a hand is set against the entrants' mean, and not against the expert's own result."""
    people = sum(one.first != COMPUTER for one in results)
    return people >= FIELD or people == len(results)


def field_of(results: list[Fixture]) -> float:
    """What the field made of one hand."""
    people = by_people(results)
    return fmean(margin(one) for one in results if (one.first != COMPUTER) == people)


def totals(event: Event) -> list[Total]:
    """Best first. A hand that was stopped through no fault of its player counts as the field's."""
    sums = dict.fromkeys((one.first for one in event.fixtures if one.first != COMPUTER), 0.0)
    for results in played(event).values():
        field = field_of(results)
        for one in (one for one in results if one.first != COMPUTER):
            sums[one.first] += margin(one) - field
    hands = hands_played(event)
    # One that the close cut short is void too, but has no `game_id`.
    lasts = (one for one in event.fixtures if one.round == event.plan.games)
    finished = {one.first for one in lasts if one.state is State.DONE or one.game_id}
    finished -= {one.first for one in event.fixtures if one.score and one.score.basis is Basis.FORFEIT}
    finished -= {one.voided_by for one in event.fixtures if one.voided_by}
    finished -= {one.number for one in event.entrants if one.removed}
    rounded = {number: round(total, 1) + 0.0 for number, total in sums.items() if hands.get(number)}
    rows = [
        Total(
            1 + sum(rounded.get(other, result) > result for other in finished)
            if number in finished
            else None,
            number,
            hands[number],
            result,
        )
        for number, result in rounded.items()
    ]
    return sorted(rows, key=lambda row: (row.place is None, -row.result, row.entrant))


def hands_played(event: Event) -> dict[int, int]:
    return Counter(
        one.first for results in played(event).values() for one in results if one.first != COMPUTER
    )


class Duplicate(Format):
    title = "Duplicate"
    usual_games = 6
    computer = Level.EXPERT
    together = False
    sealed = True
    pauses_between_games = 4

    def check(self, plan: Plan) -> None:
        if not 1 <= plan.games <= MOST_HANDS:
            raise Refused(f"A duplicate is 1 to {MOST_HANDS} hands. Leave out `games` for the usual 6.")
        if plan.real_boards or plan.for_qualifiers or plan.setup != Setup(RULES):
            raise Refused(
                "A duplicate is standard cribbage against the expert, at any pace. "
                "Give it only `name`, `games`, `starts` or `repeat`."
            )

    def start(self, event: Event, ratings: Mapping[int, int], now: float, clock: float) -> Event:
        """It is open for a week. One of a series closes when the next is due, even if it opened late."""
        closes_at = series.following(replace(event.plan, first_at=event.plan.first_at or now), now + DAY)
        return replace(event, closes_on=clock + (closes_at - now if event.plan.repeats else 7 * DAY))

    def admit(self, event: Event, entrant: Entrant) -> Event:
        scores = (one.score for one in event.fixtures if one.first == entrant.number)
        if any(score and score.basis is Basis.FORFEIT for score in scores) or entry.is_spent(
            event, entrant.user_id
        ):
            raise Refused("You have had your one attempt at these hands. The results come when it closes.")
        return event

    def advance(self, event: Event, clock: float, tables: Mapping[int, Table]) -> Event:
        closes_on = event.closes_on or 0
        if closes_on <= clock:
            for fixture in event.under_way:
                event = event.with_fixture(fixture.number, state=State.VOID)
            return replace(event, stage=Stage.FINISHED)
        latest = {one.first: one for one in event.fixtures}
        experts = {one.round for one in event.fixtures if one.first == COMPUTER}
        due: list[float] = [closes_on]
        for entrant in event.present:
            last = latest.get(entrant.number)
            hand = last.round + 1 if last else 1
            if last and last.score and last.score.basis is Basis.FORFEIT:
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
        """A title takes someone to beat."""
        placed = [row for row in totals(event) if row.place]
        return [Honour(row.entrant, title=True) for row in placed if row.place == 1 and len(placed) > 1]

    def places(self, event: Event) -> Mapping[int, int | None]:
        return {row.entrant: row.place for row in totals(event)}

    def caption(self, event: Event, fixture: Fixture, side: int) -> str:
        return f"Duplicate hand {fixture.round} of {event.plan.games}"

    def has_games_left(self, event: Event, side: int) -> bool:
        return not any(
            one.first == side and one.round == event.plan.games and not one.open for one in event.fixtures
        )

    def setup(self, event: Event, fixture: Fixture) -> Setup:
        return Setup(RULES, first_dealer=fixture.dealer, scores=(0, 0), deals=1)

    def deal_source(self, event: Event, fixture: Fixture) -> DealSource:
        return source_of(event.seed, fixture.round)

    def export_cells(self, event: Event, fixture: Fixture, at: int) -> dict[str, object]:
        results = played(event).get(fixture.round, [])
        if fixture not in results:
            return {}
        return {"spread": margin(fixture), "against_field": round(margin(fixture) - field_of(results), 2)}
