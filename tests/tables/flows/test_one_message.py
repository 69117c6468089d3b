"""A game is one message in its channel and one in each DM, and moves down only when people have talked."""

import discord
import pytest

from bot.rules import Phase
from bot.rules.events import Played, Shown
from bot.runtime.places import DealSource
from bot.tables import policy
from bot.tables.model import Seat, Status
from bot.tables.setup import Options
from bot.tables.ui.calls import call
from bot.tables.ui.display.channel import ChannelSurface
from tests.harness.club import CARD, CUT, buttons, cards_offered, face_up_in, text, told
from tests.releases.seeing import FIXTURES, open_saved
from tests.tables.flows.test_alerts import HOUR, MINUTE, as_the_bot, by_dm, event_table, to_the_play


def in_hand(number):
    return lambda table: table.game.deal == number


def in_play(table):
    return table.game.phase is Phase.PLAY


def tables(club, channel=None):
    return [message for message in club.messages(channel) if "Rules" in buttons(message)]


def new_posts(club, channel):
    return sum(
        (sent.method, sent.path) == ("POST", f"/channels/{channel.id}/messages")
        for sent in club.env.http_requests
    )


def assert_tells_whole_hand(said, table, deal):
    for event in table.view(deal=deal).log:
        if isinstance(event, Played):
            assert f"{event.card}\u00a0({event.count})" in said
            assert call(event) in said
        elif isinstance(event, Shown):
            assert f"{' '.join(map(str, event.cards))} · **{event.score.total}**" in said


async def test_the_lobby_becomes_the_table_and_the_result_and_each_player_gets_one_dm(club):
    lobby = await club.start()
    table = await club.play()
    assert table.game.deal > 8
    assert [message.id for message in club.messages()] == [lobby.id]
    assert "🏆" in text(lobby)
    assert new_posts(club, club.channel) == 0
    for person in (club.ann, club.bob):
        assert (len(club.dms(person)), new_posts(club, person.user.dm_channel)) == (1, 1)


async def test_a_show_stays_on_the_table_and_in_the_hand_until_play_begins(club):
    lobby = await club.start()
    table = await club.play(until=in_hand(2))
    shown = [" ".join(map(str, event.cards)) for event in table.view(deal=1).log if isinstance(event, Shown)]
    for person in (club.ann, club.ann, club.bob, club.bob):
        assert_tells_whole_hand(text(lobby), table, 1)
        assert all(cards in text(club.dms(club.ann)[0]) for cards in shown)
        await club.move(person)
    assert text(lobby).startswith("### Hand 2")
    assert not any(cards in text(message) for cards in shown for message in (lobby, club.dms(club.ann)[0]))


async def test_a_table_that_never_drew_a_show_gives_that_hand_with_the_next_play(club, monkeypatch):
    lobby = await club.start()
    with monkeypatch.context() as patch:
        patch.setattr(ChannelSurface, "refresh", lambda surface: None)
        await club.play(until=lambda table: table.game.deal == 2 and in_play(table))
    table = await club.play(until=lambda table: table.game.pile)
    assert_tells_whole_hand(text(lobby), table, 1)
    await club.play(until=lambda table: len(table.game.pile) == 2)
    assert text(lobby).startswith("### Hand 2")


async def test_hands_pages_through_every_hand_and_shows_no_card_that_was_never_turned_up(club):
    lobby = await club.start()
    await club.play(until=lambda table: table.game.deal == 3 and len(table.game.pile) == 2)
    assert [page[:15] for page in await club.hands(club.cy, lobby)] == ["### Hand 2 of 3", "### Hand 1 of 3"]
    await club.resign(club.ann)
    await club.restart(down_for=90 * 24 * HOUR)
    table = await club.table()
    for person, message in ((club.cy, lobby), (club.ann, club.dms(club.ann)[0])):
        for deal, page in zip((3, 2, 1), await club.hands(person, message), strict=True):
            face_up = {str(card) for event in table.view(deal=deal).log for card in face_up_in(event)}
            assert set(CARD.findall(CUT.sub("", page))) == face_up
            if deal < 3:
                assert_tells_whole_hand(page, table, deal)
    assert "🏆" in text(lobby)


async def test_after_talk_the_table_moves_down_silently_at_the_next_hand_and_only_then(club):
    lobby = await club.start()
    await club.play(until=in_play)
    said = await club.say(club.cy)
    await club.play(until=lambda table: len(table.game.held[0]) == 2)
    assert [message.id for message in club.messages()] == [lobby.id, said.id]
    table = await club.play(until=in_hand(2))
    chat, moved = club.messages()
    assert chat.id == said.id
    assert discord.MessageFlags._from_value(
        club.env.backend.get_message(club.channel.id, moved.id).flags
    ).silent
    assert_tells_whole_hand(text(moved), table, 1)
    await club.restart()
    await club.play(until=in_hand(4))
    assert [message.id for message in club.messages()] == [said.id, moved.id]


