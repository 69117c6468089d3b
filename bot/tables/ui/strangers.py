"""The buttons and terms that the open club adds to a table's screens."""

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button
from bot.runtime.text import duration
from bot.tables.model import Table
from bot.tables.setup import Pace
from bot.tables.timing import ALLOWANCES, FORFEIT

# With no pace in its id, this button shows the person's searches, or else begins a live one.
FIND = Button("Find an opponent", ButtonId("find"), ButtonStyle.success)


def find_button(pace: Pace, *, apart: bool = False) -> Button:
    """With `apart`, the answer is a message of its own, and the one with the button stays as it is."""
    return FIND._replace(id=ButtonId.of("find", relaxed=pace is Pace.RELAXED, apart=apart))


def conduct_buttons(table: Table) -> list[Button]:
    """Block and Report player. Empty once a player has been erased, since nothing says who they were."""
    if len(table.people) < 2:
        return []
    return [
        Button("Block", ButtonId("block", table.id)),
        Button("Report player", ButtonId("report-player", table.id)),
    ]


def clock_terms(pace: Pace) -> str:
    reminder, then = duration(ALLOWANCES[pace].remind), duration(FORFEIT[pace])
    return f"You are reminded of a turn after {reminder}, and forfeit {then} later."
