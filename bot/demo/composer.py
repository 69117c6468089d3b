"""The box that a member types in: it runs commands, and suggests what could come next."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from discord import AppCommandOptionType
from simcord import Env, InteractionResult, MemberActor
from simcord.interactions import command_leaves

from bot.demo.club import PEOPLE
from bot.demo.command_text import (
    Choice,
    Command,
    CommandOption,
    Mistyped,
    find_command,
    plain,
    read_command,
    read_options,
    split_options,
)
from bot.demo.simulation import channel_handle, channel_handles, member_handles, role_handles

FIRST = ("cribbage start", "cribbage help")


class Suggestion(NamedTuple):
    label: str
    detail: str
    # The whole line, once this is picked.
    line: str
    # Whether picking it asks for a file, whose name then ends the line.
    upload: bool = False


class Composer:
    def __init__(
        self, env: Env, member: MemberActor, channel_id: int, file: tuple[str, bytes] | None
    ) -> None:
        self._file = file
        self._member = member
        in_dm = channel_id == member.user.dm_channel.id
        self._actor: Any = member.user if in_dm else member
        # simcord's commands take a channel everywhere but in a DM.
        self._where = () if in_dm else (channel_handle(member, channel_id),)
        usable = env.backend.visible_commands(user_id=member.id, channel_id=channel_id)
        self._barred = [root["name"] for root in env.backend.commands[None].values() if root not in usable]
        commands = [
            Command(" ".join(path), leaf["description"], [*map(self._option, leaf.get("options") or ())])
            for root in usable
            for path, leaf in command_leaves(root)
        ]
        self._commands = sorted(commands, key=lambda command: (*FIRST, command.name).index(command.name))

    async def run(self, text: str) -> InteractionResult:
        if (first := text.strip().lstrip("/").partition(" ")[0].lower()) in self._barred:
            raise Mistyped(
                f"/{first} works only in the channel, and with {PEOPLE[0]} as the name at the top."
            )
        command, values = read_command(text, self._commands)
        result: InteractionResult = await self._actor.slash(*self._where, command.name, **values)
        return result

    async def suggest(self, text: str) -> list[Suggestion]:
        try:
            command, rest = find_command(text, self._commands)
        except Mistyped:
            return self._command_names(text)
        if not rest and not text.endswith(" "):
            return self._command_names(text)
        try:
            return await self._next_words(command, text, f"{rest} " if text.endswith(" ") else rest)
        except Mistyped:
            return []

    def _command_names(self, text: str) -> list[Suggestion]:
        words = text.lower().replace("/", " ").split()
        return [
            Suggestion(
                f"/{command.name}", command.description, f"/{command.name} {_next_required(command, ())}"
            )
            for command in self._commands
            if all(word in command.name for word in words)
        ]

    async def _next_words(self, command: Command, text: str, rest: str) -> list[Suggestion]:
        _, named = split_options(command, rest)
        given = {option.name for option, _ in named}
        if named and not named[-1][1].endswith(" "):
            option, begun = named[-1]
            before = text.removesuffix(begun)
            if option.upload:
                return [Suggestion("Choose a file", option.description, before, upload=True)]
            if values := await self._values(command, option, begun, rest.removesuffix(begun)):
                return [
                    Suggestion(
                        choice.label or choice.typed,
                        "",
                        f"{before}{choice.typed} {_next_required(command, given)}",
                    )
                    for choice in values
                ]
            if not begun:
                return [Suggestion(f"Type the {option.name}", option.description, text)]
        begun = rest.rpartition(" ")[2]
        with suppress(Mistyped):
            given |= read_options(command, rest.removesuffix(begun)).keys()
        return [
            Suggestion(f"{option.name}:", option.description, f"{text.removesuffix(begun)}{option.name}:")
            for option in command.options
            if option.name not in given and option.name.startswith(begun.lower())
        ]

    async def _values(self, command: Command, option: CommandOption, begun: str, before: str) -> list[Choice]:
        if not option.autocomplete:
            return [
                choice
                for choice in option.choices or ()
                if plain(begun) in plain(f"{choice.typed} {choice.label}")
            ]
        filled = read_options(command, before)
        found = await self._actor.autocomplete(*self._where, command.name, option.name, begun, **filled)
        return [*map(_choice, found)]

    def _option(self, spec: dict[str, Any]) -> CommandOption:
        return CommandOption(
            spec["name"],
            spec["description"],
            bool(spec.get("required")),
            self._choices(spec),
            spec["type"] == AppCommandOptionType.integer.value,
            bool(spec.get("autocomplete")),
            spec["type"] == AppCommandOptionType.attachment.value,
        )

    def _choices(self, spec: dict[str, Any]) -> list[Choice] | None:
        match AppCommandOptionType(spec["type"]):
            case AppCommandOptionType.boolean:
                return [Choice("True", True), Choice("False", False)]
            case AppCommandOptionType.user:
                return [Choice(f"@{member.name}", member) for member in member_handles(self._member)]
            case AppCommandOptionType.channel:
                return [Choice(f"#{channel.name}", channel) for channel in channel_handles(self._member)]
            case AppCommandOptionType.role:
                return [Choice(f"@{role.name.lstrip('@')}", role) for role in role_handles(self._member)]
            case AppCommandOptionType.attachment:
                return [Choice(self._file[0], self._file)] if self._file else []
        return [*map(_choice, spec["choices"])] if spec.get("choices") else None


def _choice(spec: dict[str, Any]) -> Choice:
    typed = str(spec["value"])
    return Choice(typed, spec["value"], "" if spec["name"] == typed else spec["name"])


def _next_required(command: Command, given: Collection[str]) -> str:
    return next(
        (f"{option.name}:" for option in command.options if option.required and option.name not in given), ""
    )
