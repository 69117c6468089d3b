"""Never miss a turn: who is notified of what, and that nothing outdated goes on looking live."""

import asyncio

import discord
import pytest

from bot.delivery import rights
from bot.delivery.router import Route
from bot.delivery.screen import Screen
from bot.rules import Phase
from bot.runtime.places import DealSource, Origin
from bot.tables.model import Seat, Status
from bot.tables.policy import EVENT, Place
from bot.tables.setup import Options
from tests.harness.club import CARD, buttons, cards_offered, text

MINUTE, HOUR = 60, 3600
HANDS = ("5c 5d kh qh 2c 3c", "9s 2s 7d 8d 4h 6h")


def notified(club, channel):
    """What each notification from this channel or DM has said."""
    path = f"/channels/{channel.id}/messages"
    posts = (one.json for one in club.env.http_requests if (one.method, one.path) == ("POST", path))
    return [post["content"].replace("\ufe0e", "") for post in posts if post.get("content")]


def by_dm(club, person):
    return notified(club, person.user.dm_channel)


async def discard(club, *people):
    for person in people:
        await club.move(person)
        await club.move(person)


async def to_the_play(club, **options):
    """Ann is to lead, and has been told nothing."""
    with club.stacked(HANDS, "4d"):
        await club.start(**options)
    await club.do(club.bob, "discard", cards="4h 6h")
    await club.do(club.ann, "discard", cards="2c 3c")


async def as_the_bot(club, work):
    """Run `work(interaction)` as the answer to a tap of Cy's, so that its tasks keep the simulated time."""
    club.bot.router.actions["work"] = Route(rights.anyone, lambda interaction, button: work(interaction))
    return await club.tap(club.cy, (await club.do(club.cy, "help")).response, "c1:0:0:work:0")


async def event_table(club, thread=None):
    place = Place(EVENT, club.guild.id, club.channel.id, thread and thread.id, bool(thread))
    seats = [Seat(person.name, person.id) for person in (club.ann, club.bob)]
    origin = Origin(1, 1, ("Game 4 of 9", "Game 3 of 9"))
    source = DealSource("0" * 64, "1")
    await as_the_bot(
        club, lambda _: club.services.tables.opener.open(place, Options().resolve(), seats, source, origin)
    )


async def test_a_challenge_is_a_dm_whose_accept_turns_it_into_the_hand(club):
    await club.do(club.ann, "start", opponent=club.bob)
    (challenge,) = club.dms(club.bob)
    assert challenge.content.startswith("Ann challenged you")
    await club.restart()
    await club.press(club.bob, challenge, "Accept")
    assert [message.id for message in club.dms(club.bob)] == [challenge.id]
    assert len(cards_offered(challenge)) == 6
    assert (len(by_dm(club, club.bob)), notified(club, club.channel)) == (1, [])


async def test_with_dms_off_a_challenge_is_one_mention_that_closes_with_the_lobby(club):
    await club.do(club.bob, "settings", dms=False)
    await club.do(club.ann, "start", opponent=club.bob)
    mention = club.last()
    assert mention.content.startswith(f"<@{club.bob.id}> Ann challenged you")
    await club.restart()
    await club.env.advance_time(16 * MINUTE)
    assert ["closed" in text(message) for message in club.messages()] == [True]
    assert (len(notified(club, club.channel)), club.dms(club.bob)) == (1, [])


async def test_a_relaxed_turn_waits_for_a_pause_in_the_tapping_and_comes_once_across_restarts(club):
    await to_the_play(club, pace="relaxed")
    await club.do(club.ann, "play", card="k")
    await club.env.advance_time(30)
    assert by_dm(club, club.bob) == []
    await club.restart()
    await club.env.advance_time(MINUTE)
    await club.restart(down_for=HOUR)
    (said,) = by_dm(club, club.bob)
    assert said.startswith("Ann played K♥. Your turn on 10.")
    assert CARD.findall(said) == ["K♥"]
    (hand,) = club.dms(club.bob)
    assert len(cards_offered(hand)) == 4
    assert by_dm(club, club.ann) == []


async def test_a_relaxed_turn_soon_after_ones_own_tap_is_told_unless_it_has_been_taken(club):
    await to_the_play(club, pace="relaxed")
    await club.do(club.ann, "play", card="k")
    await club.do(club.bob, "play", card="9")
    await club.env.advance_time(MINUTE)
    assert (len(by_dm(club, club.ann)), by_dm(club, club.bob)) == (1, [])


