"""The organiser's panel, and `/cribbage-event start` and `end`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.confirming import cancel, confirmed
from bot.delivery.ids import ButtonId
from bot.events import entry
from bot.events.formats.kinds import format_of
from bot.events.listings import EventStatus
from bot.events.model import Event, Stage
from bot.events.scheduling import progress, replanning
from bot.events.ui import lists, organising, words
from bot.events.ui.members import drop_outsiders
from bot.runtime.durations import MINUTE
from bot.runtime.text import plural
from cogs.events._access import events_of
from cogs.events._options import WHICH_EVENT, Number, ask_which_event, event_choices, server_events
from cogs.events._panels import add_handlers, organises, show, show_organiser, stepped
from cogs.events._questions import ANSWER, OpenQuestions, answer
from cogs.events._ruling import official

# Starting sooner than this before its time leaves out people who were coming.
_EARLY_SECONDS = 15 * MINUTE


class LostChannels(commands.Cog):
    """Ends the events whose channel or server has gone."""

    def __init__(self, bot: CribbageBot) -> None:
        self._events = bot.services.events.service

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._events.lose_place(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._events.lose_place(deleted.guild_id, deleted.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._events.lose_place(guild.id, None)


async def _organise(interaction: Interaction, _: ButtonId) -> None:
    current = [event for event in await server_events(interaction) if event.open]
    if len(current) == 1:
        await show_organiser(interaction, await events_of(interaction).service.get(current[0].id))
    else:
        await show(interaction, lists.organisers_choice(current))


async def _all_events(interaction: Interaction, _: ButtonId) -> None:
    events = await server_events(interaction)
    listed = [event for event in events if event.status is not EventStatus.CALLED_OFF]
    await show(interaction, lists.organisers_choice(listed))


async def _panel(interaction: Interaction, event: Event, button: ButtonId) -> None:
    await show_organiser(interaction, event, page=button.arg)


@app_commands.command(description="Start an event now")
@app_commands.describe(event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
async def start(interaction: Interaction, event: Number | None = None) -> None:
    def fits(found: Event) -> bool:
        return found.stage is Stage.ENTRY

    await ask_which_event(interaction, event, fits, "waits to start", _start_or_ask)


async def _start_or_ask(interaction: Interaction, event: Event, _: ButtonId | None = None) -> None:
    starts_at, now = event.starts_at or 0, interaction.client.services.now()
    if event.stage is Stage.ENTRY and starts_at > now + _EARLY_SECONDS:
        await show(interaction, organising.start_question(event, starts_at))
    else:
        await _start(interaction, event)


async def _start(interaction: Interaction, event: Event, _: ButtonId | None = None) -> None:
    events = events_of(interaction)
    entered = event.present
    if event.stage is Stage.ENTRY:
        event = await drop_outsiders(interaction.client, events.service, event)
    gone = [entrant for entrant in entered if event.entrant(entrant.number).withdrawn]
    event = await stepped(interaction.client, await events.service.start(event.id, interaction.user.id))
    notice = f"{words.title(event)} has started, with {plural(len(event.present), 'player')}."
    notice += f" Left out, as they cannot see its channel: {words.people(event, gone, 6)}." if gone else ""
    await show_organiser(interaction, event, notice)


@app_commands.command(description="End an event where it stands, or call it off")
@app_commands.describe(event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
async def end(interaction: Interaction, event: Number | None = None) -> None:
    def fits(found: Event) -> bool:
        return found.open or progress.can_still_count(found)

    await ask_which_event(interaction, event, fits, "is open", _ask_to_end)


async def _ask_to_end(interaction: Interaction, event: Event, _: ButtonId | None = None) -> None:
    if progress.can_still_count(event):
        await show(interaction, organising.count_question(event))
        return
    entry.require_open(event)
    await show(interaction, organising.end_question(event))


async def _end(interaction: Interaction, event: Event, button: ButtonId) -> None:
    if not event.open or button.get("played") != format_of(event).has_result(event):
        await _ask_to_end(interaction, event)
        return
    events = events_of(interaction).service
    if button.get("one"):
        ended = await events.change(event.id, replanning.call_off_one)
    else:
        ended = await events.end(event.id)
    how = "has ended" if ended.stage is Stage.FINISHED else "is called off"
    notice = f"{words.title(ended)} {how}."
    if event.plan.repeats:
        notice += " The next one is being posted." if ended.plan.repeats else " It will not come back."
    await show_organiser(interaction, ended, notice)


async def _count(interaction: Interaction, event: Event, _: ButtonId) -> None:
    counted = await events_of(interaction).corrections.count(event.id, official(interaction))
    await show_organiser(interaction, counted, f"{words.title(counted)} now counts.")


async def setup(bot: CribbageBot) -> None:
    bot.event_admin.add(rights.organiser, start, end)
    bot.router.add(rights.organiser, {"event-organise": _organise, "event-all": _all_events, ANSWER: answer})
    add_handlers(bot, organises, {"organiser": _panel, "start": _start_or_ask, "end-ask": _ask_to_end})
    add_handlers(bot, rights.all_of(organises, confirmed("/cribbage-event start")), {"start-now": _start})
    ends = rights.all_of(organises, confirmed("/cribbage-event end"))
    add_handlers(bot, ends, {"end": _end, "count": _count})
    bot.router.add(rights.anyone, {"event-end-not": cancel})
    await bot.add_cog(LostChannels(bot))
    await bot.add_cog(OpenQuestions(bot))
