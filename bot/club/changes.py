"""Rename, Merge, Link, their undoing, and Erase. None moves a card, so all but Erase undo exactly."""

import zlib
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from bot.club import nights
from bot.club.board import ClubBoard
from bot.club.model import CardChange, ClubNight, NightCard, full_date
from bot.club.store import ServerLocks, read_nights
from bot.events.player_changes import PlayerChanges
from bot.players import erasing, names
from bot.players.directory import Directory, PlayerRow
from bot.players.people import Person, Player
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from bot.standings.changes import Results
from db import Database, Transaction, players
from db.club import cards
from db.reading import Source

# Two names with cards on more nights together than this are two people.
_MOST_CLASHES = 10


class Profile(NamedTuple):
    """A player as the roster shows them. `near` are those who may be the same person."""

    player: Player
    nights: int
    near: list[Player]
    # The row that Unlink would part from them, and the rows that were merged into them.
    linked: int | None
    merged: list[PlayerRow]
    # Whether an admin has taken their account off the boards.
    removed: bool

    @property
    def mark(self) -> int:
        """A hash of the player, which buttons carry so that an outdated one does nothing."""
        return zlib.crc32(repr((self.player, [row.id for row in self.merged])).encode())


class Clash(NamedTuple):
    """A night on which both of two players have a card."""

    night: ClubNight
    gone: NightCard
    kept: NightCard


class Merge(NamedTuple):
    """A proposed merge, in which `gone` would become a part of `kept`."""

    gone: Player
    kept: Player
    clashes: list[Clash]

    @property
    def mark(self) -> int:
        """A hash of the players and their clashes. A button carries it, to tell if they have changed."""
        cards = [(clash.night.id, *clash.gone[:2], *clash.kept[:2]) for clash in self.clashes]
        return zlib.crc32(repr((self.gone.id, self.kept.id, cards)).encode())

    def set_aside(self, swapped: int) -> list[tuple[ClubNight, NightCard, NightCard]]:
        """Each clash's night, the card that stops counting, and the card that stays.

        `kept`'s card stays, unless that clash's bit is set in `swapped`.
        """
        return [
            (night, kept, gone) if swapped & (1 << at) else (night, gone, kept)
            for at, (night, gone, kept) in enumerate(self.clashes)
        ]


