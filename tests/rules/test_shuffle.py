import json
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from bot.rules import PACK, Ending, Rules
from bot.rules.cards import to_codes
from bot.rules.record import write_record
from bot.rules.shuffle import shuffled
from tests.rules.playing import FORMATS, each_format, played_out, shoe

GUIDE = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    return sum((n - expected) ** 2 for n in counts.values()) / expected + (cells - len(counts)) * expected


def test_every_card_is_as_likely_in_every_place_and_after_every_other():
    packs = [shuffled("uniform", str(n)) for n in range(10_400)]
    places = Counter((card, place) for pack in packs for place, card in enumerate(pack))
    neighbours = Counter(pair for pack in packs for pair in pairwise(pack))
    # Both statistics have a mean of about 2,650 and a deviation of 73; these bounds are four deviations.
    assert 2360 < chi_square(places, 52 * 52) < 2940
    assert 2360 < chi_square(neighbours, 52 * 51) < 2940


def test_the_worked_example_in_the_guide_never_changes():
    assert f"`{to_codes(shuffled('0' * 64, '1:deal:1')[:13])}`" in GUIDE


@each_format(FORMATS[:5])
def test_the_checker_in_the_guide_derives_our_deals(rules):
    checker = {}
    exec(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1], checker)
    game = played_out(rules, 5)
    assert game.result.ending is Ending.PEGGED_OUT
    record = json.loads(write_record(game, shoe(5)))
    assert checker["deals_match"](record)
    assert not checker["deals_match"](record | {"nonce": "1"})


def test_the_lowest_cut_deals_and_only_ties_cut_again():
    openings = [shoe(seed).cut_for_deal(Rules(4)) for seed in range(200)]
    assert any(len(opening.cuts) > 1 for opening in openings)
    for opening in openings:
        seats = (0, 1, 2, 3)
        for cut in opening.cuts:
            assert cut.seats == seats
            lowest = min(card.rank for card in cut.cards)
            seats = tuple(seat for seat, card in zip(seats, cut.cards, strict=True) if card.rank == lowest)
        assert seats == (opening.dealer,)


def test_a_shuffle_is_a_whole_pack_and_a_shoe_keeps_its_seed_out_of_logs():
    assert sorted(shuffled("seed", "label")) == list(PACK)
    assert shoe(1).seed not in repr(shoe(1))
