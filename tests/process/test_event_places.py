"""An event's thread and calendar entry under Discord's long limits, and its post after a restore."""

from db.backup import back_up, restore
from tests.process.event_kills import Members
from tests.process.loopback import Kind
from tests.process.waiting import until


async def test_no_table_waits_for_a_thread_and_no_calendar_entry_is_lost(discord, bot):
    discord.limits.buckets |= {Kind.OPEN_THREAD: (1, 300.0), Kind.SCHEDULE: (2, 60.0)}
    club = Members(discord, 2)
    for kind in ("night", "knockout"):
        await club.enter(format=kind, starts="in 10 minutes")
    calendar = discord.world.guilds[club.channel.guild.id].calendar
    await until(
        lambda: {one["name"] for one in calendar.values()} == {"Club night", "Knockout"}, "both entries"
    )

    await club.command("start", event=2)
    await until(lambda: all(player.dm.messages for player in club.players), "the hands", patience=20)
    assert sum(channel.parent is club.channel for channel in discord.world.channels.values()) == 1


async def test_posts_show_a_restored_backup_without_being_touched(discord, bot, tmp_path):
    club = Members(discord, 2)
    await club.command("create", format="duplicate")
    await club.command("create")
    duplicate, night = club.channel.public
    await bot.stop()
    back_up(bot.database, saved := tmp_path / "saved.db")
    await bot.start()
    await club.command("add", player=club.players[1].user, event=2)
    await until(lambda: "1 in" in night.text, "the entry")
    await bot.stop()

    restore(saved, bot.database)
    await bot.start()
    await until(lambda: "went back to a backup" in duplicate.text, "the duplicate's post", patience=20)
    await until(lambda: "Nobody has joined" in night.text, "the night's post", patience=20)
