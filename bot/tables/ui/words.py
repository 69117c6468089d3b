"""Wording and buttons that the table and the hand share."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button
from bot.players.rivalry import Rivalry
from bot.rules import Counting, Phase, Variant, View
from bot.rules.events import Shown
from bot.rules.shuffle import commitment
from bot.runtime.text import duration, escape, listed, moment, plural
from bot.tables.computer_games import RatingChange
from bot.tables.model import Lateness, Presence, Seat, Table
from bot.tables.moves import cards_laid, hands_shown
from bot.tables.policy import Counts, Where
from bot.tables.setup import Pace, Setup
from bot.tables.steps import has_step
from bot.tables.timing import ALLOWANCES
from bot.tables.ui.commentary import Commentary

RESTORED = (
    "⚠️ I was restored from a backup, and you may have seen these cards. "
    "So this game is unrated, and counts in no match or event."
)


@dataclass(frozen=True, slots=True)
class Asides:
    """What the screens tell beyond the table itself."""

    # The seats whose DM of this hand was refused.
    closed_dms: tuple[int, ...] = ()
    # Why the channel cannot be posted in.
    blocked: str = ""
    # A finished game's rematch or its match's next game, if one is on offer or has begun.
    sequel: Table | None = None
    # Each seat's rating before and after a finished game.
    ratings: Mapping[int, tuple[float, float]] | None = None
    # How two people stand: after a finished game, or before the one that a lobby is for.
    rivalry: Rivalry | None = None
    # The Unix time until which muggins may be called.
    deadline: float | None = None
    # Whether the bot is too busy to picture each move.
    high_load: bool = False
    # Whether the open club may be offered.
    open_club: bool = False
    # What a finished game did to its player's rating against the computer.
    computer_rating: RatingChange | None = None


def commentary(table: Table, view: View) -> Commentary:
    names, tags = _names_and_tags(tuple((seat.name, seat.level is not None) for seat in table.seats if seat))
    return Commentary(view, names, tags=tags)


@lru_cache(maxsize=2048)
def _names_and_tags(seats: tuple[tuple[str, bool], ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Each seat's short name and tag, from (name, is a computer) pairs. A computer's tag is its level."""
    names = tuple(name for name, _ in seats)
    tags = tuple(
        name.replace(" Bot", "") if computer else short
        for (name, computer), short in zip(seats, _short_names(names, 5), strict=True)
    )
    return _short_names(names, 16 if len(seats) == 2 else 12), tags


def tag(seat: Seat) -> str:
    """A name in a few letters, not yet escaped."""
    return seat.name.replace(" Bot", "") if seat.level else shortened(seat.name, 5)


def short_names(table: Table, most: int) -> tuple[str, ...]:
    return _short_names(tuple(seat.name for seat in table.seats if seat), most)


@lru_cache(maxsize=2048)
def _short_names(names: tuple[str, ...], most: int) -> tuple[str, ...]:
    """The names, escaped and cut to `most` letters. Any that then look alike get their seat's number."""
    short = [shortened(name, most) for name in names]
    numbered = (f"{name} {seat}" if short.count(name) > 1 else name for seat, name in enumerate(short, 1))
    return tuple(map(escape, numbered))


def shortened(name: str, most: int) -> str:
    most = most if name.isascii() else most * 2 // 3
    return name if len(name) <= most + 1 else f"{name[:most].rstrip()}…"


def opponents(table: Table, seat: int, most: int = 12) -> str:
    """The names on the other sides."""
    others = (table.seats[number] for number in sorted(table.rules.opponents_of(seat)))
    names = (
        tag(other) if other.level and len(other.name) > most else shortened(other.name, most)
        for other in others
        if other
    )
    return listed([escape(name) for name in names])


def my_cards(table: Table) -> Button:
    return Button("My cards", ButtonId("cards", table.id), ButtonStyle.primary)


def cover_button(table: Table) -> Button:
    late = ButtonId.of("cover", game=table.id, turn=len(table.game.events))
    return Button("Computer takes over", late, ButtonStyle.danger)


def play_id(table: Table, seat: int, slot: int, **named: int) -> ButtonId:
    turn = cards_laid(table, seat)
    return ButtonId.of("play", game=table.id, deal=table.game.deal, arg=slot, turn=turn, **named)


def explain(table: Table, view: View) -> list[Button]:
    """The button for this deal's show, once it has had one."""
    shown = any(isinstance(event, Shown) for event in view.log)
    return [Button("Explain", ButtonId("explain", table.id, view.deal))] if shown else []


def hands(table: Table) -> list[Button]:
    """The button to the hands so far, once one is finished. A game of one deal has nothing to add."""
    looks_back = hands_finished(table) > 0 or (table.takes_over and table.game.deal > 0)
    return [Button("Hands", ButtonId("hands", table.id))] if looks_back and table.setup.deals != 1 else []


