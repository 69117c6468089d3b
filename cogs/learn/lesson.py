"""`/cribbage learn`, and its buttons. Each acts on the lesson of whoever presses it."""

from collections.abc import Callable

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.confirming import confirmed
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.home.ui.commands import run_command
from bot.learn.lesson import NEXT, Lesson
from bot.learn.service import new_lesson
from bot.learn.ui.screens import lesson_screen, start_over_question


@app_commands.command(description="Never played? Learn in ten minutes, by a private game")
async def learn(interaction: Interaction) -> None:
    lesson = await interaction.client.services.learn.lessons.open(interaction.user.id)
    await reply(interaction).update(lesson_screen(lesson, resumed=True))


async def _change(interaction: Interaction, button: ButtonId, how: Callable[[Lesson], Lesson]) -> None:
    bot, user_id = interaction.client, interaction.user.id
    lesson, current = await bot.services.learn.lessons.change(
        user_id, button.get("lesson"), button.get("turn"), how
    )
    if current:
        bot.router.refund_tap(user_id)
    notice = "" if current else "-# That button was from an earlier step. You are here now."
    await reply(interaction).update(lesson_screen(lesson).with_notice(notice))


async def _answer(interaction: Interaction, button: ButtonId) -> None:
    await _change(interaction, button, lambda lesson: lesson.answered(button.get("answer") or NEXT))


async def _pick(interaction: Interaction, button: ButtonId) -> None:
    place, wanted = button.get("place") or 0, button.action == "lesson-pick"
    await _change(interaction, button, lambda lesson: lesson.with_pick(place, wanted=wanted))


async def _again(interaction: Interaction, button: ButtonId) -> None:
    """Start the lesson over, asking first if that would lose progress."""
    lesson = await interaction.client.services.learn.lessons.stored(interaction.user.id)
    pressed_at = button.get("lesson"), button.get("turn")
    if lesson and lesson.is_midway and pressed_at == (lesson.tag, len(lesson.answers)):
        await reply(interaction).private(start_over_question(lesson))
    else:
        await _wipe(interaction, button)


async def _wipe(interaction: Interaction, button: ButtonId) -> None:
    await _change(interaction, button, lambda _: new_lesson())


async def _play(interaction: Interaction, button: ButtonId) -> None:
    """Start the ordinary game against the beginner, whatever the server's defaults are."""
    terms = {"players": 2, "variant": "standard", "target": 121, "counting": "auto", "best_of": 1}
    await run_command(interaction, "start", computer="beginner", **terms)


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, learn)
    bot.router.add(confirmed("/cribbage learn"), {"lesson-wipe": _wipe})
    bot.router.add(
        rights.anyone,
        {
            "lesson": _answer,
            "lesson-pick": _pick,
            "lesson-unpick": _pick,
            "lesson-again": _again,
            "lesson-play": _play,
        },
    )
