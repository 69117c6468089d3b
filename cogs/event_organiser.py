"""`/cribbage-event`: making an event, and what its organiser can do to it."""

import asyncio
from typing import Literal

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.client import CribbageBot, Interaction
from bot.services.errors import Refused
from bot.services.tables.setup import Options, Setup
from bot.services.tournaments import entry, export
from bot.services.tournaments.kinds import FORMATS, format_of
from bot.services.tournaments.model import LONGEST_NAME, Fixture, Kind, Plan, Stage, State, Tournament
from bot.services.tournaments.service import Who
from bot.services.tournaments.starts import LONGEST_TEXT, read_start
from bot.ui.delivery.access import require_posting, server_of
from bot.ui.delivery.confirming import require_confirmation
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.reply import person, reply
from bot.ui.delivery.router import Group
from bot.ui.delivery.screen import GREY, Buttons, Download, Screen
from bot.ui.displays.events import EventDriver
from bot.ui.screens.events import words
from bot.ui.text import MAX_NAME, clip, escape, plural, printable
from cogs._events import pressed_event

CHOICES = 25
# A game as new as this cannot be over, so a result for its player is more likely a correction of their last.
_TOO_NEW_SECONDS = 180

Number = app_commands.Range[int, 1, 10**9]
GuestName = app_commands.Range[str, 1, MAX_NAME]
_EVENT = "The number on its post. This channel's newest if left out"


