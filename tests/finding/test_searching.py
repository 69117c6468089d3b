"""Searching and being paired, through the real cogs."""

import asyncio
import sqlite3
from contextlib import closing
from unittest import mock

import discord
import pytest

from bot.players.people import Person
from tests.finding.strangers import (
    DAY,
    HOUR,
    MINUTE,
    discard,
    dm_with,
    find,
    games,
    hand_of,
    home,
    meet,
    panel_of,
    refuse_dms,
    resign,
    searching,
    stranger,
)
from tests.harness.club import buttons, cards_offered, text, told


async def test_two_strangers_play_a_rated_game_in_their_dms_and_no_server_hears_of_it(club):
    nick = stranger(club, "Ivy", nick="Ivy of the Hideaway")
    for person in (nick, club.fay):
        panel = (await club.do(person, "help", home(club, person))).response
        await club.press(person, panel, "Find an opponent")
        assert "Strangers see your name" in text(panel)
        assert club.dms(person) == []
        await club.press(person, panel, "Confirm")
    assert "You are playing Ivy" in text(panel)
    assert [len(club.dms(person)) for person in (nick, club.fay)] == [1, 1]
    table = await club.play([nick, club.fay])
    result = hand_of(club, club.fay, table.id)
    assert "Ratings: " in text(result)
    assert {"Find an opponent", "Rematch", "Review", "Hands", "Block", "Report player"} <= buttons(
        result
    ).keys()
    assert len(await club.hands(club.fay, result)) == table.game.deal
    for person in (nick, club.fay):
        assert club.messages(home(club, person)) == []
        assert "No rated game" in text((await club.do(person, "leaderboard", home(club, person))).response)
        said = " ".join(map(text, club.dms(person)))
        assert not any(clue in said for clue in ("<@", "<#", "Hideaway", "discord.com"))
    assert "1 game against 1 opponent" in told(await club.fay.user.slash("cribbage leaderboard"))


async def test_nobody_is_stored_until_they_confirm(club):
    panel = (await club.do(club.eve, "find", home(club, club.eve))).response
    await club.press(club.eve, panel, "Cancel")
    await find(club, club.fay, "live")
    assert await games(club) == []
    assert club.dms(club.eve) == []
    assert not await club.services.open_club.has(club.eve.id)


async def test_a_relaxed_search_outlasts_a_restart_and_ends_after_a_week(club):
    await find(club, club.eve)
    await club.restart(down_for=6 * DAY)
    await find(club, club.fay)
    assert await games(club) == ["Eve Fay"]
    assert [bool(cards_offered(dm)) for dm in club.dms(club.eve)] == [True]
    await find(club, club.gus)
    await club.env.advance_time(7 * DAY + 1)
    assert "Nobody came for a relaxed game in 7 days" in text(club.dms(club.gus)[-1])
    assert await searching(club, club.gus) == []


async def test_the_waiting_screen_says_who_is_looking_and_how_long_others_waited(club):
    panel = await find(club, club.eve)
    assert "Nobody else is looking. There are no recent waits" in text(panel)
    await club.env.advance_time(3 * HOUR)
    assert "lasts a week. One other person is looking" in text(await find(club, club.gus, "live"))
    await find(club, club.fay)
    await club.press(club.gus, await find(club, club.gus, "live"), "Try a day a turn too")
    assert await searching(club, club.gus) == ["live", "relaxed"]
    await club.services.finding.searching.stop_all(club.gus.id)
    assert "1 of the last 2 who waited found someone, typically in 3 hours" in text(
        await find(club, club.hal)
    )


async def test_someone_who_plays_the_computer_meanwhile_is_dealt_in_at_once(club):
    panel = await find(club, club.eve, "live")
    await club.press(club.eve, panel, "Play the computer")
    await club.env.advance_time(5 * MINUTE)
    assert await club.move(club.eve)
    await find(club, club.fay, "live")
    assert await games(club) == ["Eve Fay"]
    assert "You are playing Fay" in text(panel)


async def test_a_live_game_with_a_person_ends_a_live_search_in_the_same_commit(club):
    await find(club, club.ann, "live")
    await find(club, club.ann, "relaxed")
    with mock.patch.object(club.services.notices, "publish"):
        await club.start()
    assert await searching(club, club.ann) == ["relaxed"]
    assert "You are in a live game" in text(await find(club, club.ann, "live"))


