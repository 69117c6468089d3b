"""Saving tables as database rows, and loading them."""

import json
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from bot.ai import Level
from bot.rules import Game, Phase
from bot.rules.codec import dump_events, load_events
from bot.rules.game import evolve_all
from bot.runtime.errors import BrokenGame, Refused
from bot.runtime.places import Origin
from bot.tables.ahead import PlayAhead
from bot.tables.model import Lateness, Presence, Seat, Status, Table
from bot.tables.policy import BY_NAME
from bot.tables.setup import dump_setup, load_setup
from bot.tables.steps import has_step
from db import Database, Row, Transaction, Writer, within
from db.standings import results
from db.tables import games, packing

log = logging.getLogger(__name__)

# Runs inside the transaction of the move that finishes a game, so a result counts exactly once.
OnFinish = Callable[[Transaction, Table], Awaitable[None]]
# Runs in the commit that starts a game. If it raises, the game does not start.
OnStart = Callable[[Writer, Table], None]


class TableStore:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.on_start: list[OnStart] = []
        self.on_finish: list[OnFinish] = []

    async def insert(self, table: Table) -> Table:
        """Save a new table, and return it with its id."""
        return await self._db.write(partial(self._insert, table))

    async def update(self, before: Table, after: Table) -> None:
        if after.status is Status.FINISHED and before.open:
            async with self._db.transaction() as tx:
                await self.update_in(tx, before, after)
        else:
            await self._db.write(partial(self._update, before, after))

    async def update_in(self, tx: Transaction, before: Table, after: Table) -> None:
        """Save a table in the caller's transaction, and run the `on_finish` hooks if it just ended."""
        await within(tx, partial(self._update, before, after))
        if after.status is Status.FINISHED and before.open:
            for hook in self.on_finish:
                await hook(tx, after)

    def _insert(self, table: Table, writer: Writer) -> Table:
        table = _insert(table, writer)
        for hook in self.on_start if table.begun else ():
            hook(writer, table)
        return table

    def _update(self, before: Table, after: Table, writer: Writer) -> None:
        _update(before, after, writer)
        for hook in self.on_start if after.begun and not before.begun else ():
            hook(writer, after)

    async def load(self, game_id: int) -> Table:
        """Raises `Refused` if there is no such game, and `BrokenGame` if it cannot be read."""
        stored = await games.load(self._db, game_id)
        if stored is None and await results.of_game(self._db, game_id):
            raise Refused(f"Game {game_id} was played on a real board, so I have only its score.")
        if stored is None:
            raise Refused("That game is no longer stored. Start a new one with `/cribbage start`.")
        try:
            return _table(*stored)
        except (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
            if stored[0]["status"] != "broken":
                log.error("game %d is damaged and has been closed (%s)", game_id, type(error).__name__)
                async with self._db.transaction() as tx:
                    await games.mark_broken(tx, game_id)
            raise BrokenGame(game_id, newly=stored[0]["status"] in (Status.LOBBY, Status.PLAYING)) from None


def _insert(table: Table, writer: Writer) -> Table:
    table = replace(table, id=games.insert(writer, _game_row(table)))
    games.replace_seats(writer, table.id, _seat_rows(table))
    if table.game.events:
        games.add_move(writer, table.id, table.version, dump_events(table.game.events))
    if table.follows and table.takes_over:
        games.pass_messages(writer, table.follows, table.id)
    return table


def _update(before: Table, after: Table, writer: Writer) -> None:
    games.update(writer, _game_row(after))
    if (after.seats, after.open) != (before.seats, before.open):
        games.replace_seats(writer, after.id, _seat_rows(after))
        for number, seat in before.taken.items():
            if seat.user_id and (now := after.taken.get(number)) and now.user_id is None:
                games.forget_message(writer, after.id, number)
    if events := after.game.events[len(before.game.events) :]:
        games.add_move(writer, after.id, after.version, dump_events(events))
    if after.follows and after.takes_over and not before.takes_over:
        games.pass_messages(writer, after.follows, after.id)
    if before.open and after.status is Status.FINISHED:
        packing.pack(writer, after.id)


def _game_row(table: Table) -> dict[str, Any]:
    return {
        "id": table.id,
        "guild_id": table.guild_id,
        "channel_id": table.channel_id,
        "thread_id": table.thread_id,
        "status": table.status,
        "setup": dump_setup(table.setup),
        "follows": table.follows,
        "seed": table.seed,
        "next_seed": table.next_seed,
        "nonce": table.nonce,
        "note": table.note,
        "created_at": table.created_at,
        "ended_at": table.ended_at,
        "version": table.version,
        "lateness": int(table.lateness),
        "due_at": table.due_at,
        "wake_at": 0 if has_step(table) else table.due_at,
        "policy": table.policy.name,
        "listed": table.listed,
        "event_id": table.origin and table.origin.event_id,
        "event_game": table.origin and table.origin.number,
        "captions": table.origin and json.dumps(table.origin.captions),
        "sealed": table.sealed,
        "opened_after": table.opened_after,
    }


def _seat_rows(table: Table) -> list[dict[str, Any]]:
    return [
        {
            "seat": number,
            "user_id": seat.user_id,
            "name": seat.name,
            "level": seat.level,
            "presence": seat.presence,
            "covered": seat.covered,
            "picked": seat.picked,
            "auto_play": seat.auto_play,
            "holiday_until": seat.holiday_until,
            "unasked": seat.unasked,
            "ahead": seat.ahead and seat.ahead.dump(),
            "seated_in": table.channel_id if table.open and seat.sitting else None,
        }
        for number, seat in table.taken.items()
    ]


def _table(row: Row, seat_rows: list[Row], moves: list[str]) -> Table:
    setup, status = load_setup(row["setup"]), Status(row["status"])
    seats: list[Seat | None] = [None] * setup.rules.players
    for seat in seat_rows:
        level = Level(seat["level"]) if seat["level"] else None
        presence = Presence(seat["presence"])
        seats[seat["seat"]] = Seat(
            seat["name"],
            seat["user_id"],
            level,
            presence,
            seat["covered"],
            seat["picked"],
            bool(seat["auto_play"]),
            seat["holiday_until"],
            unasked=bool(seat["unasked"]),
            ahead=PlayAhead.load(seat["ahead"]) if seat["ahead"] else None,
        )
    game = evolve_all(Game(setup.rules), (event for move in moves for event in load_events(move)))
    begun = status in (Status.PLAYING, Status.FINISHED)
    if (
        begun == (game.phase is Phase.NEW)
        or (status is Status.FINISHED) != (game.phase is Phase.OVER)
        or (begun and not all(seats))
    ):
        raise ValueError("the moves and seats do not fit the status")
    return Table(
        id=row["id"],
        guild_id=row["guild_id"],
        channel_id=row["channel_id"],
        setup=setup,
        seats=tuple(seats),
        game=game,
        seed=row["seed"],
        next_seed=row["next_seed"],
        created_at=row["created_at"],
        status=status,
        thread_id=row["thread_id"],
        follows=row["follows"],
        nonce=row["nonce"],
        note=row["note"],
        ended_at=row["ended_at"],
        version=row["version"],
        lateness=Lateness(row["lateness"]),
        due_at=row["due_at"],
        policy=BY_NAME[row["policy"]],
        listed=bool(row["listed"]),
        origin=_origin(row),
        sealed=bool(row["sealed"]),
        restored=bool(row["restored"]),
        opened_after=row["opened_after"],
    )


def _origin(row: Row) -> Origin | None:
    if row["event_id"] is None:
        return None
    return Origin(row["event_id"], row["event_game"], tuple(json.loads(row["captions"])))
