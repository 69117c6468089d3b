from unittest import mock

from bot.club.reading.files import MOST_BYTES
from bot.runtime.durations import DAY, HOUR
from db import StorageError
from tests.club.flows.directing import NIGHT
from tests.club.saving import workbook
from tests.harness.club import buttons, text, told

# The simulated day is Thursday 1 January 2026.
SEASON = b"""Date,Name,GamePoints,GamesWon,Spread
2025-09-14,Jo Doe,13,6,44
2025-09-14,Al O'Roe,8,4,-44
2025-09-21,"Doe, Jo",10,5,-60
2025-09-21,AL O'ROE,19,9,60
"""


async def test_typed_cards_become_a_published_season(club, director):
    preview = await director.preview(NIGHT)
    assert "3 cards for Thu 1 Jan 2026" in text(preview)
    assert "Al O'Roe · 8/4 -12" in text(preview)
    assert await director.roster() == {}
    await director.press(preview, "Confirm")
    await director.press(preview, "Standings")
    await director.press(preview, "Post here")
    assert "At the top: **Jo Doe**, with 13 club points" in text(club.last())
    assert await director.board() == await director.points() == {"Jo Doe": 13, "Renée Fox": 12, "Al O'Roe": 0}
    seen = (await club.press(club.ann, club.last(), "Latest table")).response
    assert seen.ephemeral
    assert "Post here" not in buttons(seen)


async def test_a_workbook_is_read_in_its_own_process(director):
    rows = [line.split(",") for line in SEASON.decode().replace('"Doe, Jo"', "Jo Doe").splitlines()]
    await director.enter(workbook({"Cards": rows}))
    table = await director.table()
    assert [*table["Al O'Roe"].values()] == [1, 19, 2, 18, 13, 27, 16, 1, 1, 19]
    assert [*table["Jo Doe"].values()] == [2, 13, 2, 18, 11, 23, -16, 1, 0, 13]
    assert "can't read that file" in told(await director.do("cards", file=("a.xlsx", b"PK\x03\x04 torn")))


async def test_the_same_cards_change_nothing_and_corrected_ones_can_be_taken_back(director):
    first = await director.enter(SEASON)
    before = await director.table()
    again = await director.preview(SEASON)
    assert "Nothing changes" in text(again)
    assert "Confirm" not in buttons(again)
    assert "In place of 19/9 +60, 21 Sep 2025" in text(
        await director.preview(SEASON.replace(b"19,9", b"20,9"))
    )
    preview = await director.preview("Jo Doe 8/4 -50\nNew Comer 14/7 +94", date="14 September")
    assert "1 new and 1 corrected" in text(preview)
    assert "In place of 13/6 +44" in text(preview)
    await director.press(preview, "Confirm")
    assert await director.board() == {"Al O'Roe": 19, "New Comer": 14, "Jo Doe": 0}
    assert (await director.table())["Jo Doe"]["titles"] == 0
    for stored, table in ((preview, before), (first, {})):
        await director.press(stored, "Take back")
        await director.press(stored, "Confirm")
        assert await director.table() == table
        assert (await director.roster()).keys() == (await director.board()).keys() == table.keys()


async def test_cards_sent_again_on_a_later_day_with_no_date_are_the_same_night(director):
    await director.enter(NIGHT)
    await director.club.env.advance_time(2 * DAY)
    assert "Nothing changes" in text(await director.preview(NIGHT))
    asked = await director.preview(NIGHT, date="5 Oct")
    await director.press(asked, "1 Jan 2026 · 3 cards")
    assert "Nothing changes" in text(asked)


