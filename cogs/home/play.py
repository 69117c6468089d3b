"""The home screen's Play panel."""

from contextlib import suppress

import discord

from bot.app import CribbageBot, Interaction
from bot.delivery import forms, rights
from bot.delivery.access import place_kind
from bot.delivery.faults import Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.members import fetch_member
from bot.delivery.reply import reply
from bot.delivery.way_out import RefusedWithWayOut
from bot.home.ui.commands import run_command
from bot.home.ui.play import button_id, challenge_form, play_screen, refused_terms_screen, terms_form
from bot.home.usual import OPPONENTS, TERMS, Usual
from bot.rules.errors import BadOptions
from bot.runtime.errors import Refused
from bot.runtime.places import PlaceKind
from bot.tables.setup import Options
from cogs.tables._tables import guild_of


async def _named(interaction: Interaction, button: ButtonId) -> Usual:
    """The choices on a button's panel. Its people may since have been erased, or replaced by others."""
    usual = Usual.of(dict(button.named))
    if not usual.opponent:
        return usual
    usual = usual._replace(against=OPPONENTS.index(None))
    stored = await interaction.client.services.home.usual_games.of(interaction.user.id) or Usual()
    same = (stored.opponent, stored.partner_check) == (usual.opponent, button.arg)
    return usual._replace(partner=stored.partner) if same else usual


async def _show(interaction: Interaction, usual: Usual) -> None:
    defaults = await interaction.client.services.tables.defaults.of(guild_of(interaction))
    setup, alone = (
        Options(**usual.options).over(defaults).resolve(),
        place_kind(interaction) is PlaceKind.BOT_DM,
    )
    await reply(interaction).update(play_screen(usual, setup, alone=alone))


async def _play(interaction: Interaction, button: ButtonId) -> None:
    services, user_id = interaction.client.services, interaction.user.id
    usual = await services.home.usual_games.of(user_id)
    await _show(
        interaction, usual or Usual(OPPONENTS.index(await services.tables.finder.last_level(user_id)))
    )


async def _start(interaction: Interaction, button: ButtonId) -> None:
    usual = await _named(interaction, button)
    if not usual.opponent:
        await _begin(interaction, usual, computer=usual.computer)
        return
    if button.arg and not usual.partner:
        raise _pick_again("That panel is out of date, so I have asked nobody.", usual)
    people = {}
    for name, user_id in (("opponent", usual.opponent), ("partner", usual.partner)):
        if user_id:
            people[name] = await _find(interaction, user_id)
            if people[name] is None:
                raise _pick_again(f"I cannot find <@{user_id}> here.", usual)
    await _begin(interaction, usual, **people)


def _pick_again(reason: str, usual: Usual) -> Refused:
    challenge = button_id("home-challenge", usual._replace(opponent=0, partner=0))
    return RefusedWithWayOut(f"{reason} Tap **Challenge** to pick someone.", {"Challenge": challenge})


async def _begin(interaction: Interaction, usual: Usual, **who: object) -> None:
    # Passing an option makes `start` open a new table, and not accept a challenge or fill a lobby.
    await run_command(interaction, "start", first_crib="cut", **who, **usual.options)
    await interaction.client.services.home.usual_games.remember(interaction.user.id, usual)


async def _find(interaction: Interaction, user_id: int) -> discord.User | discord.Member | None:
    """The person as a command's option would give them."""
    bot = interaction.client
    if interaction.guild_id and place_kind(interaction) is PlaceKind.SERVER:
        return await fetch_member(bot, interaction.guild_id, user_id)
    with suppress(Undelivered):
        return await bot.sender.call(lambda: bot.fetch_user(user_id), urgent=True)
    return None


async def _challenge(interaction: Interaction, button: ButtonId) -> None:
    usual = await _named(interaction, button)
    await reply(interaction).open(challenge_form(usual._replace(opponent=0, partner=0)))


async def _challenged(interaction: Interaction, button: ButtonId) -> None:
    answers, usual = forms.Answers(interaction), await _named(interaction, button)
    people = {name: user for name in ("opponent", "partner") for user in answers.people(name)}
    if "opponent" not in people:
        raise _pick_again("Nobody was picked to play.", usual)
    ids = {"partner": 0} | {name: user.id for name, user in people.items()}
    await _begin(interaction, usual._replace(against=OPPONENTS.index(None), **ids), **people)


async def _terms(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(terms_form(await _named(interaction, button)))


async def _set_terms(interaction: Interaction, button: ButtonId) -> None:
    answers, usual = forms.Answers(interaction), await _named(interaction, button)
    usual = usual._replace(**{field: int(answers.text(field) or 0) for field in TERMS})
    try:
        # Terms that make no game are refused now, and not by every button of the panel.
        Options(**usual.options).resolve()
    except BadOptions as refusal:
        await reply(interaction).update(refused_terms_screen(usual, str(refusal)))
        return
    usual_games = interaction.client.services.home.usual_games
    # The opponent on an old panel may have been erased since.
    if (await usual_games.of(interaction.user.id) or Usual()).opponent != usual.opponent:
        usual = usual._replace(opponent=0)
    if not usual.options.get("teams"):
        usual = usual._replace(partner=0)
    await usual_games.remember(interaction.user.id, usual)
    await _show(interaction, usual)


async def setup(bot: CribbageBot) -> None:
    bot.router.add(
        rights.anyone,
        {
            "home-play": _play,
            "home-usual": _start,
            "home-start": _start,
            "home-challenge": _challenge,
            "home-challenged": _challenged,
            "home-terms": _terms,
            "home-terms-set": _set_terms,
        },
    )
