"""The real bot on a simulated server, shown in a local browser page."""

import asyncio
import threading
import webbrowser

import discord
from simcord import SetupError

from bot.client import CribbageBot
from bot.config import Settings
from bot.ops import Failure
from bot.ops.logs import log_loop_error
from bot.ops.signals import first_of, stop_requests
from bot.ops.stage import keep_drawing, simulated_discord
from bot.services.preferences import DirectMessages

PEOPLE = ("Ann", "Bob", "Cat", "Dan")
WELCOME = """\
## Welcome to the cribbage demo
Type `/` in the box below to pick a command.
- `/cribbage start` with its `computer` option plays the computer.
- `/cribbage start` alone opens a table. Change **Viewing as**, above, to take the other seats.
- `/cribbage help` teaches the game.

On Discord your hand also comes by DM. Here, press **My cards**."""


async def play(settings: Settings, port: int | None, *, open_browser: bool) -> None:
    """Serve the page until a signal, or the page's own End button, stops it."""
    asyncio.get_running_loop().set_exception_handler(log_loop_error)
    bot = CribbageBot(settings, always_sync=True)
    try:
        with stop_requests() as stop:
            async with simulated_discord(bot) as env:
                users = [env.create_user(name) for name in PEOPLE]
                club = env.create_guild("Cribbage Club")
                channel = club.create_text_channel("cribbage")
                admins = club.create_role("Committee", permissions=discord.Permissions(manage_guild=True))
                members = [
                    club.add_member(user, roles=[admins] if user is users[0] else []) for user in users
                ]
                await env.settle()
                for user in users:
                    # The page shows one channel, so a DM would never be seen.
                    await bot.services.preferences.set_dms(user.id, DirectMessages.OFF)
                await bot.get_partial_messageable(channel.id).send(WELCOME)
                preview = env.preview(channel, viewers=members, layout="channel", port=port)
                try:
                    await preview.__aenter__()
                except (OSError, SetupError) as error:
                    raise Failure(f"Cannot serve the demo: {error}") from None
                print(f"The demo is at {preview.url}")
                print(f"Its games are in {settings.database} until it ends. Ctrl-C ends it.", flush=True)
                if open_browser:
                    threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
                await first_of(stop.wait(), preview.wait_closed(), keep_drawing(env, preview))
    finally:
        await bot.close()
