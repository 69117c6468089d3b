"""Every change to a server's results: entering, replacing and voiding one, and removing a member."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.players.names import Names
from bot.players.people import Person
from bot.rules import Rules
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.standings import recorder
from bot.standings.corrections import CorrectionKind
from bot.standings.result import EventGame, Guest, Result, from_rows, reported
from bot.tables.model import Table
from bot.tables.setup import Setup, dump_setup
from db import Transaction
from db.reading import Source
from db.standings import corrections, listings
from db.standings import results as rows

Sides = tuple[frozenset[int], frozenset[int]]


class Pairing(NamedTuple):
    """A game of an event that waits for its players' report. The caption is like "Game 4 of 9"."""

    event: EventGame
    rules: Rules
    caption: str


class Results:
    """Each method and hook works inside its caller's transaction, and may raise `Refused` to undo it."""

    def __init__(self, names: Names, now: Now) -> None:
        self._names = names
        self._now = now
        self.on_enter: list[Callable[[Transaction, Result], Awaitable[None]]] = []
        # Only for the games of events, and not for one that another result replaces.
        self.on_void: list[Callable[[Transaction, Result, Person], Awaitable[None]]] = []
        # Given the server, the member and the admin.
        self.on_remove: list[Callable[[Transaction, int, int, Person], Awaitable[None]]] = []
        # Each says whether an event in a server waits for a report from two sides.
        self.pairings: list[Callable[[Transaction, int, Sides], Awaitable[Pairing | None]]] = []
        # Told that a season wants a recount, as the seconds until it should start.
        self.wake_in: Callable[[float], None] = lambda seconds: None

    async def finish(self, tx: Transaction, table: Table) -> None:
        if result := await recorder.enter_played(tx, table):
            await self._entered(tx, result)

    async def report(
        self,
        tx: Transaction,
        guild_id: int,
        rules: Rules,
        people: Sequence[Person | Guest],
        scores: Sequence[int],
        event: EventGame | None = None,
        replaces: int | None = None,
        by: Person | None = None,
    ) -> Result:
        """Enter a game from a real board under the next game number. `people` are by seat, `scores` by side.

        A game that it `replaces` is voided, and this one counts in its place.
        """
        result = replace(reported(guild_id, rules, people, scores, self._now()), event=event)
        if event and (entered := await rows.of_event_game(tx, *event)) not in (None, replaces):
            raise Refused(f"That game is already counted, as game {entered}. The organiser can correct it.")
        note = "It was played on a real board."
        game_id = await rows.take_game_number(tx, guild_id, dump_setup(Setup(rules)), note, result.ended_at)
        result = replace(result, game_id=game_id)
        if replaces and (old := await self.find(tx, guild_id, replaces)):
            result = replace(result, season=old.season, position=old.position, ended_at=old.ended_at)
            await rows.void(tx, [replaces])
            await recorder.store(tx, result, {})
            await self._want_recount(tx, guild_id, old.season)
            await self._log(tx, guild_id, by, CorrectionKind.REPLACE, game_id=replaces, number=game_id)
        else:
            result = await recorder.enter(tx, result)
        await self._entered(tx, result)
        return result

    async def pairing(self, tx: Transaction, guild_id: int, sides: Sides) -> Pairing | None:
        for find in self.pairings:
            if found := await find(tx, guild_id, sides):
                return found
        return None

    async def find(self, source: Source, guild_id: int, game_id: int) -> Result | None:
        found = from_rows(await rows.of_game(source, game_id))
        return found[0] if found and found[0].guild_id == guild_id else None

    async def standing(self, source: Source, guild_id: int, game_id: int) -> Result:
        """Raises `Refused` unless the game has a result in this server that has not been voided."""
        result = await self.find(source, guild_id, game_id)
        if result is None:
            raise Refused(
                f"Game {game_id} has no result in this server. Check the number on its message. "
                "`/cribbage-admin end` stops a game that is under way."
            )
        if result.voided:
            raise Refused(f"Game {game_id} is already void.")
        return result

    async def void(self, tx: Transaction, guild_id: int, game_id: int, by: Person) -> Result:
        result = await self.standing(tx, guild_id, game_id)
        await rows.void(tx, [game_id])
        await self._want_recount(tx, guild_id, result.season)
        await self._log(tx, guild_id, by, CorrectionKind.VOID, game_id=game_id)
        await self._voided(tx, result, by)
        return result

    async def remove(self, tx: Transaction, guild_id: int, user_id: int, by: Person, *, void: bool) -> int:
        """Take a member off every board, and perhaps void their season's games. Returns how many it did."""
        season = await rows.season(tx, guild_id)
        games = await rows.of_user(tx, guild_id, season, user_id) if void else []
        if not games and await listings.is_removed(tx, guild_id, user_id):
            raise Refused("They are already off the boards.")
        await listings.set_removed(tx, guild_id, user_id, removed=True)
        # The newest first, as a bracket is undone from its last round back.
        for game in reversed(games):
            result = await self.find(tx, guild_id, game["game_id"]) if game["event_id"] else None
            if result and not result.voided:
                await rows.void(tx, [result.game_id])
                await self._voided(tx, result, by)
        if games:
            await rows.void(tx, (game["game_id"] for game in games))
            await self._want_recount(tx, guild_id, season)
        await self._log(tx, guild_id, by, CorrectionKind.REMOVE, user_id=user_id, number=len(games))
        for hook in self.on_remove:
            await hook(tx, guild_id, user_id, by)
        return len(games)

    async def put_back(self, tx: Transaction, guild_id: int, user_id: int, by: Person) -> None:
        if not await listings.is_removed(tx, guild_id, user_id):
            raise Refused("They are already on the boards.")
        await listings.set_removed(tx, guild_id, user_id, removed=False)
        await self._log(tx, guild_id, by, CorrectionKind.PUT_BACK, user_id=user_id)

    async def _entered(self, tx: Transaction, result: Result) -> None:
        await self._names.catch_up(
            tx, result.guild_id, [one.user_id for one in result.players if one.user_id]
        )
        for hook in self.on_enter:
            await hook(tx, result)

    async def _voided(self, tx: Transaction, result: Result, by: Person) -> None:
        for hook in self.on_void if result.event else ():
            await hook(tx, result, by)

    async def _want_recount(self, tx: Transaction, guild_id: int, season: int) -> None:
        await corrections.want_recount(tx, guild_id, season)
        self.wake_in(0)

    async def _log(
        self, tx: Transaction, guild_id: int, by: Person | None, kind: CorrectionKind, **what: int
    ) -> None:
        if by:
            await listings.set_name(tx, guild_id, by.id, by.name)
        await corrections.add(tx, guild_id, self._now(), by.id if by else None, kind, **what)
