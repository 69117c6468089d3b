"""The drills."""

from functools import partial
from typing import Literal

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.coaching.drills import Move, finish_count, tap, undo
from bot.coaching.model import DrillKind
from bot.coaching.questions import NoMistakes
from bot.coaching.ui.drills import drill_screen, menu_screen, no_mistakes_screen
from bot.coaching.ui.words import KINDS
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.runtime.errors import Refused


@app_commands.command(description="Practise in private: discards, counting, or your own mistakes")
@app_commands.describe(
    kind="Discard: find the best throw. Count: count a hand. Mistakes: from your own games"
)
async def practice(
    interaction: Interaction, kind: Literal["discard", "count", "mistakes"] | None = None
) -> None:
    await reply(interaction).private(await _question(interaction, DrillKind(kind)) if kind else menu_screen())


async def _question(interaction: Interaction, kind: DrillKind) -> Screen:
    try:
        return drill_screen(await interaction.client.services.coaching.drills.ask(interaction.user.id, kind))
    except NoMistakes as none:
        return no_mistakes_screen(none.unreviewed)


def _kind(button: ButtonId) -> DrillKind:
    if button.deal >= len(KINDS):
        raise Refused("I don't know that drill. `/cribbage practice` has them all.")
    return KINDS[button.deal]


async def _open(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).private(await _question(interaction, _kind(button)))


async def _last_slip(interaction: Interaction, button: ButtonId) -> None:
    try:
        screen = drill_screen(
            await interaction.client.services.coaching.drills.ask_last_slip(interaction.user.id)
        )
    except NoMistakes as none:
        screen = no_mistakes_screen(none.unreviewed)
    await reply(interaction).private(screen)


async def _next(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(await _question(interaction, _kind(button)))


async def _menu(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(menu_screen())


async def _tap(interaction: Interaction, button: ButtonId) -> None:
    await _move(partial(tap, place=button.arg), interaction, button)


async def _move(move: Move, interaction: Interaction, button: ButtonId) -> None:
    bot, user_id = interaction.client, interaction.user.id
    try:
        drill = await bot.services.coaching.drills.move(user_id, _kind(button), button.game, move)
    except NoMistakes as none:
        await reply(interaction).update(no_mistakes_screen(none.unreviewed))
        return
    screen = drill_screen(drill)
    if drill.token != button.game:
        screen = screen.with_notice("⚠️ That question is over. This is your next one.")
    elif drill.answered:
        bot.router.refund_tap(user_id)
    await reply(interaction).update(screen)


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, practice)
    bot.router.add(
        rights.anyone,
        {
            "drill-open": _open,
            "drill-slip": _last_slip,
            "drill-next": _next,
            "drill-menu": _menu,
            "drill-tap": _tap,
            "drill-undo": partial(_move, undo),
            "drill-done": partial(_move, finish_count),
        },
    )
