"""Voiding a result, taking a member off the boards, and the list of who did so."""

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.confirming import cancel, confirmed
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person, reply
from bot.delivery.screen import GREY, Screen
from bot.runtime.errors import Refused
from bot.standings.corrections import Correction
from bot.standings.ui.buttons import person_of
from bot.standings.ui.corrections import ask_remove, ask_void, corrections_screen, told

_CHOICES = 25


@app_commands.command(description="Take back a game's result, and recount the ratings and boards")
@app_commands.describe(game="The number on the game's message")
async def void(interaction: Interaction, game: app_commands.Range[int, 1]) -> None:
    result = await interaction.client.services.standings.corrections.result(server_of(interaction), game)
    await reply(interaction).private(ask_void(result))


@app_commands.command(description="Take a departed or cheating member off the boards, or put one back")
@app_commands.describe(user="The member", name="For someone who has left: their name on the boards")
async def remove(interaction: Interaction, user: discord.User | None = None, name: str | None = None) -> None:
    guild_id, corrections = server_of(interaction), interaction.client.services.standings.corrections
    if (user is None) == (name is None):
        raise Refused("Give one of `user`, or `name` for someone who has left the server.")
    user_id = user.id if user else await corrections.named(guild_id, name or "")
    await reply(interaction).private(ask_remove(await corrections.member(guild_id, user_id)))


@remove.autocomplete("name")
async def _names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    people = await interaction.client.services.standings.corrections.members(
        server_of(interaction), typed, _CHOICES
    )
    names = [one.name for one in people]
    return [
        app_commands.Choice(
            name=f"{name} (id {user_id})" if names.count(name) > 1 else name, value=f"id:{user_id}"
        )
        for user_id, name in people
    ]


async def _void(interaction: Interaction, button: ButtonId) -> None:
    guild_id, corrections = server_of(interaction), interaction.client.services.standings.corrections
    if int((await corrections.result(guild_id, button.game)).ended_at) != button.arg:
        raise Refused("That question was about another game. Use `/cribbage-admin void` again.")
    await _announce(interaction, await corrections.void(guild_id, button.game, person(interaction.user)))


async def _remove(interaction: Interaction, button: ButtonId) -> None:
    guild_id, corrections = server_of(interaction), interaction.client.services.standings.corrections
    done = await corrections.remove(
        guild_id, person_of(button), person(interaction.user), void=bool(button.arg)
    )
    await _announce(interaction, done)


async def _put_back(interaction: Interaction, button: ButtonId) -> None:
    guild_id, corrections = server_of(interaction), interaction.client.services.standings.corrections
    await _announce(
        interaction, await corrections.put_back(guild_id, person_of(button), person(interaction.user))
    )


async def _announce(interaction: Interaction, done: Correction) -> None:
    """The change is saved by now. If the bot stops before the recount ends, its job finishes it."""
    answer = reply(interaction)
    await answer.update(Screen(told(done), "Recounting…", accent=GREY))
    await answer.follow(Screen(told(done), accent=GREY))
    await interaction.client.services.standings.corrections.recounted(server_of(interaction))
    await answer.edit(Screen(told(done), "The ratings and boards are up to date."))


async def _list(interaction: Interaction, button: ButtonId) -> None:
    page = await interaction.client.services.standings.boards.corrections(server_of(interaction), button.arg)
    answer = reply(interaction)
    await (answer.private if button.action == "corrections" else answer.update)(corrections_screen(page))


async def setup(bot: CribbageBot) -> None:
    bot.admin.add(rights.admin, void, remove)
    bot.router.add(rights.all_of(rights.admin, confirmed("/cribbage-admin void")), {"void": _void})
    bot.router.add(
        rights.all_of(rights.admin, confirmed("/cribbage-admin remove")),
        {"remove": _remove, "put-back": _put_back},
    )
    bot.router.add(rights.anyone, {"correct-not": cancel})
    bot.router.add(rights.member, {"corrections": _list, "corrections-page": _list})
