import json

import pytest

from bot.cli import main
from bot.rules import Rules
from bot.rules.record import write_record
from tests.rules.cases import CASES
from tests.rules.playing import played_out, shoe


def test_score_takes_the_last_card_as_the_starter(capsys):
    assert main(["score", "5c 5d 5s jh 5h"]) == main(["score", "5c", "5d", "5s", "5h", "jh"]) == 0
    assert [line for line in capsys.readouterr().out.split("\n") if "Total" in line] == [
        "Total: 29",
        "Total: 28",
    ]


@pytest.mark.parametrize(
    ("cards", "message"), [("5c 5d", "Name 5 cards"), ("5c 5c 5s jh 5h", "5♣ is there twice")]
)
def test_score_refuses_what_is_not_a_hand(capsys, cards, message):
    assert main(["score", cards]) == 1
    assert message in capsys.readouterr().err


def test_replay_prints_a_line_of_json_for_each_file_even_after_a_bad_one(tmp_path, capsys):
    paths = [tmp_path / f"{n}.json" for n in range(len(CASES["games"]))]
    for path, case in zip(paths, CASES["games"], strict=True):
        path.write_text(json.dumps(case["record"]))
    assert main(["replay", "--json", str(tmp_path / "missing.json"), *map(str, paths)]) == 1
    output = capsys.readouterr()
    bad, *results = map(json.loads, output.out.splitlines())
    assert "cannot be read" in bad["error"]
    assert "missing.json" in output.err
    assert [{key: one[key] for key in ("scores", "winner")} for one in results] == [
        c["result"] for c in CASES["games"]
    ]


def test_replay_narrates_a_game_and_exits_with_1_if_a_deal_differs_from_the_seed(tmp_path, capsys):
    game, path = played_out(Rules(), 1), tmp_path / "game.json"
    record = json.loads(write_record(game, shoe(1), ["Ann", "Bob\x1b[2J"]))
    path.write_text(json.dumps(record))
    assert main(["replay", str(path)]) == 0
    story = capsys.readouterr().out
    assert all(words in story for words in (f"Deal {game.deal}:", "fifteen two", " wins!", record["seal"]))
    assert "\x1b" not in story
    record["deals"][1]["hands"].reverse()
    path.write_text(json.dumps(record))
    assert main(["replay", str(path)]) == 1
    assert "Deal 2: seat 0's hand" in capsys.readouterr().err
