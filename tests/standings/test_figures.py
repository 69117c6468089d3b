from bot.rules import Call, Counting, Deal, Discard, Game, Open, Play, Rules, Show, apply, parse_cards
from bot.standings.figures import best_hand, figures


def muggins(**rules):
    def cards(text):
        return tuple(parse_cards(text))

    hands = (cards("5c 5d jh kc 2s 4s"), cards("10d qd 9c 7h 6s 8h"))
    plays = cards("10d 5c qd 5d 9c jh 7h kc")
    game = Game(Rules(counting=Counting.MUGGINS, **rules))
    for action in (
        Open(0),
        Deal(0, hands, None, cards("5h")[0]),
        Discard(0, cards("2s 4s")),
        Discard(1, cards("6s 8h")),
        *(Play(int(card in hands[1]), card) for card in plays),
        Show(1, 4),
        Call(0),
        Show(0, 20),
        Call(1, 1),
        Show(0, 29),
    ):
        game = apply(game, action)
    return game


def test_an_over_claim_that_is_pegged_counts_as_muggins():
    game = muggins(overclaim_penalty=True)
    assert (figures(game, 0)["muggins_lost"], figures(game, 1)["muggins_taken"]) == (23, 23)


def test_one_deal_of_muggins_is_summed_by_role_with_what_was_missed():
    game = muggins()
    # The dealer pegs fifteen, a go at 30 and the last card; pone a go at 26.
    assert figures(game, 0) == {
        "dealer_hand": 21,
        "dealer_hand_times": 1,
        "dealer_crib": 7,
        "dealer_crib_times": 1,
        "dealer_pegging": 4,
        "dealer_pegging_times": 1,
        "counts": 2,
        "points_missed": 1,
        "muggins_lost": 1,
    }
    assert figures(game, 1) == {
        "pone_hand": 4,
        "pone_hand_times": 1,
        "pone_pegging": 1,
        "pone_pegging_times": 1,
        "counts": 1,
        "counts_right": 1,
        "muggins_taken": 1,
    }
    assert best_hand(game, 0) == (21, "5C 5D JH KC 5H", False)
