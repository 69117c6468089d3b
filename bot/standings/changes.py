"""Every change to a server's results: entering, replacing and voiding one, and removing a member."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.players.account_names import AccountNames
from bot.players.people import Person, Player
from bot.rules import Rules
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.notices import Notices
from bot.standings import recorder
from bot.standings.correction_log import Correction, CorrectionKind
from bot.standings.result import EventGame, Result, from_rows, reported
from bot.tables.model import Table
from db import Database, Row, Transaction, players
from db.reading import Source
from db.standings import correction_log, listings
from db.standings import results as rows


class RecountDue(NamedTuple):
    """A season's results have changed, so its ratings and boards must be counted again."""


class Results:
    """Changes results inside the caller's transaction, and may raise `Refused` to undo it. It knows nothing
    of events: change an event's game by saving that event."""

    def __init__(self, db: Database, names: AccountNames, notices: Notices, now: Now) -> None:
        self._db = db
        self._names = names
        self._notices = notices
        self._now = now
        # Called with the server's id when someone is taken off its boards.
        self.on_remove: list[Callable[[Transaction, int], Awaitable[None]]] = []

    async def finish(self, tx: Transaction, table: Table, season: int | None = None) -> None:
        """Enter a finished table's result, in an event's `season` or else in the running one."""
        if result := await recorder.enter_played(tx, table, season):
            await self._catch_up_names(tx, result)

    async def report(
        self,
        tx: Transaction,
        guild_id: int,
        rules: Rules,
        people: Sequence[Player],
        scores: Sequence[int],
        event: EventGame | None = None,
        *,
        season: int | None = None,
        replaces: int | None = None,
        by: Person | None = None,
        rated: bool = True,
        ended_at: float | None = None,
    ) -> Result:
        """Enter a game from a real board under the next game number. `people` are by seat, `scores` by side.

        It counts in the place of a game that it `replaces`, or else among those that ended when it did.
        """
        result = reported(guild_id, rules, people, scores, ended_at or self._now())
        game_id, season = await rows.take_game_number(tx), season or await rows.season(tx, guild_id)
        result = replace(result, game_id=game_id, event=event, rated=rated and result.rated)
        result = await recorder.with_people(tx, result)
        if old := await self.find(tx, guild_id, replaces or 0):
            await rows.set_voided(tx, old.game_id, voided=True)
            await self._want_recount(tx, guild_id, old.season)
            await self.log(tx, guild_id, by, CorrectionKind.REPLACE, game_id=old.game_id, number=game_id)
            result = replace(result, ended_at=old.ended_at, ratable=rated and old.ratable)
        if old or ended_at or any(seat.erased for seat in result.players):
            in_place = old and old.season == season and old.position
            position = in_place or await rows.make_room(tx, guild_id, season, result.ended_at)
            result = replace(result, season=season, position=position)
            await recorder.store(tx, result, {})
            await self._want_recount(tx, guild_id, season)
        else:
            result = await recorder.enter(tx, result, season)
        await self._catch_up_names(tx, result)
        return result

    async def accounts_changed(self, tx: Transaction, guild_id: int, player_ids: Iterable[int]) -> None:
        """Recount after rows are linked or unlinked: a game is rated only if all have accounts."""
        for player_id in player_ids:
            for season in await rows.rate_again(tx, player_id):
                await self._want_recount(tx, guild_id, season)

    async def find(self, source: Source, guild_id: int, game_id: int) -> Result | None:
        found = from_rows(await rows.of_game(source, game_id))
        return found[0] if found and found[0].guild_id == guild_id else None

    async def standing(self, source: Source, guild_id: int, game_id: int) -> Result:
        """A game's result. Raises `Refused` if it has none in this server, or if it has been voided."""
        result = await self.find(source, guild_id, game_id)
        if result is None:
            raise Refused(
                f"Game {game_id} has no result in this server. Check the number on its message. "
                "`/cribbage-admin end` stops a game that is under way."
            )
        if result.voided:
            raise Refused(f"Game {game_id} is already void.")
        return result

    async def void(self, tx: Transaction, guild_id: int, game_id: int, by: Person | None) -> None:
        result = await self.standing(tx, guild_id, game_id)
        await rows.set_voided(tx, game_id, voided=True)
        await self._want_recount(tx, guild_id, result.season)
        await self.log(tx, guild_id, by, CorrectionKind.VOID, game_id=game_id)

    async def restore(self, tx: Transaction, guild_id: int, game_id: int, by: Person | None) -> None:
        """Let a voided result count again, where it did before."""
        if result := await self.find(tx, guild_id, game_id):
            await rows.set_voided(tx, game_id, voided=False)
            await self._want_recount(tx, guild_id, result.season)
            await self.log(tx, guild_id, by, CorrectionKind.RESTORE, game_id=game_id)

    async def rate(self, tx: Transaction, guild_id: int, game_id: int) -> None:
        """Rate a result that was entered unrated, where it stands among the others."""
        await rows.set_ratable(tx, game_id)
        await self._want_recount(tx, guild_id, (await self.standing(tx, guild_id, game_id)).season)

    async def remove(
        self, tx: Transaction, guild_id: int, user_id: int, by: Person, voiding: int
    ) -> Correction:
        """Take a member off every board. `voiding` is how many of their games the caller voids with it."""
        account = await account_on_boards(tx, guild_id, user_id)
        if not voiding and account["removed"]:
            raise Refused("They are already off the boards.")
        await listings.set_removed(tx, account["id"], removed=True)
        await self.log(tx, guild_id, by, CorrectionKind.REMOVE, user_id=user_id, number=voiding)
        for hook in self.on_remove:
            await hook(tx, guild_id)
        return Correction(CorrectionKind.REMOVE, by.name, member=account["account_name"], number=voiding)

    async def put_back(self, guild_id: int, user_id: int, by: Person) -> Correction:
        """Put a removed member back on the boards. It touches no result, so has its own transaction."""
        async with self._db.transaction() as tx:
            account = await account_on_boards(tx, guild_id, user_id)
            if not account["removed"]:
                raise Refused("They are already on the boards.")
            await listings.set_removed(tx, account["id"], removed=False)
            await self.log(tx, guild_id, by, CorrectionKind.PUT_BACK, user_id=user_id)
        return Correction(CorrectionKind.PUT_BACK, by.name, member=account["account_name"])

    async def log(
        self, tx: Transaction, guild_id: int, by: Person | None, kind: CorrectionKind, **what: int
    ) -> None:
        """Add to the list of corrections. With no `by`, the change is part of one already listed."""
        if by:
            await players.save_account(tx, guild_id, by.id, by.name)
            await correction_log.add(tx, guild_id, self._now(), by.id, kind, **what)

    async def _catch_up_names(self, tx: Transaction, result: Result) -> None:
        await self._names.catch_up(
            tx, result.guild_id, [seat.user_id for seat in result.players if seat.user_id]
        )

    async def _want_recount(self, tx: Transaction, guild_id: int, season: int) -> None:
        await correction_log.want_recount(tx, guild_id, season)
        self._db.after_commit(partial(self._notices.publish, RecountDue()))


async def account_on_boards(source: Source, guild_id: int, user_id: int) -> Row:
    if account := await players.account(source, guild_id, user_id):
        return account
    raise Refused("They are on none of this server's boards, so there is nothing to change.")
