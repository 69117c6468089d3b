"""`/cribbage-event create`, and the **New event** form."""

from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import require_posting, server_of
from bot.delivery.forms import Answers
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.events.formats.kinds import FORMATS
from bot.events.model import LONGEST_NAME, EventKind, EventPlan
from bot.events.scheduling import replanning, series
from bot.events.ui import event_forms, words
from bot.events.ui.members import drop_outsiders
from bot.runtime.durations import MINUTE
from bot.runtime.errors import Refused
from bot.runtime.starts.reading import LONGEST_TEXT, Start
from bot.tables.setup import Options, Setup
from cogs.events._forms import read_games, read_name, retrying
from cogs.events._options import (
    Number,
    finished_nights,
    night_choices,
    numbered_event,
    season_choices,
    server_events,
)
from cogs.events._panels import show_organiser
from cogs.events._starts import choose_start, rule_choices, start_choices, with_start


class Asked(NamedTuple):
    """What was typed into the command or the form."""

    kind: str | None
    name: str | None
    games: int | None
    starts: str | None
    every: str | None
    real_boards: bool | None
    night_id: int | None = None
    season: int | None = None
    options: Options = Options(2, pace="live")


@app_commands.command(description="Post a club night, a knockout or a duplicate")
@app_commands.rename(kind="format")
@app_commands.describe(
    kind="Night: a card of games each (the default). Knockout: losers go out. Duplicate: the same hands",
    name="What to call it",
    games="A night's games each (9), a knockout's best of 1, 3 or 5, or a duplicate's hands (6)",
    starts="Like 7pm, Friday 19:30 or in 20 minutes. If left out, you start it",
    every="How often it comes back: week, 2 weeks, or 2nd and 4th Sundays",
    repeat="Come back each week",
    real_boards="Play on real boards: the bot pairs people and keeps the scores",
    from_night="Make this the knockout for the top quarter of a finished night",
    from_season="Make this the knockout for the top quarter of a season, by club points",
    teams="A knockout in pairs",
    target="The winning score",
    pace="Live: play now (the default). Relaxed: a day a turn",
    counting="Auto: the bot counts. Manual: you do. Muggins: opponents take what you miss",
    variant="Another game in place of the standard one",
    skunks="False to play without skunks",
)
@app_commands.autocomplete(starts=start_choices, every=rule_choices)
@app_commands.autocomplete(from_night=night_choices, from_season=season_choices)
async def create(
    interaction: Interaction,
    kind: Literal["night", "knockout", "duplicate"] | None = None,
    name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
    games: int | None = None,
    starts: app_commands.Range[str, 1, LONGEST_TEXT] | None = None,
    every: app_commands.Range[str, 1, series.LONGEST_RULE] | None = None,
    repeat: bool = False,
    real_boards: bool | None = None,
    from_night: Number | None = None,
    from_season: Number | None = None,
    teams: bool = False,
    target: Literal[121, 61] | None = None,
    pace: Literal["live", "relaxed"] = "live",
    counting: Literal["auto", "manual", "muggins"] | None = None,
    variant: Literal["standard", "five-card", "lowball"] | None = None,
    skunks: bool | None = None,
) -> None:
    options = Options(4 if teams else 2, teams, target, pace, counting, variant, skunks=skunks)
    every = every or ("week" if repeat else None)
    await _create(
        interaction, Asked(kind, name, games, starts, every, real_boards, from_night, from_season, options)
    )


async def _new_event(interaction: Interaction, _: ButtonId) -> None:
    require_posting(interaction)
    newest = max(await server_events(interaction), key=lambda event: event.id, default=None)
    kind = ""
    if newest:
        kind = "night real" if newest.plan.real_boards else "night"
    await reply(interaction).open(event_forms.new_event({"kind": kind}))


