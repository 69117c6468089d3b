"""What events need of Discord: DMs, threads and the calendar, and their posts after a restore."""

from db.backup import back_up, restore
from tests.process.event_kills import Members
from tests.process.loopback import Kind
from tests.process.people import offered
from tests.process.tour import start_early
from tests.process.waiting import until


async def test_two_nights_each_get_an_entry_and_a_thread_and_no_dm_is_opened_twice(discord, bot):
    await bot.ready()
    club, calls = Members(discord, 4), discord.rest.calls
    calendar = club.channel.guild.calendar
    await club.command("create", format="night", starts="in 3 hours")
    await club.enter(format="night", games=1, starts="in 2 hours")
    post = club.channel.public[-1]
    await until(lambda: len(calendar) == 2, "both entries", 20)
    await until(lambda: calls[Kind.OPEN_DM] == 4, "a DM for each Join", 20)
    assert await bot.stop() == 0
    await bot.start()
    await bot.ready()
    await start_early(club, event=2)
    await until(lambda: all(player.cards for player in club.players), "the hands", 20)
    entrants = {player.user.id for player in club.players}
    thread = await until(lambda: discord.world.channels.get(post.id), "the thread", 20)
    await until(lambda: thread.members >= entrants, "everyone to be added to the thread", 20)
    await until(lambda: len(calendar) == 1, "the entry of the night that started early to go", 20)
    assert calls[Kind.OPEN_DM] == 4


async def test_all_who_still_wait_for_a_dm_are_named_in_one_message(discord, bot):
    club = Members(discord, 4)
    discord.channels.dms_too_fast = 1
    await club.enter(format="night", games=1)
    await club.command("start")
    call = await until(
        lambda: next((post for post in club.channel.public if post.pinged), None), "the call", 30
    )
    assert call.pinged == {player.user.id for player in club.players}
    (my_cards,) = call.buttons
    discord.press(club.players[0].user, call, my_cards.custom_id)
    await until(lambda: club.players[0].cards, "a hand in the channel", 20)


async def test_a_duplicates_post_says_at_once_that_a_restore_has_closed_it(discord, bot, tmp_path):
    club = Members(discord, 1)
    (ann,) = club.players
    await club.command("create", format="duplicate", games=1)
    post = await until(lambda: next(iter(club.channel.public), None), "the post")
    (play,) = (button for button in offered(post, "event-play", "event-join") if button.label == "Play")
    discord.press(ann.user, post, play.custom_id)
    await until(lambda: ann.cards, "a hand", 20)
    assert await bot.stop() == 0
    restore(back_up(bot.database, tmp_path / "saved.db"), bot.database)
    await bot.start()
    await until(lambda: "went back to a backup" in post.text, lambda: post.text, 15)
