import discord
import pytest

from bot.runtime.schedule import Schedule
from db import StorageError
from tests.daily.flows.playing import DAY, HOUR, finish, go_to, play_daily, posts, set_daily
from tests.harness.club import text, told


def dates(club, channel=None):
    return [text(post).splitlines()[0].split(" · ")[1] for post in posts(club, channel)]


async def test_the_first_post_waits_for_its_time_and_downtime_leaves_no_backlog(club):
    await set_daily(club, club.admin(), channel=club.channel, time="9am")
    await go_to(club, "2026-01-01 08:59")
    assert dates(club) == []
    await go_to(club, "2026-01-01 09:01")
    await club.restart()
    await club.restart(down_for=4 * DAY + HOUR)
    await club.env.advance_time(HOUR)
    assert dates(club) == ["Thu 1 Jan", "Mon 5 Jan"]


@pytest.mark.parametrize(
    ("change", "next_post"),
    [
        ({"time": "18:00"}, "2026-01-02 18:00"),
        ({"time": "03:00"}, "2026-01-02 03:00"),
        ({"timezone": "Pacific/Kiritimati"}, "2026-01-01 19:00"),
        ({"timezone": "honolulu"}, "2026-01-02 19:00"),
        ({"post": True}, "2026-01-02 09:00"),
    ],
)
async def test_a_change_of_the_setting_gives_no_date_a_second_post(club, change, next_post):
    admin = club.admin()
    await set_daily(club, admin, channel=club.channel, time="09:00")
    await go_to(club, "2026-01-01 12:00")
    assert "**off**" in told(await set_daily(club, admin, post=False))
    await set_daily(club, admin, channel=club.channel, **change)
    await go_to(club, next_post)
    await club.env.advance_time(1)
    assert dates(club) == ["Thu 1 Jan", "Fri 2 Jan"]
    assert f"{posts(club)[1].message.created_at:%Y-%m-%d %H:%M}" == next_post


async def test_a_post_that_is_off_is_not_sent(club):
    admin = club.admin()
    await set_daily(club, admin, channel=club.channel)
    await set_daily(club, admin, post=False)
    await club.env.advance_time(2 * DAY)
    assert dates(club) == ["Thu 1 Jan"]


async def test_a_crash_between_sending_and_saving_posts_once_however_long_the_bot_is_down(club, monkeypatch):
    async def lost(*_):
        raise StorageError("the process died")

    monkeypatch.setattr(club.services.daily.posts, "arrived", lost)
    await set_daily(club, club.admin(), channel=club.channel)
    assert len(posts(club)) == 1
    club.logged.pop()
    await club.restart(down_for=5 * HOUR)
    await play_daily(club, club.ann)
    (post,) = posts(club)
    assert "Ann" in text(post)


async def test_a_post_that_discord_drops_is_sent_a_minute_later(club):
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await set_daily(club, club.admin(), channel=club.channel)
    assert dates(club) == []
    club.logged.pop()
    await club.env.advance_time(61)
    assert dates(club) == ["Thu 1 Jan"]


async def test_a_deleted_channel_or_post_stops_no_other_post_and_the_admin_is_told(club):
    doomed, admin = club.guild.create_text_channel("doomed"), club.admin()
    await set_daily(club, admin, channel=doomed)
    other = club.env.create_guild("Elsewhere")
    there = other.create_text_channel("general")
    await set_daily(club, club.admin(other), there, channel=there)
    club.env.backend.delete_channel(doomed.id)
    club.env.backend.delete_message(there.id, posts(club, there)[0].id)
    await play_daily(club, club.member("Zed", other), there)
    await club.env.advance_time(2 * DAY)
    assert dates(club, there) == ["Fri 2 Jan", "Sat 3 Jan"]
    assert "channel gone" in club.logged.pop().getMessage()
    assert "Its channel was deleted" in told(await set_daily(club, admin))
    await set_daily(club, admin, channel=club.channel)
    assert dates(club) == ["Sat 3 Jan"]


