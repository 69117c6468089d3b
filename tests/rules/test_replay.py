import doctest
import json
import re
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import Ending, Rules, Stop, apply
from bot.rules.decoding import text_of
from bot.rules.errors import BadRecord
from bot.rules.record import write_record
from bot.rules.replay import replay
from tests.rules.cases import CASES, each
from tests.rules.playing import FORMATS, each_format, played_out, positions, shoe

PLAIN = json.dumps(CASES["games"][0]["record"])
SEALED = write_record(played_out(FORMATS[5], 1), shoe(1), ["Ann", "Zoë", "Cy"])


@each("games")
def test_worked_games(case):
    game = replay(json.dumps(case["record"])).game
    assert {"scores": list(game.scores), "winner": game.result and game.result.winner} == case["result"]


@each_format()
def test_a_record_replays_to_the_same_game_wherever_it_was_stopped(rules):
    *earlier, last = positions(rules, 2)
    stopped = [apply(game, Stop(Ending.RESIGNED, 1)) for game in islice(earlier, 40)]
    for game in (*stopped, last):
        again = replay(write_record(game, shoe(2))).game
        assert (again.scores, again.log, again.result, again.cuts) == (
            game.scores,
            game.log,
            game.result,
            game.cuts,
        )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2S KD 8C", "8C KD 2S", r"Deal 1: seat 1 cannot play 8♣ \(8C\).*37"),
        ("KH 9S QH 2S", "9S KH QH 2S", r"Deal 1: seat 0 cannot play 9♠ \(9S\)"),
        ("QD 3C", "QD 3C 6D", r"Deal 1: nobody can play 6♦ \(6D\)"),
        ('"6D 2D", "AD JH"', '"6D 7D", "AD JH"', r"Deal 1: seat 0 cannot discard.*7D"),
        ('"starter": "4D"', '"starter": "KH"', "Deal 1: K♥ is there twice"),
        ('"starter": "4D"', '"starter": "4X"', "Deal 1: .*4X"),
        ('"starter"', '"shows": [{"calls": [{"seat": 1, "claim": 2}]}], "starter"', 'entry 1 .* no "claim"'),
        ('"format": 1', '"format": 2', "format 1, not 2"),
        ('"dealer": 1', '"dealer": 2', "dealer must be a seat"),
        ('"dealer": 1', '"dealer": true', '"dealer" must be a whole number'),
        ('"dealer": 1', '"dealer": 1, "dealer": 0', "given twice"),
        ("[0, 0]", "[0, 121]", "2 scores, each from 0 to 120"),
        ("[0, 0]", "[0, 0,]", "not valid JSON .line 1"),
        ("[0, 0]", "[" * 5000, "nests at most"),
        ("[0, 0]", "9" * 9000, "far too long"),
        ("[0, 0]", " " * 300_000, "at most 256 kB"),
    ],
    ids=lambda value: value[:25],
)
def test_a_bad_record_is_refused_with_its_cause(old, new, message):
    assert old in PLAIN
    with pytest.raises(BadRecord, match=message):
        replay(PLAIN.replace(old, new))


def test_a_deal_cannot_follow_one_that_was_not_played_out():
    record = json.loads(PLAIN)
    record["deals"] = [record["deals"][0] | {"plays": "KH 9S"}, record["deals"][0]]
    with pytest.raises(BadRecord, match="Deal 2 cannot be dealt: deal 1 stops in the play"):
        replay(json.dumps(record))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_opens_however_an_editor_saved_it(encoding):
    assert replay(SEALED.replace("\n", "\r\n").encode(encoding)) == replay(SEALED)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-32"])
def test_a_record_in_another_encoding_is_refused_with_the_way_out(encoding):
    with pytest.raises(BadRecord, match="Save it as UTF-8"):
        replay(SEALED.encode(encoding))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff")))
def test_valid_utf8_is_never_taken_for_anything_else(text):
    assert text_of(text.encode()) == text


def tampered(change):
    record = json.loads(write_record(played_out(Rules(3), 1), shoe(1)))
    change(record)
    return json.dumps(record)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record.update(seed="0" * 64), "does not match the seal"),
        (lambda record: record.update(nonce="1"), "the seed gives the cut"),
        (lambda record: record.update(dealer=(record["dealer"] + 1) % 3), "the seed gives the cut"),
        (lambda record: record.pop("seed"), '"seed" is missing'),
        (lambda record: record["deals"][2]["hands"].reverse(), "Deal 3: seat 0's hand is"),
        (
            lambda record: (deal := record["deals"][1]).update(
                starter=deal["crib_card"], crib_card=deal["starter"]
            ),
            "Deal 2: the crib's card is",
        ),
    ],
)
def test_a_card_that_the_seed_does_not_give_is_caught(change, message):
    with pytest.raises(BadRecord, match=message):
        replay(tampered(change))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 130) | st.floats() | st.text(max_size=5) | st.just("5H"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["seat", "claim", "calls", "how"]), inner)
    ),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.data())
def test_any_damage_gives_a_legal_game_or_a_message(data):
    record = json.loads(SEALED)
    record["deals"] = record["deals"][:2]
    place = data.draw(st.sampled_from([record, record["deals"][1], record["deals"][1]["shows"][0]]))
    place[data.draw(st.sampled_from([*place, "ended", "calls"]))] = data.draw(JSON)
    text = json.dumps(record).encode()
    if data.draw(st.integers(0, 3)) == 0:
        cut = data.draw(st.integers(0, len(text)))
        text = text[:cut] + data.draw(st.binary(max_size=3)) + text[cut + 1 :]
    try:
        scores = replay(text).game.scores
    except BadRecord:
        return
    assert all(0 <= score <= 121 for score in scores)


def test_the_examples_in_the_guide_hold():
    guide = Path(__file__).parents[2] / "docs" / "records.md"
    example = re.search(r"```json\n(.*?)```", guide.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert replay(example).game.scores == (4, 13)
    assert tuple(doctest.testfile(str(guide), module_relative=False, encoding="utf-8")) == (0, 6)
