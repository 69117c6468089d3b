"""The coach: what each choice is worth, by the expert's reckoning. Chances run from 0 to 1.

The functions think for milliseconds (a review for about a second) and load NumPy, so the bot runs them
in a worker. What they return can be read without NumPy.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.ai import reasons
from bot.ai.options import Advice, Option
from bot.ai.protocol import discard_view
from bot.rules import Card, Cards, Game, Rules, Variant, View, history, view
from bot.rules.errors import BadOptions, NotYourTurn, WrongCards, WrongPhase
from bot.rules.events import Dealt, Discarded, Played
from bot.rules.parsing import distinct

_SLIP = 0.002  # a choice that costs less is as good as the best, for all that the expert can tell


@dataclass(frozen=True, slots=True)
class Moment:
    """The side's chance of winning at the start of a deal, after one of the seat's choices, or at the end."""

    deal: int
    chance: float


@dataclass(frozen=True, slots=True)
class Mistake:
    """`view` is what the player saw: the deal's number, the hand, the count, the scores and whose crib."""

    view: View
    chosen: Option
    better: Option
    reason: str

    @property
    def cost(self) -> float:
        return self.better.chance - self.chosen.chance


@dataclass(frozen=True, slots=True)
class Review:
    """The chance moved from the first moment's to the last's by `luck + play`.

    `gave_up` is the chance that this side's choices cost it, and `was_given` what other sides' choices
    handed to it. The rest is the cards.
    """

    moments: tuple[Moment, ...]
    mistakes: tuple[Mistake, ...]  # the seat's three costliest, worst first; fewer if it made fewer
    decisions: int
    best_decisions: int
    gave_up: float
    was_given: float
    estimate: bool

    @property
    def play(self) -> float:
        return self.was_given - self.gave_up

    @property
    def luck(self) -> float:
        return self.moments[-1].chance - self.moments[0].chance - self.play


def rules_for(cards: int, players: int | None, *, alone: bool, target: int | None) -> Rules:
    """The game that someone asking about this many cards most likely means."""
    players = players or (4 if alone else 3 if cards == 5 else 2)
    if (players, cards) == (2, 5):
        return Rules(target=target or 61, variant=Variant.FIVE_CARD)
    return Rules(players, partners=players == 4 and not alone, target=target or 121)


def advise(
    cards: Sequence[Card],
    own_crib: bool,
    my_score: int = 0,
    their_score: int = 0,
    rules: Rules | None = None,
) -> Advice:
    """Rank every discard. Without `rules`, six cards mean two players and five mean three.

    Every other side is taken to be on `their_score`, and a seat without the crib to be on the dealer's left.
    """
    if len(cards) not in (5, 6):
        raise WrongCards(f"Give the five or six cards that you were dealt, not {len(cards)}.")
    rules = rules or Rules(players=2 if len(cards) == 6 else 3)
    if len(cards) != rules.dealt:
        game = "five-card cribbage" if rules.variant is Variant.FIVE_CARD else f"{rules.players} players"
        raise WrongCards(f"With {game} a hand is {rules.dealt} cards, and that is {len(cards)}.")
    if not (0 <= my_score < rules.target and 0 <= their_score < rules.target):
        raise BadOptions(f"A score is a number from 0 to {rules.target - 1}.")
    scores = (my_score, *[their_score] * (rules.sides - 1))
    dealer = 0 if own_crib else rules.players - 1
    return rank_options(discard_view(rules, tuple(sorted(distinct(cards))), 0, dealer, scores))


def rank_options(view: View) -> Advice:
    """Value each discard or card open to a seat. In the play, cards of one rank are one option."""
    if not view.legal:
        raise NotYourTurn("There is no card for you to choose now.")
    options = _options(view)
    return Advice(options, reasons.for_best(view, options), _is_estimate(view.rules))


def review(game: Game, seat: int) -> Review:
    """Go over a finished game. Every choice is judged only by what its player could see."""
    from bot.ai.expert.player import chance_at_deal

    if game.result is None:
        raise WrongPhase("A game can be reviewed once it is over.")
    rules, side = game.rules, game.rules.side_of(seat)
    moments: list[Moment] = []
    judged: list[Mistake] = []
    gave_up = was_given = 0.0
    for before, event in history(game):
        if isinstance(event, Dealt):
            moments.append(Moment(before.deal + 1, chance_at_deal(rules, before.scores, event.dealer, seat)))
        if not isinstance(event, Discarded | Played):
            continue
        seen = view(before, event.seat)
        if isinstance(event, Played) and len({card.rank for card in seen.legal}) == 1:
            continue
        choice = _judge(seen, event.cards if isinstance(event, Discarded) else (event.card,))
        if rules.side_of(event.seat) == side:
            gave_up += choice.cost
        else:
            # What another side throws away is shared among the rest as their chances stand.
            theirs = choice.better.chance
            was_given += choice.cost * (
                1 if rules.sides == 2 else min(1, moments[-1].chance / (1.001 - theirs))
            )
        if event.seat == seat:
            judged.append(choice)
            moments.append(Moment(before.deal, choice.chosen.chance))
    if not moments:
        raise WrongPhase("That game ended before any cards were dealt, so there is nothing to review.")
    if game.result.winner is not None and max(game.scores) == rules.target:
        moments.append(Moment(game.deal, float(game.result.winner == side)))
    slips = sorted((choice for choice in judged if choice.cost >= _SLIP), key=lambda slip: -slip.cost)
    worst = tuple(
        replace(slip, reason=reasons.compare(slip.view, slip.better, slip.chosen)) for slip in slips[:3]
    )
    good = len(judged) - len(slips)
    return Review(tuple(moments), worst, len(judged), good, gave_up, was_given, _is_estimate(rules))


def _judge(seen: View, cards: Cards) -> Mistake:
    options = _options(seen)
    if seen.starter is None:
        chosen = next(option for option in options if set(option.cards) == set(cards))
    else:
        chosen = next(
            replace(option, cards=cards) for option in options if option.cards[0].rank == cards[0].rank
        )
    return Mistake(seen, chosen, max(options, key=lambda option: option.chance), "")


def _options(view: View) -> tuple[Option, ...]:
    from bot.ai.expert.player import value_options

    return tuple(value_options(view))


def _is_estimate(rules: Rules) -> bool:
    """Only the six-card game for two is searched. The others are sampled."""
    return rules.dealt != 6
