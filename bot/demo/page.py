"""The demo's web server: a few files, and a socket for each open page."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NoReturn, Self

from aiohttp import WSMsgType, web
from simcord import ChannelHandle, Env, MemberActor
from simcord.backend.cdn import CDN_BASE

from bot.demo.club import PEOPLE
from bot.demo.drawing import FONTS, STATIC, Drawing
from bot.demo.regulars import Regulars
from bot.demo.simulation import take_activity
from bot.demo.visit import Json, Visit
from bot.pictures import Row, cards_picture
from bot.pictures.drawing_thread import in_drawing_thread
from bot.rules import parse_cards, score_hand

REDRAW_SECONDS = 0.05
HOST = "127.0.0.1"
# Room for the largest file that Discord takes, in base 64.
MAX_REQUEST_BYTES = 15_000_000

_WELCOME = f"""\
## Welcome to the cribbage demo
This is the real bot in a pretend Discord server. The table is in the channel, and your cards come by DM.
-# The name at the top is you. Change it to take another seat. {PEOPLE[0]} runs the club."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class LivePage:
    """The browser page for one channel, its threads and its members' DMs. `keep_drawing` keeps it current."""

    def __init__(
        self,
        env: Env,
        channel: ChannelHandle,
        viewers: Sequence[MemberActor],
        port: int,
        regulars: Regulars,
    ) -> None:
        self.env = env
        self.channel = channel
        self._viewers = {viewer.name: viewer for viewer in viewers}
        self._port = port
        self._regulars = regulars
        self._drawing = Drawing(env.backend, lambda url: url.removeprefix(CDN_BASE))
        self._visits: dict[web.WebSocketResponse, Visit] = {}
        app = web.Application(middlewares=[_own_page_only])
        app.router.add_get("/", _index)
        app.router.add_get("/cover.png", _cover)
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/attachments/{path:.+}", self._attachment)
        app.router.add_static("/static/fonts", FONTS)
        app.router.add_static("/static", STATIC)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self._runner.addresses[0][1]}/"

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, self._port).start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    async def keep_drawing(self) -> NoReturn:
        """Show what the bot does by itself, such as the computer's cards."""
        while True:
            await asyncio.sleep(REDRAW_SECONDS)
            if take_activity(self.env):
                for socket, visit in list(self._visits.items()):
                    await _send(socket, visit.news())

    async def _attachment(self, request: web.Request) -> web.Response:
        data = self.env.backend.cdn.get(CDN_BASE + request.path)
        if data is None:
            raise web.HTTPNotFound
        kind = "image/png" if request.path.endswith(".png") else "application/octet-stream"
        return web.Response(body=data, content_type=kind)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        member = self._viewers.get(request.query.get("viewer", "")) or next(iter(self._viewers.values()))
        visit = Visit(self.env, self.channel, member, self._drawing, self._regulars)
        socket = web.WebSocketResponse(max_msg_size=MAX_REQUEST_BYTES, compress=False)
        await socket.prepare(request)
        welcome = self._drawing.text(_WELCOME)
        await _send(socket, {"viewer": member.name, "viewers": list(self._viewers), "welcome": welcome})
        self._visits[socket] = visit
        try:
            await _send(socket, visit.news())
            async for frame in socket:
                if (asked := _request(frame.data) if frame.type is WSMsgType.TEXT else None) is None:
                    break
                answer = await visit.act(asked)
                await _send(socket, visit.news())
                await _send(socket, {"answers": asked.get("number"), **answer})
        finally:
            del self._visits[socket]
        return socket


@web.middleware
async def _own_page_only(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Refuse requests from other sites, which can send to this port or point a name of their own at it."""
    own = f"http://{request.host}"
    if request.host.partition(":")[0] not in (HOST, "localhost") or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="The demo answers only its own page, at the address that it printed.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response


async def _index(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "index.html")


async def _cover(request: web.Request) -> web.Response:
    *hand, starter = parse_cards("5c 5d 5s jh 5h")
    row = Row("The perfect hand", tuple(hand), starter, str(score_hand(hand, starter).total))
    return web.Response(body=await in_drawing_thread(lambda: cards_picture((row,))), content_type="image/png")


def _request(text: str) -> Json | None:
    with suppress(ValueError, RecursionError):
        if isinstance(asked := json.loads(text), dict):
            return asked
    return None


async def _send(socket: web.WebSocketResponse, data: Json | None) -> None:
    with suppress(ConnectionError):
        if data:
            await socket.send_json(data)
