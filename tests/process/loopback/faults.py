"""The kinds of call, and the ways in which a test can make one fail."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum, auto


class Kind(StrEnum):
    SETUP = auto()
    SYNC = auto()
    SEND = auto()
    EDIT = auto()
    DELETE = auto()
    OPEN_DM = auto()
    OPEN_THREAD = auto()
    CALLBACK = auto()
    FOLLOWUP = auto()
    TOKEN_EDIT = auto()
    TOKEN_DELETE = auto()

    @property
    def on_bot_token(self) -> bool:
        """The rest use an interaction's token, and are outside the global limit."""
        return self not in (Kind.CALLBACK, Kind.FOLLOWUP, Kind.TOKEN_EDIT, Kind.TOKEN_DELETE)


class Failure(StrEnum):
    RATE_LIMITED = auto()
    GLOBALLY_LIMITED = auto()
    SERVER_ERROR = auto()
    UNAVAILABLE = auto()
    # The connection is cut before Discord acts, or after it has and before it answers.
    DROPPED = auto()
    ANSWER_DROPPED = auto()
    # Discord acts only after the fault's `seconds`, even if the caller has given up by then.
    SLOW = auto()


@dataclass(slots=True)
class Fault:
    """Strikes `times` calls of a kind, after letting `after` of them pass."""

    kind: Kind
    failure: Failure
    # The ids of the servers and the people whose calls are struck. None for all.
    among: Container[int] | None = None
    times: int = 1
    after: int = 0
    seconds: float = 0.5
    struck: int = 0

    def strikes(self, kind: Kind, owner_id: int) -> bool:
        if kind is not self.kind or self.struck >= self.times:
            return False
        if self.among is not None and owner_id not in self.among:
            return False
        self.after -= 1
        self.struck += self.after < 0
        return self.after < 0
