"""The question before a resignation, and its answer."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.runtime.text import lines
from bot.tables.model import Status, Table
from bot.tables.ui import words
from bot.tables.ui.games import button_rows, summary


def which_to_resign(tables: Sequence[Table], user_id: int) -> Screen:
    buttons = [Button(f"Game {table.id}", ButtonId("resign-which", table.id)) for table in tables]
    rows = [summary(table, user_id) for table in tables]
    return Screen(lines("### Leave which game?", rows), *button_rows(buttons))


def resign_question(table: Table) -> Screen:
    said = words.commentary(table, table.view())
    others = sum(not other.automatic for other in table.taken.values()) > 2
    return Screen(
        lines(
            f"### Resign game {table.id}?",
            said.scores(),
            f"It counts as a{' rated' * table.rated} loss, and cannot be undone.",
            "The computer will play your seat, so that the others can finish." if others else "",
        ),
        Buttons(
            Button("Resign", ButtonId("resign", table.id), ButtonStyle.danger),
            Button("Keep playing", ButtonId("cards", table.id)),
        ),
    )


def resigned_screen(table: Table) -> Screen:
    goes_on = " The computer plays your seat, so the others can finish." * (table.status is Status.PLAYING)
    return Screen(f"You resigned.{goes_on}", accent=GREY)
