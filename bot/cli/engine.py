"""Play as an engine: one position a line in, one move a line out."""

import argparse
import os
import sys
from dataclasses import replace

from bot.ai import Level, choose
from bot.ai.protocol import read_request, write_cards
from bot.rules import RuleError, Rules


def configure(parser: argparse.ArgumentParser) -> None:
    levels = [level.value for level in Level]
    parser.add_argument("--level", choices=levels, default=Level.EXPERT.value, help="default: expert")
    parser.add_argument(
        "--game-points", action="store_true", help="2 for a win and 3 for a skunk, as at a club"
    )


def main(args: argparse.Namespace) -> int:
    """A bad line is answered with `error:` and the reason, and makes the exit status 1 at the end."""
    # The arrays are small, and more threads only slow them down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = 0
    for line in sys.stdin:
        if not line.strip():
            continue
        try:
            view = replace(read_request(line), rules=Rules(game_points=args.game_points))
            reply = write_cards(choose(view, Level(args.level)))
        except RuleError as error:
            reply, status = f"error: {error}", 1
        print(reply, flush=True)
    return status
