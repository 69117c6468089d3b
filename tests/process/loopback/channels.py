"""The calls that a bot makes on its own token: posts, edits, DMs and threads."""

from tests.process.loopback import payloads, wire
from tests.process.loopback.errors import Refusal
from tests.process.loopback.gateway import Gateway
from tests.process.loopback.payloads import Body
from tests.process.loopback.world import BOT_ID, EPHEMERAL, SILENT, Channel, Json, Message, User, World

NONCE_SECONDS = 120
OLD_SECONDS = 3600
# An old message takes this many edits in this many seconds.
OLD_EDITS, OLD_EDIT_SECONDS = 3, 5


class Channels:
    def __init__(self, world: World, gateway: Gateway) -> None:
        self._world = world
        self._gateway = gateway
        self._nonces: dict[str, Message] = {}
        # How many of the next DMs to be opened are refused as too fast.
        self.dms_too_fast = 0
        # Whether Discord has taken the bot for a spammer.
        self.quarantined = False

    def send(self, body: Body, channel_id: str) -> Json:
        channel = self._reach(channel_id, body)
        if channel.recipient and not channel.recipient.takes_dms:
            raise Refusal(50007)
        if channel.recipient and not channel.recipient.shares_a_server:
            raise Refusal(50278)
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
        if (now := self._world.now()) - message.created_at > OLD_SECONDS:
            message.old_edits = [at for at in message.old_edits if now - at < OLD_EDIT_SECONDS]
            if len(message.old_edits) >= OLD_EDITS:
                raise Refusal(30046, retry_after=message.old_edits[0] + OLD_EDIT_SECONDS - now)
            message.old_edits.append(now)
        self.rewrite(message, body.json, body.files)
        return wire.message(message)

    def delete(self, body: Body, channel_id: str, message_id: str) -> None:
        channel = self._reach(channel_id, body)
        del channel.messages[self._find(channel, message_id).id]
        self._gateway.tell_of_message(channel, "MESSAGE_DELETE", {"id": message_id, "channel_id": channel_id})

    def history(self, body: Body, channel_id: str) -> list[Json]:
        """Without Read Message History it is empty, and no error says so."""
        channel = self._reach(channel_id, body)
        everything = sorted(
            [*map(wire.message, channel.public), *channel.chat], key=lambda sent: int(sent["id"])
        )
        later = [sent for sent in everything if int(sent["id"]) > int(body.json.get("after", 0))]
        return later[: int(body.json["limit"])][::-1] if channel.allowed.read_message_history else []

    def say(self, user: User, channel: Channel) -> None:
        """Without a privileged intent, the bot is not given the words."""
        said = Message(self._world.new_id(), channel, self._world.now())
        channel.last_message_id = said.id
        channel.chat.append(wire.message(said) | {"author": wire.user(user)})
        self._gateway.tell_of_message(channel, "MESSAGE_CREATE", channel.chat[-1])

    def channel(self, body: Body, channel_id: str) -> Json:
        return wire.channel(self._reach(channel_id, body))

    def thread_member(self, body: Body, thread_id: str, user_id: str) -> Json:
        if int(user_id) not in self._reach(thread_id, body).members:
            raise Refusal(10007)
        return {"id": thread_id, "user_id": user_id, "join_timestamp": wire.STAMP, "flags": 0}

    def guild(self, body: Body, guild_id: str) -> Json:
        guild = self._world.guilds.get(int(guild_id))
        if guild is None or not guild.has_bot:
            raise Refusal(10004)
        return wire.guild(guild)

    def member(self, body: Body, guild_id: str, user_id: str) -> Json:
        self.guild(body, guild_id)
        if int(user_id) not in self._world.guilds[int(guild_id)].members:
            raise Refusal(10007)
        return wire.member(self._world.users[int(user_id)])

    def open_dm(self, body: Body) -> Json:
        user = self._world.users.get(int(body.json["recipient_id"]))
        if user is None:
            raise Refusal(10013)
        if self.quarantined:
            raise Refusal(20026)
        if self.dms_too_fast:
            self.dms_too_fast -= 1
            raise Refusal(40003)
        return wire.channel(self._world.dm(user))

    def open_thread(self, body: Body, channel_id: str, message_id: str | None = None) -> Json:
        channel = self._reach(channel_id, body)
        thread_id = self._find(channel, message_id).id if message_id else None
        if channel.parent or channel.recipient:
            raise Refusal(50024)
        if not channel.allowed.create_public_threads:
            raise Refusal(50013)
        if thread_id in self._world.channels:
            raise Refusal(160004)
        return wire.channel(self._world.add_thread(channel, thread_id))

    def add_to_thread(self, body: Body, thread_id: str, user_id: str) -> None:
        thread = self._reach(thread_id, body)
        if not thread.parent:
            raise Refusal(50024)
        if thread.archived:
            raise Refusal(50083)
        if not thread.allowed.send_messages_in_threads:
            raise Refusal(50001)
        thread.members.add(int(user_id))

    def delete_thread(self, body: Body, thread_id: str) -> Json:
        """Even a thread of the bot's own needs Manage Threads."""
        thread = self._reach(thread_id, body)
        if not thread.parent or not thread.allowed.manage_threads:
            raise Refusal(50013)
        thread.deleted = True
        return wire.channel(thread)

    def edit_thread(self, body: Body, thread_id: str) -> Json:
        thread = self._reach(thread_id, body)
        if not thread.parent:
            raise Refusal(50013)
        thread.archived = body.json.get("archived", thread.archived)
        return wire.channel(thread)

    def scheduled(self, body: Body, guild_id: str) -> list[Json]:
        self.guild(body, guild_id)
        return list(self._world.guilds[int(guild_id)].calendar.values())

    def schedule(self, body: Body, guild_id: str, event_id: str | None = None) -> Json:
        """Make a scheduled event, or change one."""
        calendar = self._calendar(guild_id, event_id)
        number = int(event_id or self._world.new_id())
        blank = {"id": str(number), "guild_id": guild_id, "status": 1, "channel_id": None, "entity_id": None}
        event = {**calendar.get(number, blank), **body.json}
        located = (event.get("entity_metadata") or {}).get("location") and event.get("scheduled_end_time")
        if event["entity_type"] == 3 and not located:
            raise Refusal(50035, "an external event with no location or end")
        calendar[number] = event
        return event

    def unschedule(self, body: Body, guild_id: str, event_id: str) -> None:
        del self._calendar(guild_id, event_id)[int(event_id)]

    def post(
        self, channel: Channel, fields: Json, files: dict[str, int], only_for: User | None = None
    ) -> Message:
        """Add a message, by either kind of token. A public one revives an archived thread."""
        message = Message(
            self._world.new_id(), channel, self._world.now(), only_for, EPHEMERAL * bool(only_for)
        )
        _require_open(message)
        if files and not channel.takes_uploads:
            raise Refusal(400001)
        self._write(message, fields, files)
        message.silent = bool(fields.get("flags", 0) & SILENT)
        message.notification, message.pinged = message.content, payloads.pinged(message, fields)
        channel.members |= message.pinged
        channel.archived &= only_for is not None
        channel.messages[message.id] = message
        if only_for is None:
            channel.last_message_id = message.id
        self._announce(message, "MESSAGE_CREATE")
        return message

    def rewrite(self, message: Message, fields: Json, files: dict[str, int]) -> None:
        _require_open(message)
        if message.id not in message.channel.messages:
            raise Refusal(10008)
        if message.channel.archived and message.only_for is None:
            raise Refusal(50083)
        if files and not message.channel.takes_uploads:
            raise Refusal(0)
        self._write(message, {"attachments": [], **fields} if self._world.edits_drop_files else fields, files)
        message.edits += 1
        self._announce(message, "MESSAGE_UPDATE")

    def _announce(self, message: Message, event: str) -> None:
        if message.channel.guild and message.only_for is None:
            self._gateway.tell_of_message(message.channel, event, wire.message(message))
        for watcher in message.channel.watchers:
            watcher(message)

    def _write(self, message: Message, fields: Json, files: dict[str, int]) -> None:
        payloads.write(message, fields, files)
        message.file_ids |= {name: self._world.new_id() for name in files}

    def _reach(self, channel_id: str, body: Body) -> Channel:
        channel = self._world.channels.get(int(channel_id))
        if channel is None or channel.deleted:
            raise Refusal(10003)
        if channel.tokens_only or not channel.allowed.view_channel:
            raise Refusal(50001)
        if channel.private and BOT_ID not in channel.members:
            raise Refusal(50001)
        if body.files and not channel.allowed.attach_files:
            raise Refusal(50013)
        return channel

    def _calendar(self, guild_id: str, event_id: str | None) -> dict[int, Json]:
        guild = self._world.guilds[int(guild_id)]
        if not guild.channels[0].allowed.create_events:
            raise Refusal(50013)
        if event_id and int(event_id) not in guild.calendar:
            raise Refusal(10070)
        return guild.calendar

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