async def test_two_who_fit_one_search_at_the_same_instant_make_one_game(club):
    await find(club, club.eve)
    finding, pace = (
        club.services.finding,
        (await club.services.finding.searching.standing(club.eve.id))[0].pace,
    )
    people = [(person.id, person.name) for person in (club.fay, club.gus)]
    with club.env.time_context():
        for person in people:
            await finding.membership.join(Person(*person))
        await asyncio.gather(
            *(finding.searching.begin(Person(*person), pace, n, (0, 0)) for n, person in enumerate(people, 1))
        )
    await club.env.settle()
    assert await games(club) == ["Eve Fay"]
    assert await searching(club, club.gus) == ["relaxed"]


async def test_someone_who_has_looked_away_is_asked_and_an_old_play_or_stop_does_nothing(club):
    await find(club, club.eve, "live")
    await club.env.advance_time(2 * MINUTE)
    panel = await find(club, club.fay, "live")
    assert "asking if they are still there" in text(panel)
    old = buttons(dm_with(club, club.eve, "Play"))["Play"]
    old_stop = buttons(panel)["Stop looking"]
    await club.press(club.fay, panel, "Stop looking")
    assert dm_with(club, club.eve, "Play") is None
    await club.env.advance_time(2 * MINUTE)
    panel = await find(club, club.fay, "live")
    await club.tap(club.fay, panel, old_stop)
    assert "I have found someone" in text(panel)
    await club.tap(club.eve, question := dm_with(club, club.eve, "Play"), old)
    assert await games(club) == []
    await club.press(club.eve, question, "Play")
    assert await games(club) == ["Eve Fay"]
    assert "You are playing Eve" in text(panel)


async def test_someone_who_does_not_press_play_is_dropped_and_the_other_keeps_their_place(club):
    await find(club, club.eve, "live")
    await club.env.advance_time(2 * MINUTE)
    panel = await find(club, club.fay, "live")
    await club.env.advance_time(2 * MINUTE + 1)
    assert "There is no penalty" in text(club.dms(club.eve)[-1])
    assert dm_with(club, club.eve, "Play") is None
    assert "Looking for a live game" in text(panel)
    assert (await searching(club, club.eve), await searching(club, club.fay)) == ([], ["live"])


async def test_a_kill_between_pairing_and_telling_leaves_one_game_of_which_both_are_told(club):
    await find(club, club.eve)
    with mock.patch.object(club.services.notices, "publish"):
        await find(club, club.fay)
    assert not any(cards_offered(dm) for dm in club.dms(club.eve))
    await club.restart()
    assert await games(club) == ["Eve Fay"]
    for person in (club.eve, club.fay):
        assert [bool(cards_offered(dm)) for dm in club.dms(person)] == [True]


async def test_someone_whom_no_dm_can_reach_is_told_before_they_wait(club):
    refuse_dms(club, club.eve)
    assert "Discord refused one, so I am not looking" in text(await find(club, club.eve))
    assert await searching(club, club.eve) == []


async def test_a_pairing_that_cannot_be_delivered_costs_nobody_a_game_or_their_place(club):
    await find(club, club.eve)
    refuse_dms(club, club.eve)
    await find(club, club.fay)
    (search,) = await club.services.finding.searching.standing(club.fay.id)
    assert await searching(club, club.eve) == []
    assert await club.services.db.fetch("SELECT * FROM results") == []
    assert "this game is off" in " ".join(map(text, club.dms(club.fay)))
    assert dm_with(club, club.fay, "Stop looking")
    await find(club, club.gus)
    assert (await club.services.finding.searching.get(search.id)).outcome == "paired"


async def test_closing_ones_dms_in_mid_game_does_not_stop_the_clock(club):
    await find(club, club.eve, "live")
    await find(club, club.fay, "live")
    await discard(club, club.eve)
    await discard(club, club.fay)
    table = await club.table()
    refuse_dms(club, club.eve if table.awaits(club.eve.id) else club.fay)
    for _ in range(6):
        await club.env.advance_time(MINUTE + 1)
    assert (await club.table()).result.ending == "abandoned"


