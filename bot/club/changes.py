"""Changing who a player is: renaming, merging, linking to an account, and erasing."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from bot.club import names, nights
from bot.club.directory import Directory
from bot.club.honours import Honours
from bot.club.model import Earned, Player, full_date
from bot.club.seasons import rewrite_boards
from bot.events.model import Event, State
from bot.events.store import EventStore
from bot.players.people import FORGOTTEN, Person
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from db import Database, Row, Transaction, erasures, events
from db.club import cards, players
from db.reading import Source
from db.standings import listings, results


class Record(NamedTuple):
    """A player with all their seasons. `near` are those who may be the same person."""

    player: Player
    nights: int
    near: list[Player]
    # Whether they have a name, and perhaps cards, apart from their account.
    separable: bool


class RosterChanges:
    def __init__(self, db: Database, store: EventStore, honours: Honours) -> None:
        self._db = db
        self._store = store
        self._honours = honours

    async def record(self, guild_id: int, player_id: int) -> Record:
        directory = await Directory.read(self._db, guild_id)
        player = directory.get(player_id)
        played = sum(bool(earned.card) for earned in nights.counted(await _earned(self._db, player)))
        near = [one for one in directory.near(player.name.partition(" (")[0]) if one != player]
        return Record(player, played, near, directory.named_by_organiser(player))

    async def rename(self, guild_id: int, player_id: int, text: str) -> Player:
        """The old name stays as another spelling, so that old files still find them."""
        name = names.tidy(text)
        async with self._db.transaction() as tx:
            directory = await Directory.read(tx, guild_id)
            player = directory.get(player_id)
            await directory.make_room(tx, name, player)
            return await self._settle(tx, directory, player._replace(name=name))

    async def merge(self, guild_id: int, gone_id: int, kept_id: int) -> Player:
        async with self._db.transaction() as tx:
            directory = await Directory.read(tx, guild_id)
            return await self._merge(tx, directory, directory.get(gone_id), directory.get(kept_id))

    async def check_merge(self, guild_id: int, gone_id: int, kept_id: int) -> tuple[Player, Player]:
        directory = await Directory.read(self._db, guild_id)
        gone, kept = directory.get(gone_id), directory.get(kept_id)
        await _require_one_person(self._db, self._store, directory, gone, kept)
        return gone, kept

    async def link(self, guild_id: int, player_id: int, member: Person) -> Player:
        """Give a guest an account. What that account has already earned joins theirs."""
        async with self._db.transaction() as tx:
            directory = await Directory.read(tx, guild_id)
            if (player := directory.get(player_id)).user_id:
                raise Refused(f"{escape(player.name)} already has an account.")
            if (known := directory.of_account(member.id)) and directory.named_by_organiser(known):
                raise Refused(
                    f"That account is {escape(known.name)} on the roster. For one person, use **Merge**."
                )
            await listings.add_name(tx, guild_id, *member)
            return await self._merge(tx, directory, await directory.add_member(tx, member), player)

    async def unlink(self, guild_id: int, player_id: int) -> Player:
        """The account takes the events that it entered, and the player keeps the rest."""
        async with self._db.transaction() as tx:
            directory = await Directory.read(tx, guild_id)
            player = directory.get(player_id)
            entered = await events.entered_by(tx, player.user_id or 0, only_open=False)
            own = [await self._store.load(row["id"], tx) for row in entered if row["guild_id"] == guild_id]
            player = await self._settle(tx, directory, player._replace(user_id=None))
            await self._honours.recount(tx, own)
            await _rewrite_boards_of(tx, guild_id, player)
            return player

    async def erase_guest(self, guild_id: int, player_id: int) -> None:
        async with self._db.transaction() as tx:
            directory = await Directory.read(tx, guild_id)
            if (player := directory.get(player_id)).user_id:
                raise Refused("A member erases themselves, with `/cribbage forget-me`.")
            for entry in await _guest_entries(tx, directory, player):
                if (
                    entry["open"]
                    and not (await self._store.load(entry["event_id"], tx)).entrant(entry["number"]).withdrawn
                ):
                    raise Refused(
                        f"{escape(player.name)} is in event {entry['event_id']}. "
                        "Take them out with `/cribbage-event remove` first."
                    )
            for key in (key for key, known in directory.spellings.items() if known == player.id):
                await erasures.add(tx, f"guest {guild_id} {key}")
            await self._erase(tx, directory, player)

    async def erase_guests_again(self, tx: Transaction, erased: Callable[[str], bool]) -> None:
        """They are known by their spellings, because a restore can give a player another number."""
        for guild_id, key, player_id in await players.all_spellings(tx):
            if erased(f"guest {guild_id} {key}"):
                directory = await Directory.read(tx, guild_id)
                if key in directory.spellings and not directory.get(player_id).user_id:
                    await self._erase(tx, directory, directory.get(player_id))

    async def forget(self, tx: Transaction, user_id: int) -> None:
        for guild_id in await players.servers_of(tx, user_id):
            directory = await Directory.read(tx, guild_id)
            if player := directory.of_account(user_id):
                await self._erase(tx, directory, player)

    async def _merge(self, tx: Transaction, directory: Directory, gone: Player, kept: Player) -> Player:
        await _require_one_person(tx, self._store, directory, gone, kept)
        await players.merge(tx, gone.id, kept.id)
        directory = await Directory.read(tx, directory.guild_id)
        kept = await self._settle(tx, directory, kept._replace(user_id=kept.user_id or gone.user_id))
        await _rewrite_boards_of(tx, directory.guild_id, kept)
        return kept

    async def _settle(self, tx: Transaction, directory: Directory, player: Player) -> Player:
        """Save a player, and carry their name to the events that they entered as a guest."""
        await directory.spell(tx, await directory.save(tx, player), player.name)
        entries = await _guest_entries(tx, directory, player)
        # A finished event is not drawn again for this.
        await players.rename_entries(tx, [entry for entry in entries if not entry["open"]], player.name)
        await self._enter_as(
            tx, [entry for entry in entries if entry["open"]], player, guest=not player.user_id
        )
        return player

    async def _erase(self, tx: Transaction, directory: Directory, player: Player) -> None:
        guild_id, entries = directory.guild_id, await _guest_entries(tx, directory, player)
        await self._enter_as(tx, entries, Player(0, FORGOTTEN), guest=False)
        removed = await listings.is_removed(tx, guild_id, player.board_id)
        await players.erase(tx, player.id, FORGOTTEN, 0 if removed else await results.season(tx, guild_id))
        await _rewrite_boards_of(tx, guild_id, player)

    async def _enter_as(
        self, tx: Transaction, entries: Iterable[Row], player: Player, *, guest: bool
    ) -> None:
        def change(event: Event, number: int) -> Event:
            return event.with_entrant(number, name=player.name, user_id=player.user_id, guest=guest)

        for entry in entries:
            await self._store.change_in(tx, entry["event_id"], partial(change, number=entry["number"]))


async def _earned(source: Source, player: Player) -> list[Earned]:
    return [*map(Earned.from_row, await cards.of_player(source, player.id))]


async def _rewrite_boards_of(tx: Transaction, guild_id: int, player: Player) -> None:
    await rewrite_boards(tx, guild_id, (earned.season for earned in await _earned(tx, player)))


async def _guest_entries(source: Source, directory: Directory, player: Player) -> list[Row]:
    entries = await players.guest_entries(source, directory.guild_id)
    return [entry for entry in entries if directory.spellings.get(names.key(entry["name"])) == player.id]


async def _require_one_person(
    source: Source, store: EventStore, directory: Directory, one: Player, other: Player
) -> None:
    both = f"{escape(one.name)} and {escape(other.name)}"
    if one == other:
        raise Refused("That is the same player. Name the other one.")
    if one.user_id and other.user_id:
        raise Refused(f"{both} each have an account, and a player can have only one.")
    entered = []
    for player in (one, other):
        as_member = await events.entered_by(source, player.user_id or 0, only_open=False)
        as_guest = await _guest_entries(source, directory, player)
        entered.append({row["id"] for row in as_member} | {row["event_id"] for row in as_guest})
    for event_id in entered[0] & entered[1]:
        event = await store.load(event_id, source)
        sides = {side for game in event.fixtures if game.state is not State.VOID for side in game.sides}
        played = {
            directory.of_account(entrant.user_id) if entrant.user_id else directory.spelt(entrant.name)
            for entrant in event.entrants
            if event.side_of(entrant) in sides
        }
        if {one, other} <= played:
            raise Refused(f"{both} both played in event {event_id}, so they stay two players.")
        if event.open:
            raise Refused(f"{both} are both in event {event_id}. Take one out, and try again after it.")
    own = {(earned.import_id, earned.day): earned for earned in await _earned(source, one)}
    for earned in await _earned(source, other):
        if earned.import_id and own.get((earned.import_id, earned.day), earned).card != earned.card:
            raise Refused(f"{both} each have a card for {full_date(earned.day)}, so they stay two players.")
