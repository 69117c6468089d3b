"""Prometheus metrics. Every label is one of a fixed few, so none can name a person, a server or a card."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord
from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector, start_http_server

from bot.app import CribbageBot
from bot.ops.watch import Watch
from bot.runtime.errors import Failure


class _LogCounter(logging.Handler):
    def __init__(self, counter: Counter) -> None:
        super().__init__(logging.WARNING)
        self._warnings, self._errors = counter.labels("warning"), counter.labels("error")

    def emit(self, record: logging.LogRecord) -> None:
        (self._errors if record.levelno >= logging.ERROR else self._warnings).inc()


@contextmanager
def serving_metrics(bot: CribbageBot, watch: Watch, host: str, port: int) -> Iterator[None]:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    for name, text, read in (
        ("healthy", "1 while the health check would pass", lambda: watch.well),
        ("servers", "Servers that the bot is in", lambda: len(bot.guilds)),
        ("gateway_latency_seconds", "Mean heartbeat time of the shards", lambda: _finite(bot.latency)),
        ("loop_lag_seconds", "How late the event loop ran the latest health check", lambda: watch.lag),
    ):
        Gauge(f"cribbage_{name}", text, registry=registry).set_function(read)
    requests = Counter("cribbage_interactions", "Commands, taps and forms", ["kind"], registry=registry)
    logged = _LogCounter(
        Counter("cribbage_logged", "Warnings and errors logged", ["level"], registry=registry)
    )

    async def count(interaction: discord.Interaction[Any]) -> None:
        requests.labels(interaction.type.name).inc()

    try:
        server, _ = start_http_server(port, host, registry)
    except OSError as error:
        raise Failure(
            f"Cannot serve metrics on port {port}: {error.strerror}. "
            "Change CRIBBAGE_METRICS_PORT or CRIBBAGE_METRICS_HOST."
        ) from None
    bot.add_listener(count, "on_interaction")
    logging.getLogger().addHandler(logged)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(logged)
        server.shutdown()
        server.server_close()


def _finite(seconds: float) -> float:
    """A latency, or NaN for the infinity that a shard reports before its first heartbeat."""
    return seconds if math.isfinite(seconds) else math.nan
