"""Shows tables on Discord: after each change, and as the answer to each tap or command."""

import asyncio
import logging
from collections import OrderedDict
from typing import Any

import discord

from bot.services.runtime.tasks import Tasks
from bot.services.services import Services
from bot.services.tables.messages import CHANNEL
from bot.services.tables.model import Status, Table
from bot.services.tables.timing import DAY
from bot.ui.delivery.faults import Fault, Undelivered
from bot.ui.delivery.redraw_gate import RedrawGate
from bot.ui.delivery.reply import reply
from bot.ui.delivery.screen import GREY, Screen
from bot.ui.delivery.sender import PacedSender
from bot.ui.displays.table.display import TableDisplay
from bot.ui.screens.table.public import reminder_screen
from bot.ui.screens.table.words import link
from bot.ui.text import escape

log = logging.getLogger(__name__)

STAGES = 1500
CATCH_UP_AT_ONCE = 10
CLOSING_SECONDS = 2


class TablePresenter:
    # Set once the services exist: they are built with this presenter.
    services: Services

    def __init__(self, courier: PacedSender) -> None:
        self._sender = courier
        self._tasks = Tasks()
        self._gate = RedrawGate()
        self._stages: OrderedDict[int, TableDisplay] = OrderedDict()

    def changed(self, table: Table) -> None:
        self._stage(table).show(table)

    def opened(self, table: Table) -> None:
        self._stage(table).begin()

    def remind(self, table: Table) -> None:
        key = f"{table.id}:reminder:{table.version}"
        self._tasks.spawn(
            self._tell(table.id, table.place, reminder_screen(table), key), f"game {table.id}: a reminder"
        )

    def broken(self, game_id: int, reason: str) -> None:
        async def tell() -> None:
            if posted := (await self.services.messages.of(game_id)).get(CHANNEL):
                await self._tell(game_id, posted.channel_id, Screen(reason, accent=GREY), f"{game_id}:broken")

        self._tasks.spawn(tell(), f"game {game_id}: closing")

    async def answer(self, interaction: discord.Interaction[Any], table: Table, notice: str = "") -> None:
        """Answer a tap by redrawing its message, and a command with the player's hand."""
        stage = await self._ready(table)
        message = interaction.message
        if message and stage.channel.holds(message.id) and not notice:
            await stage.channel.answer(reply(interaction))
        else:
            await self.show_hand(interaction, table, notice)

    async def show_hand(self, interaction: discord.Interaction[Any], table: Table, notice: str = "") -> None:
        stage, answer = await self._ready(table), reply(interaction)
        table, message = stage.scene.table, interaction.message
        seat = table.seat_of(interaction.user.id)
        if seat is None or table.status in (Status.LOBBY, Status.CANCELLED):
            seated = f"You have a seat at {link(table)}. It starts when the other seats are filled."
            await answer.private(
                notice or table.note or (seated if seat is not None else "You have left the table.")
            )
        elif message and (direct := stage.directs.get(seat)) and direct.holds(message.id):
            await direct.answer(answer, notice)
        else:
            in_place = message is not None and message.flags.ephemeral
            await stage.panel(seat).answer(answer, notice, in_place=in_place)

    async def show_table(self, interaction: discord.Interaction[Any], table: Table) -> None:
        """Bring the table to the bottom of its channel. From anywhere else, show a private copy."""
        stage = await self._ready(table)
        table = stage.scene.table
        if interaction.channel_id == table.place:
            await stage.channel.repost(reply(interaction), table.place)
        else:
            await reply(interaction).private(stage.channel.screen(table.game.deal))

    async def offer_rematch(self, last: Table, name: str) -> None:
        stage = await self._ready(last)
        stage.scene.asides.offer = (
            f"**{escape(name)} wants to play again.** Press the green button to accept."
        )
        for direct in stage.directs.values():
            direct.refresh()

    async def resume_dms(self, table: Table, user_id: int) -> None:
        """Send the current hand to someone who has just turned DMs on."""
        stage, seat = await self._ready(table), table.seat_of(user_id)
        if seat in stage.directs:
            stage.directs[seat].skipped = None
            stage.scene.asides.closed_dms.pop(seat, None)
            stage.redraw()

    def permissions_changed(self, guild_id: int) -> None:
        """Let the server's tables that were shut out of their channels try again."""
        for stage in self._stages.values():
            if stage.scene.asides.blocked and stage.scene.table.guild_id == guild_id:
                stage.channel.unblock()

    async def catch_up(self) -> float:
        """Redraw whatever may not have reached Discord, a few tables at a time."""
        drawing: list[TableDisplay] = []
        async for table in self.services.deadlines.undrawn():
            drawing.append(stage := await self._ready(table))
            stage.show(table)
            while len(drawing := [one for one in drawing if one.busy]) >= CATCH_UP_AT_ONCE:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return DAY

    async def close(self) -> None:
        await self._tasks.close(CLOSING_SECONDS)

    def _stage(self, table: Table) -> TableDisplay:
        if table.id not in self._stages:
            self._make_room()
            self._stages[table.id] = TableDisplay(table, self.services, self._sender, self._tasks, self._gate)
        self._stages.move_to_end(table.id)
        return self._stages[table.id]

    def _make_room(self) -> None:
        """Drop the stages that have been still the longest. Only their tokens are lost."""
        while len(self._stages) >= STAGES:
            idle = next((game_id for game_id, stage in self._stages.items() if stage.idle), None)
            if idle is None:
                return
            del self._stages[idle]

    async def _ready(self, table: Table) -> TableDisplay:
        stage = self._stage(table)
        await stage.ready()
        return stage

    async def _tell(self, game_id: int, channel_id: int, screen: Screen, key: str) -> None:
        for wait in (0, 2, 10):
            await asyncio.sleep(wait)
            try:
                await self._sender.send(channel_id, screen, key)
            except Undelivered as failure:
                log.info("game %d: a notice was not delivered (%s)", game_id, failure)
                if failure.fault is Fault.PASSING:
                    continue
            return
