"""What differs between the screens of each kind of event."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from discord import ButtonStyle

from bot.delivery.height import height
from bot.delivery.screen import Block, Buttons, Picture, Screen
from bot.events import entry
from bot.events.formats import cards
from bot.events.model import Entrant, Event, EventKind, Fixture
from bot.events.ui import words
from bot.events.ui.words import Scene, button
from bot.runtime.text import lines, some

_NAMED = 24
_MOST_ROWS = 12
_PICTURE_HEIGHT = 280


class EventLayout(ABC):
    @abstractmethod
    def length(self, event: Event) -> str:
        """Like "9 games each"."""

    @abstractmethod
    def how_to_enter(self, event: Event) -> str:
        """The small print of the post before the start."""

    @abstractmethod
    def pages(self, event: Event) -> int: ...

    @abstractmethod
    def page(self, scene: Scene, number: int) -> list[Block]:
        """A page of the standings, counted from 0."""

    @abstractmethod
    def summary(self, scene: Scene, room: int) -> list[Block]:
        """The standings on the event's post, in at most `room` rows."""

    @abstractmethod
    def around(self, scene: Scene, side: int, room: int) -> list[Block]:
        """The part of the standings that concerns one side, in at most `room` rows."""

    @abstractmethod
    def page_of(self, event: Event, side: int) -> int: ...

    @abstractmethod
    def podium(self, event: Event) -> list[Block]: ...

    @abstractmethod
    def standing(self, event: Event, side: int) -> str:
        """Where one side stands or finished, like "3rd of 9"."""

    def totals(self, event: Event, side: int) -> str:
        """A side's card in words, where it has one."""
        return ""

    def standing_in_full(self, event: Event, side: int) -> str:
        """Like "3rd of 9, with 13 game points, 6 wins, spread +44"."""
        return ", with ".join(filter(None, [self.standing(event, side), self.totals(event, side)]))

    def entry(self, event: Event) -> list[Block]:
        """Who has entered, and the buttons to do so."""
        join = button(event, "Join", "join", ButtonStyle.success)
        return [_entrants(event), Buttons(join, button(event, "Leave", "leave"), words.organise(event))]

    def buttons(self, scene: Scene) -> list[Buttons]:
        """The buttons on the event's post while it runs."""
        event = scene.event
        if event.plan.real_boards:
            play = button(event, "Report", "report", ButtonStyle.primary)
            others = [button(event, "Boards", "boards")]
        else:
            play, others = words.my_cards(event), [button(event, "Watch", "watch")]
        if event.plan.kind is EventKind.NIGHT:
            others.append(button(event, "Join", "join"))
        confirm = [button(event, "Confirm", "confirm", ButtonStyle.success)] if scene.reports else []
        leave = button(event, "Leave", "leave")
        organise = [words.organise(event)] if event.plan.real_boards else []
        return [Buttons(play, words.scorecard(event)), Buttons(*others, leave), Buttons(*confirm, *organise)]

    def card(self, event: Event, side: int) -> list[str]:
        """A line for each of a side's finished games."""
        done = (fixture for fixture in event.fixtures if fixture.result and side in fixture.counts_for)
        return [_game_line(event, fixture, side) for fixture in done]

    def idle(self, scene: Scene, own: Entrant) -> str:
        """What someone is told who has no game left."""
        if own.withdrawn:
            return "You have left. Your finished games stand."
        return "You have no more games. The result will be posted when the others finish."


def _entrants(event: Event) -> str:
    if not event.present:
        return "Nobody has joined yet."
    if not event.in_pairs:
        return f"**{len(event.present)} in:** {words.people(event, event.present, _NAMED)}"
    sides = [entrant.number for entrant in event.present if entrant.number < (entrant.partner or 0)]
    pairs = [words.side_name(event, side) for side in sides]
    alone = entry.alone(event)
    return lines(
        f"**Pairs:** {some(pairs, _NAMED // 3)}" if pairs else "",
        f"**Looking for a partner:** {words.people(event, alone, _NAMED // 3)}" if alone else "",
    )


def _game_line(event: Event, fixture: Fixture, side: int) -> str:
    assert fixture.score is not None
    at = fixture.sides.index(side)
    opponent = words.side_name(event, fixture.opponent_of(side), 6 if event.in_pairs else 12)
    line = cards.line(fixture.score, at)
    skunk = " 🦨" if line.won and fixture.score.skunk else ""
    return f"{'Won' if line.won else 'Lost'} {words.scoreline(fixture.score, at)} v {opponent}{skunk}"


def fitted(build: Callable[[int], Screen], room: int) -> Screen:
    """The screen with as many rows of standings as fit a phone."""
    for rows in range(_MOST_ROWS, 0, -1):
        blocks = (screen := build(rows)).blocks
        if height(blocks) + _PICTURE_HEIGHT * sum(isinstance(block, Picture) for block in blocks) <= room:
            break
    return screen