async def test_the_bots_own_alerts_another_table_and_another_bot_do_not_move_it(club):
    await club.do(club.ann, "settings", dms=False)
    lobby = await club.start()
    await club.env.advance_time(2 * MINUTE + 1)
    assert "⏰" in text(club.last())
    other = (await club.do(club.cy, "start", players=2)).response
    sticky = club.guild.add_member(club.env.create_user("Sticky", bot=True))
    await club.say(sticky)
    while (await club.table(1)).game.deal < 3:
        assert await club.move(club.ann, "slash") or await club.move(club.bob, "slash")
    assert [message.id for message in club.messages() if message.components] == [lobby.id, other.id]


async def test_a_table_that_may_not_be_posted_again_stays_and_goes_on(club):
    lobby = await club.start()
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, times=None)
    await club.say(club.cy)
    await club.play(until=lambda table: table.game.deal == 2 and table.game.pile)
    assert text(lobby).startswith("### Hand 2")
    assert new_posts(club, club.channel) == 1


async def test_a_live_game_leaves_a_message_that_is_too_old_to_edit_freely(club):
    lobby = await club.start([club.ann], computer="easy")
    await club.env.advance_time(HOUR)
    await club.play(until=in_hand(3))
    assert [message.id > lobby.id for message in club.messages()] == [True]
    assert new_posts(club, club.channel) == 1


async def test_an_events_table_is_one_silent_message_in_its_thread_and_moves_after_talk(club):
    await club.bot.get_channel(club.channel.id).create_thread(
        name="Night", type=discord.ChannelType.public_thread
    )
    (thread,) = club.channel.threads
    await event_table(club, thread)
    (first,) = club.messages(thread)
    assert discord.MessageFlags._from_value(club.env.backend.get_message(thread.id, first.id).flags).silent
    await club.play(until=in_hand(2))
    assert [message.id for message in club.messages(thread)] == [first.id]
    await club.say(club.cy, thread)
    await club.play(until=in_hand(3))
    assert [bool(message.components) for message in club.messages(thread)] == [False, True]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_match_is_one_message_and_hands_pages_back_into_its_earlier_games(club, restart):
    lobby = await club.start(variant="five-card", best_of=3)
    first = await club.play()
    while "Next game" in buttons(lobby):
        if restart:
            await club.restart()
        await club.press(club.bob, club.dms(club.bob)[0], "Next game")
        await club.tap(club.ann, lobby, "c1:1:0:cards:0")
        await club.restart()
        assert "🏆" not in text(lobby), "a late tap on the last game drew over this one"
        await club.play()
    assert "Match to" in text(lobby)
    assert [message.id for message in club.messages()] == [lobby.id]
    assert [len(club.dms(person)) for person in (club.ann, club.bob)] == [1, 1]
    page = (await club.tap(club.cy, lobby, "c1:2:1:hands:0")).response
    await club.press(club.cy, page, "‹ Last game")
    assert text(page).startswith(f"### Hand {first.game.deal} of {first.game.deal}\n-# Game 1 ")
    await club.press(club.cy, page, "Next game ›")
    assert "Game 2 " in text(page)


async def test_a_matchs_next_game_notifies_only_whoever_has_looked_away(club):
    lobby = await club.start(variant="five-card", best_of=3)
    await club.play()
    await club.env.advance_time(5 * MINUTE)
    await club.press(club.ann, lobby, "Next game")
    await club.env.advance_time(MINUTE)
    assert [
        ["cards are ready" in said for said in by_dm(club, person)] for person in (club.ann, club.bob)
    ] == [[], [True]]
    assert [len(cards_offered(hand)) for hand in club.dms(club.bob)] == [5]


async def test_a_next_game_that_must_be_accepted_is_an_offer_on_the_same_message(club):
    lobby = await club.start(best_of=3)
    await club.resign(club.bob)
    await club.env.advance_time(2 * MINUTE)
    await club.press(club.ann, lobby, "Next game")
    assert "Ann wants to play again" in text(lobby)
    assert "Next game" not in buttons(club.dms(club.ann)[0])
    await club.press(club.bob, club.dms(club.bob)[-1], "Decline")
    assert "wants to play again" not in text(lobby)
    await club.press(club.bob, lobby, "Next game")
    await club.restart()
    await club.press(club.ann, lobby, "Next game")
    assert (await club.table()).status is Status.PLAYING
    await club.play(way="slash", until=in_hand(2))
    assert [message.id for message in club.messages()] == [lobby.id]
    assert "Game 3 " in text(lobby)
    assert [sum(not dm.ephemeral for dm in club.dms(person)) for person in (club.ann, club.bob)] == [1, 1]


