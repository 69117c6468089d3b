"""What the buttons of the standings share."""

from bot.delivery.ids import ButtonId

# A button with no named numbers has a person's id split over two of its fields.
_SPLIT = 10**9


def person_of(button: ButtonId) -> int:
    return button.get("user") or button.game * _SPLIT + button.deal