class Events(commands.Cog):
    """Holds the driver, and ends the events whose channel or server has gone."""

    def __init__(self, bot: CribbageBot) -> None:
        self.driver = EventDriver(bot, bot.sender, bot.alerts, bot.services)
        self._events = bot.services.tournaments

    async def cog_unload(self) -> None:
        await self.driver.close()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._events.lose_place(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._events.lose_place(deleted.guild_id, deleted.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._events.lose_place(guild.id, None)


def _require_organiser(interaction: Interaction) -> int:
    """The server's id. Servers can hand the command to anyone, so the permission is checked again."""
    guild_id, allowed = server_of(interaction), interaction.permissions
    if not (allowed.manage_events or allowed.manage_guild or allowed.administrator):
        raise Refused("That needs the Manage Events permission. Ask an admin for it.")
    return guild_id


async def _named(interaction: Interaction, event_id: int | None) -> Tournament:
    events = interaction.client.services.tournaments
    return await events.find(_require_organiser(interaction), interaction.channel_id or 0, event_id)


async def _event_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    return await _listed(interaction, typed, nights=False)


async def _night_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    return await _listed(interaction, typed, nights=True)


async def _listed(interaction: Interaction, typed: str, *, nights: bool) -> list[app_commands.Choice[int]]:
    found = await interaction.client.services.tournaments.listed(interaction.guild_id or 0, None, 4 * CHOICES)
    labels = {
        one.id: f"{one.id}: {one.plan.name} ({one.stage})"
        for one in found
        if not nights or (one.plan.kind, one.stage) == (Kind.NIGHT, Stage.FINISHED)
    }
    return _matching(labels, typed)


async def _game_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    try:
        event = await _named(interaction, interaction.namespace.event)
    except Refused:
        return []
    labels, secret = {}, event.open and format_of(event).sealed
    for fixture in sorted(event.fixtures, key=lambda fixture: (not fixture.open, -fixture.number)):
        result = (
            words.scoreline(fixture.score)
            if fixture.score and fixture.state is State.DONE and not secret
            else fixture.state
        )
        sides = " v ".join(words.plain_side(event, side, 16) for side in fixture.sides)
        labels[fixture.number] = f"{fixture.number}: {sides} ({result})"
    return _matching(labels, typed)


def _matching(labels: dict[int, str], typed: str) -> list[app_commands.Choice[int]]:
    wanted = [(value, label) for value, label in labels.items() if str(typed).casefold() in label.casefold()]
    return [app_commands.Choice(name=clip(label, 100), value=value) for value, label in wanted[:CHOICES]]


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
@app_commands.autocomplete(from_night=_night_choices)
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
    bot, guild_id = interaction.client, _require_organiser(interaction)
    services = bot.services
    require_posting(interaction)
    chosen = Kind(kind or (Kind.KNOCKOUT if from_night or teams else Kind.NIGHT))
    options = Options(4 if teams else 2, teams, target, pace, counting, variant, skunks=skunks)
    form = FORMATS[chosen]
    asked = options.over(
        await services.preferences.defaults(guild_id) if form.together else Options()
    ).resolve()
    table = Setup(asked.rules, asked.pace)
    if from_night:
        night = (await _named(interaction, from_night)).plan
        real_boards = night.real_boards if real_boards is None else real_boards
        if not teams and {target, counting, variant, skunks} == {None}:
            table = Setup(night.setup.rules, asked.pace)
    server_zone = await services.days.zone(guild_id)
    starts_at, zone = None, server_zone or "UTC"
    if starts:
        starts_at, zone = await asyncio.to_thread(read_start, starts, zone, services.now())
    title = printable(name, len(name)) if name and name.strip() else form.title
    length = form.usual_games if games is None else games
    plan = Plan(chosen, title, table, length, bool(real_boards), repeat, zone, night_id=from_night)
    event = await services.tournaments.create(guild_id, interaction.channel_id or 0, plan, starts_at)
    host = bot.get_cog(Events.__cog_name__)
    assert isinstance(host, Events)
    await host.driver.answer_with_post(reply(interaction), event)
    if starts_at and zone == "UTC" and server_zone is None:
        await reply(interaction).private(
            "This server has no time zone, so I went by UTC. The post shows your own time: if that is wrong, "
            "use `/cribbage-event end`, and make it again with your city, like `starts:7pm Chicago`."
        )


@app_commands.command(description="Start an event now")
@app_commands.describe(event=_EVENT)
@app_commands.autocomplete(event=_event_choices)
async def start(interaction: Interaction, event: Number | None = None) -> None:
    started = await interaction.client.services.tournaments.start((await _named(interaction, event)).id)
    players = plural(len(started.present), "player")
    await reply(interaction).private(
        f"{words.title(started)} has started, with {players}. I run it from here."
    )


def _who(member: discord.User | None, guest: str | None) -> Who | None:
    if member and guest:
        raise Refused("Give a member or a guest's name, not both.")
    if member and member.bot:
        raise Refused("Bots do not play in events. Pick a person.")
    if member:
        return Who(*person(member))
    return Who(None, printable(guest)) if guest and guest.strip() else None


def _required(member: discord.User | None, guest: str | None) -> Who:
    if who := _who(member, guest):
        return who
    raise Refused("Say whom: pick a `player`, or type a `guest`'s name.")


@app_commands.command(description="Enter a member, or a guest who has no Discord account")
@app_commands.describe(
    player="The member to enter",
    guest="A guest's name, for real boards",
    partner="In pairs: their partner",
    guest_partner="In pairs: their partner, if a guest",
    event=_EVENT,
)
@app_commands.autocomplete(event=_event_choices)
async def add(
    interaction: Interaction,
    player: discord.User | None = None,
    guest: GuestName | None = None,
    partner: discord.User | None = None,
    guest_partner: GuestName | None = None,
    event: Number | None = None,
) -> None:
    before, who = await _named(interaction, event), _required(player, guest)
    after = await interaction.client.services.tournaments.add(before.id, who, _who(partner, guest_partner))
    entrant = entry.find(after, *who)
    assert entrant is not None
    side, known = words.side_name(after, after.side_of(entrant), MAX_NAME), after.version == before.version
    await reply(interaction).private(
        f"{'Already entered' if known else 'Entered'} in {words.title(after)}: {side}."
    )


@app_commands.command(description="Take someone out of an event. They forfeit a game that they are playing")
@app_commands.describe(player="The member to take out", guest="A guest's name", event=_EVENT)
@app_commands.autocomplete(event=_event_choices)
async def remove(
    interaction: Interaction,
    player: discord.User | None = None,
    guest: GuestName | None = None,
    event: Number | None = None,
) -> None:
    found, who = await _named(interaction, event), _required(player, guest)
    await interaction.client.services.tournaments.leave(found.id, who, at_once=True, removed=True)
    await reply(interaction).private(
        f"{escape(who.name)} is out of {words.title(found)}. Finished games stand."
    )


@app_commands.command(description="Enter, correct or void the result of a game")
@app_commands.describe(
    game="Pick it from the list. If left out, the player's current or latest game",
    player="Whose score comes first. If left out, the first named in the game",
    guest="The same, for a guest",
    score="That player's score",
    opponent_score="Their opponent's score",
    forfeit="True if that player forfeits the game",
    void="True to strike the game out. While the event runs, another is played in its place",
    event=_EVENT,
)
@app_commands.autocomplete(event=_event_choices, game=_game_choices)
async def result(
    interaction: Interaction,
    game: Number | None = None,
    player: discord.User | None = None,
    guest: GuestName | None = None,
    score: int | None = None,
    opponent_score: int | None = None,
    forfeit: bool = False,
    void: bool = False,
    event: Number | None = None,
) -> None:
    found, by = await _named(interaction, event), person(interaction.user)
    scorer = interaction.client.services.tournaments.scorer
    if found.open and format_of(found).sealed:
        raise Refused("A duplicate's hands are secret until it closes. One can be voided after that.")
    fixture, side = _game_meant(found, game, _who(player, guest), interaction.client.services.clock.read())
    scored = score is not None or opponent_score is not None
    if scored + forfeit + void > 1:
        raise Refused("Give just one thing: the two scores, `forfeit` or `void`.")
    if void:
        after = await scorer.void(found.id, fixture.number, by)
    elif forfeit:
        after = await scorer.forfeit(found.id, fixture.number, side, by)
    elif score is not None and opponent_score is not None:
        points = (opponent_score, score) if side else (score, opponent_score)
        after = await scorer.enter(found.id, fixture.number, points, by)
    else:
        raise Refused("Give both `score` and `opponent_score`, or else `forfeit:True` or `void:True`.")
    await reply(interaction).private(
        f"Game {fixture.number}: {words.correction(after, after.corrections[-1])}."
    )


def _game_meant(event: Tournament, number: int | None, who: Who | None, clock: float) -> tuple[Fixture, int]:
    """The game, and which of its sides was named: 0 or 1."""
    if number and number > len(event.fixtures):
        raise Refused(f"This event has no game {number}. Pick one from the list for `game`.")
    if who is None:
        if number is None:
            raise Refused("Say which game: pick one from the list for `game`, or name a `player`.")
        return event.fixture(number), 0
    entrant = entry.find(event, *who)
    side = event.side_of(entrant) if entrant else 0
    games = (
        [event.fixture(number)] if number else [one for one in event.fixtures if one.state is not State.VOID]
    )
    if not (own := [fixture for fixture in games if side in fixture.sides]):
        where = f"is not in game {number}" if number else "has no game in this event"
        raise Refused(f"{escape(who.name)} {where}. Pick the game from the list for `game`.")
    if own[1:] and own[-1].open and clock - own[-1].paired_on < _TOO_NEW_SECONDS:
        last, new = (
            f"`game:{one.number}` v {words.side_name(event, one.opponent_of(side))}" for one in own[-2:]
        )
        raise Refused(f"{escape(who.name)} has only just begun a game. Say which you mean: {last}, or {new}.")
    return own[-1], own[-1].sides.index(side)


@app_commands.command(description="End an event where it stands, or call it off")
@app_commands.describe(event=_EVENT)
@app_commands.autocomplete(event=_event_choices)
async def end(interaction: Interaction, event: Number | None = None) -> None:
    found = await _named(interaction, event)
    entry.require_open(found)
    if not (found.entrants or found.plan.repeats):
        await reply(interaction).private(await _end(interaction, found))
        return
    await reply(interaction).private(
        Screen(
            f"### End {words.title(found)}?\n{_effect_of_ending(found)}\n-# Event {found.id}",
            Buttons(
                words.button(found, "Confirm", "end", ButtonStyle.danger),
                words.button(found, "Cancel", "end-not"),
            ),
        )
    )


def _effect_of_ending(event: Tournament) -> str:
    if not format_of(event).has_result(event):
        series = ", and will not come back next week" if event.plan.repeats else ""
        return f"It is called off, with {plural(len(event.present), 'player')} entered{series}."
    if format_of(event).sealed:
        return "Its hands are shown, and nobody else can play them."
    games = plural(len(event.under_way), "game")
    return f"Finished games decide the places, and {games} under way will not count."


async def _confirm_end(interaction: Interaction, button: ButtonId) -> None:
    _require_organiser(interaction)
    require_confirmation(interaction, "/cribbage-event end")
    await reply(interaction).update(Screen(await _end(interaction, await pressed_event(interaction, button))))


async def _keep_going(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(Screen("Cancelled. The event goes on.", accent=GREY))


async def _end(interaction: Interaction, event: Tournament) -> str:
    ended = await interaction.client.services.tournaments.end(event.id)
    weekly = " Next week's is being posted: end that one too to stop them." if ended.plan.repeats else ""
    stopped = " It will not come back." if event.plan.repeats and not ended.plan.repeats else ""
    how = "has ended" if ended.stage is Stage.FINISHED else "is called off"
    return f"{words.title(ended)} {how}.{weekly}{stopped}"


@app_commands.command(name="export", description="Get an event's games as a CSV file")
@app_commands.describe(event=_EVENT)
@app_commands.autocomplete(event=_event_choices)
async def export_games(interaction: Interaction, event: Number | None = None) -> None:
    found = await _named(interaction, event)
    await reply(interaction).private(
        Screen(
            f"### {words.title(found)}\nA row for each player in each game.",
            Download(export.sheet(found), f"cribbage-event-{found.id}.csv"),
        )
    )


async def setup(bot: CribbageBot) -> None:
    group = Group(
        name="cribbage-event",
        description="Run a club night, a knockout or a duplicate",
        guild_only=True,
        default_permissions=discord.Permissions(manage_events=True),
    )
    group.add_command(create)
    group.add_command(start)
    group.add_command(add)
    group.add_command(remove)
    group.add_command(result)
    group.add_command(end)
    group.add_command(export_games)
    bot.tree.add_command(group)
    bot.router.add({"event-end": _confirm_end, "event-end-not": _keep_going})
    await bot.add_cog(host := Events(bot))
    bot.jobs.append(host.driver.job)
