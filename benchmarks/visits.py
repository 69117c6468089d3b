"""How often people must come back to a relaxed two-player game: `python -m benchmarks.visits`.

A visit is a run of one person's moves with no wait between them. Of two who must both discard, whoever is
already there goes first.
"""

import argparse
from statistics import mean

from bot.ai import Level, choose
from bot.rules import Game, Phase
from bot.tables import seating, steps
from bot.tables.model import Seat, Table
from bot.tables.setup import Options


def visits(number: int, *, auto_play: bool = False, show_apart: bool = False) -> int:
    """With `show_apart`, the next hand is dealt after the show's reader has gone."""
    setup = Options(pace="relaxed").resolve()
    seats = (Seat("A", 1, auto_play=auto_play), Seat("B", 2, auto_play=auto_play))
    table = seating.start_if_full(Table(1, 1, 1, setup, seats, Game(setup.rules), "visits", "", 0), number)
    count, present = 0, None
    while table.game.result is None:
        if (seat := steps.stepping_seat(table)) is not None:
            if show_apart and table.game.phase is Phase.DEAL:
                present = None
            table = steps.routine_step(table, seat)
            continue
        seat = present if present in table.awaited else table.awaited[0]
        count, present = count + (seat != present), seat
        table = steps.choose_for(table, seat, choose(table.view(seat), Level.MEDIUM))
    return count


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = range(parser.parse_args().games)
    for name, options in (
        ("the show and the discard apart", {"show_apart": True}),
        ("together", {}),
        ("together, with auto_play", {"auto_play": True}),
    ):
        print(f"{mean(visits(number, **options) for number in games):5.1f} visits with {name}")
