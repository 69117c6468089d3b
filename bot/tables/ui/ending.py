"""How a game came out, how its match and its rivals stand, and what can be done next."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons
from bot.rules import Ending, Phase, View
from bot.rules.match import standings
from bot.runtime.text import lines, listed, plural
from bot.tables.model import Presence, Table
from bot.tables.policy import Rematch
from bot.tables.ui import words


def match_lines(table: Table, view: View) -> Iterator[str]:
    """Games won and spread, with this game once it is over."""
    best_of, sides = table.setup.best_of, table.rules.sides
    outcomes = table.outcomes if view.result else table.setup.earlier
    if best_of == 1 or not outcomes:
        return
    said = words.commentary(table, view)
    if view.result and (winners := table.match_winners):
        verdict = "Match drawn between" if len(winners) > 1 else "Match to"
        yield f"### 🏅 {verdict} {listed([said.side(side) for side in winners])}"
    else:
        yield f"**Match**, after {len(outcomes)} of {best_of}"
    for side, standing in enumerate(standings(outcomes, sides, table.rules)):
        won, points = f"won {standing.won}", plural(standing.points, "game point")
        first, second = (won, points) if table.setup.by_games else (points, won)
        # Between two sides, games won settle it.
        ties = f", {second}" * (sides > 2 or not table.setup.by_games)
        yield f"-# {said.side(side)}: **{first}**{ties}, spread {standing.spread:+}"


def rivalry(table: Table, asides: words.Asides) -> str:
    if asides.rivalry is None or len(table.taken) != 2:
        return ""
    return f"-# {asides.rivalry.told(words.commentary(table, table.view()).names)}"


def _unearned(table: Table, view: View, asides: words.Asides) -> str:
    winner = view.result.winner if view.result else None
    if winner is None or asides.ratings is None:
        return ""
    if not (unpaid := [seat for seat in table.rules.seats_of(winner) if seat not in asides.ratings]):
        return ""
    who = words.commentary(table, view).some(unpaid)
    return f"-# Not rated for {who}: the computer played for them, or this opponent forfeited to them before."


def result(table: Table, view: View, asides: words.Asides) -> tuple[str, Buttons, Buttons]:
    """The result, and what can be done next."""
    assert view.result is not None
    said = words.commentary(table, view)
    headline, *remarks = said.result()
    if view.deal == table.setup.deals and view.phase is Phase.OVER and not table.note:
        headline = "Hand played" if view.result.ending is Ending.STOPPED else headline
    badge = "🦨 " * any(view.result.skunks)
    quitters = [number for number, seat in table.taken.items() if seat.presence is Presence.QUIT]
    left = "left the game" if view.result.ending is Ending.ABANDONED else "resigned"
    ratings = [
        f"{said.names[seat]} {after:.0f} ({round(after) - round(before):+})"
        for seat, (before, after) in sorted((asides.ratings or {}).items())
    ]
    text = lines(
        f"## {'🏆 ' * (view.result.winner is not None)}{headline}",
        said.scores(),
        [badge + remark for remark in remarks],
        f"{said.some(quitters)} {left}." if quitters else "",
        table.note,
        words.RESTORED * table.restored,
        match_lines(table, view),
        rivalry(table, asides),
        f"-# Ratings: {' · '.join(ratings)}" if ratings else "",
        _unearned(table, view, asides),
    )
    return text, afterwards(table), _looking_back(table, view)


def again(table: Table) -> str:
    return "Next game" if table.match_goes_on else "Rematch"


def afterwards(table: Table) -> Buttons:
    # An event says who plays next, and someone who has been erased cannot play again.
    rematch = table.policy.rematch is Rematch.BY_PLAYERS and all(
        seat.user_id or seat.level for seat in table.taken.values()
    )
    buttons = [Button(again(table), ButtonId("rematch", table.id), ButtonStyle.success)] * rematch
    return Buttons(*buttons, *[Button("Review", ButtonId("review", table.id))] * (not table.sealed))


def _looking_back(table: Table, view: View) -> Buttons:
    proof = [] if table.sealed else [Button("Record", ButtonId("export", table.id)), words.seal_button(table)]
    return Buttons(*words.explain(table, view), *proof)
