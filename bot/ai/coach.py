"""The coach: what each choice is worth, by the expert's reckoning. Chances run from 0 to 1.

The functions think for milliseconds (a review for about a second) and load NumPy, so the bot runs them
in a worker. What they return can be read without NumPy.
"""

from dataclasses import dataclass, replace

from bot.ai import reasons
from bot.ai.formats import is_searched
from bot.ai.levels import Level, playing_level
from bot.ai.options import Advice, Option
from bot.ai.pausing import give_way
from bot.ai.reasons import par
from bot.ai.reasons.comparison import Comparison
from bot.ai.suits import SuitOrder
from bot.rules import Cards, Game, Phase, Rules, View, history, view
from bot.rules.errors import BadOptions, NotYourTurn, WrongPhase
from bot.rules.events import Dealt, Discarded, Ended, Played


@dataclass(frozen=True, slots=True)
class Moment:
    """The side's chance of winning at the start of a deal, after one of the seat's choices, or at the end."""

    deal: int
    chance: float


@dataclass(frozen=True, slots=True)
class Mistake:
    """A choice beside the best one, which may be the same.

    `view` is what the player saw: the deal's number, the hand, the count, the scores and whose crib.
    """

    view: View
    chosen: Option
    better: Option
    reason: str = ""
    board: str = ""  # as in `Advice`

    @property
    def cost(self) -> float:
        """How much worse the choice was than the best, in wins, with any skunks played for."""
        return max(self.better.worth - self.chosen.worth, 0)

    @property
    def chance_lost(self) -> float:
        """The chance of winning that it gave up. A slip that only risks a skunk may lose none."""
        return max(self.better.chance - self.chosen.chance, 0)

    @property
    def is_slip(self) -> bool:
        return self.better.beats(self.chosen)


@dataclass(frozen=True, slots=True)
class Review:
    """The chance moved from the first moment's to the last's by `luck + play`.

    `gave_up` is the sum of what this side's slips cost it, and `was_given` what other sides' slips
    handed to it. The rest is the cards. A chance that is won back can be given up again, so any of
    these sums can pass 1.
    """

    moments: tuple[Moment, ...]
    choices: tuple[Mistake, ...]  # all of the seat's, in order
    gave_up: float
    was_given: float
    estimate: bool

    @property
    def play(self) -> float:
        return self.was_given - self.gave_up

    @property
    def luck(self) -> float:
        return self.moments[-1].chance - self.moments[0].chance - self.play


def rank_options(view: View) -> Advice:
    """Value each discard or card open to a seat. In the play, cards of one rank are one option."""
    options = ranked(view)
    return Advice(
        options, reasons.for_best(view, options), not is_searched(view.rules), _board(view, options)
    )


def hint(view: View) -> Advice:
    """`rank_options`, with a reason that a newcomer can follow."""
    options = ranked(view)
    return Advice(
        options, reasons.for_newcomer(view, options), not is_searched(view.rules), _board(view, options)
    )


def review(game: Game, seat: int) -> Review:
    """Go over a finished game. Every choice is judged only by what its player could see."""
    return review_all(game)[seat]


def review_all(game: Game) -> tuple[Review, ...]:
    """Every seat's review, for the price of one."""
    if game.result is None:
        raise WrongPhase("A game can be reviewed once it is over.")
    if not game.deal:
        raise WrongPhase("That game ended before any cards were dealt, so there is nothing to review.")
    _require_expert(game.rules)
    from bot.ai.expert.player import chance_at_deal

    rules = game.rules
    tallies = [_Tally(rules, seat) for seat in range(rules.players)]

    def before_deal(number: int, scores: tuple[int, ...], dealer: int) -> None:
        for tally in tallies:
            tally.mark(number, chance_at_deal(rules, scores, dealer, tally.seat))

    for before, event in history(game):
        if isinstance(event, Dealt):
            before_deal(before.deal + 1, before.scores, event.dealer)
        elif isinstance(event, Discarded | Played):
            seen = view(before, event.seat)
            if isinstance(event, Discarded) or len({card.rank for card in seen.legal}) > 1:
                choice = judge(seen, event.cards if isinstance(event, Discarded) else (event.card,))
                for tally in tallies:
                    tally.add(event.seat, choice)
        elif isinstance(event, Ended):
            # A game cut short ends on the chances as they stood: a resignation is neither luck nor play.
            if rules.pegged_out(game.scores) is not None:
                for tally in tallies:
                    tally.mark(game.deal, float(_won_on_the_board(game, tally.seat)))
            elif before.phase is Phase.DEAL:
                before_deal(game.deal, game.scores, rules.left_of(game.dealer))
    return tuple(tally.review() for tally in tallies)