async def test_in_a_relaxed_game_the_show_and_the_next_discard_are_one_message(club):
    await to_the_play(club, pace="relaxed")
    await club.play(until=lambda table: table.game.deal == 2, each=lambda: club.env.advance_time(5 * MINUTE))
    for person in (club.ann, club.bob):
        assert sum("hand 2 is dealt" in said for said in by_dm(club, person)) == 1
        (hand,) = club.dms(person)
        assert "Hand 1" in text(hand)
        assert len(cards_offered(hand)) == 6


async def test_with_dms_off_a_turn_is_a_mention_that_goes_once_it_is_taken(club):
    await club.do(club.bob, "settings", dms=False)
    await to_the_play(club, pace="relaxed")
    await club.env.advance_time(MINUTE)
    await club.do(club.ann, "play", card="k")
    mention = club.last()
    assert mention.content.startswith(f"<@{club.bob.id}> ")
    assert "My cards" in buttons(mention)
    await club.do(club.bob, "play", card="9")
    assert mention.id not in [message.id for message in club.messages()]


@pytest.mark.parametrize("ending", ["move", "game"])
async def test_a_reminder_goes_after_the_move_or_the_game(club, ending):
    await club.do(club.ann, "settings", dms=False)
    await to_the_play(club)
    await club.env.advance_time(2 * MINUTE + 1)
    reminder = club.last()
    assert "your move" in text(reminder)
    await club.restart()
    await (club.do(club.ann, "play", card="k") if ending == "move" else club.resign(club.bob))
    assert reminder.id not in [message.id for message in club.messages()]


async def test_a_turn_whose_clock_starts_again_after_a_holiday_is_reminded_again(club):
    await to_the_play(club, pace="relaxed")
    await club.env.advance_time(21 * HOUR)
    await club.do(club.ann, "settings", holiday=1)
    await club.env.advance_time(45 * HOUR)
    assert sum("it is your move" in said for said in by_dm(club, club.ann)) == 2


async def test_a_table_in_the_bots_dm_goes_on_by_tokens_when_its_own_token_is_refused(club):
    path = f"/channels/{club.ann.user.dm_channel.id}/*"
    await club.ann.user.slash("cribbage start", computer="easy")
    club.env.inject_error("*", path, status=403, code=50278, times=None)
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    await club.play([club.ann], until=lambda table: table.game.deal == 2)
    assert await club.services.preferences.dms(club.ann.id) == "on"
    assert "was lost" in club.logged.pop().getMessage()


async def test_where_only_tokens_reach_a_mention_waits_for_the_next_tap_there(club, monkeypatch):
    monkeypatch.setattr(club.bot, "get_guild", lambda guild_id: None)
    path = f"/channels/{club.bob.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50278, times=None)
    await to_the_play(club, pace="relaxed")
    await club.env.advance_time(HOUR)
    await club.ann.user.slash("cribbage play", card="k")
    await club.do(club.ann, "hand")
    sent = (post.get("content", "") for post in club.posted())
    assert sum(said.startswith(f"<@{club.bob.id}> Ann played") for said in sent) == 1
    out_of_reach, table = club.messages()
    assert "This copy has stopped" in text(out_of_reach)
    assert "**Bob** to play" in text(table), "the mention has become the table"
    assert await club.services.preferences.dms(club.bob.id) == "on"


async def test_a_result_and_a_rematch_offer_reach_whoever_is_not_looking(club):
    await to_the_play(club, pace="relaxed")
    await club.env.advance_time(10 * MINUTE)
    await club.resign(club.bob)
    await club.restart()
    await club.press(club.bob, club.dms(club.bob)[-1], "Rematch")
    await club.env.advance_time(MINUTE)
    result, offer = by_dm(club, club.ann)
    assert result.startswith("Cribbage with Bob: you won")
    assert offer.startswith("Bob asked for a rematch")
    assert by_dm(club, club.bob) == []
    await club.press(club.ann, club.dms(club.ann)[-1], "Accept")
    assert (await club.table()).status is Status.PLAYING


async def test_people_who_are_playing_live_are_notified_of_nothing(club):
    await to_the_play(club)
    await club.resign(club.bob)
    await club.env.advance_time(HOUR)
    assert by_dm(club, club.ann) == by_dm(club, club.bob) == notified(club, club.channel) == []


