"""What the buttons of the standings share."""

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons

# A button with no named numbers has a person's id split over two of its fields.
_SPLIT = 10**9
# In pixels, on a phone 360 wide: a row, and a button's margins and each letter of its label.
_ROW, _BUTTON, _LETTER = 243, 40, 6.8


def in_rows(buttons: list[Button]) -> list[Buttons]:
    """As many to a row as a phone shows side by side."""
    rows: list[list[Button]] = []
    for button in buttons:
        if not rows or sum(_BUTTON + _LETTER * len(beside.label) for beside in (*rows[-1], button)) > _ROW:
            rows.append([])
        rows[-1].append(button)
    return [Buttons(*row) for row in rows]


def person_of(button: ButtonId) -> int:
    return button.get("user") or button.game * _SPLIT + button.deal
