"""Which night a card is from, and which season a night is in."""

from datetime import date, timedelta

import pytest

from bot.runtime.durations import DAY, HOUR
from tests.club.flows.directing import NIGHT
from tests.harness.club import buttons, text

TIE = b"Date,Name,GP,GW,Spread,PlusPoints\n2025-12-02,Jo Doe,13,6,44,90\n2025-12-02,Al Roe,13,6,44,70\n"


def column(table, name):
    return {player: row[name] for player, row in table.items()}


async def run_three_games(director, *players):
    event_id = await director.open_night(*players, games=3)
    await director.host.do("start", event=event_id)
    await director.play_out(event_id)
    return event_id


async def test_a_night_that_the_bot_runs_on_the_date_of_a_paper_one_is_another_night(director):
    await director.enter(NIGHT)
    await run_three_games(director, "Al O'Roe", "Jo Doe")
    table = await director.table()
    assert column(table, "games") == {"Jo Doe": 12, "Renée Fox": 9, "Al O'Roe": 12}
    assert column(table, "titles") == {"Jo Doe": 1, "Renée Fox": 0, "Al O'Roe": 1}
    assert "Nothing changes" in text(await director.preview(NIGHT))


async def test_longer_cards_on_the_date_of_the_bots_night_are_another_night(director):
    await run_three_games(director, "Al O'Roe", "Jo Doe")
    await director.enter(NIGHT)
    assert column(await director.table(), "nights") == {"Jo Doe": 2, "Renée Fox": 1, "Al O'Roe": 2}


async def test_other_cards_for_the_day_before_the_bots_night_are_asked_about(club, director):
    await club.env.advance_time(10 * DAY + 19 * HOUR)
    await run_three_games(director, "Jo Doe", "Al Roe")
    asked = await director.preview("Jo Doe 2/1 -5\nAl Roe 4/2 +5", date="10 Jan")
    assert [*buttons(asked)] == ["11 Jan 2026 · Club night", "A new night", "Cancel"]
    await director.press(asked, "A new night")
    await director.press(asked, "Confirm")
    assert column(await director.table(), "nights") == {"Jo Doe": 2, "Al Roe": 2}


async def test_undated_cards_of_an_american_evening_count_once_with_the_dated_file(director):
    await director.enter(NIGHT)
    dated = "\n".join(f"2025-12-31 {line}" for line in NIGHT.splitlines())
    assert "Nothing changes" in text(await director.preview(dated.encode()))
    await director.enter(dated.replace("13/6", "14/6").encode())
    assert await director.points() == {"Jo Doe": 14, "Renée Fox": 12, "Al O'Roe": 0}


async def test_two_paper_nights_share_a_date_and_a_correction_asks_which(director):
    second = "Jo Doe 4/2 -9\nAl O'Roe 16/8 +9"
    await director.enter(NIGHT)
    await director.enter(second, night="A new night")
    for sent in (NIGHT, second):
        assert "Nothing changes" in text(await director.preview(sent))
    await director.enter("Jo Doe 18/9 +90", night="1 Jan 2026 · 2 cards")
    assert await director.points() == {"Jo Doe": 31, "Al O'Roe": 16, "Renée Fox": 12}


async def test_cards_that_would_join_a_night_can_be_put_on_a_new_one(director):
    await director.enter(NIGHT)
    preview = await director.preview("Bea Lam 14/7 +1\nCy Vance 4/2 -1")
    for label in ("Which night?", "A new night", "Confirm"):
        await director.press(preview, label)
    assert sum(column(await director.table(), "titles").values()) == 2


