"""What is certain is exact, in every format."""

import random
from dataclasses import replace

import pytest

from bot.ai import Level, choose, judge, rank_options
from bot.ai.expert.position import Position
from bot.ai.expert.proof import Prover
from bot.ai.protocol import read_request
from bot.rules import Phase, Play, Show, apply, history, parse_cards, score_play, view
from bot.rules.events import Played
from tests.ai.advising import advise
from tests.ai.games import EVERY_FORMAT, cards, finished


def plays(name, seeds):
    """The game before each play that offered two ranks or more."""
    for seed in seeds:
        for past, event in history(finished(EVERY_FORMAT[name], seed)):
            if isinstance(event, Played) and len({card.rank for card in view(past, event.seat).legal}) > 1:
                yield past


def needing(game, needs):
    """The same cards, with each side this far from its target."""
    return replace(game, scores=tuple(game.rules.target_of(side) - need for side, need in enumerate(needs)))


def finish_the_deal(game, pick):
    while game.result is None and game.phase is not Phase.DEAL:
        seat = game.waiting[0]
        game = apply(game, Play(seat, pick(view(game, seat))) if game.phase is Phase.PLAY else Show(seat))
    return game


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_card_that_pegs_out_is_taken_by_every_level_and_rated_exactly(name):
    tried = 0
    for game in plays(name, "a"):
        seat, rules = game.waiting[0], game.rules
        game = needing(game, [2 if side == rules.side_of(seat) else 25 for side in range(rules.sides)])
        seen = view(game, seat)
        out = {card for card in seen.legal if score_play((*seen.pile, card)).total}
        if not out or out == set(seen.legal) or (tried := tried + 1) > 3:
            continue
        wins = not rules.definition.first_out_loses
        advice = rank_options(seen)
        for (card,) in (advice.best.cards, *(choose(seen, level) for level in Level)):
            result = apply(game, Play(seat, card)).result
            assert (result is not None) == wins
        assert ("wins the game" in advice.reason) == wins
        assert {judge(seen, (card,)).chosen.chance for card in out} == {float(wins)}
    assert tried


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("line", "winner"),
    [
        ("P 1 119 96 3S,4D,5H,7C AS,JS KH 10 oJH", "5h"),
        # Every ace has been seen, so making 30 takes the go.
        ("P 1 120 120 2D,5C,9S AH,AD AS 21 oKC,mAC,oQD", "9s"),
    ],
)
def test_the_winning_card_is_played(line, winner, level):
    assert choose(read_request(line), level) == cards(winner)


def test_a_win_that_takes_two_cards_is_certain_and_a_near_one_is_not():
    # They cannot play on 26, so the ace and the 4 make 31 in either order.
    sure = rank_options(read_request("P 0 119 120 AC,4D 2H,9H 8S 26 mKC,o9D,m7S,ogo"))
    assert [(option.certain, option.chance) for option in sure.options] == [(True, 1)] * 2
    assert "whatever the hidden cards are" in sure.reason
    # Before any go, they might peg first.
    open_to_them = rank_options(read_request("P 0 119 120 AC,4D,7S 2H,9H 8S 19 mKC,o9D"))
    assert not [option for option in open_to_them.options if option.certain or option.chance == 1]


def test_enough_in_hand_to_count_out_first_is_exactly_one():
    assert advise(parse_cards("5h 5c 5d js 2c 9h"), False, 115, 60).best.chance == 1
    assert advise(parse_cards("5h 5c 5d js 2c"), False, 115, 60).best.chance == 1


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_proved_card_wins_the_real_deal_however_the_others_play(name):
    rng, proved, refuted = random.Random(1), 0, 0
    for game in list(plays(name, "a"))[:40]:
        game = needing(game, [rng.randint(1, 9) for _ in game.scores])
        seat = game.waiting[0]

        def sure_cards(seen):
            prover = Prover(Position.of(seen))
            return [card for card in seen.legal if prover.wins(card.rank - 1)]

        def pick(seen, seat=seat):
            return rng.choice(sure_cards(seen) if seen.seat == seat else seen.legal)

        if not sure_cards(view(game, seat)):
            refuted += 1
            continue
        proved += 1
        assert finish_the_deal(game, pick).result.winner == game.rules.side_of(seat)
    assert proved
    assert refuted
