"""The HTTP side: routes, the token, rate limits and injected faults."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from aiohttp import web

from tests.process.loopback import payloads, wire
from tests.process.loopback.application import SLASH, Application
from tests.process.loopback.channels import Channels
from tests.process.loopback.errors import MISTAKES, Refusal
from tests.process.loopback.faults import Failure, Fault, Kind
from tests.process.loopback.gateway import Gateway
from tests.process.loopback.interactions import Interactions
from tests.process.loopback.limits import Limits, Verdict
from tests.process.loopback.payloads import Body
from tests.process.loopback.world import BOT_ID, TOKEN, Json, World

PREFIX = "/api/v10"


class Call(NamedTuple):
    kind: Kind
    # The server, or the person whose DM it is. 0 for neither.
    owner_id: int
    # The ids and the token in its address.
    path: tuple[str, ...]
    body: Body


class Rest:
    def __init__(
        self,
        world: World,
        gateway: Gateway,
        channels: Channels,
        interactions: Interactions,
        limits: Limits,
        application: Application,
    ) -> None:
        self._world = world
        self._gateway = gateway
        self._interactions = interactions
        self._limits = limits
        self._application = application
        self.faults: list[Fault] = []
        self.calls: Counter[Kind] = Counter()
        # Discord's error codes, and "global" and "bucket" for the rate limits. Injected faults are left out.
        self.refusals: Counter[int | str] = Counter()
        # Requests that no correct bot makes.
        self.mistakes: list[str] = []
        # Told of each call that has been carried out, before its answer is sent.
        self.watchers: list[Callable[[Call], None]] = []
        # Set to a list to keep every request, in the form that a check against Discord's OpenAPI file reads.
        self.capture: list[Json] | None = None
        calendar = r"/guilds/(\d+)/scheduled-events"
        message, hook = r"/channels/(\d+)/messages/(\d+)", rf"/webhooks/{BOT_ID}/([\w-]+)"
        routes: list[tuple[str, Kind, Callable[..., object]]] = [
            (r"POST /interactions/\d+/([\w-]+)/callback", Kind.CALLBACK, interactions.callback),
            (rf"PATCH {hook}/messages/(@original|\d+)", Kind.TOKEN_EDIT, interactions.edit),
            (rf"PATCH {message}", Kind.EDIT, channels.edit),
            (r"POST /channels/(\d+)/messages", Kind.SEND, channels.send),
            (rf"POST {hook}", Kind.FOLLOWUP, interactions.followup),
            (rf"GET {hook}/messages/(@original|\d+)", Kind.TOKEN_READ, interactions.read),
            (rf"DELETE {hook}/messages/(@original|\d+)", Kind.TOKEN_DELETE, interactions.delete),
            (rf"DELETE {message}", Kind.DELETE, channels.delete),
            (rf"POST {message}/threads", Kind.OPEN_THREAD, channels.open_thread),
            (r"POST /channels/(\d+)/threads", Kind.OPEN_THREAD, channels.open_thread),
            (r"PUT /channels/(\d+)/thread-members/(\d+)", Kind.THREAD_MEMBER, channels.add_to_thread),
            (r"DELETE /channels/(\d+)", Kind.DELETE, channels.delete_thread),
            (r"PATCH /channels/(\d+)", Kind.EDIT, channels.edit_thread),
            (f"GET {calendar}", Kind.READ, channels.scheduled),
            (f"POST {calendar}", Kind.SCHEDULE, channels.schedule),
            (rf"PATCH {calendar}/(\d+)", Kind.SCHEDULE, channels.schedule),
            (rf"DELETE {calendar}/(\d+)", Kind.SCHEDULE, channels.unschedule),
            ("POST /users/@me/channels", Kind.OPEN_DM, channels.open_dm),
            (r"GET /channels/(\d+)/messages", Kind.READ, channels.history),
            (r"GET /channels/(\d+)", Kind.READ, channels.channel),
            (r"GET /channels/(\d+)/thread-members/(\d+)", Kind.READ, channels.thread_member),
            (r"GET /guilds/(\d+)", Kind.READ, channels.guild),
            (r"GET /guilds/(\d+)/members/(\d+)", Kind.READ, channels.member),
            ("GET /users/@me", Kind.SETUP, lambda body: wire.BOT),
            ("GET /oauth2/applications/@me", Kind.SETUP, application.read),
            ("PATCH /applications/@me", Kind.SETUP, application.edit),
            (f"GET /applications/{BOT_ID}/commands", Kind.SETUP, lambda body: application.commands),
            ("GET /gateway/bot", Kind.SETUP, self._find_gateway),
            (f"PUT /applications/{BOT_ID}/commands", Kind.SYNC, application.sync),
        ]
        self._routes = [(re.compile(pattern), kind, handler) for pattern, kind, handler in routes]

    @property
    def commands(self) -> list[Json]:
        """Those that people can type."""
        return [one for one in self._application.commands if one["type"] == SLASH]

    @property
    def bot_token_calls(self) -> int:
        return sum(count for kind, count in self.calls.items() if kind.on_bot_token)

    async def serve(self, request: web.BaseRequest) -> web.Response:
        line = f"{request.method} {request.path.removeprefix(PREFIX)}"
        for pattern, kind, handler in self._routes:
            if match := pattern.fullmatch(line):
                if kind.on_bot_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
                    return _answer({"code": 0, "message": "401: Unauthorized"}, 401)
                try:
                    data = await request.content.read()
                except (ConnectionError, web.RequestPayloadError):
                    return _cut(request)
                body = (
                    payloads.read(request.headers.get("Content-Type", ""), data)
                    if data
                    else Body(dict(request.query))
                )
                if self.capture is not None:
                    self.capture.append(_captured(request, body.json if data else None, bool(body.files)))
                call = Call(kind, self._owner(kind, match.groups(), body), match.groups(), body)
                return await self._through_faults(request, call, handler)
        self.mistakes.append(f"no such route: {line}")
        return _answer({"code": 0, "message": "404: Not Found"}, 404)

    async def _through_faults(
        self, request: web.BaseRequest, call: Call, handler: Callable[..., object]
    ) -> web.Response:
        self.calls[call.kind] += 1
        fault = next(
            (fault for fault in self.faults if fault.strikes(call.kind, call.owner_id, call.body)), None
        )
        if fault is None:
            return self._carry_out(call, handler)
        match fault.failure:
            case Failure.RATE_LIMITED | Failure.GLOBALLY_LIMITED:
                return _too_many(Verdict({}, fault.seconds, fault.failure is Failure.GLOBALLY_LIMITED))
            case Failure.SERVER_ERROR:
                return _answer({"code": 0, "message": "500: Internal Server Error"}, 500)
            case Failure.UNAVAILABLE:
                return web.Response(status=503, text="no healthy upstream")
            case Failure.SLOW:
                fault.holding += 1
                await asyncio.sleep(fault.seconds)
                fault.holding -= 1
                return self._carry_out(call, handler)
            case Failure.ANSWER_DROPPED:
                self._carry_out(call, handler)
        return _cut(request)

    def _carry_out(self, call: Call, handler: Callable[..., object]) -> web.Response:
        major = call.path[0] if call.path else ""
        interaction = self._interactions.by_token.get(major)
        channel_id = interaction.channel.id if interaction else 0
        verdict = self._limits.judge(call.kind, major, self._world.now(), channel_id)
        if verdict.retry_after:
            self.refusals["global" if verdict.is_global else "bucket"] += 1
            return _too_many(verdict)
        try:
            result = handler(call.body, *call.path)
        except Refusal as refusal:
            self.refusals[refusal.code] += 1
            if refusal.code in MISTAKES:
                self.mistakes.append(f"{call.kind}: {refusal}")
            if refusal.retry_after:
                return _too_many(Verdict(verdict.headers, refusal.retry_after), refusal.code)
            return _answer({"code": refusal.code, "message": str(refusal)}, refusal.status, verdict.headers)
        for watcher in self.watchers:
            watcher(call)
        if result is None:
            return web.Response(status=204, headers=verdict.headers)
        return _answer(result, 200, verdict.headers)

    def _owner(self, kind: Kind, path: tuple[str, ...], body: Body) -> int:
        if not path:
            return int(body.json["recipient_id"]) if kind is Kind.OPEN_DM else 0
        if kind.on_bot_token:
            channel = self._world.channels.get(int(path[0]))
            return channel.owner_id if channel else 0
        interaction = self._interactions.by_token.get(path[0])
        return interaction.channel.owner_id if interaction else 0

    def _find_gateway(self, body: Body) -> Json:
        logins = {
            "total": 1000,
            "remaining": 1000 - self._gateway.identified,
            "reset_after": 0,
            "max_concurrency": 1,
        }
        return {"url": self._gateway.url, "shards": self._gateway.shards, "session_start_limit": logins}


def _answer(data: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py takes JSON only under exactly this type, and retries a 429 only if it has `Via`.
    headers = {**(headers or {}), "Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _captured(request: web.BaseRequest, body: object, files: bool) -> Json:
    path = request.path.removeprefix(PREFIX)
    return {
        "method": request.method,
        "path": path,
        "query": dict(request.query),
        "files": files,
        "body": body,
    }


def _too_many(verdict: Verdict, code: int = 0) -> web.Response:
    scope = {"X-RateLimit-Global": "true"} if verdict.is_global else {}
    headers = {**verdict.headers, **scope, "Retry-After": str(int(verdict.retry_after) + 1)}
    data = {
        "code": code,
        "message": "You are being rate limited.",
        "retry_after": verdict.retry_after,
        "global": verdict.is_global,
    }
    return _answer(data, 429, headers)


def _cut(request: web.BaseRequest) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response(status=499)
