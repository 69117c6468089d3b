"""Who plays whom next at a club night.

Two free players are paired if the rest of the night can still be played with no more repeats, games back to
back or games against nobody than it needed before. `_cost_to_finish` prices the best way to play it out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations

# Each of these is worse than any likely number of the one before.
_LATE_CARD_SHORT = 1
_BACK_TO_BACK = 20
_REPEAT = 400
_EXTRA_GAME = 1_000_000
# The most players whose games are planned exactly. The graph grows with the square of this.
_PLANNED_EXACTLY = 16
_QUICK_PLANS = 6
# How many of those behind them in the queue a free player is tried against: more than anyone can have met.
_NEIGHBOURS = 20

Pair = tuple[int, int]
_Edge = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Pairable:
    # The games that they have still to start.
    needs: int
    free: bool = True
    # False for a late arrival, whose card may end short.
    owed: bool = True
    last_opponent: int | None = None
    met: Mapping[int, int] = field(default_factory=dict)


Pairables = Mapping[int, Pairable]


def pair(players: Pairables, *, others_coming: bool) -> list[Pair]:
    """The games to start now, with the longest wait first in `players`.

    Unless `others_coming` from a table or a break, some game is started whenever two players need one.
    """
    players = {number: player for number, player in players.items() if player.needs > 0}
    free = [number for number, player in players.items() if player.free]
    if len(free) < 2:
        return []
    least = _cost_to_finish(players)
    # Nearly always everyone who is free can simply play someone new.
    games = _new_opponents(players, free)
    if games and _cost_to_finish(_after(players, games)) <= least:
        players, free = _after(players, games), _without(free, games)
    else:
        games = []
    fallback: tuple[int, Pair] | None = None
    for game in sorted(combinations(free, 2), key=lambda game: _preference(players, game)):
        if not (players[game[0]].free and players[game[1]].free):
            continue
        price = _price_now(players, *game)
        if price + _cost_of_odd_game(players) > least and (others_coming or games):
            continue
        rest = _cost_to_finish(after := _after(players, [game]))
        if price + rest <= least:
            games.append(game)
            players, least = after, rest
        elif not (games or _only_for_latecomer(players, game, price)):
            fallback = min(fallback or (price + rest, game), (price + rest, game))
    return games or ([fallback[1]] if fallback and not others_coming else [])


def _only_for_latecomer(players: Pairables, game: Pair, price: int) -> bool:
    """Whether this is a repeat that nobody is owed."""
    return price >= _REPEAT and not any(players[number].owed for number in game)


def _preference(players: Pairables, game: Pair) -> tuple[int, int]:
    return _price_now(players, *game), -sum(players[number].needs for number in game)


def _price_now(players: Pairables, one: int, other: int) -> int:
    again = players[one].last_opponent == other or players[other].last_opponent == one
    return _REPEAT * players[one].met.get(other, 0) + _BACK_TO_BACK * again


def _new_opponents(players: Pairables, free: list[int]) -> list[Pair]:
    """As many first meetings as there can be, leaving out those who are furthest on and came free last."""
    urgency = {number: (players[number].needs + 1) * len(free) - at for at, number in enumerate(free)}
    edges = [
        (at, other_at, urgency[one] + urgency[other])
        for at, one in enumerate(free)
        for other_at, other in enumerate(free[at + 1 : at + 1 + _NEIGHBOURS], at + 1)
        if other not in players[one].met
    ]
    return [(free[one], free[other]) for one, other in _heaviest_matching(len(free), edges)]


def _without(free: list[int], games: Iterable[Pair]) -> list[int]:
    playing = {number for game in games for number in game}
    return [number for number in free if number not in playing]


def _after(players: Pairables, games: Iterable[Pair]) -> Pairables:
    after = dict(players)
    for game in games:
        for one, other in (game, game[::-1]):
            player = players[one]
            met = {**player.met, other: player.met.get(other, 0) + 1}
            after[one] = replace(player, needs=player.needs - 1, free=False, last_opponent=other, met=met)
    return after


def _price_short(player: Pairable) -> int:
    return _EXTRA_GAME if player.owed else _LATE_CARD_SHORT


def _cost_to_finish(players: Pairables) -> int:
    needs = Counter({number: player.needs for number, player in players.items() if player.needs})
    if any(_has_plan_with_no_repeat(players, needs, turn) for turn in range(_QUICK_PLANS)):
        return _cost_of_odd_game(players)
    cost = 0
    while len(needs) > _PLANNED_EXACTLY:
        cost += _REPEAT * _fill_neediest_card(players, needs)
    return cost + _least_cost(players, needs)


def _cost_of_odd_game(players: Pairables) -> int:
    """What no pairing can save: if an odd number of games is needed, some card is a game short."""
    odd = sum(player.needs for player in players.values()) % 2
    return odd and min(_price_short(player) for player in players.values() if player.needs)


def _has_plan_with_no_repeat(players: Pairables, needs: Counter[int], turn: int) -> bool:
    """A quick search, which can miss one. Each `turn` breaks ties another way."""
    needs = Counter({number: needs[number] for number in sorted(needs, key=lambda one: hash((one, turn)))})
    if needs.total() % 2:
        needs -= Counter([min(needs, key=lambda number: (_price_short(players[number]), -needs[number]))])
    while needs:
        if max(needs.values()) >= len(needs) or _fill_neediest_card(players, needs):
            return False
    return True


def _fill_neediest_card(players: Pairables, needs: Counter[int]) -> int:
    """Havel and Hakimi's step: take out the neediest player's games, against the neediest of the rest.

    Returns how many earlier meetings those games repeat.
    """
    one, *others = sorted(needs, key=needs.__getitem__, reverse=True)
    met = players[one].met
    opponents = sorted(others, key=met.__contains__)[: needs.pop(one)]
    for other in opponents:
        needs[other] -= 1
        if not needs[other]:
            del needs[other]
    return sum(met.get(other, 0) for other in opponents)


def _least_cost(players: Pairables, needs: Counter[int]) -> int:
    """Tutte's reduction to a matching.

    A player has a node for each game needed. A possible game has two joined nodes, which match each other
    if it is not played, and otherwise one node of each of its players. Two who can meet only once more are
    simply joined.
    """
    slots: dict[int, range] = {}
    size = 0
    for number, games in needs.items():
        slots[number], size = range(size, size + games), size + games
    unplayed = 4 * _EXTRA_GAME
    edges: list[_Edge] = []
    cost = sum(games * _price_short(players[number]) for number, games in needs.items())
    for one, other in combinations(needs, 2):
        for price in _prices(players, needs, one, other):
            saved = _price_short(players[one]) + _price_short(players[other]) - price
            if 1 in (needs[one], needs[other]):
                edges += [(slot, other_slot, saved) for slot in slots[one] for other_slot in slots[other]]
                continue
            edges.append((size, size + 1, unplayed))
            edges += [(size, slot, unplayed // 2 + saved // 2) for slot in slots[one]]
            edges += [(size + 1, slot, unplayed // 2 + saved - saved // 2) for slot in slots[other]]
            size, cost = size + 2, cost + unplayed
    weights = {(min(one, other), max(one, other)): weight for one, other, weight in edges}
    return cost - sum(weights[edge] for edge in _heaviest_matching(size, edges))


def _prices(players: Pairables, needs: Counter[int], one: int, other: int) -> Iterator[int]:
    """The price of each further game that two players might have. It rises, which spreads the repeats."""
    most = min(needs[one], needs[other])
    if len(needs) > 6:
        # With this many opponents to choose from, nobody needs many more games against one of them.
        most = min(most, 1 + max(needs[one], needs[other]) // (len(needs) - 4))
    apart = min(
        (needs[one] + (players[one].last_opponent != other)) // 2,
        (needs[other] + (players[other].last_opponent != one)) // 2,
    )
    for game in range(most):
        price = _REPEAT * (players[one].met.get(other, 0) + game) + _BACK_TO_BACK * (game >= apart)
        if price < _price_short(players[one]) + _price_short(players[other]):
            yield price


def _heaviest_matching(nodes: int, edges: list[_Edge]) -> list[Pair]:
    # Only a server that holds a night pays for this library's memory.
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    return sorted((min(ends), max(ends)) for ends in rustworkx.max_weight_matching(graph, weight_fn=int))
