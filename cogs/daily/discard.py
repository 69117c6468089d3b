"""Playing the daily discard, and keeping the coach from giving its answer away."""

from functools import partial

from bot.app import CribbageBot, Interaction
from bot.daily.day import DailyKind
from bot.daily.discard import DiscardAttempt
from bot.daily.ui.buttons import today_button
from bot.daily.ui.discard import answer_screen, discard_panel, discard_shared, places_in
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.ids import ButtonId
from bot.delivery.members import member_of
from bot.delivery.reply import person, reply
from bot.delivery.way_out import RefusedWithWayOut
from bot.rules import Card, Cards
from bot.runtime.errors import Refused
from bot.runtime.places import OPEN_CLUB
from cogs.daily._opening import is_away, note_post


async def _play(interaction: Interaction, button: ButtonId) -> None:
    attempt = await interaction.client.services.daily.discards.daily(
        server_of(interaction), person(interaction.user)
    )
    await reply(interaction).private(await discard_panel(attempt))
    await note_post(interaction, button, attempt.answer.day, DailyKind.DISCARD)


async def _redraw(interaction: Interaction, attempt: DiscardAttempt) -> None:
    await reply(interaction).update(
        await discard_panel(attempt, away=is_away(interaction, attempt.answer.day))
    )


async def _pick(interaction: Interaction, button: ButtonId) -> None:
    discards, wanted = interaction.client.services.daily.discards, button.action == "daily-pick"
    attempt = await discards.pick(button.game, interaction.user.id, button.deal, button.arg, wanted=wanted)
    await _redraw(interaction, attempt)


async def _confirm(interaction: Interaction, button: ButtonId) -> None:
    discards = interaction.client.services.daily.discards
    attempt = await discards.confirm(button.game, interaction.user.id, button.deal, places_in(button))
    await _redraw(interaction, attempt)


async def _share(interaction: Interaction, button: ButtonId) -> None:
    discards = interaction.client.services.daily.discards
    attempt = await discards.share(button.game, interaction.user.id, button.deal)
    await _redraw(interaction, attempt)
    if await reply(interaction).public(discard_shared(attempt, person(interaction.user).name)) is None:
        await discards.unshare(button.game)
        await _redraw(interaction, await discards.get(button.game, interaction.user.id, button.deal))


async def _answer(interaction: Interaction, button: ButtonId) -> None:
    answer = await interaction.client.services.daily.discards.answer(
        server_of(interaction), button.game, button.deal
    )
    await reply(interaction).private(answer_screen(answer))


async def _withhold_advice(bot: CribbageBot, user_id: int, cards: Cards) -> None:
    """Refuse advice on a daily discard that this person could still play, in a server of theirs."""
    for guild_id, opened in (await bot.services.daily.discards.unanswered(user_id, cards)).items():
        if guild_id == OPEN_CLUB:
            if bot.settings.open_club:
                raise _yours_to_work_out(guild_id)
        elif opened or await member_of(bot, guild_id, user_id):
            raise _yours_to_work_out(guild_id)


async def _withhold_play(bot: CribbageBot, user_id: int, kept: Cards, starter: Card) -> None:
    for guild_id in await bot.services.daily.discards.pondering(user_id, kept):
        if guild_id != OPEN_CLUB or bot.settings.open_club:
            raise _yours_to_work_out(guild_id)


def _yours_to_work_out(guild_id: int) -> Refused:
    throw = today_button(DailyKind.DISCARD.label, guild_id, DailyKind.DISCARD)
    return RefusedWithWayOut(
        "That is today's daily discard, so it is yours to work out. Make your throw, and then ask me again.",
        {throw.label: throw.id},
    )


async def setup(bot: CribbageBot) -> None:
    bot.services.coaching.coach.guards.append(partial(_withhold_advice, bot))
    bot.services.coaching.coach.play_guards.append(partial(_withhold_play, bot))
    bot.router.add(
        rights.member, {"daily-discard": _play, "daily-throw-share": _share, "daily-answer": _answer}
    )
    # These buttons also work outside the server. The service refuses anyone but the attempt's owner.
    bot.router.add(rights.anyone, {"daily-pick": _pick, "daily-unpick": _pick, "daily-throw": _confirm})
