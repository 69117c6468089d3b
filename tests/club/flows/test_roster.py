import pytest

from bot.runtime.errors import Refused
from bot.standings import entries
from bot.standings.entries import Board, ClubSeason
from db.backup import back_up
from db.standings.listings import Listing
from tests.club.flows.directing import NIGHT
from tests.harness.club import buttons, text, told
from tests.harness.league import ADMIN
from tests.ops.test_erasures import put_back


async def test_a_guest_keeps_their_honours_from_night_to_night_and_follows_a_correction(club, director):
    first = await director.run_night("Jo Doe", club.ann)
    await director.run_night("DOE, JO", club.bob)
    assert await director.board() == {"Jo Doe": 4, "Ann": 0, "Bob": 0}
    assert [(await director.table())["Jo Doe"][name] for name in ("titles", "grand_slams")] == [2, 2]
    await director.result(first, club.ann, 121, 60)
    assert await director.board() == {"Ann": 3, "Jo Doe": 2, "Bob": 0}


async def test_a_list_adds_each_new_person_once(club, director):
    panel = (await director.do("players")).response
    await director.fill(
        panel, "Add players", names="1. Jo Doe\nRoe, Al\nDOE, JO\nBea, Cy, Di", members=[club.ann]
    )
    assert [*await director.roster()] == ["Al Roe", "Ann", "Bea", "Cy", "Di", "Jo Doe"]
    await director.fill(panel, "Add players", names="Joe Doe\n+AI Roe\n+Jon Doe\n???\nal roe")
    for said in (
        "Added 1 player",
        "Is Joe Doe the same as Jo Doe?",
        "would pass for Al Roe",
        "needs a letter",
    ):
        assert said in text(panel)


async def test_suggestions_lead_to_the_player_or_to_a_new_one(club, director):
    roster, guild = club.services.club.roster, club.guild.id
    await roster.add(guild, "Jo Doe\nAl Roe")
    assert await roster.suggest(guild, "Joe Doe", 25) == [
        ("Jo Doe", "Jo Doe"),
        ("New player: Joe Doe", "+Joe Doe"),
    ]
    assert await roster.suggest(guild, "doe, jo", 25) == [("Jo Doe", "Jo Doe")]
    with pytest.raises(Refused, match="the same as Jo Doe"):
        await roster.find_or_add(guild, "Joe Doe")
    assert await roster.find_or_add(guild, "+Joe Doe") == await roster.find_or_add(guild, "joe doe")


async def test_a_member_who_takes_a_players_name_gets_none_of_their_cards(club, director):
    await director.enter(NIGHT, date="yesterday")
    await director.run_night(club.member("J\u043e Doe"), club.ann)
    board = await director.board()
    assert (board["Jo Doe"], board["J\u043e Doe (2)"]) == (13, 2)


async def test_a_name_that_only_a_member_gave_themselves_is_asked_about(club, director):
    await director.run_night(club.member("Jo Doe"), club.ann)
    roster, guild = club.services.club.roster, club.guild.id
    with pytest.raises(Refused, match="A member goes by Jo Doe"):
        await roster.find_or_add(guild, "Jo Doe")
    (_, member), (_, new) = await roster.suggest(guild, "Jo Doe", 25)
    assert ((await roster.find_or_add(guild, member)).user_id is not None, new) == (True, "+Jo Doe")
    preview = await director.preview("Jo Doe 13/6 +44", date="yesterday")
    await director.press(preview, "New player")
    await director.press(preview, "Confirm")
    assert await director.board() == {"Jo Doe": 13, "Jo Doe (2)": 2, "Ann": 0}


async def test_a_rename_reaches_events_and_the_old_name_still_finds_the_player(club, director):
    event_id = await director.run_night("Jo", "Al")
    panel = await director.player("Jo")
    assert "would pass for Al" in told(await director.fill(panel, "Rename", name="AL"))
    await director.fill(panel, "Rename", name="Jo Doe")
    assert (await club.services.events.service.get(event_id)).entrant(1).name == "Jo Doe"
    await director.enter("Jo 13/6 +44", date="yesterday")
    assert await director.board() == {"Jo Doe": 15, "Al": 0}


async def test_a_merge_adds_up_two_spellings_but_never_two_who_met(director):
    await director.run_night("Peggy", "Al")
    await director.enter("Margaret 13/6 +44\nBea 8/4 -44", date="yesterday")
    assert "both played" in told(await director.fill(await director.player("Al"), "Merge", name="Peggy"))
    panel = await director.player("Peggy")
    await director.fill(panel, "Merge", name="margaret")
    await director.press(panel, "Confirm")
    assert await director.board() == {"Margaret": 15, "Bea": 0, "Al": 0}


