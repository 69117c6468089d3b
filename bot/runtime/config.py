"""The operator's settings, from the environment or else from `.env` in the working directory."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_path

from bot.runtime.envfile import read_env_file, read_text, tidy, uncommented
from bot.runtime.errors import Failure

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
LONGEST_LINK = 512
_TOKEN_NAMES = ("DISCORD_TOKEN", "DISCORD_TOKEN_FILE")


@dataclass(frozen=True, slots=True)
class Settings:
    database: Path
    token: str = field(default="", repr=False)
    # Seconds between automatic steps.
    pause: float = 1.5
    # Calls a second that Discord allows the bot's token.
    rate_limit: int = 50
    # None leaves the number of shards to Discord.
    shards: int | None = None
    api_base: str | None = None
    gateway_url: str | None = None
    log_level: str = "INFO"
    # None serves no metrics.
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    # How many daily backups are kept. 0 takes none.
    backups: int = 7
    open_club: bool = True
    # Links for the About screen. `support_url` is also given to whoever is banned.
    support_url: str | None = None
    privacy_url: str | None = None
    terms_url: str | None = None


def load_settings(environment: Mapping[str, str] = os.environ, env_file: Path = Path(".env")) -> Settings:
    """Raises `Failure`, naming the setting and where it was set. An empty value means the default."""
    given = {name: (text, env_file.name) for name, text in read_env_file(env_file, NAMES).items()}
    outside = {name: _from_environment(name, environment[name]) for name in NAMES if name in environment}
    # The token has no default, so the environment hides the file's only by giving one.
    for name in _TOKEN_NAMES:
        (given if any(map(outside.get, _TOKEN_NAMES)) else outside).pop(name, None)
    given |= {name: (text, "the environment") for name, text in outside.items()}
    chosen: dict[str, Any] = {"database": data_folder() / "cribbage.db"}
    for name, (attribute, parse) in _SETTINGS.items():
        text, source = given.get(name, ("", ""))
        if not text:
            continue
        if attribute == "token" and "token" in chosen:
            raise Failure(f"DISCORD_TOKEN and DISCORD_TOKEN_FILE are both set in {source}. Keep one of them.")
        try:
            chosen[attribute] = parse(text)
        except ValueError as error:
            raise Failure(f"{name} in {source} {error}.") from None
    if ("api_base" in chosen) != ("gateway_url" in chosen):
        raise Failure("Set both DISCORD_API_BASE and DISCORD_GATEWAY_URL, or neither.")
    return Settings(**chosen)


def data_folder() -> Path:
    return user_data_path("cribbage-bot", appauthor=False)


def _from_environment(name: str, text: str) -> str:
    """An environment value without its comment, unless that is part of an existing database's path."""
    if name == "CRIBBAGE_DB" and "#" in text:
        with suppress(ValueError, OSError):
            path = _database(tidy(text))
            if path.exists() or ("#" not in path.name and path.parent.exists()):
                return tidy(text)
    return uncommented(text)


# A parser's ValueError finishes the sentence "NAME in .env ...". It never quotes the value, because a token
# pasted on the wrong line would be printed.


def _token(text: str) -> str:
    token = tidy(re.sub(r"(?i)^bot\s+", "", text))
    if not re.fullmatch(r"[\w.+/=-]+", token, re.ASCII):
        raise ValueError("has a space or symbol that no token has. Copy it again from the Developer Portal")
    return token


def _token_file(text: str) -> str:
    path = Path(os.path.expandvars(os.path.expanduser(text)))  # noqa: PTH111 - never raises
    content = tidy(read_text(path, "the file that DISCORD_TOKEN_FILE names"))
    try:
        return _token(tidy(content.removeprefix("DISCORD_TOKEN=")))
    except ValueError:
        raise ValueError("must name a file that holds the token and nothing else") from None


