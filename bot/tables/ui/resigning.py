"""The questions before a game is ended early, and their answers."""

from bot.delivery.confirming import question
from bot.delivery.ids import ButtonId
from bot.delivery.screen import GREY, Button, Screen
from bot.runtime.text import lines
from bot.tables import seating
from bot.tables.computer_games import contest
from bot.tables.model import Table
from bot.tables.ui import computer_rating, words


def resign_question(table: Table, user_id: int) -> Screen:
    rated = seating.resign(table, user_id).rated or contest(table) is not None
    said = words.commentary(table, table.view())
    others = sum(not other.automatic for other in table.taken.values()) > 2
    return question(
        lines(
            f"### Resign game {table.id}?",
            said.scores(),
            f"It counts as a {'rated loss' if rated else 'loss'}, and cannot be undone.",
            "The computer will play your seat, so that the others can finish." if others else "",
        ),
        yes=Button("Resign", ButtonId("resign", table.id)),
        no="Keep playing",
    )


def resigned_screen(table: Table) -> Screen:
    goes_on = " The computer plays your seat, so the others can finish."
    return Screen(f"You resigned game {table.id}.{goes_on if table.open else ''}", accent=GREY)


def ending_question(table: Table, admin_id: int) -> Screen:
    """The question that an admin is asked before ending one of an event's games."""
    if not table.setup.deals:
        then = "It is voided, and the players are paired to play it again."
    elif table.seat_of(admin_id) is None:
        then = "The hand is not played again, and counts as the average of the others who play it."
    else:
        then = "It is your own hand, so **you get no place** in this duplicate."
    return question(
        lines(
            f"### End game {table.id}?",
            words.commentary(table, table.view()).scores(),
            f"It is part of an event. {then}",
            "-# This is listed under Corrections, with your name.",
        ),
        yes=Button("End the game", ButtonId("admin-end", table.id)),
    )


def ended_screen(table: Table) -> Screen:
    listed = " It is listed under Corrections." if table.origin else ""
    return Screen(
        f"Game {table.id} is ended. It counts for nobody.{listed}",
        computer_rating.if_stopped(table),
        accent=GREY,
    )
