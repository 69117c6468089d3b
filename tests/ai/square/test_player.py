import statistics
import subprocess
import sys

import pytest

from bot.ai.square import costliest_placement, place_card, play_square
from bot.rules import PACK, Card, parse_cards, score_square
from bot.rules.square import EMPTY_GRID, legal_cells
from tests.ai.square.deals import deal, random_grids, replayed


def test_the_player_picks_a_legal_cell_in_anyones_grid():
    for seed in range(8):
        for grid, card in random_grids(seed):
            cell = place_card(list(grid), card)
            assert type(cell) is int
            assert cell in legal_cells(grid)


def test_cards_still_to_come_change_no_earlier_placement():
    cards, _ = deal(1)
    other = cards[:9] + [card for card in PACK if card not in cards][:7]
    first, second = play_square(cards), play_square(other)
    assert [first.index(card) for card in cards[:9]] == [second.index(card) for card in cards[:9]]
    assert replayed(cards, first) == first == play_square(cards)


def test_the_player_scores_far_above_the_38_of_random_play():
    totals = [score_square(play_square(cards), starter).total for cards, starter in map(deal, range(60))]
    assert statistics.mean(totals) > 56


def test_a_fourth_five_joins_the_other_three():
    *fives, last = parse_cards("5c 5d 5h 5s")
    assert place_card([*fives, *[None] * 13], last) == 3


@pytest.mark.parametrize(
    ("grid", "card", "message"),
    [
        (EMPTY_GRID[:15], PACK[0], "16 cells"),
        (PACK[:16], PACK[20], "full"),
        ((PACK[0], *EMPTY_GRID[1:]), PACK[0], "twice"),
        ((PACK[1], PACK[1], *EMPTY_GRID[2:]), PACK[0], "twice"),
        (("5h", *EMPTY_GRID[1:]), PACK[0], "must be a Card"),
        (EMPTY_GRID, Card(14, 0), "must be a Card"),
        (EMPTY_GRID, None, "must be a Card"),
    ],
)
def test_a_bad_grid_is_refused_with_the_reason(grid, card, message):
    with pytest.raises(ValueError, match=message):
        place_card(grid, card)


def test_a_deal_with_its_starter_is_refused():
    with pytest.raises(ValueError, match="without the starter"):
        play_square(PACK[:17])


def test_the_players_own_game_has_no_costly_placement():
    cards, _ = deal(2)
    assert costliest_placement(cards, list(map(play_square(cards).index, cards))) is None


def test_a_wasted_five_is_judged_by_what_could_be_seen():
    fives = list(parse_cards("5c 5d 5h 5s"))
    slip, same = (costliest_placement(fives + list(rest), [0, 1, 2, 7]) for rest in (PACK[:12], PACK[-12:]))
    assert slip == same
    assert (slip.turn, slip.card, slip.cell, slip.better) == (4, fives[3], 7, 3)
    assert 2 < slip.loss < 12


def test_the_loss_on_the_last_choice_is_its_average_over_every_ending():
    for seed in range(3, 30):
        cards, _ = deal(seed)
        cells = list(map(play_square(cards).index, cards))
        cells[14:] = cells[15], cells[14]
        if slip := costliest_placement(cards, cells):
            break

    def mean_total(order):
        unseen = [card for card in PACK if card not in cards[:15]]
        return statistics.mean(
            score_square(
                [card for _, card in sorted(zip(order, [*cards[:15], last], strict=True))], starter
            ).total
            for last in unseen
            for starter in unseen
            if starter != last
        )

    assert slip.turn == 15
    assert slip.loss == pytest.approx(
        mean_total([*cells[:14], cells[15], cells[14]]) - mean_total(cells), abs=0.001
    )


@pytest.mark.parametrize("cells", [[0, 15], [0, 0], [16], [0] * 17])
def test_placements_against_the_rules_are_refused(cells):
    with pytest.raises(ValueError, match=r"touches a card|at most"):
        costliest_placement(deal(0)[0], cells)


def test_importing_the_player_does_not_load_numpy():
    code = "import sys, bot.ai.square; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
