"""Whole events played out on the pure functions, with chance in place of people."""

import random
import time
from collections import Counter
from dataclasses import dataclass, field

from bot.events import entry
from bot.events.formats import cards
from bot.events.model import Basis, Event, EventKind, EventPlan, FixtureState
from bot.events.results import scoring
from bot.events.scheduling import progress
from bot.players.people import Player
from bot.rules import Rules
from bot.runtime.errors import Refused
from bot.tables.setup import Setup

RULES = Rules()
MINUTE = 60


def entered(size, games=9, kind=EventKind.NIGHT, setup=None, **plan):
    """An event that people with the ids 1 to `size` have joined."""
    event = Event(1, 1, 1, EventPlan(kind, "Test", setup or Setup(RULES), games, **plan), 0, "seed")
    for user_id in range(1, size + 1):
        event, _ = progress.join(event, Player(0, f"P{user_id}", user_id), 0)
    return event


def in_order(size):
    """Ratings that seed people by their ids."""
    return {user_id: -user_id for user_id in range(1, size + 1)}


def started(size, games=9, kind=EventKind.NIGHT, ratings=None, **plan):
    return step(progress.start(entered(size, games, kind, **plan), ratings or in_order(size), 0, 0), 0)


def step(event, clock, tables=None):
    """Pair whoever can be paired, and take their games as dealt."""
    event = progress.play_on(event, clock, tables or {})
    for fixture in event.under_way:
        if fixture.state is FixtureState.PAIRED:
            event = event.with_fixture(fixture.number, state=FixtureState.PLAYING)
    return event


def win(event, fixture, side=0, loser_on=100, clock=0):
    points = (121, loser_on) if side == 0 else (loser_on, 121)
    return scoring.settle(event, fixture.number, cards.played_out(RULES, Basis.PLAYED, points), clock)


def meetings(event):
    games = (one for one in event.fixtures if one.state is FixtureState.DONE and not one.extra)
    return Counter(frozenset(one.sides) for one in games)


def back_to_back(event):
    last, count = {}, 0
    for one in event.fixtures:
        if one.state is FixtureState.DONE and not one.extra:
            count += last.get(one.first) == one.second or last.get(one.second) == one.first
            last[one.first], last[one.second] = one.second, one.first
    return count


@dataclass
class Night:
    """Each person has a speed, and a game takes about 15 minutes times the mean of the two, give or take."""

    size: int
    games: int
    seed: int
    # The share of people who arrive late, the share who leave early, and the share who take a break.
    churn: float = 0
    waited: Counter = field(default_factory=Counter)
    slowest_step: float = 0
    clock: float = 0

    def __post_init__(self):
        self.chance = random.Random(self.seed)
        self.speed = {user_id: self.chance.uniform(0.8, 1.25) for user_id in range(1, self.size + 1)}

    def length(self, *user_ids):
        speed = sum(self.speed[user_id] for user_id in user_ids) / len(user_ids)
        return 15 * MINUTE * speed * self.chance.lognormvariate(0, 0.2)

    def play(self):
        chance, span = self.chance, 15 * MINUTE * self.games
        on_time = max(2, self.size - sum(chance.random() < self.churn for _ in range(self.size)))
        happenings = [(chance.uniform(0, span), "join", one) for one in range(on_time + 1, self.size + 1)]
        for what in ("leave", "break"):
            who = (one for one in range(1, on_time + 1) if chance.random() < self.churn)
            happenings += [(chance.uniform(0, span), what, one) for one in who]
        event, dealt = progress.start(entered(on_time, self.games), {}, 0, 0), 0
        while True:
            before = time.process_time()
            event = step(event, self.clock)
            self.slowest_step = max(self.slowest_step, time.process_time() - before)
            if not event.open:
                return event
            for fixture in event.fixtures[dealt:]:
                length = self.length(*(one.user_id for one in event.seated(fixture)))
                happenings.append((self.clock + length, "end", fixture.number))
            dealt = len(event.fixtures)
            assert event.under_way or event.due_on, "a dead end"
            soonest = min([*happenings, (event.due_on or float("inf"), "", 0)])
            self._wait(event, soonest[0])
            if soonest[1]:
                happenings.remove(soonest)
                event = self._happen(event, *soonest[1:])

    def waiting_in_rounds(self):
        """The mean wait of the same people in fixed rounds, each of which ends with its slowest table."""
        people, waited = list(self.speed), 0
        # With an odd number, someone sits out each round, so it takes more rounds to fill the cards.
        rounds = -(-(self.size * self.games // 2) // (self.size // 2))
        for number in range(rounds):
            self.chance.shuffle(people)
            lengths = [self.length(*pair) for pair in zip(people[::2], people[1::2], strict=False)]
            if number < rounds - 1:
                waited += self.size * max(lengths) - 2 * sum(lengths)
        return waited / self.size

    def _wait(self, event, until):
        started = Counter(side for one in event.fixtures for side in one.counts_for)
        playing = {side for one in event.under_way for side in one.sides}
        for one in event.present:
            if one.number not in playing and not one.on_break and started[one.number] < one.games:
                self.waited[one.number] += until - self.clock
        self.clock = until

    def _happen(self, event, what, who):
        if what == "end":
            return win(
                event,
                event.fixture(who),
                self.chance.randrange(2),
                self.chance.randrange(70, 121),
                self.clock,
            )
        try:
            if what == "join":
                return progress.join(event, Player(0, f"P{who}", who), self.clock)[0]
            own = entry.own(event, who)
            return entry.withdraw(event, own) if what == "leave" else entry.take_break(event, own, self.clock)
        except Refused:
            return event


def fewest_repeats(size, games):
    """In a night that nobody joins late or leaves."""
    return max(0, size * games // 2 - size * (size - 1) // 2)


def short_cards(event):
    """Those who were there throughout, and whose cards are not full."""
    by_side = cards.cards(event)
    stayers = (one for one in event.present if one.games == event.plan.games)
    return [one.number for one in stayers if by_side[one.number].played != one.games]
