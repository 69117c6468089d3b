"""Sorting a slip by the habit that it shows."""

from enum import StrEnum

from bot.ai import Mistake
from bot.rules import Card, Cards, score_play

# Near the end, a slip that averages this many points more than the best was wrong only for the scores.
_MORE_POINTS = 0.05


class Habit(StrEnum):
    """A kind of slip that a player repeats. The values are stored."""

    WEAK_HAND = "weak-hand"
    FEEDS_CRIB = "feeds-crib"
    STARVES_CRIB = "starves-crib"
    PEGS_BADLY = "pegs-badly"
    IGNORES_SCORE = "ignores-score"
    MISSES_POINTS = "misses-points"
    GRABS_POINTS = "grabs-points"
    RISKY_LEAD = "risky-lead"
    FIVE_OR_21 = "five-or-21"
    OPENS_RUN = "opens-run"
    CARD_ORDER = "card-order"


def habit_of(slip: Mistake) -> Habit | None:
    """The habit that a slip shows. None in lowball, where the usual advice is reversed."""
    rules = slip.view.rules
    if rules.definition.first_out_loses:
        return None
    endgame = any(rules.nearly_out(score, side) for side, score in enumerate(slip.view.scores))
    if endgame and slip.chosen.points > slip.better.points + _MORE_POINTS:
        return Habit.IGNORES_SCORE
    return _in_discarding(slip) if slip.view.starter is None else _in_pegging(slip)


def _in_discarding(slip: Mistake) -> Habit:
    view, better, chosen = slip.view, slip.better, slip.chosen
    losses = {Habit.WEAK_HAND: better.hand - chosen.hand, Habit.PEGS_BADLY: better.pegging - chosen.pegging}
    if view.rules.side_of(view.dealer) == view.rules.side_of(view.seat or 0):
        losses[Habit.STARVES_CRIB] = better.crib - chosen.crib
    else:
        losses[Habit.FEEDS_CRIB] = chosen.crib - better.crib
    return max(losses, key=losses.__getitem__)


def _in_pegging(slip: Mistake) -> Habit:
    pile, (better,), (chosen,) = slip.view.pile, slip.better.cards, slip.chosen.cards
    missed = score_play((*pile, better)).total - score_play((*pile, chosen)).total
    if missed:
        return Habit.MISSES_POINTS if missed > 0 else Habit.GRABS_POINTS
    if slip.view.count + chosen.value in (5, 21) and better.value != chosen.value:
        return Habit.FIVE_OR_21
    if not pile:
        return Habit.RISKY_LEAD
    return Habit.OPENS_RUN if _near(pile, chosen) and not _near(pile, better) else Habit.CARD_ORDER


def _near(pile: Cards, card: Card) -> bool:
    return abs(pile[-1].rank - card.rank) in (1, 2)
