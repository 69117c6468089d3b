"""Taking a seat. One person's tap can start a game for others, so each must still be in its server."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from bot.app import Interaction
from bot.delivery.ids import ButtonId
from bot.delivery.members import fetch_member
from bot.delivery.reply import person
from bot.delivery.way_out import RefusedWithWayOut
from bot.runtime.errors import Refused
from bot.tables import seating
from bot.tables.admission import AlreadySeated, OwnBlock
from bot.tables.model import Status, Table
from bot.tables.policy import Where
from cogs.tables._tables import note_opened


@contextmanager
def offering_a_way_out() -> Iterator[None]:
    """Add buttons to a refusal caused by the person's other table, or by their own block."""
    try:
        yield
    except AlreadySeated as refusal:
        other = refusal.table
        actions = {"My cards": "cards", "Resign": "resign-which"} if other.begun else {"Leave": "leave"}
        buttons = {label: ButtonId(action, other.id) for label, action in actions.items()}
        raise RefusedWithWayOut(str(refusal), buttons) from None
    except OwnBlock as refusal:
        unblock = ButtonId.of("unblock", block=refusal.block_id)
        raise RefusedWithWayOut(str(refusal), {"Unblock": unblock}) from None


async def take_seat(interaction: Interaction, lobby: Table, side: int | None = None) -> Table:
    await unseat_departed(interaction, lobby)
    lobbies = interaction.client.services.tables.lobbies
    with offering_a_way_out():
        table = await lobbies.join(lobby.id, person(interaction.user), interaction.id, side)
    note_seated(interaction, table)
    return table


async def play_again(interaction: Interaction, last: Table) -> Table:
    """Offer a rematch or accept one, or start a match's next game."""
    if gone := await _departed(interaction, last):
        raise Refused(
            f"<@{gone[0]}> is no longer in the server of game {last.id}. Open another with `/cribbage start`."
        )
    lobbies = interaction.client.services.tables.lobbies
    with offering_a_way_out():
        table = await lobbies.rematch(last.id, person(interaction.user), interaction.id)
    note_seated(interaction, table)
    return table


def note_seated(interaction: Interaction, table: Table) -> None:
    note_opened(interaction, table)
    if table.policy.shown is Where.IN_SERVER and table.status is Status.LOBBY:
        interaction.client.delivery.dms.prepare(interaction.user.id)


async def unseat_departed(interaction: Interaction, lobby: Table) -> None:
    for user_id in await _departed(interaction, lobby) if lobby.status is Status.LOBBY else ():
        with suppress(Refused):
            leave = partial(seating.leave_lobby, user_id=user_id)
            await interaction.client.services.tables.service.change(lobby.id, leave)


async def _departed(interaction: Interaction, table: Table) -> list[int]:
    """The other people at a table who have left its server. If Discord does not say, they have not."""
    bot, gone = interaction.client, []
    if table.policy.shown is Where.IN_SERVER and bot.get_guild(table.guild_id):
        for user_id in filter(None, {seat.user_id for seat in table.taken.values()} - {interaction.user.id}):
            with suppress(Refused):
                if await fetch_member(bot, table.guild_id, user_id) is None:
                    gone.append(user_id)
    return gone