async def _from_form(interaction: Interaction, _: ButtonId) -> None:
    answers = Answers(interaction)
    typed = {name: answers.text(name) for name in ("kind", "name", "games", "starts", "every")}
    async with retrying(interaction, event_forms.new_event(typed)):
        if typed["kind"] not in event_forms.KINDS:
            raise Refused("Pick what kind of event it is.")
        kind, _space, real = typed["kind"].partition(" ")
        games = read_games(typed["games"])
        asked = Asked(kind, typed["name"], games, typed["starts"], typed["every"], bool(real))
        if kind == "season":
            season = await interaction.client.services.club.seasons.get(server_of(interaction))
            asked = asked._replace(kind=None, season=season.number)
        elif kind == "last-night":
            if not (nights := await finished_nights(interaction)):
                raise Refused("No club night has finished here yet. Pick another kind of event.")
            asked = asked._replace(kind=None, real_boards=None, night_id=nights[0].id)
        await _create(interaction, asked)


async def _create(interaction: Interaction, asked: Asked) -> None:
    require_posting(interaction)
    services = interaction.client.services
    zone = await services.zone_of(server_of(interaction))
    plan = await _plan(interaction, asked, zone or "UTC")
    # Whatever else is wrong is said before any question about the time.
    FORMATS[plan.kind].check(plan)
    if asked.every:
        replanning.with_rule(plan, asked.every, services.now())

    async def timed(start: Start | None, answer: Interaction) -> None:
        planned = replace(plan, zone=start.zone) if start else plan
        if asked.every:
            planned = replanning.with_rule(planned, asked.every, start.at if start else services.now())
        if start is None:
            await _post(planned, None, answer)
            return
        usual = next(series.times(planned, start.at, start.at)) if planned.repeats else start.at
        starts = [start] if abs(usual - start.at) < MINUTE else [start._replace(at=usual), start]
        asking = f"### When is the first one?\nThe day that you gave is not a {planned.every}."
        await choose_start(answer, starts, partial(_post, planned), asking)

    if asked.starts:
        await with_start(interaction, asked.starts, zone, timed)
    else:
        await timed(None, interaction)


async def _plan(interaction: Interaction, asked: Asked, zone: str) -> EventPlan:
    options, real_boards = asked.options, asked.real_boards
    seeded = asked.night_id or asked.season
    kind = EventKind(asked.kind or (EventKind.KNOCKOUT if seeded or options.teams else EventKind.NIGHT))
    if asked.season and (asked.night_id or options.teams or kind is not EventKind.KNOCKOUT):
        raise Refused(
            "`from_season` makes a knockout in singles. Leave out `format`, `teams` and `from_night`."
        )
    form, services = FORMATS[kind], interaction.client.services
    defaults = await services.tables.defaults.of(server_of(interaction)) if form.together else Options()
    resolved = options.over(defaults).resolve()
    table = Setup(resolved.rules, resolved.pace)
    if asked.night_id:
        night = (await numbered_event(interaction, asked.night_id)).plan
        real_boards = night.real_boards if real_boards is None else real_boards
        rules_given = (options.target, options.counting, options.variant, options.skunks)
        if not options.teams and all(option is None for option in rules_given):
            table = Setup(night.setup.rules, resolved.pace)
    if asked.season:
        seeds = await services.club.seasons.seeds(server_of(interaction), asked.season)
        if len(seeds) < 2:
            raise Refused(
                "That season has cards for fewer than two. Run a night, or use `/cribbage-club cards`."
            )
        # Only on real boards can a guest take the place that they have earned.
        if real_boards is None:
            real_boards = any(seed.player.user_id is None for seed in seeds)
    return EventPlan(
        kind,
        read_name(asked.name) or ("Playoff" if asked.season else form.title),
        table,
        form.usual_games if asked.games is None else asked.games,
        bool(real_boards),
        zone=zone,
        night_id=asked.night_id,
        from_season=asked.season,
    )


async def _post(plan: EventPlan, start: Start | None, interaction: Interaction) -> None:
    bot, channel_id = interaction.client, interaction.channel_id or 0
    events, starts_at = bot.services.events, start.at if start else None
    event = await events.service.create(
        server_of(interaction), channel_id, plan, starts_at, interaction.user.id
    )
    if interaction.message:
        await show_organiser(interaction, event, f"**{words.title(event)}** is posted.")
    await events.driver.answer_with_post(reply(interaction), event)
    await drop_outsiders(bot, events.service, event)


async def setup(bot: CribbageBot) -> None:
    bot.event_admin.add(rights.organiser, create)
    bot.router.add(rights.organiser, {"event-new": _new_event, "event-create": _from_form})
