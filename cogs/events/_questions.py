"""Asking an organiser something in the middle of a command, without losing what they typed.

What they typed does not fit in a button, so it is kept in memory for as long as the question is good.
"""

from collections.abc import Awaitable, Callable, Mapping

from cachetools import TTLCache
from discord import ui
from discord.ext import commands

from bot.app import CribbageBot, Interaction
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.runtime.durations import MINUTE
from bot.runtime.errors import Refused
from cogs.events._panels import show

ANSWER = "event-answer"
_MOST_OPEN = 1000

# How the command goes on, or a form to open.
Choice = Callable[[Interaction], Awaitable[None]] | ui.Modal


class OpenQuestions(commands.Cog):
    def __init__(self, bot: CribbageBot) -> None:
        # By who was asked, and the id of the interaction that asked them.
        self.open: TTLCache[tuple[int, int], list[Choice]] = TTLCache(
            _MOST_OPEN, 15 * MINUTE, bot.services.now
        )


def answer_id(interaction: Interaction, choice: int) -> ButtonId:
    return ButtonId.of(ANSWER, question=interaction.id, choice=choice)


async def ask(interaction: Interaction, text: str, choices: Mapping[str, Choice], *unseen: Choice) -> None:
    """Ask with a button for each of the `choices`, by label: `{"Yes": go_on, "Edit": form}`.

    The `unseen` have no button. They are numbered from 0, for a form to answer with by `answer_id`.
    """
    _open(interaction)[interaction.user.id, interaction.id] = [*unseen, *choices.values()]
    rows = (Buttons(Button(label, answer_id(interaction, n))) for n, label in enumerate(choices, len(unseen)))
    await show(interaction, Screen(text, *rows))


async def answer(interaction: Interaction, button: ButtonId) -> None:
    """Carry out the chosen answer, once, however often its button is pressed."""
    key, number = (interaction.user.id, button.get("question") or 0), button.get("choice") or 0
    match _open(interaction).get(key, [])[number : number + 1]:
        case [ui.Modal() as form]:
            await reply(interaction).open(form)
        case [go_on] if callable(go_on):
            choices = _open(interaction).pop(key)
            try:
                await go_on(interaction)
            except Refused:
                # Nothing was done, so another answer may still be right.
                _open(interaction)[key] = choices
                raise
        case _:
            gone = "That question has been answered or has expired, so this changed nothing."
            await show(interaction, Screen(gone, accent=GREY))


def _open(interaction: Interaction) -> TTLCache[tuple[int, int], list[Choice]]:
    questions = interaction.client.get_cog(OpenQuestions.__name__)
    assert isinstance(questions, OpenQuestions)
    return questions.open
