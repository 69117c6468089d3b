"""Count a hand."""

import argparse
import sys

from bot.coaching.reading.shown import read_shown
from bot.rules import RuleError
from bot.tables.ui.calls import breakdown, spoken


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", help='four cards and then the starter, like "5-5-J-Q cut 5"')
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--crib", action="store_true", help="count as a crib, where a flush needs all five")
    kind.add_argument("--five-card", action="store_true", help="three cards and the starter")


def main(args: argparse.Namespace) -> int:
    try:
        counted = read_shown(" ".join(args.cards), crib=args.crib, five_card=args.five_card)
    except RuleError as error:
        print(error, file=sys.stderr)
        return 1
    heading = f"{counted}{', in the crib' if counted.crib else ''}"
    print(heading, *(f"  {line}" for line in breakdown(counted.score, counted.spell)), sep="\n")
    print(f"{spoken(counted.score).capitalize()}. {counted.assumed}".strip())
    print(f"Total: {counted.score.total}")
    return 0
