"""The reminder, through the real cogs."""

import asyncio

import pytest

from bot.delivery.faults import DmsPaused
from bot.delivery.ids import ButtonId
from tests.daily.flows.playing import DAY, HOUR, go_to, in_dm, throw_any, throw_in_dm
from tests.harness.club import buttons, text, told
from tests.reminders.asking import ask, reminders


@pytest.fixture
async def lou(club):
    """At noon, with a reminder for 7 pm."""
    await go_to(club, f"{club.env.now():%F} 23:59")
    await club.env.advance_time(12 * HOUR + 60)
    lou = club.loner()
    await ask(club, lou)
    return lou


async def test_one_comes_at_the_hour_on_a_day_unplayed_and_one_tap_stops_them(club, lou):
    await club.env.advance_time(7 * HOUR - 60)
    assert reminders(club, lou) == []
    await club.env.advance_time(120)
    (reminder,) = reminders(club, lou)
    assert "daily is ready" in reminder.content
    await club.env.advance_time(12 * HOUR)
    await throw_in_dm(club, lou)
    await club.env.advance_time(12 * HOUR)
    assert len(reminders(club, lou)) == 1
    await club.press(lou, reminder, "Stop reminders")
    await club.env.advance_time(2 * DAY)
    assert (reminders(club, lou), list(buttons(reminder))) == ([], ["Remind me"])


@pytest.mark.parametrize(("use", "sent"), [(None, 7), ("tap", 10), ("play", 10)])
async def test_they_end_after_seven_in_a_row_are_ignored(club, lou, use, sent):
    await club.env.advance_time(2 * DAY + 8 * HOUR)
    if use == "tap":
        await club.press(lou, reminders(club, lou)[-1], "Home")
    elif use == "play":
        await throw_in_dm(club, lou)
    await club.env.advance_time(10 * DAY)
    said = [text(reminder) for reminder in reminders(club, lou)]
    assert ["last reminder" in reminder for reminder in said] == [False] * (sent - 1) + [True]
    assert await club.services.reminding.reminders.of(lou.id) is None


async def test_someone_who_is_told_after_the_last_that_it_is_on_gets_the_next(club, lou):
    await club.env.advance_time(7 * DAY)
    assert "last reminder" in text(reminders(club, lou)[-1])
    panel = await in_dm(lou, "help")
    await club.press(lou, panel, "Daily")
    assert "Your reminder is on" in told(await club.press(lou, panel, "Remind me"))
    await club.env.advance_time(DAY)
    assert len(reminders(club, lou)) == 8


@pytest.mark.parametrize(("down_for", "sent"), [(3 * DAY + 7.5 * HOUR, 1), (3 * DAY + 9 * HOUR, 0)])
async def test_an_outage_leaves_no_backlog_and_a_restart_repeats_nothing(club, lou, down_for, sent):
    await club.restart(down_for=down_for)
    await club.env.advance_time(5)
    await club.restart()
    await club.env.advance_time(5)
    assert len(reminders(club, lou)) == sent
    await club.env.advance_time(DAY)
    assert len(reminders(club, lou)) == sent + 1


async def test_moving_the_hour_gives_no_second_one_that_day(club, lou):
    await club.env.advance_time(8 * HOUR)
    panel = await in_dm(lou, "settings")
    panel = (await club.press(lou, panel, "My reminder")).response
    await ask(club, lou, 22, panel=panel, label="Change hour")
    assert "**10 pm**, UTC time" in text(panel)
    await club.env.advance_time(DAY + HOUR)
    assert len(reminders(club, lou)) == 1
    await club.env.advance_time(2 * HOUR)
    assert len(reminders(club, lou)) == 2


