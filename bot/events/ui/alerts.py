"""What an event tells a player who may not be looking, and what such a message says once it is out of date.

Each has a topic, like `game:3`, under which it is told once.
"""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from discord import ButtonStyle

from bot.delivery.screen import GREY, Buttons, Link, Screen
from bot.events.formats.kinds import has_games_left
from bot.events.model import Entrant, Event, EventKind, Fixture, Stage
from bot.events.results import scoring
from bot.events.scheduling import progress
from bot.events.ui import consequences, panel, post, words
from bot.events.ui.kinds import layout_of
from bot.events.ui.words import Scene, button
from bot.runtime.durations import DAY, MINUTE
from bot.runtime.text import duration


class EventAlert(NamedTuple):
    entrant: Entrant
    screen: Screen
    topic: str


def news(scene: Scene, now: float) -> Iterator[EventAlert]:
    """Every alert that applies to the event now. Alerts about a game are sent by its table."""
    event = scene.event
    yield from starmap(EventAlert, consequences.news(event, now))
    if not event.open:
        # Announce the end only within a day, so that a correction months later does not repeat it.
        topic = "accident" if progress.called_off_by_accident(event) else "end"
        for entrant in event.present if now - (event.ended_at or 0) < DAY else ():
            yield EventAlert(entrant, _ending(event, entrant), _this_time(event, topic))
        return
    if event.stage is Stage.ENTRY:
        yield from _changed(event) if now - (event.revised_at or 0) < DAY else ()
        return
    for entrant in event.entrants:
        if entrant.left_out:
            alert = f"{words.title(event)} has started, and there was no partner left for you. Sorry!"
            yield EventAlert(entrant, Screen(alert=alert), "left-out")
        if entrant.withdrawn and entrant.missed_in_a_row >= scoring.MISSES_TO_WITHDRAW:
            yield _put_out(event, entrant)
    for entrant in event.present:
        # Only someone who has just finished a game can have just finished their card.
        lately = entrant.free_on and entrant.free_on >= event.active_on - MINUTE
        if lately and not has_games_left(event, entrant):
            alert = f"{words.title(event)}: {layout_of(event).idle(scene, entrant)}"
            side = event.side_of(entrant)
            last = max((game.number for game in event.fixtures if side in game.counts_for), default=0)
            yield EventAlert(entrant, Screen(Buttons(words.scorecard(event)), alert=alert), f"done:{last}")
    for fixture in event.under_way if event.plan.real_boards else ():
        for entrant in event.seated(fixture):
            yield _at_a_real_board(scene, fixture, entrant)


def dispute(event: Event, fixture: Fixture) -> Screen:
    """What an organiser is told of a disputed score, and what that says once it is settled."""
    if not (fixture.report.disputed and fixture.for_organiser):
        return Screen(f"-# {words.title(event)}\nSettled: {words.outcome(event, fixture)}.", accent=GREY)
    post_url = f"https://discord.com/channels/{event.guild_id}/{event.channel_id}/{event.message_id or ''}"
    return Screen(
        f"{words.claims(event, fixture)} Press **Organise** on the event's post to settle it.".strip(),
        Buttons(Link("Go to the event", post_url)),
        alert=f"{words.title(event)}: the score of {words.versus(event, fixture)} is disputed.",
    )


def outdated(scene: Scene, entrant: Entrant, topic: str) -> Screen | None:
    """What an alert that was sent should say by now, or None while it is still true."""
    event, side = scene.event, scene.event.side_of(entrant)
    match topic.split(":"):
        case ["game" | "absent", number, *_] | ["report", number, _]:
            # A restore can take back a game that its players were told of.
            if int(number) > len(event.fixtures):
                return None
            fixture = event.fixture(int(number))
            if not fixture.open:
                return _marked(event, f"{words.outcome(event, fixture)}.")
            if not topic.startswith("game") and topic != _at_a_real_board(scene, fixture, entrant).topic:
                return _marked(event, f"This has been answered. {panel.matchup(event, fixture, side)}")
        case ["end", *_] if topic != _this_time(event, "end") or event.open:
            return _marked(event, "A correction has withdrawn this result.")
        case ["end", *_] if corrected_since(event, entrant, event.ended_at or 0):
            return _marked(event, f"Corrected. {_ending(event, entrant).alert}")
        case ["accident", *_] if event.stage is Stage.FINISHED:
            return _marked(event, f"It was called off, and later counted. {_ending(event, entrant).alert}")
        case ["done", *_] if event.stage is Stage.RUNNING and has_games_left(event, entrant):
            return _marked(event, "After a correction, you have more to play.")
        case ["own-win", game_id]:
            if game_id not in (str(game.game_id) for game in scoring.to_confirm(event, entrant)):
                return _marked(event, "The organiser's own win no longer waits for your word.")
        case ["promoted" | "displaced"] if (topic == "displaced") != entrant.displaced:
            return _marked(event, "The qualifiers have changed again since this message.")
        case ["changed", *_] if topic != f"changed:{event.revised_at}":
            return _marked(event, "It has changed again since this message.")
    return None


