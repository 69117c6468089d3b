"""What an event's channel sees: its one post, the call at its start, and its podium."""

from collections.abc import Sequence
from functools import partial

from bot.delivery.height import ROOM
from bot.delivery.screen import GOLD, GREY, Buttons, Screen
from bot.events.formats.kinds import format_of
from bot.events.model import Event, EventKind, Stage
from bot.events.scheduling import series
from bot.events.ui import words
from bot.events.ui.kinds import layout_of
from bot.events.ui.layout import fitted
from bot.events.ui.words import Scene, my_cards, scorecard
from bot.rules import Counting, Variant
from bot.runtime.text import escape, lines, some
from bot.tables.model import Lateness
from bot.tables.ui.terms import of_rules

# In pixels: the line above the post, where Discord says who used the command.
_COMMAND_LINE = 50
# The most people whose mentions fit in the call's message.
_MOST_CALLED = 64
# Discord's limit for one message.
_MOST_MENTIONED = 100


def describe(event: Event) -> str:
    plan, rules = event.plan, event.plan.setup.rules
    kind = format_of(event).title
    parts = [
        kind if plan.name != kind else "",
        "pairs" if event.in_pairs else "",
        layout_of(event).length(event),
        rules.definition.title.lower() if rules.variant is not Variant.STANDARD else "",
        f"to\u00a0{rules.target}" if format_of(event).together else "",
        "" if rules.skunk_lines else "no skunks",
        {Counting.MANUAL: "count your own", Counting.MUGGINS: "muggins"}.get(rules.counting, ""),
        "real boards" if plan.real_boards else "" if event.live else "a day a turn",
    ]
    text = " · ".join(filter(None, parts))
    return text[0].upper() + text[1:]


def terms(event: Event) -> str:
    """The rules that differ from the ordinary game, for wherever the event can be joined."""
    return lines([f"-# {term}" for term in of_rules(event.plan.setup)])


def post_screen(scene: Scene) -> Screen:
    return fitted(partial(_post_screen, scene), ROOM - _COMMAND_LINE)


def _post_screen(scene: Scene, rows: int) -> Screen:
    event = scene.event
    heading = f"### {words.title(event)}\n-# {describe(event)} · event {event.id}"
    if event.stage is Stage.ENTRY:
        return _entry_screen(event)
    if event.stage is Stage.CANCELLED:
        off = lines(f"**Called off.** {words.why_it_stopped(event)}", words.how_to_count(event))
        return Screen(heading, off, accent=GREY)
    standings = layout_of(event).summary(scene, rows)
    if event.stage is Stage.FINISHED:
        over = lines(f"**Finished.** {words.why_it_stopped(event)}", _corrected(event))
        return Screen(heading, *standings, over, Buttons(scorecard(event)), accent=GOLD)
    news = lines(
        _holding_up(scene),
        _corrected(event),
        _by_lot(event),
        terms(event) if event.plan.kind is EventKind.NIGHT else "",
        "-# The tables are in this post's thread." if _threaded(event) else "",
    )
    return Screen(heading, *standings, news, *layout_of(event).buttons(scene))


def podium_screen(event: Event) -> Screen:
    if event.stage is not Stage.FINISHED:
        withdrawn = f"### {words.title(event)}: result withdrawn\nA correction has changed it."
        return Screen(withdrawn, _corrected(event), Buttons(scorecard(event)), accent=GREY)
    return Screen(
        f"### {words.title(event)}: the result",
        *layout_of(event).podium(event),
        _corrected(event),
        Buttons(scorecard(event)),
        accent=GOLD,
    )


def call_screen(event: Event, user_ids: Sequence[int]) -> Screen:
    """The ping in the channel that tells those whom no DM reaches that the event has started."""
    how = (
        "**Scorecard** names your opponent" if event.plan.real_boards else "Press **My cards** for each game"
    )
    return Screen(
        f"I cannot DM you just now. {how}.",
        Buttons(scorecard(event) if event.plan.real_boards else my_cards(event)),
        alert=f"{words.title(event)} has started.",
        pings=tuple(user_ids[:_MOST_CALLED]),
    )


def roll_screen(event: Event) -> Screen:
    """Mentions the players in the thread. That puts it in their sidebar, with no "added" line for each."""
    user_ids = tuple(entrant.user_id for entrant in event.present if entrant.user_id)[-_MOST_MENTIONED:]
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    return Screen(f"-# Playing: {mentions}", pings=user_ids, silent=True)


def when_it_starts(event: Event) -> str:
    again = f" It comes back every {event.plan.every}." if event.plan.repeats else ""
    if event.starts_at is None:
        return f"It starts when the organiser says.{again}"
    at, plan = int(event.starts_at), event.plan
    if plan.repeats and plan.first_at and event.revised_at and plan.first_at != event.starts_at:
        following = int(series.following(plan, event.starts_at))
        again = f" The next one is <t:{following}:F>, and then it comes back every {plan.every}."
    if event.overdue_on is not None:
        return f"It was to start <t:{at}:R>, and waits for more players or the organiser.{again}"
    return f"Starts <t:{at}:F>, <t:{at}:R>.{again}"


def _entry_screen(event: Event) -> Screen:
    layout = layout_of(event)
    how = "I pair you, and you report the scores." if event.plan.real_boards else "Hands come to you by DM."
    return Screen(
        f"## {words.title(event)}\n{describe(event)}",
        terms(event),
        when_it_starts(event),
        *layout.entry(event),
        _by_lot(event),
        f"-# Event {event.id}. {how} {layout.how_to_enter(event)}",
    )


def _threaded(event: Event) -> bool:
    return bool(event.thread_id) and not event.plan.real_boards


def _holding_up(scene: Scene) -> list[str]:
    event = scene.event
    late = [
        escape(words.short(event, table.seat(seat).name))
        for table in scene.tables.values()
        if table.lateness is not Lateness.ON_TIME
        for seat in table.awaited
    ]
    late += [
        words.side_name(event, fixture.sides[fixture.report.absent])
        for fixture in event.under_way
        if fixture.report.absent is not None
    ]
    asked = [
        words.side_name(event, event.fixture(number).opponent_of(words.reporting_side(event, report)))
        for number, report in scene.reports.items()
        if not event.fixture(number).for_organiser
    ]
    unsettled = [words.versus(event, fixture, 8) for fixture in event.fixtures if fixture.for_organiser]
    return [
        f"📋 For the organiser: {some(unsettled, 3)}" if unsettled else "",
        f"⏰ Holding things up: {some(late, 4)}" if late else "",
        f"✍️ To confirm a score: {some(asked, 4)}" if asked else "",
    ]


def _by_lot(event: Event) -> str:
    drawn = [entrant for entrant in event.entrants if entrant.by_lot]
    return f"-# A tie was settled by lot for {words.people(event, drawn, 6)}." if drawn else ""


def _corrected(event: Event) -> str:
    """The latest change to a result that stood. A first entry is no correction."""
    changed = [made for made in event.corrections if not made.is_first_result]
    return f"-# ✏️ {words.correction(event, changed[-1])}." if changed else ""
