"""Who plays whom next at a club night.

Two free players are paired if the rest of the night can still be played with no more repeats, games back to
back or games against nobody than it needed before. `_cost_to_finish` prices the best way to play it out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations

# The price of each flaw in a night. Each costs more than any likely number of the one before.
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
    # Whether they must get a full card. False for a late arrival, whose card may end short.
    owed: bool = True
    last_opponent: int | None = None
    met: Mapping[int, int] = field(default_factory=dict)


Pairables = Mapping[int, Pairable]


def pair(players: Pairables, *, others_coming: bool) -> list[Pair]:
    """The games to start now, with the longest wait first in `players`.

    Unless `others_coming` from a table or a break, some game is started whenever two players need one.

    >>> pair({1: Pairable(needs=1), 2: Pairable(needs=1)}, others_coming=False)
    [(1, 2)]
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
    """Whether this game repeats a meeting between two late arrivals, whose cards may end short instead."""
    return price >= _REPEAT and not any(players[number].owed for number in game)


def _preference(players: Pairables, game: Pair) -> tuple[int, int]:
    return _price_now(players, *game), -sum(players[number].needs for number in game)


def _price_now(players: Pairables, first: int, second: int) -> int:
    again = players[first].last_opponent == second or players[second].last_opponent == first
    return _REPEAT * players[first].met.get(second, 0) + (_BACK_TO_BACK if again else 0)


def _new_opponents(players: Pairables, free: list[int]) -> list[Pair]:
    """As many first meetings as there can be, leaving out those who are furthest on and came free last."""
    urgency = {number: (players[number].needs + 1) * len(free) - at for at, number in enumerate(free)}
    edges = [
        (at, second_at, urgency[first] + urgency[second])
        for at, first in enumerate(free)
        for second_at, second in enumerate(free[at + 1 : at + 1 + _NEIGHBOURS], at + 1)
        if second not in players[first].met
    ]
    return [(free[first], free[second]) for first, second in _heaviest_matching(len(free), edges)]


def _without(free: list[int], games: Iterable[Pair]) -> list[int]:
    playing = {number for game in games for number in game}
    return [number for number in free if number not in playing]


def _after(players: Pairables, games: Iterable[Pair]) -> Pairables:
    after = dict(players)
    for game in games:
        for first, second in (game, game[::-1]):
            player = players[first]
            met = {**player.met, second: player.met.get(second, 0) + 1}
            after[first] = replace(player, needs=player.needs - 1, free=False, last_opponent=second, met=met)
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
    """The cost that no pairing can avoid: if an odd number of games is needed, some card is a game short."""
    odd = sum(player.needs for player in players.values()) % 2
    return odd and min(_price_short(player) for player in players.values() if player.needs)


def _has_plan_with_no_repeat(players: Pairables, needs: Counter[int], turn: int) -> bool:
    """Whether a quick search, which can miss one, finds a plan with no repeats. `turn` varies it."""
    shuffled = sorted(needs, key=lambda number: hash((number, turn)))
    needs = Counter({number: needs[number] for number in shuffled})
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
    first, *others = sorted(needs, key=needs.__getitem__, reverse=True)
    met = players[first].met
    opponents = sorted(others, key=met.__contains__)[: needs.pop(first)]
    for second in opponents:
        needs[second] -= 1
        if not needs[second]:
            del needs[second]
    return sum(met.get(second, 0) for second in opponents)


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
    for first, second in combinations(needs, 2):
        for price in _prices(players, needs, first, second):
            saved = _price_short(players[first]) + _price_short(players[second]) - price
            if 1 in (needs[first], needs[second]):
                edges += [(slot, other, saved) for slot in slots[first] for other in slots[second]]
                continue
            edges.append((size, size + 1, unplayed))
            edges += [(size, slot, unplayed // 2 + saved // 2) for slot in slots[first]]
            edges += [(size + 1, slot, unplayed // 2 + saved - saved // 2) for slot in slots[second]]
            size, cost = size + 2, cost + unplayed
    weights = {(min(first, second), max(first, second)): weight for first, second, weight in edges}
    return cost - sum(weights[edge] for edge in _heaviest_matching(size, edges))


def _prices(players: Pairables, needs: Counter[int], first: int, second: int) -> Iterator[int]:
    """The price of each further game that two players might have. It rises, which spreads the repeats."""
    most = min(needs[first], needs[second])
    if len(needs) > 6:
        # With this many opponents to choose from, nobody needs many more games against one of them.
        most = min(most, 1 + max(needs[first], needs[second]) // (len(needs) - 4))
    apart = min(
        (needs[first] + (players[first].last_opponent != second)) // 2,
        (needs[second] + (players[second].last_opponent != first)) // 2,
    )
    for game in range(most):
        price = _REPEAT * (players[first].met.get(second, 0) + game)
        if game >= apart:
            price += _BACK_TO_BACK
        if price < _price_short(players[first]) + _price_short(players[second]):
            yield price


def _heaviest_matching(nodes: int, edges: list[_Edge]) -> list[Pair]:
    # Imported here, so that only a bot that runs a night pays for this library's memory.
    try:
        import rustworkx
    except ModuleNotFoundError:
        return _heaviest_matching_in_python(edges)

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    return sorted((min(ends), max(ends)) for ends in rustworkx.max_weight_matching(graph, weight_fn=int))


def _heaviest_matching_in_python(edges: list[_Edge]) -> list[Pair]:
    """Slower, for Windows on ARM, which has no rustworkx."""
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return sorted((min(ends), max(ends)) for ends in networkx.max_weight_matching(graph))
