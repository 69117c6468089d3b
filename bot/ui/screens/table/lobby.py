"""The lobby, which stays on as the game's heading once it starts."""

from discord import ButtonStyle

from bot.services.tables.model import Lateness, Presence, Seat, Status, Table
from bot.services.tables.timing import ALLOWANCES
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.screen import GREY, Button, Buttons, Screen
from bot.ui.screens.table import words
from bot.ui.text import duration, escape


def lobby_screen(table: Table, asides: words.Asides) -> Screen:
    setup = table.setup
    title = "Cribbage" if table.follows is None else "Rematch"
    if setup.best_of > 1:
        title = f"Cribbage match, game {len(setup.earlier) + 1}"
    heading = f"## {title}\n{words.describe(setup)} · {'rated' if table.rated else 'unrated'}"
    footer = words.seal(table.seed, f"Game {table.id} · the shuffle's seal")
    if table.status is Status.CANCELLED:
        closed = f"{table.note} Open another table with `/cribbage start`."
        return Screen(f"## {title}: closed\n{closed}", accent=GREY)
    if table.status is Status.LOBBY:
        return _open_lobby(table, heading, footer)
    view = table.view(deal=0)
    said = words.commentary(table, view)
    opening = words.lines(
        " v ".join(f"**{said.side(side)}**" for side in range(table.rules.sides)),
        said.cut(),
        f"The game is in <#{table.thread_id}>." if table.thread_id else "",
    )
    if view.result:
        return Screen(heading, opening, *words.ending(table, view, asides), footer)
    if words.between_hands(table, view):
        return Screen(heading, opening, footer)
    overdue = [words.cover_button(table)] if table.lateness is Lateness.OVERDUE else []
    buttons = Buttons(*words.counting_buttons(table, view), *overdue)
    return Screen(heading, opening, words.lines(words.absences(table, view)), buttons, footer)


def _open_lobby(table: Table, heading: str, footer: str) -> Screen:
    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary, arg: int = 0) -> Button:
        return Button(label, ButtonId(action, table.id, 0, arg), style)

    rules = table.rules
    invited = tuple(s.user_id for s in table.taken.values() if s.presence is Presence.INVITED and s.user_id)
    if rules.partners:
        seats = [
            f"**Pair {'AB'[side]}:** " + " & ".join(_sitter(table.seats[n]) for n in rules.seats_of(side))
            for side in range(rules.sides)
        ]
    else:
        seats = [f"`{number}` {_sitter(seat)}" for number, seat in enumerate(table.seats, 1)]
    first = [button("Accept", "accept", ButtonStyle.success), button("Decline", "decline")] if invited else []
    second = [button("Leave", "leave")]
    if None in table.seats:
        joins = [button("Join", "join", ButtonStyle.success)]
        if rules.partners:
            joins = [button(f"Join {'AB'[side]}", "join-side", ButtonStyle.success, side) for side in (0, 1)]
        first += joins
        second = [button("Add computer", "computer"), *second, button("Deal", "start", ButtonStyle.primary)]
    wait = duration(ALLOWANCES[table.setup.pace].lobby)
    how = f"-# Hands come by DM. The last seat filled starts the game. This lobby lasts {wait}."
    rows = [Buttons(*first), Buttons(*second)] if None in table.seats else [Buttons(*first, *second)]
    return Screen(heading, words.lines(seats), how, *rows, footer, pings=invited)


def _sitter(seat: Seat | None) -> str:
    if seat is None:
        return "*free seat*"
    if seat.presence is Presence.INVITED:
        return f"<@{seat.user_id}> *(challenged)*"
    return f"{'🤖 ' * bool(seat.level)}{escape(seat.name)}"