async def test_a_bad_setting_is_refused_by_name_and_changes_nothing(club):
    admin = club.admin()
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    shut = club.guild.create_text_channel("shut", overwrites={club.guild.default_role: denied})
    assert "**Embed Links** and **Attach Files**" in told(await set_daily(club, admin, channel=shut))
    assert "`18:30`" in told(await set_daily(club, admin, channel=club.channel, time="25:00"))
    assert "time zone" in told(await set_daily(club, admin, channel=club.channel, timezone="../etc"))
    assert "**off**" in told(await set_daily(club, admin))
    offered = await admin.autocomplete(club.channel, "cribbage-admin daily", "timezone", "new y")
    assert [choice["value"] for choice in offered] == ["America/New_York"]


@pytest.mark.parametrize("step", ["before sending", "before saving"])
async def test_a_crash_posts_once_where_the_history_cannot_be_read_and_the_admin_is_warned(
    club, monkeypatch, step
):
    async def died(*_, **__):
        raise StorageError("the process died")

    denied = {
        club.guild.default_role: discord.PermissionOverwrite(read_message_history=False),
        club.ann: discord.PermissionOverwrite(read_message_history=True),
    }
    blind = club.guild.create_text_channel("blind", overwrites=denied)
    with monkeypatch.context() as patch:
        patch.setattr(
            *(
                (club.bot.sender, "send")
                if step == "before sending"
                else (club.services.daily.posts, "arrived")
            ),
            died,
        )
        assert "**Read Message History**" in told(await set_daily(club, club.admin(), channel=blind))
    club.logged.pop()
    await club.restart(down_for=5 * HOUR)
    (post,) = posts(club, blind)
    await finish(club.ann, (await club.press(club.ann, post, "Play")).response)
    assert "Ann" in text(post)
    await club.env.advance_time(DAY)
    assert dates(club, blind) == ["Thu 1 Jan", "Fri 2 Jan"]


async def test_looking_at_the_setting_names_a_permission_or_channel_that_has_gone_since(club):
    admin, there = club.admin(), club.guild.create_text_channel("daily")
    assert "⚠️" not in told(await set_daily(club, admin, channel=there))
    denied = discord.PermissionOverwrite(attach_files=False)
    shut = club.guild.create_text_channel("shut", overwrites={club.guild.default_role: denied})
    await club.services.daily.days.reschedule(club.guild.id, Schedule(shut.id))
    assert "I need **Attach Files**" in told(await set_daily(club, admin))
    club.env.backend.delete_channel(shut.id)
    assert "That channel is gone" in told(await set_daily(club, admin))


async def test_a_zone_is_answered_with_its_time_now_and_a_stored_est_is_warned_of(club):
    admin = club.admin()
    assert "**16:00 on Wednesday** in Seattle" in told(await set_daily(club, admin, timezone="seattle"))
    assert "**09:00**, New York time" in told(await set_daily(club, admin, time="9am EST"))
    assert "Give just one" in told(await set_daily(club, admin, time="9am EST", timezone="Leeds"))
    assert "⚠️" not in told(await set_daily(club, admin))
    await club.services.daily.days.reschedule(club.guild.id, Schedule(None, 540, "EST"))
    assert "an hour late all summer" in told(await set_daily(club, admin))


@pytest.mark.parametrize("posted_before", [False, True])
async def test_sydney_corrected_at_once_to_chicago_skips_no_day(club, posted_before):
    admin = club.admin()
    if posted_before:
        await set_daily(club, admin, channel=club.channel)
    await go_to(club, "2026-01-01 23:00")
    for zone in ("Sydney", "Chicago"):
        await set_daily(club, admin, channel=club.channel, time="09:00", timezone=zone)
    assert dates(club) == ["Thu 1 Jan"]
    await go_to(club, "2026-01-02 15:01")
    assert dates(club) == ["Thu 1 Jan", "Fri 2 Jan"]


async def test_a_member_whom_an_admin_removes_leaves_the_post(club):
    admin = club.admin()
    await set_daily(club, admin, channel=club.channel)
    await play_daily(club, club.ann)
    assert "Ann" in text(posts(club)[0])
    asked = (await admin.slash(club.channel, "cribbage-admin remove", user=club.ann)).response
    await club.press(admin, asked, "Confirm")
    await club.env.advance_time(1)
    assert "Ann" not in text(posts(club)[0])