def corrected_since(event: Event, entrant: Entrant, moment: float) -> bool:
    """Whether a change to a result that stood has touched someone. A first entry is no correction."""
    changes = (made for made in event.corrections if not made.is_first_result)
    return any(made.made_at >= moment and entrant.number in made.affected for made in changes)


def _marked(event: Event, text: str) -> Screen:
    return Screen(f"-# {words.title(event)}\n{text}", Buttons(words.scorecard(event)), accent=GREY)


def _this_time(event: Event, topic: str) -> str:
    """The topic for this ending of the event. One that is reopened ends again, and is announced again."""
    return f"{topic}:{event.reopened}" if event.reopened else topic


def _changed(event: Event) -> Iterator[EventAlert]:
    screen = Screen(
        f"-# {post.describe(event)}. You are still in.",
        Buttons(button(event, "Leave", "leave")),
        alert=f"{words.title(event)} has changed. {post.when_it_starts(event)}",
    )
    for entrant in event.present:
        if entrant.number <= event.revised_for:
            yield EventAlert(entrant, screen, f"changed:{event.revised_at}")


def _put_out(event: Event, entrant: Entrant) -> EventAlert:
    again = [button(event, "Join", "join", ButtonStyle.success)] if event.plan.kind is EventKind.NIGHT else []
    alert = f"You missed two games in a row, so you are out of {words.title(event)}."
    last = max(fixture.number for fixture in event.fixtures if event.side_of(entrant) in fixture.sides)
    screen = Screen(post.terms(event) if again else "", Buttons(*again, words.scorecard(event)), alert=alert)
    return EventAlert(entrant, screen, f"out:{last}")


def _at_a_real_board(scene: Scene, fixture: Fixture, entrant: Entrant) -> EventAlert:
    event, side = scene.event, scene.event.side_of(entrant)
    choices, report = Buttons(*panel.game_buttons(scene, entrant)), scene.reports.get(fixture.number)
    game = f"{words.title(event)}: {panel.matchup(event, fixture, side)}"
    if fixture.report.absent is not None and fixture.sides[fixture.report.absent] == side:
        wait = duration(scoring.absence_seconds(event))
        alert = f"{game} They say that you are not at your board. Answer in {wait}, or you forfeit."
        topic = f"absent:{fixture.number}:{fixture.report.absent_on}"
        return EventAlert(entrant, Screen(choices, alert=alert), topic)
    if report and words.reporting_side(event, report) != side:
        alert = f"{game} {words.reported(event, report, side)}"
        return EventAlert(entrant, Screen(choices, alert=alert), f"report:{fixture.number}:{report.id}")
    screen = Screen(
        panel.board_advice(event, fixture, side),
        Buttons(*choices.buttons[:1], button(event, "Break", "break"), words.scorecard(event)),
        alert=game,
    )
    return EventAlert(entrant, screen, f"game:{fixture.number}")


def _ending(event: Event, entrant: Entrant) -> Screen:
    if event.stage is Stage.CANCELLED:
        off = f"{words.title(event)} is called off. {words.why_it_stopped(event)}"
        return Screen(words.how_to_count(event), alert=off)
    standing = layout_of(event).standing_in_full(event, event.side_of(entrant))
    return Screen(Buttons(words.scorecard(event)), alert=f"{words.title(event)} is over. You: {standing}.")
