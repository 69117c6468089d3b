"""`/cribbage event`, and the buttons by which people take part in one."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person
from bot.delivery.screen import Screen
from bot.events import entry
from bot.events.kinds import format_of
from bot.events.model import Event, EventKind, Stage
from bot.events.service import Who
from bot.events.ui import panel, post, words
from bot.runtime.errors import Refused
from cogs.events._panels import add_handlers, sees_event, show, show_hand_or_panel, show_panel
from cogs.tables._tables import at_table


@app_commands.command(name="event", description="See the club night or other event, with your own scorecard")
async def show_event(interaction: Interaction) -> None:
    events = interaction.client.services.events.service
    found = await events.find_for(interaction.user.id, interaction.guild_id, interaction.channel_id or 0)
    await show_panel(interaction, found)


async def _card(interaction: Interaction, event: Event, _: int) -> None:
    await show_panel(interaction, event)


async def _page(interaction: Interaction, event: Event, number: int) -> None:
    scene = await interaction.client.services.events.scenes.of(event)
    await show(interaction, panel.standings_screen(scene, number, event.entrant_of(interaction.user.id)))


async def _corrections(interaction: Interaction, event: Event, number: int) -> None:
    await show(interaction, panel.corrections_screen(event, number))


async def _join(interaction: Interaction, event: Event, _: int) -> None:
    user = person(interaction.user)
    known = event.entrant_of(user.id)
    if interaction.guild_id is None and known is None:
        raise Refused("Press **Join** on the event's post in its server.")
    # In a DM, Discord does not say what someone is called in the server.
    name = known.name if known and interaction.guild_id is None else user.name
    event = await interaction.client.services.events.service.join(event.id, user.id, name)
    if event.stage is Stage.RUNNING:
        await show_panel(interaction, event)
    elif event.in_pairs:
        await show(interaction, panel.partner_screen(event, entry.own(event, user.id)))
    else:
        await show(
            interaction, Screen(f"**You are in.** {post.when_it_starts(event)} I will tell you of each game.")
        )


async def _partner(interaction: Interaction, event: Event, number: int) -> None:
    user_id = interaction.user.id
    event = await interaction.client.services.events.service.choose_partner(event.id, user_id, number)
    await show(interaction, panel.partner_screen(event, entry.own(event, user_id)))


async def _leave(interaction: Interaction, event: Event, _: int) -> None:
    own = entry.own(event, interaction.user.id)
    still_in = event.stage is Stage.RUNNING and format_of(event).has_games_left(event, event.side_of(own))
    if still_in and (event.current(own) or event.plan.kind is EventKind.KNOCKOUT):
        await show(interaction, panel.leave_question(event))
    else:
        await _leave_later(interaction, event, 0)


async def _leave_later(interaction: Interaction, event: Event, _: int) -> None:
    await _go(interaction, event, at_once=False)


async def _leave_now(interaction: Interaction, event: Event, _: int) -> None:
    await _go(interaction, event, at_once=True)


async def _go(interaction: Interaction, event: Event, *, at_once: bool) -> None:
    own = entry.own(event, interaction.user.id)
    event = await interaction.client.services.events.service.leave(
        event.id, Who(own.user_id, ""), at_once=at_once
    )
    when = (
        "leave after this game" if event.current(own) and not at_once else f"have left {words.title(event)}"
    )
    await show(interaction, Screen(f"You {when}." + " Your finished games stand." * bool(event.fixtures)))


async def _break(interaction: Interaction, event: Event, _: int) -> None:
    services, user_id = interaction.client.services, interaction.user.id
    own = event.entrant_of(user_id)
    if (
        own
        and event.fixtures
        and not (event.open and format_of(event).has_games_left(event, event.side_of(own)))
    ):
        await show_panel(interaction, event)
        return
    event = await services.events.service.set_break(event.id, user_id, wanted=True)
    await show(
        interaction, panel.break_notice(await services.events.scenes.of(event), entry.own(event, user_id))
    )


async def _back(interaction: Interaction, event: Event, _: int) -> None:
    events = interaction.client.services.events.service
    await show_panel(interaction, await events.set_break(event.id, interaction.user.id, wanted=False))


async def _hand(interaction: Interaction, event: Event, _: int) -> None:
    if event.entrant_of(interaction.user.id) is None:
        raise Refused("You are not playing in this event. Press **Watch** to see a table.")
    await show_hand_or_panel(interaction, event)


async def _watch(interaction: Interaction, event: Event, page: int) -> None:
    await show(
        interaction, panel.watch_screen(await interaction.client.services.events.scenes.of(event), page)
    )


async def _watch_table(interaction: Interaction, event: Event, number: int) -> None:
    bot = interaction.client
    if table := (await bot.services.events.runner.tables_of(event.id)).get(number):
        await bot.services.tables.presenter.watch(interaction, table)
    else:
        await _watch(interaction, event, 0)


async def _event_of_table(interaction: Interaction, button: ButtonId) -> Event:
    services = interaction.client.services
    if (origin := (await services.tables.service.get(button.game)).origin) is None:
        raise Refused("That game is not part of an event. `/cribbage event` shows this channel's newest.")
    return await services.events.service.get(origin.event_id)


async def _table_break(interaction: Interaction, button: ButtonId) -> None:
    await _break(interaction, await _event_of_table(interaction, button), 0)


async def _table_card(interaction: Interaction, button: ButtonId) -> None:
    await show_panel(interaction, await _event_of_table(interaction, button))


async def _table_next(interaction: Interaction, button: ButtonId) -> None:
    await show_hand_or_panel(interaction, await _event_of_table(interaction, button))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, show_event)
    add_handlers(
        bot,
        sees_event,
        {
            "card": _card,
            "page": _page,
            "corrections": _corrections,
            "join": _join,
            "partner": _partner,
            "leave": _leave,
            "leave-later": _leave_later,
            "leave-now": _leave_now,
            "break": _break,
            "back": _back,
            "hand": _hand,
            "watch": _watch,
            "table": _watch_table,
        },
    )
    bot.router.add(
        at_table,
        {
            "event-table-break": _table_break,
            "event-table-card": _table_card,
            "event-table-next": _table_next,
        },
    )