async def test_a_passing_fault_is_tried_again_and_a_refusal_ends_them(club, lou, monkeypatch):
    async def paused(*_, **__):
        raise DmsPaused(1)

    with monkeypatch.context() as patch:
        patch.setattr(club.bot.sender, "send", paused)
        await club.env.advance_time(7 * HOUR + 200)
    await club.env.advance_time(200)
    assert len(reminders(club, lou)) == (await club.services.reminding.reminders.of(lou.id)).ignored == 1
    club.env.inject_error("POST", f"/channels/{lou.user.dm_channel.id}/messages", status=403, code=50007)
    await club.env.advance_time(DAY)
    assert await club.services.reminding.reminders.of(lou.id) is None


async def test_one_that_is_stopped_while_it_waits_for_its_turn_is_not_sent(club, lou, monkeypatch):
    async def stop_meanwhile(**_):
        await club.services.reminding.reminders.stop(lou.id)
        await asyncio.sleep(0)

    monkeypatch.setattr(club.bot.sender, "_take_turn", stop_meanwhile)
    await club.env.advance_time(8 * HOUR)
    assert (reminders(club, lou), await club.services.reminding.reminders.of(lou.id)) == ([], None)


async def test_from_a_server_it_follows_that_servers_daily_and_says_what_else_waits(club):
    result = await throw_any(club, club.ann, (await club.do(club.ann, "daily", puzzle="discard")).response)
    refusal = await ask(club, club.ann, 9, None, result, town="Springfield")
    assert await club.services.reminding.reminders.of(club.ann.id) is None
    form = await club.press(club.ann, refusal.response, "Try again")
    hours = form.modal["components"][1]["component"]["options"]
    assert [option["label"] for option in hours if option["default"]] == ["9 am"]
    await club.ann.submit_modal(form, {"hour": ["9"], "zone": ["UTC"], "town": " duluth, mn"})
    assert "**9 am**, Chicago time" in text(club.dms(club.ann)[-1])
    await club.env.advance_time(DAY)
    await club.start(pace="relaxed")
    await club.env.advance_time(DAY)
    reminder = reminders(club, club.ann)[-1]
    assert "your move in 1 game" in text(reminder)
    panel = await throw_any(club, club.ann, (await club.press(club.ann, reminder, "Discard")).response)
    assert "The server so far" in text(panel)


async def test_someone_whom_no_dm_can_reach_is_told_and_gets_no_reminder(club):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    panel = (await club.do(club.ann, "settings")).response
    assert "will not let me DM you" in told(await ask(club, club.ann, panel=panel))
    assert await club.services.reminding.reminders.of(club.ann.id) is None


async def test_a_restored_backup_does_not_repeat_todays(club, lou):
    async with club.services.db.transaction() as tx:
        await tx.execute("INSERT INTO meta VALUES ('restored', '1')")
    await club.restart(down_for=7.5 * HOUR)
    await club.env.advance_time(5)
    assert reminders(club, lou) == []
    await club.env.advance_time(DAY)
    assert len(reminders(club, lou)) == 1


async def test_nobody_is_reminded_while_they_are_banned(club, lou, monkeypatch):
    monkeypatch.setattr(club.services.bans, "has", lambda discord_id: discord_id == lou.id)
    await club.env.advance_time(8 * HOUR)
    assert reminders(club, lou) == []
    monkeypatch.setattr(club.services.bans, "has", lambda discord_id: False)
    await club.env.advance_time(DAY)
    assert len(reminders(club, lou)) == 1


async def test_a_banned_servers_daily_is_closed_from_a_dm_and_its_reminders_move_on(club, monkeypatch):
    result = await throw_any(club, club.ann, (await club.do(club.ann, "daily", puzzle="discard")).response)
    await ask(club, club.ann, 9, "UTC", result)
    old_home = await in_dm(club.ann, "help")
    monkeypatch.setattr(club.services.bans, "has", lambda discord_id: discord_id == club.guild.id)
    refusal = await club.press(club.ann, old_home, "Square")
    assert "closed it to that server" in told(refusal)
    others = await club.press(club.ann, refusal.response, "Other dailies")
    assert list(buttons(others.response)) == ["Open club"]
    await club.env.advance_time(2 * DAY)
    assert "Open club Square" in told(await club.press(club.ann, reminders(club, club.ann)[-1], "Square"))


