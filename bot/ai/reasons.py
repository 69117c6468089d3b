"""Why one choice beats another, in plain words. Each reason is a fact about the seat's own view."""

from collections.abc import Sequence

from bot.ai.formats import point_sign
from bot.ai.options import Option
from bot.ai.simple import follower, goes_out, is_ours, likely_reply, points_now, unseen_cards
from bot.rules import Card, Kind, View, score_play
from bot.rules.cards import rank_label, spell
from bot.rules.scoring import MAX_COUNT

_NOTICEABLE = 0.05  # points
_HOME_STRAIGHT = 30  # with so little to go, the scores are why a card with fewer points can be better


def for_best(view: View, options: Sequence[Option]) -> str:
    """Why the first option beats the best one that is really different."""
    best = options[0]
    rivals = [option for option in options if _ranks(option) != _ranks(best)]
    return compare(view, best, rivals[0]) if rivals else "It is the only rank that you can play."


def compare(view: View, better: Option, worse: Option) -> str:
    if view.starter is None:
        return _discard(view, better, worse)
    return (_play if point_sign(view.rules) > 0 else _lowball_play)(view, better, worse)


def _ranks(option: Option) -> list[int]:
    return sorted(card.rank for card in option.cards)


def _discard(view: View, better: Option, worse: Option) -> str:
    """To follow words that name the better throw."""
    ours, sign = is_ours(view, view.dealer), point_sign(view.rules)
    more, less = ("more", "less")[::sign]
    crib = f"puts {{}} {more} in {'your' if view.dealer == view.seat else 'your side’s'} crib"
    changes = [
        (sign * (better.hand - worse.hand), f"keeps {{}} {more} in your hand", "in the hand"),
        (
            sign * (better.crib - worse.crib if ours else worse.crib - better.crib),
            crib if ours else f"gives their crib {{}} {less}",
            "in the crib",
        ),
        (sign * (better.pegging - worse.pegging), "does {} better in the pegging", "in the pegging"),
    ]
    changes.sort(key=lambda change: -change[0])
    gains = [gain.format(_points(size)) for size, gain, _ in changes if size >= _NOTICEABLE]
    costs = [f"{-size:.1f} {where}" for size, _, where in changes if size <= -_NOTICEABLE]
    instead = f"Compared with {spell(worse.cards)}, that throw"
    if (loss := sign * (worse.points - better.points)) > _NOTICEABLE:
        return f"{instead} averages {_points(loss)} {less}, but {_board(view, better, worse)}"
    if not gains:
        return f"{instead} averages the same, and wins a shade more often from these scores."
    paying = "losing" if sign > 0 else "doing worse by"
    price = f" That is worth {paying} {' and '.join(costs)}." if costs else ""
    return f"{instead} {_listed(gains, 'and')}, on average.{price}"


def _play(view: View, better: Option, worse: Option) -> str:
    (card,), (other,) = better.cards, worse.cards
    now, instead = (score_play((*view.pile, each)).total for each in (card, other))
    if goes_out(view, card):
        go = " with the go" * (now < _needs(view)[0])
        return f"{card} pegs {points_now(view, card) if go else now}{go} and wins the game."
    if better.certain:
        return f"After {card} you win the game, whatever the hidden cards are."
    if now > instead:
        return f"{card} {_scores(view, card)}, where {other} pegs {instead or 'nothing'}."
    if reply := _reply(view, card, other):
        return reply if now == instead else f"The {instead} that {other} pegs comes at a price. {reply}"
    if better.pegging < worse.pegging - _NOTICEABLE:
        loss = _points(worse.pegging - better.pegging)
        return f"{card} usually pegs {loss} worse than {other}, but {_board(view, better, worse)}"
    if better.pegging < worse.pegging + _NOTICEABLE:
        return f"{card} and {other} peg about the same, and {card} wins a shade more often from here."
    left = spell(held for held in view.hand if held != card)
    gain = _points(better.pegging - worse.pegging)
    return f"{card} keeps {left} for later, and does {gain} better than {other} over the rest of the play."


