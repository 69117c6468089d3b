"""Two organisers, two previews, old buttons, and each mistake undone among other changes."""

from bot.runtime.durations import HOUR
from db.backup import back_up
from tests.club.flows.directing import NIGHT, Director
from tests.club.flows.test_which_night import TIE, column, open_card
from tests.club.flows.test_who_a_player_is import HEADER, WEEK_1, WEEK_2, ratings
from tests.events.flows.hosting import Host
from tests.harness.club import buttons, text, told
from tests.ops.test_erasures import put_back


def second_organiser(club):
    return Director(club, Host(club))


async def unmerge(director, player, part):
    await director.host.fill(await director.player(player), "Unmerge", part=[part])


async def test_an_open_erase_question_does_not_erase_whom_the_guest_was_merged_into_since(club, director):
    await director.enter(WEEK_1)
    await director.enter("Peggy 16/7 +9\nAl Roe 4/2 -9", date="9 Dec 2025")
    asked = await director.player("Peggy")
    await director.press(asked, "Erase")
    await second_organiser(club).merge("Peggy", "Zelda Quill")
    await director.press(asked, "Confirm")
    assert "Zelda Quill" in await director.roster()


async def test_two_previews_of_one_second_night_store_it_once(club, director):
    other, second = second_organiser(club), "Jo Doe 4/2 -9\nAl O'Roe 16/8 +9"
    await director.enter(NIGHT)
    previews = [(who, await who.preview(second)) for who in (director, other)]
    for label in ("A new night", "Confirm"):
        for who, preview in previews:
            await who.press(preview, label)
    assert (await director.points())["Al O'Roe"] == 16


async def test_unmerge_gives_back_an_event_that_was_entered_under_that_name(director):
    await director.enter(WEEK_1)
    await director.enter("Peggy 16/7 +9\nAl Roe 4/2 -9", date="9 Dec 2025")
    await director.merge("Peggy", "Zelda Quill")
    await director.run_night("Peggy", "Al Roe")
    await unmerge(director, "Zelda Quill", "Peggy")
    assert column(await director.table(), "titles") == {"Peggy": 2, "Zelda Quill": 1, "Al Roe": 0}


async def test_unmerge_gives_back_a_card_that_was_entered_under_that_name(director):
    await director.enter(WEEK_1)
    await director.enter("Peggy 16/7 +9\nAl Roe 4/2 -9", date="9 Dec 2025")
    await director.merge("Peggy", "Zelda Quill")
    await director.enter("Peggy 4/2 -30", date="2 Dec 2025")
    await unmerge(director, "Zelda Quill", "Peggy")
    assert (await director.points())["Zelda Quill"] == 13


async def test_unmerging_the_kept_card_of_three_hides_neither_of_the_other_two(director):
    await director.enter("Zelda Quill 14/7 +44\nPeggy 16/7 +9\nMags 12/6 -20\nAl Roe 4/2 -33", night="9")
    await director.merge("Peggy", "Zelda Quill", "Peggy · 16/7 +9")
    await director.merge("Mags", "Zelda Quill", "Zelda Quill · 16/7 +9")
    panel = await director.player("Zelda Quill")
    assert "Undo the later merge first" in told(await director.host.fill(panel, "Unmerge", part=["Peggy"]))
    for part in ("Mags", "Peggy"):
        await unmerge(director, "Zelda Quill", part)
    assert await director.points() == {"Peggy": 16, "Zelda Quill": 14, "Mags": 12, "Al Roe": 0}


async def test_a_take_back_keeps_a_rename_that_changed_only_capitals_or_punctuation(director):
    sent = HEADER + b"2025-12-02,Al Oroe,13,6,44\n2025-12-02,Jo Doe,12,5,-44\n"
    stored = await director.enter(sent)
    await director.fill(await director.player("Al Oroe"), "Rename", name="Al O'Roe")
    await director.take_back(stored)
    await director.enter(sent)
    assert "Al O'Roe" in await director.table()


