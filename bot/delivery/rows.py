"""Splitting buttons into rows that a phone shows without wrapping."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.delivery.screen import Button, Buttons, Link

# Discord allows five, which a phone wraps however short they are.
_MOST = 4
# In pixels, on a phone 360 wide: a row, what a button takes beyond its label, and the label's letters.
_ROW, _BUTTON, _LETTER = 243, 32, 8.2
_LINK_ARROW = 24
_WIDTHS = {" fijlrt.,:'‹›": 4.6, "s": 6.8, "mwMW": 12.5, "♥♦": 17}
_OTHER_LETTERS = {letter: width for letters, width in _WIDTHS.items() for letter in letters}


def button_rows(buttons: Iterable[Button | Link]) -> list[Buttons]:
    """The buttons in order, in as few rows as will hold them, and no more to a row than that takes.

    >>> from bot.delivery.ids import ButtonId
    >>> labels = ("Hint", "Explain", "Hands", "Rules")
    >>> [len(row.buttons) for row in button_rows(Button(label, ButtonId(label)) for label in labels)]
    [2, 2]
    """
    buttons = list(buttons)
    fullest = _filled(buttons, _MOST)
    evened = _filled(buttons, -(-len(buttons) // max(len(fullest), 1)))
    return [Buttons(*row) for row in (evened if len(evened) == len(fullest) else fullest)]


@lru_cache(maxsize=512)
def _width(label: str) -> float:
    return _BUTTON + sum(_OTHER_LETTERS.get(letter, _LETTER) for letter in label)


def _filled(buttons: Sequence[Button | Link], most: int) -> list[list[Button | Link]]:
    rows: list[list[Button | Link]] = []
    room = 0.0
    for button in buttons:
        width = _width(button.label) + (_LINK_ARROW if isinstance(button, Link) else 0)
        if width > room or len(rows[-1]) == most:
            rows.append([])
            room = _ROW
        rows[-1].append(button)
        room -= width
    return rows
