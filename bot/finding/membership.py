"""Joining and leaving the open club, and blocking or reporting someone who was met there."""

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from bot.finding.pairing import Pairing
from bot.finding.search import Outcome
from bot.players.open_club import OpenClub
from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.runtime.places import OPEN_CLUB
from bot.runtime.wiring import Runtime
from bot.tables import seating
from bot.tables.finder import Finder
from bot.tables.model import Status, Table
from bot.tables.policy import STRANGERS
from bot.tables.service import TableService
from bot.tables.setup import Pace
from db import blocks
from db.finding import conduct, searches, standby


class Reason(StrEnum):
    """Why a player was reported. The values are stored, and buttons name one by its position."""

    NAME = "offensive name"
    STALLING = "stalling"
    CHEATING = "outside help"
    FIXING = "losing on purpose"


class Blocked(NamedTuple):
    block_id: int
    game_id: int
    name: str


class Membership:
    def __init__(
        self, runtime: Runtime, club: OpenClub, pairing: Pairing, tables: TableService, finder: Finder
    ) -> None:
        self._db, self._now = runtime.db, runtime.now
        self._club = club
        self._pairing = pairing
        self._tables = tables
        self._finder = finder

    async def join(self, person: Person) -> None:
        async with self._db.transaction() as tx:
            await self._club.join(tx, person)

    async def leave(self, user_id: int) -> None:
        """Games in play go on. Searches, alerts and offers of a rematch end."""
        async with self._pairing.lock:
            await self._pairing.end(user_id, None, Outcome.STOPPED)
            async with self._db.transaction() as tx:
                await self._club.leave(tx, user_id)
                await standby.remove(tx, user_id)
        for lobby in await self._lobbies_of(user_id):
            if lobby.policy is STRANGERS:
                await self._withdraw(lobby, user_id)

    async def block(self, user_id: int, table: Table) -> Blocked:
        """Block the opponent in one of the person's finished games."""
        seat = opponent_seat(table, user_id)
        other_id = opponent_id(table, user_id)
        async with self._pairing.lock:
            async with self._db.transaction() as tx:
                await blocks.add(tx, user_id, other_id, table.id, seat)
            theirs = {row["id"] for row in await searches.standing(self._db, other_id)}
            for row in await searches.standing(self._db, user_id):
                if row["held_for"] in theirs:
                    await self._pairing.write(partial(searches.release, search_id=row["id"]))
        for lobby in await self._lobbies_of(user_id):
            if lobby.seat_of(other_id) is not None and not lobby.continues_match:
                await self._withdraw(lobby, user_id)
        return Blocked(await blocks.find(self._db, user_id, other_id) or 0, table.id, table.seat(seat).name)

    async def unblock(self, user_id: int, block_id: int) -> bool:
        """False if that block had been lifted already."""
        async with self._db.transaction() as tx:
            lifted = await blocks.remove(tx, user_id, block_id)
        await self._pairing.look_again([user_id])
        return lifted

    async def blocked(self, user_id: int) -> list[Blocked]:
        return [Blocked(*row) for row in await blocks.made_by(self._db, user_id)]

    async def report(self, user_id: int, table: Table, reason: Reason) -> None:
        about = opponent_id(table, user_id)
        async with self._db.transaction() as tx:
            await conduct.report(tx, table.id, user_id, about, reason, self._now())

    async def withdraw_report(self, user_id: int, table: Table) -> None:
        async with self._db.transaction() as tx:
            await conduct.withdraw_report(tx, table.id, user_id)

    async def leave_own_lobbies(self, user_id: int, begun: Table) -> None:
        """Take someone out of their live lobbies once a live game of theirs has `begun`. Done only if either
        table is with a stranger, where being late for a second game would forfeit it."""
        for lobby in await self._finder.seated(user_id):
            live = lobby.status is Status.LOBBY and lobby.setup.pace is Pace.LIVE
            if live and STRANGERS in (begun.policy, lobby.policy):
                with suppress(Refused):
                    await self._tables.change(lobby.id, partial(_gone_to_another_game, user_id=user_id))

    async def close_offers(self) -> None:
        """Close every rematch offer in the open club, for when the club is switched off."""
        for lobby in await self._finder.open_in(OPEN_CLUB, lobbies_only=True):
            await self._tables.change(lobby.id, partial(seating.close, note="The offer was withdrawn."))

    async def _lobbies_of(self, user_id: int) -> list[Table]:
        tables = await self._finder.seated(user_id) + await self._finder.invitations(user_id)
        return [table for table in tables if table.status is Status.LOBBY]

    async def _withdraw(self, lobby: Table, user_id: int) -> None:
        """Leave a lobby. An invitation is hidden and left to lapse, so that its sender learns nothing."""

        def change(table: Table) -> Table:
            seating.require_lobby(table)
            number = table.seat_of(user_id)
            if number is None or table.seat(number).sitting:
                return seating.leave_lobby(table, user_id)
            return table.with_seat(number, replace(table.seat(number), unasked=True))

        with suppress(Refused):
            await self._tables.change(lobby.id, change)


def opponent_seat(table: Table, user_id: int) -> int:
    if table.policy is not STRANGERS or not table.begun:
        raise Refused("That is only for an opponent in the open club.")
    return 1 - seating.require_seat(table, user_id)


def opponent_id(table: Table, user_id: int) -> int:
    if (other_id := table.seat(opponent_seat(table, user_id)).user_id) is None:
        raise Refused(
            "That player has had their data erased, so I cannot tell who they were, and can add no block or "
            "report. If you blocked them earlier, that still holds."
        )
    return other_id


def _gone_to_another_game(lobby: Table, user_id: int) -> Table:
    seating.require_lobby(lobby)
    if lobby.people == [user_id]:
        return seating.cancel(lobby, "Its host has gone to another game.")
    return seating.leave_lobby(lobby, user_id)
