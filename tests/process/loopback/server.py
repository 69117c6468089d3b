"""The loopback Discord as a test sees it: start it, act as people, and change the world under the bot."""

from typing import NamedTuple, Self

from aiohttp import web

from tests.process.loopback import wire
from tests.process.loopback.application import Application
from tests.process.loopback.channels import Channels
from tests.process.loopback.gateway import Gateway
from tests.process.loopback.interactions import (
    AUTOCOMPLETE,
    COMPONENT,
    FORM_ANSWER,
    USER_INSTALL,
    Interaction,
    Interactions,
    context,
)
from tests.process.loopback.limits import Limits
from tests.process.loopback.rest import PREFIX, Rest
from tests.process.loopback.world import BOT_ID, BUTTON, Channel, Guild, Json, Message, User, World, walk

BOX, PEOPLE, LABEL = 4, 5, 18


class File(NamedTuple):
    """What a person sends with a command."""

    name: str
    data: bytes


Value = str | int | User | Channel | File


class LoopbackDiscord:
    """An async context manager. `limits` switches the rate limits on; all other rules always hold."""

    def __init__(self, *, shards: int = 1, limits: bool = False, user_install: bool = True) -> None:
        self.world = World()
        self.application = Application(self.world, user_install=user_install)
        self.limits = Limits(enforced=limits)
        self.gateway = Gateway(self.world, shards)
        self.channels = Channels(self.world, self.gateway)
        self.interactions = Interactions(self.world, self.channels)
        self.rest = Rest(
            self.world, self.gateway, self.channels, self.interactions, self.limits, self.application
        )
        self.api_base = ""
        # By the path that each is downloaded from.
        self._files: dict[str, bytes] = {}

    async def __aenter__(self) -> Self:
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.api_base, self.gateway.url = f"http://127.0.0.1:{port}{PREFIX}", f"ws://127.0.0.1:{port}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.cut()
        await self._runner.cleanup()

    def add_guild(self) -> Guild:
        """A server with one channel. A bot that is connected hears of it as one that it has long been in."""
        (guild,) = self.world.add_guilds(1)
        self.gateway.dispatch(guild, "GUILD_CREATE", wire.guild(guild))
        return guild

    def invite_bot(self, guild: Guild) -> None:
        """Only a server that has just added the bot comes without `unavailable`."""
        guild.has_bot, joined = True, wire.guild(guild)
        del joined["unavailable"]
        self.gateway.dispatch(guild, "GUILD_CREATE", joined)

    def command(self, user: User, channel: Channel, line: str, /, **values: Value) -> Interaction:
        """Type a slash command, such as "cribbage start". Only what the bot has synced can be typed."""
        return self._deliver(self.interactions.open(user, channel, self._typed(channel, line, values)))

    def suggest(self, user: User, channel: Channel, line: str, option: str, text: str) -> Interaction:
        """Begin to type an option that has autocomplete."""
        data = self._typed(channel, line, {option: text})
        data["options"][0]["options"][0]["focused"] = True
        return self._deliver(self.interactions.open(user, channel, data, kind=AUTOCOMPLETE))

    def offers(self, channel: Channel, name: str) -> bool:
        """Whether a top-level command can be picked here."""
        command = _named(self.rest.commands, name)
        installed = not channel.tokens_only or USER_INSTALL in (command["integration_types"] or ())
        return installed and context(channel) in (command["contexts"] or (0, 1))

    def _typed(self, channel: Channel, line: str, values: dict[str, Value]) -> Json:
        name, subcommand = line.split()
        assert self.offers(channel, name), f"/{name} is not offered here"
        command = _named(self.rest.commands, name)
        offered = _named(command["options"], subcommand).get("options", [])
        options, resolved = [], {"users": {}, "members": {}, "channels": {}}
        for key, value in values.items():
            if isinstance(value, User):
                value = str(value.id)
                resolved["users"][value] = wire.user(self.world.users[int(value)])
                resolved["members"][value] = wire.member(self.world.users[int(value)])
            elif isinstance(value, Channel):
                resolved["channels"][str(value.id)] = {**wire.channel(value), "permissions": "0"}
                value = str(value.id)
            elif isinstance(value, File):
                attachment = self._upload(value)
                value = attachment["id"]
                resolved.setdefault("attachments", {})[value] = attachment
            option = _named(offered, key)
            if option.get("choices"):
                assert value in [choice["value"] for choice in option["choices"]], f"{key} cannot be {value}"
            options.append({"name": key, "type": option["type"], "value": value})
        chosen = [{"name": subcommand, "type": 1, "options": options}]
        if not channel.guild:
            del resolved["members"]
        return {"id": command["id"], "name": name, "type": 1, "options": chosen, "resolved": resolved}

    def _upload(self, file: File) -> Json:
        number = self.world.new_id()
        self._files[path := f"/attachments/{number}"] = file.data
        url = self.api_base.removesuffix(PREFIX) + path
        return {
            "id": str(number),
            "filename": file.name,
            "size": len(file.data),
            "url": url,
            "proxy_url": url,
        }

    def press(self, user: User, message: Message, custom_id: str) -> Interaction:
        """The button need not be there any more: a person's screen can be behind."""
        assert (message.only_for or message.channel.recipient or user) is user, "not their message"
        data = {"custom_id": custom_id, "component_type": BUTTON}
        return self._deliver(self.interactions.open(user, message.channel, data, message, COMPONENT))

    def submit(self, opener: Interaction, answer: str) -> Interaction:
        """Fill in the form that an interaction opened: `answer` in each empty box, the first choice of each
        menu, oneself where it asks for a person, and no file."""
        assert opener.form
        rows, me = [], str(opener.user.id)
        for field in (part for part in walk(opener.form["components"]) if "custom_id" in part):
            picked = [one["value"] for one in field.get("options", ())[:1]] or [me] * (
                field["type"] == PEOPLE
            )
            given = {"value": field.get("value") or answer} if field["type"] == BOX else {"values": picked}
            rows.append(
                {
                    "type": LABEL,
                    "component": {"type": field["type"], "custom_id": field["custom_id"], **given},
                }
            )
        resolved = {"users": {me: wire.user(opener.user)}, "members": {me: wire.member(opener.user)}}
        data = {"custom_id": opener.form["custom_id"], "components": rows, "resolved": resolved}
        return self._deliver(
            self.interactions.open(opener.user, opener.channel, data, opener.pressed, FORM_ANSWER)
        )

    def expire_tokens(self, channel: Channel) -> None:
        """As if its interactions so far were too old, though the bot does not know it yet."""
        for interaction in self.interactions.by_token.values():
            interaction.expired |= interaction.channel is channel

    def delete_channel(self, channel: Channel) -> None:
        channel.deleted = True
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self.gateway.dispatch(channel.guild, event, wire.channel(channel))

    def set_permissions(self, channel: Channel, **changes: bool) -> None:
        allowed = channel.allowed
        allowed.update(**changes)
        channel.permissions = allowed.value
        self.gateway.dispatch(channel.guild, "CHANNEL_UPDATE", wire.channel(channel))
        if guild := channel.guild:
            self.gateway.dispatch(
                guild, "GUILD_ROLE_UPDATE", {"guild_id": str(guild.id), "role": wire.everyone(guild)}
            )

    def set_thread(self, thread: Channel, *, archived: bool, locked: bool = False) -> None:
        thread.archived, thread.locked = archived, locked
        self.gateway.dispatch(thread.guild, "THREAD_UPDATE", wire.channel(thread))

    def mention_bot(self, thread: Channel) -> None:
        """That adds it to a private thread, of which it then hears for the first time."""
        thread.members.add(BOT_ID)
        self.gateway.dispatch(thread.guild, "THREAD_CREATE", wire.channel(thread))

    def remove_bot(self, guild: Guild) -> None:
        guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def _deliver(self, interaction: Interaction) -> Interaction:
        self.gateway.dispatch(interaction.channel.guild, "INTERACTION_CREATE", interaction.to_wire())
        return interaction

    async def _serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path in self._files:
            return web.Response(body=self._files[request.path])
        return await (self.rest if request.path.startswith(PREFIX) else self.gateway).serve(request)


def _named(definitions: list[Json], name: str) -> Json:
    return {definition["name"]: definition for definition in definitions}[name]
