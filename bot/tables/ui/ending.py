"""How a game came out, how its match and its rivals stand, and what can be done next."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import Button, Buttons
from bot.rules import Ending, Phase, View
from bot.rules.match import standings
from bot.runtime.text import escape, lines, listed, plural
from bot.tables.model import Presence, Status, Table
from bot.tables.policy import STRANGERS, Rematch
from bot.tables.ui import computer_rating, terms, words
from bot.tables.ui.strangers import conduct_buttons, find_button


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
        # The second figure is left out between two sides, where games won decide the match.
        ties = f", {second}" if sides > 2 or not table.setup.by_games else ""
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


def result(
    table: Table, view: View, asides: words.Asides, *, public: bool
) -> tuple[str, *tuple[Buttons, ...]]:
    """The result, and what can be done next."""
    assert view.result is not None
    said = words.commentary(table, view)
    headline, *remarks = said.result()
    if view.deal == table.setup.deals and view.phase is Phase.OVER and not table.note:
        headline = "Hand played" if view.result.ending is Ending.STOPPED else headline
    badge = "🦨 " if any(view.result.skunks) else ""
    quitters = [number for number, seat in table.taken.items() if seat.presence is Presence.QUIT]
    left = "left the game" if view.result.ending is Ending.ABANDONED else "resigned"
    ratings = [
        f"{said.names[seat]} {after:.0f} ({round(after) - round(before):+})"
        for seat, (before, after) in sorted((asides.ratings or {}).items())
    ]
    text = lines(
        f"## {headline}" if view.result.winner is None else f"## 🏆 {headline}",
        said.scores(),
        [badge + remark for remark in remarks],
        f"{said.some(quitters)} {left}." if quitters else "",
        table.note,
        "It was left before the first discard, so it is not rated." if table.left_at_once else "",
        words.RESTORED if table.restored else "",
        match_lines(table, view),
        rivalry(table, asides),
        f"-# Ratings: {' · '.join(ratings)}" if ratings else "",
        _unearned(table, view, asides),
        "" if public else computer_rating.changed(table, asides.computer_rating),
        # A rematch has a lobby of its own in the channel.
        _offer(table, view, asides.sequel) if table.match_goes_on or not public else "",
    )
    proof = [] if table.sealed else [Button("Record", ButtonId("export", table.id)), words.seal_button(table)]
    looking_back = [*words.hands(table), *words.explain(table, view), *proof]
    again = afterwards(table, asides.sequel, view.seat)
    if table.policy is STRANGERS and asides.open_club:
        again.insert(0, find_button(table.setup.pace, apart=True))
        looking_back += conduct_buttons(table)
    elif table.policy is STRANGERS:
        again = [button for button in again if button.id.action != "rematch"]
    return text, *button_rows([*again, *looking_back])


def afterwards(table: Table, sequel: Table | None = None, seat: int | None = None) -> list[Button]:
    # An event says who plays next, and someone who has been erased cannot play again.
    may_play_again = table.policy.rematch is Rematch.BY_PLAYERS and all(
        player.user_id or player.level for player in table.taken.values()
    )
    buttons = []
    if may_play_again and not (sequel and (sequel.begun or _has_accepted(table, seat, sequel))):
        buttons.append(Button(_again(table), ButtonId("rematch", table.id), ButtonStyle.success))
    if not table.sealed:
        buttons.append(Button("Review", ButtonId("review", table.id)))
    return buttons


def _again(table: Table) -> str:
    return "Next game" if table.match_goes_on else "Rematch"


def _has_accepted(table: Table, seat: int | None, sequel: Table) -> bool:
    user_id = None if seat is None else table.seat(seat).user_id
    return any(player.sitting and player.user_id == user_id for player in sequel.taken.values())


def _offer(table: Table, view: View, sequel: Table | None) -> str:
    if sequel is None or sequel.status is not Status.LOBBY:
        return ""
    if view.seat is not None and any(
        player.unasked and player.user_id == table.seat(view.seat).user_id for player in sequel.taken.values()
    ):
        return ""
    keen = [escape(player.name) for player in sequel.taken.values() if player.sitting]
    asked = [escape(player.name) for player in sequel.taken.values() if player.presence is Presence.INVITED]
    if _has_accepted(table, view.seat, sequel):
        return f"**Waiting for {listed(asked)}** to play again."
    wants = f"**{listed(keen)} {'wants' if len(keen) == 1 else 'want'} to play again.**"
    return lines(f"{wants} Press **{_again(table)}** to accept.", terms.of_rematch(table))
