"""The form in which a player counts a hand, or calls muggins."""

from discord import ui

from bot.delivery import forms
from bot.delivery.ids import ButtonId
from bot.rules import Counting, Phase
from bot.rules.cards import spell
from bot.rules.events import Claimed
from bot.runtime.text import duration, lines
from bot.tables.model import Table
from bot.tables.moves import hands_shown
from bot.tables.ui import terms

ANSWER = "answer"


def counting_form(table: Table, seconds_left: float | None) -> ui.Modal:
    view, muggins = table.view(), table.rules.counting is Counting.MUGGINS
    notes = terms.about_to_matter(table, view)
    if view.phase is Phase.MUGGINS:
        if seconds_left is not None:
            notes.insert(0, f"**Send this within {duration(max(seconds_left, 1))}.**")
        claimed = next(event for event in reversed(view.log) if isinstance(event, Claimed))
        action, title, hint = "call", f"they claim {claimed.points}", "The points missed, not the total"
    else:
        action, title = "count", f"count your {'crib' if view.phase is Phase.CRIB else 'hand'}"
        hint = "Your count" if muggins else "Your count, or blank for mine"
    cards = f"{spell(view.face_up)}, with {view.starter}"
    return forms.form(
        ButtonId(action, table.id, view.deal, hands_shown(table)),
        f"Game {table.id}: {title}",
        forms.text(ANSWER, cards, hint, required=muggins, longest=12),
        *filter(None, [lines(notes)]),
    )
