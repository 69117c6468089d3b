"""Link, Unlink, Rename, Merge, Erase and Take back, each followed by the others."""

import pytest

from db.backup import back_up
from tests.harness.club import buttons, text, told
from tests.ops.test_erasures import put_back

HEADER = b"Date,Name,GP,GW,Spread\n"
WEEK_1 = HEADER + b"2025-12-02,Zelda Quill,13,6,44\n2025-12-02,Al Roe,12,5,-44\n"
WEEK_2 = WEEK_1 + b"2025-12-09,Bea Lam,16,7,9\n2025-12-09,Al Roe,4,2,-9\n"
WEEK_3 = WEEK_2 + b"2025-12-16,Bea Lam,6,3,-5\n2025-12-16,Al Roe,14,7,5\n"


async def ratings(club):
    return [*map(tuple, await club.services.db.fetch("SELECT * FROM ratings ORDER BY player_id"))]


async def test_a_link_that_is_undone_at_once_leaves_the_night_all_the_guests(club, director):
    event_id = await director.open_night("Gus Hill", club.bob)
    await director.press(await director.link("Gus Hill", club.ann), "Unlink")
    await director.host.do("start")
    await director.result(event_id, "Gus Hill", 121, 100)
    assert await director.points() == {"Gus Hill": 2, "Bob": 0}
    assert (club.dms(club.ann), await ratings(club)) == ([], [])
    assert [*await director.roster()] == ["Bob", "Gus Hill"]


async def test_a_night_played_while_wrongly_linked_goes_back_to_the_guest_unrated(club, director):
    await club.services.club.roster.add(club.guild.id, "Gus Hill")
    panel = await director.link("Gus Hill", club.ann)
    await director.run_night("Gus Hill", club.bob)
    rated = await ratings(club)
    assert len(rated) == 2
    await director.press(panel, "Unlink")
    assert (await director.points(), await ratings(club)) == ({"Gus Hill": 2, "Bob": 0}, [])
    assert "**1** won" not in text((await club.do(club.ann, "stats")).response)
    await director.link("Gus Hill", club.ann)
    assert await ratings(club) == rated


async def test_a_report_that_waits_through_an_unlink_goes_to_the_organiser(club, director):
    await director.open_night("Gus Hill", club.bob)
    post, panel = club.messages()[0], await director.link("Gus Hill", club.ann)
    await director.host.do("start")
    await club.ann.submit_modal(await club.press(club.ann, post, "Report"), {"answer": "+21"})
    await director.press(panel, "Unlink")
    assert "For the organiser" in text(post)


async def test_a_linked_members_stats_have_the_guests_games_too(club, director):
    await director.run_night("Gus Hill", club.bob)
    await director.link("Gus Hill", club.ann)
    stats = await club.services.standings.boards.stats(club.guild.id, club.ann.id, club.ann.id)
    assert (stats.season.unrated["win"], stats.lines["club"].entry.titles) == (1, 1)
    assert "Titles: **1**" in text((await club.do(club.ann, "stats")).response)


async def test_forget_me_reaches_a_linked_guests_events_after_a_take_back(club, director):
    stored = await director.enter(WEEK_1)
    event_id = await director.run_night("Zelda Quill", club.bob)
    await director.link("Zelda Quill", club.ann)
    await director.take_back(stored)
    await director.forget(club.ann)
    await director.result(event_id, club.bob, 90, 121)
    assert {row["player"] for row in await director.host.export(event=event_id)} == {"Former player", "Bob"}
    assert "zelda" not in director.stored_text()
    assert [*await director.table()] == ["Bob"]


@pytest.mark.parametrize("change", ["merge", "link", "rename"])
async def test_a_take_back_undoes_no_change_to_a_player(club, director, change):
    sent = WEEK_1 + b"2025-12-09,Peggy,16,7,9\n2025-12-09,Al Roe,4,2,-9\n"
    stored = await director.enter(sent)
    if change == "merge":
        await director.merge("Peggy", "Zelda Quill")
    elif change == "link":
        await director.link("Peggy", club.ann)
    else:
        await director.fill(await director.player("Peggy"), "Rename", name="Margaret Orr")
    table, roster = await director.table(), await director.roster()
    await director.take_back(stored)
    await director.enter(sent)
    assert await director.table() == table
    assert {name: one.user_id for name, one in (await director.roster()).items()} == {
        name: one.user_id for name, one in roster.items()
    }


async def test_an_erased_guests_cards_stay_nameless_after_a_take_back(director):
    stored = await director.enter(WEEK_1)
    await director.erase("Zelda Quill")
    await director.take_back(stored)
    assert "1 card under a name that was erased" in text(await director.preview(WEEK_1))
    await director.enter(WEEK_1)
    assert "zelda" not in director.stored_text()
    assert {name: row["titles"] for name, row in (await director.table()).items()} == {"Al Roe": 0}


async def test_a_growing_file_counts_a_forgotten_members_cards_once_with_no_name(club, director):
    await director.enter(WEEK_1)
    await director.link("Zelda Quill", club.ann)
    await director.forget(club.ann)
    for sent in (WEEK_2, WEEK_3):
        await director.enter(sent)
    assert "zelda" not in director.stored_text()
    nights = await club.services.club.seasons.nights(club.guild.id)
    assert [player.name for player, _ in nights[-1].cards] == ["Former player", "Al Roe"]
    assert [len(night.cards) for night in nights] == [2, 2, 2]


