import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import (
    Call,
    Counting,
    Discard,
    Ending,
    Game,
    Phase,
    Play,
    Rules,
    Show,
    Stop,
    Variant,
    apply,
    decide,
    history,
    parse_cards,
    view,
)
from bot.rules.codec import dump_events, load_events
from bot.rules.errors import BadOptions, NotYourCard, NotYourTurn, OverThirtyOne, WrongCards, WrongPhase
from bot.rules.events import CountEnded, Dealt, Played, SaidGo, Shown
from bot.rules.game import evolve_all
from bot.rules.match import GameOutcome, match_winners, standings
from tests.rules.playing import dealt, each_format, play, played_out, positions

whole_games = settings(derandomize=True, max_examples=12, deadline=None)
SEEDS = st.integers(0, 2**32)
HANDS = ["6d 2d kh qh 5c 5d", "ad 3h 9s 2s 8c 3c"]
PLAYS = "kh 9s qh 2s 5c 8c 5d 3c"
FIVE_CARD = Rules(target=61, variant=Variant.FIVE_CARD)


@each_format()
@whole_games
@given(SEEDS)
def test_whole_games_keep_the_invariants(rules, seed):
    game = played_out(rules, seed)
    assert [score == rules.target for score in game.scores].count(True) == 1
    assert game.scores[game.result.winner] == rules.target
    dealers = [event.dealer for event in game.events if isinstance(event, Dealt)]
    assert dealers == [(dealers[0] + n) % rules.players for n in range(len(dealers))]
    for before, event in history(game):
        if rules.target in before.scores:
            assert not getattr(event, "points", 0), "nothing is pegged after the win"
        if isinstance(event, Played):
            assert event.count <= 31
            assert before.waiting == (event.seat,)
        elif isinstance(event, SaidGo | CountEnded):
            stuck = [event.seat] if isinstance(event, SaidGo) else range(rules.players)
            room = 31 - sum(card.value for card in before.pile)
            assert all(card.value > room for seat in stuck for card in before.held[seat])
        elif isinstance(event, Dealt) and before.deal:
            shown = [(one.seat, one.crib) for one in before.log if isinstance(one, Shown)]
            assert shown == [(seat, False) for seat in rules.round_from(before.dealer)] + [
                (before.dealer, True)
            ]
            assert len(before.crib) == 4
            assert rules.five_card or not any(before.held)


@each_format()
def test_a_stored_game_opens_as_it_was(rules):
    game = played_out(rules, 7)
    assert evolve_all(Game(rules), load_events(dump_events(game.events))) == game


def test_a_game_prints_no_card():
    assert not any("Card" in repr(game) or "♥" in repr(game) for game in positions(Rules(), 1))


def test_decide_gives_the_events_that_apply_records():
    game = dealt(Rules(), HANDS, "4d")
    action = Play(0, *parse_cards("kh"))
    assert evolve_all(game, decide(game, action)) == apply(game, action)


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (Play(0, *parse_cards("qh")), NotYourTurn),
        (Play(1, *parse_cards("qh")), NotYourCard),
        (Play(1, *parse_cards("ad")), NotYourCard),
        (Play(1, *parse_cards("8c")), OverThirtyOne),
        (Discard(1, parse_cards("8c 3c")), WrongPhase),
        (Show(1), WrongPhase),
    ],
)
def test_illegal_moves_each_have_their_own_error(action, error):
    with pytest.raises(error):
        apply(play(dealt(Rules(), HANDS, "4d"), "kh 9s 5c"), action)


def test_a_discard_is_exactly_the_right_number_of_cards():
    game = next(game for game in positions(Rules(), 1) if game.phase is Phase.DISCARD)
    for cards in (game.held[0][:1], game.held[0][:3], game.held[0][:1] * 2):
        with pytest.raises(WrongCards):
            apply(game, Discard(0, cards))


@pytest.mark.parametrize(
    ("target", "score", "skunks"),
    [(121, 91, 0), (121, 90, 1), (121, 61, 1), (121, 60, 2), (61, 31, 0), (61, 30, 1), (61, 0, 1)],
)
def test_skunk_lines(target, score, skunks):
    game = dealt(Rules(target=target), HANDS, "jd", scores=(score, target - 1))
    assert game.result.skunks == (skunks, 0)


def test_a_win_in_the_show_leaves_the_rest_face_down():
    game = apply(play(dealt(Rules(), HANDS, "4d", scores=(115, 0)), PLAYS), Show(0))
    assert game.result.winner == 0
    assert [event.seat for event in view(game).log if isinstance(event, Shown)] == [0]
    assert view(game).face_up == ()


@pytest.mark.parametrize(
    "options", [{"players": 5}, {"partners": True}, {"target": 91}, {"variant": Variant.FIVE_CARD}]
)
def test_options_that_make_no_game_are_refused(options):
    with pytest.raises(BadOptions):
        Rules(**options)


