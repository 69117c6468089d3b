"""Which card Play ahead plays, and when it asks."""

import random
from dataclasses import replace

import pytest

from bot.ai import Level, choose
from bot.rules import Deal, Discard, Game, Open, Phase, Play, Rules, apply, parse_cards, score_play, view
from bot.tables import ahead_changes, seating, steps
from bot.tables.ahead import PlayAhead
from bot.tables.model import Seat, Table
from bot.tables.setup import Options


def dealers_view(held, played, starter="2c"):
    """The pone holds 5c 10c 7c Kc, and `played` alternates from their lead."""
    hands = parse_cards("5c 10c 7c kc ad 2d"), parse_cards(f"{held} as 2s")
    game = apply(apply(Game(Rules()), Open(1)), Deal(1, hands, None, *parse_cards(starter)))
    for seat, cards in enumerate(("ad 2d", "as 2s")):
        game = apply(game, Discard(seat, parse_cards(cards)))
    for card in parse_cards(played):
        game = apply(game, Play(game.waiting[0], card))
    return view(game, 1)


@pytest.mark.parametrize(
    ("held", "played", "order", "score", "ask", "expected"),
    [
        ("5h 9h 3h qh", "10c", "9h 3h", False, True, "9h"),
        ("5h 9h 3h qh", "10c", "9h 3h", True, True, "5h"),
        ("5h 9h 3h qh", "7c", "9h 3h", True, True, "9h"),
        ("5h 9h 3h qh", "7c", "", True, True, None),
        # A fifteen and a pair are both 2, so only the player can choose.
        ("5h 10h 3h qh", "10c", "", True, True, None),
        ("5h 10h 3h qh", "10c", "3h 10h 5h", True, True, "10h"),
        ("5h 5d 3h qh", "10c", "", True, True, "5d"),
        # A run of three beats a pair.
        ("6h 7h 8h qh", "5c 6h 7c", "7h", True, False, "8h"),
        ("4h 9h 3h qh", "10c 4h kc", "qh", False, False, None),
        ("4h 9h 3h qh", "10c 4h kc", "qh 3h", False, False, "3h"),
        ("5h 9h 3h qh", "5c 5h 10c", "9h", False, True, "9h"),
        ("5h 9h 3h qh", "7c 3h 5c", "9h", True, True, None),
        ("5h 9h 3h qh", "7c 3h 5c", "9h", False, False, "9h"),
    ],
)
def test_it_plays_what_was_chosen_or_asks(held, played, order, score, ask, expected):
    ahead = PlayAhead(0, parse_cards(order) if order else (), score, ask)
    assert ahead.card(dealers_view(held, played)) == (expected and parse_cards(expected)[0])


def test_points_that_the_player_has_seen_do_not_stop_it():
    seen = dealers_view("5h 9h 3h qh", "7c 3h 5c")
    assert PlayAhead(len(seen.log), parse_cards("9h")).card(seen) == parse_cards("9h")[0]


def test_it_is_stored_whole_and_never_printed():
    ahead = PlayAhead(3, parse_cards("9h 10c"), score_first=True, ask_if_they_score=False)
    assert PlayAhead.load('{"seen": 3, "order": "9H TC", "score": true, "ask": false}') == ahead
    assert PlayAhead.load(ahead.dump()) == ahead
    assert "rank" not in repr(Seat("Ann", 1, ahead=ahead))


@pytest.mark.parametrize(
    "options", [{}, {"players": 3}, {"players": 4}, {"variant": "five-card"}, {"variant": "lowball"}]
)
def test_whatever_is_chosen_only_a_chosen_or_scoring_card_is_played(options):
    """The rules themselves would refuse an illegal one."""
    chance, setup = random.Random(7), Options(pace="relaxed", **options).resolve()
    seats = tuple(Seat(str(number), number + 1) for number in range(setup.rules.players))
    table = seating.start_if_full(Table(1, 1, 1, setup, seats, Game(setup.rules), "seed", "", 0), 1)
    played_ahead = 0
    while table.game.result is None:
        game = table.game
        if (seat := steps.stepping_seat(table)) is None:
            seat = table.awaited[0]
            table = steps.choose_for(table, seat, choose(table.view(seat), Level.EASY))
        else:
            ahead, table = table.seat(seat).ahead, steps.routine_step(table, seat)
            if game.phase is Phase.PLAY and len(game.held[seat]) > 1:
                (card,) = set(game.held[seat]) - set(table.game.held[seat])
                assert card in ahead.order or (ahead.score_first and score_play((*game.pile, card)).total)
                played_ahead += 1
        table = ahead_changes.without_spent(table)
        if ahead_changes.may_change(table, seat):
            order = tuple(chance.sample(table.game.held[seat], chance.randint(0, 2)))
            ahead = PlayAhead(len(table.game.log), order, chance.random() < 0.5, chance.random() < 0.5)
            table = table.with_seat(seat, replace(table.seat(seat), ahead=ahead))
    assert played_ahead > 3
    assert not any(seat.ahead for seat in table.seats)
