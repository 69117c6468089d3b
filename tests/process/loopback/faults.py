"""The kinds of call, and the ways in which a test can make one fail."""

import json
from collections.abc import Callable, Container
from dataclasses import dataclass
from enum import StrEnum, auto

from tests.process.loopback.payloads import Body


class Kind(StrEnum):
    SETUP = auto()
    SYNC = auto()
    READ = auto()
    SEND = auto()
    EDIT = auto()
    DELETE = auto()
    OPEN_DM = auto()
    OPEN_THREAD = auto()
    THREAD_MEMBER = auto()
    SCHEDULE = auto()
    CALLBACK = auto()
    FOLLOWUP = auto()
    TOKEN_READ = auto()
    TOKEN_EDIT = auto()
    TOKEN_DELETE = auto()

    @property
    def on_bot_token(self) -> bool:
        """The rest use an interaction's token, and are outside the global limit."""
        return self not in (Kind.CALLBACK, Kind.FOLLOWUP, Kind.TOKEN_READ, Kind.TOKEN_EDIT, Kind.TOKEN_DELETE)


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

    # None for every kind.
    kind: Kind | None
    failure: Failure
    # The ids of the servers and the people whose calls are struck. None for all.
    among: Container[int] | None = None
    times: int = 1
    after: int = 0
    seconds: float = 0.5
    # Strike only calls whose JSON has this text.
    saying: str = ""
    # Called at the moment of the strike.
    then: Callable[[], None] = lambda: None
    struck: int = 0
    # Slow calls that have not landed yet.
    holding: int = 0

    def strikes(self, kind: Kind, owner_id: int, body: Body) -> bool:
        if self.kind not in (kind, None) or self.struck >= self.times:
            return False
        if self.among is not None and owner_id not in self.among:
            return False
        if self.saying and self.saying not in json.dumps(body.json, ensure_ascii=False):
            return False
        if self.after:
            self.after -= 1
            return False
        self.struck += 1
        self.then()
        return True
