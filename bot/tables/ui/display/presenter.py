"""Shows tables on Discord: after each change, and as the answer to each tap or command."""

import asyncio
from collections import OrderedDict
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.delivery.errands import persist
from bot.delivery.reply import Reply, reply
from bot.delivery.screen import GREY, Screen
from bot.delivery.wiring import Delivery
from bot.players.preferences import Preferences
from bot.runtime.clock import Now
from bot.runtime.durations import DAY
from bot.runtime.erasure import PersonErased, ServerErased
from bot.runtime.errors import Refused
from bot.runtime.tasks import Tasks
from bot.runtime.text import escape
from bot.tables.deadlines import Deadlines
from bot.tables.messages import CHANNEL, Messages
from bot.tables.model import Status, Table
from bot.tables.policy import Where
from bot.tables.service import TableService
from bot.tables.ui.display.direct import DirectSurface
from bot.tables.ui.display.display import TableDisplay
from bot.tables.ui.display.queue import DrawingQueue
from bot.tables.ui.display.state import DisplayState, RatingChanges, RivalryBetween
from bot.tables.ui.words import link

# The most displays that are kept while idle, and the most of those that are of finished tables.
DISPLAYS = 1500
FINISHED_DISPLAYS = 30
CATCH_UP_AT_ONCE = 10
CLOSING_SECONDS = 2


