"""One server's roster as it stands, and who a name means on it."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple, Self

from bot.players import names
from bot.players.people import FORGOTTEN, Person, Player
from bot.runtime.errors import Refused
from bot.runtime.text import MAX_NAME, escape, printable
from db import Transaction, hashing
from db import players as stored
from db.reading import Source

MOST_GUESTS = 1000
_HASHED = "#"


class PlayerRow(NamedTuple):
    """A row of `players`. Link and Merge join one row to another, and the top row names the person."""

    id: int
    name: str | None
    user_id: int | None
    account_name: str | None
    joined_to: int | None
    person_id: int
    removed: bool = False
    erased_at: float | None = None
    erased_in: int | None = None
    member: bool = False


class Directory:
    """A server's rows of `players`, read at once, with the names that find each.

    No two names in it look alike. Pass its methods the transaction that it was read in:

        directory = await Directory.read(tx, guild_id)
        player = directory.spelt("Doe, Jo") or directory.of_row(await directory.add_guest(tx, "Jo Doe"))
    """

    def __init__(
        self, guild_id: int, rows: Iterable[PlayerRow], spellings: Iterable[tuple[str, int]], secret: str
    ) -> None:
        self.guild_id = guild_id
        self.rows = {row.id: row for row in rows}
        self._secret = secret
        # The rows that each key finds, oldest first. Only those of erased players share a key.
        self._spelt: defaultdict[str, list[int]] = defaultdict(list)
        self._keys: defaultdict[int, list[str]] = defaultdict(list)
        for key, row_id in spellings:
            self._note_spelling(key, row_id)
        # Each row's id under both `_forms` of its name. It is filled when it is first needed.
        self._looks: dict[str, int] = {}

    @classmethod
    async def read(cls, source: Source, guild_id: int) -> Self:
        rows = [PlayerRow(*row) for row in await stored.of_roster(source, guild_id)]
        spellings = [(row["key"], row["player_id"]) for row in await stored.spellings(source, guild_id)]
        return cls(guild_id, rows, spellings, await hashing.own_key(source))

    @property
    def players(self) -> list[Player]:
        """Everyone on the roster, once."""
        return [self.of_row(row.id) for row in self.rows.values() if row.name and not row.joined_to]

    def of_row(self, row_id: int) -> Player:
        """The person that any row is a part of, under the id and the name of their top row."""
        top = self.rows[row_id]
        while top.joined_to:
            top = self.rows[top.joined_to]
        return Player(top.id, top.name or FORGOTTEN, self.rows[top.person_id].user_id, top.person_id)

    def get(self, row_id: int) -> Player:
        """`of_row` for an id from a button, which is refused if that player has gone."""
        if row_id not in self.rows or self.is_erased(row_id):
            raise Refused("That player is no longer on the roster. `/cribbage-club players` shows who is.")
        return self.of_row(row_id)

    def person_of(self, row_id: int) -> int:
        return self.rows[row_id].person_id if row_id in self.rows else row_id

    def is_erased(self, row_id: int) -> bool:
        return row_id in self.rows and self.rows[row_id].erased_at is not None

    def parts(self, player: Player) -> list[PlayerRow]:
        return [row for row in self.rows.values() if row.person_id == player.person_id]

    def keys_of(self, row_id: int) -> list[str]:
        """The `names.key` of each name that an organiser has given a row, oldest first."""
        return self._keys.get(row_id, [])

    def row_spelt(self, name: str) -> int | None:
        """The row to which an organiser gave this name. Discord names never count: anyone can take any."""
        return next(iter(self._spelt.get(names.key(name), ())), None)

    def spelt(self, name: str) -> Player | None:
        return self.of_row(row_id) if (row_id := self.row_spelt(name)) else None

    def erased_as(self, name: str) -> list[PlayerRow]:
        """The erased rows that had this name, oldest first."""
        return [self.rows[row_id] for row_id in self._spelt.get(self.hashed(names.key(name)), ())]

    def hashed(self, key: str) -> str:
        """What an erased row keeps of a spelling: enough to know it again, and not enough to read it."""
        return _HASHED + hashing.keyed_hash(self._secret, "spelling", self.guild_id, key)

    def named_by_organiser(self, player: Player) -> bool:
        return bool(self.keys_of(player.id))

    def of_account(self, user_id: int) -> Player | None:
        return next((self.of_row(row.id) for row in self.rows.values() if row.user_id == user_id), None)

    def member_called(self, name: str) -> Player | None:
        """A player whose account has this name on Discord."""
        key = names.key(name)
        rows = (row for row in self.rows.values() if row.account_name and names.key(row.account_name) == key)
        return next((self.of_row(row.id) for row in rows), None)

    def look_alike(self, name: str) -> Player | None:
        return self.of_row(row_id) if (row_id := self._row_like(name)) else None

    def near(self, name: str) -> list[Player]:
        return [player for player in self.players if names.near(name, player.name)]

    def require_room(self, more: int) -> None:
        if more and more + sum(not player.user_id for player in self.players) > MOST_GUESTS:
            raise Refused(f"A roster takes {MOST_GUESTS:,} guests at most. Erase or merge some first.")

    async def add_guest(
        self, tx: Transaction, name: str, import_id: int | None = None, same_as: Player | None = None
    ) -> int:
        """The id of a new row. With `same_as`, it is another name of that player."""
        if same_as is None:
            await self._make_room(tx, name, None)
        joined_to = same_as.id if same_as else None
        row_id = await stored.add_guest(tx, self.guild_id, name, import_id, joined_to)
        self._put(PlayerRow(row_id, name, None, None, joined_to, same_as.person_id if same_as else row_id))
        await self._spell(tx, row_id, name)
        return row_id

    async def add_member(self, tx: Transaction, member: Person, import_id: int | None = None) -> Player:
        """Put an account on the roster. It has its name on Discord until an organiser gives another."""
        row_id = await stored.save_account(tx, self.guild_id, member.id, member.name)
        row = self.rows.get(row_id) or PlayerRow(row_id, None, member.id, member.name, None, row_id)
        if row.name is None or import_id is None:
            await stored.set_import(tx, row_id, import_id)
        self.rows[row_id] = row
        if not (row.joined_to or self.keys_of(row_id)):
            await self._set_name(tx, row_id, self._free(printable(member.name), row_id))
        return self.of_row(row_id)

    async def rename(self, tx: Transaction, player: Player, name: str) -> None:
        """Rename a player. The old name still finds them, for old files, unless this undoes a rename."""
        await self._make_room(tx, name, player)
        keys, old, new = self.keys_of(player.id), names.key(player.name), names.key(name)
        if old in keys and new in keys[: keys.index(old)]:
            await stored.unspell(tx, old, player.id)
        if self.row_spelt(name) is None:
            await self._spell(tx, player.id, name)
        await self._set_name(tx, player.id, name)
        await stored.set_import(tx, player.id, None)

    async def join(self, tx: Transaction, row_id: int, joined_to: int | None) -> list[int]:
        """Join a row to another, or with None part it again. Returns the rows whose person that changes."""
        await stored.set_joined(tx, row_id, joined_to)
        self.rows[row_id] = self.rows[row_id]._replace(joined_to=joined_to)
        people: defaultdict[int, list[PlayerRow]] = defaultdict(list)
        for row in self.rows.values():
            people[self.of_row(row.id).id].append(row)
        moved = []
        for top_id, parts in people.items():
            person_id = next((row.id for row in parts if row.user_id), top_id)
            changed = [row for row in parts if row.person_id != person_id and row.erased_at is None]
            if changed:
                await stored.set_person(tx, (row.id for row in changed), person_id)
                self.rows |= {row.id: row._replace(person_id=person_id) for row in changed}
                moved += [row.id for row in changed]
        return moved

    async def free_members_names(self, tx: Transaction) -> None:
        """Give members their own names where free, or else a numbered one like `Jo Doe (2)`."""
        for row in list(self.rows.values()):
            if row.name and row.account_name and not (row.joined_to or self.keys_of(row.id)):
                await self._set_name(tx, row.id, self._free(printable(row.account_name), row.id))

    async def _make_room(self, tx: Transaction, name: str, owner: Player | None) -> None:
        """Free a name for use. A member who chose it on Discord is renumbered; any other clash is refused."""
        holder = self._row_like(name)
        if holder is None or (owner and self.person_of(holder) == owner.person_id):
            return
        if self.keys_of(holder):
            raise Refused(
                f"{escape(name)} would pass for {escape(self.of_row(holder).name)}, who is on the roster. "
                "If they are two people, add an initial or a surname."
            )
        await self._set_name(tx, holder, self._free(self.rows[holder].name or name, None))

    def _row_like(self, name: str) -> int | None:
        if not self._looks:
            # A name that an organiser gave comes last, and so wins.
            rows = sorted(self.rows.values(), key=lambda row: (bool(self.keys_of(row.id)), -row.id))
            self._looks = {form: row.id for row in rows for form in _forms(row.name)}
        return self.row_spelt(name) or next(filter(None, map(self._looks.get, _forms(name))), None)

    def _free(self, name: str, person_id: int | None) -> str:
        """The name, numbered if it would pass for anyone's but this person's."""
        for number in count(1):
            form = name if number == 1 else f"{name[: MAX_NAME - 6]} ({number})"
            holder = self._row_like(form)
            taken = holder is not None and self.person_of(holder) != person_id
            if not taken and names.look(form) != names.look(FORGOTTEN):
                break
        return form

    async def _set_name(self, tx: Transaction, row_id: int, name: str) -> None:
        if name != self.rows[row_id].name:
            await stored.set_name(tx, row_id, name)
            self._looks.clear()
            self._put(self.rows[row_id]._replace(name=name))

    async def _spell(self, tx: Transaction, row_id: int, name: str) -> None:
        await stored.spell(tx, self.guild_id, names.key(name), row_id)
        self._note_spelling(names.key(name), row_id)

    def _note_spelling(self, key: str, row_id: int) -> None:
        self._spelt[key].append(row_id)
        self._keys[row_id].append(key)

    def _put(self, row: PlayerRow) -> None:
        self.rows[row.id] = row
        if self._looks:
            self._looks |= dict.fromkeys(_forms(row.name), row.id)


def _forms(name: str | None) -> tuple[str, ...]:
    """How a name looks and how it is spelt. The `=` keeps the two apart in one dictionary."""
    return (names.look(name), f"={names.key(name) or name}") if name else ()
