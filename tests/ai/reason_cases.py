"""Positions from seeded games, and the coach's words on them as the checker takes them."""

import random

from bot.ai import explain, hint, rank_options
from bot.rules import history, view
from bot.rules.events import CountEnded, Discarded, Played, SaidGo
from tests.ai.reason_checker import Case, Row, check, check_board

ENDGAME = 100  # with a side on this or more


def positions(game):
    """Each real choice of a finished game: the view, and what the other player keeps and throws."""
    states = [*history(game)]
    thrown = {
        (before.deal, event.seat): event.cards for before, event in states if isinstance(event, Discarded)
    }
    for before, event in states:
        if isinstance(event, Discarded | Played):
            seen, throw = view(before, event.seat), thrown[before.deal, 1 - event.seat]
            if len({card.rank for card in seen.legal}) > 1:
                yield seen, [card for card in before.held[1 - event.seat] if card not in throw], throw


def names(cards):
    return [*map(str, cards)]


def case_of(seen, advice, their_hand=(), their_throw=()):
    marks = {SaidGo: "go", CountEnded: "end"}
    turns = [
        (event.seat == seen.seat, marks.get(type(event)) or str(event.card))
        for event in seen.log
        if isinstance(event, Played | SaidGo | CountEnded)
    ]
    return Case(
        target=seen.rules.target,
        scores=(seen.scores[seen.seat], seen.scores[1 - seen.seat]),
        dealer=seen.dealer == seen.seat,
        hand=names(seen.hand),
        thrown=names(seen.discards),
        starter=seen.starter and str(seen.starter),
        turns=turns,
        rows={
            frozenset(names(option.cards)): Row(option.chance, option.skunk, option.skunked, option.crib)
            for option in advice.options
        },
        best=names(advice.best.cards),
        their_hand=names(their_hand),
        their_throw=names(their_throw),
    )


def verdicts(seen, their_hand, their_throw):
    """The checker's verdicts on the advice, the hint, and the review of a choice picked at random."""
    advice = rank_options(seen)
    case = case_of(seen, advice, their_hand, their_throw)
    judged = explain(seen, random.Random(str(seen.hand)).choice(advice.options).cards)
    on_advice = check(case, advice.reason)
    on_advice.faults += check_board(case, advice.board)
    return {
        "advice": on_advice,
        "hint": check(case, hint(seen).reason),
        "review": check(case, judged.reason, names(judged.chosen.cards) if judged.is_slip else None),
    }