async def test_giving_a_card_to_its_right_player_keeps_its_plus_points(director):
    await director.enter(TIE)
    panel = await open_card(director, "Al Roe · 13/6 +44")
    await director.host.fill(panel, "Change", name="Bea Lam")
    if "New player" in buttons(panel):
        await director.press(panel, "New player")
    await director.press(panel, "Confirm")
    assert column(await director.table(), "titles") == {"Jo Doe": 1, "Bea Lam": 0}


async def test_a_rename_draws_no_new_lot_for_the_last_playoff_place(director):
    await director.enter("Jo Doe 18/9 +90\nAl Roe 14/7 +5\nBea Lam 14/7 +5\nCy Vance 2/1 -100", night="9")
    await director.host.do("create", from_season=1)

    async def qualified():
        return {entrant.player_id: entrant.name for entrant in (await director.host.event()).present}

    before = await qualified()
    name = next(name for name in before.values() if name != "Jo Doe")
    for number in range(8):
        await director.fill(await director.player(name), "Rename", name=(name := f"Renamed {number}"))
        assert (await qualified()).keys() == before.keys()


async def test_a_paper_card_sent_while_the_night_ran_ends_with_a_correction(director):
    event_id = await director.open_night("Jo Doe", "Al Roe")
    await director.host.do("start")
    await director.enter("Jo Doe 2/1 +21\nAl Roe 0/0 -21", games="1", night="1 Jan 2026 · Club night")
    await director.result(event_id, "Jo Doe", 121, 100)
    await director.result(event_id, "Al Roe", 121, 100)
    assert column(await director.table(), "titles") == {"Al Roe": 1, "Jo Doe": 0}


async def test_a_bots_card_that_was_given_to_another_player_counts_once_after_a_correction(director):
    event_id = await director.run_night("Jo Doe", "Al Roe")
    panel = await open_card(director, "Jo Doe · 2/1 +21")
    await director.host.fill(panel, "Change", name="Bea Lam")
    if "New player" in buttons(panel):
        await director.press(panel, "New player")
    await director.press(panel, "Confirm")
    await director.result(event_id, "Al Roe", 121, 100)
    assert len(await director.table()) == 2


async def test_a_restore_erases_nobody_who_once_had_the_erased_name_by_mistake(club, director, tmp_path):
    await director.enter(WEEK_1)
    await director.fill(await director.player("Al Roe"), "Rename", name="Cy Vance")
    backup = back_up(club.settings.database, tmp_path / "before.db")
    await director.fill(await director.player("Cy Vance"), "Rename", name="Al Roe")
    await director.enter("Cy Vance 16/7 +9\nAl Roe 4/2 -9", date="9 Dec 2025")
    await director.erase("Cy Vance")
    await put_back(club, backup)
    assert len(await director.table()) == 2


async def test_a_playoff_of_a_year_season_is_rated_on_a_board_that_can_be_seen(club, director):
    await director.enter(WEEK_1.replace(b"2025", b"2023"))
    await director.link("Zelda Quill", club.ann)
    await director.link("Al Roe", club.bob)
    await director.host.do("create", from_season=2023, real_boards=True)
    await director.host.do("start")
    await director.play_out(1)
    assert "Ann" in text((await club.do(club.ann, "leaderboard", board="wins")).response)


async def test_nobody_plays_themselves_after_void_link_and_result(club, director):
    event_id = await director.run_night("Gus Hill", club.ann)
    said = (await director.host.do("result", event=event_id, game=1, void=True)).response
    await director.press(said, "Confirm")
    await director.link("Gus Hill", club.ann)
    said = await director.host.do("result", event=event_id, game=1, score=121, opponent_score=100)
    assert "is in this event twice" in told(said)


