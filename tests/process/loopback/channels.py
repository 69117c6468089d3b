"""The calls that a bot makes on its own token: posts, edits, DMs and threads."""

from tests.process.loopback import payloads, wire
from tests.process.loopback.errors import Refusal
from tests.process.loopback.payloads import Body
from tests.process.loopback.world import EPHEMERAL, Channel, Json, Message, User, World

NONCE_SECONDS = 120
OLD_SECONDS = 3600
OLD_EDITS = 3


class Channels:
    def __init__(self, world: World) -> None:
        self._world = world
        self._nonces: dict[str, Message] = {}

    def send(self, body: Body, channel_id: str) -> Json:
        channel = self._reach(channel_id, body)
        if channel.recipient and not channel.recipient.takes_dms:
            raise Refusal(50007)
        if not (
            channel.allowed.send_messages_in_threads if channel.parent else channel.allowed.send_messages
        ):
            raise Refusal(50013)
        nonce = body.json.get("nonce") if body.json.get("enforce_nonce") else None
        first = self._nonces.get(nonce or "")
        if first and self._world.now() - first.created_at < NONCE_SECONDS:
            return wire.message(first)
        message = self.post(channel, body.json, body.files)
        if nonce:
            self._nonces[nonce] = message
        return wire.message(message)

    def edit(self, body: Body, channel_id: str, message_id: str) -> Json:
        message = self._find(self._reach(channel_id, body), message_id)
        if self._world.now() - message.created_at > OLD_SECONDS:
            message.old_edits += 1
            if message.old_edits > OLD_EDITS:
                raise Refusal(30046)
        self.rewrite(message, body.json, body.files)
        return wire.message(message)

    def delete(self, body: Body, channel_id: str, message_id: str) -> None:
        channel = self._reach(channel_id, body)
        del channel.messages[self._find(channel, message_id).id]

    def history(self, body: Body, channel_id: str) -> list[Json]:
        """Without Read Message History it is empty, and no error says so."""
        channel = self._reach(channel_id, body)
        later = [message for message in channel.public if message.id > int(body.json.get("after", 0))]
        readable = later[: int(body.json["limit"])] if channel.allowed.read_message_history else []
        return [wire.message(message) for message in reversed(readable)]

    def guild(self, body: Body, guild_id: str) -> Json:
        guild = self._world.guilds.get(int(guild_id))
        if guild is None or not guild.has_bot:
            raise Refusal(10004)
        return wire.guild(guild)

    def open_dm(self, body: Body) -> Json:
        user = self._world.users.get(int(body.json["recipient_id"]))
        if user is None:
            raise Refusal(10013)
        return wire.channel(self._world.dm(user))

    def open_thread(self, body: Body, channel_id: str, message_id: str) -> Json:
        channel = self._reach(channel_id, body)
        message = self._find(channel, message_id)
        if channel.parent or channel.recipient:
            raise Refusal(50024)
        if not channel.allowed.create_public_threads:
            raise Refusal(50013)
        if message.id in self._world.channels:
            raise Refusal(160004)
        return wire.channel(self._world.add_thread(channel, message.id))

    def post(
        self, channel: Channel, fields: Json, files: dict[str, int], only_for: User | None = None
    ) -> Message:
        """Add a message, by either kind of token. A public one revives an archived thread."""
        message = Message(
            self._world.new_id(), channel, self._world.now(), only_for, EPHEMERAL * bool(only_for)
        )
        _require_open(message)
        payloads.write(message, fields, files)
        channel.archived &= only_for is not None
        channel.messages[message.id] = message
        _announce(message)
        return message

    def rewrite(self, message: Message, fields: Json, files: dict[str, int]) -> None:
        _require_open(message)
        if message.id not in message.channel.messages:
            raise Refusal(10008)
        if message.channel.archived and message.only_for is None:
            raise Refusal(50083)
        payloads.write(message, fields, files)
        message.edits += 1
        _announce(message)

    def _reach(self, channel_id: str, body: Body) -> Channel:
        channel = self._world.channels.get(int(channel_id))
        if channel is None or channel.deleted:
            raise Refusal(10003)
        if (channel.guild and not channel.guild.has_bot) or not channel.allowed.view_channel:
            raise Refusal(50001)
        if body.files and not channel.allowed.attach_files:
            raise Refusal(50013)
        return channel

    def _find(self, channel: Channel, message_id: str) -> Message:
        message = channel.messages.get(int(message_id))
        if message is None or message.only_for:
            raise Refusal(10008)
        return message


def _require_open(message: Message) -> None:
    if message.channel.deleted:
        raise Refusal(10003)
    if message.channel.locked and message.only_for is None:
        raise Refusal(160005)


def _announce(message: Message) -> None:
    for watcher in message.channel.watchers:
        watcher(message)
