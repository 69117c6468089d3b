"""An import asks what it cannot know, shows what it took, and gives no title while a card may be missing."""

from datetime import date

import pytest

from tests.club.saving import altered, workbook
from tests.harness.club import buttons, text, told

NAMES = ["Ann Ash", "Bo Birch", "Cy Cedar", "Di Dogwood", "Ed Elm", "Flo Fir", "Gus Gum", "Hal Hazel"]


def csv(*rows, header="Date,Name,GP,Won,Spread"):
    return "\n".join([header, *rows]).encode()


def field(day, wins):
    """A whole night, whose spreads add up to 0."""
    spreads = [70, 50, 30, 10, -10, -30, -50, -70]
    return [
        f"{day},{name},{2 * won},{won},{net}" for name, won, net in zip(NAMES, wins, spreads, strict=True)
    ]


NINE, SIX = [7, 6, 5, 5, 4, 4, 3, 2], [5, 4, 4, 3, 3, 2, 2, 1]
FOURTEEN = [11, 10, 8, 7, 7, 6, 4, 3]
EIGHT, TEN, TWELVE = [6, 5, 5, 4, 4, 3, 3, 2], [8, 6, 6, 5, 5, 4, 3, 3], [9, 8, 7, 6, 6, 5, 4, 3]


async def games_of(director, name):
    return (await director.table())[name]["games"]


def qualifiers(day, wins):
    return [
        f"{day},{name},{2 * won},{won},{90 - at}"
        for at, (name, won) in enumerate(zip(NAMES, wins, strict=False))
    ]


@pytest.mark.parametrize(
    ("wins", "games"),
    [(FOURTEEN, 14), ([17, 15, 13, 11, 11, 9, 7, 5], 22), (SIX, 6), (EIGHT, 8), (TEN, 10), (TWELVE, 12)],
)
async def test_cards_of_another_length_are_asked_about_before_any_confirm_and_only_once(
    director, wins, games
):
    asked = await director.preview(csv(*field("2025-10-04", wins)))
    assert "How many games" in text(asked)
    assert "Confirm" not in buttons(asked)
    await director.press(asked, str(games))
    assert f"**{games} games a card**." in text(asked)
    await director.press(asked, "Confirm")
    assert (await director.titles(), await games_of(director, "Hal Hazel")) == ({"Ann Ash": 1}, games)
    assert f"**{games} games a card**, as last time" in text(
        await director.preview(csv(*field("2025-10-11", wins[::-1])))
    )
    nine = csv(*field("2025-10-18", NINE[::-1]))
    assert "How many games" in text(await director.preview(nine))
    await director.take_back(asked)
    assert "Confirm" in buttons(await director.preview(nine))


async def test_one_tournament_in_a_season_of_nights_has_its_own_length_however_often_it_is_sent(director):
    rows = [*field("2025-10-07", NINE), *field("2025-10-11", FOURTEEN), *field("2025-10-14", NINE)]
    asked = await director.preview(csv(*rows))
    assert "On 11 Oct 2025, a card has 11 wins" in text(asked)
    await director.press(asked, "14")
    await director.press(asked, "Confirm")
    await director.enter(csv(*rows, *field("2025-10-21", NINE)))
    assert await games_of(director, "Ann Ash") == 9 + 14 + 9 + 9


async def test_qualifiers_are_asked_about_unless_they_look_like_last_times(director):
    for day, wins, games in (
        ("04", [9, 9, 8, 8, 8], "12"),
        ("11", [17, 16, 16, 15], "22"),
        ("18", [11, 10, 10, 9], "14"),
    ):
        await director.enter(csv(*qualifiers(f"2025-10-{day}", wins)), night=games)
    assert await games_of(director, "Ann Ash") == 12 + 22 + 14
    assert "as last time" in text(await director.preview(csv(*qualifiers("2025-10-25", [10, 11, 9, 10]))))


async def test_a_remembered_short_card_makes_no_grand_slam_of_a_few_longer_ones(director):
    await director.enter(csv(*field("2025-10-04", SIX)), night="6")
    assert "How many games" in text(await director.preview(csv(*qualifiers("2025-10-11", [6, 5, 4]))))


async def test_each_length_in_a_long_season_is_asked_about_once(director):
    nights = [NINE] * 9 + [TWELVE, FOURTEEN, TWELVE]
    asked = await director.preview(
        csv(*(row for at, wins in enumerate(nights, 10) for row in field(f"2025-10-{at}", wins)))
    )
    for label in ("12", "14", "Confirm"):
        await director.press(asked, label)
    assert await games_of(director, "Ann Ash") == 9 * 9 + 12 + 14 + 12