async def test_a_night_after_a_reset_on_the_same_date_is_in_the_new_season(club, director):
    await director.run_night("Jo Doe", "Al Roe")
    await club.env.advance_time(HOUR)
    await director.end_season()
    await club.env.advance_time(20 * HOUR)
    preview = await director.preview("Bea Lam 14/7 +1\nCy Vance 4/2 -1")
    assert "season 2" in text(preview)


async def test_a_growing_file_with_two_stored_nights_on_one_date_asks_nothing(director):
    first = b"2025-12-02,Jo Doe,13,6,44\n2025-12-02,Al Roe,12,5,-44\n"
    second = b"2025-12-02,Jo Doe,4,2,-9\n2025-12-02,Al Roe,16,8,9\n"
    await director.enter(HEADER + first)
    await director.enter(HEADER + second, night="A new night")
    preview = await director.preview(
        HEADER + first + second + b"2025-12-09,Jo Doe,14,7,1\n2025-12-09,Al Roe,4,2,-1\n"
    )
    assert "**2 new and 2 already stored**" in text(preview)


async def test_an_old_unlink_button_does_not_unlink_the_right_member(club, director):
    await director.enter(WEEK_1)
    old = await director.link("Zelda Quill", club.ann)
    other = second_organiser(club)
    await other.press(await other.player("Zelda Quill"), "Unlink")
    await other.link("Zelda Quill", club.bob)
    await director.press(old, "Unlink")
    assert (await director.roster())["Zelda Quill"].user_id == club.bob.id


async def test_an_old_rename_button_does_not_rename_whom_the_guest_was_merged_into(club, director):
    await director.enter(WEEK_1)
    await director.enter("Peggy 16/7 +9\nAl Roe 4/2 -9", date="9 Dec 2025")
    form = await director.press(await director.player("Peggy"), "Rename")
    await second_organiser(club).merge("Peggy", "Zelda Quill")
    await director.person.submit_modal(form, {"name": "Peggy Orr"})
    assert "Zelda Quill" in await director.roster()


async def test_linking_to_a_removed_member_says_that_the_guest_leaves_the_table(club, director):
    await director.enter(WEEK_1)
    await director.run_night(club.ann, club.bob)
    admin = director.admin()
    asked = (await admin.slash(club.channel, "cribbage-admin remove", user=club.ann)).response
    await club.press(admin, asked, next(iter(buttons(asked))))
    panel = await director.link("Zelda Quill", club.ann)
    assert "off the boards" in text(panel)


async def test_a_correction_between_unlink_and_link_keeps_the_game_rated(club, director):
    await club.services.club.roster.add(club.guild.id, "Gus Hill")
    panel = await director.link("Gus Hill", club.ann)
    event_id = await director.run_night("Gus Hill", club.bob)
    await director.press(panel, "Unlink")
    await director.result(event_id, "Gus Hill", 121, 99)
    await director.link("Gus Hill", club.ann)
    assert len(await ratings(club)) == 2


async def test_a_forgotten_member_stays_nameless_when_a_figure_differs(club, director):
    gone = club.member("Zebedee Quill")
    await director.run_night(gone, "Al Roe")
    panel = await open_card(director, "Zebedee Quill · 2/1 +21")
    await director.host.fill(panel, "Change", card="3/1 +40 in 1")
    await director.press(panel, "Confirm")
    await director.forget(gone)
    preview = await director.preview("Zebedee Quill 2/1 +21\nAl Roe 0/0 -21", games="1")
    if "Confirm" in buttons(preview):
        await director.press(preview, "Confirm")
    assert "zebedee" not in director.stored_text()


async def test_a_forgotten_member_stays_nameless_on_a_sheet_dated_the_day_before(club, director):
    gone = club.member("Zebedee Quill")
    event_id = await director.open_night(gone, "Al Roe", "Jo Doe", "Bea Lam")
    await director.host.do("start")
    await director.play_out(event_id)
    table = await director.table()
    sheet = "\n".join(f"{n} {r['game_points']}/{r['won']} {r['spread']:+}" for n, r in table.items())
    assert "Nothing changes" in text(await director.preview(sheet, date="31 Dec 2025"))
    await director.forget(gone)
    preview = await director.preview(sheet, date="31 Dec 2025")
    assert "Zebedee" not in text(preview)