async def test_a_night_whose_last_score_comes_after_a_reset_is_all_in_its_own_season(club, director):
    event_id = await director.open_night(club.ann, club.bob, games=2)
    await director.host.do("start")
    await director.play_out(event_id, most=1)
    await club.env.advance_time(HOUR)
    await director.end_season()
    await club.env.advance_time(12 * HOUR)
    await director.play_out(event_id)
    fixed = (await director.host.do("result", event=event_id, game=2, score=121, opponent_score=95)).response
    assert "Manage Server" not in text(fixed)
    assert [row[0] for row in await club.services.db.fetch("SELECT DISTINCT season FROM results")] == [1]
    assert column(await director.table(season=1), "games") == {"Ann": 2, "Bob": 2}
    assert await director.table(season=2) == await director.board(2) == {}


async def test_a_playoff_takes_the_season_that_seeded_it(director):
    await director.enter(NIGHT)
    await director.end_season()
    await director.host.do("create", from_season=1)
    await director.host.do("start")
    await director.play_out(1)
    assert column(await director.table(season=1), "titles")["Jo Doe"] == 2
    assert await director.table(season=2) == {}


async def test_unchanged_rows_change_nothing_in_a_closed_season(club, director):
    await director.enter(TIE)
    await director.end_season()
    await club.env.advance_time(2 * DAY)
    again = b"Date,Name,GP,GW,Spread\n2025-12-02,Jo Doe,13,6,44\n2025-12-02,Al Roe,13,6,44\n"
    stored = await director.enter(again + b"2026-01-02,Jo Doe,4,2,-1\n2026-01-02,Al Roe,14,7,1\n")
    assert column(await director.table(season=1), "titles") == {"Jo Doe": 1, "Al Roe": 0}
    await director.take_back(stored)


async def test_a_growing_file_stores_each_card_once(club, director):
    rows = []
    for week in range(5):
        day = date(2025, 10, 7) + timedelta(weeks=week)
        rows += [f"{day} Guest {number} {2 * week}/{week} {number + 1:+}" for number in range(3)]
        await director.enter("\n".join(rows).encode())
    assert len(await club.services.db.fetch("SELECT 1 FROM card_changes")) == len(rows)


async def test_a_card_that_has_gone_from_a_night_is_named_and_removed(director):
    await director.enter("Bea Lam 4/2 -3\nJo Doe 12/6 +3", date="16 Dec")
    await director.enter(NIGHT)
    before = await director.table()
    preview = await director.preview(NIGHT.replace("Jo Doe", "Bea Lam"))
    assert "**Jo Doe** · 13/6 +44\n-# Missing from 1 Jan 2026 now. It will be removed." in text(preview)
    await director.press(preview, "Keep missing")
    assert "It will stay." in text(preview)
    for label in ("Remove missing", "Confirm"):
        await director.press(preview, label)
    assert column(await director.table(), "nights") == {
        "Bea Lam": 2,
        "Jo Doe": 1,
        "Renée Fox": 1,
        "Al O'Roe": 1,
    }
    await director.take_back(preview)
    assert await director.table() == before


async def test_a_card_that_is_only_missing_is_named_and_stays(director):
    await director.enter(NIGHT)
    preview = await director.preview(NIGHT.rpartition("\n")[0])
    assert "**Renée Fox** · 12/5 -32" in text(preview)
    assert "Confirm" not in buttons(preview)


async def open_card(director, label):
    panel = await director.open("club")
    await director.press(panel, "Nights")
    await director.press(panel, next(iter(buttons(panel))))
    await director.host.fill(panel, "Edit a card", player=[label])
    return panel


async def test_any_one_card_is_changed_moved_or_removed_by_taps_and_each_can_be_taken_back(director):
    await director.enter(NIGHT)
    before = await director.table()
    for answers, points in (
        ({"card": "10/5 +44"}, {"Renée Fox": 12, "Jo Doe": 0, "Al O'Roe": 0}),
        ({"name": "Bea Lam"}, {"Bea Lam": 13, "Renée Fox": 12, "Al O'Roe": 0}),
        (None, {"Renée Fox": 12, "Al O'Roe": 0}),
    ):
        panel = await open_card(director, "Jo Doe · 13/6 +44")
        await (director.host.fill(panel, "Change", **answers) if answers else director.press(panel, "Remove"))
        if "New player" in buttons(panel):
            await director.press(panel, "New player")
        assert f"The title: {next(iter(points))}." in text(panel)
        await director.press(panel, "Confirm")
        assert await director.points() == points
        await director.take_back(panel)
        assert await director.table() == before