async def test_with_no_daily_to_be_reminded_of_no_dm_is_promised(club, monkeypatch):
    result = await throw_any(club, club.ann, (await club.do(club.ann, "daily", puzzle="discard")).response)
    await ask(club, club.ann, 9, "UTC", result)
    await club.restart(open_club=False)
    monkeypatch.setattr(club.services.bans, "has", lambda discord_id: discord_id == club.guild.id)
    asked = await club.tap(club.ann, club.dms(club.ann)[-1], str(ButtonId("remind")))
    assert "No daily is open to you" in told(asked)


async def test_it_guards_the_longest_streak_and_any_daily_counts_as_played(club):
    async def in_server():
        await throw_any(club, club.ann, (await club.do(club.ann, "daily", puzzle="discard")).response)

    await go_to(club, f"{club.env.now():%F} 23:59")
    for _ in range(2):
        await club.env.advance_time(DAY)
        await throw_in_dm(club, club.ann)
    await ask(club, club.ann)
    await in_server()
    await club.env.advance_time(20 * HOUR)
    (reminder,) = reminders(club, club.ann)
    assert "keep your 2-day streak" in text(reminder)
    panel = await throw_any(club, club.ann, (await club.press(club.ann, reminder, "Discard")).response)
    assert "**3** days running" in text(panel)
    await club.env.advance_time(12 * HOUR)
    await in_server()
    await club.env.advance_time(12 * HOUR)
    assert len(reminders(club, club.ann)) == 1


async def test_it_names_its_server_and_opens_that_daily_whatever_was_played_since(club):
    result = await throw_any(club, club.ann, (await club.do(club.ann, "daily", puzzle="discard")).response)
    await ask(club, club.ann, 9, "UTC", result)
    await club.env.advance_time(3 * DAY)
    reminder = reminders(club, club.ann)[-1]
    assert "The Peg and Whistle" in text(reminder)
    offered = await in_dm(club.ann, "daily", puzzle="discard")
    await throw_any(club, club.ann, (await club.press(club.ann, offered, "Open club")).response)
    assert "Open club" not in text((await club.press(club.ann, reminder, "Square")).response)


@pytest.mark.parametrize("lost", ["its dailies", "the member"])
async def test_it_still_leads_to_a_daily_when_the_server_has_lost(club, lost):
    result = await throw_any(club, club.ann, (await club.do(club.ann, "daily", puzzle="discard")).response)
    await ask(club, club.ann, 9, "UTC", result)
    if lost == "its dailies":
        await club.admin().slash(club.channel, "cribbage-admin daily", square=False, discard=False)
    else:
        club.env.backend.remove_member(club.guild.id, club.ann.id)
    await club.env.advance_time(2 * DAY)
    screen = reminders(club, club.ann)[-1]
    for label in ["Square"] if lost == "its dailies" else ["Square", "Other dailies", "Open club"]:
        screen = (await club.press(club.ann, screen, label)).response
    assert "Open club Square" in text(screen)


async def test_it_says_when_the_daily_turns_and_a_stop_by_mistake_keeps_the_hour_and_zone(club, lou):
    status = (await ask(club, lou, 8, "Europe/London", club.dms(lou)[-1], "Change hour")).response
    today = await club.services.db.fetch_one("SELECT max(closes_at) FROM days")
    assert f"A new daily opens at <t:{today[0]:.0f}:t>" in text(status)
    await club.press(lou, status, "Stop reminders")
    menus = (await club.press(lou, status, "Remind me")).modal["components"][1:3]
    chosen = [
        option["value"] for menu in menus for option in menu["component"]["options"] if option["default"]
    ]
    assert chosen == ["8", "Europe/London"]
