"""Why one card beats another in the play. Every figure can be checked from the cards in sight."""

from bot.ai.reasons.causes import Cause, Causes, deciding, lesser_fact
from bot.ai.reasons.comparison import Comparison, listed, sentences
from bot.ai.reasons.keeps import later_facts
from bot.ai.reasons.replies import Replies, points_for
from bot.ai.simple import follower, is_ours, points_now
from bot.rules import Card, Cards, Kind, View, score_play
from bot.rules.cards import count_of, spell
from bot.rules.scoring import MAX_COUNT

_PAIRS = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}
_NAMES = {Kind.RUN: "a run", Kind.FIFTEEN: "fifteen", Kind.THIRTY_ONE: "31"}
_HARD_TO_FOLLOW = 27  # a count on which only cards under 5 fit


def explain(comparison: Comparison, causes: Causes) -> str:
    view, (card,), (other,) = comparison.view, comparison.better.cards, comparison.worse.cards
    facts = _facts(comparison, causes)
    named = deciding(causes, facts)
    said = [*dict.fromkeys(facts[cause] for cause in named)]
    if not named:
        said = [f"No one simple fact explains why the {card} does better than the {other}."]
        # The points are told below in any case.
        if lesser := lesser_fact(causes, facts | {Cause.POINTS_NOW: ""}):
            said.append(f"It helps that {lesser[0].lower()}{lesser[1:]}")
    keeps = f"Playing the {card} keeps the {other}, which "
    if len(said) == 2 and said[0].startswith(keeps):
        said[1] = said[1].replace(keeps, "It also ")
    if Cause.POINTS_NOW not in named:
        said += [pegs(view, card), _passed_up(view, card, other)]
    return sentences(comparison.opening, *said)


def pegs(view: View, card: Card) -> str:
    """Like `The 8♠ makes a run and 31, for 5.` Empty if it pegs nothing."""
    return f"The {card} {what_it_pegs(view, card)}." if points_now(view, card) else ""


def what_it_pegs(view: View, card: Card) -> str:
    score, points = score_play((*view.pile, card)), points_now(view, card)
    made = [_NAMES.get(item.kind) or _PAIRS[item.points] for item in reversed(score.items)]
    said = [f"makes {listed(made)}"] if made else []
    if points > score.total:
        said.append("takes the go")
    several = len(made) + points - score.total > 1
    return f"{' and '.join(said)}{',' if several else ''} for {points}"


def _passed_up(view: View, card: Card, other: Card) -> str:
    now, instead = points_now(view, card), points_now(view, other)
    if not instead:
        return ""
    return f"The {other} would peg {instead}{' too' if now == instead else ''}, but does worse in the end."


def _facts(comparison: Comparison, causes: Causes) -> dict[Cause, str]:
    """For each cause, a fact that favours the better card, if there is one."""
    view, seat = comparison.view, follower(comparison.view)
    facts = {Cause.POINTS_NOW: _points_now(comparison)}
    holders = [other for other in view.rules.opponents_of(view.seat or 0) if view.cards_left[other]]
    if holders and comparison.wants_points:
        facts |= later_facts(comparison, Replies(comparison, causes, holders[0]))
    if seat is not None:
        replies = Replies(comparison, causes, seat)
        of_the_reply = _of_the_reply(comparison, replies, partner=is_ours(view, seat))
        return facts | {cause: fact for cause, fact in of_the_reply.items() if fact}
    if on_our_own := _on_our_own(comparison):
        facts |= dict.fromkeys((Cause.ANSWER, Cause.GO, Cause.LATER_PAIRS, Cause.LATER_RUNS), on_our_own)
    return facts


def _of_the_reply(comparison: Comparison, replies: Replies, *, partner: bool) -> dict[Cause, str]:
    view, good = comparison.view, comparison.wants_points

    def too_high(card: Card, reply: Card) -> bool:
        return view.count + card.value + reply.value > MAX_COUNT

    def reply_points(card: Card, reply: Card) -> int:
        return points_for((*view.pile, card, reply))

    def answers(card: Card, reply: Card) -> list[Cards]:
        piles = [(*view.pile, card, reply, held) for held in view.hand if held != card]
        return [pile for pile in piles if count_of(pile) <= MAX_COUNT]

    def answer_points(card: Card, reply: Card) -> int:
        return max(map(points_for, answers(card, reply)), default=0)

    def shuts_us_out(card: Card, reply: Card) -> bool:
        return not too_high(card, reply) and not answers(card, reply)

    def lets_us_close(card: Card, reply: Card) -> bool:
        return any(count_of(pile) >= _HARD_TO_FOLLOW for pile in answers(card, reply))

    ours, theirs = comparison.needs
    own_need, more = (ours, f"the {ours} you need"), partner == good
    need = own_need if partner else (theirs, f"the {theirs} they need")
    facts = {
        Cause.REPLY: replies.scoring(reply_points, "{}", more=more, need=need)
        or replies.by_rank(reply_points, f"{replies.who} can score more with", more=more),
        Cause.GO: "" if partner else replies.counted(too_high, "be too high to play", more=good),
    }
    if view.rules.players == 2:
        by_count = replies.scoring(answer_points, "let you {}", more=good)
        facts[Cause.ANSWER] = by_count or replies.by_rank(answer_points, "you can score more on", more=good)
        shut_out = replies.counted(shuts_us_out, "leave you no card that fits", more=not good)
        closing = replies.counted(lets_us_close, f"let you reach {_HARD_TO_FOLLOW} for a go", more=good)
        facts[Cause.GO] = shut_out or facts[Cause.GO] or closing
    return facts


def _points_now(comparison: Comparison) -> str:
    view, (card,), (other,) = comparison.view, comparison.better.cards, comparison.worse.cards
    now, instead = points_now(view, card), points_now(view, other)
    if now == instead or (now > instead) != comparison.wants_points:
        return ""
    does = what_it_pegs(view, card) if now else "pegs nothing"
    return f"The {card} {does}, where the {other} pegs {instead or 'nothing'}."


def _on_our_own(comparison: Comparison) -> str:
    """The reason when nobody else can play on this count, so that what each card leads to is known."""
    view, (card,), (other,) = comparison.view, comparison.better.cards, comparison.worse.cards
    goes_on = sum(view.cards_left) == len(view.hand) and not view.rules.definition.one_count
    best = max if comparison.wants_points else min

    def play_on(pile: Cards, laid: Card, held: Cards) -> tuple[int, Cards]:
        pile, held = (*pile, laid), tuple(left for left in held if left != laid)
        points = points_for(pile)
        fitting = [left for left in held if count_of(pile) + left.value <= MAX_COUNT]
        if not fitting:
            points += count_of(pile) < MAX_COUNT
            pile, fitting = (), [*held] if goes_on else []
        later, cards = best((play_on(pile, left, held) for left in fitting), default=(0, ()))
        return points + later, (laid, *cards)

    (total, cards), (instead, _) = (play_on(view.pile, first, view.hand) for first in (card, other))
    if total == instead or best(total, instead) != total:
        return ""
    return (
        f"Nobody else can play now, so {spell(cards)} will peg {total} in all. "
        f"Starting with the {other} pegs {instead}."
    )