async def test_a_host_who_has_wandered_off_is_told_that_the_game_has_begun(club):
    lobby = (await club.do(club.ann, "start")).response
    await club.env.advance_time(5 * MINUTE)
    await club.press(club.bob, lobby, "Join")
    assert (len(by_dm(club, club.ann)), by_dm(club, club.bob)) == (1, [])
    (hand,) = club.dms(club.ann)
    assert len(cards_offered(hand)) == 6


async def test_an_old_private_panel_stops_looking_live(club):
    await to_the_play(club, pace="relaxed")
    first, second = [(await club.do(club.ann, "hand")).response for _ in range(2)]
    assert (list(buttons(first)), len(cards_offered(second))) == (["Refresh"], 4)
    await club.env.advance_time(14 * MINUTE)
    assert list(buttons(second)) == ["Refresh"]
    await club.press(club.ann, second, "Refresh")
    assert len(cards_offered(second)) == 4


async def test_a_panel_that_has_turned_to_another_game_is_not_drawn_over_by_the_first(club):
    await to_the_play(club, pace="relaxed")
    await club.start([club.ann, club.cy], pace="relaxed")
    panel = (await club.tap(club.ann, club.last(), "c1:1:0:cards:0")).response
    await club.tap(club.ann, panel, "c1:2:0:cards:0")
    await club.resign(club.bob)
    assert len(cards_offered(panel)) == 6


async def test_an_unlisted_event_table_says_its_caption_by_dm_and_only_reminds_in_the_channel(club):
    await club.do(club.bob, "settings", dms=False)
    await event_table(club)
    assert by_dm(club, club.ann)[0].startswith("Game 4 of 9, against Bob")
    (hand,) = club.dms(club.ann)
    assert len(cards_offered(hand)) == len(cards_offered(club.messages(viewer=club.bob)[-1])) == 6
    assert club.messages() == []
    await club.env.advance_time(2 * MINUTE + 1)
    assert "your move" in by_dm(club, club.ann)[1]
    (reminder,) = club.messages()
    assert reminder.content.startswith(f"<@{club.bob.id}> ⏰")


async def test_a_private_copy_follows_an_unlisted_table_and_shows_no_hidden_card(club):
    await event_table(club)
    table = await club.table()
    copy = (
        await as_the_bot(
            club, lambda interaction: club.bot.services.tables.presenter.watch(interaction, table)
        )
    ).response
    await discard(club, club.ann, club.bob)
    game = (await club.table()).game
    assert (copy.ephemeral, game.phase, set(CARD.findall(text(copy)))) == (
        True,
        Phase.PLAY,
        {str(game.starter)},
    )


async def test_an_events_table_stays_in_its_thread_even_when_the_thread_goes(club):
    await club.admin().slash(club.channel, "cribbage-admin settings", threads=True)
    await club.start(club.people[2:])
    thread, before = club.channel.threads[0], len(club.messages())
    await club.resign(club.cy, thread)
    await club.do(club.bob, "settings", dms=False)
    earlier = len(club.messages(thread))
    await event_table(club, thread)
    assert sorted(bool(message.content) for message in club.messages(thread)[earlier:]) == [False, True]
    club.env.backend.delete_channel(thread.id)
    await discard(club, club.ann)
    await club.env.advance_time(2 * MINUTE + 1)
    assert ["⏰" in message.content for message in club.messages()[before:]] == [True]


async def test_a_table_in_the_bots_dm_is_one_message_whatever_the_dm_setting(club):
    await club.do(club.ann, "settings", dms=False)
    await club.ann.user.slash("cribbage start", computer="easy")
    await club.ann.user.slash("cribbage hand")
    await club.play([club.ann], until=lambda table: table.game.deal == 2)
    assert [(text(one)[:10], one.ephemeral) for one in club.dms(club.ann)] == [("### Hand 2", False)]


@pytest.mark.parametrize(
    ("status", "code", "dms"), [(400, 40003, "on"), (403, 50013, "on"), (403, 50278, "closed")]
)
async def test_only_a_refusal_by_the_person_turns_their_dms_off(club, status, code, dms):
    club.env.inject_error(
        "POST", f"/channels/{club.ann.user.dm_channel.id}/messages", status=status, code=code
    )
    await club.start([club.ann], computer="easy")
    await club.env.advance_time(1)
    assert await club.services.preferences.dms(club.ann.id) == dms
    assert "I cannot DM Ann" in text(club.last())
    club.logged[:] = [record for record in club.logged if "too fast" not in record.getMessage()]


