"""A table before its first hand. Where the game moves to a thread, this stays behind as its heading."""

from discord import ButtonStyle

from bot.delivery.confirming import question
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.runtime.text import duration, escape, lines, listed
from bot.tables.model import Lateness, Presence, Seat, Status, Table
from bot.tables.policy import Where
from bot.tables.timing import ALLOWANCES
from bot.tables.ui import ending, terms, words
from bot.tables.ui.alerts import challenge_words
from bot.tables.ui.strangers import find_button


def lobby_screen(table: Table, asides: words.Asides) -> Screen:
    setup = table.setup
    title = "Cribbage" if table.follows is None else "Rematch"
    if setup.best_of > 1:
        title = f"Cribbage match, game\u00a0{len(setup.earlier) + 1}"
    heading = f"## {title}\n{terms.offered(table)}"
    footer = f"-# Game {table.id}"
    if table.status is Status.CANCELLED:
        closed = f"{table.note} Open another table with `/cribbage start`."
        return Screen(f"## {title}: closed\n{closed}\n{footer}", accent=GREY)
    if table.status is Status.LOBBY:
        return _open_lobby(table, lines(heading, ending.rivalry(table, asides)), footer, asides)
    view = table.view(deal=0)
    said = words.commentary(table, view)
    opening = lines(
        _line_up(table),
        said.cut(),
        f"The game is in <#{table.thread_id}>." if table.thread_id else "",
    )
    if view.result:
        return Screen(heading, opening, *ending.result(table, view, asides, public=True), footer)
    if words.between_hands(table, view):
        return Screen(heading, opening, Buttons(words.seal_button(table)), footer)
    overdue = [words.cover_button(table)] if table.lateness is Lateness.OVERDUE else []
    buttons = Buttons(*words.counting_buttons(table, view), *overdue)
    return Screen(
        heading,
        opening,
        lines(words.absences(table, view)),
        buttons,
        Buttons(words.seal_button(table)),
        footer,
    )


def offer_screen(lobby: Table, user_id: int, *, here: bool = True) -> Screen:
    """A lobby's terms, for someone who was challenged or who asks for a game where this one is waiting."""

    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, ButtonId.of(action, game=lobby.id, asked=1), style)

    names = [escape(seat.name) for seat in lobby.taken.values() if seat.sitting]
    if lobby.seat_of(user_id) is None:
        where = "here" if here else f"in <#{lobby.place}>"
        said = f"{'is' if len(names) == 1 else 'are'} waiting for a game {where}"
        buttons = Buttons(
            button("Join", "join", ButtonStyle.success), Button("Open my own table", ButtonId("open"))
        )
    else:
        said = "challenged you"
        buttons = Buttons(button("Accept", "accept", ButtonStyle.success), button("Decline", "decline"))
    return Screen(
        f"**{listed(names)}** {said}.\n-# {words.link(lobby)}", terms.offered(lobby), buttons, secret=True
    )


def answered_screen(table: Table, user_id: int) -> Screen:
    seat = table.seat_of(user_id)
    if seat is None or not table.open:
        return Screen(f"You declined game {table.id}.", accent=GREY)
    return Screen(
        f"You have a seat at {words.link(table)}. It starts when the other seats are filled.", accent=GREY
    )


def announced(lobby: Table, screen: Screen, role_id: int | None) -> Screen:
    """Add a notification to a new lobby's screen: for the role, or else for whoever was challenged."""
    if role_id is None:
        return screen.but(alert=challenge_words(lobby))
    return screen.but(alert=f"{escape(lobby.seat(0).name)} is looking for a game of cribbage.", role=role_id)


def early_start_question(lobby: Table, started: Table) -> Screen:
    """Ask before starting a lobby of pairs short-handed. `started` is the table that would result."""
    return question(
        lines(
            f"### Start game {lobby.id} without pairs?",
            "Pairs take four, so partners would play against each other:",
            _line_up(started),
            "It would be a **rated** game." if started.rated else "",
            "-# To keep the pairs, wait, or press **Add computer** in the lobby.",
        ),
        yes=Button("Start without pairs", ButtonId.of("start", game=lobby.id, arg=lobby.version, asked=1)),
    )


def _line_up(table: Table) -> str:
    sides = (map(table.seat, table.rules.seats_of(side)) for side in range(table.rules.sides))
    return " v ".join(f"**{' & '.join(escape(seat.name) for seat in side)}**" for side in sides)


def _open_lobby(table: Table, heading: str, footer: str, asides: words.Asides) -> Screen:
    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary, arg: int = 0) -> Button:
        return Button(label, ButtonId(action, table.id, 0, arg), style)

    rules = table.rules
    invited = tuple(s.user_id for s in table.taken.values() if s.presence is Presence.INVITED and s.user_id)
    first = [button("Accept", "accept", ButtonStyle.success), button("Decline", "decline")] if invited else []
    second = [button("Leave", "leave"), words.seal_button(table)]
    if rules.partners:
        room = [side for side in (0, 1) if any(table.seats[n] is None for n in rules.seats_of(side))]
        first += [button(f"Join {'AB'[side]}", "join-side", ButtonStyle.success, side) for side in room]
    elif None in table.seats:
        first.append(button("Join", "join", ButtonStyle.success))
    if None in table.seats:
        second = [button("Add computer", "computer"), *second]
    if table.lonely and asides.open_club:
        first.append(find_button(table.setup.pace, apart=True)._replace(style=ButtonStyle.secondary))
    present = sum(seat.presence is not Presence.INVITED for seat in table.taken.values())
    if table.follows is None and present in rules.definition.players:
        first.append(button("Deal", "start", ButtonStyle.primary))
    wait = duration(ALLOWANCES[table.setup.pace].lobby)
    by_tokens = table.policy.shown is Where.BY_TOKENS
    hands = "Your hand is behind **My cards**." if by_tokens else "Your cards come by DM."
    how = f"-# {hands} The last seat filled starts the game. This lobby lasts {wait}."
    rows = [*button_rows(first), *button_rows(second)]
    if any(choice.id.action == "start" for choice in first):
        how += " **Deal** starts with those who are here."
    # In a server, whoever is asked is told by DM.
    asked = tuple(
        s.user_id for s in table.taken.values() if s.user_id and s.user_id in invited and not s.unasked
    )
    return Screen(heading, lines(_seats(table)), how, *rows, footer, pings=asked if by_tokens else ())


def _seats(table: Table) -> list[str]:
    rules = table.rules
    if rules.sides == rules.players:
        return [f"`{number}` {_sitter(seat)}" for number, seat in enumerate(table.seats, 1)]
    return [
        f"**{label}:** " + " & ".join(_sitter(table.seats[number]) for number in rules.seats_of(side))
        for side, label in enumerate(("Pair A", "Pair B") if rules.partners else ("Captain", "Crew"))
    ]


def _sitter(seat: Seat | None) -> str:
    if seat is None:
        return "*free seat*"
    if seat.presence is Presence.INVITED:
        return f"<@{seat.user_id}> *(asked)*"
    return f"🤖 {escape(seat.name)}" if seat.level else escape(seat.name)