@pytest.mark.parametrize("first", ["Main", "Consolation"])
async def test_a_tournament_and_its_consolation_on_one_date_are_two_nights_from_one_sending(director, first):
    head, day = ["Name", "GP", "Won", "Spread"], [date(2025, 10, 4)]
    main, consolation = [["Ann", 20, 9, 90], ["Bo", 18, 9, 40]], [["Cy", 15, 7, 50], ["Bo", 12, 6, 9]]
    asked = await director.preview(
        workbook({"Main": [day, head, *main], "Consolation": [day, head, *consolation]})
    )
    for label in (f"{first} · 2 rows", "Confirm", "Enter the other cards", "A new night", "Confirm"):
        await director.press(asked, label)
    assert await director.titles() == {"Ann": 1, "Cy": 1}
    assert "Enter the other cards" not in buttons(asked)


async def test_a_second_file_of_other_players_for_one_date_is_not_taken_for_more_of_the_night(director):
    rows = field("2025-10-04", NINE)
    await director.enter(csv(*rows[::2]))
    assert "Which night" in text(await director.preview(csv(*rows[1::2])))


async def test_an_answer_about_the_date_is_not_carried_to_a_file_that_is_dated_another_way(director):
    head, cards = (
        ["Name", "GP", "Won", "Spread", "Joined"],
        [["Ann", 13, 6, 4, None], ["Bo", 8, 4, -4, date(2019, 3, 4)]],
    )
    await director.enter(workbook({"Cards": [head, *cards]}), night="None of these")
    cards[0][3] = cards[1][3] = 1
    assert "Confirm" in buttons(await director.preview(workbook({"Cards": [head, *cards]}), date="7 Oct"))
    assert "for Tue 14 Oct 2025" in text(await director.preview(workbook({"Oct 14": [head, *cards]})))


async def test_a_file_that_shows_the_other_order_of_dates_changes_the_remembered_one(director):
    await director.enter(csv("03/04/2025,Ann,13,6,44"), night="3 Apr 2025")
    await director.enter(csv("04/17/2025,Ann,12,6,4"))
    assert "1 May 2025" in text(await director.preview(csv("05/01/2025,Ann,8,4,4")))


@pytest.mark.parametrize(
    ("answers", "titles"), [(["They are that night's"], 1), (["Each day is a night", "9"], 2)]
)
async def test_a_forms_answers_from_next_morning_are_asked_about(director, answers, titles):
    rows = [*field("2025-10-14 22:10", NINE)[:5], *field("2025-10-15 08:00", NINE)[5:]]
    asked = await director.preview(csv(*rows, header="Timestamp,Name,GP,Won,Spread"))
    for label in (*answers, "Confirm"):
        await director.press(asked, label)
    assert len(await director.titles()) == titles


async def test_spreads_with_no_minus_are_asked_about_and_can_be_two_columns(director):
    rows = [
        f"{row.rpartition(',')[0]},{120 - 9 * at},{50 + 11 * at}"
        for at, row in enumerate(field("2025-10-14", NINE))
    ]
    asked = await director.preview(csv(*rows, header="Date,Name,GP,Won,Spread,Given up"))
    for label in ("Plus and minus are apart", "Spread: 120", "Given up: 50", "Confirm"):
        await director.press(asked, label)
    assert (await director.table())["Hal Hazel"]["spread"] == -70


async def test_a_hidden_sheet_is_asked_about_and_the_answer_can_be_changed(club, director):
    head = ["Name", "GP", "Won", "Spread"]
    data = workbook({"10-14": [head, ["Ann", 13, 6, 4]], "10-7": [head, ["Ann", 8, 4, 1]]}, hidden=["10-7"])
    asked = await director.preview(data)
    await director.press(asked, "Leave them out")
    assert "Not used: 10-7." in text(asked)
    for label in ("Sheets", "✗ 10-7 · 1 row", "‹ Preview"):
        await director.press(asked, label)
    assert "7 Oct 2025 to 14 Oct 2025" in text(asked)


async def test_a_column_the_date_and_the_length_are_shown_changed_by_taps_and_remembered(club, director):
    header = "Night,Name,GP,Won,Spread,Net after fines"
    preview = await director.preview(
        csv("03/11/2025,Ann,13,6,44,40", "03/11/2025,Bo,13,6,43,43", header=header)
    )
    await director.press(preview, "11 Mar 2025")
    assert "Night as date, Name, GP as game points, Won as games won, Spread." in text(preview)
    assert "The title: Ann" in text(preview)
    for label in ("Columns", "Spread: Spread", "Net after fi…: 40", "Date", "3 Nov 2025", "Games", "8"):
        await director.press(preview, label)
    assert "The title: Bo" in text(preview)
    await director.press(preview, "Confirm")

    later = csv("04/12/2025,Ann,12,6,9,5", header=header)
    said = text(await director.preview(later))
    assert all(part in said for part in ("4 Dec 2025", "12/6 +5", "8 games", "Net after fines as spread"))
    elsewhere = club.env.create_guild("Elsewhere")
    draft = await club.services.club.drafts.begin(elsewhere.id, 1, later)
    assert draft.reading.lines[0].card.spread == 9