async def test_a_hand_that_is_buried_in_its_dm_moves_down_at_the_next_hand(club):
    await club.ann.user.slash("cribbage start", computer="easy")
    (hand,) = club.dms(club.ann)
    await club.ann.user.slash("cribbage help")
    while (await club.table()).game.deal < 2:
        await club.press(club.ann, hand, cards_offered(hand)[-1 if "1 more" in text(hand) else 0])
    assert [len(cards_offered(message)) for message in club.dms(club.ann)] == [0, 6]


@pytest.mark.parametrize("dms", [True, False])
async def test_through_a_slow_game_one_alert_stands_and_only_for_whoever_is_to_move(club, dms):
    for person in (club.ann, club.bob):
        await club.do(person, "settings", dms=dms)
    await to_the_play(club, pace="relaxed")

    async def wait_for_the_reminder():
        for seconds in (MINUTE, 20 * HOUR):
            await club.env.advance_time(seconds)
            table = await club.table()
            awaited = [] if dms else [f"<@{table.seat(seat).user_id}>" for seat in table.awaited]
            assert sorted(message.content.split()[0] for message in club.messages()[1:]) == awaited
            assert [len(club.dms(person)) for person in (club.ann, club.bob)] == [dms, dms]

    await club.play(way="slash", each=wait_for_the_reminder, until=lambda table: len(table.game.pile) == 3)
    await club.env.advance_time(MINUTE)
    await club.resign(club.ann)
    await club.env.advance_time(MINUTE)
    results = [post for post in club.posted() if "you won" in post.get("content", "")]
    assert [discord.MessageFlags._from_value(post["flags"]).silent for post in results] == [True] * dms
    assert (len(club.messages()), len(club.dms(club.bob))) == (1, dms)


async def test_with_a_post_for_each_play_the_table_follows_them_down_and_none_notifies(club):
    await club.admin().slash(club.channel, "cribbage-admin settings", posts=True)
    await club.start()
    table = await club.play(until=in_hand(3))
    assert [message.id for message in tables(club)] == [club.last().id]
    posts = "\n".join(map(text, club.messages()[:-1]))
    for deal in (1, 2):
        for play in (event for event in table.view(deal=deal).log if isinstance(event, Played)):
            assert (
                f"`{play.count:>2}` {table.seat(play.seat).name}: {'**' * bool(play.points)}{play.card}"
                in posts
            )
    stored = club.env.backend.messages[club.channel.id]
    assert all(discord.MessageFlags._from_value(stored[post.id].flags).silent for post in club.messages())


async def test_a_game_from_before_the_upgrade_goes_on_in_one_message(club, tmp_path):
    await open_saved(club, FIXTURES / "v3", tmp_path)
    begun, before = await club.table(), len(club.messages())
    assert (await club.play(way="slash")).game.deal > begun.game.deal
    assert len(club.messages()) <= before + 1
    assert len(await club.hands(club.dee, club.last())) > begun.game.deal


async def test_a_policy_is_all_that_two_people_need_to_have_the_whole_table_in_their_dms(club, monkeypatch):
    apart = policy.Policy("apart", policy.Where.IN_DMS, policy.Counts.NOWHERE, paired=True)
    monkeypatch.setitem(policy.BY_NAME, apart.name, apart)
    await club.do(club.bob, "settings", dms=False)
    seats = [Seat(person.name, person.id) for person in (club.ann, club.bob)]
    place, setup = policy.Place(apart, 0, 0, listed=False), Options(variant="five-card").resolve()
    await as_the_bot(
        club, lambda _: club.services.tables.opener.open(place, setup, seats, DealSource("0" * 64, "1"))
    )
    await club.env.advance_time(2 * MINUTE + 1)
    assert ["⏰" in said for said in by_dm(club, club.bob)] == [False, True]
    await club.restart()
    table = await club.play()
    (anns,), (bobs,) = club.dms(club.ann), club.dms(club.bob)
    assert all(hand.attachments and {"Rematch", "Review"} <= buttons(hand).keys() for hand in (anns, bobs))
    assert len(await club.hands(club.bob, bobs)) == table.game.deal
    assert "You are in" in told(await club.press(club.ann, anns, "Rematch"))
    await club.env.advance_time(MINUTE)
    await club.press(club.bob, offer := club.dms(club.bob)[-1], "Accept")
    assert len(cards_offered(offer)) == len(cards_offered(club.dms(club.ann)[-1])) == 5
    assert club.messages() == []
