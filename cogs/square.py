"""Playing Cribbage Square: for practice, and in the daily challenge."""

from discord import app_commands

from bot.client import CribbageBot, Interaction
from bot.ui.delivery.access import server_of
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.reply import person, reply
from bot.ui.screens.daily.panel import panel, shared
from bot.ui.screens.daily.post import play_id
from bot.ui.screens.daily.review import review_screen


@app_commands.command(description="Practise Cribbage Square, the solitaire, in private")
async def solitaire(interaction: Interaction) -> None:
    sitting = await interaction.client.services.squares.practice(interaction.user.id)
    await reply(interaction).private(await panel(sitting))


@app_commands.command(description="Play today's Cribbage Square: one deal for the whole server, one try each")
async def daily(interaction: Interaction) -> None:
    await _play_daily(interaction, ButtonId("daily"))


async def _play_again(interaction: Interaction, button: ButtonId) -> None:
    sitting = await interaction.client.services.squares.practice(interaction.user.id)
    await reply(interaction).update(await panel(sitting))


async def _play_daily(interaction: Interaction, button: ButtonId) -> None:
    services, player = interaction.client.services, person(interaction.user)
    sitting = await services.squares.daily(server_of(interaction), player, button.game or None)
    await reply(interaction).private(await panel(sitting))
    day, post = sitting.day, interaction.message
    if day and post and button == play_id(day) and not day.message_id and day.channel_id == post.channel.id:
        # The post arrived although a crash kept that from being saved.
        await services.posts.arrived(day, post.id, 0)


async def _place(interaction: Interaction, button: ButtonId) -> None:
    bot, user_id = interaction.client, interaction.user.id
    sitting, placed = await bot.services.squares.place(button.game, user_id, button.deal, button.arg)
    screen = await panel(sitting)
    if placed:
        bot.router.played(user_id)
    elif not sitting.square.finished:
        screen = screen.with_notice("That card was already placed. This is your game now.")
    await reply(interaction).update(screen)
    if placed and sitting.square.ranked:
        bot.dispatch("daily_finished", sitting)


async def _share(interaction: Interaction, button: ButtonId) -> None:
    squares = interaction.client.services.squares
    sitting = await squares.share(button.game, interaction.user.id)
    if await reply(interaction).public(shared(sitting, person(interaction.user).name)) is None:
        await squares.unshare(button.game)


async def _review(interaction: Interaction, button: ButtonId) -> None:
    marks = interaction.client.services.marks
    review = await marks.review(server_of(interaction), button.game, interaction.user.id)
    await reply(interaction).private(await review_screen(review))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add_command(solitaire)
    bot.cribbage.add_command(daily)
    bot.router.add(
        {
            "solitaire": _play_again,
            "daily": _play_daily,
            "square": _place,
            "daily-share": _share,
            "daily-review": _review,
        }
    )
