"""What the cogs of events share."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from bot.client import CribbageBot, Interaction
from bot.services.errors import Refused
from bot.services.tournaments.model import Tournament
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.reply import reply
from bot.ui.delivery.screen import Screen
from bot.ui.displays.event_messages import scene_of
from bot.ui.screens.events.panel import panel_screen

# Given the event that the button was made for, and the button's own number.
Handler = Callable[[Interaction, Tournament, int], Awaitable[None]]


async def pressed_event(interaction: Interaction, button: ButtonId) -> Tournament:
    """The event that a button was made for, and not a later one that has been given its number."""
    event = await interaction.client.services.tournaments.get(button.game)
    if event.tag != button.deal or interaction.guild_id not in (None, event.guild_id):
        raise Refused("That button's event is no longer stored. `/cribbage event` shows the newest.")
    return event


def add_handlers(bot: CribbageBot, handlers: Mapping[str, Handler]) -> None:
    async def handle(handler: Handler, interaction: Interaction, button: ButtonId) -> None:
        await handler(interaction, await pressed_event(interaction, button), button.arg)

    bot.router.add({f"event-{action}": partial(handle, handler) for action, handler in handlers.items()})


async def show(interaction: Interaction, screen: Screen) -> None:
    """In private: in place of the event's own private panel, but never over a post, an alert or a hand."""
    message, data = interaction.message, dict(interaction.data or {})
    on_panel = message and message.flags.ephemeral and "event-table-" not in str(data.get("custom_id"))
    await (reply(interaction).update if on_panel else reply(interaction).private)(screen)


async def show_panel(interaction: Interaction, event: Tournament) -> None:
    scene = await scene_of(interaction.client.services, event)
    await show(interaction, panel_screen(scene, interaction.user.id))


async def show_hand_or_panel(interaction: Interaction, event: Tournament) -> None:
    bot = interaction.client
    tables = (await bot.services.tournaments.runner.tables_of(event.id)).values()
    if own := next((table for table in tables if table.seat_of(interaction.user.id) is not None), None):
        await bot.presenter.show_hand(interaction, own)
    else:
        await show_panel(interaction, event)
