"""`/cribbage find`: beginning, answering and stopping a search."""

from contextlib import suppress

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.faults import Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.reply import public_person, reply
from bot.finding.ui.membership import join_screen
from bot.home.ui.commands import run_command
from bot.tables.setup import Pace
from cogs.finding._access import club_is_open
from cogs.tables import _choices as choices


@app_commands.command(description="Find an opponent from any server, in the open club")
@app_commands.describe(pace=choices.DESCRIPTIONS["pace"])
async def find(interaction: Interaction, pace: choices.Pace | None = None) -> None:
    await look_for(interaction, Pace(pace) if pace else None)


async def look_for(interaction: Interaction, pace: Pace | None) -> None:
    """Begin a search. With no `pace`, show the person's searches, or else begin a live one."""
    services, person = interaction.client.services, public_person(interaction.user)
    finding, answer = services.finding, reply(interaction)
    if not await services.open_club.has(person.id):
        await answer.update(join_screen(person.name, pace or Pace.LIVE))
        return
    if any(pace in (None, search.pace) for search in await finding.searching.standing(person.id)):
        await finding.panels.show(answer)
        return
    pace = pace or Pace.LIVE
    await finding.searching.require_free(person.id, pace)
    await finding.standby.answered(person.id)
    note = await finding.messages.first_note(person.id, interaction.id, pace)
    finding.panels.let_go(answer)
    if not await finding.searching.begin(person, pace, interaction.id, note):
        with suppress(Undelivered):
            await finding.messages.delete(*note)
    await finding.panels.show(answer, interaction.id)


async def _find(interaction: Interaction, button: ButtonId) -> None:
    relaxed = button.get("relaxed")
    if button.get("apart"):
        reply(interaction).leave_pressed()
    await look_for(interaction, None if relaxed is None else Pace.RELAXED if relaxed else Pace.LIVE)


async def _play(interaction: Interaction, button: ButtonId) -> None:
    finding, answer = interaction.client.services.finding, reply(interaction)
    search_id, until = button.get("search") or 0, button.get("until") or 0
    finding.panels.let_go(answer)
    counted = await finding.searching.answer(answer.user_id, search_id, until, _pressed(interaction))
    await finding.panels.show(answer, search_id, "You pressed **Play**." if counted else "")


async def _stop(interaction: Interaction, button: ButtonId) -> None:
    finding, answer = interaction.client.services.finding, reply(interaction)
    search_id = button.get("search") or 0
    finding.panels.let_go(answer)
    stopped = await finding.searching.stop(answer.user_id, search_id, _pressed(interaction))
    await finding.panels.show(answer, search_id, "You stopped this search." if stopped else "")


async def _play_the_computer(interaction: Interaction, button: ButtonId) -> None:
    level = await interaction.client.services.tables.finder.last_level(interaction.user.id)
    await run_command(interaction, "start", computer=level.value)


def _pressed(interaction: Interaction) -> int:
    return interaction.message.id if interaction.message else 0


async def setup(bot: CribbageBot) -> None:
    async def note_tap(interaction: Interaction) -> None:
        bot.services.finding.pairing.note_tap(interaction.user.id)

    if bot.services.open_club.on:
        bot.cribbage.add(rights.anyone, find)
        bot.add_listener(note_tap, "on_interaction")
    bot.router.add(
        club_is_open,
        {"find": _find, "find-play": _play, "find-stop": _stop, "find-computer": _play_the_computer},
    )
