"""What the buttons of the standings share."""

from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.screen import Button, Buttons

# A Discord id is too long for one field of a button's id, so it is split over two.
_SPLIT = 10**9
_ROW = 3


def in_rows(buttons: list[Button]) -> list[Buttons]:
    return [Buttons(*buttons[start : start + _ROW]) for start in range(0, len(buttons), _ROW)]


def person_button(action: str, user_id: int, arg: int = 0) -> ButtonId:
    return ButtonId(action, *divmod(user_id, _SPLIT), arg)


def person_of(button: ButtonId) -> int:
    return button.game * _SPLIT + button.deal