async def test_two_with_a_relaxed_game_together_wait_a_day_for_others(club):
    for person in (club.eve, club.fay, club.eve, club.fay, club.gus):
        await find(club, person)
    assert await games(club) == ["Eve Fay", "Eve Gus"]
    await find(club, club.eve)
    await club.env.advance_time(DAY - MINUTE)
    assert len(await games(club)) == 2
    await club.env.advance_time(2 * MINUTE)
    assert (await games(club))[2:] == ["Eve Fay"]


async def test_the_only_two_people_are_paired_again_after_a_live_game(club):
    result = await meet(club, club.eve, club.fay)
    await club.press(club.eve, result, "Find an opponent")
    assert "Rematch" in buttons(result)
    await find(club, club.fay, "live")
    assert await games(club) == ["Eve Fay"] * 2


async def test_leaving_before_the_first_discard_is_unrated_and_keeps_the_two_apart_for_a_while(club):
    result = await meet(club, club.eve, club.fay, "relaxed", rated=False)
    assert "not rated" in text(result)
    assert "Ratings" not in text(result)
    for person in (club.eve, club.fay):
        await find(club, person)
    assert len(await games(club)) == 1
    await club.env.advance_time(HOUR + 1)
    assert len(await games(club)) == 2


async def test_the_longest_wait_chooses_first_and_takes_the_nearest_rating(club):
    finding = club.services.finding
    with mock.patch.object(finding.pairing._fitting, "best_for", return_value=None):
        for person in (club.eve, club.fay, club.gus, club.hal):
            await find(club, person)
            await club.env.advance_time(1)
    async with club.services.db.transaction() as tx:
        await tx.execute(
            "UPDATE searches SET look_at = 0, rating = iif(user_id IN (?, ?), 1700, 1400)",
            (club.eve.id, club.hal.id),
        )
    await club.restart()
    assert await games(club) == ["Eve Hal", "Fay Gus"]


@pytest.mark.parametrize("meanwhile", ["full", "holiday", "erased", "left"])
async def test_someone_who_can_no_longer_play_is_not_paired(club, meanwhile, monkeypatch):
    await find(club, club.eve)
    if meanwhile == "full":
        monkeypatch.setattr("bot.finding.fitting.TABLES_PER_PERSON", 1)
        await club.eve.user.slash("cribbage start", pace="relaxed")
    elif meanwhile == "holiday":
        await club.eve.user.slash("cribbage settings", holiday=3)
    elif meanwhile == "left":
        await club.press(club.eve, await panel_of(club, club.eve), "Leave the club")
    else:
        await club.services.privacy.forget(club.eve.id)
    await find(club, club.fay)
    assert await games(club) == []
    assert (await searching(club, club.eve), await searching(club, club.fay)) == ([], ["relaxed"])
    assert dm_with(club, club.eve, "Stop looking") is None


async def test_a_slow_game_has_one_alert_standing_after_thirty_turns(club):
    await find(club, club.eve)
    await find(club, club.fay)
    for _ in range(30):
        await club.env.advance_time(MINUTE)
        table = await club.table()
        assert await club.move(club.eve if table.awaits(club.eve.id) else club.fay)
    await club.env.advance_time(MINUTE)
    assert [len(club.dms(person)) for person in (club.eve, club.fay)] == [1, 1]


async def test_a_live_search_outlasts_a_restart_but_not_an_hour_down(club):
    await find(club, club.eve, "live")
    await club.restart(down_for=MINUTE)
    assert await searching(club, club.eve) == ["live"]
    await club.restart(down_for=HOUR)
    await find(club, club.fay, "live")
    assert await games(club) == []
    assert "Try a day a turn" in buttons(club.dms(club.eve)[-1])


async def test_a_restored_backup_pairs_nobody(club):
    await find(club, club.eve)
    with closing(sqlite3.connect(club.settings.database)) as db, db:
        db.execute("INSERT INTO meta VALUES ('restored', '1')")
    await club.restart()
    await find(club, club.fay)
    assert await games(club) == []
    assert "restored from a backup" in text(club.dms(club.eve)[-1])


