"""The home screen's Play panel."""

from bot.app import CribbageBot, Interaction
from bot.delivery import forms, rights
from bot.delivery.access import place_kind
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.home.ui.commands import run_command
from bot.home.ui.play import challenge_form, play_screen, terms_form
from bot.home.usual import OPPONENTS, TERMS, Usual
from bot.runtime.places import PlaceKind
from bot.tables.setup import Options


def _named(button: ButtonId) -> Usual:
    return Usual.of(dict(button.named))


async def _show(interaction: Interaction, usual: Usual) -> None:
    await reply(interaction).update(play_screen(usual, alone=place_kind(interaction) is PlaceKind.BOT_DM))


async def _play(interaction: Interaction, button: ButtonId) -> None:
    services, user_id = interaction.client.services, interaction.user.id
    usual = await services.home.usual_games.of(user_id)
    await _show(
        interaction, usual or Usual(OPPONENTS.index(await services.tables.finder.last_level(user_id)))
    )


async def _start(interaction: Interaction, button: ButtonId) -> None:
    usual = _named(button)
    await interaction.client.services.home.usual_games.remember(interaction.user.id, usual)
    await run_command(interaction, "start", computer=usual.computer, **usual.options)


async def _challenge(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(challenge_form(_named(button)))


async def _challenged(interaction: Interaction, button: ButtonId) -> None:
    answers = forms.Answers(interaction)
    people = {name: one for name in ("opponent", "partner") for one in answers.people(name)}
    await run_command(interaction, "start", **people, **_named(button).options)


async def _terms(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(terms_form(_named(button)))


async def _set_terms(interaction: Interaction, button: ButtonId) -> None:
    answers = forms.Answers(interaction)
    usual = _named(button)._replace(**{field: int(answers.text(field) or 0) for field in TERMS})
    # Terms that make no game are refused now, and not by every button of the panel.
    Options(**usual.options).resolve()
    await interaction.client.services.home.usual_games.remember(interaction.user.id, usual)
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
