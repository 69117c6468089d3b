"""A table's policy: all that differs between tables because of where and why they were opened."""

from enum import Enum, auto
from typing import NamedTuple

from bot.runtime.places import PlaceKind


class Where(Enum):
    """Where the table is shown. Hands always go to their holders alone."""

    IN_SERVER = auto()
    # In each player's DM with the bot, and nowhere public.
    IN_DMS = auto()
    # In a DM between people or a server without the bot, which it reaches only through interaction tokens.
    BY_TOKENS = auto()


class Counts(Enum):
    """Whose ratings and leaderboards the result reaches."""

    IN_SERVER = auto()
    IN_OPEN_CLUB = auto()
    NOWHERE = auto()


class Late(Enum):
    """What happens to someone who is reminded and stays away."""

    # The others may hand the seat to the computer.
    STAND_IN = auto()
    FORFEIT = auto()


class Rematch(Enum):
    BY_PLAYERS = auto()
    # No rematch: the event decides who plays next.
    NONE = auto()


class Policy(NamedTuple):
    # Stored with each table, so a policy's name must never change.
    name: str
    shown: Where
    counts: Counts
    late: Late = Late.STAND_IN
    rematch: Rematch = Rematch.BY_PLAYERS
    # Whether the bot seated its players. They did not open it, so they may not be looking when it starts.
    paired: bool = False
    # Whether a holiday stops the clock of a relaxed game.
    holidays: bool = True


SERVER = Policy("server", Where.IN_SERVER, Counts.IN_SERVER)
EVENT = Policy(
    "event", Where.IN_SERVER, Counts.IN_SERVER, Late.FORFEIT, Rematch.NONE, paired=True, holidays=False
)
BOT_DM = Policy("bot-dm", Where.IN_DMS, Counts.NOWHERE)
CONVERSATION = Policy("tokens", Where.BY_TOKENS, Counts.NOWHERE)
STRANGERS = Policy("open-club", Where.IN_DMS, Counts.IN_OPEN_CLUB, Late.FORFEIT, paired=True)

BY_NAME = {policy.name: policy for policy in (SERVER, EVENT, BOT_DM, CONVERSATION, STRANGERS)}
# For a table that someone opens, by where they are.
OPENED_IN = {PlaceKind.SERVER: SERVER, PlaceKind.BOT_DM: BOT_DM, PlaceKind.TOKENS: CONVERSATION}


class Place(NamedTuple):
    """Where a table is opened, and under which policy."""

    policy: Policy
    guild_id: int
    channel_id: int
    thread_id: int | None = None
    # False for a table with no public message, which is shown only in DMs and private panels.
    listed: bool = True
