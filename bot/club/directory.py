"""One server's roster as it stands, and who a name means on it."""

from dataclasses import dataclass, field
from itertools import count
from typing import Self

from bot.club import names
from bot.club.model import Player
from bot.players.people import FORGOTTEN, Person
from bot.runtime.errors import Refused
from bot.runtime.text import MAX_NAME, escape, printable
from db import Transaction
from db.club import players as rows
from db.reading import Source

MOST_GUESTS = 1000


@dataclass(slots=True)
class Directory:
    """No two players' names look alike. Its changes are saved in the transaction that it was read in."""

    guild_id: int
    players: dict[int, Player]
    # Each player's id, by the key of every name that an organiser has given them.
    spellings: dict[str, int]
    # By the look and by the key of each player's name. It is filled when it is first needed.
    _index: dict[str, Player] = field(default_factory=dict, compare=False)

    @classmethod
    async def read(cls, source: Source, guild_id: int) -> Self:
        players = {
            row["id"]: Player(row["id"], row["name"], row["user_id"])
            for row in await rows.of_server(source, guild_id)
            if row["erased_in"] is None
        }
        spellings = await rows.spellings(source, guild_id)
        return cls(guild_id, players, {key: owner for key, owner in spellings.items() if owner in players})

    def get(self, player_id: int) -> Player:
        if player_id not in self.players:
            raise Refused("That player is no longer on the roster. `/cribbage-club players` shows who is.")
        return self.players[player_id]

    def spelt(self, name: str) -> Player | None:
        """Anyone can take any name on Discord, so only an organiser's spelling settles who is meant."""
        return self.players.get(self.spellings.get(names.key(name), 0))

    def named_by_organiser(self, player: Player) -> bool:
        return player.id in self.spellings.values()

    def of_account(self, user_id: int) -> Player | None:
        return next((player for player in self.players.values() if player.user_id == user_id), None)

    def look_alike(self, name: str) -> Player | None:
        self._index = self._index or {form: one for one in self.players.values() for form in _forms(one.name)}
        return self.spelt(name) or next(filter(None, map(self._index.get, _forms(name))), None)

    def near(self, name: str) -> list[Player]:
        return [player for player in self.players.values() if names.near(name, player.name)]

    async def add_guest(self, tx: Transaction, name: str, import_id: int | None = None) -> Player:
        await self.make_room(tx, name)
        player = await self._add(tx, name, None, import_id)
        await self.spell(tx, player, name, import_id)
        return player

    async def add_member(self, tx: Transaction, member: Person, import_id: int | None = None) -> Player:
        """Their player, who is added under their name on Discord if they have none."""
        known = self.of_account(member.id)
        return known or await self._add(tx, self._free(printable(member.name)), member.id, import_id)

    async def spell(self, tx: Transaction, player: Player, name: str, import_id: int | None = None) -> None:
        self.spellings.setdefault(names.key(name), player.id)
        await rows.spell(tx, self.guild_id, names.key(name), player.id, import_id)

    async def save(self, tx: Transaction, player: Player) -> Player:
        self.players[player.id] = player
        self._index.clear()
        await rows.update(tx, player.id, player.name, player.user_id)
        return player

    async def make_room(self, tx: Transaction, name: str, owner: Player | None = None) -> None:
        """A member who chose this name for themselves gives way to it. Anyone else's is refused."""
        if (holder := self.look_alike(name)) is None or holder == owner:
            return
        if self.named_by_organiser(holder):
            raise Refused(
                f"{escape(name)} would pass for {escape(holder.name)}, who is on the roster. "
                "If they are two people, add an initial or a surname."
            )
        await self.save(tx, holder._replace(name=self._free(holder.name)))

    def require_room(self, more: int) -> None:
        if more and more + sum(not player.user_id for player in self.players.values()) > MOST_GUESTS:
            raise Refused(f"A roster takes {MOST_GUESTS:,} guests at most. Erase or merge some first.")

    async def _add(self, tx: Transaction, name: str, user_id: int | None, import_id: int | None) -> Player:
        player = Player(await rows.add(tx, self.guild_id, user_id, name, import_id), name, user_id)
        self.players[player.id] = player
        self._index |= dict.fromkeys(_forms(name), player) if self._index else {}
        return player

    def _free(self, name: str) -> str:
        numbered = (name if number == 1 else f"{name[: MAX_NAME - 6]} ({number})" for number in count(1))
        return next(
            one for one in numbered if not self.look_alike(one) and names.look(one) != names.look(FORGOTTEN)
        )


def _forms(name: str) -> tuple[str, str]:
    return names.look(name), f"={names.key(name) or name}"
