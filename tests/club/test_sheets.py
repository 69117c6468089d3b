"""Sheets as clubs keep them. Each gives its cards, or one question, or a message that names the cause."""

from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.club.reading.columns import FOOTER, NO_COLUMN, SHEET_NAME, TITLE
from bot.club.reading.sheets import read_cards
from bot.runtime.errors import Refused
from tests.club.saving import altered, old_workbook, open_document, workbook

TODAY, FIRST, SECOND = date(2026, 1, 1), date(2025, 9, 16), date(2025, 9, 23)
HEAD = ["Name", "GP", "Won", "Spread"]
ONE = [["Ida Nobs", 14, 7, 51], ["Zoë Peg", 9, 4, -8], ["Hal Muggins", 6, 3, -43]]
TWO = [["Ida Nobs", 8, 4, -17], ["Zoë Peg", 17, 8, 70], ["Hal Muggins", 4, 2, -53]]
NIGHT = [[FIRST, *card] for card in ONE]
BOTH = NIGHT + [[SECOND, *card] for card in TWO]
DATED = [["Date", *HEAD], *BOTH]
SEASON = [["Zoë Peg", 26, 12, 62], ["Ida Nobs", 22, 11, 34], ["Hal Muggins", 10, 5, -96]]
_ = None


def sheet(*rows):
    return workbook({"Sheet1": rows})


def text(rows, end="\n"):
    return "".join(",".join("" if cell is None else str(cell) for cell in row) + end for row in rows)


def beside(left, right):
    return [[*row, *other] for row, other in zip(left, [*right, *[[]] * len(left)], strict=False)]


def column(heading, cells, at=5):
    """The dated cards with one more column."""
    return sheet(*([*row[:at], cell, *row[at:]] for row, cell in zip(DATED, [heading, *cells], strict=True)))


def read(data, answers=None, uses=None):
    return read_cards(data, TODAY, answers or {}, uses or {})


def cards(reading):
    assert (reading.unusable, reading.doubtful) == ([], ())
    assert [layout.asked for layout in reading.layouts if layout.asked] == []
    return [[when and when.read(day_first=False), *card[:4]] for _, card, when in reading.lines]


