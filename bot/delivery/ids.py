"""Button ids. Old messages keep theirs for ever, so both formats and every action's name are fixed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Self

_BY_POSITION = re.compile(r"c1:([0-9]{1,18}):([0-9]{1,9}):([a-z-]{1,24}):([0-9]{1,18})")
# A value may have 19 digits, enough for a Discord id.
_BY_NAME = re.compile(r"c2:([a-z-]{1,24})((?::[a-z_]{1,12}=[0-9]{1,19})+)")
_LARGEST = 2**63 - 1


class ButtonId(NamedTuple):
    """All that a button knows. Who pressed it gives the seat, and no id ever holds a card."""

    action: str
    game: int = 0
    deal: int = 0
    arg: int = 0
    named: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, action: str, *, game: int = 0, deal: int = 0, arg: int = 0, **named: int) -> Self:
        """An id whose numbers say what they are, such as `event=3, fixture=12`. None may be negative."""
        return cls(action, game, deal, arg, tuple((name, int(value)) for name, value in named.items()))

    def get(self, name: str) -> int | None:
        """A named number, or None if the button was made without it."""
        return dict(self.named).get(name)

    def __str__(self) -> str:
        if not self.named:
            return f"c1:{self.game}:{self.deal}:{self.action}:{self.arg}"
        plain = [(name, value) for name in ("game", "deal", "arg") if (value := getattr(self, name))]
        return f"c2:{self.action}" + "".join(f":{name}={value}" for name, value in (*plain, *self.named))


def parse_id(custom_id: str) -> ButtonId | None:
    if match := _BY_POSITION.fullmatch(custom_id):
        return ButtonId(match[3], int(match[1]), int(match[2]), int(match[4]))
    if match := _BY_NAME.fullmatch(custom_id):
        named = {name: int(value) for name, value in re.findall(r":(\w+)=(\d+)", match[2])}
        if max(named.values()) <= _LARGEST and not named.keys() & {"action", "cls"}:
            return ButtonId.of(match[1], **named)
    return None


def button_ids(components: Iterable[Any]) -> Iterator[ButtonId]:
    """The ids in a message's components, as Discord's JSON has them."""
    for component in components:
        if button := parse_id(component.get("custom_id", "")):
            yield button
        yield from button_ids(component.get("components", ()))
