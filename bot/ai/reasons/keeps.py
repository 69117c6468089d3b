"""Facts about the cards that a choice keeps: a throw's for the pegging, and a play's for later."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from bot.ai.options import Option
from bot.ai.reasons.causes import Cause
from bot.ai.reasons.comparison import Comparison
from bot.ai.reasons.replies import Measure, Replies, points_for, ranks
from bot.ai.simple import unseen_cards
from bot.rules import Card, Cards, View
from bot.rules.scoring import MAX_COUNT


class _Fact(NamedTuple):
    """Words with room for a figure, and how to count it from the kept cards."""

    words: str
    figure: Callable[[Cards], int]
    more_is_better: bool = True


def kept_after(view: View, throw: Option) -> Cards:
    return tuple(card for card in view.hand if card not in throw.cards)


def pegging_fact(comparison: Comparison, *, attacking: bool, compared: bool = True) -> str:
    """The first fact that favours the better throw: about scoring if `attacking`, and else about safety."""
    if not comparison.wants_points:
        return ""
    view, options = comparison.view, (comparison.better, comparison.worse)
    for fact in _for_scoring(view) if attacking else _for_safety(view):
        better, worse = (fact.figure(kept_after(view, option)) for option in options)
        if better != worse and (better > worse) == fact.more_is_better:
            against = f" (against {worse or 'none'})" if compared else ""
            return fact.words.format(better or "none") + against
    return ""


_LOW_CARDS = _Fact(
    "you keep {} of the low cards that take goes", lambda kept: sum(card.rank < 5 for card in kept)
)


def _for_scoring(view: View) -> list[_Fact]:
    unseen = unseen_cards(view)
    of_unseen = f"{{}} of the {len(unseen)} unseen cards"

    def scored_on(pile: Cards, kept: Cards) -> int:
        held = [card for card in kept if card not in pile]
        return sum(any(points_for((*pile, theirs, ours)) for ours in held) for theirs in unseen)

    def best_lead(kept: Cards) -> int:
        return max(scored_on((lead,), kept) for lead in kept)

    def run_makers(kept: Cards) -> int:
        return sum(any(_is_run(*two, card) for two in combinations(kept, 2)) for card in unseen)

    facts = [_LOW_CARDS, _Fact(f"two of your cards make a run with {of_unseen}", run_makers)]
    if view.rules.players > 2:
        return facts
    if view.dealer == view.seat:
        return [_Fact(f"you can score on a lead of {of_unseen}", partial(scored_on, ())), *facts]
    return [_Fact(f"you have a lead after which you can score on {of_unseen}", best_lead), *facts]


def _for_safety(view: View) -> list[_Fact]:
    unseen = unseen_cards(view)

    def safest_lead(kept: Cards) -> int:
        return min(sum(bool(points_for((lead, card))) for card in unseen) for lead in kept)

    lead = f"only {{}} of the {len(unseen)} unseen cards can score on your safest lead"
    facts = [
        _LOW_CARDS,
        _Fact("you keep {} of the ten-cards", lambda kept: sum(card.value == 10 for card in kept), False),
        _Fact("you have {} ranks to pick a safe card from", lambda kept: len({card.rank for card in kept})),
    ]
    return facts if view.dealer == view.seat else [_Fact(lead, safest_lead, False), *facts]


def later_facts(comparison: Comparison, replies: Replies) -> dict[Cause, str]:
    """Facts about the card that is kept for later by playing the other."""
    view, (card,), (kept,) = comparison.view, comparison.better.cards, comparison.worse.cards
    rest = [held for held in view.hand if held not in (card, kept)]
    keeps = f"Playing the {card} keeps the {kept}"

    def with_ours(test: Measure, why: str) -> str:
        mates, lost = ([held for held in rest if test(ours, held)] for ours in (kept, card))
        return f"{keeps} with the {mates[0]}, {why}." if len(mates) > len(lost) else ""

    def with_theirs(test: Measure, does: str, *, more: bool = True) -> str:
        cards, instead = ([reply for reply in replies.possible if test(ours, reply)] for ours in (kept, card))
        if len(cards) != len(instead) and (len(cards) > len(instead)) == more:
            figure = f"{len(cards) or 'none'} {replies.of_them}"
            return f"{keeps}, which {does.format(figure)}, against {len(instead) or 'none'} for the {card}."
        if likelihood := replies.likelihood(cards, instead, more=more):
            return f"{keeps}, which {does.format(ranks(cards))}, rather than {ranks(instead)}. {likelihood}"
        return ""

    def in_a_run(ours: Card, reply: Card) -> bool:
        return any(_is_run(ours, held, reply) for held in rest)

    go = with_ours(partial(_add_to, 11), "which add to 11, for 31 with two ten-cards")
    if kept.value < card.value:
        go = f"{keeps}, which fits on counts up to {MAX_COUNT - kept.value}, for a go or 31 later."
    safety = with_theirs(lambda *cards: points_for(cards), "lets {} score if led later", more=False)
    choice, narrower = (len({held.rank for held in (*rest, ours)}) for ours in (kept, card))
    if choice > narrower:
        safety = f"{keeps}, and so {choice} ranks to pick a safe card from, against {narrower}."
    five = with_ours(partial(_add_to, 5), "which add to 5, for fifteen with a ten-card")
    return {
        Cause.GO: go,
        Cause.LATER_PAIRS: with_ours(_are_paired, "for a pair later") or with_theirs(_are_paired, "pairs {}"),
        Cause.LATER_RUNS: with_theirs(in_a_run, "could later give you a run with {}"),
        Cause.LATER_FIFTEENS: five or with_theirs(partial(_add_to, 15), "makes fifteen with {}"),
        Cause.LATER_REPLIES: safety,
    }


def _add_to(total: int, first: Card, second: Card) -> bool:
    return first.value + second.value == total


def _are_paired(first: Card, second: Card) -> bool:
    return first.rank == second.rank


def _is_run(*three: Card) -> bool:
    low, middle, high = sorted(card.rank for card in three)
    return low + 2 == middle + 1 == high