class RosterChanges:
    def __init__(
        self,
        db: Database,
        events: PlayerChanges,
        results: Results,
        board: ClubBoard,
        locks: ServerLocks,
        reload_tables: Callable[[Iterable[int]], Awaitable[None]],
        now: Now,
    ) -> None:
        self._db = db
        self._events = events
        self._results = results
        self._board = board
        self._locks = locks
        self._reload_tables = reload_tables
        self._now = now

    async def profile(self, guild_id: int, player_id: int) -> Profile:
        directory = await Directory.read(self._db, guild_id)
        player = directory.get(player_id)
        seasons = await cards.seasons_of_person(self._db, player.person_id)
        found = await read_nights(self._db, guild_id, seasons)
        played = sum(bool(_card_of(night, player, directory)) for night in found)
        near = [other for other in directory.near(player.name.partition(" (")[0]) if other != player]
        linked = _linked_row(directory, player)
        merged = [row for row in directory.parts(player) if row.joined_to and row.id != linked]
        return Profile(player, played, near, linked, merged, bool(directory.rows[player.person_id].removed))

    async def rename(self, guild_id: int, player_id: int, text: str) -> Player:
        name = names.tidy(text)
        async with self._locks.of(guild_id), self._db.transaction() as tx:
            directory = await Directory.read(tx, guild_id)
            player = directory.get(player_id)
            await directory.rename(tx, player, name)
            await (await Directory.read(tx, guild_id)).free_members_names(tx)
            await self._events.changed(tx, player.person_id)
        return player._replace(name=name)

    async def check_merge(self, guild_id: int, gone_id: int, kept_id: int) -> Merge:
        directory = await Directory.read(self._db, guild_id)
        gone, kept = directory.get(gone_id), directory.get(kept_id)
        await self._require_one_person(self._db, gone, kept)
        seasons = [await cards.seasons_of_person(self._db, player.person_id) for player in (gone, kept)]
        clashes = [
            Clash(night, gone_card, kept_card)
            for night in await read_nights(self._db, guild_id, seasons[0] & seasons[1])
            if (gone_card := _card_of(night, gone, directory))
            and (kept_card := _card_of(night, kept, directory))
        ]
        if len(clashes) > _MOST_CLASHES:
            raise Refused(
                f"{_both(gone, kept)} each have a card on {len(clashes)} nights, so they stay two players."
            )
        return Merge(gone, kept, clashes)

    async def merge(
        self, guild_id: int, gone_id: int, kept_id: int, mark: int | None = None, swapped: int = 0
    ) -> Player:
        """Make two players one. If they clash, it needs the `mark` that was shown, and the cards chosen."""
        async with self._locks.of(guild_id):
            merge = await self.check_merge(guild_id, gone_id, kept_id)
            if (merge.clashes or mark is not None) and mark != merge.mark:
                raise Refused("Their cards have changed since I asked, so nothing was done. Start again.")
            async with self._db.transaction() as tx:
                await self._require_one_person(tx, merge.gone, merge.kept)
                for night, aside, stays in merge.set_aside(swapped):
                    removal = CardChange(0, aside.player_id, None, kept_id=stays.player_id)
                    await cards.add_changes(tx, [removal.to_row(night.id)])
                directory = await Directory.read(tx, guild_id)
                player = await self._join(tx, directory, merge.gone.id, merge.kept.id)
        await self._board.catch_up(guild_id)
        return player

    async def link(self, guild_id: int, player_id: int, member: Person) -> Player | Merge:
        """Join an account to a guest. If both have a card for one night, return a `Merge` to ask about."""
        directory = await Directory.read(self._db, guild_id)
        if (guest := directory.get(player_id)).user_id:
            raise Refused(f"{escape(guest.name)} already has an account.")
        if known := directory.of_account(member.id):
            if any(directory.keys_of(row.id) for row in directory.parts(known)):
                raise Refused(
                    f"That account is {escape(known.name)} on the roster. For one person, use **Merge**."
                )
            merge = await self.check_merge(guild_id, known.id, guest.id)
            return merge if merge.clashes else await self.merge(guild_id, known.id, guest.id)
        async with self._locks.of(guild_id), self._db.transaction() as tx:
            directory = await Directory.read(tx, guild_id)
            if directory.get(guest.id) != guest or directory.of_account(member.id):
                raise Refused(
                    "The roster has just changed, so nothing was done. Press **Link account** again."
                )
            account_id = await players.save_account(tx, guild_id, *member)
            directory.rows[account_id] = PlayerRow(account_id, None, *member, None, account_id)
            player = await self._join(tx, directory, account_id, guest.id)
        await self._board.catch_up(guild_id)
        return player

    async def unlink(self, guild_id: int, player_id: int) -> Player:
        """Undo a link, and return the guest. The account keeps only what it played as itself."""
        directory = await Directory.read(self._db, guild_id)
        player = directory.get(player_id)
        if (row_id := _linked_row(directory, player)) is None:
            raise Refused(f"{escape(player.name)} is not linked to an account, so nothing has changed.")
        rest, parted = await self.part(guild_id, row_id)
        return rest if parted.user_id else parted

    async def part(self, guild_id: int, row_id: int) -> tuple[Player, Player]:
        """Undo the link or merge that joined a row to a player. Returns that player, then the row's own."""
        async with self._locks.of(guild_id), self._db.transaction() as tx:
            directory = await Directory.read(tx, guild_id)
            directory.get(row_id)  # Refuses a player who has gone.
            if (joined_to := directory.rows[row_id].joined_to) is None:
                raise Refused("That has been undone already, so nothing has changed.")
            seasons = await cards.seasons_of_person(tx, directory.person_of(row_id))
            found = await read_nights(tx, guild_id, seasons)
            hidden = [nights.hidden_cards(night, directory.person_of) for night in found]
            player = await self._join(tx, directory, row_id, None)
            for night, before in zip(found, hidden, strict=True):
                if nights.hidden_cards(night, directory.person_of) > before:
                    raise Refused(
                        f"That would leave one player with two cards for {full_date(night.day)}. "
                        "Undo the later merge first."
                    )
        await self._board.catch_up(guild_id)
        return directory.of_row(joined_to), player

    async def erase_guest(self, guild_id: int, player_id: int) -> None:
        async with self._locks.of(guild_id), self._db.transaction() as tx:
            if (player := (await Directory.read(tx, guild_id)).get(player_id)).user_id:
                raise Refused("A member erases themselves, with `/cribbage forget-me`.")
            for event in await self._events.of_person(tx, player.person_id):
                if event.open and event.find(player) in event.present:
                    raise Refused(
                        f"{escape(player.name)} is in event {event.id}. "
                        "Take them out with `/cribbage-event remove` first."
                    )
            await erasing.list_names(tx, guild_id, player.person_id)
            game_ids = await self._erase(tx, guild_id, player.person_id)
        await self._reload_tables(game_ids)
        await self._board.catch_up(guild_id)

    async def erase_again(self, tx: Transaction, was_erased: erasing.WasErased) -> None:
        """After a restore, erase the guests erased since the backup, and part anyone joined to them."""
        for guild_id in await players.servers_with_spellings(tx):
            directory = await Directory.read(tx, guild_id)
            erased = erasing.erased_since(directory, was_erased)
            for row in list(directory.rows.values()):
                if row.joined_to and (row.id in erased) != (row.joined_to in erased):
                    await self._join(tx, directory, row.id, None)
            for player in {directory.of_row(row_id) for row_id in erased}:
                # `Privacy.catch_up` erases accounts, after this.
                if not player.user_id:
                    await self._erase(tx, guild_id, player.person_id)

    async def _erase(self, tx: Transaction, guild_id: int, person_id: int) -> list[int]:
        await self._events.erase(tx, person_id)
        return await erasing.erase(tx, guild_id, person_id, self._now())

    async def _join(
        self, tx: Transaction, directory: Directory, row_id: int, joined_to: int | None
    ) -> Player:
        """Join a row to another, or with None part it. Then update both people's ratings, entries, boards."""
        guild_id, other_id = directory.guild_id, joined_to or directory.rows[row_id].joined_to or 0
        moved = await directory.join(tx, row_id, joined_to)
        row = directory.rows[row_id]
        if row.user_id and not (joined_to or row.name) and await players.in_use(tx, row_id):
            # An unlinked account that has entries or cards of its own needs its own place on the roster.
            await directory.add_member(tx, Person(row.user_id, row.account_name or ""))
        await directory.free_members_names(tx)
        await self._results.accounts_changed(tx, guild_id, moved)
        for person_id in {directory.person_of(row_id), directory.person_of(other_id)}:
            await cards.drop_ended_merges(tx, person_id)
            await self._events.changed(tx, person_id, moved)
            await self._board.outdate(tx, guild_id, await cards.seasons_of_person(tx, person_id))
        return directory.of_row(row_id)

    async def _require_one_person(self, source: Source, first: Player, second: Player) -> None:
        """Refuse to join two players who cannot be the same person."""
        if first.person_id == second.person_id:
            raise Refused("That is the same player. Name the other one.")
        if first.user_id and second.user_id:
            raise Refused(f"{_both(first, second)} each have an account, and a player can have only one.")
        for event in await self._events.of_person(source, first.person_id):
            entries = [entrant for player in (first, second) if (entrant := event.find(player))]
            if len(entries) < 2:
                continue
            if all(map(event.has_played, entries)):
                raise Refused(
                    f"{_both(first, second)} both played in event {event.id}, so they stay two players."
                )
            if event.open and all(event.has_played(entrant) or not entrant.withdrawn for entrant in entries):
                raise Refused(
                    f"{_both(first, second)} are both in event {event.id}. "
                    "Take out the one that has not played."
                )


def _linked_row(directory: Directory, player: Player) -> int | None:
    """The row that Unlink detaches: the account's if it joined a guest, or else the one joined name."""
    if not player.user_id:
        return None
    if directory.rows[player.person_id].joined_to:
        return player.person_id
    joined = [row.id for row in directory.parts(player) if row.joined_to == player.person_id]
    return joined[0] if len(joined) == 1 else None


def _card_of(night: ClubNight, player: Player, directory: Directory) -> NightCard | None:
    for held in reversed(nights.cards_by_row(night, directory.person_of)):
        if held.card and directory.person_of(held.player_id) == player.person_id:
            return held
    return None


def _both(first: Player, second: Player) -> str:
    return f"{escape(first.name)} and {escape(second.name)}"
