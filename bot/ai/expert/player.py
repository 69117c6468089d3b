"""The expert's answers: the value of every choice, or just the best one."""

from dataclasses import replace

import numpy as np

from bot.ai.expert import board, counting, duel_discard, pegging
from bot.ai.expert.belief import Belief, infer, usual_habits
from bot.ai.expert.counting import Shows
from bot.ai.expert.duel_play import PlaySearch
from bot.ai.expert.hands import Array
from bot.ai.expert.position import Position
from bot.ai.expert.proof import Prover
from bot.ai.expert.rival import attack_by_show, rival_habits
from bot.ai.expert.sampling import Samples
from bot.ai.expert.tables import format_of, load, side_order
from bot.ai.formats import point_sign
from bot.ai.options import Option
from bot.ai.simple import goes_out
from bot.ai.stakes import Aim
from bot.rules import Cards, Rules, View

_POINT = 1e-5  # points settle a tie in the chance
_ROUNDING = 2e-6
_NEARLY = 0.9999  # the highest chance given to a card that some lie of the hidden cards beats


def choose(view: View) -> Cards:
    """The best discards or card. Only those that the tables rate highly are worked out in full."""
    position = Position.of(view)
    options, sign = _by_the_tables(position, view.legal), position.tables.sign
    if len(position.aims) > 1 or not any(option.certain for option in options):
        enough = max(sign * option.points for option in options) - _margin(position)
        options = [option for option in options if option.certain or sign * option.points >= enough]
        if len(options) > 1:
            options = _with_chances(position, options)
    return _best_first(view, options)[0].cards


def value_options(view: View) -> list[Option]:
    """Every choice, best first. In the play, cards of one rank are one choice."""
    position = Position.of(view)
    return _best_first(view, _with_chances(position, _by_the_tables(position, view.legal)))


def chance_at_deal(rules: Rules, scores: tuple[int, ...], dealer: int, seat: int) -> float:
    """A seat's chance of winning before the cards are dealt."""
    sides = side_order(rules, dealer)
    needs = np.array([[rules.target_of(side) - scores[side]] for side in sides])
    chance = board.at_deal(load(format_of(rules), dealer), needs, sides.index(rules.side_of(seat)))[0]
    return _tidied(chance, 1)


def _by_the_tables(position: Position, legal: Cards) -> list[Option]:
    """Every choice with its average points. Its `chance` is not worked out yet, and is only a ceiling."""
    if position.starter is None:
        return counting.throws_by_points(position)
    ranks = position.legal_ranks()
    now, gain, loss = pegging.prospects(position.lines, ranks[:, None])
    leads = (now + gain - loss).ravel().tolist()
    cards = [next(card for card in legal if card.rank - 1 == rank) for rank in ranks]
    proofs = map(Prover(position).wins, ranks.tolist())
    return [
        Option((card,), _NEARLY if proof is False else 1.0, lead, lead, certain=bool(proof))
        for card, lead, proof in zip(cards, leads, proofs, strict=True)
    ]


def _margin(position: Position) -> float:
    """How many points a choice can be behind the best average and still win more often."""
    nearest, discarding = min(position.needs), position.starter is None
    if not position.tables.is_duel:
        return np.inf if nearest <= (20 if discarding else 12) else 0.5 if nearest <= 35 else 0.2
    # After our first card the search is quick, and the plays so far tell it much that the tables miss.
    if nearest <= 30 or position.played(position.place):
        return np.inf
    margin = 0.8 if nearest <= 60 else 0.6
    # The tables know a lead best, as no card has been seen that could tell more.
    return margin if discarding else 1.5 * margin if position.turns else margin / 2


def _with_chances(position: Position, options: list[Option]) -> list[Option]:
    beliefs = beliefs_in(position)
    if position.starter is None:
        shows = Shows(position, beliefs, [option.cards for option in options], position.unseen_cards)
        options = shows.with_true_cribs(options)
        chances = throw_chances(position, beliefs, shows, options)
    else:
        chances = _play_chances(position, beliefs, options)
    return [_valued(option, position, column) for option, column in zip(options, chances.T, strict=True)]


def _valued(option: Option, position: Position, chances: Array) -> Option:
    chance_of = dict(zip(position.aims, chances, strict=True))
    wins = 1.0 if option.certain else _tidied(chance_of[Aim.WIN], option.chance)
    # A skunk is a win, and to be skunked is a loss, so neither can be the likelier.
    skunk = _tidied(chance_of.get(Aim.SKUNK, 0), wins)
    skunked = _tidied(1 - chance_of.get(Aim.ESCAPE, 1), 1 - wins)
    worth = position.aims.get(Aim.SKUNK, 0) * skunk - position.aims.get(Aim.ESCAPE, 0) * skunked
    return replace(option, chance=wins, skunk=skunk, skunked=skunked, skunks_worth=worth)


def _tidied(chance: float, ceiling: float) -> float:
    """A chance without single-precision rounding error, so that a certainty is exactly 0 or 1."""
    if min(chance, 1 - chance) < _ROUNDING:
        chance = chance > 0.5
    return float(min(chance, ceiling))


def _best_first(view: View, options: list[Option]) -> list[Option]:
    """A card that ends the game at once comes first if it wins, and last if it loses.

    A proved win comes next, unless game points make a skunk worth a risk.
    """
    sign = point_sign(view.rules)
    may_risk = view.rules.game_points and any(option.skunk for option in options)

    def merit(option: Option) -> tuple[int, bool, float]:
        ends = view.starter is not None and goes_out(view, option.cards[0])
        safe = option.certain and not may_risk
        return sign * ends, safe, option.worth + _POINT * sign * option.points

    return sorted(options, key=merit, reverse=True)


def throw_chances(position: Position, beliefs: list[Belief], shows: Shows, options: list[Option]) -> Array:
    if position.tables.is_duel:
        return duel_discard.chances(position, beliefs[0], shows)
    return Samples(position, beliefs, shows).after_throws(options)


def _play_chances(position: Position, beliefs: list[Belief], options: list[Option]) -> Array:
    assert position.starter is not None
    ranks = np.array([option.cards[0].rank - 1 for option in options])
    shows = Shows(position, beliefs, [position.discards], (position.starter,))
    if position.tables.is_duel:
        return PlaySearch(position, beliefs[0], shows).chances(ranks)
    return Samples(position, beliefs, shows).after_plays(options, ranks)


def beliefs_in(position: Position) -> list[Belief]:
    tables = position.tables
    if not tables.is_duel:
        return [infer(position, place, usual_habits(tables, place)) for place in position.others]
    rival = 1 - position.place
    attack = attack_by_show(tables, rival, position.races()) if position.played(rival) else None
    habits = rival_habits(tables, rival, position.races(position.needs_at_deal))
    return [infer(position, rival, habits, attack)]