def _database(text: str) -> Path:
    if re.search(r"[\x00-\x1f]", text):
        raise ValueError("has a control character. Write a path with backslashes in single quotes")
    try:
        os.fsencode(text)
        path = Path(os.path.expandvars(text)).expanduser()
    except UnicodeEncodeError:
        raise ValueError("has a letter that this locale cannot spell. Set LANG=C.UTF-8") from None
    except RuntimeError:
        raise ValueError("starts with the home folder of an unknown user") from None
    if text == ":memory:" or text.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 - never raises
        raise ValueError("must name a file, such as data/cribbage.db")
    return path.absolute()


def _pause(text: str) -> float:
    if (
        not re.fullmatch(r"\d{1,2}([.,]\d*)?|[.,]\d+", text)
        or (seconds := float(text.replace(",", "."))) > 30
    ):
        raise ValueError("must be a number of seconds from 0 to 30, such as 1.5")
    return seconds


def _whole(most: int, least: int = 1) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"\d{1,12}", text) or not least <= int(text) <= most:
            raise ValueError(f"must be a whole number from {least} to {most}")
        return int(text)

    return parse


def _url(*schemes: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        try:
            parts = urlsplit(text)
            sound = parts.scheme in schemes and parts.hostname and parts.port != 0
        except ValueError:
            sound = False
        if not sound or re.search(r"\s", text):
            raise ValueError(f"must be an address that starts with {schemes[0]}:// or {schemes[1]}://")
        return text

    return parse


def _switch(text: str) -> bool:
    on = text.lower() in ("on", "true", "yes", "1")
    if not on and text.lower() not in ("off", "false", "no", "0"):
        raise ValueError("must be on or off")
    return on


def _link(text: str) -> str:
    """An address for a button. Discord would refuse the whole screen for a bad one."""
    link = _url("https", "http")(text.removeprefix("<").removesuffix(">"))
    if "." not in (urlsplit(link).hostname or "") or re.search(r"[<>]", link):
        raise ValueError("must be a public address, such as https://example.org/page")
    if len(link) > LONGEST_LINK:
        raise ValueError(f"is over the {LONGEST_LINK} characters that Discord allows a link")
    return link


def _log_level(text: str) -> str:
    if text.upper() not in LOG_LEVELS:
        raise ValueError(f"must be one of {', '.join(LOG_LEVELS).lower()}")
    return text.upper()


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w:-]{1,63}(\.[\w-]{1,63})*", text, re.ASCII):
        raise ValueError("must be an address of this machine, such as 127.0.0.1")
    return text


_SETTINGS: dict[str, tuple[str, Callable[[str], object]]] = {
    "DISCORD_TOKEN": ("token", _token),
    "DISCORD_TOKEN_FILE": ("token", _token_file),
    "CRIBBAGE_DB": ("database", _database),
    "CRIBBAGE_BACKUPS": ("backups", _whole(365, least=0)),
    "CRIBBAGE_OPEN_CLUB": ("open_club", _switch),
    "CRIBBAGE_SUPPORT_URL": ("support_url", _link),
    "CRIBBAGE_PRIVACY_URL": ("privacy_url", _link),
    "CRIBBAGE_TERMS_URL": ("terms_url", _link),
    "CRIBBAGE_PAUSE": ("pause", _pause),
    "CRIBBAGE_LOG_LEVEL": ("log_level", _log_level),
    "CRIBBAGE_RATE_LIMIT": ("rate_limit", _whole(1_000_000_000)),
    "CRIBBAGE_SHARDS": ("shards", _whole(1024)),
    "CRIBBAGE_METRICS_PORT": ("metrics_port", _whole(65535)),
    "CRIBBAGE_METRICS_HOST": ("metrics_host", _host),
    "DISCORD_API_BASE": ("api_base", _url("http", "https")),
    "DISCORD_GATEWAY_URL": ("gateway_url", _url("ws", "wss")),
}
NAMES = tuple(_SETTINGS)
