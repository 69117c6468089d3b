"""Why one discard beats another: with averages for a keen player, or in cards for a newcomer."""

from collections import Counter

from bot.ai.reasons.causes import Cause, Causes, by_points, deciding, lesser_fact
from bot.ai.reasons.comparison import Comparison, listed, sentences
from bot.ai.reasons.keeps import kept_after, pegging_fact
from bot.ai.simple import is_ours, unseen_cards
from bot.rules import Card, Cards, Kind, View, score_hand
from bot.rules.cards import spell

_NUMBERS = ("a", "two", "three", "four")
# It adds to no run, pair or flush, and the fifteens that it makes are left out.
_NO_STARTER = Card(rank=20, suit=4)
_USUAL_CRIB = 4.75  # points
_USUAL_PEGGING = 4  # a hand that leaves no more than this to find is said to leave it to peg


def in_figures(comparison: Comparison, causes: Causes) -> str:
    """The reason with averages. It is worded to follow a sentence that names the better throw."""
    facts = {
        Cause.HAND: _hand(comparison, causes),
        Cause.CRIB: _average(comparison, Cause.CRIB),
        Cause.PEGGING: _pegging(comparison, causes),
    }
    rival, named = f"Compared with throwing {spell(comparison.worse.cards)}", deciding(causes, facts)
    if not named:
        unexplained = f"{rival}: it does better, but no one simple fact explains why."
        lesser = lesser_fact(causes, facts)
        return sentences(
            comparison.opening, _race(comparison), unexplained, lesser and f"It helps that {lesser}."
        )
    first, *others = (facts[cause] for cause in named)
    return sentences(
        comparison.opening,
        _race(comparison),
        f"{rival}: {first}.",
        *(f"Also, {fact}." for fact in others),
        "" if _cuts(comparison, causes) else _outweighed(comparison, named),
    )


def in_cards(comparison: Comparison, causes: Causes) -> str:
    """The reason for a newcomer: it names cards, and gives no averages."""
    view, best, wants_points = comparison.view, comparison.better, comparison.wants_points
    kept, cause = kept_after(view, best), next(iter(causes.shares))
    if cause is Cause.CRIB and by_points(comparison).shares[cause] > 0:
        fact = _crib_in_cards(comparison)
    elif cause is Cause.PEGGING:
        how = pegging_fact(comparison, attacking=causes.attacking, compared=False)
        fact = f"{spell(kept)} are the cards to keep for the pegging{': ' if how else ''}{how}."
    elif not wants_points:
        fact = f"{spell(kept)} are likely to score little together."
    elif cuts := _cuts(comparison, causes, compared=False):
        fact = f"If you keep {spell(kept)}, {cuts}."
    else:
        fact = f"{spell(kept)} {_already_held(kept) or 'are likely to score once the starter is turned'}."
    return sentences(comparison.opening, _race(comparison), fact)


def _crib_in_cards(comparison: Comparison) -> str:
    """What a throw gives the crib. It says only `more` or `less` if even the best is no better than usual."""
    view, best = comparison.view, comparison.better
    gives, more = f"{spell(best.cards)} should give {_crib(view)}", best.crib > comparison.worse.crib
    if more == (best.crib > _USUAL_CRIB):
        return f"{gives} {'plenty' if more else 'little'} to score with."
    return f"{gives} {'more' if more else 'less'} than {spell(comparison.worse.cards)} would."


def _race(comparison: Comparison) -> str:
    """Near the end: who counts first, and what each side needs."""
    if not comparison.near_the_end:
        return ""
    view, (ours, theirs) = comparison.view, comparison.needs
    if not comparison.wants_points:
        return f"You are {ours} from going out, and they are {theirs}."
    goals = comparison.our_goal, comparison.their_goal
    own, other = (f" {goal}" if len(set(goals)) > 1 else "" for goal in goals)
    first = view.rules.left_of(view.dealer)
    if is_ours(view, first):
        return f"You count first and need {ours}{own}. They need {theirs}{other}."
    if view.rules.sides == 2:
        return f"They count first and need {theirs}{other}. You need {ours}{own}."
    return f"You need {ours}{own}. They need {theirs}{other}."


def _hand(comparison: Comparison, causes: Causes) -> str:
    return _cuts(comparison, causes) or _average(comparison, Cause.HAND)