async def test_an_erased_name_is_said_to_be_so_on_an_old_card_and_asked_about_on_a_new_one(club, director):
    await director.enter(WEEK_1)
    await director.erase("Zelda Quill")
    said = text(await director.preview(WEEK_1.replace(b"13,6", b"14,6")))
    assert "name that was erased" in said
    assert "New to the roster" not in said
    await club.env.advance_time(2 * 86400)
    asked = await director.preview("Zelda Quill 14/7 +1\nAl Roe 4/2 -1")
    assert [*buttons(asked)] == ["Keep as Former player", "New player", "Leave out", "Cancel"]
    await director.press(asked, "New player")
    await director.press(asked, "Confirm")
    assert "Nothing changes" in text(await director.preview(WEEK_1))
    assert (await director.table())["Zelda Quill"]["nights"] == 1


async def test_a_restore_from_before_a_link_erases_the_guest_whom_forget_me_erased(club, director, tmp_path):
    await director.enter(WEEK_1)
    before = back_up(club.settings.database, tmp_path / "before.db")
    await director.link("Zelda Quill", club.ann)
    await director.forget(club.ann)
    await put_back(club, before)
    assert "zelda" not in director.stored_text()
    assert [*await director.board()] == ["Al Roe"]


@pytest.mark.parametrize("erased", ["guest", "member"])
async def test_a_restore_from_before_an_unlink_erases_only_the_one_who_was_erased(
    club, director, tmp_path, erased
):
    await director.enter(WEEK_1)
    await director.run_night(club.ann, club.bob)
    panel = await director.link("Zelda Quill", club.ann)
    before = back_up(club.settings.database, tmp_path / "before.db")
    await director.press(panel, "Unlink")
    await (director.erase("Zelda Quill") if erased == "guest" else director.forget(club.ann))
    table = await director.table()
    await put_back(club, before)
    assert await director.table() == table
    assert ("zelda" in director.stored_text()) == (erased == "member")


async def test_a_newcomer_with_an_erased_name_outlives_every_restore(club, director, tmp_path):
    await director.enter(WEEK_1)
    first = back_up(club.settings.database, tmp_path / "first.db")
    await director.erase("Zelda Quill")
    await director.run_night("Zelda Quill", "Al Roe")
    since = back_up(club.settings.database, tmp_path / "since.db")
    for backup, has_newcomer in ((since, True), (first, False), (since, True)):
        await put_back(club, backup)
        assert ("Zelda Quill" in await director.table()) == has_newcomer


async def test_a_merge_names_a_clash_lets_the_organiser_choose_and_can_be_undone(director):
    await director.enter(WEEK_1)
    await director.enter("Peggy 16/7 +9", date="2 Dec 2025")
    before = await director.table()
    panel = await director.player("Peggy")
    await director.fill(panel, "Merge", name="Zelda Quill")
    assert "each have a card for 2 Dec 2025" in text(panel)
    assert "one player can have only one." in text(panel)
    await director.press(panel, "Peggy · 16/7 +9")
    assert "will not count**\n- 13/6 +44" in text(panel)
    await director.press(panel, "Confirm")
    assert await director.points() == {"Zelda Quill": 16, "Al Roe": 12}
    assert "Nothing changes" in text(await director.preview(WEEK_1 + b"2025-12-02,Peggy,16,7,9\n"))
    await director.host.fill(panel, "Unmerge")
    assert await director.table() == before


async def test_a_link_asks_about_a_night_on_which_both_have_a_card(club, director):
    await director.run_night(club.ann, club.bob)
    await director.enter("Gus Hill 3/1 +40", games="1")
    panel = await director.link("Gus Hill", club.ann)
    for label in ("Ann · 2/1 +21", "Confirm"):
        await director.press(panel, label)
    assert await director.points() == {"Gus Hill": 2, "Bob": 0}
    await director.press(panel, "Unlink")
    assert await director.points() == {"Gus Hill": 3, "Ann": 2, "Bob": 0}


async def test_going_back_to_an_old_name_frees_the_new_one(club, director):
    await director.enter(WEEK_1)
    for old, new in (("Al Roe", "Cy Vance"), ("Cy Vance", "Al Roe")):
        await director.fill(await director.player(old), "Rename", name=new)
    assert [one.name for one in (await club.services.club.roster.add(club.guild.id, "Cy Vance")).new] == [
        "Cy Vance"
    ]


async def test_a_linked_member_has_one_name_and_is_checked_in_once(club, director):
    host = director.host
    await director.enter(WEEK_1)
    await director.link("Zelda Quill", club.ann)
    await director.link("Al Roe", club.bob)
    await host.create([club.bob], real_boards=True, games=1)
    panel = await host.panel()
    await host.fill(panel, "Check in", roster0=["Zelda Quill"], members=[club.ann])
    assert "Checked in Zelda Quill." in text(panel)
    assert "**2 in:** Al Roe and Zelda Quill" in text(host.post)


async def test_a_guests_name_leaves_the_tables_of_a_member_who_was_linked_to_it(club, director):
    await director.enter(WEEK_1)
    panel = await director.link("Zelda Quill", club.ann)
    await director.host.begin([club.ann, club.bob], games=1, target=61)
    await director.host.play_out()
    await director.press(panel, "Unlink")
    await director.erase("Zelda Quill")
    assert "zelda" not in director.stored_text()
    assert "Ann" in await director.table()


async def test_an_old_unlink_button_changes_nothing(club, director):
    await director.enter(WEEK_1)
    panel = await director.link("Zelda Quill", club.ann)
    unlink = buttons(panel)["Unlink"]
    await club.tap(director.person, panel, unlink)
    assert "has been changed since" in told(await club.tap(director.person, panel, unlink))
