"""The WebSocket side: shards, heartbeats, resuming and identifying again."""

import asyncio
import json
import secrets
import zlib
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module

from aiohttp import WSMsgType, web

from tests.process.loopback import wire
from tests.process.loopback.world import TOKEN, Channel, Guild, Json, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = (
    0,
    1,
    2,
    6,
    7,
    9,
    10,
    11,
)
BAD_TOKEN, SHARDING_REQUIRED, DISALLOWED_INTENTS = 4004, 4011, 4014
# Members, presences and the text of messages.
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15
GUILD_MESSAGES = 1 << 9
GUILDS_A_SHARD = 2500
# How many events a resumed session can catch up on.
REPLAYED = 1000


def _compressor(method: str | None) -> Callable[[bytes], bytes]:
    """One stream for a whole connection. discord.py asks for zstd from Python 3.14, and zlib before."""
    if method == "zstd-stream":
        zstd = import_module("compression.zstd").ZstdCompressor()
        return lambda frame: zstd.compress(frame, zstd.FLUSH_BLOCK)
    if method is None:
        return bytes
    stream = zlib.compressobj(1)
    return lambda frame: stream.compress(frame) + stream.flush(zlib.Z_SYNC_FLUSH)


@dataclass(eq=False, slots=True)
class Connection:
    socket: web.WebSocketResponse
    transport: asyncio.Transport
    compress: Callable[[bytes], bytes]
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    def send(self, op: int, data: object = None) -> None:
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def pump(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_bytes(self.compress((await self.outbox.get()).encode()))


@dataclass(eq=False, slots=True)
class Session:
    connection: Connection | None
    id: str = field(default_factory=secrets.token_hex)
    sequence: int = 0
    sent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=REPLAYED))

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.connection:
            self.connection.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, world: World, shards: int) -> None:
        self._world = world
        self._sessions: dict[int, Session] = {}
        self.url = ""
        self.shards = shards
        self.identified = 0
        self.resumed = 0
        self._intents = 0

    @property
    def connected(self) -> bool:
        return sum(bool(session.connection) for session in self._sessions.values()) == self.shards

    def shard_of(self, guild: Guild | None) -> int:
        return (guild.id >> 22) % self.shards if guild else 0

    def dispatch(self, guild: Guild | None, event: str, data: Json) -> None:
        """An event for a shard that has no session is lost."""
        if session := self._sessions.get(self.shard_of(guild)):
            session.dispatch(event, data)

    def tell_of_message(self, channel: Channel, event: str, message: Json) -> None:
        """A bot that asks hears of every message in its servers, its own too."""
        if self._intents & GUILD_MESSAGES and channel.guild and channel.guild.has_bot:
            self.dispatch(channel.guild, event, message | {"guild_id": str(channel.guild.id)})

    def cut(self) -> None:
        """Drop every connection without a word. The sessions can be resumed."""
        for session in self._sessions.values():
            if session.connection:
                session.connection.transport.abort()
                session.connection = None

    def ask_to_reconnect(self) -> None:
        for session in self._sessions.values():
            if session.connection:
                session.connection.send(RECONNECT)
                session.connection = None

    def invalidate(self) -> None:
        """End every session, so that the bot must identify again."""
        for session in self._sessions.values():
            if session.connection:
                session.connection.send(INVALID_SESSION, False)
        self._sessions.clear()

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        assert request.transport
        connection = Connection(socket, request.transport, _compressor(request.query.get("compress")))
        connection.send(HELLO, {"heartbeat_interval": 41250})
        pump = asyncio.create_task(connection.pump())
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (code := self._hear(connection, json.loads(frame.data))):
                    await socket.close(code=code)
        finally:
            pump.cancel()
            for session in self._sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    def _hear(self, connection: Connection, frame: Json) -> int | None:
        """Returns a close code to refuse the connection with."""
        if frame["op"] == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif frame["op"] in (IDENTIFY, RESUME) and frame["d"]["token"] != TOKEN:
            return BAD_TOKEN
        elif frame["op"] == IDENTIFY:
            self._intents = frame["d"]["intents"]
            if self._intents & PRIVILEGED:
                return DISALLOWED_INTENTS
            return self._identify(connection, *frame["d"].get("shard", (0, 1)))
        elif frame["op"] == RESUME:
            self._resume(connection, frame["d"]["session_id"], frame["d"]["seq"])
        return None

    def _identify(self, connection: Connection, shard: int, shards: int) -> int | None:
        self.shards = shards
        guilds = [
            guild for guild in self._world.guilds.values() if guild.has_bot and self.shard_of(guild) == shard
        ]
        if len(guilds) >= GUILDS_A_SHARD:
            return SHARDING_REQUIRED
        self.identified += 1
        session = self._sessions[shard] = Session(connection)
        ready = {
            "user": wire.BOT,
            "application": wire.APPLICATION,
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shards],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", wire.guild(guild))
        return None

    def _resume(self, connection: Connection, session_id: str, heard: int) -> None:
        session = next((one for one in self._sessions.values() if one.id == session_id), None)
        if session is None or session.sequence - heard > REPLAYED:
            connection.send(INVALID_SESSION, False)
            return
        self.resumed += 1
        session.connection = connection
        for sequence, frame in session.sent:
            if sequence > heard:
                connection.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
