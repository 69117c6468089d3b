"""Wording and buttons that an event's screens share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button
from bot.events.model import Basis, Correction, Entrant, Event, Score, State
from bot.pictures.names import drawn_names
from bot.rules.cards import from_codes, spell
from bot.runtime.text import escape, listed
from bot.standings.reports import Report
from bot.tables.model import Table

# So much of a name fits in a row of the standings on a phone.
SHORT_NAME = 12
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@dataclass(frozen=True, slots=True)
class Scene:
    """An event, and what its screens tell beyond it. `tables` and `reports` are by fixture number."""

    event: Event
    # The Unix time at which the table clock would have read 0.
    clock_zero: float = 0
    tables: Mapping[int, Table] = field(default_factory=dict)
    reports: Mapping[int, Report] = field(default_factory=dict)

    def when(self, reading: float) -> str:
        # To the minute, so that a screen which has not changed compares equal.
        return f"<t:{round((self.clock_zero + reading) / 60) * 60}:R>"


def button(
    event: Event, label: str, action: str, style: ButtonStyle = ButtonStyle.secondary, arg: int = 0
) -> Button:
    return Button(label, ButtonId(f"event-{action}", event.id, event.tag, arg), style)


def scorecard(event: Event) -> Button:
    return button(event, "Scorecard", "card")


def my_cards(event: Event) -> Button:
    return button(event, "My cards", "hand", ButtonStyle.primary)


def title(event: Event) -> str:
    return escape(event.plan.name, longest=len(event.plan.name))


def cut(name: str, room: int = SHORT_NAME) -> str:
    return name if len(name) <= room else f"{name[: room - 1].rstrip()}…"


def plain_side(event: Event, side: int | None, room: int = SHORT_NAME) -> str:
    """For a button or a list of choices, which show no markdown."""
    return " & ".join(cut(member.name, room) for member in event.members(side)) or "the computer"


def side_name(event: Event, side: int | None, room: int = SHORT_NAME) -> str:
    return " & ".join(escape(cut(member.name, room)) for member in event.members(side)) or "the computer"


def drawn_sides(event: Event, sides: Sequence[int], room: int) -> dict[int, str]:
    """Names for a picture, which differ within the `room` letters that are sure to show."""
    members = [member for side in sides for member in event.members(side)]
    names = dict(
        zip(members, drawn_names([member.name for member in members], lambda name: name[:room]), strict=True)
    )
    return {side: " & ".join(names[member] for member in event.members(side)) for side in sides}


def some(names: Sequence[str], most: int) -> str:
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def people(entrants: Sequence[Entrant], most: int) -> str:
    return some([escape(cut(entrant.name)) for entrant in entrants], most)


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def scoreline(score: Score, side: int = 0) -> str:
    return (
        f"{score.points[side]}–{score.points[1 - side]}"
        if score.basis in (Basis.PLAYED, Basis.REPORTED)
        else score.basis
    )


def best_hand(event: Event) -> str:
    hands = [one.best_hand for one in event.fixtures if one.best_hand and one.state is State.DONE]
    if not hands:
        return ""
    hand = max(hands, key=lambda hand: hand.points)
    *held, starter = from_codes(hand.cards)
    name = (
        side_name(event, hand.entrant)
        if not event.in_pairs
        else escape(cut(event.entrant(hand.entrant).name))
    )
    return (
        f"**Best {'crib' if hand.crib else 'hand'}: {hand.points}**, by {name}\n{spell(held)}, with {starter}"
    )


def correction(event: Event, made: Correction) -> str:
    sides = " v ".join(side_name(event, side) for side in event.fixture(made.fixture).sides)
    by, was = escape(cut(made.name)), f", which was {scoreline(made.before)}" if made.before else ""
    if made.after is None:
        return f"{by} voided {sides}{was}"
    return f"{by} entered {sides} as {'a ' * (made.after.basis is Basis.FORFEIT)}{scoreline(made.after)}{was}"


def reporting_side(event: Event, report: Report) -> int:
    reporter = event.entrant_of(report.reporter.id)
    assert reporter is not None
    return event.side_of(reporter)


def reported(event: Event, report: Report, reader: int) -> str:
    """A report that waits, as it concerns the side that reads it."""
    own, other = report.scores
    if reporting_side(event, report) == reader:
        return f"You reported {own}–{other}. It counts when the other side presses **Confirm**."
    return f"{escape(cut(report.reporter.name))} reports that they made {own} and you made {other}."