def strict(xml):
    return xml.replace(b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml")


LAST_ROW = b'<row r="1048576"><c r="A1048576" s="1"/></row></sheetData>'
TWO_NIGHTS = {
    "ditto marks": lambda: sheet(
        DATED[0], *(['"' if at % 3 else row[0], *row[1:]] for at, row in enumerate(BOTH))
    ),
    "xls": lambda: old_workbook(DATED),
    "ods": lambda: open_document(DATED),
    "strict": lambda: altered(sheet(*DATED), strict),
    "a formatted last row": lambda: altered(
        sheet(*DATED), lambda xml: xml.replace(b"</sheetData>", LAST_ROW)
    ),
    "macintosh text": lambda: text(DATED, "\r").encode("mac_roman"),
    "far from the corner": lambda: sheet([], [], *([_, _, *row] for row in DATED)),
    "cash won": lambda: column("$ Won", [5, 0, 0, 0, 5, 0], 2),
    "cash under Won": lambda: column("Won ($)", [20, 0, 0, 0, 20, 0], 2),
    "a share of wins": lambda: column("Win %", [0.78, 0.44, 0.33, 0.44, 0.89, 0.22], 2),
    "club points": lambda: column("Points", [14, 0, 0, 0, 17, 0], 2),
    "a member's number": lambda: column("Member #", [45001, 45002, 45003] * 2, 1),
    "a week's number": lambda: column("Week", [1, 1, 1, 2, 2, 2], 0),
    "a weekday": lambda: column("Day", ["Tuesday"] * 6, 0),
    "first places": lambda: column("First", [1, 0, 0, 0, 1, 0]),
    "a date of joining": lambda: column("Joined", [date(2019, 3, 4)] * 6),
    "a date of joining in brackets": lambda: column("Date (joined)", [date(2019, 3, 4)] * 6, 0),
    "a date's format in brackets": lambda: sheet(["Date (mm/dd/yyyy)", *HEAD], *BOTH),
    "no header, and two names": lambda: sheet(*([day, *name.split(), *rest] for day, name, *rest in BOTH)),
    "totals for someone who was away": lambda: sheet(
        [*DATED[0], "So far", "Of", "By"], *([*row, 26, 12, 62] for row in [*BOTH, [SECOND, "Al", _, _, _]])
    ),
    "words for being away, and notes": lambda: sheet(
        *DATED, [SECOND, "Al", *["did not play"] * 3], [_, "Venue", "Elks Lodge", "Reno"]
    ),
    "a note of two lines": lambda: text(
        [DATED[0], *([*row, '"Paid\nlate, again"'] for row in BOTH)]
    ).encode(),
    "GP as games played": lambda: sheet(
        ["Date", "Name", "Pts", "W", "+/-", "GP"], *([*row, 9] for row in BOTH)
    ),
    "a line break in a name": lambda: sheet(*DATED[:-1], [SECOND, "Hal\nMuggins\r\n", *TWO[2][1:]]),
    "a form's answers": lambda: sheet(
        ["Timestamp", "Your name", *HEAD[1:]],
        *([datetime.fromisoformat(f"{day} 21:05"), *card] for day, *card in BOTH),
    ),
    "a header of two rows": lambda: sheet(
        ["Date", "Name", "Game", _, "Spread"], [_, _, "Points", "Won"], *BOTH
    ),
    "a header whose top is unknown": lambda: sheet(
        [_, _, "Game", "Games", "Net"], ["Date", "Player", "Points", "Won", "Points"], *BOTH
    ),
    "a row of units": lambda: sheet(DATED[0], ["date", "text", "pts", "count", "pts"], *BOTH),
    "a season beside": lambda: sheet(
        *beside(DATED, [[_, "Name", "Season"], *([_, *row[:2]] for row in SEASON)])
    ),
    "a season hard beside": lambda: sheet(*beside(DATED, [["Name", "Total"], *(row[:2] for row in SEASON)])),
    "a whole season beside": lambda: sheet(*beside(DATED, [[_, *row] for row in [HEAD, *SEASON]])),
    "a season to the left": lambda: sheet(
        *beside([["Name", "Pts", _], *([*row[:2], _] for row in SEASON), *[[_] * 3] * 3], DATED)
    ),
    "a season below": lambda: sheet(*DATED, [], ["Season so far"], HEAD, *SEASON),
    "nights side by side": lambda: sheet(
        [FIRST, _, _, _, _, SECOND], *beside([HEAD, *ONE], [[_, *row] for row in [HEAD, *TWO]])
    ),
    "nights under one another": lambda: sheet(
        ["Week 1", FIRST], HEAD, *ONE, ["Totals", 29, 14, 0], [], ["Week 2", SECOND], HEAD, *TWO
    ),
    "dates between the cards": lambda: sheet(HEAD, ["16 Sep 2025"], *ONE, ["Tuesday 23 September"], *TWO),
    "dates of coming back": lambda: sheet(
        HEAD, [FIRST], ["Al (back Sep 30)"], *ONE, [SECOND], TWO[0], ["Al, away until 30 Sep"], *TWO[1:]
    ),
    "merged dates": lambda: sheet(
        DATED[0], *([day if at % 3 == 0 else _, *card] for at, (day, *card) in enumerate(BOTH))
    ),
    "sums under each night": lambda: sheet(
        *DATED[:4], [_, _, 29, 14, 0], *DATED[4:], [_, "Sum", 29, 14, 0], [_, _, 58, 28, 0], [_, _, 58]
    ),
    "tabs with no year": lambda: workbook({"9-16": [HEAD, *ONE], "Week 2 9.23": [HEAD, *TWO]}),
    "tabs with titles that agree": lambda: workbook(
        {"9-16": [["September 16, 2025"], HEAD, *ONE], "Sep 23": [["Standings, 23 Sep"], HEAD, *TWO]}
    ),
    "dates of printing": lambda: workbook(
        {
            "2025-09-16": [["Updated 30 Sep 2025"], HEAD, *ONE],
            "Next": [["Played 23 Sep. Next night 30 Sep"], ["Printed:", TODAY], HEAD, *TWO],
        }
    ),
    "other sheets": lambda: workbook(
        {
            "Notes": [["Dues are 5 a night"]],
            "Roster": [["Name", "Phone", "Joined", "Points"], ["Ida Nobs", 5550100, FIRST, 40]],
            "Season": [HEAD, *SEASON],
            "Grid": [["Name", FIRST, SECOND], ["Ida Nobs", 14, 8]],
            "Cards": DATED,
            "Blank": [HEAD, ["Ida Nobs"], ["Zoë Peg", 0, 0, 0]],
            "Empty": [],
        },
        hidden=["Roster", "Blank"],
    ),
    "two names": lambda: sheet(
        ["Date", "Name", "First name", *HEAD[1:]],
        *([day, *name.split()[::-1], *rest] for day, name, *rest in BOTH),
    ),
    "points and wins together": lambda: sheet(
        ["Date", "Name", "GP/W", "+/-"],
        *([day, name, f"{gp}/{won}", net] for day, name, gp, won, net in BOTH),
    ),
    "a spread in two columns": lambda: sheet(
        ["Date", *HEAD[:3], "Spread (+)", "Spread (-)"],
        *([*row[:4], *([row[4], _] if row[4] > 0 else [_, -row[4]])] for row in BOTH),
    ),
    "a note in two headings' words": lambda: sheet(*DATED[:4], [_, _, "Games", "Won"], *DATED[4:]),
    "a membership beside two names": lambda: sheet(
        ["Date", "First", "Last", "Member", *HEAD[1:]],
        *([day, *name.split(), "Y", *rest] for day, name, *rest in BOTH),
    ),
    "a member's number with letters": lambda: column("Member #", ["OR11", "OR12", "WA3"] * 2, 1),
    "places and stars on the names": lambda: sheet(
        DATED[0], *([day, f"{at}. {name}*", *rest] for at, (day, name, *rest) in enumerate(BOTH))
    ),
    "wins and losses together": lambda: sheet(
        ["Date", "Name", "GP", "W-L", "Spread"],
        *([*row[:3], f"{row[3]}-{9 - row[3]}", row[4]] for row in BOTH),
    ),
    "a column for the sign": lambda: sheet(
        ["Date", *HEAD[:3], _, "Spread"], *([*row[:4], "+-"[row[4] < 0], abs(row[4])] for row in BOTH)
    ),
    "for and against": lambda: sheet(
        DATED[0], [_, _, _, _, "For", "Against"], *([*row[:4], 100 + row[4], 100] for row in BOTH)
    ),
    "a season that begins lower down": lambda: sheet(
        *beside(DATED, [[], [], [_, "Name", "Points", "Wins"], *([_, *row[:3]] for row in SEASON)])
    ),
    "a season under its own title": lambda: sheet(
        *beside(DATED, [[_, "Season"], *([_, *row] for row in [HEAD, *SEASON])])
    ),
    "a season's headings hard beside a card": lambda: sheet(
        *beside(DATED, [[], [], ["Name", "Points", "Wins"]])
    ),
    "a total of cash to the left": lambda: sheet(
        *beside([["Pool", "Cash", _], ["1st", 40, _], ["Total", 40, _], *[[_] * 3] * 4], DATED)
    ),
    "figures under the cards": lambda: sheet(*DATED, [_, "High", 17, 8, 70], [_, "Players", 3]),
    "dates in the headers": lambda: sheet([*HEAD, _, FIRST], *ONE, [], [*HEAD, _, SECOND], *TWO),
    "titles with figures": lambda: sheet(["Week", 1, FIRST], HEAD, *ONE, ["Week", 2, SECOND], HEAD, *TWO),
    "no header": lambda: sheet(*BOTH),
}


@pytest.mark.parametrize("name", TWO_NIGHTS)
def test_a_sheet_gives_its_cards_with_no_question(name):
    assert cards(read(TWO_NIGHTS[name]())) == BOTH


def test_a_tournaments_form_with_a_weekend_for_a_date_and_numbered_empty_rows():
    top = [
        ["Results"],
        [_, "Event", "Valley Open"],
        [_, "Date played", "April 20-21, 2024"],
        [_, "Players", 88, "Games", 22],
    ]
    header = [_, "Name (Last, First)", "City/St", "ACC No.", "Game Pts", "Games Won", "Sprd", "Plus Pts"]
    rows = [[1, "Nobs, Ida", "Reno NV", "NV123", 38, 17, 204], *([place] for place in range(2, 9))]
    assert cards(read(sheet(*top, header, *rows))) == [[date(2024, 4, 20), "Ida Nobs", 38, 17, 204]]


@pytest.mark.parametrize(
    "title",
    [
        "Week 5 September 16, 2025",
        "Week 5 Sep 16",
        "Club 62 Sep 16 2025",
        "Week 2 of 36 September 16 2025",
        "16-17 September 2025",
        "9/16-17/2025",
        "Week 2 (9/16)",
        "Results for 9/16",
        "Printed 9/30/25, played 9/16/25",
        "9_16_25",
        "16.Sep.2025",
    ],
)
def test_other_figures_in_a_title_are_no_part_of_its_date(title):
    assert cards(read(sheet([title], HEAD, *ONE))) == NIGHT


@pytest.mark.parametrize(
    "rows",
    [
        [["Season 9/2/25 to 5/26/26, results of 9/16/25"], HEAD, *ONE],
        [[FIRST], *beside([HEAD, *ONE], [[_, "Date", "Host"], [_, SECOND, "Elks"]])],
    ],
)
def test_a_seasons_other_dates_are_not_taken_for_the_nights(rows):
    assert read(sheet(*rows)).layouts[0].asked[0] == "date"


def test_tabs_with_no_year_are_in_the_season_that_their_title_names():
    data = workbook({tab: [["Peg Club 2023-24"], HEAD, ONE[0]] for tab in ("Oct 17", "Jan 16")})
    assert [card[0] for card in cards(read(data))] == [date(2023, 10, 17), date(2024, 1, 16)]


@pytest.mark.parametrize(
    ("tab", "title", "year"),
    [("2023", "Peg Club", 2023), ("Cards", "Peg Club 2023", 2023), ("Cards", "2023 season", 2024)],
)
def test_dates_with_no_year_are_in_the_year_of_their_tab_or_title(tab, title, year):
    data = workbook({tab: [[title], DATED[0], ["Jan 16", *ONE[0]]]})
    assert cards(read(data))[0][0] == date(year, 1, 16)


@pytest.mark.parametrize("years", [["Year", 2023, _, 2024], ["Season", "2022-23", _, "2023-24"]])
def test_dates_with_no_year_take_it_from_a_column(years):
    data = sheet(*beside([DATED[0], *(["Jan 16", *card] for card in ONE)], [[year] for year in years]))
    assert [card[0] for card in cards(read(data))] == [date(year, 1, 16) for year in (2023, 2023, 2024)]


@pytest.mark.parametrize("title", ["Peg Club, est. 2004", "Began 2 September 2024"])
def test_another_year_in_a_title_does_not_date_the_cards(title):
    assert cards(read(sheet([title], DATED[0], *(["Sep 16", *row] for row in ONE)))) == NIGHT


def test_standings_through_a_date_are_no_night():
    totals = [[name, 2 * points, 2 * won, spread] for name, points, won, spread in ONE]
    data = workbook({"Sep 16": [HEAD, *ONE], "Table": [["Standings through 9/23/2025"], HEAD, *totals]})
    assert (cards(read(data)), read(data).doubtful) == (NIGHT, ())


def test_a_whole_card_in_one_column_takes_its_length_from_another():
    assert read(sheet(["Name", "Card", "Games"], ["Al", "13/6 +4", 10])).lines[0].card.games == 10


def test_a_column_of_losses_gives_the_length_of_a_card():
    (line,) = read(sheet([*HEAD, "L"], [*ONE[0], 5])).lines
    assert line.card.games == 12


@pytest.mark.parametrize("dated", [False, True])
def test_those_who_were_away_are_counted_and_are_no_fault(dated):
    away = [["Al"], ["Bo", "-", "-", "-"], ["Cy", "absent"], ["Di", 0, 0, 0], ["Ed", _, _, 0, "back 30 Sep"]]
    rows = (
        [["Date", *HEAD], *([FIRST, *row] for row in away + ONE)] if dated else [[FIRST], HEAD, *away, *ONE]
    )
    reading = read(sheet(*rows))
    assert (cards(reading), reading.absent) == (NIGHT, 5)


def test_players_whose_names_are_like_totals_are_players():
    called = ["Sum-Yee Chan", "Al", "Sum", "Max", "Total Recall"]
    for sent in (text([HEAD, *([name, 13, 6, 4] for name in called)]), " 13/6 +4\n".join([*called, ""])):
        assert [card[1] for card in cards(read(sent))] == called


@pytest.mark.parametrize(
    ("data", "field", "offered", "answer"),
    [
        (lambda: column("Spread", [1, 2, 3, 4, 5, 6], 4), "spread", [4, 5], 5),
        (lambda: column("Player", ["Al", "Bo", "Cy"] * 2, 1), "name", [1, 2], 2),
        (lambda: column("Timestamp", [TODAY] * 6, 0), "date", [0, 1], 1),
        (lambda: sheet(["Date", "Name", "GP", "Won", "Pegs"], *BOTH), "spread", [4], 4),
        (lambda: sheet(["When", *HEAD], *BOTH), "date", [0, NO_COLUMN], 0),
        (lambda: sheet([SECOND], ["When", *HEAD], *BOTH), "date", [TITLE, 0], 0),
        (lambda: sheet(["Date (joined)", *HEAD], *BOTH), "date", [0, NO_COLUMN], 0),
        (lambda: column("Played", [18] * 6), "games", [5], NO_COLUMN),
        (lambda: column("Lost", [0, 1, 0, 0, 0, 1]), "lost", [5], NO_COLUMN),
        (
            lambda: sheet(
                ["Date", "Name", _, *HEAD[1:]], *([day, *name.split(), *rest] for day, name, *rest in BOTH)
            ),
            "last",
            [2],
            2,
        ),
        (
            lambda: sheet(
                *beside([["Date", "Pegger", *HEAD[1:]], *BOTH], [[_, "Name"], [_, "Al"], [_, "Bo"]])
            ),
            "name",
            [6, 1],
            1,
        ),
        (
            lambda: workbook(
                {
                    str(day): [["Club, since 4 May 1998"], HEAD, *own]
                    for day, own in ((FIRST, ONE), (SECOND, TWO))
                }
            ),
            "date",
            [TITLE, SHEET_NAME],
            SHEET_NAME,
        ),
        (
            lambda: workbook({"Sep 16": [[FIRST], HEAD, *ONE], "Sep 23": [[FIRST], HEAD, *TWO]}),
            "date",
            [TITLE, SHEET_NAME],
            SHEET_NAME,
        ),
        (
            lambda: workbook({"A": [HEAD, *ONE, ["Date:", FIRST]], "B": [HEAD, *TWO, [SECOND], ["By Al"]]}),
            "date",
            [FOOTER, NO_COLUMN],
            FOOTER,
        ),
    ],
)
def test_where_two_columns_can_be_one_thing_it_is_asked_once(data, field, offered, answer):
    (layout,) = (reading := read(data())).layouts
    assert (layout.asked, reading.doubtful) == ((field, offered), ())
    assert cards(read(data(), {layout.key: {layout.answer_name(field, answer): answer}})) == BOTH


def test_headings_in_another_language_are_asked_about_one_by_one():
    data, answers = text([["Datum", "Spieler", "Punkte", "Siege", "Saldo"], *BOTH]).encode(), {}
    for at, field in enumerate(("date", "name", "points", "won", "spread")):
        (layout,) = read(data, answers).layouts
        assert (layout.asked[0], layout.asked[1][0]) == (field, at)
        answers.setdefault(layout.key, {})[field] = at
    assert cards(read(data, answers)) == BOTH


@pytest.mark.parametrize(
    "data",
    [
        lambda: workbook({"Now": DATED[:4], "Then": [DATED[0], *BOTH[3:]]}, hidden=["Then"]),
        lambda: workbook({"Main": [[FIRST], HEAD, *ONE], "Consolation": [[FIRST], HEAD, *TWO]}),
        lambda: sheet([FIRST], HEAD, *ONE, [], ["Consolation"], HEAD, ["Al", 12, 6, 1]),
        lambda: sheet([FIRST], *beside([HEAD, *ONE], [[_, *row] for row in [HEAD, *SEASON]])),
        lambda: sheet([FIRST], HEAD, *ONE, ["Consolation"], ["Al", 12, 6, 1]),
        lambda: sheet(
            [*DATED[0], "Event"], *([*row, "Main"] for row in NIGHT), [FIRST, "Al", 12, 6, 1, "Consolation"]
        ),
        lambda: workbook({"Sep 16": [HEAD, *ONE], "Side event": [["9/16/2025"], HEAD, *TWO]}),
        lambda: workbook({"Sep 16": [HEAD, *ONE], "Week 2": [HEAD, *TWO]}),
        lambda: workbook({"Sep 16": [HEAD, *ONE], "Sep 23": [[*HEAD[:3], "Pegs"], *TWO]}),
    ],
)
def test_a_table_that_may_or_may_not_be_a_night_is_asked_about(data):
    assert 1 in read(data()).doubtful
    assert cards(read(data(), uses={0: True, 1: False})) == NIGHT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: sheet(HEAD, *([name, "=2*C2", won, net] for name, _, won, net in ONE)), "formulas"),
        (lambda: sheet(HEAD, *([*card[:3], 0] for card in ONE)), "formulas"),
        (lambda: sheet(["Name", FIRST, SECOND], ["Ida", "14/7 +51", "8/4 -17"]), "across the top"),
        (lambda: b"Player,16 Sep,23 Sep,Total\nIda,14,8,22\n", "across the top"),
        (lambda: sheet([_, FIRST, _, _, SECOND], HEAD + HEAD[1:], ONE[0] + TWO[0][1:]), "across the top"),
        (lambda: sheet(*DATED, [SECOND, "#N/A", 10, 5, 3]), "no name"),
        (lambda: sheet(*DATED, ["########", "Al", 10, 5, 3]), "not a date"),
        (lambda: sheet(HEAD, *ONE, ["Al 10/5 +3"]), "no game points"),
        (lambda: sheet(HEAD, *ONE, ["Al 10/5"]), "no game points"),
        (lambda: sheet(HEAD, *ONE, ["Al", "sixteen", "eight", "ninety"]), "“sixteen”"),
        (lambda: sheet(HEAD, *ONE, ["Al", "see card"]), "“see card”"),
        (lambda: sheet(HEAD, *ONE, ["Al", "?"]), "“?”"),
        (lambda: "Jo 13/6 +4\nAl sixteen eight plus ninety", "does not end in game points"),
        (lambda: sheet(HEAD, *ONE, ["Al", _, _, _, 16, 8, 90]), "not under their headings"),
        (lambda: sheet(HEAD, *ONE, [_, _, "Al", 16, 8, 90]), "not under their headings"),
        (lambda: sheet(HEAD, *ONE, [_, _, _, _, "Al", 16, 8, 90]), "not under their headings"),
        (lambda: sheet(HEAD, [*ONE[0], _, "Al", 16, 8, 90], *ONE[1:]), "beside the table"),
        (lambda: sheet(*DATED, ["Al", 16, 8, 90]), "not under their headings"),
        (lambda: sheet(*DATED, [SECOND, _, 21, 10, 3]), "no name"),
        (lambda: sheet(*DATED, [SECOND, "Al", "#REF!", "#REF!", "#REF!"]), "“\\#REF!”"),
    ],
)
def test_a_fault_is_told_once(data, cause):
    (row,) = read(data()).unusable
    assert cause in row.cause


