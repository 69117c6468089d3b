"""`/cribbage-event`: making an event, entering people, and starting and ending it."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import require_posting, server_of
from bot.delivery.confirming import cancel, confirmed, question
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.events import entry
from bot.events.kinds import FORMATS, format_of
from bot.events.model import LONGEST_NAME, Event, EventKind, Plan, Stage
from bot.events.starts import LONGEST_TEXT, read_start
from bot.events.ui import words
from bot.runtime.text import MAX_NAME, escape, plural, printable
from bot.tables.setup import Options, Setup
from cogs.events._options import (
    WHICH_EVENT,
    GuestName,
    Number,
    event_choices,
    named_event,
    night_choices,
    required_person,
    who_is,
)
from cogs.events._panels import pressed_event


class Events(commands.Cog):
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


@app_commands.command(description="Post a club night, a knockout or a duplicate")
@app_commands.rename(kind="format")
@app_commands.describe(
    kind="Night: a card of games each (the default). Knockout: losers go out. Duplicate: the same hands",
    name="What to call it",
    games="A night's games each (9), a knockout's best of 1, 3 or 5, or a duplicate's hands (6)",
    starts="Like 7pm, Friday 19:30 or in 20 minutes. If left out, you start it",
    repeat="Come back each week",
    real_boards="Play on real boards: the bot pairs people and keeps the scores",
    from_night="Make this the knockout for the top quarter of a finished night",
    teams="A knockout in pairs",
    target="The winning score",
    pace="Live: play now (the default). Relaxed: a day a turn",
    counting="Auto: the bot counts. Manual: you do. Muggins: opponents take what you miss",
    variant="Another game in place of the standard one",
    skunks="False to play without skunks",
)
@app_commands.autocomplete(from_night=night_choices)
async def create(
    interaction: Interaction,
    kind: Literal["night", "knockout", "duplicate"] | None = None,
    name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
    games: int | None = None,
    starts: app_commands.Range[str, 1, LONGEST_TEXT] | None = None,
    repeat: bool = False,
    real_boards: bool | None = None,
    from_night: Number | None = None,
    teams: bool = False,
    target: Literal[121, 61] | None = None,
    pace: Literal["live", "relaxed"] = "live",
    counting: Literal["auto", "manual", "muggins"] | None = None,
    variant: Literal["standard", "five-card", "lowball"] | None = None,
    skunks: bool | None = None,
) -> None:
    bot, guild_id = interaction.client, server_of(interaction)
    services = bot.services
    require_posting(interaction)
    chosen = EventKind(kind or (EventKind.KNOCKOUT if from_night or teams else EventKind.NIGHT))
    options = Options(4 if teams else 2, teams, target, pace, counting, variant, skunks=skunks)
    form = FORMATS[chosen]
    asked = options.over(
        await services.tables.defaults.of(guild_id) if form.together else Options()
    ).resolve()
    table = Setup(asked.rules, asked.pace)
    if from_night:
        night = (await named_event(interaction, from_night)).plan
        real_boards = night.real_boards if real_boards is None else real_boards
        if not teams and {target, counting, variant, skunks} == {None}:
            table = Setup(night.setup.rules, asked.pace)
    server_zone = await services.daily.days.zone(guild_id)
    starts_at, zone = None, server_zone or "UTC"
    if starts:
        starts_at, zone = await asyncio.to_thread(read_start, starts, zone, services.now())
    title = printable(name, len(name)) if name and name.strip() else form.title
    length = form.usual_games if games is None else games
    plan = Plan(chosen, title, table, length, bool(real_boards), repeat, zone, night_id=from_night)
    event = await services.events.service.create(guild_id, interaction.channel_id or 0, plan, starts_at)
    await services.events.driver.answer_with_post(reply(interaction), event)
    if starts_at and zone == "UTC" and server_zone is None:
        await reply(interaction).private(
            "This server has no time zone, so I went by UTC. The post shows your own time: if that is wrong, "
            "use `/cribbage-event end`, and make it again with your city, like `starts:7pm Chicago`."
        )


@app_commands.command(description="Start an event now")
@app_commands.describe(event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
async def start(interaction: Interaction, event: Number | None = None) -> None:
    started = await interaction.client.services.events.service.start(
        (await named_event(interaction, event)).id
    )
    players = plural(len(started.present), "player")
    await reply(interaction).private(
        f"{words.title(started)} has started, with {players}. I run it from here."
    )


@app_commands.command(description="Enter a member, or a guest who has no Discord account")
@app_commands.describe(
    player="The member to enter",
    guest="A guest's name, for real boards",
    partner="In pairs: their partner",
    guest_partner="In pairs: their partner, if a guest",
    event=WHICH_EVENT,
)
@app_commands.autocomplete(event=event_choices)
async def add(
    interaction: Interaction,
    player: discord.User | None = None,
    guest: GuestName | None = None,
    partner: discord.User | None = None,
    guest_partner: GuestName | None = None,
    event: Number | None = None,
) -> None:
    before, who = await named_event(interaction, event), required_person(player, guest)
    after = await interaction.client.services.events.service.add(
        before.id, who, who_is(partner, guest_partner)
    )
    entrant = entry.find(after, *who)
    assert entrant is not None
    side, known = words.side_name(after, after.side_of(entrant), MAX_NAME), after.version == before.version
    await reply(interaction).private(
        f"{'Already entered' if known else 'Entered'} in {words.title(after)}: {side}."
    )


@app_commands.command(description="Take someone out of an event. They forfeit a game that they are playing")
@app_commands.describe(player="The member to take out", guest="A guest's name", event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
async def remove(
    interaction: Interaction,
    player: discord.User | None = None,
    guest: GuestName | None = None,
    event: Number | None = None,
) -> None:
    found, who = await named_event(interaction, event), required_person(player, guest)
    await interaction.client.services.events.service.leave(found.id, who, at_once=True, removed=True)
    await reply(interaction).private(
        f"{escape(who.name)} is out of {words.title(found)}. Finished games stand."
    )


@app_commands.command(description="End an event where it stands, or call it off")
@app_commands.describe(event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
async def end(interaction: Interaction, event: Number | None = None) -> None:
    found = await named_event(interaction, event)
    entry.require_open(found)
    if not (found.entrants or found.plan.repeats):
        await reply(interaction).private(await _end(interaction, found))
        return
    await reply(interaction).private(
        question(
            f"### End {words.title(found)}?\n{_effect_of_ending(found)}\n-# Event {found.id}",
            yes=words.button(found, "Confirm", "end"),
        )
    )


def _effect_of_ending(event: Event) -> str:
    if not format_of(event).has_result(event):
        series = ", and will not come back next week" if event.plan.repeats else ""
        return f"It is called off, with {plural(len(event.present), 'player')} entered{series}."
    if format_of(event).sealed:
        return "Its hands are shown, and nobody else can play them."
    games = plural(len(event.under_way), "game")
    return f"Finished games decide the places, and {games} under way will not count."


async def _confirm_end(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(Screen(await _end(interaction, await pressed_event(interaction, button))))


async def _end(interaction: Interaction, event: Event) -> str:
    ended = await interaction.client.services.events.service.end(event.id)
    weekly = " Next week's is being posted: end that one too to stop them." if ended.plan.repeats else ""
    stopped = " It will not come back." if event.plan.repeats and not ended.plan.repeats else ""
    how = "has ended" if ended.stage is Stage.FINISHED else "is called off"
    return f"{words.title(ended)} {how}.{weekly}{stopped}"


async def setup(bot: CribbageBot) -> None:
    bot.event_admin.add(rights.organiser, create, start, add, remove, end)
    bot.router.add(
        rights.all_of(rights.organiser, confirmed("/cribbage-event end")), {"event-end": _confirm_end}
    )
    bot.router.add(rights.anyone, {"event-end-not": cancel})
    await bot.add_cog(Events(bot))
