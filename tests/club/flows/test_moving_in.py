"""A club's first weeks, when paper cards, guests and members all name the same people."""

from tests.harness.club import buttons, text, told


async def test_a_member_who_was_also_ticked_as_a_guest_can_be_linked_afterwards(club, director):
    host = director.host
    await director.enter("Ann 20/8 +3\nAl Roe 12/5 +1", date="16 Dec")
    await host.create([club.ann], real_boards=True, games=1)
    await host.fill(await host.panel(), "Check in", roster0=["Ann", "Al Roe"])
    await host.do("remove", guest="Ann")
    await host.do("start")
    await director.result(1, club.ann, 121, 100)
    await director.fill(await director.player("Ann"), "Link account", member=[club.ann])
    assert {*await director.table()} == {"Ann", "Al Roe"}


async def test_a_corrected_card_of_an_american_evening_is_no_second_night(director):
    # The clock stands at midnight in UTC on 1 January.
    await director.run_night("Jo Doe", "Al Roe")
    await director.enter("Jo Doe 3/1 +31", date="31 Dec", games="1", night="1 Jan 2026 · Club night")
    assert (await director.table())["Jo Doe"]["nights"] == 1


async def test_an_undated_card_is_of_today_where_the_club_plays(director):
    await director.host.create(real_boards=True, games=1, starts="6:10pm Chicago")
    assert "31 Dec" in text(await director.preview("Jo Doe 13/6 +12"))


async def test_whole_cards_for_a_night_that_was_ended_early_are_judged_as_nine_games(director):
    event_id = await director.open_night("Jo Doe", "Al Roe", games=9)
    await director.host.do("start")
    await director.result(event_id, "Jo Doe", 121, 100)
    await director.host.end()
    await director.enter("Jo Doe 15/7 +80\nAl Roe 2/1 -80", night="1 Jan 2026 · Club night")
    table = await director.table()
    assert (table["Jo Doe"]["titles"], table["Al Roe"]["grand_slams"]) == (1, 0)


async def test_an_account_with_paper_cards_of_its_own_is_not_linked_to_another_player(club, director):
    await director.enter("Jo Doe 20/8 +3\nAl Roe 12/5 +1", date="16 Dec")
    await director.fill(await director.player("Al Roe"), "Link account", member=[club.ann])
    panel = await director.player("Jo Doe")
    assert "**Merge**" in told(await director.fill(panel, "Link account", member=[club.ann]))
    assert await director.points() == {"Jo Doe": 20, "Al Roe": 12}


async def test_the_same_file_does_not_bring_back_a_forgotten_player(club, director):
    season = b"Date,Name,GP,W,Spread\n2025-12-16,Jo Doe,13,6,44\n2025-12-16,Ann Lee,19,9,-44\n"
    await director.enter(season)
    await director.fill(await director.player("Ann Lee"), "Link account", member=[club.ann])
    await club.press(club.ann, (await club.do(club.ann, "forget-me")).response, "Erase my data")
    assert "Confirm" not in buttons(await director.preview(season))


async def test_a_correction_in_the_event_replaces_an_earlier_paper_card(director):
    event = await director.run_night("Jo Doe", "Al Roe")
    await director.enter("Jo Doe 2/1 +12\nAl Roe 0/0 -12", night="1 Jan 2026 · Club night")
    await director.result(event, "Al Roe", 121, 80)
    table = await director.table()
    assert (table["Al Roe"]["titles"], table["Jo Doe"]["titles"]) == (1, 0)
