"""What a failed call to Discord means for us."""

from enum import Enum, auto

import aiohttp
import discord

# Everything that discord.py lets out of a call, a dropped connection included. TimeoutError is an OSError.
CALL_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

DMS_TOO_FAST = 40003
# Discord has taken the bot for a spammer.
QUARANTINED = 20026


class Fault(Enum):
    PASSING = auto()
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    TOKEN_DEAD = auto()
    ALREADY_ANSWERED = auto()
    DM_REFUSED = auto()
    # The bot may open no DM for now. It says nothing of the person: use the channel.
    DMS_PAUSED = auto()
    FORBIDDEN = auto()
    ARCHIVED = auto()
    LOCKED = auto()
    THREAD_EXISTS = auto()
    ENTRY_GONE = auto()
    # Discord will never take this request: a fault of ours.
    REJECTED = auto()
    UPLOAD_REFUSED = auto()
    FOLLOWUPS_SPENT = auto()


_CODES = {
    **dict.fromkeys((10003, 10004, 10013), Fault.CHANNEL_GONE),
    10008: Fault.MESSAGE_GONE,
    10070: Fault.ENTRY_GONE,
    # Too many edits of an old message.
    30046: Fault.PASSING,
    **dict.fromkeys((DMS_TOO_FAST, QUARANTINED), Fault.DMS_PAUSED),
    **dict.fromkeys((10062, 10015, 50027), Fault.TOKEN_DEAD),
    **dict.fromkeys((50007, 50278), Fault.DM_REFUSED),
    40060: Fault.ALREADY_ANSWERED,
    40094: Fault.FOLLOWUPS_SPENT,
    50083: Fault.ARCHIVED,
    160004: Fault.THREAD_EXISTS,
    160005: Fault.LOCKED,
    400001: Fault.UPLOAD_REFUSED,
}


class Undelivered(Exception):
    """A call that failed. It keeps nothing of the request, whose address may hold a token."""

    def __init__(self, error: Exception) -> None:
        self.fault = Fault.PASSING
        # We stopped waiting, but Discord may still carry out the call.
        self.timed_out = isinstance(error, TimeoutError)
        # The seconds that Discord asked us to wait.
        self.retry_after = error.retry_after if isinstance(error, discord.RateLimited) else 0.0
        self.code = error.code if isinstance(error, discord.HTTPException) else 0
        detail = type(error).__name__
        if isinstance(error, discord.HTTPException):
            detail = f"HTTP {error.status}, code {error.code}"
            if error.code in _CODES:
                self.fault = _CODES[error.code]
            elif error.status == 403:
                self.fault = Fault.FORBIDDEN
            elif error.status < 500 and error.status != 429:
                self.fault = Fault.REJECTED
        super().__init__(f"{self.fault.name.lower().replace('_', ' ')}: {detail}")


class DmsPaused(Undelivered):
    """Raised without calling Discord, when the bot is holding back from opening DMs."""

    def __init__(self, seconds: float) -> None:
        super().__init__(discord.RateLimited(seconds))
        self.fault, self.args = Fault.DMS_PAUSED, ("DMs paused",)
