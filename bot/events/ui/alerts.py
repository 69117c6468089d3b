"""What an event tells a player who may not be looking. Each has a key, under which it is told once."""

from collections.abc import Iterator
from typing import NamedTuple

from discord import ButtonStyle

from bot.delivery.screen import Buttons, Screen
from bot.events import scoring
from bot.events.kinds import format_of
from bot.events.model import Entrant, Event, EventKind, Fixture, Stage
from bot.events.ui import panel, words
from bot.events.ui.kinds import layout_of
from bot.events.ui.words import Scene, button
from bot.runtime.durations import MINUTE
from bot.runtime.text import duration


class Alert(NamedTuple):
    user_id: int
    screen: Screen
    key: str


def news(scene: Scene) -> Iterator[Alert]:
    """All that is worth telling as the event stands. A table tells its own players of their game."""
    event = scene.event
    if not event.open:
        for entrant in event.present:
            yield from _to(event, entrant, _ending(event, entrant), "end")
        return
    for entrant in event.entrants:
        if entrant.left_out:
            alert = f"{words.title(event)} has started, and there was no partner left for you. Sorry!"
            yield from _to(event, entrant, Screen(alert=alert), "left-out")
        if entrant.withdrawn and entrant.missed_in_a_row >= scoring.MISSES_TO_WITHDRAW:
            again = (
                [button(event, "Join", "join", ButtonStyle.success)]
                if event.plan.kind is EventKind.NIGHT
                else []
            )
            alert = f"You missed two games in a row, so you are out of {words.title(event)}."
            last = max(one.number for one in event.fixtures if event.side_of(entrant) in one.sides)
            yield from _to(
                event, entrant, Screen(Buttons(*again, words.scorecard(event)), alert=alert), f"out:{last}"
            )
    form = format_of(event)
    for entrant in event.present:
        # Only those who have just played can have just played their last.
        lately = entrant.free_on and entrant.free_on >= event.active_on - MINUTE
        if lately and not form.has_games_left(event, event.side_of(entrant)):
            alert = f"{words.title(event)}: {layout_of(event).idle(scene, entrant)}"
            yield from _to(event, entrant, Screen(Buttons(words.scorecard(event)), alert=alert), "done")
    for fixture in event.under_way if event.plan.real_boards else ():
        for entrant in event.seated(fixture):
            yield from _at_a_real_board(scene, fixture, entrant)


def _at_a_real_board(scene: Scene, fixture: Fixture, entrant: Entrant) -> Iterator[Alert]:
    event, side = scene.event, scene.event.side_of(entrant)
    choices, report = panel.game_buttons(scene, entrant), scene.reports.get(fixture.number)
    if fixture.absent is not None and fixture.sides[fixture.absent] == side:
        wait = duration(scoring.absence_seconds(event))
        alert = f"Your opponent says that you are not at your board. Answer in {wait}, or forfeit."
        screen, key = Screen(Buttons(*choices), alert=alert), f"absent:{fixture.number}:{fixture.absent_on}"
    elif report and words.reporting_side(event, report) != side:
        screen, key = (
            Screen(Buttons(*choices), alert=words.reported(event, report, side)),
            f"report:{report.id}",
        )
    else:
        screen = Screen(
            panel.board_advice(event, fixture, side),
            Buttons(*choices[:1], button(event, "Break", "break"), words.scorecard(event)),
            alert=panel.matchup(event, fixture, side),
        )
        key = f"game:{fixture.number}"
    yield from _to(event, entrant, screen, key)


def _ending(event: Event, entrant: Entrant) -> Screen:
    if event.stage is Stage.CANCELLED:
        return Screen(alert=f"{words.title(event)} is called off. {event.note}")
    layout, side = layout_of(event), event.side_of(entrant)
    standing = ", with ".join(filter(None, [layout.standing(event, side), layout.totals(event, side)]))
    return Screen(Buttons(words.scorecard(event)), alert=f"{words.title(event)} is over. You: {standing}.")


def _to(event: Event, entrant: Entrant, screen: Screen, key: str) -> Iterator[Alert]:
    if entrant.user_id:
        yield Alert(entrant.user_id, screen, f"event:{event.id}:{event.tag}:{key}")
