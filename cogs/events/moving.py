"""`/cribbage-event edit` and `skip`, and their buttons."""

from functools import partial

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.confirming import confirmed
from bot.delivery.forms import Answers
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.events import entry
from bot.events.model import LONGEST_NAME, Event, Stage
from bot.events.scheduling import replanning, series
from bot.events.scheduling.replanning import Changes
from bot.events.ui import event_forms, organising, post, words
from bot.runtime.errors import Refused
from bot.runtime.starts.reading import LONGEST_TEXT, Start
from cogs.events._forms import read_games, read_name, retrying
from cogs.events._options import WHICH_EVENT, Number, ask_which_event, event_choices, is_open, resume
from cogs.events._panels import add_handlers, organises, show, show_organiser
from cogs.events._starts import clock_of, edit_choices, rule_choices, with_start


@app_commands.command(description="Move an event, or change its name, its games or how often it comes back")
@app_commands.describe(
    starts="Its new time. In a series it moves just this one, unless you give `every` too",
    name="Its new name",
    games="A night's games each, a knockout's best of 1, 3 or 5, or a duplicate's hands",
    every="How often it comes back: week, 2 weeks, 2nd and 4th Sundays, or never",
    event=WHICH_EVENT,
)
@app_commands.autocomplete(starts=edit_choices, every=rule_choices)
@app_commands.autocomplete(event=event_choices)
async def edit(
    interaction: Interaction,
    starts: app_commands.Range[str, 1, LONGEST_TEXT] | None = None,
    name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
    games: int | None = None,
    every: app_commands.Range[str, 1, series.LONGEST_RULE] | None = None,
    event: Number | None = None,
) -> None:
    changes = Changes(None, read_name(name), games, every)
    act = partial(_edit, starts or "", changes) if starts or changes != Changes() else _open_form
    await ask_which_event(interaction, event, is_open, "is open", act)


async def _open_form(interaction: Interaction, event: Event, _: ButtonId | None = None) -> None:
    entry.require_open(event)
    await reply(interaction).open(event_forms.edit(event, {}))


async def _from_form(interaction: Interaction, event: Event, _: ButtonId) -> None:
    answers, plan = Answers(interaction), event.plan
    typed = {name: answers.text(name) for name in ("starts", "scope", "name", "games", "every")}
    same = typed["every"] == (plan.every if plan.repeats else "") and typed["scope"] != "all"
    async with retrying(interaction, event_forms.edit(event, typed)):
        every = None if same else typed["every"] or "never"
        changes = Changes(None, read_name(typed["name"]), read_games(typed["games"]), every)
        await _edit(typed["starts"], changes, interaction, event)


async def _edit(starts: str, changes: Changes, interaction: Interaction, event: Event) -> None:
    async def timed(start: Start, answer: Interaction) -> None:
        await resume(event.id, partial(_change, changes._replace(start=start)), answer)

    if not starts:
        await _change(changes, interaction, event)
        return
    zone, day = await clock_of(interaction, event)
    await with_start(interaction, starts, zone, timed, day)


async def _change(changes: Changes, interaction: Interaction, event: Event) -> None:
    services = interaction.client.services
    after = await services.events.service.change(
        event.id, lambda stored: replanning.edit(stored, changes, services.now())
    )
    changed = after.revised_at != event.revised_at
    notice = f"{words.title(after)} has changed: {post.describe(after)}.{_told(after)}"
    await show_organiser(interaction, after, notice if changed else "Nothing was changed.")


@app_commands.command(description="Put a series' event off to its next date, keeping the entries")
@app_commands.describe(event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
async def skip(interaction: Interaction, event: Number | None = None) -> None:
    async def act(answer: Interaction, found: Event) -> None:
        await _skip(answer, found, int(found.starts_at or 0))

    def fits(found: Event) -> bool:
        return found.open and found.plan.repeats

    await ask_which_event(interaction, event, fits, "is open and repeats", act)


async def _ask_to_skip(interaction: Interaction, event: Event, _: ButtonId) -> None:
    skipped = replanning.skip(event, interaction.client.services.now())
    await show(interaction, organising.skip_question(event, skipped))


async def _confirm_skip(interaction: Interaction, event: Event, button: ButtonId) -> None:
    await _skip(interaction, event, button.get("at"))


async def _skip(interaction: Interaction, event: Event, at: int | None) -> None:
    """Skip the night at the time `at`. Naming it keeps two taps from skipping two nights."""
    services = interaction.client.services

    def change(stored: Event) -> Event:
        if int(stored.starts_at or 0) != at:
            raise Refused(f"{words.title(stored)} has been moved since, so nothing more has changed.")
        return replanning.skip(stored, services.now())

    after = await services.events.service.change(event.id, change)
    await show_organiser(interaction, after, f"{words.title(after)} skips <t:{at}:D>.{_told(after)}")


def _told(event: Event) -> str:
    return " Those who have joined are told." if event.stage is Stage.ENTRY and event.present else ""


async def setup(bot: CribbageBot) -> None:
    bot.event_admin.add(rights.organiser, edit, skip)
    add_handlers(bot, organises, {"edit-form": _open_form, "edit": _from_form, "skip-ask": _ask_to_skip})
    add_handlers(bot, rights.all_of(organises, confirmed("/cribbage-event skip")), {"skip": _confirm_skip})
