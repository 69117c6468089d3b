import re
from datetime import date, datetime

import pytest

from bot.club.reading.dates import read_given_date
from bot.club.reading.files import MOST_ROWS
from bot.club.reading.sheets import read_cards
from bot.runtime.errors import Refused
from tests.club.saving import altered, workbook

TODAY, NIGHT = date(2026, 12, 1), date(2026, 10, 20)
HEADER = ["Date", "Name", "GamePoints", "GamesWon", "Spread"]
CARDS = [(NIGHT, "Jo Doe", 13, 6, 44), (NIGHT, "Renée Fox", 8, 4, -8)]
CLEAN = "Date,Name,GamePoints,GamesWon,Spread\n2026-10-20,Jo Doe,13,6,44\n2026-10-20,Renée Fox,8,4,-8\n"


def read(sent, today):
    return read_cards(sent, today, {}, {})


def cards(reading):
    assert reading.unusable == []
    return [
        (when and (when.day_first or when.month_first), card.name, card.points, card.won, card.spread)
        for _, card, when in reading.lines
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Jo Doe 13/6 +44",
        "Doe, Jo  13 6 44",
        "1. Jo Doe: 13/6 (+44)",
        "Jo Doe\t13\t6\t44",
        "Jo Doe,13,6,44",
        '"Doe, Jo";13;6;+44',
        "T3 Jo Doe - 13-6 +44",
        "- Jo Doe 13 / 6 + 44",
        "2\tJo Doe\t13\t6\t44\t",
        "Jo\u00a0Doe 13/6+44 *",
        "1st Jo Doe １３/６ ＋４４",
        "Jo\tDoe\t13\t6\t44",
        "| Jo Doe | 13 | 6 | 44 |",
        "Jo Doe 13/6 plus 44",
        "Jo Doe, 13-6, Plus44",
        "1st place: Jo Doe 13/6 +44",
        "🥇 **Jo Doe** 13/6 +44",
    ],
)
def test_a_typed_card_is_read_as_people_write_it(line):
    assert cards(read(line, TODAY)) == [(None, "Jo Doe", 13, 6, 44)]


@pytest.mark.parametrize(
    "typed",
    [
        "Tuesday 20 October\nJo Doe 13/6 +44\n\nRenée Fox 8/4 −8\nTotal points 21/10 +36",
        "Results for Oct 20, 2026\nName GP GW Spread\nJo Doe 13 6 44\nRenée Fox 8 4 -8",
        "10/20/2026\tJo Doe\t13\t6\t44\n10/20/2026\tFox, Renée\t8\t4\t-8",
        "20 Oct 2026 Jo Doe 13/6 +44\n20 Oct 2026 Renée Fox 8/4-8",
        "Jo Doe 13 6 44 10/20/2026\nRenée Fox 8/4 minus 8, 20 Oct 2026",
        "Tue 10/20/26\nJo Doe 13/6 +44\nRenée Fox 8/4 -8",
        "20/10\nJo Doe 13/6 +44\nRenée Fox 8/4 -8",
    ],
)
def test_typed_cards_can_carry_their_date(typed):
    assert cards(read(typed, TODAY)) == CARDS


def test_a_name_that_is_also_a_month_or_a_total_is_a_name():
    typed = "May 13/6 +44\nJune 12 6 4\nSum Li 8/4 -8\n2. May Lee 8 4 1\n3 April Jones 6/3 -9 in 5"
    reading = read(typed, TODAY)
    assert [card[:2] for card in cards(reading)] == [
        (None, name) for name in ("May", "June", "Sum Li", "May Lee", "April Jones")
    ]
    assert reading.lines[-1].card.games == 5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Jo Doe 13/6", "does not end"),
        ("Jo Doe 13/6 (44)", "plus or minus"),
        ("Jo Doe 13-6-4", "plus or minus"),
        ("2026-10-20 Jo Doe 13/6 +4.5", "does not end"),
        ("Jo Doe 12/6/25", "plus or minus"),
        ("May 13 6", "does not end"),
        ("Jo Doe,9,13,6,44", "more than three"),
        ("Jo Doe 14 6-3 +20", "more than three"),
        ("Jo Doe – 13/6 – 44", "plus or minus"),
        ("High card: Jo Doe 13/6 +44", "a label"),
        ("Winner: Jo Doe 13/6 +44", "a label"),
        ("Jo 13/6 +44 Al 8/4 -8", "more than three"),
        ("?? 13/6 +44", "needs a letter"),
        ("Jo Doe 13/6 +4.5", "does not end"),
        (f"{'x' * 33} 13/6 +44", "32 characters"),
    ],
)
def test_a_line_that_is_no_card_is_listed_with_its_cause(line, cause):
    reading = read(line, TODAY)
    assert not reading.lines
    assert cause in reading.unusable[0].cause


