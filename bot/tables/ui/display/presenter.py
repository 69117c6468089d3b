"""Shows tables on Discord: after each change, and as the answer to each tap or command."""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.delivery.errands import persist
from bot.delivery.ids import ButtonId
from bot.delivery.reply import Reply, reply
from bot.delivery.screen import GREY, Screen
from bot.runtime.durations import DAY
from bot.runtime.erasure import PersonErased, ServerErased
from bot.runtime.errors import Refused
from bot.tables.deadlines import Deadlines
from bot.tables.messages import CHANNEL
from bot.tables.model import Status, Table
from bot.tables.notices import TableChanged
from bot.tables.policy import Where
from bot.tables.ui.display.display import TableDisplay
from bot.tables.ui.display.shared import Shared
from bot.tables.ui.words import link

# The most displays that are kept while idle, and the most of those that are of finished tables.
DISPLAYS = 1500
FINISHED_DISPLAYS = 30
CATCH_UP_AT_ONCE = 10
CLOSING_SECONDS = 2


class TablePresenter:
    def __init__(self, shared: Shared, deadlines: Deadlines) -> None:
        self._shared = shared
        self._deadlines = deadlines
        # Each with the one that has been still the longest first.
        self._open: OrderedDict[int, TableDisplay] = OrderedDict()
        self._finished: OrderedDict[int, TableDisplay] = OrderedDict()

    def changed(self, change: TableChanged) -> None:
        """Bring the table's messages up to date. It returns at once: a failed message must lose no move."""
        before, table = change
        display = self._display(table, new=before is None)
        if table.follows is not None and (before is None or before.status is Status.LOBBY):
            last = self._kept(table.follows)
            if table.takes_over:
                display.take_over(last)
            if last:
                last.follow_with(table)
            elif not table.takes_over:
                self._shared.tasks.spawn(self._redraw(table.follows), f"game {table.follows}: its sequel")
        display.show(table)

    def show(self, table: Table) -> None:
        self._display(table).show(table)

    async def seconds_told(self, table: Table) -> float:
        """For how long a table's awaited players have had word that it is their move."""
        display = await self._ready(table)
        if table.version > display.table.version:
            display.show(table)
        return display.seconds_told()

    def broken(self, game_id: int, reason: str) -> None:
        self._shared.tasks.spawn(self._tell_broken(game_id, reason), f"game {game_id}: closing")

    async def answer(self, interaction: discord.Interaction[Any], table: Table, notice: str = "") -> None:
        """Answer a tap by redrawing its message, and a command with the player's hand."""
        display, message = await self._ready(table), interaction.message
        if message and display.channel.holds(message.id) and not notice:
            await display.channel.answer(self._note_tap(interaction, display, hand_shown=False))
        else:
            await self.show_hand(interaction, table, notice)

    async def show_hand(self, interaction: discord.Interaction[Any], table: Table, notice: str = "") -> None:
        display = await self._ready(table)
        table, message = display.table, interaction.message
        answer, seat = self._note_tap(interaction, display), table.seat_of(interaction.user.id)
        if seat is None or not table.begun:
            seated = f"You have a seat at {link(table)}. It starts when the other seats are filled."
            await answer.private(
                notice or table.note or (seated if seat is not None else "You have left the table.")
            )
            return
        direct = display.directs.get(seat)
        if message and direct and display.alerts.release(answer.user_id, message.id):
            direct.take(answer.channel_id, message.id)
        if message and direct and direct.holds(message.id):
            await direct.answer(answer, notice)
        elif direct and answer.in_bot_dm and table.policy.shown is Where.IN_DMS and table.open and not notice:
            await direct.repost(answer)
        else:
            await self._show_panel(display, seat, interaction, notice)

    async def show_table(
        self, interaction: discord.Interaction[Any], table: Table, role: int | None = None
    ) -> None:
        """Bring the table to the bottom of its channel. From anywhere else, show a private copy.

        A new lobby notifies the `role`.
        """
        display = await self._ready(table)
        table = display.table
        if table.policy.shown is Where.IN_DMS or table.sealed:
            await self.show_hand(interaction, table)
        elif table.listed and interaction.channel_id == table.place and not display.superseded:
            await display.channel.repost(self._note_tap(interaction, display, hand_shown=False), role)
        else:
            await self.watch(interaction, table)

    async def watch(self, interaction: discord.Interaction[Any], table: Table) -> None:
        """Show a private copy of the table, and keep it up to date for as long as Discord allows."""
        if table.sealed:
            raise Refused("That game cannot be watched, because others have yet to play its cards.")
        display = await self._ready(table)
        await display.copy_for(interaction.user.id).answer(reply(interaction), in_place=False)

    async def resume_dms(self, table: Table, user_id: int) -> None:
        """Send the current hand to someone who has just turned DMs on."""
        display, seat = await self._ready(table), table.seat_of(user_id)
        if seat in display.directs:
            display.directs[seat].try_again()

    def permissions_changed(self, guild_id: int) -> None:
        """Let the server's tables that were shut out of their channels try again."""
        for display in (*self._open.values(), *self._finished.values()):
            if display.channel.blocked and display.table.guild_id == guild_id:
                display.channel.unblock()

    async def catch_up(self) -> float:
        """Redraw whatever may not have reached Discord, a few tables at a time.

        Only drawings that play needs are waited for. Details can stay in the queue for minutes.
        """
        drawing: list[TableDisplay] = []
        async for table in self._deadlines.undrawn():
            drawing.append(display := await self._ready(table))
            display.channel.doubt_last_show()
            display.show(table)
            while len(drawing) >= CATCH_UP_AT_ONCE or self._shared.queue.tables_waiting >= DISPLAYS:
                await asyncio.sleep(0.05)
                drawing = [display for display in drawing if display.keeps_play_waiting]
        return DAY

    async def close(self) -> None:
        await self._shared.tasks.close(CLOSING_SECONDS)

    def _note_tap(
        self, interaction: discord.Interaction[Any], display: TableDisplay, *, hand_shown: bool = True
    ) -> Reply:
        answer = reply(interaction)
        self._shared.delivery.taps.note(answer, display.table.id)
        display.alerts.tapped_by(answer.user_id, hand_shown=hand_shown)
        if display.table.policy.shown is Where.BY_TOKENS:
            # Whatever was waiting for a token can go now.
            display.redraw()
        return answer

    async def _show_panel(
        self, display: TableDisplay, seat: int, interaction: discord.Interaction[Any], notice: str
    ) -> None:
        table, panel = display.table, display.panel(seat)
        answer, pressed = reply(interaction), interaction.message
        # A message older than the table could not carry its buttons, unless it comes from the match's last.
        oldest = 0 if table.takes_over else table.opened_after
        in_place = pressed is not None and pressed.flags.ephemeral and pressed.id > oldest
        with panel.expected():
            if pressed and table.policy.shown is Where.BY_TOKENS and not pressed.flags.ephemeral:
                await _answer_on_table(display, interaction, pressed.id)
            await panel.answer(answer, notice, in_place=in_place)

    def _kept(self, game_id: int) -> TableDisplay | None:
        return self._open.get(game_id) or self._finished.get(game_id)

    def _display(self, table: Table, *, new: bool = False) -> TableDisplay:
        display = self._open.pop(table.id, None) or self._finished.pop(table.id, None)
        if display is None:
            display = TableDisplay(table, self._shared, new=new)
        in_play = table.open and display.table.open
        kept, most = (self._open, DISPLAYS) if in_play else (self._finished, FINISHED_DISPLAYS)
        _make_room(kept, most)
        kept[table.id] = display
        return display

    async def _redraw(self, game_id: int) -> None:
        with suppress(Refused):
            self.show(await self._shared.tables.get(game_id))

    async def _ready(self, table: Table) -> TableDisplay:
        display = self._display(table)
        await display.ready()
        return display

    def forget_person(self, erased: PersonErased) -> None:
        self._shared.delivery.taps.forget(erased.user_id)
        for game_id in erased.game_ids:
            if display := self._kept(game_id):
                display.forget(erased.user_id)

    def forget_server(self, erased: ServerErased) -> None:
        for kept in (self._open, self._finished):
            for game_id, display in list(kept.items()):
                if display.table.guild_id == erased.guild_id:
                    del kept[game_id]

    async def _tell_broken(self, game_id: int, reason: str) -> None:
        """In the table's channel, or with none in its players' DMs."""
        posted = await self._shared.messages.of(game_id)
        for where in [posted[CHANNEL]] if CHANNEL in posted else posted.values():
            send = partial(
                self._shared.delivery.sender.send,
                where.channel_id,
                Screen(reason, accent=GREY),
                f"{game_id}:broken",
            )
            await persist(f"game {game_id}: the notice that it is damaged", send)


async def _answer_on_table(
    display: TableDisplay, interaction: discord.Interaction[Any], message_id: int
) -> None:
    """Answering on the table gives it a token. A copy that was left out of reach becomes the table again."""
    channel, answer = display.channel, reply(interaction)
    my_cards = dict(interaction.data or {}).get("custom_id") == str(ButtonId("cards", display.table.id))
    if my_cards and not (channel.holds(message_id) or display.superseded):
        channel.take(answer.channel_id, message_id)
    if channel.holds(message_id):
        await channel.answer(answer)


def _make_room(kept: OrderedDict[int, TableDisplay], most: int) -> None:
    """Drop the displays that have been still the longest. Only their tokens are lost."""
    while len(kept) >= most:
        if (idle := next((game_id for game_id, display in kept.items() if display.idle), None)) is None:
            return
        del kept[idle]
