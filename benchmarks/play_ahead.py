"""What Play ahead saves and what it costs, in relaxed two-player games: `python -m benchmarks.play_ahead`.

A visit is a run of one person's moves with no wait between them, as in `benchmarks.visits`. Both players
discard, and play when they are asked, as `--level` would. Before leaving they put their cards in order by
a rule of thumb that uses only their own view.

Visits are counted with both playing ahead. For the cost, one plays ahead and the other chooses every card.
Each hand's play is then run again with both choosing every card. The cost is the difference in that
player's pegging less the opponent's, added up over a game.
"""

import argparse
from statistics import mean, stdev
from typing import NamedTuple

from bot.ai import Level, choose
from bot.rules import Cards, Game, Phase, Play, View, apply, view
from bot.tables import ahead_changes, moves, seating, steps
from bot.tables.model import Seat, Table
from bot.tables.setup import Options

# A lead under five cannot be made 15, and a five is the easiest to make it.
_LEADS = (4, 3, 2, 1, 13, 12, 11, 10, 9, 8, 7, 6, 5)


class Habit(NamedTuple):
    # How many cards are put in order at a visit.
    cards: int
    score_first: bool
    ask_if_they_score: bool


HABITS = {
    "the next card, with both conditions": Habit(1, True, True),
    "every card, with both conditions": Habit(4, True, True),
    "every card, with no condition": Habit(4, False, False),
}


def in_order(seen: View) -> Cards:
    """The pone's lead, if it is still to come, and then from high to low with fives last."""
    order = sorted(seen.hand, key=lambda card: (card.rank == 5, -card.rank))
    if seen.phase is Phase.DISCARD and seen.seat != seen.dealer:
        lead = min(seen.hand, key=lambda card: _LEADS.index(card.rank))
        order = [lead, *(card for card in order if card != lead)]
    return tuple(order)


def played_ahead(table: Table, seat: int, habit: Habit) -> Table:
    """The table after the taps of someone with this habit."""
    seen = len(table.game.log)
    table = ahead_changes.cancel(table, seat)
    table = ahead_changes.set_score_first(table, seat, seen, wanted=habit.score_first)
    table = ahead_changes.set_asking(table, seat, seen, wanted=habit.ask_if_they_score)
    for card in in_order(table.view(seat))[: habit.cards]:
        table = ahead_changes.set_card(table, seat, seen, table.game.dealt[seat].index(card), wanted=True)
    return table


def moved(table: Table, seat: int, level: Level) -> Table:
    slots = [table.game.dealt[seat].index(card) for card in choose(table.view(seat), level)]
    if table.game.phase is Phase.DISCARD:
        return moves.throw(table, seat, sum(1 << slot for slot in slots))
    return moves.play_slot(table, seat, slots[0], moves.cards_laid(table, seat))


def chosen_in_turn(game: Game, level: Level) -> Game:
    while game.phase is Phase.PLAY:
        seat = game.waiting[0]
        game = apply(game, Play(seat, *choose(view(game, seat), level)))
    return game


def play(number: int, habits: dict[int, Habit], level: Level, *, costed: bool) -> tuple[int, int]:
    """A game's visits, and the points that the first seat gave up. `habits` is by seat."""
    setup = Options(pace="relaxed").resolve()
    seats = (Seat("A", 1), Seat("B", 2))
    table = seating.start_if_full(Table(1, 1, 1, setup, seats, Game(setup.rules), "visits", "", 0), number)
    visits, cost, present, in_turn = 0, 0, None, table.game
    while table.game.result is None:
        before = table.game
        if (seat := steps.stepping_seat(table)) is not None:
            table = steps.routine_step(table, seat)
        else:
            if present is not None and present in habits and ahead_changes.may_change(table, present):
                table = played_ahead(table, present, habits[present])
            seat = present if present in table.awaited else table.awaited[0]
            visits, present = visits + (seat != present), seat
            table = moved(table, seat, level)
        table = ahead_changes.without_spent(table)
        game = table.game
        if costed and before.phase is Phase.DISCARD and game.phase is Phase.PLAY:
            in_turn = chosen_in_turn(game, level)
        elif costed and before.phase is Phase.PLAY and game.phase is not Phase.PLAY:
            cost += (in_turn.scores[0] - in_turn.scores[1]) - (game.scores[0] - game.scores[1])
    return visits, cost


def told(figures: list[int]) -> str:
    """The mean, with its 95% interval."""
    return f"{mean(figures):5.1f} ±{1.96 * stdev(figures) / len(figures) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--level", type=Level, default=Level.MEDIUM)
    parser.add_argument("--habit", choices=HABITS, action="append")
    args = parser.parse_args()
    games = range(args.first, args.first + args.games)
    for name in args.habit or HABITS:
        habit = HABITS[name]
        visits = [play(number, {0: habit, 1: habit}, args.level, costed=False)[0] for number in games]
        costs = [play(number, {0: habit}, args.level, costed=True)[1] for number in games]
        print(f"{told(visits)} visits, and {told(costs)} points a game, for {name}", flush=True)


if __name__ == "__main__":
    main()
