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
from bot.events.results.correcting import BoardsChange
from bot.events.ui import words
from bot.events.ui.consequences import consequences
from bot.runtime.errors import Refused
from bot.runtime.text import lines, some
from bot.standings.correction_log import Correction
from bot.standings.ui.corrections import ask_remove, ask_void, corrections_screen, told, told_to_player
from cogs.events._access import sees
from cogs.standings._posts import mark_voided

_CHOICES = 25
_CHANGED = "**Something has changed since I asked, so nothing is done yet.**"


@app_commands.command(description="Take back a game's result, and recount the ratings and boards")
@app_commands.describe(game="The number on the game's message")
async def void(interaction: Interaction, game: app_commands.Range[int, 1, 2**53 - 1]) -> None:
    await reply(interaction).private((await _about_void(interaction, game))[0])


@app_commands.command(description="Take a departed or cheating member off the boards, or put one back")
@app_commands.describe(user="The member", name="For someone who has left: their name on the boards")
async def remove(interaction: Interaction, user: discord.User | None = None, name: str | None = None) -> None:
    if (user is None) == (name is None):
        raise Refused("Give one of `user`, or `name` for someone who has left the server.")
    members = interaction.client.services.standings.members
    user_id = user.id if user else await members.named(server_of(interaction), name or "")
    await reply(interaction).private((await _about_removal(interaction, user_id))[0])


@remove.autocomplete("name")
async def _names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    people = await interaction.client.services.standings.members.like(server_of(interaction), typed, _CHOICES)
    names = [person.name for person in people]
    return [
        app_commands.Choice(
            name=f"{name} (id {user_id})" if names.count(name) > 1 else name, value=f"id:{user_id}"
        )
        for user_id, name in people
    ]


async def _about_void(interaction: Interaction, game_id: int) -> tuple[Screen, int]:
    """The question about voiding a game, and a hash that changes whenever the question would."""
    tried = await interaction.client.services.events.corrections.void_game(
        server_of(interaction), game_id, person(interaction.user), trial=True
    )
    assert tried.correction.result is not None
    return ask_void(tried.correction.result, await _in_events(interaction, tried), tried.key), tried.key


async def _about_removal(interaction: Interaction, user_id: int) -> tuple[Screen, int]:
    guild_id, services = server_of(interaction), interaction.client.services
    member = await services.standings.members.member(guild_id, user_id)
    if not member.games:
        return ask_remove(member, "", 0), 0
    tried = await services.events.corrections.remove(
        guild_id, user_id, person(interaction.user), void=True, trial=True
    )
    return ask_remove(member, await _in_events(interaction, tried), tried.key), tried.key


async def _in_events(interaction: Interaction, change: BoardsChange) -> str:
    """What else a change undoes in events. There is room to spell out one, so the rest are only listed."""
    said, more = "", []
    for outcome in (outcome for outcome in change.outcomes if outcome.undoes_more):
        if not said and await sees(interaction, outcome.before):
            said = lines(f"-# In {words.title(outcome.before)}", consequences(outcome))
        else:
            more.append(str(outcome.before.id))
    return lines(said, f"Later games or the title change in event {some(more, 6)}." if more else "")


async def _void(interaction: Interaction, button: ButtonId) -> None:
    bot, (asking, key) = interaction.client, await _about_void(interaction, button.game)
    if key != button.get("key"):
        await reply(interaction).update(asking.with_notice(_CHANGED))
        return
    made, events = await bot.services.events.corrections.void_game(
        server_of(interaction), button.game, person(interaction.user)
    )
    screen = told_to_player(made, interaction.guild.name if interaction.guild else "")
    # An event tells its own players.
    for player in made.result.players if made.result and not events else ():
        if player.user_id and player.user_id != interaction.user.id:
            bot.delivery.alerts.tell(player.user_id, screen, f"voided:{button.game}:{key}")
    await _announce(interaction, made)


async def _remove(interaction: Interaction, button: ButtonId) -> None:
    user_id, voiding = _member(button), button.get("key") is not None
    if voiding and (about := await _about_removal(interaction, user_id))[1] != button.get("key"):
        await reply(interaction).update(about[0].with_notice(_CHANGED))
        return
    done = await interaction.client.services.events.corrections.remove(
        server_of(interaction), user_id, person(interaction.user), void=voiding
    )
    await _announce(interaction, done.correction)


async def _put_back(interaction: Interaction, button: ButtonId) -> None:
    results = interaction.client.services.standings.results
    await _announce(
        interaction, await results.put_back(server_of(interaction), _member(button), person(interaction.user))
    )


def _member(button: ButtonId) -> int:
    if user_id := button.get("member"):
        return user_id
    raise Refused("That question has expired, so nothing has changed. Use `/cribbage-admin remove` again.")


async def _announce(interaction: Interaction, done: Correction) -> None:
    """Announce a saved correction, and recount. If the bot stops midway, its jobs finish the recount."""
    answer = reply(interaction)
    await answer.update(Screen(told(done), "Recounting…", accent=GREY))
    await answer.follow(Screen(told(done), accent=GREY))
    await interaction.client.services.standings.recounts.run_due(server_of(interaction))
    await answer.edit(Screen(told(done), "The ratings and boards are up to date."))
    await mark_voided(interaction.client)


async def _list(interaction: Interaction, button: ButtonId) -> None:
    number = button.get("page") or button.arg
    page = await interaction.client.services.standings.boards.corrections(server_of(interaction), number)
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
