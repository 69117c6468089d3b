"""Why one choice beats another, from the seat's own view alone.

`causes` finds what accounts for the gap between the two. `throws` and `plays` then give a fact for each
large cause, and only one that favours the better choice. `benchmarks/reasons.py` checks the sentences.
"""

from collections.abc import Sequence

from bot.ai.formats import point_sign
from bot.ai.options import Option
from bot.ai.reasons import causes, plays, throws
from bot.ai.reasons.comparison import Comparison, sentences
from bot.ai.simple import goes_out, points_now
from bot.rules import View
from bot.rules.cards import spell


def compare(view: View, better: Option, worse: Option) -> str:
    """Why one option beats another. It must be clearly better, as `Option.beats` tells."""
    if settled := _settles_the_game(view, better, worse):
        return settled
    comparison = Comparison(view, better, worse)
    explain = plays.explain if view.starter else throws.in_figures
    return explain(comparison, causes.by_chance(comparison))


def for_best(view: View, options: Sequence[Option]) -> str:
    """Why the first option beats the nearest one that is clearly worse."""
    best = options[0]
    rivals = [option for option in options if _ranks(option) != _ranks(best)]
    if settled := _settles_the_game(view, best, min(options, key=lambda option: option.skunks_worth)):
        return settled
    pegs = plays.pegs(view, best.cards[0]) if view.starter else ""
    if not rivals:
        return sentences("It is the only rank that you can play.", pegs)
    worse = [option for option in rivals if best.beats(option)]
    if not worse:
        return sentences(_all_level(view), pegs)
    level = next((option for option in rivals if not best.beats(option)), None)
    as_good = f"{_named(view, level)} is about as good." if level else ""
    return sentences(compare(view, best, worse[0]), as_good)


def for_newcomer(view: View, options: Sequence[Option]) -> str:
    """Like `for_best`, with no averages. A throw is set against a middling one, and not the runner-up."""
    if view.starter:
        return for_best(view, options)
    worse = [option for option in options if options[0].beats(option)]
    if not worse:
        return _all_level(view)
    comparison = Comparison(view, options[0], worse[len(worse) // 2])
    return throws.in_cards(comparison, causes.by_chance(comparison))


def _settles_the_game(view: View, better: Option, worse: Option) -> str:
    """The reason, if one of the cards decides the game and no skunk is at stake between them."""
    if view.starter is None:
        return ""
    card, other = better.cards[0], worse.cards[0]
    if point_sign(view.rules) > 0 and goes_out(view, card):
        return f"The {card} {plays.what_it_pegs(view, card)}, and wins the game."
    if point_sign(view.rules) < 0 and goes_out(view, other) and not goes_out(view, card):
        loses = f"The {other} would peg {points_now(view, other)} and lose the game."
        return sentences(loses, plays.pegs(view, card))
    if better.certain and not (better.beats(worse) and better.skunk > worse.skunk):
        sure = f"After the {card} you win the game, whatever the hidden cards are."
        return sentences(sure, plays.pegs(view, card))
    return ""


def _all_level(view: View) -> str:
    return f"From here every {'card' if view.starter else 'throw'} wins about as often."


def _named(view: View, option: Option) -> str:
    return f"{'The' if view.starter else 'Throwing'} {spell(option.cards)}"


def _ranks(option: Option) -> list[int]:
    return sorted(card.rank for card in option.cards)
