"""The buttons of an event over real boards: reporting a score, confirming it, and no-shows."""

import re

from bot.app import CribbageBot, Interaction
from bot.delivery.reply import person, reply
from bot.delivery.router import form_answer
from bot.delivery.screen import Screen
from bot.events import scoring
from bot.events.model import Entrant, Event
from bot.events.ui import panel, words
from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.standings.reports import State
from cogs.events._panels import add_handlers, sees_event, show, show_panel

_SCORES = re.compile(r"(\d{1,3})\D+(\d{1,3})\D*")


def _own(event: Event, user_id: int) -> Entrant:
    if entrant := event.entrant_of(user_id):
        return entrant
    raise Refused("You are not in this event. An organiser enters scores with `/cribbage-event result`.")


def _people(event: Event, own: Entrant) -> list[Person]:
    """The people of someone's game by seat, with that person first."""
    seated = event.seated(scoring.real_game(event, own))
    at = seated.index(own)
    people = [Person(one.user_id, one.name) for one in (*seated[at:], *seated[:at]) if one.user_id]
    if len(people) < len(seated):
        raise Refused("A guest cannot confirm a score, so give yours to the organiser.")
    return people


async def _report(interaction: Interaction, event: Event, _: int) -> None:
    _people(event, own := _own(event, interaction.user.id))
    form = words.button(event, "", "scores", arg=scoring.real_game(event, own).number).id
    example = f"Like {event.plan.setup.rules.target}-48"
    await reply(interaction).ask(form, "Report your game", "Your score, then theirs", example, required=True)


async def _scores(interaction: Interaction, event: Event, number: int) -> None:
    own = _own(event, interaction.user.id)
    if scoring.real_game(event, own).number != number:
        raise Refused("That game already has its result. `/cribbage event` shows your card.")
    if not (scores := _SCORES.fullmatch(form_answer(interaction))):
        example = f"`{event.plan.setup.rules.target}-48`"
        raise Refused(
            f"Give two numbers, your score and then theirs, like {example}. Press **Report** again."
        )
    reports = interaction.client.services.standings.reports
    change = await reports.submit(event.guild_id, _people(event, own), (int(scores[1]), int(scores[2])))
    waits = change.state is State.WAITING
    said = (
        words.reported(event, change.report, event.side_of(own)) if waits else "You both agree, so it counts."
    )
    await show(interaction, Screen(said))


async def _confirm(interaction: Interaction, event: Event, report_id: int) -> None:
    """The post's own button names no report, so it shows the score first."""
    services = interaction.client.services
    if not report_id:
        own = _own(event, interaction.user.id)
        if scoring.real_game(event, own).number not in (await services.events.scenes.of(event)).reports:
            raise Refused("Nobody has reported your game yet. When it is over, press **Report**.")
        await show_panel(interaction, event)
        return
    change = await services.standings.reports.confirm(event.guild_id, report_id, person(interaction.user))
    theirs, own_score = change.report.scores
    await reply(interaction).update(Screen(f"Confirmed: you made {own_score}, and they made {theirs}."))


async def _dispute(interaction: Interaction, event: Event, report_id: int) -> None:
    await interaction.client.services.standings.reports.dispute(
        event.guild_id, report_id, person(interaction.user)
    )
    await show_panel(interaction, event)


async def _absent(interaction: Interaction, event: Event, _: int) -> None:
    events = interaction.client.services.events.service
    await show_panel(interaction, await events.claim_absent(event.id, interaction.user.id))


async def _here(interaction: Interaction, event: Event, _: int) -> None:
    await show_panel(
        interaction, await interaction.client.services.events.service.turn_up(event.id, interaction.user.id)
    )


async def _boards(interaction: Interaction, event: Event, page: int) -> None:
    await show(interaction, panel.boards_screen(event, page))


async def setup(bot: CribbageBot) -> None:
    add_handlers(
        bot,
        sees_event,
        {
            "boards": _boards,
            "report": _report,
            "scores": _scores,
            "confirm": _confirm,
            "dispute": _dispute,
            "absent": _absent,
            "here": _here,
        },
    )
