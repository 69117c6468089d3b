"""Nobody can block a table: late players, resignations, and messages or channels that go missing."""

import re
from dataclasses import replace

import pytest

from bot.rules import Ending, Phase
from bot.rules.replay import replay
from bot.tables.model import Presence, Status
from tests.harness.club import buttons, cards_offered, text, told

MINUTE, HOUR = 60, 3600


async def waiting_for_bob(club, **options):
    await club.start(**options)
    while await club.move(club.ann):
        pass


def reminders(club):
    """The notifications that have been sent. By DM, each then turns into the hand."""
    said = (
        request.json.get("content") or ""
        for request in club.env.http_requests
        if isinstance(request.json, dict)
    )
    return [content for content in said if "it is your move" in content]


async def test_a_late_player_is_reminded_once_then_covered_until_they_return(club):
    await waiting_for_bob(club, target=61)
    table_message = club.last()
    await club.env.advance_time(2 * MINUTE - 1)
    assert not reminders(club)
    await club.env.advance_time(2)
    assert len(reminders(club)) == 1
    assert "Nobody's time is up" in told(await club.tap(club.ann, table_message, "c1:1:0:cover:0"))
    await club.env.advance_time(10 * MINUTE)
    assert len(reminders(club)) == 1
    assert "not playing" in told(await club.press(club.cy, table_message, "Computer takes over"))
    assert "waiting for you" in told(await club.press(club.bob, table_message, "Computer takes over"))
    await club.press(club.ann, club.dms(club.ann)[-1], "Computer takes over")
    table = await club.play([club.ann], until=lambda table: table.game.deal == 2)
    assert table.seat(1).covered >= 4
    assert "The computer plays for Bob" in text(club.last())
    await club.press(club.bob, club.dms(club.bob)[-1], "I'm back")
    covered = (await club.table()).seat(1).covered
    table = await club.play(until=lambda table: table.game.deal == 3)
    assert (table.seat(1).presence, table.seat(1).covered) == (Presence.HERE, covered)


async def test_one_players_discard_does_not_restart_anothers_clock(club):
    await club.start()
    await club.env.advance_time(100)
    while await club.move(club.ann):
        pass
    await club.env.advance_time(21)
    assert len(reminders(club)) == 1


async def test_a_relaxed_game_gives_a_day_and_sends_each_turn_as_a_new_dm(club):
    await waiting_for_bob(club, pace="relaxed")
    await club.env.advance_time(24 * HOUR - 5)
    assert "Computer takes over" not in buttons(club.messages()[0])
    await club.env.advance_time(10)
    assert "Computer takes over" in buttons(club.messages()[0])
    (old,) = (message.id for message in club.dms(club.ann))
    await club.play(until=lambda table: table.game.phase is Phase.PLAY and table.awaited == (0,))
    (new,) = club.dms(club.ann)
    assert new.id != old
    assert cards_offered(new)


async def test_clocks_stop_while_the_bot_is_down(club):
    await waiting_for_bob(club)
    await club.env.advance_time(MINUTE)
    await club.restart(down_for=72 * HOUR)
    await club.env.advance_time(MINUTE - 2)
    assert not reminders(club)
    await club.env.advance_time(4)
    assert len(reminders(club)) == 1


async def test_an_unfilled_lobby_expires(club):
    lobby = (await club.do(club.ann, "start")).response
    await club.env.advance_time(15 * MINUTE + 1)
    assert "in time" in text(lobby)
    assert not buttons(lobby)


async def test_an_abandoned_game_is_lost_by_whoever_did_not_come_back(club):
    await waiting_for_bob(club)
    await club.env.advance_time(34 * MINUTE)
    result = (await club.table()).game.result
    assert (result.ending, result.winner) == (Ending.ABANDONED, 0)
    assert "Bob left the game" in text(club.messages()[0])


async def test_someone_playing_only_computers_is_not_nagged(club):
    await club.start([club.ann], computer="easy")
    await club.env.advance_time(23 * HOUR)
    assert (await club.table()).open
    await club.env.advance_time(2 * HOUR)
    assert not (await club.table()).open
    assert not reminders(club)


async def test_resigning_loses_and_leaves_a_record_that_replays(club):
    await waiting_for_bob(club)
    assert "not finished a game" in told(await club.do(club.ann, "export"))
    await club.resign(club.ann)
    assert "Bob wins by resignation" in text(club.last())
    assert re.search(r"Ratings: Ann \d+ \(-\d+\)", text(club.last()))
    assert "Bob wins by resignation" in text(club.dms(club.bob)[-1])
    assert (
        replay(
            club.attachment((await club.press(club.cy, club.last(), "Record")).response)
        ).game.result.winner
        == 1
    )


