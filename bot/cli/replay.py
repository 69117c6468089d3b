"""Tell a recorded game again, and check its deals against its seed."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.rules import Game, history, view
from bot.rules.cards import spell
from bot.rules.errors import BadRecord
from bot.rules.events import Dealt
from bot.rules.fields import MAX_BYTES
from bot.rules.replay import Replay, replay
from bot.runtime.text import printable
from bot.tables.ui.commentary import Commentary


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a record from /cribbage export")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def main(args: argparse.Namespace) -> int:
    status = 0
    for path in args.files:
        try:
            with path.open("rb") as file:
                replayed = replay(file.read(MAX_BYTES + 1))
        except (BadRecord, OSError) as error:
            reason = f"cannot be read ({error.strerror})" if isinstance(error, OSError) else str(error)
            print(f"{path}: {reason}", file=sys.stderr)
            if args.json:
                print(json.dumps({"scores": None, "winner": None, "error": reason}))
            status = 1
        else:
            print(_summary(replayed) if args.json else "\n".join(_narrate(replayed)))
    return status


def _summary(replayed: Replay) -> str:
    game = replayed.game
    winner = game.result.winner if game.result else None
    verified = replayed.seal is not None
    return json.dumps({"scores": game.scores, "winner": winner, "deals": game.deal, "verified": verified})


def _narrate(replayed: Replay) -> Iterator[str]:
    game = replayed.game
    names = [printable(name) for name in replayed.names] or [f"Seat {n}" for n in range(game.rules.players)]

    def told(position: Game) -> Commentary:
        return Commentary(view(position), names, markdown=False)

    opening, *deals = [*(past for past, event in history(game) if isinstance(event, Dealt)), game]
    yield from told(opening).cut()
    for position in deals:
        said = told(position)
        yield f"\nDeal {position.deal}: {names[position.dealer]}'s crib"
        for name, dealt, discards in zip(names, position.dealt, position.discards, strict=True):
            yield f"{name} is dealt {spell(dealt)}" + (f" and discards {spell(discards)}" if discards else "")
        yield from (*said.pegging(), *said.show(), said.scores())
    yield "\n" + " ".join(told(game).result() or ["The record stops before the end of the game."])
    if replayed.seal:
        yield f"Every cut and deal matches the seed. Compare its seal with the lobby's: {replayed.seal}"
    else:
        yield "This record has no seed, so its deals were not checked against one."
