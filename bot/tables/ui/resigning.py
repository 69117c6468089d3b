"""The question before a resignation, and its answer."""

from bot.delivery.confirming import question
from bot.delivery.ids import ButtonId
from bot.delivery.screen import GREY, Button, Screen
from bot.runtime.text import lines
from bot.tables.model import Status, Table
from bot.tables.ui import words


def resign_question(table: Table) -> Screen:
    said = words.commentary(table, table.view())
    others = sum(not other.automatic for other in table.taken.values()) > 2
    return question(
        lines(
            f"### Resign game {table.id}?",
            said.scores(),
            f"It counts as a{' rated' * table.rated} loss, and cannot be undone.",
            "The computer will play your seat, so that the others can finish." if others else "",
        ),
        yes=Button("Resign", ButtonId("resign", table.id)),
        no="Keep playing",
    )


def resigned_screen(table: Table) -> Screen:
    goes_on = " The computer plays your seat, so the others can finish." * (table.status is Status.PLAYING)
    return Screen(f"You resigned game {table.id}.{goes_on}", accent=GREY)