async def test_an_undated_night_gets_its_date_by_a_tap(director):
    preview = await director.preview("Jo Doe 12/5 plus 94\nAl 8/4 minus 94")
    for label in ("Date", "Tue 30 Dec"):
        await director.press(preview, label)
    assert "2 cards for Tue 30 Dec 2025" in text(preview)
    assert "Jo Doe · 12/5 +94" in text(preview)


GOOD = ["2025-10-07,Ann,13,6,44", "2025-10-07,Bo,8,4,-9", "2025-10-14,Ann,9,4,1", "2025-10-14,Bo,12,6,2"]
FIXED = "2025-10-14,Cy,16,8,70"


@pytest.mark.parametrize(
    "slip",
    [
        "2025-10-14,,16,8,70",
        "2025-10-14,Cy,16,8,7O",
        "2025-10-14,Cy,6,8,70",
        "2052-10-14,Cy,16,8,70",
        "14 Otc,Cy,16,8,70",
    ],
)
async def test_a_night_has_no_title_until_its_slip_is_fixed_and_none_again_if_that_is_taken_back(
    director, slip
):
    preview = await director.preview(csv(*GOOD, slip))
    assert "**14 Oct 2025 has no title**" in text(preview)
    await director.press(preview, "Confirm")
    assert await director.titles() == {"Ann": 1}
    assert "Nothing changes" in text(await director.preview(csv(*GOOD, slip)))
    fixed = await director.enter(csv(*GOOD, FIXED))
    assert await director.titles() == {"Ann": 1, "Cy": 1}
    await director.take_back(fixed)
    assert await director.titles() == {"Ann": 1}
    await director.enter(csv(*GOOD))
    assert await director.titles() == {"Ann": 1, "Bo": 1}


async def test_a_card_alone_on_its_date_holds_up_the_title_of_the_night_around_it(director):
    best, *rest = field("2025-10-14", NINE)
    preview = await director.preview(csv(best.replace("2025", "2024"), *rest))
    assert "only card for 14 Oct 2024" in text(preview)
    await director.press(preview, "Confirm")
    assert await director.titles() == {}
    await director.enter(csv(best, *rest, rest[-1].replace("10-14", "10-21")))
    assert (await director.titles(), await games_of(director, "Hal Hazel")) == ({"Ann Ash": 1}, 18)


async def test_rows_that_are_left_out_hold_nothing_up_then_or_later_but_a_new_slip_does(director):
    slip = "2025-10-14,Cy,6,8,70"
    await director.enter(csv(*GOOD, slip), night="Leave those rows out")
    await director.enter(csv(*GOOD, slip, "2025-10-14,Di,4,2,-9"))
    assert await director.titles() == {"Ann": 1, "Bo": 1}
    await director.enter(csv(*GOOD, slip, "2025-10-14,Ed,18,,99"))
    assert await director.titles() == {"Ann": 1}


async def test_the_wait_outlasts_the_first_import_that_had_the_slip_and_returns_with_it(director):
    slip, more = "2025-10-14,Cy,6,8,70", ["2025-10-14,Di,4,2,-9", "2025-10-14,Ed,2,1,-9"]
    first = await director.enter(csv(*GOOD[2:], slip))
    await director.enter(csv(*GOOD[2:], slip, *more))
    await director.take_back(first)
    assert await director.titles() == {}
    await director.enter(csv(*more))
    assert await director.titles() == {"Di": 1}
    await director.enter(csv(*more, slip))
    assert await director.titles() == {}


async def test_another_card_does_not_end_the_wait_but_the_nights_own_button_does(club, director):
    await director.enter(csv(*GOOD[2:], "2025-10-14,Cy,6,8,70"))
    await director.enter("Di 4/2 -9", date="14 Oct")
    await club.restart()
    assert await director.titles() == {}
    panel = await director.open("club")
    for label in ("Nights", "14 Oct 2025 · no title yet", "Give the title"):
        await director.press(panel, label)
    assert "It goes to **Bo**" in text(panel)
    confirm = buttons(panel)["Confirm"]
    await director.press(panel, "Confirm")
    assert await director.titles() == {"Bo": 1}
    assert "nothing was done" in told(await club.tap(director.person, panel, confirm))
    imports = await director.open("club")
    for label in ("Past imports", "Take back 3"):
        await director.press(imports, label)
    assert "the title will wait again" in text(imports)
    await director.press(imports, "Confirm")
    assert await director.titles() == {}


async def test_a_slip_in_a_copy_of_a_night_that_the_bot_ran_takes_no_title(club, director):
    await director.run_night(club.ann, "Jo Doe")
    assert "Nothing changes" in text(await director.preview("Ann 2/1 +21\nJo Doe 0/0"))


async def test_a_workbook_that_unpacks_past_the_memory_of_its_own_process_is_refused(director):
    far = b'<row r="40000"><c r="CZ40000"><v>1</v></c></row></sheetData>'
    data = altered(workbook({"Cards": [["Name"]]}), lambda xml: xml.replace(b"</sheetData>", far))
    assert "too large once it is unpacked" in told(await director.do("cards", file=("a.xlsx", data)))
