"""The cause of a card in the play, in words."""

from bot.ai.causes import Cause, Shares
from bot.ai.formats import point_sign
from bot.ai.options import Option
from bot.ai.phrases import HOME_STRAIGHT, NOTICEABLE, at_these_scores, listed, needs
from bot.ai.simple import follower, goes_out, is_ours, points_now, unseen_cards
from bot.rules import Card, Kind, View, score_play
from bot.rules.cards import rank_label, spell
from bot.rules.scoring import MAX_COUNT

_PAIRS = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}


def certainty(view: View, better: Option, worse: Option) -> str:
    """The reason, if one of the cards settles the game. Otherwise empty."""
    (card,), (other,) = better.cards, worse.cards
    if point_sign(view.rules) < 0:
        if goes_out(view, other) and not goes_out(view, card):
            return f"{other} pegs {points_now(view, other)} and loses the game, where {card} stays short."
    elif goes_out(view, card):
        now = score_play((*view.pile, card)).total
        pegs = now if now >= needs(view)[0] else f"{now + 1} with the go"
        return f"{card} pegs {pegs} and wins the game."
    return f"After {card} you win the game, whatever the hidden cards are." * better.certain


def all_alike(view: View, best: Option) -> str:
    (card,) = best.cards
    if point_sign(view.rules) > 0 and points_now(view, card):
        return f"{card} {_scores(view, card)}, though from here every card wins about as often."
    return "From here every card wins about as often."


def explain(view: View, better: Option, worse: Option, shares: Shares, *, figures: bool) -> str:
    (card,), (other,), sign = better.cards, worse.cards, point_sign(view.rules)
    now, instead, cause = points_now(view, card), points_now(view, other), next(iter(shares))
    if cause is Cause.POINTS_NOW and sign > 0:
        return f"{card} {_scores(view, card)}, where {other} pegs {instead or 'nothing'}."
    if cause is Cause.POINTS_NOW:
        return f"{card} pegs {f'only {now}' if now else 'nothing'}, where {other} makes you take {instead}."
    price = f"The {instead} that {other} pegs comes at a price. " * (sign > 0 and instead > now)
    return price + (
        _reply(view, card, other) if cause is Cause.REPLY else _later(view, better, worse, figures)
    )


def _scores(view: View, card: Card) -> str:
    score = score_play((*view.pile, card))
    names = {Kind.RUN: "a run"}
    made = [
        _PAIRS[item.points] if item.kind is Kind.PAIR else names.get(item.kind, item.kind.value)
        for item in score.items
    ]
    said = [f"makes {listed(made)} for {score.total}"] if made else []
    return listed(said + ["takes 1 for the go"] * (points_now(view, card) > score.total))


def _reply(view: View, card: Card, other: Card) -> str:
    """The difference that the two cards make to the next player."""
    seat = follower(view)
    assert seat is not None
    if is_ours(view, seat):
        return f"Unlike {other}, {card} sets up your partner to peg {_answers(view, card)}."
    safe = _answers(view, card)
    after = f"{card} is safer: after it {f'they can peg {safe}' if safe else 'no card scores'}."
    return f"{after} {other} makes {view.count + other.value} and lets them peg {_answers(view, other)}."


def _later(view: View, better: Option, worse: Option, figures: bool) -> str:
    (card,), (other,) = better.cards, worse.cards
    left = spell(held for held in view.hand if held != card)
    gain, keeps = point_sign(view.rules) * (better.pegging - worse.pegging), f"{card} keeps {left} for later"
    if min(needs(view)) <= HOME_STRAIGHT:
        return f"{keeps}, and wins more often than {other}, {at_these_scores(view)}."
    if gain < NOTICEABLE:
        return f"{keeps}, and wins more often than {other}, given the scores and the cards seen."
    better_by = f"averages {gain:.1f} points better" if figures else "usually does better"
    return f"{keeps}, and {better_by} than {other} over the rest of the play."


def _answers(view: View, card: Card) -> str:
    """What unseen cards would score on this one, like `up to 6 with a 5, 10 or J (9 unseen cards)`."""
    pile, room = (*view.pile, card), MAX_COUNT - view.count - card.value
    scores = {reply: score_play((*pile, reply)).total for reply in unseen_cards(view) if reply.value <= room}
    scores = {reply: points for reply, points in scores.items() if points}
    if not scores:
        return ""
    ranks = listed([rank_label(rank) for rank in sorted({reply.rank for reply in scores})], "or")
    points = f"{'up to ' * (len(set(scores.values())) > 1)}{max(scores.values())}"
    unseen = f"{len(scores)} unseen card{'s' * (len(scores) > 1)}"
    return f"{points} with {'an' if ranks[0] in 'A8' else 'a'} {ranks} ({unseen})"
