"""Where every command, button and form comes in: the gate, rights, the deadline and errors."""

import asyncio
import functools
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.delivery.confirming import CANCEL, cancel
from bot.delivery.errors import REFUSALS, report
from bot.delivery.gate import Gate
from bot.delivery.ids import ButtonId, parse_id
from bot.delivery.reply import reply
from bot.delivery.rights import Right, anyone
from bot.delivery.taps import Taps

Handler = Callable[[discord.Interaction[Any], ButtonId], Awaitable[None]]

CLOSING_SECONDS = 3


class Route(NamedTuple):
    right: Right
    handler: Handler


class Router:
    def __init__(self, gate: Gate) -> None:
        self.actions: dict[str, Route] = {CANCEL: Route(anyone, cancel)}
        self.gate = gate
        self._answering: set[asyncio.Task[Any]] = set()
        self._closed = False
        self.taps = Taps()

    def add(self, right: Right, handlers: Mapping[str, Handler]) -> None:
        """Handle the buttons and forms that have these actions in their ids, for those with the right."""
        assert not handlers.keys() & self.actions.keys()
        self.actions |= {action: Route(right, handler) for action, handler in handlers.items()}

    def refund_tap(self, user_id: int) -> None:
        self.gate.refund_tap(user_id)

    async def admit(self, interaction: discord.Interaction[Any]) -> bool:
        if self._closed:
            return False
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        if interaction.type is discord.InteractionType.autocomplete:
            if not (allowed := self.gate.allows_suggestions(interaction)):
                await interaction.response.autocomplete([])
            return allowed
        reply(interaction).watch()
        if refusal := await self.gate.let_in(interaction):
            await reply(interaction).private(refusal)
            return False
        self.taps.note(reply(interaction), 0)
        return True

    async def close(self) -> None:
        """Stop taking interactions, and give those under way a moment to finish."""
        self._closed = True
        if self._answering:
            _, late = await asyncio.wait(self._answering, timeout=CLOSING_SECONDS)
            for task in late:
                task.cancel()

    async def route(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        if not await self.admit(interaction):
            return
        data: Any = interaction.data or {}
        button = parse_id(str(data.get("custom_id")))
        if button is None or button.action not in self.actions:
            await reply(interaction).private("I don't know that button. `/cribbage help` lists the commands.")
            return
        self.taps.note(reply(interaction), button.game)
        try:
            right, handler = self.actions[button.action]
            await right(interaction, button)
            await handler(interaction, button)
        except Exception as error:
            await report(interaction, error, button.game)
        await reply(interaction).defer()


class Group(app_commands.Group):
    """A group of commands. A refusal that one raises is sent as its answer, and reaches no error hook."""

    def add(self, right: Right, *commands: app_commands.Command[Any, ..., Any]) -> None:
        """Add commands that need this right, which also guards their suggestions."""
        for command in commands:
            command.extras["right"] = right
            self.add_command(command)

    def add_command(
        self, command: app_commands.Command[Any, ..., Any] | app_commands.Group, /, *, override: bool = False
    ) -> None:
        assert isinstance(command, app_commands.Command)
        if "right" not in command.extras:
            raise TypeError(
                f"/{self.name} {command.name} does not say who may use it: register it with `add`"
            )
        run: Callable[..., Awaitable[None]] = command.callback

        @functools.wraps(run)
        async def answering(interaction: discord.Interaction[Any], **options: object) -> None:
            try:
                await run(interaction, **options)
            except REFUSALS as refusal:
                await report(interaction, refusal)

        # discord.py has no public way to wrap a command once it is made.
        command._callback = answering
        super().add_command(command, override=override)


class Tree(app_commands.CommandTree[Any]):
    """Sends slash commands through the same guard and error policy as buttons."""

    def add_command(self, command: Any, /, **options: Any) -> None:
        """Set where a command is offered. Discord takes that for a whole group, not for each subcommand."""
        anywhere = not command.guild_only
        application = self.client.application
        by_users = anywhere and application is not None and application.user_integration_config is not None
        command.allowed_installs = app_commands.AppInstallationType(guild=True, user=by_users)
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=anywhere, private_channel=by_users
        )
        super().add_command(command, **options)

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        router: Router = self.client.router
        if not await router.admit(interaction):
            return False
        try:
            # The tree itself reports a command that it does not know.
            if command := interaction.command:
                await command.extras["right"](interaction, ButtonId(command.name))
        except Exception as error:
            if interaction.type is discord.InteractionType.autocomplete:
                await interaction.response.autocomplete([])
            else:
                await report(interaction, error)
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await report(interaction, error)
