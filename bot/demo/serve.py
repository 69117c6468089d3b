"""The real bot on a simulated server, shown in a local browser page."""

import asyncio
import threading
import webbrowser
from contextlib import AsyncExitStack

import discord
from simcord import ChannelHandle, Env, MemberActor, SetupError

from bot.client import CribbageBot
from bot.config import Settings
from bot.demo.simulation import LivePage, simulated_discord
from bot.ops import Failure
from bot.ops.logs import log_loop_error
from bot.ops.signals import first_of, stop_requests
from bot.services.preferences import DirectMessages

PEOPLE = ("Ann", "Bob", "Cat", "Dan")
WELCOME = """\
## Welcome to the cribbage demo
Type `/` in the box below to pick a command.
- `/cribbage start` with its `computer` option plays the computer.
- `/cribbage start` alone opens a table. Change **Viewing as**, above, to take the other seats.
- `/cribbage help` teaches the game.

On Discord your hand also comes by DM. Here, press **My cards**."""


async def play(settings: Settings, port: int, *, open_browser: bool) -> None:
    """Serve the page until a signal, or the page's own End button, stops it."""
    asyncio.get_running_loop().set_exception_handler(log_loop_error)
    bot = CribbageBot(settings, always_sync=True)
    async with AsyncExitStack() as stack:
        stop = stack.enter_context(stop_requests())
        stack.push_async_callback(bot.close)
        env = await stack.enter_async_context(simulated_discord(bot))
        page = LivePage(env, *await _found_club(env, bot), port)
        try:
            await stack.enter_async_context(page)
        except (OSError, SetupError) as error:
            raise Failure(f"Cannot serve the demo: {error}") from None
        print(f"The demo is at {page.url}")
        print(f"Its games are in {settings.database} until it ends. Ctrl-C ends it.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await first_of(stop.wait(), page.wait_closed(), page.keep_drawing())


async def _found_club(env: Env, bot: CribbageBot) -> tuple[ChannelHandle, list[MemberActor]]:
    """A server with one channel. The first person is its admin."""
    club = env.create_guild("Cribbage Club")
    channel = club.create_text_channel("cribbage")
    committee = club.create_role("Committee", permissions=discord.Permissions(manage_guild=True))
    members = [
        club.add_member(env.create_user(name), roles=[committee] if name == PEOPLE[0] else [])
        for name in PEOPLE
    ]
    await env.settle()
    for member in members:
        # The page shows one channel, so a DM would never be seen.
        await bot.services.preferences.set_dms(member.id, DirectMessages.OFF)
    await bot.get_partial_messageable(channel.id).send(WELCOME)
    return channel, members