async def test_a_night_that_the_bot_ran_does_not_count_twice(club, director):
    await director.run_night(club.ann, "Jo Doe")
    for day in ("", "1 Jan", "31 Dec"):
        assert "Nothing changes" in text(await director.preview("Ann 2/1 +21\nDoe, Jo 0/0 -21", date=day))
    nicknamed = await director.preview("Annabel Lee 2/1 +21")
    await director.press(nicknamed, "Member Ann")
    assert "Nothing changes" in text(nicknamed)
    preview = await director.preview("Ann 0/0 -21\nJo Doe 2/1 +21")
    await director.press(preview, "Member Ann")
    await director.press(preview, "1 Jan 2026 · Club night")
    assert "the bot's 2/1 +21" in text(preview)
    await director.press(preview, "Confirm")
    table = await director.table()
    assert [(row["club_points"], row["nights"], row["titles"]) for row in table.values()] == [
        (2, 1, 1),
        (0, 1, 0),
    ]
    assert [*table] == ["Jo Doe", "Ann"]


async def test_each_unusable_row_has_its_cause_and_can_be_edited(director):
    typed = "Jo Doe 13/6 +44\nAl 7/4 +3\nBea 20/10 +9\nCy\nDi 4/2 -9\nDi 6/3 -9"
    preview = await director.preview(typed)
    await director.press(preview, "9, it is a slip")
    said = text(preview)
    for cause in (
        "4 rows cannot",
        "8 to 12 game points, not 7",
        "10 wins in 9 games",
        "different",
        "1 row with no",
    ):
        assert cause in said
    await director.fill(preview, "Edit", cards="Bea 20/10 +9", games="12", date="someday")
    assert "someday" in text(preview)
    await director.fill(preview, "Edit", cards="Bea 20/10 +9", games="12", date="yesterday")
    await director.press(preview, "Confirm")
    assert (await director.table())["Bea"]["games"] == 12


async def test_a_date_that_reads_two_ways_is_asked_about_unless_another_settles_it(director):
    preview = await director.preview("09/10/2025 Jo Doe 13/6 +44")
    await director.press(preview, "10 Sep 2025")
    assert "1 card for Wed 10 Sep 2025" in text(preview)
    settled = await director.preview("09/10/2025 Jo Doe 13/6 +44\n28/09/2025 Jo Doe 8/4 +1")
    assert "28 Sep 2025 to 9 Oct 2025" in text(settled)
    assert "still to come" in text(await director.preview(NIGHT, date="2026-02-01"))


async def test_a_near_name_is_asked_about_once_and_a_second_tap_answers_nothing(club, director):
    await director.enter(NIGHT, date="5 Oct")
    preview = await director.preview("Joe Doe 14/7 +1\nRenee Fox 12/6 -1\nAl Roe 0/0 -90")
    first = buttons(preview)["Same as Jo Doe"]
    for _ in range(2):
        await club.tap(director.person, preview, first)
    assert "New player" not in buttons(preview)
    await director.press(preview, "Same as Renée Fox")
    await director.press(preview, "New player")
    await director.press(preview, "Confirm")
    assert await director.points() == {"Jo Doe": 27, "Renée Fox": 24, "Al O'Roe": 0, "Al Roe": 0}
    assert "Confirm" in buttons(await director.preview("Joe Doe 16/8 +70", date="4 Oct"))


async def test_two_previews_of_one_night_store_it_once(club, director):
    admin = director.admin()
    one, other = await director.preview(NIGHT), await director.preview(NIGHT, admin)
    confirm = buttons(one)["Confirm"]
    assert "expired" in told(await club.tap(admin, other, confirm))
    await director.press(one, "Confirm")
    assert "has been used" in told(await club.tap(director.person, one, confirm))
    await director.press(other, "Confirm", admin)
    assert "Nothing was stored" in text(other)
    assert len(await club.services.club.imports.listed(club.guild.id)) == 1


async def test_a_preview_is_forgotten_after_an_hour(club, director):
    preview = await director.preview(NIGHT)
    await club.env.advance_time(HOUR + 1)
    assert "expired" in told(await director.press(preview, "Confirm"))


async def test_an_import_that_fails_halfway_stores_nothing_and_can_be_confirmed_again(club, director):
    preview = await director.preview(SEASON)
    with mock.patch("db.club.imports.set_stands", side_effect=StorageError("disk full")):
        await director.press(preview, "Confirm")
    club.logged.clear()
    assert await director.roster() == await director.table() == {}
    await director.press(preview, "Confirm")
    assert len(await director.table()) == 2