async def test_a_growing_file_names_a_removed_card_that_it_brings_back(director):
    await director.enter(WEEK_1)
    panel = await open_card(director, "Zelda Quill · 13/6 +44")
    await director.press(panel, "Remove")
    await director.press(panel, "Confirm")
    preview = await director.preview(WEEK_2)
    assert "Zelda" in text(preview)


async def test_editing_a_spread_changes_no_club_points_or_grand_slam(club, director):
    event_id = await director.open_night(
        "Jo Doe", "Al Roe", "Bea Lam", "Cy Vance", "Di Fox", "Ed Gray", games=9
    )
    await director.host.do("start")
    await director.play_out(event_id, most=4)
    await director.host.end()
    before = await director.table()
    for name, row in before.items():
        if row["won"]:
            panel = await open_card(director, f"{name} · {row['game_points']}/{row['won']} {row['spread']:+}")
            await director.host.fill(
                panel,
                "Change",
                card=f"{row['game_points']}/{row['won']} {row['spread'] - 1:+} in {row['games']}",
            )
            await director.press(panel, "Confirm")
    after = await director.table()
    assert [column(after, c) for c in ("club_points", "grand_slams")] == [
        column(before, c) for c in ("club_points", "grand_slams")
    ]


async def edit(director, label, **answers):
    """Change a card of the newest night or, with no answers, remove it."""
    panel = await open_card(director, label)
    await (director.host.fill(panel, "Change", **answers) if answers else director.press(panel, "Remove"))
    if "New player" in buttons(panel):
        await director.press(panel, "New player")
    await director.press(panel, "Confirm")
    return panel


async def zelda_is_also_peggy(club, director):
    await club.services.club.roster.add(club.guild.id, "Zelda Quill\nPeggy")
    await director.merge("Peggy", "Zelda Quill")


async def enter_while_running(director, cards):
    return await director.enter(cards, games="1", night="1 Jan 2026 · Club night")


async def test_a_removal_outlasts_the_take_back_of_a_card_under_a_second_name(club, director):
    await zelda_is_also_peggy(club, director)
    await director.enter(WEEK_1)
    stored = await director.enter("Peggy 14/7 +30", date="2 Dec 2025")
    await edit(director, "Zelda Quill · 14/7 +30")
    await director.take_back(stored)
    assert [*await director.table()] == ["Al Roe"]


async def test_a_correction_ends_a_card_that_was_changed_twice_under_a_second_name(club, director):
    await zelda_is_also_peggy(club, director)
    event_id = await director.run_night("Zelda Quill", "Al Roe")
    await director.enter("Peggy 3/1 +40", games="1")
    await edit(director, "Zelda Quill · 3/1 +40", card="3/1 +41 in 1")
    await director.result(event_id, "Al Roe", 121, 100)
    assert column(await director.table(), "spread") == {"Al Roe": 21, "Zelda Quill": -21}


async def test_a_correction_ends_a_card_that_was_removed_and_entered_again(director):
    event_id = await director.run_night("Jo Doe", "Al Roe")
    await edit(director, "Jo Doe · 2/1 +21")
    await director.enter("Jo Doe 3/1 +40", games="1")
    await director.result(event_id, "Al Roe", 121, 100)
    assert column(await director.table(), "spread") == {"Al Roe": 21, "Jo Doe": -21}


async def test_a_correction_ends_a_card_that_was_given_away_with_other_figures_and_changed_again(director):
    event_id = await director.run_night("Jo Doe", "Al Roe")
    await edit(director, "Jo Doe · 2/1 +21", name="Bea Lam", card="2/1 +22 in 1")
    await edit(director, "Bea Lam · 2/1 +22", card="2/1 +23 in 1")
    await director.result(event_id, "Al Roe", 121, 100)
    assert column(await director.table(), "spread") == {"Al Roe": 21, "Jo Doe": -21}