@pytest.mark.parametrize(("players", "second"), [(3, 1), (4, 2)])
async def test_the_others_play_on_after_a_resignation_until_one_side_is_left(club, players, second):
    await club.start(club.people[:players])
    assert "others can finish" in told(await club.resign(club.ann))
    await club.play(until=lambda table: table.game.deal == 2)
    assert "You have left" in told(await club.press(club.ann, club.last(), "My cards"))
    await club.resign(club.people[second])
    assert (await club.table()).game.result.winner == 3 - second


async def test_an_admin_ends_the_table_they_name_and_only_in_their_own_server(club):
    await club.start()
    await club.start(club.people[2:])
    admin = club.admin()
    assert "**2**: Cy and Dee" in told(await admin.slash(club.channel, "cribbage-admin end"))
    other = club.env.create_guild("Elsewhere")
    outsider, channel = club.admin(other), other.create_text_channel("general")
    assert "not under way in this server" in told(await outsider.slash(channel, "cribbage-admin end", game=1))
    command = next(one for one in club.env.backend.commands[None].values() if one["name"] == "cribbage-admin")
    club.guild.set_command_permissions(int(command["id"]), {club.ann: True})
    assert "Manage Server" in told(await club.ann.slash(club.channel, "cribbage-admin end", game=1))
    await admin.slash(club.channel, "cribbage-admin end", game=1)
    assert ((await club.table(1)).game.result.winner, (await club.table(2)).open) == (None, True)
    assert "An admin ended" in text(club.dms(club.ann)[-1])


async def test_board_moves_the_table_to_the_bottom_where_it_goes_on(club):
    await club.start()
    await club.cy.send(club.channel, "chatter")
    await club.do(club.cy, "board")
    await club.restart()
    await club.play(until=lambda table: table.game.pile)
    assert [text(message)[:7] for message in club.messages()] == ["chatter", "### Han"]
    assert "Starter" in text(club.last())


async def test_a_deleted_table_message_or_dm_is_posted_again(club):
    await club.start()
    await club.restart()
    for message in (club.last(), club.dms(club.ann)[-1]):
        club.env.backend.delete_message(message.channel_id, message.id)
    await club.play(way="slash", until=lambda table: table.game.pile)
    assert "Starter" in text(club.last())
    assert len(club.messages()) == 1
    assert len(club.dms(club.ann)) == 1


async def test_a_deleted_channel_closes_its_game_for_nobody_and_says_so(club):
    await club.start()
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    table = await club.table()
    assert (table.status, table.game.result.ending) == (Status.FINISHED, Ending.STOPPED)
    assert "channel was deleted" in text(club.dms(club.ann)[-1])


async def test_a_game_outlives_its_thread(club):
    await club.admin().slash(club.channel, "cribbage-admin settings", threads=True)
    await club.start()
    club.env.backend.delete_channel(club.channel.threads[0].id)
    await club.env.settle()
    await club.play(way="channel", until=lambda table: table.game.deal == 2)
    assert "Hand 2" in text(club.last())


async def test_lost_permission_is_named_and_the_game_goes_on_by_dm(club):
    await club.start()
    # The lobby's tokens, which need no permission, are lost in a restart.
    await club.restart()
    club.env.inject_error("*", f"/channels/{club.channel.id}/*", status=403, code=50013, times=None)
    before = len(club.env.http_requests)
    await club.play(until=lambda table: table.game.deal == 2)
    assert "Attach Files" in text(club.dms(club.ann)[-1])
    assert sum(str(club.channel.id) in request.path for request in club.env.http_requests[before:]) == 1
    club.env.backend.faults.clear()
    await club.env.advance_time(MINUTE + 1)
    await club.play(until=lambda table: table.game.log)
    assert [text(message)[:10] for message in club.messages()] == ["### Hand 2"]
    assert "Attach Files" not in text(club.dms(club.ann)[-1])


async def test_a_step_that_a_restart_interrupted_is_taken(club):
    await club.restart(pause=1000)
    await club.start([club.ann], computer="easy")
    await club.play(until=lambda table: not table.awaited)
    await club.restart(pause=0)
    assert cards_offered(club.dms(club.ann)[-1])