async def test_two_abandoned_games_in_five_cost_a_day(club):
    for other in (club.fay, club.gus):
        await find(club, club.eve, "live")
        await find(club, other, "live")
        await discard(club, other)
        for _ in range(6):
            await club.env.advance_time(MINUTE + 1)
    assert "Your time ran out in 2 of your last 2" in text(await find(club, club.eve))
    assert "Looking for" in text(await find(club, club.gus))
    await club.env.advance_time(DAY)
    await find(club, club.eve)
    assert len(await games(club)) == 3


async def test_the_board_ranks_nobody_with_fewer_than_three_opponents(club):
    for other in (club.fay, club.gus, club.hal):
        assert "` 1`" not in told(await club.eve.user.slash("cribbage leaderboard")).replace("\u2007", " ")
        await meet(club, club.eve, other)
    for board in ("rating", "wins"):
        said = told(await club.eve.user.slash("cribbage leaderboard", board=board)).replace("\u2007", " ")
        assert "` 1` Eve" in said
        assert "` –` Fay" in said
    panel = await panel_of(club, club.eve)
    assert "3 games against 3 opponents" in told(await club.press(club.eve, panel, "My stats"))
    await club.press(club.eve, panel, "Leave the club")
    assert "Eve" not in told(await club.fay.user.slash("cribbage leaderboard"))


async def test_outside_a_server_its_boards_can_be_chosen_by_its_members_alone(club):
    await club.start()
    await club.resign(club.bob)
    board = (await club.ann.user.slash("cribbage leaderboard")).response
    for label in ("More…", "A server's boards"):
        await club.press(club.ann, board, label)
    board = (await club.press(club.ann, board, "The Peg and Whistle")).response
    await club.press(club.ann, board, "Wins")
    assert "Ann" in text(board)
    own = (await club.eve.user.slash("cribbage leaderboard")).response
    assert "no longer both in that server" in told(await club.tap(club.eve, own, buttons(board)["Rating"]))


async def test_a_rematch_is_offered_by_dm_and_is_rated(club):
    await meet(club, club.eve, club.fay)
    await club.env.advance_time(MINUTE)
    await club.press(club.eve, dm_with(club, club.eve, "Rematch"), "Rematch")
    await club.press(club.fay, dm_with(club, club.fay, "Accept"), "Accept")
    table = await club.table()
    assert (table.begun, table.rated) == (True, True)
    assert all(cards_offered(hand_of(club, person, table.id)) for person in (club.eve, club.fay))
    await resign(club, club.eve)


async def test_a_lobby_that_nobody_joins_offers_a_search_and_closes_when_it_is_filled(club):
    lobby = (await club.do(club.ann, "start")).response
    assert {"Find an opponent", "Add computer"} <= buttons(lobby).keys()
    panel = (await club.press(club.ann, lobby, "Find an opponent")).response
    await club.press(club.ann, panel, "Confirm")
    assert "Join" in buttons(lobby)
    await find(club, club.eve, "live")
    assert "gone to another game" in text(lobby)
    assert "Eve" not in text(lobby)


async def test_starting_a_game_tells_of_a_lobby_in_another_channel_that_one_can_see(club):
    hidden = club.guild.create_text_channel(
        "committee", overwrites={club.cy: discord.PermissionOverwrite(view_channel=False)}
    )
    await club.do(club.ann, "start", hidden)
    offer = (await club.do(club.bob, "start")).response
    assert f"waiting for a game in <#{hidden.id}>" in text(offer)
    assert not (await club.do(club.cy, "start", pace="relaxed")).followups
    await club.press(club.bob, offer, "Join")
    assert (await club.table(1)).people == [club.ann.id, club.bob.id]


async def test_turned_off_it_is_on_no_screen_and_searches_end(club):
    result = await meet(club, club.eve, club.fay)
    old = buttons(result)["Find an opponent"]
    await find(club, club.gus)
    await club.restart(open_club=False)
    assert club.bot.cribbage.get_command("find") is None
    assert club.dms(club.gus) == []
    assert "turned that off" in told(await club.tap(club.eve, club.dms(club.eve)[-1], old))
    panel = (await club.do(club.ann, "help")).response
    shown = [text(panel), *buttons(panel)]
    await club.press(club.ann, panel, "Club")
    shown += [*buttons(panel), *buttons((await club.do(club.ann, "start")).response)]
    shown.append(told(await club.eve.user.slash("cribbage leaderboard")))
    assert not any(word in " ".join(shown).lower() for word in ("open club", "opponent"))
