"""The operator's settings."""

from dataclasses import dataclass, field
from pathlib import Path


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
