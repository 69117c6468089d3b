"""Commands and taps, and the calls that answer them on their own tokens."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from tests.process.loopback import payloads, wire
from tests.process.loopback.channels import Channels
from tests.process.loopback.errors import Refusal
from tests.process.loopback.payloads import Body
from tests.process.loopback.world import BOT_ID, EPHEMERAL, LOADING, Channel, Json, Message, User, World, walk

DEADLINE_SECONDS = 3
TOKEN_SECONDS = 15 * 60
COMMAND, COMPONENT, AUTOCOMPLETE, FORM_ANSWER = range(2, 6)
IN_SERVER, IN_BOT_DM, BETWEEN_PEOPLE = range(3)
SERVER_INSTALL, USER_INSTALL = range(2)
# For an interaction where the bot is not.
FOLLOWUPS = 5
MESSAGE, THINKING, DEFERRED, UPDATE, CHOICES, FORM = range(4, 10)


@dataclass(eq=False, slots=True)
class Interaction:
    id: int
    user: User
    channel: Channel = field(repr=False)
    data: Json
    # The message whose button was pressed.
    pressed: Message | None
    sent_at: float
    kind: int = COMMAND
    token: str = field(default_factory=lambda: secrets.token_urlsafe(120), repr=False)
    # Seconds until the first response, if one came in time.
    took: float | None = None
    # Seconds until the person first saw something, which is later if the response was deferred.
    shown: float | None = None
    # Whether a first response came at all.
    attempted: bool = False
    deferred: bool = False
    expired: bool = False
    original: Message | None = None
    followups: int = 0
    # The form that was opened in answer.
    form: Json | None = None
    # Each message that this token has posted or edited, and its text just then.
    written: list[tuple[Message, str]] = field(default_factory=list)
    _answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def text(self) -> str:
        """The first thing that the person was told."""
        return self.written[0][1] if self.written else ""

    async def answered(self) -> bool:
        """False where Discord would show "This interaction failed"."""
        with suppress(TimeoutError):
            async with asyncio.timeout(DEADLINE_SECONDS):
                await self._answered.wait()
        return self.took is not None

    def to_wire(self) -> Json:
        guild = self.channel.guild
        who = (
            {"guild_id": str(guild.id), "member": wire.member(self.user)}
            if guild
            else {"user": wire.user(self.user)}
        )
        return {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "type": self.kind,
            "context": context(self.channel),
            "authorizing_integration_owners": (
                {USER_INSTALL: str(self.user.id)}
                if self.channel.tokens_only
                else {SERVER_INSTALL: str(guild.id if guild else 0)}
            ),
            "token": self.token,
            "version": 1,
            "locale": "en-GB",
            "attachment_size_limit": payloads.FILE_BYTES,
            "app_permissions": str(self.channel.allowed.value),
            "channel": wire.channel(self.channel),
            "channel_id": str(self.channel.id),
            "data": self.data,
            **who,
            **({"message": wire.message(self.pressed)} if self.pressed else {}),
        }


def context(channel: Channel) -> int:
    return IN_SERVER if channel.guild else IN_BOT_DM if channel.recipient else BETWEEN_PEOPLE


class Interactions:
    def __init__(self, world: World, channels: Channels) -> None:
        self._world = world
        self._channels = channels
        self.by_token: dict[str, Interaction] = {}

    def open(
        self, user: User, channel: Channel, data: Json, pressed: Message | None = None, kind: int = COMMAND
    ) -> Interaction:
        interaction = Interaction(self._world.new_id(), user, channel, data, pressed, self._world.now(), kind)
        self.by_token[interaction.token] = interaction
        if channel.guild:
            channel.guild.members.add(user.id)
        return interaction

    def callback(self, body: Body, token: str) -> Json:
        interaction = self.by_token.get(token)
        if interaction is None:
            raise Refusal(10062)
        interaction.attempted = True
        if interaction.took is not None:
            raise Refusal(40060)
        took = self._world.now() - interaction.sent_at
        if took > DEADLINE_SECONDS:
            raise Refusal(10062)
        kind = body.json["type"]
        message = interaction.original = self._respond(
            interaction, kind, body.json.get("data", {}), body.files
        )
        interaction.took, interaction.deferred = took, kind in (THINKING, DEFERRED)
        interaction._answered.set()
        if message is None or kind == DEFERRED:
            return {"interaction": {"id": str(interaction.id)}}
        return {
            "interaction": {"id": str(interaction.id), "response_message_id": str(message.id)},
            "resource": {"type": kind, "message": wire.message(message)},
        }

    def followup(self, body: Body, token: str) -> Json:
        interaction = self._live(token)
        if interaction.original and interaction.original.flags & LOADING:
            # It takes the placeholder's place, and is as private as that was.
            return self.edit(body, token, "@original")
        if interaction.channel.tokens_only and interaction.followups >= FOLLOWUPS:
            raise Refusal(40094)
        message = self._post(interaction, body.json, body.files)
        interaction.followups += 1
        return wire.message(message)

    def edit(self, body: Body, token: str, message_id: str) -> Json:
        interaction = self._live(token)
        message = _own(interaction, message_id)
        fields = {"content": None, **body.json} if message.flags & LOADING else body.json
        self._rewrite(interaction, message, fields, body.files)
        message.flags &= ~LOADING
        return wire.message(message)

    def read(self, body: Body, token: str, message_id: str) -> Json:
        return wire.message(_own(self._live(token), message_id))

    def delete(self, body: Body, token: str, message_id: str) -> None:
        message = _own(self._live(token), message_id)
        if message.channel.messages.pop(message.id, None) is None:
            raise Refusal(10008)

    def _respond(
        self, interaction: Interaction, kind: int, fields: Json, files: dict[str, int]
    ) -> Message | None:
        if kind == MESSAGE:
            return self._post(interaction, fields, files)
        if kind == THINKING:
            placeholder = self._post(interaction, {**fields, "content": "Thinking…"}, {})
            placeholder.flags |= LOADING
            interaction.written, interaction.shown = [], None
            return placeholder
        if kind == CHOICES:
            payloads.check_choices(fields["choices"])
        elif kind == FORM:
            payloads.check_components(list(walk(fields["components"])), {})
            interaction.form = fields
        elif interaction.pressed is None:
            raise Refusal(50035, "a command has no message to update")
        elif kind == UPDATE:
            self._rewrite(interaction, interaction.pressed, fields, files)
        return interaction.pressed

    def _post(self, interaction: Interaction, fields: Json, files: dict[str, int]) -> Message:
        only_for = interaction.user if fields.get("flags", 0) & EPHEMERAL else None
        message = self._channels.post(interaction.channel, fields, files, only_for)
        message.by_token = True
        self._note(interaction, message)
        return message

    def _rewrite(
        self, interaction: Interaction, message: Message, fields: Json, files: dict[str, int]
    ) -> None:
        self._channels.rewrite(message, fields, files)
        self._note(interaction, message)

    def _note(self, interaction: Interaction, message: Message) -> None:
        interaction.written.append((message, message.text))
        interaction.shown = interaction.shown or self._world.now() - interaction.sent_at

    def _live(self, token: str) -> Interaction:
        interaction = self.by_token.get(token)
        if interaction is None or interaction.took is None:
            raise Refusal(10015)
        if interaction.expired or self._world.now() - interaction.sent_at > TOKEN_SECONDS:
            raise Refusal(50027)
        return interaction


def _own(interaction: Interaction, message_id: str) -> Message:
    """A token reaches only its original response and its own followups."""
    for message in (interaction.original, *(written for written, _ in interaction.written)):
        if message and (
            message_id == str(message.id) or (message_id == "@original" and message is interaction.original)
        ):
            return message
    raise Refusal(10008)
