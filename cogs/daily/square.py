"""Playing Cribbage Square: for practice, and in the daily challenge."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.daily.day import DailyKind
from bot.daily.ui.panel import counts_screen, panel, shared
from bot.daily.ui.review import review_screen
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person, reply
from bot.delivery.screen import Screen
from bot.rules.square import CELLS
from cogs.daily._opening import home_server, is_away, note_post, open_today


@app_commands.command(description="Practise Cribbage Square, the solitaire, in private")
async def solitaire(interaction: Interaction) -> None:
    attempt = await interaction.client.services.daily.squares.practice(interaction.user.id)
    await reply(interaction).private(await panel(attempt))


async def _play_again(interaction: Interaction, button: ButtonId) -> None:
    attempt = await interaction.client.services.daily.squares.practice(interaction.user.id)
    await reply(interaction).update(await panel(attempt))


async def _play_daily(interaction: Interaction, button: ButtonId) -> None:
    if not button.game:
        await open_today(interaction, None)
        return
    squares, player = interaction.client.services.daily.squares, person(interaction.user)
    attempt = await squares.daily(server_of(interaction), player, button.game)
    await reply(interaction).private(await panel(attempt))
    assert attempt.day is not None
    await note_post(interaction, button, attempt.day, DailyKind.SQUARE)


async def _place(interaction: Interaction, button: ButtonId) -> None:
    bot, user_id, (tag, cell) = interaction.client, interaction.user.id, divmod(button.arg, CELLS)
    attempt, placed = await bot.services.daily.squares.place(button.game, user_id, button.deal, cell, tag)
    screen = await panel(attempt, away=is_away(interaction, attempt.day))
    if placed:
        bot.router.refund_tap(user_id)
    elif not attempt.square.finished:
        screen = screen.with_notice("That card was already placed. This is your game now.")
    await reply(interaction).update(screen)


async def _counts(interaction: Interaction, button: ButtonId) -> None:
    """Turn a finished game's panel to its eight counts, or back."""
    attempt = await interaction.client.services.daily.squares.get(
        button.game, interaction.user.id, button.deal
    )
    if button.arg and attempt.square.finished:
        await reply(interaction).update(counts_screen(attempt, button.arg))
    else:
        await reply(interaction).update(await panel(attempt, away=is_away(interaction, attempt.day)))


async def _share(interaction: Interaction, button: ButtonId) -> None:
    squares = interaction.client.services.daily.squares
    attempt = await squares.share(button.game, interaction.user.id, button.deal)
    await reply(interaction).update(await panel(attempt))
    if await reply(interaction).public(shared(attempt, person(interaction.user).name)) is None:
        await squares.unshare(button.game)
        await reply(interaction).update(
            await panel(await squares.get(button.game, interaction.user.id, button.deal))
        )


async def _reviewed(interaction: Interaction, button: ButtonId) -> Screen:
    par, user_id = interaction.client.services.daily.par, interaction.user.id
    review = await par.review(home_server(interaction), button.game, user_id, button.deal)
    return await review_screen(review, button.arg)


async def _review(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).private(await _reviewed(interaction, button))


async def _turn_review(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(await _reviewed(interaction, button))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, solitaire)
    bot.router.add(rights.member, {"daily-share": _share})
    # These buttons also work outside the server. The service refuses anyone but the attempt's owner.
    bot.router.add(
        rights.anyone,
        {
            "solitaire": _play_again,
            "daily": _play_daily,
            "square": _place,
            "square-counts": _counts,
            "daily-review": _review,
            "daily-grid": _turn_review,
        },
    )
