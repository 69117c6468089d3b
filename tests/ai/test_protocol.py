import argparse
import io
import random

import pytest

from bot.ai import Level, choose
from bot.ai.protocol import read_request, write_request
from bot.cli import engine
from bot.rules import RuleError, Rules
from tests.ai.games import choices, finished


def test_a_position_sent_as_a_line_gets_the_same_move():
    for seen in choices(finished(Rules())):
        line = write_request(seen)
        assert write_request(read_request(line)) == line
        assert choose(read_request(line), Level.EXPERT) == choose(seen, Level.EXPERT)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hello", "Send 'D"),
        ("D 0 0 0 " + "AC," * 100, "Send 'D"),
        ("D 2 0 0 AC,2D,3H,9S,JC,KD", "0 to 1"),
        ("D 0 121 0 AC,2D,3H,9S,JC,KD", "0 to 120"),
        ("D 0 0 0 AC,2D,3H,9S,JC", "six cards"),
        ("P 0 0 0 AC,2D,3H,JC 9S 5S 0 -", "two discards"),
        ("P 0 0 0 AC,2D,3H,JC 9S,KD AC 0 -", "twice"),
        ("P 0 0 0 AC,2D,3H 9S,KD 5S 0 -", "four cards"),
        ("P 1 0 0 AC,2D,3H,JC 9S,KD 5S 7 o6C", "count 6"),
        ("P 1 0 0 AC,2D,3H,JC 9S,KD 5S 6 x6C", "A history is made"),
        ("P 1 0 0 AC,2D,3H,JC 9S,KD 5S 0 -", "misses a turn"),
        ("P 1 0 0 AC,2D,3H,JC 9S,KD 5S 0 o6C,/", "misses a turn"),
        ("P 1 0 0 QC,QD,JC 9S,KD 5S 26 o6C,mTH,oTD", "None of my cards"),
    ],
)
def test_an_impossible_line_is_refused_with_the_reason(line, message):
    with pytest.raises(RuleError, match=message):
        read_request(line)


def test_a_garbled_line_is_refused_or_gets_a_legal_move():
    rng, lines, answered = random.Random(4), [write_request(seen) for seen in choices(finished(Rules()))], 0
    for _ in range(1500):
        line = list(rng.choice(lines))
        line[rng.randrange(len(line))] = rng.choice(["", "/,", *"0129AJKCHmo/,"])
        try:
            seen = read_request("".join(line))
        except RuleError:
            continue
        answered += 1
        assert set(choose(seen, Level.EXPERT)) <= set(seen.legal)
    assert answered > 50


def test_the_engine_answers_each_line_and_goes_on_after_a_bad_one(monkeypatch, capsys):
    lines = "D 0 0 0 5H,5C,JD,QS,2C,9H\nnonsense\n\nP 1 12 9 4C,9D,KS 2H,3H 5S 21 o6C,m5D,oTH\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(lines))
    engine.configure(parser := argparse.ArgumentParser())
    assert engine.main(parser.parse_args(["--level", "expert"])) == 1
    throw, error, play = capsys.readouterr().out.splitlines()
    assert (throw, error[:12], play) == ("2C,9H", "error: Send ", "KS")