async def test_clocks_stop_while_the_gateway_is_down(club):
    await waiting_for_bob(club)
    with club.env.time_context():
        await club.bot.on_shard_disconnect(0)
    await club.env.advance_time(HOUR)
    with club.env.time_context():
        await club.bot.on_shard_resumed(0)
    await club.env.advance_time(2 * MINUTE - 2)
    assert not reminders(club)
    await club.env.advance_time(4)
    assert len(reminders(club)) == 1


async def set_scores(club, *scores):
    with club.env.time_context():
        await club.services.tables.service.change(
            (await club.table()).id, lambda table: replace(table, game=replace(table.game, scores=scores))
        )
    await club.env.settle()


async def test_resigning_at_the_death_dodges_neither_the_skunk_nor_the_winners_rating(club):
    for _ in range(3):
        await club.start()
        await set_scores(club, 55, 120)
        await club.resign(club.ann)
        assert "Ann is **double skunked**" in text(club.last())
        assert re.search(r"Bob \d+ \(\+\d+\)", text(club.last()))


async def test_a_repeated_early_forfeit_says_that_it_earns_nothing(club):
    for _ in range(2):
        await club.start()
        await club.resign(club.ann)
    assert "Not rated for Bob" in text(club.last())


async def test_a_resigned_seat_that_pegs_out_leaves_the_win_to_the_best_of_the_rest(club):
    await club.start(club.people[:3])
    await club.resign(club.ann)
    await set_scores(club, 120, 10, 70)
    table = await club.play()
    assert (table.game.result.winner, table.result.winner) == (0, 2)
    assert "Cy wins by resignation" in text(club.last())
    assert re.search(r"Ann \d+ \(-\d+\).*Cy \d+ \(\+\d+\)", text(club.last()))


async def test_in_pairs_the_side_that_walks_away_loses_even_after_an_earlier_resignation(club):
    await club.start(club.people)
    await club.resign(club.ann)
    for person in (club.cy, club.dee):
        await club.move(person)
    await club.env.advance_time(34 * MINUTE)
    assert (await club.table()).result.winner == 0


async def test_with_a_post_for_each_play_a_resignation_gets_one_too(club):
    await club.admin().slash(club.channel, "cribbage-admin settings", posts=True)
    await club.start()
    await club.play(until=lambda table: table.game.pile)
    await club.resign(club.ann)
    assert text(club.last()).startswith("Bob wins by resignation")
    assert "Rematch" in buttons(club.last())


async def test_a_rematch_offered_in_a_thread_outlives_the_thread(club):
    await club.admin().slash(club.channel, "cribbage-admin settings", threads=True)
    await club.start()
    (thread,) = club.channel.threads
    await club.resign(club.ann)
    await club.press(club.ann, club.last(thread), "Rematch")
    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    await club.press(club.bob, club.dms(club.bob)[-1], "Rematch")
    assert (await club.table()).status is Status.PLAYING
    assert "Hand 1" in text(club.last())


def refuse_dms(club, person, code):
    """Returns the calls made since."""
    path, before = f"/channels/{person.user.dm_channel.id}/messages", len(club.env.http_requests)
    club.env.inject_error("POST", path, status=403, code=code, times=None)
    club.env.inject_error("PATCH", f"{path}/*", status=403, code=code, times=None)
    return lambda: [request for request in club.env.http_requests[before:] if request.path.startswith(path)]


async def test_dms_closed_in_mid_game_are_given_up_and_play_goes_on_in_the_channel(club):
    await club.start(target=61)
    await club.play(until=lambda table: table.game.deal == 2)
    await club.restart()
    tries, said = refuse_dms(club, club.bob, 50007), set()

    async def listen():
        said.update(message.id for message in club.messages() if "I cannot DM Bob" in text(message))

    assert (await club.play(way="channel", each=listen)).status is Status.FINISHED
    assert len(said) == 1
    assert len(tries()) == 1


async def test_a_player_who_leaves_the_server_is_covered_and_the_game_ends(club):
    await waiting_for_bob(club, target=61)
    club.guild.remove_member(club.bob)
    tries = refuse_dms(club, club.bob, 50278)
    await club.env.advance_time(3 * MINUTE + 1)
    await club.press(club.ann, club.dms(club.ann)[-1], "Computer takes over")
    assert (await club.play([club.ann])).status is Status.FINISHED
    (message,) = club.messages()
    assert "🏆" in text(message)
    # The reminder, and the edit of his hand that was made at the same moment.
    assert len(tries()) == 2
