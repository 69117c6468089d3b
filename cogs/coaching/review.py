"""The review of a finished game: opening it, stepping through it and sharing it."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.coaching.outline import Place
from bot.coaching.reviews import Guest
from bot.coaching.ui.review import Sharing, review_screen, shared_screen
from bot.coaching.ui.stepping import Reader, decision_screen, hand_screen
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.events.formats import duplicate
from bot.events.model import COMPUTER
from bot.pictures.drawing_thread import in_drawing_thread
from bot.runtime.errors import Refused
from bot.tables.model import Table
from cogs.events._panels import pressed_event, sees_event
from cogs.tables._rights import at_table, player
from cogs.tables._tables import guild_of


@app_commands.command(description="Go over a finished game: your chances, your costliest choices, your luck")
@app_commands.describe(game="The number on the table message. Your latest game if left out")
async def review(interaction: Interaction, game: app_commands.Range[int, 1] | None = None) -> None:
    await _open(interaction, ButtonId("review", game or 0))


async def _open(interaction: Interaction, button: ButtonId) -> None:
    """A page in a new message."""
    reader = await _reader(interaction, button)
    await reply(interaction).private(await _page(interaction, reader, _place(button)))


async def _step(interaction: Interaction, button: ButtonId) -> None:
    reader = await _reader(interaction, button)
    await reply(interaction).update(await _page(interaction, reader, _place(button)))


async def _duplicate_hand(interaction: Interaction, button: ButtonId) -> None:
    """A person's own play of one hand, or if they did not play it the expert's."""
    services, event = interaction.client.services, await pressed_event(interaction, button)
    games = {one.first: one.game_id for one in duplicate.played(event).get(button.get("hand") or 0, ())}
    entrant = event.entrant_of(interaction.user.id)
    own = entrant and games.get(entrant.number)
    if not (game_id := own or games.get(COMPUTER)):
        raise Refused("You did not play that hand, and the expert's play of it is not stored.")
    table = await services.tables.finder.finished(interaction.user.id, guild_of(interaction), game_id)
    reviews = services.coaching.reviews
    guest = None if own else await reviews.invite(table, 0)
    reader = Reader(table, await reviews.open(table, interaction.user.id, guest), guest)
    await reply(interaction).private(hand_screen(reader, 1))


async def _share(interaction: Interaction, button: ButtonId) -> None:
    reviews, answer = interaction.client.services.coaching.reviews, reply(interaction)
    reader = await _reader(interaction, ButtonId(button.action, button.game))
    table, seat = reader.table, reader.review.seat
    guest = await reviews.invite(table, seat) if _played_here(interaction, table) else None
    sharing = _sharing(interaction, reader)
    if sharing is Sharing.NOT_HERE:
        raise Refused("A game with other people can be shared only in the channel where it was played.")
    reviews.note_shared(table, seat, answer.channel_id, shared=True)
    await answer.update(await _page(interaction, reader, Place()))
    if sharing is Sharing.OPEN:
        posted = await in_drawing_thread(shared_screen, Reader(table, reader.review, guest))
        if await answer.public(posted) is None:
            reviews.note_shared(table, seat, answer.channel_id, shared=False)
            await answer.update(await _page(interaction, reader, Place()))


async def _reader(interaction: Interaction, button: ButtonId) -> Reader:
    services, user_id = interaction.client.services, interaction.user.id
    seat, shared = button.get("seat"), button.get("seat") is not None and bool(button.get("key"))
    table = await services.tables.finder.finished(user_id, guild_of(interaction), button.game, shared=shared)
    guest = None if seat in (None, table.seat_of(user_id)) else Guest(seat or 0, button.get("key") or 0)
    return Reader(table, await services.coaching.reviews.open(table, user_id, guest), guest)


def _place(button: ButtonId) -> Place:
    """An old **Why?** has the cards held in `arg`. A table's **Review** may name its last deal."""
    return Place() if button.action == "review" else Place(button.deal, button.get("held") or button.arg)


async def _page(interaction: Interaction, reader: Reader, place: Place) -> Screen:
    if place.held:
        reviews = interaction.client.services.coaching.reviews
        return decision_screen(reader, place, await reviews.look_back(reader.table, reader.review, place))
    if 0 < place.deal <= reader.table.game.deal:
        return hand_screen(reader, place.deal)
    return await in_drawing_thread(review_screen, reader, _sharing(interaction, reader))


def _sharing(interaction: Interaction, reader: Reader) -> Sharing:
    """A game with other people stays where it was played, since that channel may be hidden from others."""
    table, answer = reader.table, reply(interaction)
    alone = sum(seat.level is None for seat in table.taken.values()) == 1
    if reader.guest or answer.in_bot_dm or not (alone or _played_here(interaction, table)):
        return Sharing.NOT_HERE
    shared = interaction.client.services.coaching.reviews.is_shared(
        table, reader.review.seat, answer.channel_id
    )
    return Sharing.DONE if shared else Sharing.OPEN


def _played_here(interaction: Interaction, table: Table) -> bool:
    return interaction.channel_id in (table.channel_id, table.place)


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, review)
    bot.router.add(player, {"review-share": _share})
    bot.router.add(at_table, {"review": _open, "review-why": _open, "review-step": _step})
    bot.router.add(sees_event, {"event-review": _duplicate_hand})