FILES = {
    "semicolons": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "a mark and a hint": f"sep=,\n{CLEAN}".encode("utf-8-sig"),
    "untidy": f"Peg Club,,\n,,\n{CLEAN},,,,\n,Totals,21,10,36\n".replace(",", " , ").encode(),
    "an unlabelled sum": f"{CLEAN},,21,10,36\n".encode(),
    "other columns": "Points,Last,First,Game Pts,W,+/-,Night\n"
    "0,Doe,Jo,13.0,6,+44,20.10.2026\n0,Fox,Renée,8,4,(8),46315\n".encode(),
    "one card column": "Oct 20 2026\nPlayer,Card\nJo Doe,13/6 +44\nRenée Fox,8/4 -8\n".encode(),
    "plus and minus": "Date,Name,GP,GW,Plus,Minus\n"
    "20-Oct-26,Jo Doe,13,6,70,26\n,Renée Fox,8,4,30,38".encode(),
    "a workbook": workbook(
        {"Cards": [HEADER, *([datetime.fromisoformat("2026-10-20"), *card[1:]] for card in CARDS)]}
    ),
    "one night on a sheet": workbook(
        {
            "Roster": [["Name", "Phone"], ["Jo Doe", 5550100]],
            "Night": [
                ["Peg Club"],
                [None, "Date:", NIGHT],
                [],
                [None, "Player", "Game\nPoints", "Won", "Spread"],
                [1, "Doe, Jo", 13, 6, 44],
                [2, "Fox, Renée", "8", 4.0, "−8"],
                [None, "Total", "=C5+C6"],
            ],
            "Season so far": [["Name", "GP", "GW", "Spread"], ["Jo Doe", 15, 7, 50]],
        }
    ),
    "a wrong size": altered(
        workbook({"2026-10-20": [HEADER[1:], *(card[1:] for card in CARDS)]}),
        lambda xml: xml.replace(b'ref="A1:D3"', b'ref="A1:XFD1048576"'),
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_as_people_save_it_gives_the_cards_of_a_clean_one(name):
    assert cards(read(FILES[name], TODAY)) == cards(read(CLEAN.encode(), TODAY)) == CARDS


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",44", ",", "no spread"),
        (",13,", ",13.5,", "not a whole number"),
        ("Jo Doe", "", "no name"),
        ("2026-10-20,Jo", "2026-02-30,Jo", "not a date"),
    ],
)
def test_a_row_that_is_no_card_is_listed_by_its_number(old, new, cause):
    row = read(CLEAN.replace(old, new).encode(), TODAY).unusable[0]
    assert (row.where, cause in row.cause) == ("Row 2", True)


SMALL = workbook({"Cards": [HEADER, CARDS[0]]})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"Jo 13/6 +4\n" * (MOST_ROWS + 1), "50,000 rows"),
        (lambda: altered(SMALL, lambda xml: re.sub(rb'(r="[A-E]?)2"', rb'\g<1>60000"', xml)), "50,000 rows"),
        (lambda: altered(SMALL, lambda xml: xml.replace(b'r="E2"', b'r="XFD40000"')), "500,000 cells"),
        (lambda: b"%PDF-1.7", "can't read"),
        (lambda: b"<html><table>", "can't read"),
        (lambda: "Jo 13/6 +4".encode("utf-16")[:-1], "can't read"),
        (lambda: SMALL[:900], "can't read"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "can't read"),
        (lambda: b"", "no cards"),
        (lambda: "".join(f"Player {n} 13/6 +4\n" for n in range(501)).encode(), "500 players"),
    ],
)
def test_a_file_past_a_limit_or_of_another_kind_is_refused(make, cause):
    with pytest.raises(Refused, match=cause):
        read(make(), TODAY)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("06/10/2026", ("2026-10-06", "2026-06-10")),
        ("6.10.", ("2026-10-06", "2026-10-06")),
        ("Tue 06/10/26", ("2026-10-06", "2026-10-06")),
        ("13/10/2026 19:00", ("2026-10-13", None)),
        ("10/13/26", (None, "2026-10-13")),
        ("2026-10-06T19:00:00-05:00", ("2026-10-06", "2026-10-06")),
        ("6 Oct 98", ("1998-10-06", "1998-10-06")),
        ("Oct/6/2026", ("2026-10-06", "2026-10-06")),
        ("13 / 10 / 2026", ("2026-10-13", None)),
        ("13 10 2026", ("2026-10-13", None)),
        ("20261006", ("2026-10-06", "2026-10-06")),
        ("December 15th", ("2025-12-15", "2025-12-15")),
        ("last Tuesday", ("2026-11-24", "2026-11-24")),
    ],
)
def test_a_date_keeps_both_of_its_readings(text, readings):
    assert read_given_date(text, TODAY) == tuple(day and date.fromisoformat(day) for day in readings)


@pytest.mark.parametrize("day", ["14 Oct", "Oct 14"])
def test_a_date_before_a_name_is_no_part_of_it(day):
    (line,) = read(f"{day} Jo Doe 13/6 +4", date(2026, 1, 1)).lines
    assert line.card.name == "Jo Doe"
