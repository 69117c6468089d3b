"""Wording and buttons that an event's screens share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button
from bot.events.listings import Brief
from bot.events.model import (
    Entrant,
    Event,
    Fixture,
    FixtureCorrection,
    FixtureState,
    GameScore,
    StopReason,
)
from bot.events.scheduling import progress
from bot.pictures.names import drawn_names
from bot.rules.cards import from_codes, spell
from bot.runtime.text import cut, cut_apart, escape, some
from bot.standings.reports import Report
from bot.tables.model import Table

# So much of a name fits in a row of the standings on a phone.
SHORT_NAME = 12
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_STOPS = {
    StopReason.CALLED_OFF: "The organiser called it off.",
    StopReason.ENDED_EARLY: "The organiser ended it early.",
    StopReason.NEVER_STARTED: "It was never started.",
    StopReason.TOO_FEW: "Too few people joined.",
    StopReason.NOTHING_PLAYED: "Nobody finished a game.",
    StopReason.TOO_MANY_STOPPED: "Too many of its games were stopped.",
    StopReason.CHANNEL_GONE: "Its channel is gone.",
    StopReason.BOT_REMOVED: "The bot was removed from the server.",
    StopReason.SERVER_BANNED: "Whoever runs this bot has closed it to this server.",
    StopReason.RESTORED: "The bot went back to a backup, so it closed early.",
}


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
    event: Event | Brief,
    label: str,
    action: str,
    style: ButtonStyle = ButtonStyle.secondary,
    arg: int = 0,
    **named: int,
) -> Button:
    return Button(label, action_id(event, action, arg, **named), style)


def action_id(event: Event | Brief, action: str, arg: int = 0, **named: int) -> ButtonId:
    return ButtonId.of(f"event-{action}", game=event.id, deal=event.tag, arg=arg, **named)


def organise(event: Event) -> Button:
    return button(event, "Organise", "organiser")


def scorecard(event: Event) -> Button:
    return button(event, "Scorecard", "card")


def my_cards(event: Event) -> Button:
    return button(event, "My cards", "hand", ButtonStyle.primary)


def title(event: Event) -> str:
    return escape(event.plan.name, longest=len(event.plan.name))


def how_to_count(event: Event) -> str:
    offer = f"-# To count it as it stood, an admin can use `/cribbage-event end event:{event.id}`."
    return offer if progress.can_still_count(event) else ""


def why_it_stopped(event: Event) -> str:
    series = " Its series has ended." if progress.lost_its_series(event) else ""
    return _STOPS[event.stopped] + series if event.stopped else ""


def short(event: Event, name: str, room: int = SHORT_NAME) -> str:
    """A name cut to fit, and so that it reads like no other in the event."""
    return cut_apart(tuple(entrant.name for entrant in event.entrants), room).get(name) or cut(name, room)


def plain_side(event: Event, side: int | None, room: int = SHORT_NAME) -> str:
    """A side's names with no markdown, for a button or a menu."""
    return " & ".join(short(event, member.name, room) for member in event.members(side)) or "the computer"


def side_name(event: Event, side: int | None, room: int = SHORT_NAME) -> str:
    names = [escape(short(event, member.name, room)) for member in event.members(side)]
    return " & ".join(names) or "the computer"


def versus(event: Event, fixture: Fixture, room: int = SHORT_NAME) -> str:
    return " v ".join(side_name(event, side, room) for side in fixture.sides)


def plain_versus(event: Event, fixture: Fixture, room: int) -> str:
    return " v ".join(plain_side(event, side, room) for side in fixture.sides)


def apart(labels: Mapping[int, str]) -> dict[int, str]:
    """Labels by number. Those that read alike are given their number."""
    times = Counter(labels.values())
    return {number: label if times[label] == 1 else f"{label} #{number}" for number, label in labels.items()}


def outcome(event: Event, fixture: Fixture) -> str:
    """How a game stands, like "Ann beat Bob 121-98"."""
    if (score := fixture.result) is None:
        return f"{versus(event, fixture, 16)} is {'under way' if fixture.open else 'void'}"
    names = [side_name(event, side, 16) for side in fixture.sides]
    if score.winner is None:
        return f"{names[0]} and {names[1]} both forfeit"
    winner, loser = names[score.winner], names[1 - score.winner]
    if not score.played_out:
        return f"{loser} forfeits to {winner}"
    return f"{winner} beat {loser} {scoreline(score, score.winner)}"


def claims(event: Event, fixture: Fixture) -> str:
    """What each side has reported, with its own score first."""
    return " ".join(
        f"{side_name(event, fixture.sides[at])} reports {points[at]}–{points[1 - at]}."
        for at, points in enumerate(fixture.report.claims)
        if points
    )


def drawn_sides(event: Event, sides: Sequence[int], room: int) -> dict[int, str]:
    """Names for a picture, which differ within the `room` letters that are sure to show."""
    members = [member for side in sides for member in event.members(side)]
    drawn = drawn_names([member.name for member in members], lambda name: name[:room])
    names = dict(zip(members, drawn, strict=True))
    return {side: " & ".join(names[member] for member in event.members(side)) for side in sides}


def people(event: Event, entrants: Sequence[Entrant], most: int) -> str:
    return some([escape(short(event, entrant.name)) for entrant in entrants], most)


def scoreline(score: GameScore, side: int = 0) -> str:
    return f"{score.points[side]}–{score.points[1 - side]}" if score.played_out else score.basis


def best_hand(event: Event) -> str:
    hands = [
        (hand, event.seated(fixture)[seat])
        for fixture in event.fixtures
        if fixture.state is FixtureState.DONE
        for seat, hand in fixture.best_hands
    ]
    if not hands:
        return ""
    hand, entrant = max(hands, key=lambda shown: shown[0].points)
    *held, starter = from_codes(hand.cards)
    kind, name = "crib" if hand.crib else "hand", escape(short(event, entrant.name))
    return f"**Best {kind}: {hand.points}**, by {name}\n{spell(held)}, with {starter}"


def correction(event: Event, made: FixtureCorrection) -> str:
    fixture, by = event.fixture(made.fixture), escape(short(event, made.name))

    def said(score: GameScore) -> str:
        if score.played_out:
            return scoreline(score)
        loser = "both" if score.winner is None else side_name(event, fixture.sides[1 - score.winner])
        return f"a forfeit by {loser}"

    was = f", which was {said(made.before)}" if made.before else ""
    if made.after is None:
        return f"{by} voided {versus(event, fixture)}{was}"
    return f"{by} entered {versus(event, fixture)} as {said(made.after)}{was}"


def reporting_side(event: Event, report: Report) -> int:
    reporter = event.entrant_of(report.reporter.id)
    assert reporter is not None
    return event.side_of(reporter)


def reported(event: Event, report: Report, reader: int) -> str:
    """A report that waits, as it concerns the side that reads it."""
    own, other = report.scores
    if reporting_side(event, report) == reader:
        return f"You reported {own}–{other}. It counts when the other side presses **Confirm**."
    return f"{escape(short(event, report.reporter.name))} reports that they made {own} and you made {other}."
