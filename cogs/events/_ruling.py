"""Carrying out an organiser's ruling. Whatever would change or void a result is shown first."""

from bot.app import Interaction
from bot.delivery import rights
from bot.delivery.reply import person
from bot.delivery.screen import Screen
from bot.events.model import Entrant, Event
from bot.events.results.correcting import NeedsConfirming, Official
from bot.events.results.rulings import Ruling
from bot.events.ui import consequences, organising, words
from bot.runtime.text import escape
from cogs.events._access import events_of
from cogs.events._panels import show, show_organiser

_CHANGED = "**Something has changed since I asked, so nothing is done yet.**"


async def enter(
    interaction: Interaction,
    event: Event,
    ruling: Ruling,
    *,
    agreed: int | None = None,
    expect_open: bool = False,
) -> None:
    """Carry out a ruling, or ask first if it needs confirming. `agreed` is the key that Confirm carries."""
    try:
        outcome = await events_of(interaction).corrections.rule(
            event.id, ruling, official(interaction), agreed=agreed, expect_open=expect_open
        )
    except NeedsConfirming as needed:
        await _ask(interaction, consequences.ask_ruling(needed.outcome, ruling), agreed)
    else:
        after = outcome.after
        done = f"Game {ruling.fixture}: {words.outcome(after, after.fixture(ruling.fixture))}."
        await show_organiser(interaction, after, organising.result_notice(outcome, done))


async def put_back(
    interaction: Interaction, event: Event, entrant: Entrant, agreed: int | None = None
) -> None:
    """Return someone to a knockout's bracket."""
    corrections = events_of(interaction).corrections
    try:
        outcome = await corrections.put_back(event.id, entrant.number, official(interaction), agreed=agreed)
    except NeedsConfirming as needed:
        await _ask(interaction, consequences.ask_put_back(needed.outcome, entrant), agreed)
    else:
        done = f"{escape(entrant.name)} is back in the bracket."
        await show_organiser(interaction, outcome.after, organising.result_notice(outcome, done))


async def _ask(interaction: Interaction, question: Screen, agreed: int | None) -> None:
    await show(interaction, question if agreed is None else question.with_notice(_CHANGED))


def official(interaction: Interaction) -> Official:
    return Official(person(interaction.user), rights.is_admin(interaction.permissions))
