"""`/cribbage event`, and the buttons by which people take part in one."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person
from bot.delivery.screen import Screen
from bot.events import entry
from bot.events.formats.kinds import FORMATS, has_games_left
from bot.events.listings import EventStatus
from bot.events.model import Event, EventKind, EventPlan, Stage
from bot.events.ui import lists, panel, words
from bot.runtime.errors import Refused
from bot.tables.setup import Pace
from cogs.events._access import events_of, may_leave, require_sight, sees_event, viewer, visible
from cogs.events._panels import add_handlers, game_in_hand, show, show_hand_or_panel, show_panel
from cogs.tables._rights import player


@app_commands.command(name="event", description="See the club night or other event, with your own scorecard")
async def show_event(interaction: Interaction) -> None:
    await _show_own(interaction)


async def _show_own(interaction: Interaction, _: ButtonId | None = None) -> None:
    """Show what is on, or else the last event. Someone playing in a live one goes straight to it."""
    events, guild_id = events_of(interaction), interaction.guild_id
    own = await visible(interaction, await events.listings.of_person(interaction.user.id))
    seen = await visible(interaction, await events.listings.of_server(guild_id)) if guild_id else own
    playing = [event for event in own if event.status is EventStatus.RUNNING and _at_one_sitting(event.plan)]
    on = [event for event in seen if event.open or event.status is EventStatus.JUST_FINISHED]
    found = playing if len(playing) == 1 else on or seen[:1]
    if not found:
        raise Refused(
            "There is no event here yet. Someone with Manage Events can make one with "
            "`/cribbage-event create`."
            if guild_id
            else "You are not in an event. Join one in a server first."
        )
    if len(found) == 1:
        await show_panel(interaction, await events.service.get(found[0].id))
    else:
        await show(interaction, lists.players_choice(found))


def _at_one_sitting(plan: EventPlan) -> bool:
    return plan.setup.pace is Pace.LIVE and FORMATS[plan.kind].together


async def _card(interaction: Interaction, event: Event, _: ButtonId) -> None:
    await show_panel(interaction, event)


async def _page(interaction: Interaction, event: Event, button: ButtonId) -> None:
    scene = await events_of(interaction).scenes.of(event)
    back = [words.scorecard(event)] if event.entrant_of(interaction.user.id) else []
    await show(interaction, panel.standings_screen(scene, button.arg, back))


async def _corrections(interaction: Interaction, event: Event, button: ButtonId) -> None:
    await show(interaction, panel.corrections_screen(event, button.arg))


async def _join(interaction: Interaction, event: Event, _: ButtonId) -> None:
    bot, user = interaction.client, person(await viewer(interaction, event.guild_id) or interaction.user)
    event = await bot.services.events.service.join(event.id, *user)
    bot.delivery.dms.prepare(user.id)
    if event.stage is Stage.RUNNING:
        await show_panel(interaction, event)
    else:
        await show(interaction, panel.joined_screen(event, entry.own(event, user.id)))


async def _partner(interaction: Interaction, event: Event, button: ButtonId) -> None:
    user_id = interaction.user.id
    event = await events_of(interaction).service.choose_partner(event.id, user_id, button.arg)
    await show(interaction, panel.joined_screen(event, entry.own(event, user_id)))


async def _leave(interaction: Interaction, event: Event, _: ButtonId) -> None:
    own = entry.own(event, interaction.user.id)
    still_in = event.stage is Stage.RUNNING and has_games_left(event, own)
    if still_in and (event.current(own) or event.plan.kind is EventKind.KNOCKOUT):
        await show(interaction, panel.leave_question(event, own))
    else:
        await _go(interaction, event, None, at_once=False)


async def _leave_as_asked(interaction: Interaction, event: Event, button: ButtonId) -> None:
    own, number = entry.own(event, interaction.user.id), button.get("fixture")
    between_games = number == 0 and event.current(own) is None
    if between_games or await game_in_hand(interaction, event, number):
        await _go(interaction, event, number or None, at_once=button.action == "event-leave-now")


async def _go(interaction: Interaction, event: Event, number: int | None, *, at_once: bool) -> None:
    own, name = entry.own(event, interaction.user.id), words.title(event)
    await events_of(interaction).service.leave(event.id, own.player, at_once=at_once, fixture=number)
    said = f"You have left {name}."
    if number:
        game = panel.matchup(event, event.fixture(number), event.side_of(own))
        said = f"{said} You forfeit: {game}" if at_once else f"You leave {name} after this game: {game}"
    await show(interaction, Screen(f"{said} Your finished games stand." if event.fixtures else said))


async def _break(interaction: Interaction, event: Event, _: ButtonId) -> None:
    events, user_id = events_of(interaction), interaction.user.id
    own = event.entrant_of(user_id)
    if own and event.fixtures and not (event.open and has_games_left(event, own)):
        await show_panel(interaction, event)
        return
    event = await events.service.set_break(event.id, user_id, wanted=True)
    await show(interaction, panel.break_notice(await events.scenes.of(event), entry.own(event, user_id)))


async def _back(interaction: Interaction, event: Event, _: ButtonId) -> None:
    events = events_of(interaction).service
    await show_panel(interaction, await events.set_break(event.id, interaction.user.id, wanted=False))


async def _hand(interaction: Interaction, event: Event, _: ButtonId) -> None:
    if event.entrant_of(interaction.user.id) is None:
        raise Refused("You are not playing in this event. Press **Watch** to see a table.")
    await show_hand_or_panel(interaction, event)


async def _watch(interaction: Interaction, event: Event, button: ButtonId) -> None:
    await show(interaction, panel.watch_screen(await events_of(interaction).scenes.of(event), button.arg))


async def _watch_table(interaction: Interaction, event: Event, button: ButtonId) -> None:
    bot = interaction.client
    if table := (await bot.services.events.runner.tables_of(event.id)).get(button.arg):
        await bot.services.tables.presenter.watch(interaction, table)
    else:
        await _watch(interaction, event, button._replace(arg=0))


async def _event_of_table(interaction: Interaction, button: ButtonId) -> Event:
    services = interaction.client.services
    if (origin := (await services.tables.service.get(button.game)).origin) is None:
        raise Refused("That game is not part of an event. `/cribbage event` shows what is on.")
    event = await services.events.service.get(origin.event_id)
    await require_sight(interaction, event)
    return event


async def _table_break(interaction: Interaction, button: ButtonId) -> None:
    await _break(interaction, await _event_of_table(interaction, button), button)


async def _table_card(interaction: Interaction, button: ButtonId) -> None:
    await show_panel(interaction, await _event_of_table(interaction, button))


async def _table_next(interaction: Interaction, button: ButtonId) -> None:
    await show_hand_or_panel(interaction, await _event_of_table(interaction, button))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, show_event)
    bot.router.add(rights.anyone, {"event-mine": _show_own})
    add_handlers(
        bot, may_leave, {"leave": _leave, "leave-later": _leave_as_asked, "leave-now": _leave_as_asked}
    )
    add_handlers(
        bot,
        sees_event,
        {
            "card": _card,
            "page": _page,
            "corrections": _corrections,
            "join": _join,
            "partner": _partner,
            "break": _break,
            "back": _back,
            "hand": _hand,
            "watch": _watch,
            "table": _watch_table,
        },
    )
    bot.router.add(
        player,
        {
            "event-table-break": _table_break,
            "event-table-card": _table_card,
            "event-table-next": _table_next,
        },
    )
