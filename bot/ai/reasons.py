"""Why one choice beats another. A reason names what decided it, from the seat's own view alone."""

from collections.abc import Sequence

from bot.ai import causes, play_reasons, throw_reasons
from bot.ai.options import SLIP, Option
from bot.rules import View
from bot.rules.cards import spell


def compare(view: View, better: Option, worse: Option, *, figures: bool = True) -> str:
    if view.starter and (sure := play_reasons.certainty(view, better, worse)):
        return sure
    if better.chance - worse.chance < SLIP:
        return f"{spell(better.cards)} and {spell(worse.cards)} win about equally often."
    shares = causes.by_chance(view, better, worse)
    if view.starter:
        return play_reasons.explain(view, better, worse, shares, figures=figures)
    return throw_reasons.in_figures(view, better, worse, shares)


def for_best(view: View, options: Sequence[Option], *, figures: bool = True) -> str:
    """Why the first option beats the nearest one that is clearly worse."""
    best = options[0]
    rivals = [option for option in options if _ranks(option) != _ranks(best)]
    if view.starter and (sure := play_reasons.certainty(view, best, options[-1])):
        return sure
    if not rivals:
        return "It is the only rank that you can play."
    worse = _clearly_worse(best, rivals)
    if not worse:
        return play_reasons.all_alike(view, best) if view.starter else throw_reasons.ALL_ALIKE
    as_good = "" if worse[0] is rivals[0] else f" {spell(rivals[0].cards)} is about as good."
    return compare(view, best, worse[0], figures=figures) + as_good


def for_newcomer(view: View, options: Sequence[Option]) -> str:
    """The same in cards, with no decimals. A throw is set against a middling one, and not the runner-up."""
    if view.starter:
        return for_best(view, options, figures=False)
    best = options[0]
    if not (worse := _clearly_worse(best, options)):
        return throw_reasons.ALL_ALIKE
    return throw_reasons.in_cards(view, best, causes.by_chance(view, best, worse[len(worse) // 2]))


def _clearly_worse(best: Option, options: Sequence[Option]) -> list[Option]:
    return [option for option in options if best.chance - option.chance >= SLIP]


def _ranks(option: Option) -> list[int]:
    return sorted(card.rank for card in option.cards)