async def test_a_paper_card_that_a_correction_ends_is_named_and_returns_with_the_old_score(director):
    event_id = await director.run_night("Jo Doe", "Al Roe")
    await director.enter("Jo Doe 3/1 +40")
    options = {"event": event_id, "game": 1, "guest": "Jo Doe", "score": 121}
    asked = (await director.host.do("result", opponent_score=110, **options)).response
    assert "entered by hand for Jo Doe" in text(asked)
    await director.press(asked, "Confirm")
    assert (await director.table())["Jo Doe"]["spread"] == 11
    await director.result(event_id, "Jo Doe", 121, 100)
    assert (await director.table())["Jo Doe"]["spread"] == 40


async def test_a_night_of_one_card_has_no_title(director):
    first = await director.enter(NIGHT)
    await director.enter("Al O'Roe 9/4 -12")
    await director.take_back(first)
    assert column(await director.table(), "titles") == {"Al O'Roe": 0}


async def test_an_ended_season_with_no_cards_is_an_empty_table(director):
    await director.end_season()
    assert "no cards" in text((await director.do("standings", season=1)).response)


async def test_a_card_with_a_game_lost_is_no_grand_slam(director):
    await director.enter(f"{NIGHT}\nBea Lam 18/9 +100 in 10")
    assert column(await director.table(), "grand_slams")["Bea Lam"] == 0


async def test_the_table_shows_the_best_card_that_parts_equal_club_points(director):
    await director.enter("2025-12-02 Jo Doe 12/6 +1\n2025-12-09 Jo Doe 16/8 +1")
    await director.enter("2025-12-16 Al Roe 14/7 +1\n2025-12-23 Al Roe 14/7 +2")
    assert column(await director.table(), "best_card") == {"Jo Doe": 16, "Al Roe": 14}


async def test_an_import_that_a_kill_cut_short_counts_for_nothing_and_is_cleared(club, director):
    await director.enter(NIGHT)
    async with club.services.db.transaction() as tx:
        await tx.execute("UPDATE club_imports SET stands = 0")
    assert await director.table() == {}
    await club.restart()
    assert await director.roster() == {}
    assert await club.services.db.fetch("SELECT 1 FROM nights") == []


async def test_paper_cards_for_a_night_that_an_accident_stopped_count_once_when_it_is_counted(club, director):
    event_id = await director.open_night("Jo Doe", "Al Roe", games=3)
    await director.host.do("start")
    await director.result(event_id, "Jo Doe", 121, 100)
    await director.host.lose_events()
    preview = await director.preview("Jo Doe 2/1 -10 in 3\nAl Roe 4/2 +10 in 3")
    assert "Which night" in text(preview)
    await director.press(preview, next(iter(buttons(preview))))
    await director.press(preview, "Confirm")
    await director.press((await director.host.do("end")).response, "Count it")
    assert await director.titles() == {"Al Roe": 1}
    assert [row["games"] for row in (await director.table()).values()] == [3, 3]


@pytest.mark.parametrize("counted", [False, True])
async def test_shorter_paper_cards_may_be_those_of_a_night_that_stopped_part_way(director, counted):
    event_id = await director.open_night("Jo Doe", "Al Roe", games=5)
    await director.host.do("start")
    await director.result(event_id, "Jo Doe", 121, 100)
    await director.host.lose_events()
    if counted:
        await director.press((await director.host.do("end")).response, "Count it")
    assert "Which night are" in text(await director.preview("Jo Doe 2/1 -10 in 2\nAl Roe 2/1 +10 in 2"))
