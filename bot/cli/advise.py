"""Rank every discard from five or six cards, or every card that you can play."""

import argparse
import sys

from bot.ai import rank_options
from bot.coaching.reading.asking import Asking, Crib
from bot.coaching.reading.dealt import read_positions
from bot.coaching.ui.advice_words import Wording
from bot.coaching.ui.words import chance_of
from bot.rules import RuleError, Variant
from bot.rules.options import TARGETS


def configure(parser: argparse.ArgumentParser) -> None:
    cards = 'the cards dealt, like "5h 5c jd qs 2c 9h" or 2-5-5-9-x-x; in the play, those that you hold'
    parser.add_argument("cards", nargs="+", help=cards)
    parser.add_argument("--crib", choices=[*map(str, Crib)], help="whose crib it is (default: show both)")
    parser.add_argument("--my-score", type=int, default=0, metavar="N")
    parser.add_argument("--their-score", type=int, default=0, metavar="N")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), help="default: 2, or 3 if dealt five cards")
    parser.add_argument("--alone", action="store_true", help="four players without partners, or the captain")
    parser.add_argument("--target", type=int, choices=TARGETS, help="default: 121, or 61 for five-card")
    parser.add_argument("--variant", choices=[*map(str, Variant)])
    parser.add_argument(
        "--game-points", action="store_true", help="2 for a win and 3 for a skunk, as at a club"
    )
    played = 'for a card to play: every card played in this hand, in order, like "6c 5d 10h"'
    parser.add_argument("--played", nargs="+", default=[], metavar="CARD", help=played)
    parser.add_argument("--starter", metavar="CARD", help="for a card to play; alone, it asks what to lead")


def main(args: argparse.Namespace) -> int:
    asking = Asking(
        " ".join(args.cards),
        args.crib and Crib(args.crib),
        (args.my_score, args.their_score),
        args.players,
        False if args.alone else None,
        args.target,
        args.variant and Variant(args.variant),
        " ".join(args.played),
        args.starter,
        args.game_points,
    )
    try:
        readings = [
            [Wording(reading, view, rank_options(view)) for view in views]
            for reading, views in read_positions(asking)
        ]
    except RuleError as error:
        print(error, file=sys.stderr)
        return 1
    if len(readings) == 1:
        _print_advice(readings[0])
        return 0
    # A terminal has no buttons to ask with.
    print(f"Which do you mean? That can be read in {len(readings)} ways, and each is answered.")
    for number, answers in enumerate(readings, 1):
        print(f"\n{number}. {answers[0].meaning}")
        _print_advice(answers)
    return 0


def _print_advice(answers: list[Wording]) -> None:
    for wording in answers:
        print(wording.headline)
        (_print_cards if wording.view.starter else _print_throws)(wording)
        best = wording.spell(wording.advice.best.cards)
        _print_lines(f"{wording.verb.capitalize()} {best}. {wording.reason}", wording.board)
        print()
    first = answers[0]
    _print_lines(first.played, first.question, first.reading.assumed, first.key)


def _print_throws(wording: Wording) -> None:
    skunk = wording.skunk_aim.capitalize()
    print(f"{'Throw':<9}{'Keep':<17}{'Hand':>6}{'Crib':>7}{'Pegging':>9}{'Win':>8}{skunk:>8}".rstrip())
    for option in wording.options:
        figures = f"{option.hand:6.2f}{wording.crib(option):+7.2f}{option.pegging:+9.2f}{option.chance:8.1%}"
        cards = f"{wording.spell(option.cards):<9}{wording.kept(option):<17}"
        print(f"{cards}{figures}{wording.skunk_chance(option):>8}".rstrip())


def _print_cards(wording: Wording) -> None:
    print(f"{'Play':<6}{'Pegging':>9}{'Win':>8}{wording.skunk_aim.capitalize():>8}".rstrip())
    for option in wording.options:
        figures = f"{option.pegging:+9.2f}{chance_of(option):>8}{wording.skunk_chance(option):>8}"
        print(f"{wording.spell(option.cards):<6}{figures}".rstrip())


def _print_lines(*lines: str) -> None:
    print(*filter(None, lines), sep="\n")