def _lowball_play(view: View, better: Option, worse: Option) -> str:
    (card,), (other,) = better.cards, worse.cards
    now, instead = points_now(view, card), points_now(view, other)
    if goes_out(view, other) and not goes_out(view, card):
        return f"{other} pegs {instead} and loses the game, where {card} stays short."
    if better.certain:
        return f"After {card} you win the game, whatever the hidden cards are."
    if now < instead:
        return f"{card} pegs {f'only {now}' if now else 'nothing'}, where {other} makes you take {instead}."
    if better.pegging > worse.pegging + _NOTICEABLE:
        loss = _points(better.pegging - worse.pegging)
        return f"{card} usually pegs {loss} worse than {other}, but {_board(view, better, worse)}"
    if better.pegging > worse.pegging - _NOTICEABLE:
        return f"{card} and {other} peg about the same, and {card} wins a shade more often from here."
    gain = _points(worse.pegging - better.pegging)
    return f"{card} does {gain} better than {other} over the rest of the play, counting what they must take."


def _scores(view: View, card: Card) -> str:
    score = score_play((*view.pile, card))
    names = {Kind.RUN: "a run", Kind.PAIR: "a pair"}
    triples = {6: "three of a kind", 12: "four of a kind"}
    made = [
        (item.kind is Kind.PAIR and triples.get(item.points)) or names.get(item.kind, item.kind.value)
        for item in score.items
    ]
    return f"makes {' and '.join(made)} for {score.total}"


def _reply(view: View, card: Card, other: Card) -> str | None:
    """The difference that the two cards make to the next player, if it favours the first."""
    seat = follower(view)
    if seat is None:
        return None
    unseen = unseen_cards(view)
    after, instead = (
        likely_reply((*view.pile, each), unseen, view.cards_left[seat]) for each in (card, other)
    )
    if is_ours(view, seat):
        helps = f"{card} sets up your partner, who can peg {_answers(view, card)}."
        return helps if after > instead + 0.2 else None
    if after > instead - 0.2:
        return None
    risk = f"{other} makes {view.count + other.value} and lets them peg {_answers(view, other)}."
    safe = _answers(view, card)
    return f"{risk} After {card}, {f'they can peg {safe}' if safe else 'no card scores'}."


def _answers(view: View, card: Card) -> str:
    """What unseen cards would score on this one, like `up to 6 with a 5, 10 or J (9 unseen cards)`."""
    pile, room = (*view.pile, card), MAX_COUNT - view.count - card.value
    scores = {reply: score_play((*pile, reply)).total for reply in unseen_cards(view) if reply.value <= room}
    scores = {reply: points for reply, points in scores.items() if points}
    if not scores:
        return ""
    ranks = _listed([rank_label(rank) for rank in sorted({reply.rank for reply in scores})], "or")
    points = f"{'up to ' * (len(set(scores.values())) > 1)}{max(scores.values())}"
    unseen = f"{len(scores)} unseen card{'s' * (len(scores) > 1)}"
    return f"{points} with {'an' if ranks[0] in 'A8' else 'a'} {ranks} ({unseen})"


def _board(view: View, better: Option, worse: Option) -> str:
    ours, theirs = _needs(view)
    because = f"with you needing {ours} and them {theirs}"
    if point_sign(view.rules) < 0:
        because = f"with you {ours} from going out and them {theirs}"
    if view.starter is not None and min(ours, theirs) > _HOME_STRAIGHT:
        because = "given the scores and the cards seen so far"
    chances = f"{better.chance:.1%}", f"{worse.chance:.1%}"
    if chances[0] == chances[1]:
        return f"{because} it wins just as often."
    return f"{because} it wins more often: {' against '.join(chances)}."


def _needs(view: View) -> tuple[int, int]:
    """The points that this side needs, and that the nearest other side does."""
    assert view.seat is not None
    needs = [view.rules.target_of(side) - score for side, score in enumerate(view.scores)]
    return needs.pop(view.rules.side_of(view.seat)), min(needs)


def _points(points: float) -> str:
    return f"{points:.1f} points"


def _listed(items: list[str], word: str) -> str:
    *most, last = items
    return f"{', '.join(most)} {word} {last}" if most else last
