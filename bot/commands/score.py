"""Count a hand."""

import argparse
import sys

from bot.rules import RuleError, score_hand
from bot.rules.cards import spell
from bot.rules.scoring import read_hand
from bot.ui.screens.calls import breakdown, spoken


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", help='four cards and then the starter, like "5c 5d 5s jh 5h"')
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--crib", action="store_true", help="count as a crib, where a flush needs all five")
    kind.add_argument("--five-card", action="store_true", help="three cards and the starter")


def main(args: argparse.Namespace) -> int:
    try:
        hand, starter = read_hand(" ".join(args.cards), 3 if args.five_card else 4)
    except RuleError as error:
        print(error, file=sys.stderr)
        return 1
    score = score_hand(hand, starter, args.crib)
    print(f"{spell(hand)}, with {starter}", *(f"  {line}" for line in breakdown(score)), sep="\n")
    print(f"{spoken(score).capitalize()}.\nTotal: {score.total}")
    return 0