@pytest.mark.parametrize(("name", "count"), [("Season best", 3), ("e.g. Jo Doe", 3), ("E.G. Best", 4)])
def test_a_record_or_an_example_is_no_player(name, count):
    assert len(cards(read(sheet(HEAD, *ONE, [name, 18, 8, 90])))) == count


def test_a_sheet_of_formulas_that_were_never_worked_out_is_named_beside_one_with_cards():
    formulas = [[name, "=2*C2", "=Games!A1", "=Games!B1"] for name, *_ in TWO]
    reading = read(workbook({"16 Sep 2025": [HEAD, *ONE], "23 Sep 2025": [[SECOND], HEAD, *formulas]}))
    assert (cards(reading), reading.blank) == (NIGHT, ("23 Sep 2025",))


@pytest.mark.parametrize("save", [lambda rows: sheet(*rows), text])
@pytest.mark.parametrize("words", [1, 2])
def test_with_no_header_a_town_is_never_joined_to_a_name(save, words):
    with pytest.raises(Refused, match="Reno” is the name"):
        read(save([[" ".join(name.split()[:words]), "Reno", *rest] for name, *rest in ONE]))


def test_typed_names_may_have_long_surnames_first():
    typed = "Week one, night two\nGarcía López, Ana 13/6 +44\nVan Dyke, Al 8/4 -12\nBo (Reno, NV) 8/4 -9"
    assert [card[1] for card in cards(read(typed))] == ["Ana García López", "Al Van Dyke", "Bo (Reno, NV)"]