def hands_finished(table: Table) -> int:
    game = table.game
    return game.deal if game.phase in (Phase.NEW, Phase.DEAL, Phase.OVER) else game.deal - 1


def link(table: Table) -> str:
    if table.policy.counts is Counts.IN_OPEN_CLUB:
        return f"Game {table.id} in the open club"
    there = table.listed and table.policy.shown is Where.IN_SERVER
    return f"Game {table.id} in <#{table.place}>" if there else f"Game {table.id}"


@lru_cache(maxsize=256)
def describe(setup: Setup) -> str:
    rules = setup.rules
    game = "Two pairs" if rules.partners else f"{rules.players} players"
    if rules.variant is not Variant.STANDARD:
        game = rules.definition.title
    targets = dict.fromkeys(str(rules.target_of(side)) for side in range(rules.sides))
    parts = [
        "Five-card doubles" if setup.pub_doubles else game,
        f"to {' and '.join(targets)}",
        "no skunks" if rules.definition.skunks and not rules.skunk_lines else "",
        f"best of {setup.best_of}" if setup.best_of > 1 else "",
        {Counting.MANUAL: "count your own", Counting.MUGGINS: "muggins"}.get(rules.counting, ""),
        "a day a turn" if setup.pace is Pace.RELAXED else "",
        "hints" if setup.hints else "",
    ]
    return " · ".join(filter(None, parts))


def seal(seed: str, label: str) -> str:
    """The seed's hash, under a spoiler. It is given whole, because a part would prove less."""
    return f"-# {label} ||{commitment(seed)}||"


def between_hands(table: Table, view: View) -> bool:
    """Whether this deal is done with and needs nothing from anyone."""
    if view.deal < table.game.deal:
        return True
    return view.phase is Phase.DEAL and (view.rules.counting is Counting.AUTO or has_step(table))


def may_picture(table: Table, view: View, asides: Asides) -> bool:
    """Whether to draw the picture. Under high load only a finished hand gets one."""
    return not asides.high_load or view.result is not None or between_hands(table, view)


def counting_buttons(table: Table, view: View) -> list[Button]:
    """The buttons of a game that is dealt and counted by hand."""
    if view.rules.counting is Counting.AUTO or not table.awaited:
        return []

    def button(label: str, action: str, style: ButtonStyle) -> Button:
        return Button(label, ButtonId(action, table.id, view.deal, hands_shown(table)), style)

    if view.phase is Phase.DEAL:
        return [button("Deal", "deal", ButtonStyle.success)]
    if view.phase in (Phase.SHOW, Phase.CRIB):
        return [button("Show", "show", ButtonStyle.success)]
    if view.phase is Phase.MUGGINS:
        return [
            button("Muggins!", "muggins", ButtonStyle.danger),
            button("Pass", "pass", ButtonStyle.secondary),
        ]
    return []


def next_up(table: Table, view: View, deadline: float | None = None) -> str:
    """Whose move it is, said to the whole table."""
    said = commentary(table, view)
    who = f"**{said.some(view.waiting)}**"
    match view.phase:
        case Phase.DEAL:
            return f"{who} to deal."
        case Phase.DISCARD:
            # Two players know who is left, so the first discard costs no edit.
            if view.rules.players == 2 and not table.lateness:
                return "Waiting for the discards, 2 cards each."
            return f"{who} to discard {plural(view.rules.discarded, 'card')} to the crib."
        case Phase.PLAY:
            return f"{who} to play on **{view.count}**." if view.pile else f"{who} to lead."
        case Phase.SHOW:
            return f"{who} to show."
        case Phase.CRIB:
            return f"{who} to show the crib."
        case Phase.MUGGINS:
            return f"Anything missed? {who} may call muggins. {muggins_time(table, deadline)}"
    return ""


def muggins_time(table: Table, deadline: float | None) -> str:
    if deadline is None:
        return f"Time is up in {duration(ALLOWANCES[table.setup.pace].muggins)}."
    return f"Time is up {moment(deadline)}."


def absences(table: Table, view: View) -> Iterator[str]:
    said = commentary(table, view)
    for number, seat in table.taken.items():
        if seat.presence is Presence.AWAY:
            yield f"🤖 The computer plays for {said.names[number]} until they return."
        elif seat.presence is Presence.QUIT:
            yield f"🤖 {said.names[number]} resigned, and the computer plays on."
        if seat.holiday_until and number in table.awaited:
            yield f"🏖️ {said.names[number]} is on holiday until <t:{seat.holiday_until:.0f}:D>."
    if table.restored:
        yield RESTORED
    if table.lateness is Lateness.OVERDUE:
        yield f"⏰ Time is up for {said.some(table.awaited)}."


def rules_button(table: Table) -> Button:
    return Button("Rules", ButtonId("game-rules", table.id))


def seal_button(table: Table) -> Button:
    return Button("Seal", ButtonId("seal", table.id))