async def test_a_link_joins_two_histories_and_can_be_undone(club, director):
    await director.run_night("Jo Doe", "Al")
    await director.run_night(club.ann, "Al")
    coming = await director.open_night("Jo Doe")
    panel = await director.player("Jo Doe")
    await director.fill(panel, "Link account", member=[club.ann])
    assert await director.board() == {"Jo Doe": 4, "Al": 0}
    assert "You are 1st, with 4" in text(await director.open("club-season", club.ann))
    assert (await club.services.events.service.get(coming)).entrant(1).user_id == club.ann.id
    seeds = await club.services.club.seasons.seeds(club.guild.id)
    assert [(player.user_id, player.name, place) for player, place in seeds] == [
        (club.ann.id, "Jo Doe", 1),
        (None, "Al", 2),
    ]
    await director.press(panel, "Unlink")
    assert await director.board() == {"Jo Doe": 2, "Ann": 2, "Al": 0}


@pytest.mark.parametrize("linked", [False, True])
async def test_an_erased_player_leaves_no_name_and_nobody_inherits_a_title(club, director, linked):
    await director.run_night("Zelda Quill", "Al")
    await director.end_season()
    await director.enter("Quill, Zelda 13/6 +44\nBea 12/6 -44", director.admin(), date="2025-12-01")
    await director.run_night("Zelda Quill", "Al")
    panel = await director.player("Zelda Quill")
    if linked:
        await director.fill(panel, "Link account", member=[club.ann])
        await club.services.privacy.forget(club.ann.id)
    else:
        await director.press(panel, "Erase")
        await director.press(panel, "Confirm")
    assert "zelda" not in director.stored_text()
    assert str(club.ann.id) not in director.stored_text()
    assert (
        await director.board(1)
        == await director.points(season=1)
        == {"Former player": 15, "Bea": 12, "Al": 0}
    )
    assert len((await club.services.club.seasons.get(club.guild.id, 1)).standings) == 3
    assert [*await director.board(2)] == ["Al"]
    assert (await director.table(season=1))["Bea"]["titles"] == 0


async def test_a_guest_who_is_in_an_open_event_is_not_erased_from_under_it(club, director):
    await club.services.club.roster.add(club.guild.id, "Jo Doe")
    await director.open_night("Jo Doe")
    panel = await director.player("Jo Doe")
    await director.press(panel, "Erase")
    assert "Take them out" in told(await director.press(panel, "Confirm"))


async def test_a_member_who_is_off_the_boards_is_off_the_season_and_its_seeds(club, director):
    await director.enter(NIGHT)
    await director.fill(await director.player("Jo Doe"), "Link account", member=[club.ann])
    await club.services.events.corrections.remove(club.guild.id, club.ann.id, ADMIN, void=False)
    await director.enter("Jo Doe 18/9 +99", date="16 Dec")
    assert [*await director.board()] == [*await director.table()] == ["Renée Fox", "Al O'Roe"]
    assert len(await club.services.club.seasons.seeds(club.guild.id)) == 2


async def test_events_from_before_the_roster_get_their_cards_at_the_next_start(club, director):
    await director.run_night("Jo Doe", club.ann)
    await director.run_night("JO DOE", "Al")
    async with club.services.db.transaction() as tx:
        await tx.execute("DELETE FROM nights")
        await tx.execute("DELETE FROM standings")
        await tx.execute("INSERT INTO club_backlog SELECT id FROM events")
    await club.restart()
    assert await director.board() == {"Jo Doe": 4, "Ann": 0, "Al": 0}


async def test_another_servers_player_is_out_of_reach(club, director):
    await director.enter(NIGHT)
    erase = buttons(await director.player("Jo Doe"))["Erase"]
    guild = club.env.create_guild("Elsewhere")
    stranger, channel = director.admin(guild), guild.create_text_channel("club")
    await club.env.settle()
    panel = (await stranger.slash(channel, "cribbage-club players")).response
    assert "no longer on the roster" in told(await club.tap(stranger, panel, erase))


async def test_someone_forgotten_before_there_was_a_roster_keeps_their_closed_season(club, director):
    async with club.services.db.transaction() as tx:
        row = await tx.execute("INSERT INTO players (guild_id, erased_at) VALUES (?, 0)", (club.guild.id,))
        await entries.put(tx, Listing(club.guild.id, Board.CLUB, 1), ClubSeason(40, 3), row.lastrowid)
    await director.enter("Jo Doe 13/6 +44")
    assert await director.board() == await director.points() == {"Former player": 40, "Jo Doe": 13}


async def test_a_servers_erasure_takes_its_roster_and_cards(club, director):
    await director.enter(NIGHT)
    await club.services.privacy.leave(club.guild.id)
    await club.services.privacy.erase(club.guild.id)
    for table in ("players", "spellings", "nights", "card_changes", "club_imports"):
        assert f'insert into "{table}"' not in director.stored_text()


async def test_a_restore_does_not_bring_back_an_erased_guest(club, director, tmp_path):
    await director.run_night("Zelda Quill", "Al")
    before = back_up(club.settings.database, tmp_path / "before.db")
    panel = await director.player("Zelda Quill")
    await director.press(panel, "Erase")
    await director.press(panel, "Confirm")
    await put_back(club, before)
    assert "zelda" not in director.stored_text()
    assert [*await director.board()] == ["Al"]
