"""The life of the connected bot, from login to a clean stop."""

import asyncio
import logging
import platform
import sys
from contextlib import ExitStack, suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.app import CribbageBot
from bot.delivery.access import invite_link
from bot.delivery.faults import CALL_ERRORS
from bot.delivery.installing import offer_the_bot, sync_commands
from bot.ops.daily_backup import daily_backups
from bot.ops.logs import log_loop_error
from bot.ops.memory import empty_idle_caches, keep_heap_small, tune_interpreter
from bot.ops.signals import first_of, stop_requests
from bot.ops.watch import Watch
from bot.pictures import warm_up
from bot.runtime.config import Settings
from bot.runtime.errors import Failure, StorageError

log = logging.getLogger(__name__)

LOGIN_SECONDS = 90
GATEWAY_SECONDS = 60
COMMANDS_SECONDS = 15 * 60
BANS_SECONDS = 3

_BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. Get a new one with Reset Token on your application's Bot page at "
    "https://discord.com/developers/applications (it is not the client secret or the public key)."
)
_BAD_SHARDS = "Discord refused the number of shards. Unset CRIBBAGE_SHARDS, and Discord will choose."
_CLOSE_CODES = {4004: _BAD_TOKEN, 4010: _BAD_SHARDS, 4011: _BAD_SHARDS}


async def serve(settings: Settings, *, sync: bool) -> None:
    """Run until a signal says to stop. Raises `Failure` if Discord cannot be reached or refuses the bot."""
    asyncio.get_running_loop().set_exception_handler(log_loop_error)
    if settings.api_base and settings.gateway_url:
        discord.http.Route.BASE = settings.api_base.rstrip("/")
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    bot = CribbageBot(settings, always_sync=sync)
    watch = Watch(bot)
    with ExitStack() as stack:
        stop = stack.enter_context(stop_requests())
        if settings.metrics_port:
            from bot.ops.metrics import serving_metrics

            stack.enter_context(serving_metrics(bot, watch, settings.metrics_host, settings.metrics_port))
        async with bot:
            await first_of(_connect(bot), watch.keep(), empty_idle_caches(), keep_heap_small(), stop.wait())
    log.info("stopped")


async def _connect(bot: CribbageBot) -> None:
    async def announce() -> None:
        log.info("ready in %d servers, on %d shards", len(bot.guilds), len(bot.shards))

    bot.add_listener(announce, "on_ready")
    place = "Discord through DISCORD_API_BASE" if bot.settings.api_base else "Discord"
    try:
        async with asyncio.timeout(LOGIN_SECONDS):
            await _login(bot, place)
        assert bot.application_id
        warm_up()
        tune_interpreter()
        # Nobody reading the output is no reason to stop the games.
        with suppress(OSError):
            print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
        with daily_backups(bot.settings.database, bot.settings.backups):
            await first_of(_require_gateway(bot), bot.connect(), _keep_installed(bot), _follow_bans(bot))
    except discord.LoginFailure:
        raise Failure(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection for good (code {error.code}). Upgrade the bot."
        raise Failure(_CLOSE_CODES.get(error.code, closed)) from None
    except discord.HTTPException as error:
        answered = f"{place} answered HTTP {error.status} at start-up. Try again in a few minutes."
        raise Failure(_BAD_TOKEN if error.status == 401 else answered) from None
    except discord.RateLimited as error:
        raise Failure(f"Discord is limiting this bot. Start it again in {error.retry_after:.0f} s.") from None
    except aiohttp.ClientConnectorCertificateError:
        raise Failure(f"Cannot verify the certificate of {place}. {_certificate_advice()}") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise Failure(
            f"Cannot reach {place} ({type(error).__name__}). Check the network and start the bot again."
        ) from None


async def _keep_installed(bot: CribbageBot) -> None:
    """Put the commands back whenever another program with the same token wipes them. Runs until cancelled."""
    assert bot.application
    with suppress(*CALL_ERRORS):
        await offer_the_bot(bot.application)
    while True:
        await asyncio.sleep(COMMANDS_SECONDS)
        with suppress(*CALL_ERRORS, StorageError):
            await sync_commands(bot, bot.services.preferences)


async def _follow_bans(bot: CribbageBot) -> None:
    """Enforce the bans that the command line leaves in the database. Runs until cancelled."""
    while True:
        await asyncio.sleep(BANS_SECONDS)
        try:
            await bot.services.banning.catch_up()
        except StorageError as error:
            log.warning("the bans will be tried again: %s", error)
        except Exception:
            log.exception("the bans will be tried again")


async def _require_gateway(bot: CribbageBot) -> None:
    """Raise if the gateway does not answer in time, as discord.py would try for ever. Never returns."""
    try:
        await bot.wait_for("shard_connect", timeout=GATEWAY_SECONDS)
    except TimeoutError:
        place = "DISCORD_GATEWAY_URL" if bot.settings.gateway_url else "Discord's gateway"
        raise Failure(
            f"Logged in, but {place} has not answered in {GATEWAY_SECONDS} s. Check that the network allows "
            "WebSockets, and https://discordstatus.com, then start the bot again."
        ) from None
    await asyncio.Future()


def _certificate_advice() -> str:
    if platform.system() == "Darwin":
        folder = f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}"
        return f"With Python from python.org, run Install Certificates.command in {folder}, and start again."
    return "Check this machine's date, and that its CA certificates (ca-certificates) are installed."


async def _login(bot: CribbageBot, place: str) -> None:
    try:
        await bot.login(bot.settings.token)
    except (KeyError, TypeError):
        if bot.application_id:
            raise
        # A captive portal, or a proxy setting that points at some other web server.
        raise Failure(f"Tried to reach {place}, but something else answered. Check the network.") from None