async def test_after_an_unmerge_a_correction_leaves_the_other_players_card(club, director):
    await zelda_is_also_peggy(club, director)
    event_id = await director.run_night("Zelda Quill", "Al Roe")
    await director.enter("Peggy 3/1 +40", games="1")
    await unmerge(director, "Zelda Quill", "Peggy")
    await director.result(event_id, "Al Roe", 121, 100)
    assert column(await director.table(), "spread") == {"Peggy": 40, "Al Roe": 21, "Zelda Quill": -21}


async def test_removing_a_paper_card_while_the_night_runs_leaves_the_card_that_it_then_gives(director):
    event_id = await director.open_night("Jo Doe", "Al Roe")
    await director.host.do("start")
    await enter_while_running(director, "Jo Doe 3/1 +40")
    await edit(director, "Jo Doe · 3/1 +40")
    await director.result(event_id, "Jo Doe", 121, 100)
    assert column(await director.table(), "spread") == {"Jo Doe": 21, "Al Roe": -21}


async def test_a_card_sent_under_a_second_name_while_the_night_ran_is_removed_and_put_back(club, director):
    await zelda_is_also_peggy(club, director)
    event_id = await director.open_night("Zelda Quill", "Al Roe")
    await director.host.do("start")
    await enter_while_running(director, "Peggy 3/1 +40")
    await director.result(event_id, "Zelda Quill", 121, 100)
    removal = await edit(director, "Zelda Quill · 3/1 +40")
    assert [*await director.table()] == ["Al Roe"]
    await director.take_back(removal)
    assert (await director.table())["Zelda Quill"]["spread"] == 40


async def test_a_file_with_both_merged_names_does_not_undo_its_own_correction(director):
    sheet = HEADER + b"2025-12-02,Peggy,16,7,9\n2025-12-02,Zelda Quill,13,6,44\n2025-12-02,Al Roe,4,2,-9\n"
    await director.enter(sheet)
    await director.merge("Peggy", "Zelda Quill", "Peggy · 16/7 +9")
    await director.enter("Zelda Quill 14/6 +44", date="2 Dec 2025")
    assert "Nothing changes" in text(await director.preview(sheet.replace(b"13,6", b"14,6")))


async def test_a_member_is_not_taken_for_a_forgotten_member_of_the_same_name(club, director):
    gone, stays = club.member("Sam Hill"), club.member("Sam Hill")
    await director.run_night(gone, stays)
    await director.forget(gone)
    asked = await director.preview("Sam Hill 3/1 +40", games="1")
    assert "Confirm" not in buttons(asked), text(asked)
    await director.press(asked, next(label for label in buttons(asked) if "Sam Hill" in label))
    await director.press(asked, "Confirm")
    assert [*column(await director.table(), "spread").values()] == [40]


async def test_a_forgotten_members_card_under_their_real_name_is_asked_about(club, director):
    gone = club.member("zq99")
    await director.run_night(gone, "Al Roe")
    await director.forget(gone)
    asked = await director.preview("Zebedee Quill 2/1 +21\nAl Roe 0/0 -21", games="1")
    await director.press(asked, "Keep as Former player")
    assert "Nothing changes" in text(asked)


async def test_a_second_night_on_the_date_of_a_reset_can_be_put_in_the_new_season(club, director):
    await club.env.advance_time(19 * HOUR)
    await director.run_night("Jo Doe", "Al Roe")
    await club.env.advance_time(HOUR)
    await director.end_season()
    await club.env.advance_time(20 * HOUR)
    preview = await director.preview("Bea Lam 14/7 +1\nCy Vance 4/2 -1", date="1 Jan 2026")
    for label in ("All in season 2", "Confirm"):
        await director.press(preview, label)
    assert [*await director.table(season=2)] == ["Bea Lam", "Cy Vance"]