def _cuts(comparison: Comparison, causes: Causes, *, compared: bool = True) -> str:
    """How many cuts reach the score that matters most. Empty where the average tells as much."""
    view, need, steps = comparison.view, comparison.needs[0], causes.hand_steps
    if not steps or not comparison.wants_points:
        return ""
    starters = unseen_cards(view)
    better, worse = (
        [score_hand(kept_after(view, option), starter).total for starter in starters]
        for option in (comparison.better, comparison.worse)
    )

    def reaching(points: int) -> tuple[int, int]:
        return sum(score >= points for score in better), sum(score >= points for score in worse)

    def gain(points: int) -> float:
        cuts, instead = reaching(points)
        return max(steps[points], 0) * (cuts - instead)

    def told(points: int) -> str:
        cuts, instead = reaching(points)
        enough = f"the {need} {comparison.our_goal}" if points == need else f"{points} or more"
        against = f" (against {instead or 'none'})" if compared else ""
        some = "all" if cuts == len(starters) else f"{cuts} of the"
        return f"{some} {len(starters)} cuts give your hand {enough}{against}"

    least = max(range(min(len(steps), need + 1)), key=gain)
    if gain(least) <= 0:
        return ""
    if need - least > _USUAL_PEGGING:
        return "" if _average(comparison, Cause.HAND) else told(least)
    cuts_out, instead_out = reaching(need)
    if reaching(least) == reaching(need):
        return told(need)
    rest = "to peg" if view.dealer != view.seat else "for the pegging and the crib"
    short = f"{told(least)}, leaving at most {need - least} {rest}"
    if not cuts_out:
        return f"{short}. No cut gives it all {need}"
    return f"{short}, and {told(need)}" if cuts_out > instead_out else short


def _average(comparison: Comparison, cause: Cause, *, favourable: bool = True) -> str:
    """The hand's or the crib's average, if as printed it favours the better throw (or else the other)."""
    options = comparison.better, comparison.worse
    better, worse = (f"{option.hand if cause is Cause.HAND else option.crib:.1f}" for option in options)
    if better == worse or (by_points(comparison).shares[cause] > 0) != favourable:
        return ""
    whose = "your hand" if cause is Cause.HAND else _crib(comparison.view)
    return f"{whose} averages {better} points (against {worse})"


def _outweighed(comparison: Comparison, named: list[Cause]) -> str:
    """What the throw gives up, where the figures already given are plainly worth more."""
    points = by_points(comparison).shares
    cause = min((Cause.HAND, Cause.CRIB), key=points.__getitem__)
    gained = sum(points[part] for part in named if part is not Cause.PEGGING)
    cost = _average(comparison, cause, favourable=False)
    if comparison.near_the_end or not cost or not gained / 4 < -points[cause] < gained - 0.2:
        return ""
    return f"The price is smaller: {cost}."


def _pegging(comparison: Comparison, causes: Causes) -> str:
    """A fact about the kept cards where the average agrees, and else the average of the side that matters."""
    shown = {f"{option.pegging:.1f}" for option in (comparison.better, comparison.worse)}
    agrees = len(shown) > 1 and by_points(comparison).shares[Cause.PEGGING] > 0
    if agrees and (fact := pegging_fact(comparison, attacking=causes.attacking)):
        return fact
    if not causes.pegged:
        return ""
    better, worse = (round(points, 1) for points in causes.pegged)
    if better == worse or (better > worse) != causes.attacking:
        return ""
    who, others = ("you", "theirs") if causes.attacking else ("they", "your own")
    matters = "" if agrees else f", which matters more here than {others}"
    return f"{who} peg {better:.1f} points on average (against {worse:.1f}){matters}"


def _crib(view: View) -> str:
    if view.dealer == view.seat:
        return "your crib"
    return "your partner's crib" if is_ours(view, view.dealer) else "their crib"


def _already_held(kept: Cards) -> str:
    """Like `already make two fifteens and a pair, for 6 points`. Empty if they make nothing."""
    items = [item for item in score_hand(kept, _NO_STARTER).items if _NO_STARTER not in item.cards]
    kinds = Counter[Kind]()
    for item in items:
        kinds[item.kind] += item.points // 2 if item.kind is Kind.PAIR else 1
    names = [
        "four of a kind"
        if times > len(_NUMBERS)
        else f"{_NUMBERS[times - 1]} {kind}{'s' if times > 1 else ''}"
        for kind, times in kinds.items()
    ]
    return f"already make {listed(names)}, for {sum(item.points for item in items)} points" if items else ""
