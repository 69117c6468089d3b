"""The real bot on a simulated server, shown in a local browser page."""

import asyncio
import threading
import webbrowser
from contextlib import AsyncExitStack

from bot.app import CribbageBot
from bot.demo.club import found_club
from bot.demo.history import SavedMessages, history_folder
from bot.demo.page import LivePage
from bot.demo.regulars import Regulars
from bot.demo.simulation import LiveEnv
from bot.ops.logs import log_loop_error
from bot.ops.signals import first_of, stop_requests
from bot.runtime.config import Settings
from bot.runtime.errors import Failure


async def play(settings: Settings, port: int, *, open_browser: bool, keep: bool = False) -> None:
    """Serve the page until a signal stops it. With `keep`, the messages are saved beside the database."""
    asyncio.get_running_loop().set_exception_handler(log_loop_error)
    bot = CribbageBot(settings, always_sync=True)
    env = LiveEnv(bot)
    club = found_club(env)
    history = SavedMessages(env.backend, history_folder(settings.database))
    async with AsyncExitStack() as stack:
        stop = stack.enter_context(stop_requests())
        if keep:
            history.load()
            stack.callback(history.save)
        stack.push_async_callback(bot.close)
        await stack.enter_async_context(env.running())
        regulars = Regulars(
            env, club.regulars, bot.services.tables.finder, bot.services.finding.searching, settings.pause
        )
        page = LivePage(env, club.channel, club.people, port, regulars)
        try:
            await stack.enter_async_context(page)
        except OSError as error:
            raise Failure(f"Cannot serve the demo: {error.strerror}. Try another --port.") from None
        print(f"The demo is at {page.url}")
        fate = f"are kept in {settings.database}" if keep else "last until it ends, unless you give --db"
        print(f"Its games {fate}. Ctrl-C ends it.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await first_of(stop.wait(), page.keep_drawing(), regulars.play(), *([history.keep()] if keep else []))
