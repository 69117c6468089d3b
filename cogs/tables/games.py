"""`/cribbage games`: every game of a person's, wherever it is, under way or finished."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import forms, rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.tables.history import Against
from bot.tables.ui.history import A_PAGE, COMPUTER, finished_screen, opponent_form
from cogs.tables._tables import games_list, guild_of

# Far beyond anyone's games, and small enough for the database to count to.
_LAST_PAGE = 10**6


@app_commands.command(description="List your games: those that wait for you first, and finished ones")
async def games(interaction: Interaction) -> None:
    await _under_way(interaction, ButtonId("games"))


async def _under_way(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(await games_list(interaction, button.arg))


async def _finished(interaction: Interaction, button: ButtonId) -> None:
    against = Against(button.get("opponent") or None, bool(button.get("computer")))
    await _show_finished(interaction, against, min(button.get("page") or 0, _LAST_PAGE))


async def _ask_whom(interaction: Interaction, button: ButtonId) -> None:
    recent = await interaction.client.services.tables.history.opponents(interaction.user.id)
    await reply(interaction).open(opponent_form(recent, in_server=bool(guild_of(interaction))))


async def _filter(interaction: Interaction, button: ButtonId) -> None:
    answers = forms.Answers(interaction)
    chosen = answers.text("member") or answers.text("recent")
    computer = chosen in (COMPUTER, str(interaction.application_id))
    user_id = int(chosen) if chosen.isdecimal() and not computer else None
    await _show_finished(interaction, Against(user_id, computer), 0)


async def _show_finished(interaction: Interaction, against: Against, page: int) -> None:
    history = interaction.client.services.tables.history
    past, more = await history.page(interaction.user.id, against, page, A_PAGE)
    name = (await history.opponents(interaction.user.id)).get(against.user_id, "") if against.user_id else ""
    await reply(interaction).update(finished_screen(past, against, page, more=more, name=name))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, games)
    bot.router.add(
        rights.anyone,
        {"games": _under_way, "finished": _finished, "finished-whom": _ask_whom, "finished-against": _filter},
    )