def test_five_card_starts_the_pone_on_three_and_plays_one_count():
    game = dealt(FIVE_CARD, ["6d 2d kh qh 4h", "ad 3h 9s 7s 8c"], "ac")
    assert game.scores == (3, 0)
    game = play(game, "kh 9s qh")
    assert (game.phase, game.scores) == (Phase.SHOW, (4, 0))
    # The unplayed 4 is shown too: two fifteens and a flush of three.
    assert apply(game, Show(0)).scores == (4 + 7, 0)


def to_the_show(counting, scores=None):
    """The pone is to show 10, and has pegged nothing."""
    return play(dealt(Rules(counting=counting), HANDS, "4d", scores), PLAYS)


@pytest.mark.parametrize("claim", [None, 0, 10, 12])
def test_a_manual_count_is_corrected_either_way(claim):
    assert apply(to_the_show(Counting.MANUAL), Show(0, claim)).scores[0] == 10


def test_a_muggins_over_claim_is_corrected_and_cannot_be_called():
    game = apply(to_the_show(Counting.MUGGINS), Show(0, 12))
    assert (game.scores[0], game.phase) == (10, Phase.SHOW)


@pytest.mark.parametrize(("called", "taken"), [(0, 0), (2, 2), (4, 4), (5, 0)])
def test_muggins_takes_what_is_called_unless_it_is_too_much(called, taken):
    before = to_the_show(Counting.MUGGINS)
    game = apply(apply(before, Show(0, 6)), Call(1, called))
    assert game.scores == (6, before.scores[1] + taken)
    assert game.log[-1].score.total == 10


@pytest.mark.parametrize("claim", [6, 10])
def test_the_true_count_is_not_given_away_before_the_call(claim):
    seen = view(apply(to_the_show(Counting.MUGGINS), Show(0, claim)), 1)
    assert (seen.phase, seen.waiting) == (Phase.MUGGINS, (1,))
    assert not any(isinstance(event, Shown) for event in seen.log)


def test_muggins_can_win_the_game_and_missed_points_can_lose_it():
    game = apply(apply(to_the_show(Counting.MUGGINS, (112, 115)), Show(0, 6)), Call(1, 4))
    assert (game.scores, game.result.winner) == ((118, 121), 1)


def test_a_partner_cannot_call_muggins():
    rules = Rules(4, partners=True, counting=Counting.MUGGINS)
    game = next(game for game in positions(rules, 3) if game.phase is Phase.SHOW)
    seat = game.waiting[0]
    assert set(apply(game, Show(seat, 0)).waiting) == {(seat + 1) % 4, (seat + 3) % 4}


def won(side, loser_score):
    scores = (121, loser_score) if side == 0 else (loser_score, 121)
    return GameOutcome(side, scores, tuple(map(Rules().skunks, scores)))


def test_a_match_counts_two_for_a_win_three_for_a_skunk_and_the_spread():
    assert standings([won(0, 100), won(1, 55)], 2) == ((2, 1, -45), (3, 1, 45))


@pytest.mark.parametrize(
    ("games", "best_of", "winners"),
    [
        ([won(0, 100), won(1, 50)], 3, ()),
        ([won(0, 100), won(0, 100)], 3, (0,)),
        ([won(1, 80)] * 2 + [won(0, 120)] * 3, 5, (0,)),
        ([won(1, 80)] * 3 + [won(0, 120)] * 4, 7, (0,)),
    ],
)
def test_a_match_goes_to_whoever_wins_most_games(games, best_of, winners):
    assert match_winners(games, 2, best_of) == winners


def test_a_match_begun_on_game_points_finishes_on_them():
    assert match_winners([won(1, 80)] * 3 + [won(0, 120)] * 4, 2, 7, by_games=False) == (1,)


def test_game_points_break_a_tie_of_games_before_spread_does():
    games = [
        GameOutcome(0, (121, 90, 90), (0, 1, 1)),
        GameOutcome(1, (10, 121, 120), (2, 0, 0)),
        GameOutcome(2, (120, 120, 121), (0, 0, 0)),
    ]
    assert match_winners(games, 3, 3) == (0,)


def test_spread_breaks_a_tie_of_points_and_games():
    games = [
        GameOutcome(0, (121, 100, 100), (0, 0, 0)),
        GameOutcome(1, (100, 121, 95), (0, 0, 0)),
        GameOutcome(2, (110, 110, 121), (0, 0, 0)),
    ]
    assert match_winners(games, 3, 3) == (1,)


@pytest.mark.parametrize(
    ("scores", "skunks"), [((10, 90), 0), ((60, 91), 1), ((61, 91), 0), ((89, 120), 1), ((59, 120), 2)]
)
def test_a_late_forfeit_is_a_skunk_only_if_keeping_pace_would_not_have_saved_it(scores, skunks):
    game = apply(dealt(Rules(), HANDS, "4d", scores), Stop(Ending.RESIGNED, 1))
    assert game.result.skunks == (skunks, 0)
