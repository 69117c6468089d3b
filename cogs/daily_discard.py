"""Playing the daily discard, and keeping the coach from giving its answer away."""

from functools import partial

from bot.client import CribbageBot, Interaction
from bot.rules import Cards
from bot.services.daily.day import Kind
from bot.services.daily.discard import DiscardAttempt
from bot.services.daily.notices import PuzzleDealt
from bot.services.errors import Refused
from bot.services.tables.timing import DAY
from bot.ui.delivery.access import server_of
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.recurring import RecurringJob
from bot.ui.delivery.reply import person, reply
from bot.ui.screens.daily.discard import answer_screen, discard_panel, discard_shared, places_in
from cogs._daily import is_away, member_of, note_post


async def _play(interaction: Interaction, button: ButtonId) -> None:
    attempt = await interaction.client.services.discards.daily(
        server_of(interaction), person(interaction.user)
    )
    await reply(interaction).private(await discard_panel(attempt))
    await note_post(interaction, button, attempt.answer.day, Kind.DISCARD)


async def _redraw(interaction: Interaction, attempt: DiscardAttempt) -> None:
    await reply(interaction).update(
        await discard_panel(attempt, away=is_away(interaction, attempt.answer.day))
    )


async def _pick(interaction: Interaction, button: ButtonId) -> None:
    discards, wanted = interaction.client.services.discards, button.action == "daily-pick"
    attempt = await discards.pick(button.game, interaction.user.id, button.deal, button.arg, wanted=wanted)
    await _redraw(interaction, attempt)


async def _confirm(interaction: Interaction, button: ButtonId) -> None:
    discards = interaction.client.services.discards
    attempt = await discards.confirm(button.game, interaction.user.id, button.deal, places_in(button))
    await _redraw(interaction, attempt)


async def _share(interaction: Interaction, button: ButtonId) -> None:
    discards = interaction.client.services.discards
    attempt = await discards.share(button.game, interaction.user.id, button.deal)
    if await reply(interaction).public(discard_shared(attempt, person(interaction.user).name)) is None:
        await discards.unshare(button.game)


async def _answer(interaction: Interaction, button: ButtonId) -> None:
    answer = await interaction.client.services.discards.answer(
        server_of(interaction), button.game, button.deal
    )
    await reply(interaction).private(answer_screen(answer))


async def _withhold_advice(bot: CribbageBot, user_id: int, cards: Cards) -> None:
    """Only from that server's members: among many servers, most hands would be somebody's daily."""
    for guild_id, opened in (await bot.services.discards.unanswered(user_id, cards)).items():
        if opened or await member_of(bot, guild_id, user_id):
            raise Refused(
                "That is today's daily discard, so it is yours to work out. "
                "Throw with `/cribbage daily puzzle:discard`, and then ask me again."
            )


async def setup(bot: CribbageBot) -> None:
    async def find_spare() -> float:
        return 0 if await bot.services.discards.find_spare() else DAY

    finding = RecurringJob("spare puzzles", find_spare)
    bot.jobs.append(finding)
    bot.services.notices.subscribe(PuzzleDealt, lambda _: finding.wake_in(0))
    bot.services.coach.guards.append(partial(_withhold_advice, bot))
    bot.router.add(
        {
            "daily-discard": _play,
            "daily-pick": _pick,
            "daily-unpick": _pick,
            "daily-throw": _confirm,
            "daily-throw-share": _share,
            "daily-answer": _answer,
        }
    )
