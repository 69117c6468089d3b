"""The players' buttons at an event on real boards: reporting a score, confirming it, and no-shows."""

from bot.app import CribbageBot, Interaction
from bot.delivery.forms import Answers
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person, reply
from bot.delivery.screen import Buttons, Screen
from bot.events.model import Entrant, Event
from bot.events.results import scoring
from bot.events.results.score_reading import read_score
from bot.events.ui import event_forms, panel, words
from bot.runtime.errors import Refused
from bot.standings.reports import ReportState
from cogs.events._access import events_of, sees_event
from cogs.events._panels import add_handlers, game_in_hand, show, show_panel


def _own(event: Event, user_id: int) -> Entrant:
    if entrant := event.entrant_of(user_id):
        return entrant
    raise Refused(f"You are not in {words.title(event)}. An organiser enters scores under **Organise**.")


async def _report(interaction: Interaction, event: Event, button: ButtonId) -> None:
    """Open the form for a score. The post's button names no game, so it means the presser's current one."""
    own, message = _own(event, interaction.user.id), interaction.message
    on_post = message is not None and message.id == event.message_id
    number = scoring.real_game(event, own).number if on_post else button.get("fixture")
    if fixture := await game_in_hand(interaction, event, number):
        await reply(interaction).open(event_forms.report(event, fixture, event.side_of(own)))


async def _scores(interaction: Interaction, event: Event, button: ButtonId) -> None:
    if not (fixture := await game_in_hand(interaction, event, button.arg)):
        return
    side = event.side_of(_own(event, interaction.user.id))
    scores = read_score(Answers(interaction).text("answer"), event.plan.setup.rules)
    events = events_of(interaction)
    change = await events.reporting.report(event.id, fixture.number, interaction.user.id, scores)
    said = f"You reported {scores[0]}–{scores[1]}. It counts when the organiser confirms it."
    if change and change.state is ReportState.CONFIRMED:
        said = "You both agree, so it counts."
    elif change and not (await events.service.get(event.id)).fixture(fixture.number).for_organiser:
        said = words.reported(event, change.report, side)
    await show(interaction, Screen(f"-# {words.title(event)}: {panel.matchup(event, fixture, side)}", said))


async def _confirm(interaction: Interaction, event: Event, button: ButtonId) -> None:
    """Confirm a report. The post's own button names none, so it shows the score first."""
    events, own = events_of(interaction), _own(event, interaction.user.id)
    if not button.arg:
        if scoring.real_game(event, own).number not in (await events.scenes.of(event)).reports:
            raise Refused("Nobody has reported your game yet. When it is over, press **Report**.")
        await show_panel(interaction, event)
        return
    change = await events.reporting.confirm(event.guild_id, button.arg, person(interaction.user))
    theirs, own_score = change.report.scores
    game = event.fixture(change.report.event.number) if change.report.event else None
    await reply(interaction).update(
        Screen(
            f"-# {words.title(event)}: {panel.matchup(event, game, event.side_of(own))}" if game else "",
            f"Confirmed: you made {own_score}, and they made {theirs}.",
            Buttons(words.scorecard(event)),
        )
    )


async def _dispute(interaction: Interaction, event: Event, button: ButtonId) -> None:
    events = events_of(interaction)
    await events.reporting.dispute(event.guild_id, button.arg, person(interaction.user))
    await show_panel(interaction, await events.service.get(event.id))


async def _absent(interaction: Interaction, event: Event, button: ButtonId) -> None:
    if fixture := await game_in_hand(interaction, event, button.get("fixture")):
        events = events_of(interaction).service
        event = await events.claim_absent(event.id, interaction.user.id, fixture.number)
        await show_panel(interaction, event)


async def _here(interaction: Interaction, event: Event, button: ButtonId) -> None:
    if fixture := await game_in_hand(interaction, event, button.get("fixture")):
        events = events_of(interaction).service
        await show_panel(interaction, await events.turn_up(event.id, interaction.user.id, fixture.number))


async def _boards(interaction: Interaction, event: Event, button: ButtonId) -> None:
    await show(interaction, panel.boards_screen(event, button.arg))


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
