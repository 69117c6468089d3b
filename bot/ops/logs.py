"""Logs that hold no card and no token, whoever writes to them.

An exception's text or an object's repr could hold anything, so both are dropped, leaving the type and the
stack. The words that remain are then searched for tokens and cards.
"""

import asyncio
import logging
import re
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Mapping
from enum import Enum
from pathlib import PurePath
from types import TracebackType
from typing import Any

import discord

from bot.delivery.faults import Undelivered
from db import StorageError

log = logging.getLogger(__name__)

_SECRETS = re.compile(
    r"""
      (?<=/webhooks/)\d+/[^\s/?'"]+ | (?<=/interactions/)\d+/[^\s/?'"]+  # an interaction's token
    | aW50ZXJhY3Rpb246[\w-]+                                             # the same, outside an address
    | [\w-]{23,}\.[\w-]{6,}\.[\w-]{25,}                                  # a bot's token
    | (?<=://)[^\s/@]+(?=@)                                              # a proxy's password
    | (?:10|[2-9ATJQK])?[♠♥♦♣] | \b(?:10|[2-9ATJQK])[SHDC]\b             # a card
    | Card\([^)]*\)
    """,
    re.VERBOSE,
)
_HIDDEN = "[hidden]"
# Errors whose text is written for the log, and so is safe to show.
_PLAIN_ERRORS = (StorageError, Undelivered)


class DiscreetFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _message(record)
        if self._token:
            text = re.sub(rf"(?<!\w){re.escape(self._token)}(?!\w)", _HIDDEN, text)
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        lines = [f"{when} {record.levelname} {record.name}: {_SECRETS.sub(_HIDDEN, text)}"]
        if record.exc_info and record.exc_info[1]:
            lines += _stacks(record.exc_info[1], set())
        return "\n".join(lines)


def start_logging(level: str, token: str) -> None:
    """Send every log, warning and uncaught exception to standard error through the one formatter."""
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(token))
    # Libraries stay at WARNING: at DEBUG, discord.py logs whole payloads and aiosqlite whole rows.
    logging.basicConfig(
        level=max(logging.WARNING, logging.getLevelNamesMapping()[level]), handlers=[handler], force=True
    )
    for package in ("bot", "cogs", "db"):
        logging.getLogger(package).setLevel(level)
    # A log call that fails would print its arguments.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    sys.excepthook = _uncaught
    threading.excepthook = lambda raised: log.error("a thread failed", exc_info=raised.exc_value)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def log_loop_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log an error of the event loop, whose own handler would print the task's arguments."""
    log.error("%s", context["message"].partition("(")[0], exc_info=context.get("exception"))


def _uncaught(kind: type[BaseException], error: BaseException, stack: TracebackType | None) -> None:
    log.critical("the bot stopped on a fault", exc_info=error)


def _message(record: logging.LogRecord) -> str:
    template = str(_shown(record.msg))
    if not record.args or isinstance(record.args, Mapping):
        return template
    try:
        return template % tuple(map(_shown, record.args))
    except (TypeError, ValueError):
        return template


def _shown(value: object) -> object:
    if isinstance(value, BaseException):
        return _described(value)
    if value is None or type(value) in (bool, int, float) or isinstance(value, str | Enum | PurePath):
        return value
    return f"<{type(value).__name__}>"


def _described(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, _PLAIN_ERRORS):
        return str(error)
    if isinstance(error, discord.HTTPException):
        return f"{name} (HTTP {error.status}, code {error.code})"
    if isinstance(error, OSError) and error.errno:
        return f"{name} (errno {error.errno})"
    return name


def _stacks(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for earlier in (cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if earlier and id(earlier) not in seen:
            yield from _stacks(earlier, seen)
            yield "which led to:"
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield _described(error)