async def test_a_key_is_told_once_through_a_passing_fault_a_repeat_and_a_restart(club):
    async def tell(_):
        club.bot.delivery.alerts.tell(
            club.ann.id, Screen(alert="Confirm the score"), "report:1", club.channel.id
        )

    club.env.inject_error("POST", f"/channels/{club.ann.user.dm_channel.id}/messages", status=503)
    await as_the_bot(club, tell)
    await club.env.advance_time(10 * MINUTE)
    assert len(club.dms(club.ann)) == 1
    await club.restart()
    await as_the_bot(club, tell)
    assert (len(club.dms(club.ann)), club.messages()) == (1, [])


async def forget(club, person):
    await club.press(person, (await club.do(person, "forget-me")).response, "Erase my data")


async def test_an_opponents_hand_does_not_name_someone_who_has_been_erased(club):
    await to_the_play(club)
    table_message = club.last()
    await forget(club, club.bob)
    hand = (await club.tap(club.ann, table_message, "c1:1:0:cards:0")).response
    assert "Bob" not in text(hand)
    assert "Former player" in text(hand)


@pytest.mark.parametrize("refused", [False, True])
async def test_a_slow_dm_that_ends_after_an_erasure_writes_nothing_back(club, monkeypatch, refused):
    dm, send = club.bob.user.dm_channel, club.bot.sender.send

    async def slowly(channel_id, *arguments, **options):
        await asyncio.sleep(60 * (channel_id == dm.id))
        return await send(channel_id, *arguments, **options)

    monkeypatch.setattr(club.bot.sender, "send", slowly)
    if refused:
        club.env.inject_error("POST", f"/channels/{dm.id}/messages", status=403, code=50007)
    await club.start(club.people[:3])
    await forget(club, club.bob)
    await club.env.advance_time(61)
    assert (await club.table()).open
    stored = b"".join(path.read_bytes() for path in club.settings.database.parent.glob("cribbage.db*"))
    assert club.ann.user.dm_channel.id.to_bytes(8) in stored
    assert dm.id.to_bytes(8) not in stored
    assert club.bob.id.to_bytes(8) not in stored


async def test_in_a_relaxed_game_only_the_alerts_make_a_phone_ring(club):
    await to_the_play(club, pace="relaxed")
    await club.play(until=lambda table: table.game.deal == 2)
    await club.env.advance_time(MINUTE)
    sent = [one.json or {} for one in club.env.http_requests if one.method == "POST"]
    hands = [post for post in sent if ":pick:" in str(post) and "type" not in post]
    assert len(hands) == 2
    assert all(discord.MessageFlags._from_value(post["flags"]).silent for post in hands)


async def test_the_host_of_a_relaxed_challenge_is_told_once_that_it_was_declined(club):
    await club.do(club.ann, "start", opponent=club.bob, pace="relaxed")
    await club.env.advance_time(HOUR)
    await club.press(club.bob, club.dms(club.bob)[-1], "Decline")
    await club.restart()
    await club.env.advance_time(MINUTE)
    assert ["declined" in said for said in by_dm(club, club.ann)] == [True]


async def test_a_finished_game_keeps_no_note_of_each_turns_alert_and_tells_nothing_again(club):
    await club.start(pace="relaxed")
    await club.play(each=lambda: club.env.advance_time(MINUTE), until=lambda table: table.game.deal == 2)
    assert len(await club.services.db.fetch("SELECT 1 FROM alerts")) > 5
    await club.resign(club.ann)
    await club.env.advance_time(MINUTE)
    told = by_dm(club, club.ann), by_dm(club, club.bob)
    assert [row["key"] for row in await club.services.db.fetch("SELECT key FROM alerts")] == [
        "game:1:result:"
    ]
    await club.restart()
    await club.env.advance_time(MINUTE)
    assert (by_dm(club, club.ann), by_dm(club, club.bob)) == told


async def test_an_alert_that_becomes_the_hand_keeps_its_news_until_the_move_is_made(club):
    await to_the_play(club, pace="relaxed")
    await club.move(club.ann)
    await club.env.advance_time(MINUTE)
    news = by_dm(club, club.bob)[-1].splitlines()[0]
    assert news.startswith("Ann played")
    assert news in text(club.dms(club.bob)[-1])
    await club.env.advance_time(20 * HOUR)
    hand = club.dms(club.bob)[-1]
    assert "In 4 hours" in text(hand)
    await club.press(club.bob, hand, cards_offered(hand)[0])
    assert "⏰" not in text(hand)
    assert news not in text(hand)
