"""What exists on the loopback Discord: people, servers, channels and messages."""

import itertools
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from discord import Permissions

from bot.delivery.access import NEEDED

Json = dict[str, Any]

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAx.loopback.not-a-real-token-and-never-was"
BOT_ID = 100000000000000001
EPHEMERAL, LOADING, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
ACTION_ROW, BUTTON, TEXT = 1, 2, 10
USUAL_PERMISSIONS = NEEDED.value
_EPOCH = 1420070400
_COMMAND_LINK = re.compile(r"</([a-z -]+):\d+>(?: `([^`\n]+)`)?")


class Button(NamedTuple):
    label: str
    custom_id: str
    enabled: bool


@dataclass(eq=False, slots=True)
class User:
    id: int
    name: str
    admin: bool = False
    takes_dms: bool = True
    shares_a_server: bool = True


@dataclass(eq=False, slots=True)
class Guild:
    id: int
    has_bot: bool = True
    channels: list["Channel"] = field(default_factory=list)
    # Whoever has used the bot here.
    members: set[int] = field(default_factory=set)
    # Its scheduled events.
    calendar: dict[int, Json] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Channel:
    """A server's text channel, a thread under its `parent`, the bot's DM with its `recipient`, or a DM
    `between` people."""

    id: int
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    between: tuple[User, ...] = ()
    # The bot's. A thread has its parent's.
    permissions: int = USUAL_PERMISSIONS
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    takes_uploads: bool = True
    # A private thread is closed to the bot unless it is one of the members.
    private: bool = False
    # Who has a thread in their list: those who were added to it, or mentioned in it.
    members: set[int] = field(default_factory=set)
    # Oldest first.
    messages: dict[int, "Message"] = field(default_factory=dict)
    # What people have said in it, which is not among those.
    chat: list[Json] = field(default_factory=list)
    # Deleting a message does not put it back.
    last_message_id: int = 0
    # Told of each message that is posted or edited.
    watchers: list[Callable[["Message"], None]] = field(default_factory=list)

    @property
    def allowed(self) -> Permissions:
        return Permissions((self.parent or self).permissions)

    @property
    def owner_id(self) -> int:
        """The server's id, or for a DM the person's."""
        return (self.guild or self.recipient or self.between[0]).id

    @property
    def tokens_only(self) -> bool:
        """Whether the bot is not here, and is reached through someone's own installation."""
        return bool(self.between or (self.guild and not self.guild.has_bot))

    @property
    def public(self) -> list["Message"]:
        return [message for message in self.messages.values() if message.only_for is None]


@dataclass(eq=False, slots=True)
class Message:
    id: int
    channel: Channel = field(repr=False)
    created_at: float
    only_for: User | None = None
    flags: int = 0
    content: str = ""
    components: list[Json] = field(default_factory=list)
    # Each file's name and size.
    files: dict[str, int] = field(default_factory=dict)
    file_ids: dict[str, int] = field(default_factory=dict)
    edits: int = 0
    # The times of its edits since it was an hour old.
    old_edits: list[float] = field(default_factory=list)
    # Whether an interaction's token sent it.
    by_token: bool = False
    # What a notification of it said, and the people and roles that it mentioned. Edits change neither.
    notification: str = ""
    pinged: frozenset[int] = frozenset()
    silent: bool = False
    # As a person reads them.
    text: str = ""
    buttons: list[Button] = field(default_factory=list)

    def show(self, content: str, components: list[Json]) -> None:
        self.content, self.components, parts = content, components, list(walk(components))
        self.text = _visible(content or "\n".join(part["content"] for part in parts if part["type"] == TEXT))
        self.buttons = [
            Button(_visible(part.get("label", "")), part.get("custom_id", ""), not part.get("disabled"))
            for part in parts
            if part["type"] == BUTTON and "url" not in part
        ]


def _visible(text: str) -> str:
    """With command links as they were written, and without the mark that keeps a suit from being an emoji."""
    unlinked = _COMMAND_LINK.sub(lambda link: f"`/{' '.join(filter(None, link.groups()))}`", text)
    return unlinked.replace("\ufe0e", "")


def walk(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])


class World:
    def __init__(self) -> None:
        self.users: dict[int, User] = {}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self._dms: dict[int, Channel] = {}
        self.clock: Callable[[], float] = time.monotonic
        # Whether an edit that lists no files loses those that the message has. Sources disagree.
        self.edits_drop_files = False
        self._skipped = 0.0
        self._guild_ids = itertools.count(10**11)
        self._last_id = 0

    def now(self) -> float:
        return self.clock() + self._skipped

    def skip(self, seconds: float) -> None:
        """Age every token, nonce and message. The bot's own clock is not moved."""
        self._skipped += seconds

    def new_id(self) -> int:
        """Ids rise, and tell when they were made."""
        self._last_id = max(self._last_id + 1, int((time.time() - _EPOCH) * 1000) << 22)
        return self._last_id

    def add_user(self, name: str, *, admin: bool = False) -> User:
        user = User(self.new_id(), name, admin)
        self.users[user.id] = user
        return user

    def add_guilds(self, count: int) -> list[Guild]:
        """Servers with one channel each, dealt out to the shards in turn."""
        guilds = [Guild(next(self._guild_ids) << 22) for _ in range(count)]
        for guild in guilds:
            self.guilds[guild.id] = guild
            self.add_channel(guild)
        return guilds

    def add_channel(self, guild: Guild) -> Channel:
        channel = Channel(self.new_id(), guild)
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        return channel

    def add_thread(self, parent: Channel, thread_id: int | None = None) -> Channel:
        thread = Channel(thread_id or self.new_id(), parent.guild, parent)
        self.channels[thread.id] = thread
        return thread

    def add_conversation(self, *people: User) -> Channel:
        """A DM between two people, or a group DM."""
        channel = Channel(self.new_id(), between=people)
        self.channels[channel.id] = channel
        return channel

    def dm(self, user: User) -> Channel:
        if user.id not in self._dms:
            channel = Channel(self.new_id(), recipient=user)
            self._dms[user.id] = self.channels[channel.id] = channel
        return self._dms[user.id]
