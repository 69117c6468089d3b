"""**Remind me**, and the buttons of a reminder."""

import asyncio

from bot.app import CribbageBot, Interaction
from bot.delivery import forms, rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.delivery.way_out import RefusedWithWayOut
from bot.reminders.model import Reminder
from bot.reminders.ui.screens import KINDS, ZONES, reminder_form, status_screen, stopped_screen
from bot.runtime import zones
from bot.runtime.errors import Refused
from bot.runtime.places import OPEN_CLUB
from cogs.daily._opening import home_server, open_today
from cogs.home._home import own_home

_HOURS = [str(hour) for hour in range(24)]


async def _remind_me(interaction: Interaction, button: ButtonId) -> None:
    reminders = interaction.client.services.reminding.reminders
    if reminder := await reminders.of(interaction.user.id):
        # They are told that it is on, so it must not be about to stop for having been ignored.
        await reminders.note_used(interaction.user.id)
        await reply(interaction).private(await _status(interaction, reminder))
    else:
        await _ask(interaction, button)


async def _ask(interaction: Interaction, button: ButtonId) -> None:
    """Open the reminder's form, filled in with what was chosen before or else with this server's zone."""
    services, guild_id, hour = interaction.client.services, home_server(interaction), button.get("hour")
    if not services.open_club.on and await services.daily.todays.last_finished(interaction.user.id) is None:
        raise Refused(
            "Finish a daily first, so that I know which server's to remind you of: `/cribbage daily`."
        )
    zone = await services.zone_of(guild_id) if guild_id else None
    if (position := button.get("zone")) is not None:
        zone = ZONES[position % len(ZONES)]
    if reminder := await services.reminding.reminders.of(interaction.user.id):
        hour, zone = reminder.hour if hour is None else hour, reminder.zone
    # The answer replaces a panel about the reminder, but not a result or the home screen.
    answered_by = ButtonId.of("remind-set", in_place=button.action == "remind-form")
    await reply(interaction).open(reminder_form(answered_by, hour, zone, services.now()))


async def _set(interaction: Interaction, button: ButtonId) -> None:
    bot, answer, answers = interaction.client, reply(interaction), forms.Answers(interaction)
    reminding, user_id = bot.services.reminding, interaction.user.id
    if answers.text("hour") not in _HOURS:
        raise RefusedWithWayOut("Pick an hour from the list.", {"Try again": ButtonId("remind-form")})
    hour = int(answers.text("hour"))
    try:
        reminder = await reminding.reminders.planned(user_id, hour, await _zone(answers))
        status = await _status(interaction, reminder)
        if answer.in_bot_dm:
            await bot.delivery.dms.note(user_id, answer.channel_id)
        else:
            await reminding.courier.confirm(reminder, status)
    except Refused as refusal:
        raise RefusedWithWayOut(str(refusal), {"Try again": ButtonId.of("remind-form", hour=hour)}) from None
    await reminding.reminders.save(reminder)
    await (answer.update if button.get("in_place") else answer.private)(status)


async def _status(interaction: Interaction, reminder: Reminder) -> Screen:
    return status_screen(reminder, await interaction.client.services.daily.todays.of(reminder.user_id))


async def _zone(answers: forms.Answers) -> str:
    if place := answers.text("town") or answers.text("zone"):
        return await asyncio.to_thread(zones.parse_zone, place)
    raise Refused("I need your time zone too. Pick one that shows your time, or type a town near you.")


async def _stop(interaction: Interaction, button: ButtonId) -> None:
    reminders = interaction.client.services.reminding.reminders
    was = await reminders.of(interaction.user.id)
    await reminders.stop(interaction.user.id)
    await reply(interaction).update(stopped_screen(was))


async def _play(interaction: Interaction, button: ButtonId) -> None:
    services, user_id = interaction.client.services, interaction.user.id
    await services.reminding.reminders.note_used(user_id)
    guild_id = OPEN_CLUB if button.get("open_club") else button.get("server")
    await open_today(interaction, KINDS[button.arg % len(KINDS)], guild_id)


async def _home(interaction: Interaction, button: ButtonId) -> None:
    await interaction.client.services.reminding.reminders.note_used(interaction.user.id)
    await reply(interaction).private(await own_home(interaction))


async def setup(bot: CribbageBot) -> None:
    bot.router.add(
        rights.anyone,
        {
            "remind": _remind_me,
            "remind-form": _ask,
            "remind-set": _set,
            "remind-stop": _stop,
            "remind-play": _play,
            "remind-home": _home,
        },
    )
