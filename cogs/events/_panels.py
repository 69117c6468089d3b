"""What the cogs of events share."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from bot.app import CribbageBot, Interaction
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.rights import Right
from bot.delivery.screen import Screen
from bot.events.model import Event
from bot.events.ui.panel import panel_screen
from bot.runtime.errors import Refused

# Given the event that the button was made for, and the button's own number.
Handler = Callable[[Interaction, Event, int], Awaitable[None]]


async def pressed_event(interaction: Interaction, button: ButtonId) -> Event:
    """The event that a button was made for, and not a later one that has been given its number."""
    event = await interaction.client.services.events.service.get(button.game)
    if event.tag != button.deal or interaction.guild_id not in (None, event.guild_id):
        raise Refused("That button's event is no longer stored. `/cribbage event` shows the newest.")
    return event


async def sees_event(interaction: Interaction, button: ButtonId) -> None:
    """The right to an event's buttons."""
    await pressed_event(interaction, button)


def add_handlers(bot: CribbageBot, right: Right, handlers: Mapping[str, Handler]) -> None:
    async def handle(handler: Handler, interaction: Interaction, button: ButtonId) -> None:
        await handler(interaction, await pressed_event(interaction, button), button.arg)

    bot.router.add(
        right, {f"event-{action}": partial(handle, handler) for action, handler in handlers.items()}
    )


async def show(interaction: Interaction, screen: Screen) -> None:
    """In private: in place of the event's own private panel, but never over a post, an alert or a hand."""
    message, data = interaction.message, dict(interaction.data or {})
    on_panel = message and message.flags.ephemeral and "event-table-" not in str(data.get("custom_id"))
    await (reply(interaction).update if on_panel else reply(interaction).private)(screen)


async def show_panel(interaction: Interaction, event: Event) -> None:
    scene = await interaction.client.services.events.scenes.of(event)
    await show(interaction, panel_screen(scene, interaction.user.id))


async def show_hand_or_panel(interaction: Interaction, event: Event) -> None:
    bot = interaction.client
    tables = (await bot.services.events.runner.tables_of(event.id)).values()
    if own := next((table for table in tables if table.seat_of(interaction.user.id) is not None), None):
        await bot.services.tables.presenter.show_hand(interaction, own)
    else:
        await show_panel(interaction, event)