async def test_past_years_are_seasons_of_their_own_unless_the_organiser_says_not(director):
    years = "2024-03-03 Jo Doe 12/6 +1\n2025-05-04 Jo Doe 13/6 +1\n2025-09-14 Jo Doe 14/7 +1"
    preview = await director.preview(years)
    await director.press(preview, "All in season 1")
    assert "**3 new**, in season 1." in text(preview)
    await director.press(preview, "File by date")
    await director.press(preview, "Confirm")
    assert [(await director.points(season=one))["Jo Doe"] for one in (2023, 2024, 1)] == [12, 13, 14]
    assert await director.board() == {"Jo Doe": 14}


async def test_a_club_that_plays_through_september_keeps_one_season(director):
    await director.enter("2025-08-17 Jo Doe 12/6 +1\n2025-09-14 Jo Doe 14/7 +1")
    assert await director.board() == {"Jo Doe": 26}


async def test_a_closed_season_takes_its_own_nights_and_only_from_an_admin(club, director):
    await director.end_season()
    await club.env.advance_time(2 * DAY)
    preview = await director.preview(NIGHT, date="5 Oct")
    assert "Manage Server" in text(preview)
    assert "Confirm" not in buttons(preview)
    admin = director.admin()
    stored = await director.enter(NIGHT, admin, date="5 Oct")
    await director.enter("Jo Doe 18/9 +100", date="2 Jan")
    assert [(await director.board(season))["Jo Doe"] for season in (1, 2)] == [13, 18]
    assert "Manage Server" in told(await club.tap(director.person, preview, buttons(stored)["Take back"]))


async def test_a_file_past_the_limit_is_refused_before_it_is_fetched(director):
    with mock.patch("discord.Attachment.read") as read:
        assert "5 MB at most" in told(await director.do("cards", file=("big.csv", bytes(MOST_BYTES + 1))))
    read.assert_not_called()


async def test_a_name_stays_text_on_the_screen_and_in_the_csv(director):
    preview = await director.preview(b'Name,GP,GW,Spread\n"=HYPERLINK(A1)",13,6,4\n@everyone **x**,8,4,-4')
    assert "@everyone" not in text(preview)
    await director.press(preview, "Confirm")
    assert [*await director.table()] == ["'=HYPERLINK(A1)", "'@everyone **x**"]


async def test_the_panel_reaches_everything_by_buttons(director):
    panel = await director.open("club")
    await director.fill(panel, "Enter cards", file=("season.csv", SEASON))
    await director.press(panel, "Confirm")
    panel = await director.open("club")
    assert "2 players on the roster" in text(panel)
    await director.press(panel, "Past imports")
    await director.press(panel, "Take back 1")
    await director.press(panel, "Confirm")
    assert "no cards yet" in text(await director.open("club-season", director.club.ann))


async def test_an_imported_season_seeds_a_playoff(club, director):
    await director.enter(SEASON + b"2025-09-21,Bea,14,7,0")
    await director.host.do("create", from_season=1, real_boards=True)
    event = await club.services.events.service.get(1)
    assert [(one.name, one.seed) for one in event.entrants] == [("Al O'Roe", 1), ("Bea", 2)]
    await director.enter("Jo Doe 18/9 +90", date="28 Sep")
    event = await club.services.events.service.get(1)
    assert [one.name for one in sorted(event.present, key=lambda one: one.seed)] == ["Jo Doe", "Al O'Roe"]


async def test_a_night_on_paper_is_not_mixed_with_a_shorter_one_that_others_played_that_day(club, director):
    await director.run_night(club.ann, club.bob)
    await director.enter(NIGHT)
    table = await director.table()
    assert {name: row["games"] for name, row in table.items() if row["titles"]} == {"Jo Doe": 9, "Ann": 1}
