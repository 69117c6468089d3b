"""`/cribbage help`: the home screen, its panels and the rules."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.daily.day import DailyKind
from bot.delivery import forms, rights
from bot.delivery.access import place_kind
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.router import Handler
from bot.home.ui.about import about_screen
from bot.home.ui.commands import run_command
from bot.home.ui.guide import guide_screen, has_page, rules_screen
from bot.home.ui.home import club_screen, daily_screen, learn_screen, report_form
from bot.runtime.errors import Refused
from bot.runtime.places import PlaceKind
from cogs.home._home import own_home
from cogs.tables._rights import at_table


@app_commands.command(name="help", description="Start here: play, learn, the daily, the club and your games")
async def help_command(interaction: Interaction) -> None:
    await reply(interaction).private(await own_home(interaction))


async def _home(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(await own_home(interaction))


async def _about(interaction: Interaction, button: ButtonId) -> None:
    bot = interaction.client
    await reply(interaction).update(about_screen(bot.settings, bot.application))


async def _page(interaction: Interaction, button: ButtonId) -> None:
    if has_page(button.arg):
        screen = guide_screen(button.arg, open_club=interaction.client.services.open_club.on)
    else:
        screen = await own_home(interaction)
    await reply(interaction).update(screen)


async def _rules(interaction: Interaction, button: ButtonId) -> None:
    """Open the rules in a new message, leaving the other feature's screen that had the button."""
    await reply(interaction).private(guide_screen(0))


async def _game_rules(interaction: Interaction, button: ButtonId) -> None:
    table = await interaction.client.services.tables.service.get(button.game)
    await reply(interaction).private(rules_screen(table))


async def _learn(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(learn_screen())


async def _daily(interaction: Interaction, button: ButtonId) -> None:
    offered = tuple(DailyKind)
    if interaction.guild_id and place_kind(interaction) is PlaceKind.SERVER:
        offered = (await interaction.client.services.daily.days.plan(interaction.guild_id)).offered
    await reply(interaction).update(daily_screen(offered))


async def _club(interaction: Interaction, button: ButtonId) -> None:
    organiser = rights.is_organiser(interaction.permissions)
    await reply(interaction).update(
        club_screen(
            place_kind(interaction), organiser=organiser, open_club=interaction.client.services.open_club.on
        )
    )


async def _report(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(report_form())


async def _reported(interaction: Interaction, button: ButtonId) -> None:
    answers = forms.Answers(interaction)
    scores = {name: answers.text(name) for name in ("my_score", "their_score")}
    if not all(score.isdecimal() for score in scores.values()):
        raise Refused("Give each score in digits, like 121 and 98. Tap **Report a game** to try again.")
    people = {
        role: user for role in ("opponent", "partner", "their_partner") for user in answers.people(role)
    }
    await run_command(interaction, "report", **people, **{name: int(score) for name, score in scores.items()})


def _running(command: str, **options: object) -> Handler:
    return lambda interaction, _: run_command(interaction, command, **options)


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, help_command)
    # Each command that a button runs checks its own right.
    bot.router.add(
        rights.anyone,
        {
            "home": _home,
            "about": _about,
            "help": _page,
            "rules": _rules,
            "home-learn": _learn,
            "home-daily": _daily,
            "home-club": _club,
            "home-report": _report,
            "home-reported": _reported,
            "home-lesson": _running("learn"),
            **{f"home-{name}": _running(name) for name in ("practice", "solitaire")},
            **{f"home-{kind}": _running("daily", puzzle=kind.value) for kind in DailyKind},
        },
    )
    bot.router.add(at_table, {"game-rules": _game_rules})