def judge(view: View, cards: Cards) -> Mistake:
    """One discard or card beside the best that the seat had. It has no reason, which is quicker."""
    options = ranked(view)
    return Mistake(view, _option_for(view, options, cards), options[0])


def explain(view: View, cards: Cards) -> Mistake:
    """Like `judge`, with a reason: why the best beats the choice or, if that was as good, the next best."""
    options = ranked(view)
    best, chosen = options[0], _option_for(view, options, cards)
    reason = reasons.compare(view, best, chosen) if best.beats(chosen) else reasons.for_best(view, options)
    return Mistake(view, chosen, best, reason, _board(view, options))


def _option_for(view: View, options: tuple[Option, ...], cards: Cards) -> Option:
    if view.starter is None:
        return next(option for option in options if set(option.cards) == set(cards))
    return next(replace(option, cards=cards) for option in options if option.cards[0].rank == cards[0].rank)


def _board(view: View, options: tuple[Option, ...]) -> str:
    """The line on board position, which says if the scores changed the best choice."""
    if not par.has_par(view):
        return ""
    pegged = tuple(now - then for now, then in zip(view.scores, par.scores_at_deal(view), strict=True))
    best, usual = options[0], judge(replace(view, scores=pegged), options[0].cards)
    instead = _option_for(view, options, usual.better.cards)
    changed = usual.is_slip and best.beats(instead)
    return par.board_line(view, Comparison(view, best, instead) if changed else None)


class _Tally:
    """One seat's review, as the game is gone over."""

    def __init__(self, rules: Rules, seat: int) -> None:
        self.seat, self._rules = seat, rules
        self._moments: list[Moment] = []
        self._choices: list[Mistake] = []
        self._gave_up = self._was_given = 0.0
        # The two sums as of the latest moment. Slips after it have moved no chance that the review shows.
        self._marked = (0.0, 0.0)

    def mark(self, deal: int, chance: float) -> None:
        self._moments.append(Moment(deal, chance))
        self._marked = (self._gave_up, self._was_given)

    def add(self, seat: int, choice: Mistake) -> None:
        cost = choice.chance_lost if choice.is_slip else 0
        if self._rules.side_of(seat) == self._rules.side_of(self.seat):
            self._gave_up += cost
        elif self._rules.sides == 2:
            self._was_given += cost
        else:
            # What another side throws away is shared among the rest as their chances stand.
            self._was_given += cost * min(1, self._moments[-1].chance / (1.001 - choice.better.chance))
        if seat == self.seat:
            self._choices.append(choice)
            self.mark(choice.view.deal, choice.chosen.chance)

    def review(self) -> Review:
        return Review(tuple(self._moments), tuple(self._choices), *self._marked, not is_searched(self._rules))


def _won_on_the_board(game: Game, seat: int) -> bool:
    """Whether the seat's side won, by the scores alone."""
    rules = game.rules
    return (rules.pegged_out(game.scores) == rules.side_of(seat)) != rules.definition.first_out_loses


def ranked(view: View) -> tuple[Option, ...]:
    """Every choice, best first."""
    if not view.legal:
        raise NotYourTurn("There is no card for you to choose now.")
    _require_expert(view.rules)
    give_way()
    from bot.ai.expert.player import value_options

    suits = SuitOrder(view)
    options = value_options(suits.standard_view())
    return tuple(replace(option, cards=suits.restored(option.cards)) for option in options)


def _require_expert(rules: Rules) -> None:
    if playing_level(rules, Level.EXPERT) is not Level.EXPERT:
        raise BadOptions(f"The coach does not know {rules.definition.title.lower()} cribbage.")
