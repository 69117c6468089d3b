"""What the cogs of events share: registering their buttons, and showing their panels."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.events.model import Event, Fixture, Stage
from bot.events.ui.organising import organiser_screen
from bot.events.ui.panel import panel_screen
from cogs.events._access import events_of, require_sight
from cogs.events._access import pressed_event as pressed_event
from cogs.events._access import sees_event as sees_event

# A button's handler, which is also given the event that the button was made for.
EventHandler = Callable[[Interaction, Event, ButtonId], Awaitable[None]]

organises = rights.all_of(rights.organiser, sees_event)


def add_handlers(bot: CribbageBot, right: rights.Right, handlers: Mapping[str, EventHandler]) -> None:
    async def handle(handler: EventHandler, interaction: Interaction, button: ButtonId) -> None:
        await handler(interaction, await pressed_event(interaction, button), button)

    bot.router.add(
        right, {f"event-{action}": partial(handle, handler) for action, handler in handlers.items()}
    )


async def show(interaction: Interaction, screen: Screen) -> None:
    """Show a screen in private: over the event's own panel, but never a post, an alert or a hand."""
    message, data = interaction.message, dict(interaction.data or {})
    on_panel = message and message.flags.ephemeral and "event-table-" not in str(data.get("custom_id"))
    await (reply(interaction).update if on_panel else reply(interaction).private)(screen)


async def show_panel(interaction: Interaction, event: Event, notice: str = "") -> None:
    await require_sight(interaction, event)
    scene = await events_of(interaction).scenes.of(event)
    organising = interaction.guild_id is not None and rights.is_organiser(interaction.permissions)
    await show(interaction, panel_screen(scene, interaction.user.id, notice, organising=organising))


async def show_organiser(interaction: Interaction, event: Event, notice: str = "", page: int = 0) -> None:
    await show(interaction, organiser_screen(event, notice, page))


async def stepped(bot: CribbageBot, event: Event) -> Event:
    """Make any pairings that a change allows now, so that the answer can show them."""
    return await bot.services.events.runner.advance(event.id) if event.stage is Stage.RUNNING else event


async def show_hand_or_panel(interaction: Interaction, event: Event) -> None:
    bot = interaction.client
    tables = (await bot.services.events.runner.tables_of(event.id)).values()
    if own := next((table for table in tables if table.seat_of(interaction.user.id) is not None), None):
        await bot.services.tables.presenter.show_hand(interaction, own)
    else:
        await show_panel(interaction, event)


async def game_in_hand(interaction: Interaction, event: Event, number: int | None) -> Fixture | None:
    """The presser's game, if it is the one that their button names. If not, they are shown how it stands."""
    own = event.entrant_of(interaction.user.id)
    if own and (fixture := event.current(own)) and fixture.number == number:
        return fixture
    await show_panel(interaction, event, "That button is out of date, so nothing has changed.")
    return None
