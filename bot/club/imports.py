"""Importing cards: a draft to preview, storing it whole, and taking it back."""

import asyncio
import json
import secrets
from datetime import date
from typing import NamedTuple

from cachetools import LRUCache

from bot.club import names
from bot.club.directory import Directory
from bot.club.filing import Filing
from bot.club.honours import ZoneOf
from bot.club.model import Earned, Player, season_name
from bot.club.planning import Draft, Plan, Stored, is_closed, plan
from bot.club.reading.dates import read_date
from bot.club.reading.files import MOST_ROWS
from bot.club.reading.sheets import Reading, read_file, read_typed
from bot.club.seasons import rewrite_boards
from bot.events.night import MOST_GAMES
from bot.players.people import Person
from bot.runtime.clock import Now
from bot.runtime.durations import HOUR
from bot.runtime.errors import Refused
from bot.runtime.pool import WorkerPool
from bot.runtime.schedule import Schedule
from bot.runtime.text import escape
from db import Database, Row, Transaction
from db.club import cards, players
from db.standings import results


class Import(NamedTuple):
    id: int
    made_at: float
    cards: int
    nights: int
    first: date
    last: date
    seasons: list[int]


class Imports:
    def __init__(self, db: Database, workers: WorkerPool, zone_of: ZoneOf, now: Now) -> None:
        self._db = db
        self._workers = workers
        self._zone_of = zone_of
        self._now = now
        self._drafts: LRUCache[int, Draft] = LRUCache(2 * MOST_ROWS, _rows_in)
        # Planning is too slow to do inside a transaction, so this keeps two imports from crossing.
        self._storing = asyncio.Lock()

    async def begin(self, guild_id: int, user_id: int, sent: bytes | str) -> Draft:
        """Read a file, or typed lines."""
        today = await self._today(guild_id)
        if isinstance(sent, bytes):
            reading: Reading = await self._workers.run(read_file, sent, today)
        else:
            reading = await asyncio.to_thread(read_typed, sent, today)
        draft = Draft(secrets.randbits(48), guild_id, user_id, reading, sent if isinstance(sent, str) else "")
        self._drafts[draft.id] = draft
        asyncio.get_running_loop().call_later(HOUR, self.drop, draft.id)
        return draft

    def draft(self, draft_id: int, guild_id: int, user_id: int) -> Draft:
        draft = self._drafts.get(draft_id)
        if draft is None or (draft.guild_id, draft.user_id) != (guild_id, user_id):
            raise Refused("That preview has been used or has expired. `/cribbage-club cards` makes another.")
        return draft

    def take_over(self, draft: Draft, earlier_id: int) -> None:
        """An edited draft keeps the answers that were given for the one that it replaces."""
        earlier = self._drafts.get(earlier_id)
        if earlier and (earlier.guild_id, earlier.user_id) == (draft.guild_id, draft.user_id):
            draft.answers, draft.together = earlier.answers, earlier.together
            self.drop(earlier_id)

    def drop(self, draft_id: int) -> None:
        self._drafts.pop(draft_id, None)

    async def describe(self, draft: Draft, day: str, games: str) -> None:
        """Take the date and the length of a card, as the organiser typed them. Either may be empty."""
        if games and not (games.isdecimal() and 1 <= int(games) <= MOST_GAMES):
            raise Refused(f"A card has 1 to {MOST_GAMES} games. Leave that empty for the usual 9.")
        draft.games = int(games) if games else None
        when = read_date(day, await self._today(draft.guild_id)) if day else None
        if day and not when:
            raise Refused(
                f"I can't read “{escape(day)}” as a date. Write it like `6 October` or `yesterday`."
            )
        if when != draft.when:
            draft.when, draft.day_first = when, None

    async def plan(self, draft: Draft) -> Plan:
        return (await self._planned(draft))[0]

    async def store(self, draft: Draft, mark: int, *, as_admin: bool) -> Import | Plan:
        """Store what the preview with this `mark` showed. If that no longer holds, give the new plan."""
        async with self._storing:
            self.draft(draft.id, draft.guild_id, draft.user_id)
            planned, stored = await self._planned(draft)
            if planned.mark != mark or not planned.changed:
                return planned
            _require_open(planned.closed, as_admin=as_admin)
            async with self._db.transaction() as tx:
                directory = await Directory.read(tx, draft.guild_id)
                if (directory, await results.season(tx, draft.guild_id)) != (
                    stored.directory,
                    planned.running,
                ):
                    raise Refused("The roster or the season has just changed. Press **Confirm** again.")
                import_id = await self._write(tx, directory, planned)
            self.drop(draft.id)
        return await self.get(draft.guild_id, import_id)

    async def listed(self, guild_id: int) -> list[Import]:
        return [*map(_import, await cards.imports(self._db, guild_id))]

    async def get(self, guild_id: int, import_id: int) -> Import:
        if not (rows := await cards.imports(self._db, guild_id, import_id)):
            raise Refused("That import has already been taken back.")
        return _import(rows[0])

    async def removable(self, guild_id: int, import_id: int, *, as_admin: bool) -> Import:
        found, running = await self.get(guild_id, import_id), await results.season(self._db, guild_id)
        _require_open(tuple(one for one in found.seasons if is_closed(one, running)), as_admin=as_admin)
        return found

    async def take_back(self, guild_id: int, import_id: int, *, as_admin: bool) -> Import:
        """The cards that it replaced count again, and players who came with it and have no others go."""
        async with self._storing:
            found = await self.removable(guild_id, import_id, as_admin=as_admin)
            async with self._db.transaction() as tx:
                await cards.drop_import(tx, import_id)
                own = (
                    names.key(one.name)
                    for one in (await Directory.read(tx, guild_id)).players.values()
                    if not one.user_id
                )
                await players.drop_imported(tx, guild_id, import_id, own)
                await rewrite_boards(tx, guild_id, found.seasons)
        return found

    async def _today(self, guild_id: int) -> date:
        return Schedule(zone=await self._zone_of(guild_id) or "UTC").local_date(self._now())

    async def _planned(self, draft: Draft) -> tuple[Plan, Stored]:
        db, guild_id = self._db, draft.guild_id
        directory, starts = await Directory.read(db, guild_id), await cards.season_starts(db, guild_id)
        members = [Person(*row) for row in await players.members_off_roster(db, guild_id)]
        rows = [
            row
            for season in await cards.seasons(db, guild_id)
            for row in await cards.of_season(db, guild_id, season)
        ]
        zone, today = await self._zone_of(guild_id) or "UTC", await self._today(guild_id)

        def work() -> tuple[Plan, Stored]:
            earned = [*map(Earned.from_row, rows)]
            filing = Filing(zone, today, starts, {one.day: one.season for one in earned if one.card})
            stored = Stored(directory, members, earned, filing)
            return plan(draft, stored), stored

        return await asyncio.to_thread(work)

    async def _write(self, tx: Transaction, directory: Directory, planned: Plan) -> int:
        guild_id = directory.guild_id
        import_id = await cards.add_import(tx, guild_id, self._now())
        ids: dict[Player, int] = {}
        directory.require_room(len({one for one in planned.spellings.values() if not one.id}))
        # Members first, or one would have to give way to a guest whose name only looks like theirs.
        for key, player in sorted(planned.spellings.items(), key=lambda pair: not pair[1].user_id):
            if not player.id and player not in ids:
                added = (
                    directory.add_member(tx, Person(player.user_id, player.name), import_id)
                    if player.user_id
                    else directory.add_guest(tx, player.name, import_id)
                )
                ids[player] = (await added).id
            await directory.spell(tx, directory.get(player.id or ids[player]), key, import_id)
        # Cards that an earlier import has are kept again, so that either can be taken back alone.
        rows = (
            Earned(
                night.season, night.day, one.player.id or ids[one.player], one.card, one.plus, import_id
            ).to_row(guild_id)
            for night in planned.nights
            for one in night.entries
            if one.changes or (one.before and one.before.import_id)
        )
        await cards.add(tx, rows)
        await rewrite_boards(tx, guild_id, (night.season for night in planned.nights))
        return import_id


def _require_open(closed: tuple[int, ...], *, as_admin: bool) -> None:
    if closed and not as_admin:
        raise Refused(
            f"{season_name(closed[0])} has ended, so changing it needs Manage Server. Ask an admin."
        )


def _rows_in(draft: Draft) -> int:
    return 1 + len(draft.reading.lines) + len(draft.reading.unusable)


def _import(row: Row) -> Import:
    first, last = (date.fromisoformat(row[end]) for end in ("first", "last"))
    return Import(
        row["id"], row["made_at"], row["cards"], row["nights"], first, last, json.loads(row["seasons"])
    )