class TablePresenter:
    def __init__(
        self,
        delivery: Delivery,
        now: Now,
        tables: TableService,
        deadlines: Deadlines,
        messages: Messages,
        preferences: Preferences,
        rating_changes: RatingChanges,
        rivalry_between: RivalryBetween,
    ) -> None:
        self._sender, self._taps = delivery.sender, delivery.taps
        self._deadlines = deadlines
        self._messages = messages
        self._tasks = Tasks()
        self._queue = DrawingQueue(self._sender.wait_for_room, self._tasks)
        # Each with the one that has been still the longest first.
        self._open: OrderedDict[int, TableDisplay] = OrderedDict()
        self._finished: OrderedDict[int, TableDisplay] = OrderedDict()
        self._new_state = partial(
            DisplayState,
            now,
            tables,
            messages,
            preferences,
            rating_changes,
            rivalry_between,
            self._sender,
            delivery.dms,
            delivery.alerts,
            delivery.errands,
            self._taps,
            self._tasks,
            self._queue,
            WeakValueDictionary(),
        )

    def changed(self, table: Table, *, new: bool = False) -> None:
        """Bring the table's messages up to date. It returns at once: a failed message must lose no move."""
        display = self._display(table)
        if new:
            display.begin()
        display.scene.asides.high_load = self._queue.behind
        display.show(table)

    async def seconds_told(self, table: Table) -> float:
        """For how long a table's awaited players have had word that it is their move."""
        display = await self._ready(table)
        if table.version > display.scene.table.version:
            display.show(table)
        return display.seconds_told()

    def broken(self, game_id: int, reason: str) -> None:
        self._tasks.spawn(self._tell_broken(game_id, reason), f"game {game_id}: closing")

    async def answer(self, interaction: discord.Interaction[Any], table: Table, notice: str = "") -> None:
        """Answer a tap by redrawing its message, and a command with the player's hand."""
        display, message = await self._ready(table), interaction.message
        if message and display.channel.holds(message.id) and not notice:
            await display.channel.answer(self._noted(interaction, display, hand_shown=False))
        else:
            await self.show_hand(interaction, table, notice)

    async def show_hand(self, interaction: discord.Interaction[Any], table: Table, notice: str = "") -> None:
        display = await self._ready(table)
        table, message = display.scene.table, interaction.message
        answer, seat = self._noted(interaction, display), table.seat_of(interaction.user.id)
        if seat is None or table.status in (Status.LOBBY, Status.CANCELLED):
            seated = f"You have a seat at {link(table)}. It starts when the other seats are filled."
            await answer.private(
                notice or table.note or (seated if seat is not None else "You have left the table.")
            )
            return
        direct = display.directs.get(seat)
        if message and direct and self._is_hand(display, direct, message, answer):
            await direct.answer(answer, notice)
        elif direct and answer.in_bot_dm and answer.channel_id == table.place and table.open and not notice:
            await direct.repost(answer, table.place)
        else:
            await self._show_panel(display, seat, answer, message, notice)

    async def show_table(self, interaction: discord.Interaction[Any], table: Table) -> None:
        """Bring the table to the bottom of its channel. From anywhere else, show a private copy."""
        display = await self._ready(table)
        table = display.scene.table
        if table.policy.shown is Where.IN_DMS or table.sealed:
            await self.show_hand(interaction, table)
        elif table.listed and interaction.channel_id == table.place:
            await display.channel.repost(self._noted(interaction, display, hand_shown=False), table.place)
        else:
            await self.watch(interaction, table)

    async def watch(self, interaction: discord.Interaction[Any], table: Table) -> None:
        """Show a private copy of the table, and keep it up to date for as long as Discord allows."""
        if table.sealed:
            raise Refused("That game cannot be watched, because others have yet to play its cards.")
        display = await self._ready(table)
        await display.copy_for(interaction.user.id).answer(reply(interaction), in_place=False)

    async def offer_rematch(self, last: Table, name: str) -> None:
        display = await self._ready(last)
        display.scene.asides.offer = f"**{escape(name)} wants to play again.**"
        display.redraw_hands()

    async def resume_dms(self, table: Table, user_id: int) -> None:
        """Send the current hand to someone who has just turned DMs on."""
        display, seat = await self._ready(table), table.seat_of(user_id)
        if seat in display.directs:
            display.directs[seat].skipped = None
            display.scene.asides.closed_dms.pop(seat, None)
            display.redraw()

    def permissions_changed(self, guild_id: int) -> None:
        """Let the server's tables that were shut out of their channels try again."""
        for display in (*self._open.values(), *self._finished.values()):
            if display.scene.asides.blocked and display.scene.table.guild_id == guild_id:
                display.channel.unblock()

    async def catch_up(self) -> float:
        """Redraw whatever may not have reached Discord, a few tables at a time."""
        drawing: list[TableDisplay] = []
        async for table in self._deadlines.undrawn():
            drawing.append(display := await self._ready(table))
            display.show(table)
            while _enough(drawing := [one for one in drawing if one.busy]):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return DAY

    async def close(self) -> None:
        await self._tasks.close(CLOSING_SECONDS)

    def _noted(
        self, interaction: discord.Interaction[Any], display: TableDisplay, *, hand_shown: bool = True
    ) -> Reply:
        answer = reply(interaction)
        self._taps.note(answer, display.scene.table.id)
        if display.alerting:
            display.alerting.tapped_by(answer.user_id, hand_shown=hand_shown)
        if display.scene.table.policy.shown is Where.BY_TOKENS:
            # Whatever was waiting for a token can go now.
            display.redraw()
        return answer

    def _is_hand(
        self, display: TableDisplay, direct: DirectSurface, message: discord.Message, answer: Reply
    ) -> bool:
        """Whether the pressed message is the player's DM. An alert that they press becomes it."""
        if display.alerting and display.alerting.release(answer.user_id, message.id):
            direct.move_to(answer.channel_id, message.id)
        return direct.holds(message.id)

    async def _show_panel(
        self, display: TableDisplay, seat: int, answer: Reply, pressed: discord.Message | None, notice: str
    ) -> None:
        table, panel = display.scene.table, display.panel(seat)
        # A message older than the table could not carry its buttons.
        in_place = pressed is not None and pressed.flags.ephemeral and pressed.id > table.opened_after
        with panel.expected():
            if pressed and table.policy.shown is Where.BY_TOKENS and display.channel.holds(pressed.id):
                # Answering on the table itself makes this token the one that can edit it.
                await display.channel.answer(answer)
            await panel.answer(answer, notice, in_place=in_place)

    def _display(self, table: Table) -> TableDisplay:
        display = self._open.pop(table.id, None) or self._finished.pop(table.id, None)
        if display is None:
            display = TableDisplay(table, self._new_state)
        in_play = table.open and display.scene.table.open
        kept, most = (self._open, DISPLAYS) if in_play else (self._finished, FINISHED_DISPLAYS)
        _make_room(kept, most)
        kept[table.id] = display
        return display

    async def _ready(self, table: Table) -> TableDisplay:
        display = self._display(table)
        await display.ready()
        return display

    def forget_person(self, erased: PersonErased) -> None:
        self._taps.forget(erased.user_id)
        for game_id in erased.game_ids:
            if display := self._open.get(game_id) or self._finished.get(game_id):
                display.forget(erased.user_id)

    def forget_server(self, erased: ServerErased) -> None:
        for kept in (self._open, self._finished):
            for game_id in [key for key, one in kept.items() if one.scene.table.guild_id == erased.guild_id]:
                del kept[game_id]

    async def _tell_broken(self, game_id: int, reason: str) -> None:
        """In the table's channel, or with none in its players' DMs."""
        posted = await self._messages.of(game_id)
        for where in [posted[CHANNEL]] if CHANNEL in posted else posted.values():
            send = partial(
                self._sender.send, where.channel_id, Screen(reason, accent=GREY), f"{game_id}:broken"
            )
            await persist(f"game {game_id}: the notice that it is damaged", send)


def _enough(drawing: list[TableDisplay]) -> bool:
    """Details can wait long in the queue, and must not keep the next table's players waiting too."""
    return len(drawing) >= DISPLAYS or sum(one.keeps_play_waiting for one in drawing) >= CATCH_UP_AT_ONCE


def _make_room(kept: OrderedDict[int, TableDisplay], most: int) -> None:
    """Drop the displays that have been still the longest. Only their tokens are lost."""
    while len(kept) >= most:
        if (idle := next((game_id for game_id, display in kept.items() if display.idle), None)) is None:
            return
        del kept[idle]
