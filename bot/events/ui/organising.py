"""The organiser's panel, from which every everyday job is done, and the questions that it asks."""

from discord import ButtonStyle

from bot.delivery.confirming import question
from bot.delivery.paging import Page, page_of
from bot.delivery.screen import Block, Button, Buttons, Screen
from bot.events.formats.duplicate import hands_played
from bot.events.formats.kinds import format_of
from bot.events.model import Event, EventKind, Fixture, Stage
from bot.events.results.rulings import RulingOutcome
from bot.events.ui import panel, post, words
from bot.events.ui.lists import ALL_EVENTS, HOME, NEW_EVENT
from bot.events.ui.words import button
from bot.runtime.text import lines, moment, plural, some

# With the other buttons, this fills the 40 components of a message.
_GAMES_A_PAGE = 7


def organiser_screen(event: Event, notice: str = "", page: int = 0) -> Screen:
    heading = lines(f"-# {words.title(event)} · event {event.id}", notice)
    if event.stage is Stage.ENTRY:
        return Screen(heading, *_before(event))
    if event.stage is Stage.RUNNING:
        return Screen(heading, *_during(event, page))
    over, jobs = "It was called off.", []
    if event.stage is Stage.FINISHED:
        over, jobs = "It has finished.", [button(event, "Correct", "correct-form")]
    if format_of(event).has_result(event):
        jobs.append(button(event, "Export", "export"))
    others = Buttons(NEW_EVENT, ALL_EVENTS)
    return Screen(heading, "" if notice else over, *_reports(event), Buttons(*jobs), others, Buttons(HOME))


def _before(event: Event) -> list[Block]:
    together, entered = format_of(event).together, event.present
    ready = len(entered) >= event.plan.setup.rules.players or not together
    start = button(event, "Start", "start", ButtonStyle.success)._replace(disabled=not ready)
    skip = [button(event, "Skip", "skip-ask")] if event.plan.repeats and event.starts_at else []
    who = "Nobody has joined yet."
    if entered:
        who = f"**{len(entered)} in:** {words.people(event, entered, 24)}"
    return [
        lines(post.when_it_starts(event), who if together else ""),
        Buttons(*_entering(event), start),
        Buttons(button(event, "Move or edit", "edit-form"), *skip, button(event, "End", "end-ask")),
        Buttons(NEW_EVENT, ALL_EVENTS),
        Buttons(HOME),
    ]


def _during(event: Event, number: int) -> list[Block]:
    page = page_of(sorted(event.under_way, key=lambda game: not game.report.disputed), number, _GAMES_A_PAGE)
    running: list[Block] = [f"It is running, with {plural(len(event.present), 'player')}."]
    games = _boards(event, page) if event.plan.real_boards else running
    turning = panel.page_buttons(event, "organiser", page) if event.plan.real_boards else []
    correctable = event.fixtures and not format_of(event).sealed
    correct = [button(event, "Correct", "correct-form")] if correctable else []
    return [
        *games,
        Buttons(*_entering(event), button(event, "End", "end-ask")),
        Buttons(*correct, button(event, "Refresh", "organiser", arg=page.number), ALL_EVENTS),
        Buttons(HOME, *turning),
    ]


def _entering(event: Event) -> list[Button]:
    together, buttons = format_of(event).together, []
    if together and (event.stage is Stage.ENTRY or event.plan.kind is EventKind.NIGHT):
        buttons.append(button(event, "Check in", "check-in-form"))
    if together and event.present:
        buttons.append(button(event, "Take out", "out-form"))
    return buttons


def _boards(event: Event, page: Page[Fixture]) -> list[Block]:
    """A row for each game under way, with a button for each side."""
    names = _button_names(event, [side for game in page.items for side in game.sides if side])
    rows = [
        Buttons(
            *(
                button(event, names[side], "won-form", ButtonStyle.primary, fixture=game.number, side=at)
                for at in ((1, 0) if game.dealer == 1 else (0, 1))
                if (side := game.sides[at])
            )
        )
        for game in page.items
    ]
    prompt = "**Tap who won.**" if rows else "Nobody is playing just now."
    if any(game.dealer is not None for game in page.items):
        prompt += " The left one deals first."
    return [*_reports(event), prompt, *rows]


def _button_names(event: Event, sides: list[int]) -> dict[int, str]:
    """Each side's name, short enough for two buttons to fit a row."""
    return words.apart({side: words.plain_side(event, side, 5 if event.in_pairs else 11) for side in sides})


