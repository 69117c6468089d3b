"""Rank every discard from five or six cards."""

import argparse
import sys

from bot.ai import advise
from bot.ai.coach import rules_for
from bot.coaching.assumptions import read_dealt
from bot.coaching.ui.advice_words import Wording
from bot.rules import RuleError
from bot.rules.options import TARGETS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", help='the cards dealt, like "5h 5c jd qs 2c 9h" or 2-5-5-9-x-x')
    parser.add_argument("--crib", choices=("mine", "theirs"), help="whose crib it is (default: show both)")
    parser.add_argument("--my-score", type=int, default=0, metavar="N")
    parser.add_argument("--their-score", type=int, default=0, metavar="N")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), help="default: 2 for six cards, 3 for five")
    parser.add_argument("--alone", action="store_true", help="four players without partners")
    parser.add_argument("--target", type=int, choices=TARGETS, help="default: 121, or 61 for five-card")


def main(args: argparse.Namespace) -> int:
    try:
        reading = read_dealt(" ".join(args.cards))
        rules = rules_for(len(reading.cards), args.players, alone=args.alone, target=args.target)
        cribs = [args.crib == "mine"] if args.crib else [True, False]
        answers = [advise(reading.cards, own, args.my_score, args.their_score, rules) for own in cribs]
    except RuleError as error:
        print(error, file=sys.stderr)
        return 1
    game = "five-card" if rules.five_card else f"{rules.players} players{' in pairs' * rules.partners}"
    for own, advice in zip(cribs, answers, strict=True):
        position = f"{'Your' if own else 'Their'} crib, {game}, {args.my_score} to {args.their_score}"
        _print_throws(position, Wording(reading, advice), own)
    if reading.assumed:
        print(reading.assumed)
    print("Figures are averages. Pegging is your points less theirs.")
    if answers[0].estimate:
        print("In this format the crib, the pegging and the chance of winning are estimates.")
    return 0


def _print_throws(position: str, wording: Wording, own_crib: bool) -> None:
    best = wording.spell(wording.advice.best.cards)
    print(f"{position}: throw {best}")
    print(f"{'Throw':<9}{'Keep':<17}{'Hand':>6}{'Crib':>7}{'Pegging':>9}{'Win':>8}")
    for option in wording.options:
        crib = option.crib if own_crib else -option.crib
        figures = f"{option.hand:6.2f}{crib:+7.2f}{option.pegging:+9.2f}{option.chance:8.1%}"
        print(f"{wording.spell(option.cards):<9}{wording.kept(option):<17}{figures}")
    print(f"Throw {best}. {wording.reason}", end="\n\n")
