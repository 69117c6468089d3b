"""Button ids. Old messages keep theirs for ever, so the format and every action's name are fixed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

_FORMAT = re.compile(r"c1:([0-9]{1,18}):([0-9]{1,9}):([a-z-]{1,24}):([0-9]{1,18})")


class ButtonId(NamedTuple):
    """All that a button knows. Who pressed it gives the seat, and no id ever holds a card."""

    action: str
    game: int = 0
    deal: int = 0
    arg: int = 0

    def __str__(self) -> str:
        return f"c1:{self.game}:{self.deal}:{self.action}:{self.arg}"


def parse_id(custom_id: str) -> ButtonId | None:
    match = _FORMAT.fullmatch(custom_id)
    return ButtonId(match[3], int(match[1]), int(match[2]), int(match[4])) if match else None


def button_ids(components: Iterable[Any]) -> Iterator[ButtonId]:
    """The ids in a message's components, as Discord's JSON has them."""
    for component in components:
        if button := parse_id(component.get("custom_id", "")):
            yield button
        yield from button_ids(component.get("components", ()))