def _reports(event: Event) -> list[Block]:
    """One report that waits for the organiser. A disputed one is settled by entering its result."""
    if not (waiting := [game for game in event.fixtures if game.for_organiser]):
        return []
    game = min(waiting, key=lambda game: (not game.open, game.report.disputed))
    more = f" ({len(waiting) - 1} more after this.)" if waiting[1:] else ""
    what = words.claims(event, game) if game.open else f"game {game.number}, {words.outcome(event, game)}."
    disputed = ", disputed" if game.report.disputed else ""
    said = f"📋 **{words.versus(event, game)}**{disputed}: {what}{more}"
    if game.report.disputed or not (points := game.report.claims[0] or game.report.claims[1]):
        return [said]
    claim = {"fixture": game.number, "first": points[0], "second": points[1]}
    yes = button(event, "Confirm", "accept", ButtonStyle.success, **claim)
    return [said, Buttons(yes, button(event, "Not right", "strike", ButtonStyle.danger, **claim))]


def result_notice(outcome: RulingOutcome, done: str) -> str:
    """What was `done`, and who plays next because of it."""
    before, after = outcome.before, outcome.after
    following = [game for game in after.fixtures[len(before.fixtures) :] if game.open]
    return lines(
        done,
        f"**Next:** {some([panel.pairing(after, game) for game in following], 2)}" if following else "",
        "That was the last game." if before.open and not after.open else "",
    )


def game_labels(event: Event) -> dict[int, str]:
    """Plain text by number: the games under way, and then the newest."""
    secret = event.open and format_of(event).sealed

    def label(game: Fixture) -> str:
        result = words.scoreline(game.result) if game.result else game.state
        return f"{game.number}: {words.plain_versus(event, game, 16)} ({game.state if secret else result})"

    ordered = sorted(event.fixtures, key=lambda game: (not game.open, -game.number))
    return {game.number: label(game) for game in ordered}


def own_game_label(event: Event, game: Fixture, at: int) -> str:
    """Plain text, as the game went for its side 0 or 1: `3: v Bob (playing)`."""
    state = words.scoreline(game.result, at) if game.result else game.state
    opponent = words.plain_side(event, game.sides[1 - at], 5 if event.in_pairs else 11)
    return f"{game.number}: v {opponent} ({state})"


def start_question(event: Event, starts_at: float) -> Screen:
    return question(
        f"### Start {words.title(event)} early?",
        f"It is set for {moment(starts_at, 'F')}, {moment(starts_at)}. "
        f"It would start now, with {plural(len(event.present), 'player')}.\n-# Event {event.id}",
        yes=button(event, "Start now", "start-now"),
    )


def skip_question(event: Event, skipped: Event) -> Screen:
    assert event.starts_at is not None
    assert skipped.starts_at is not None
    return question(
        f"### Skip {words.title(event)} on {moment(event.starts_at, 'D')}?",
        f"It moves to {moment(skipped.starts_at, 'F')}. Those who have joined stay in, and are told.",
        yes=button(event, "Skip it", "skip", at=int(event.starts_at)),
    )


def end_question(event: Event) -> Screen:
    """Ask before ending an event. Confirm carries whether a game had finished, which changes the effect."""
    form, heading = format_of(event), f"### End {words.title(event)}?"
    played = form.has_result(event)
    yes, number = button(event, "Confirm", "end", played=played), f"-# Event {event.id}"
    if played:
        return question(lines(heading, _effect_of_ending(event), number), yes=yes)
    which = f"The one on {moment(event.starts_at, 'D')}" if event.starts_at else "It"
    off = f"{which} is called off, with {plural(len(event.present), 'player')} entered."
    if not (event.plan.repeats and event.plan.first_at):
        return question(lines(heading, off, number), yes=yes)
    return question(
        lines(heading, off, f"Should it still come back every {event.plan.every}?", number),
        Buttons(button(event, "Call off just this one", "end", ButtonStyle.primary, played=played, one=True)),
        yes=yes._replace(label="End the series"),
    )


def count_question(event: Event) -> Screen:
    """Ask before counting an event that an accident called off."""
    played = plural(sum(bool(game.result) for game in event.fixtures), "game")
    if event.plan.kind is EventKind.DUPLICATE:
        played = plural(sum(hands_played(event).values()), "hand")
    return question(
        f"### Count {words.title(event)} as it stood?",
        f"It was called off with {played} played. {words.why_it_stopped(event)}\n"
        f"If it counts, its places and honours go by what was played.\n-# Event {event.id}",
        yes=button(event, "Count it", "count"),
    )


def _effect_of_ending(event: Event) -> str:
    series = " The next of its series is then posted." if event.plan.repeats else ""
    if format_of(event).sealed:
        return f"Its hands are shown, and nobody else can play them.{series}"
    unfinished = f"{plural(len(event.under_way), 'game')} under way will not count.{series}"
    if event.plan.kind is EventKind.KNOCKOUT:
        return f"It is called off, with no champion. Finished games stand, and {unfinished}"
    return f"Finished games decide the places, and {unfinished}"
