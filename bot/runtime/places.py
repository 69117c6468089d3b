"""Where a table is, what opened it, and where its cards come from."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

# The `guild_id` of a table that belongs to no server of the bot's.
NO_SERVER = 0
# The `guild_id` of the open club's games, players and dailies. No server's id is negative.
OPEN_CLUB = -1


class PlaceKind(StrEnum):
    """Where an interaction comes from."""

    SERVER = "server"
    # The bot's own DM with the one person at the table.
    BOT_DM = "bot-dm"
    # A DM between people, or a server without the bot: it can speak there only through interaction tokens.
    TOKENS = "tokens"


class Origin(NamedTuple):
    """The event that opened a table, and its number for the game. A table from a lobby has no origin."""

    event_id: int
    number: int
    # By seat, like "Game 4 of 9". They hold no person's name, so erasing someone need not touch them.
    captions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class DealSource:
    """Tables with the same seed and nonce get the same cards. `sealed` keeps them secret after the game."""

    seed: str = field(repr=False)
    nonce: str
    sealed: bool = False