@pytest.mark.parametrize("quoted", [{2}, {3}, {1, 3}])
def test_a_quote_that_is_never_closed_is_named_by_its_row(quoted):
    rows = [[f'"{row[0]}' if at in quoted else row[0], *row[1:]] for at, row in enumerate([HEAD, *ONE])]
    with pytest.raises(Refused, match=f"quote in row {min(quoted) + 1} "):
        read(text(rows).strip().encode())


ODD = [
    "",
    "Date",
    "Name",
    "GP",
    "Won",
    "Spread",
    "Total",
    "Sum",
    "Card",
    "Plus",
    "L",
    "Jo",
    "13/6",
    "13/6 +4",
    "0",
]
ODD += ["-8", "2025-09-16", "31/02/25", "9-16", "Sep 16", "45916", "#N/A", "²", "٣", "1E+09", "x" * 40, '"']


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 4), st.sampled_from(ODD)), max_size=4))
def test_odd_cells_never_change_or_silently_lose_the_card_of_a_row_that_they_leave_alone(changes):
    rows = [[*row] for row in DATED]
    for number, at, cell in changes:
        rows[number][at] = cell
    try:
        reading = read(text(rows).encode())
    except Refused:
        return
    if rows[0] == DATED[0] and len(reading.tables) == 1 and not reading.layouts[0].asked:
        read_rows = {line.where: [line.when and line.when[0], *line.card[:4]] for line in reading.lines}
        told = {row.where for row in reading.unusable}
        for number, row in enumerate(rows[1:], 2):
            assert (
                row != DATED[number - 1] or read_rows.get(f"Row {number}") == row or f"Row {number}" in told
            )
