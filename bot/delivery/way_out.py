"""A refusal that comes with buttons for what to do next."""

from collections.abc import Mapping

from bot.delivery.ids import ButtonId
from bot.runtime.errors import Refused


class RefusedWithWayOut(Refused):
    def __init__(self, reason: str, buttons: Mapping[str, ButtonId]) -> None:
        """`buttons` are by label."""
        super().__init__(reason)
        self.buttons = buttons
