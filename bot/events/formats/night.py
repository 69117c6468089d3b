"""A club night: everyone plays a card of games, each against someone new."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from statistics import median_high

from bot.events.formats import cards, ties
from bot.events.formats.cards import Placing
from bot.events.formats.format import Format, Honour
from bot.events.formats.pairing import Pairable, pair
from bot.events.model import Entrant, Event, EventPlan, Fixture, FixtureState, Stage
from bot.runtime.errors import Refused
from bot.tables.model import Table
from bot.tables.setup import Setup

MOST_GAMES = 15


class Night(Format):
    title = "Club night"
    usual_games = 9

    def check(self, plan: EventPlan) -> None:
        if not 1 <= plan.games <= MOST_GAMES:
            raise Refused(f"A night is 1 to {MOST_GAMES} games each. Leave out `games` for the usual 9.")
        if plan.setup.rules.players != 2:
            raise Refused("A night is played in singles. For pairs, use `format:knockout`.")
        if plan.for_qualifiers:
            raise Refused("Only a knockout is seeded from a night or a season. Add `format:knockout`.")

    def start(self, event: Event, ratings: Mapping[int, int], now: float, clock: float) -> Event:
        if len(event.present) < 2:
            raise Refused("It takes two. Wait for people to press **Join**, or use `/cribbage-event add`.")
        entrants = tuple(replace(entrant, games=event.plan.games) for entrant in event.entrants)
        return replace(event, entrants=entrants)

    def setup(self, event: Event, fixture: Fixture) -> Setup:
        setup = super().setup(event, fixture)
        return replace(setup, rules=replace(setup.rules, game_points=True))

    def admit(self, event: Event, entrant: Entrant) -> Event:
        """A late arrival gets as many games as most others have left, so that the night is no longer."""
        started, finished = _started(event), cards.cards(event)
        others = [member for member in event.present if member.number != entrant.number]
        if not any(started[member.number] < member.games for member in others):
            if started[entrant.number] and event.current(entrant):
                return event
            raise Refused("The last games have begun, so no more can be fitted in. Come to the next one!")
        left = max(1, median_high(member.games - finished[member.number].played for member in others))
        games = min(event.plan.games, finished[entrant.number].played + left)
        return event.with_entrant(entrant.number, games=max(games, started[entrant.number]))

    def advance(self, event: Event, clock: float, tables: Mapping[int, Table]) -> Event:
        players = _players(event, clock)
        playing = {side for fixture in event.under_way for side in fixture.sides}
        resting = [
            event.entrant(number).free_on
            for number, player in players.items()
            if player.needs and not player.free and number not in playing
        ]
        coming = any(player.needs and not player.free for player in players.values())
        cribs = _cribs(event)
        games = pair(players, others_coming=coming)
        for first, second in games:
            dealer = _first_crib((cribs[first], cribs[second]), (players[first].needs, players[second].needs))
            event = event.with_new_fixture(first, second, clock, dealer=dealer)
        if not games and not coming:
            for number, player in players.items():
                if player.needs and player.owed:
                    event = _with_extra_game(event, number, players, clock, dealer=int(cribs[number] > 0))
        if not event.under_way and not resting:
            return replace(event, stage=Stage.FINISHED)
        return replace(event, due_on=min(resting, default=None))

    def placings(self, event: Event) -> list[Placing]:
        shown = {side: card for side, card in cards.cards(event).items() if card.played or event.open}
        return ties.placings(event, shown)

    def places(self, event: Event) -> Mapping[int, int | None]:
        return {side: place for place, side, _ in self.placings(event)}

    def honours(self, event: Event) -> list[Honour]:
        placings, struck, played = self.placings(event), _struck(event), cards.have_played(event)
        # A voided game that was played again does not shorten the card.
        struck &= Counter({side: event.entrant(side).games - card.played for _, side, card in placings})
        # A night that was ended early is judged by the games that there was time for.
        longest = max((card.played for _, _, card in placings), default=0)
        length = longest if event.stopped else event.plan.games
        return [
            Honour(
                side,
                title=place == 1 and card.won > 0 and side in played,
                card=card,
                club_points=cards.club_points(card, max(card.played, length - struck[side])),
                slam=card.won == max(card.played, event.plan.games - struck[side]) and side in played,
            )
            for place, side, card in placings
        ]

    def caption(self, event: Event, fixture: Fixture, side: int) -> str:
        if fixture.extra and side != fixture.first:
            return "An extra game, not on your card"
        before = sum(side in earlier.counts_for for earlier in event.fixtures[: fixture.number - 1])
        return f"Game {before + 1} of {event.entrant(side).games}"

    def has_games_left(self, event: Event, side: int) -> bool:
        entrant = event.entrant(side)
        return bool(event.current(entrant)) or _started(event)[side] < entrant.games

    def has_room_for(self, event: Event, fixture: Fixture) -> bool:
        started = _started(event)
        sides = replace(fixture, state=FixtureState.DONE).counts_for
        return all(started[side] < event.entrant(side).games for side in sides)


def _started(event: Event) -> Counter[int]:
    return Counter(side for fixture in event.fixtures for side in fixture.counts_for)


def _struck(event: Event) -> Counter[int]:
    """How many games each side has had voided through no fault of its own. They shorten its card."""
    struck: Counter[int] = Counter()
    for fixture in event.fixtures:
        if fixture.state is FixtureState.VOID and (fixture.score or fixture.voided_after):
            for side in replace(fixture, state=FixtureState.DONE).counts_for:
                if side != fixture.voided_by and not event.entrant(side).removed:
                    struck[side] += 1
    return struck


def _players(event: Event, clock: float) -> dict[int, Pairable]:
    """Everyone who is still in, with the longest wait first."""
    opponents: defaultdict[int, list[int | None]] = defaultdict(list)
    for fixture in event.fixtures:
        if fixture.state is not FixtureState.VOID:
            for side in filter(None, fixture.sides):
                opponents[side].append(fixture.opponent_of(side))
    started = _started(event)
    playing = {side for fixture in event.under_way for side in fixture.sides}
    return {
        entrant.number: Pairable(
            needs=entrant.games - started[entrant.number],
            free=entrant.number not in playing and entrant.free_on <= clock,
            owed=entrant.games == event.plan.games,
            last_opponent=opponents[entrant.number][-1] if opponents[entrant.number] else None,
            met=Counter(filter(None, opponents[entrant.number])),
        )
        for entrant in sorted(event.present, key=lambda entrant: entrant.free_on)
    }


def _cribs(event: Event) -> Counter[int]:
    """How many more first cribs each side has had than its opponents."""
    balance: Counter[int] = Counter()
    for fixture in event.fixtures:
        for at, side in enumerate(fixture.counts_for):
            balance[side] += 1 if fixture.dealer == at else -1
    return balance


def _first_crib(balances: tuple[int, int], needs: tuple[int, int]) -> int:
    """The side, 0 or 1, that has had fewer first cribs.

    If they are level, it is settled so that the one with more games to come ends further from even.
    """
    if balances[0] != balances[1]:
        return int(balances[1] < balances[0])
    return int((needs[1] > needs[0]) == (balances[0] >= 0))


def _with_extra_game(
    event: Event, short: int, players: Mapping[int, Pairable], clock: float, dealer: int
) -> Event:
    """A game against the computer or, over real boards, against someone whose own card is full."""
    if not event.plan.real_boards:
        return event.with_new_fixture(short, None, clock, dealer=dealer, extra=True)
    own = players[short]
    finished = [other.number for other in event.present if other.number != short and not event.current(other)]
    if not finished:
        return event
    volunteer = min(finished, key=lambda number: (own.met.get(number, 0), number == own.last_opponent))
    return event.with_new_fixture(short, volunteer, clock, dealer=dealer, extra=True)
