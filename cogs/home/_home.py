"""Gathering one person's home screen."""

from bot.app import Interaction
from bot.delivery.screen import Screen
from bot.home.ui.home import home_screen
from bot.home.ui.waiting import a_game, guided_game, waiting_blocks
from bot.home.usual import OPPONENTS, Usual
from bot.learn.lesson import LessonStep
from cogs.daily._opening import home_server


async def own_home(interaction: Interaction) -> Screen:
    bot, user_id, here = interaction.client, interaction.user.id, home_server(interaction)
    services = bot.services
    waiting = await services.home.agenda.of(user_id, here)
    elsewhere = bot.get_guild(waiting.today.day.guild_id) if waiting.today and not here else None
    leading = waiting_blocks(
        waiting, user_id, services.tables.service.deadline, elsewhere.name if elsewhere else ""
    )
    played = await services.tables.finder.has_played(user_id)
    lesson = await services.learn.lessons.stored(user_id)
    midway = lesson is not None and lesson.is_midway
    taught = played or (lesson is not None and lesson.step is LessonStep.OVER)
    if not waiting.anything:
        learning = midway or not taught
        leading += guided_game(midway=midway) if learning else a_game(await _computer_game(interaction))
    elif not (taught or waiting.searches or waiting.challenges) and (
        midway or await services.daily.todays.last_finished(user_id) is None
    ):
        # Offer the guided game first: a daily always waits, but its one try is no way to learn.
        leading = [*guided_game(midway=midway), *leading]
    return home_screen(
        leading,
        explained=not (played or waiting.challenges),
        may_search=services.open_club.on and not waiting.searches,
    )


async def _computer_game(interaction: Interaction) -> Usual:
    """Their usual game if that is against the computer, or else the ordinary one at their last level."""
    services, user_id = interaction.client.services, interaction.user.id
    usual = await services.home.usual_games.of(user_id)
    if usual and usual.computer:
        return usual
    return Usual(OPPONENTS.index(await services.tables.finder.last_level(user_id)))
