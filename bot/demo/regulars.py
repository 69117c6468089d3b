"""Simulated members who fill places. Each taps the buttons that it is shown, as a person would."""

import asyncio
import re
from collections import Counter
from collections.abc import Sequence
from typing import NoReturn

from simcord import Env, MemberActor
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.ai import Level, choose
from bot.delivery.ids import parse_id
from bot.demo.simulation import acting, press
from bot.finding.searching import Searching
from bot.rules import Phase, View, score_hand
from bot.tables.finder import Finder

LEAST_PAUSE = 0.05
# How far back a regular reads in each place.
READS = 6
# A regular answers a search after this many looks, which gives time to read the waiting screen.
LOOKS_BEFORE_SEARCHING = 3

_JOIN = re.compile(r"Join( \w)?")
_WAITING = {"Join", "Leave", "Organise"}
_AGREEING = ("Accept", "Confirm")
_ROUTINE = ("Deal", "Show", "Pass", "Next game", "I'm back")


def buttons(message: Message) -> dict[str, str]:
    """The ids of the buttons that can be pressed, by label."""
    parts = walk_components(message.components)
    usable = (
        part for part in parts if part.get("label") and part.get("custom_id") and not part.get("disabled")
    )
    return {part["label"].replace("\ufe0e", ""): part["custom_id"] for part in usable}


def _way_in(message: Message) -> str | None:
    """The button by which one more person could join."""
    ways = [
        button
        for label, button in buttons(message).items()
        if _JOIN.fullmatch(label) or (label == "Play" and _event_of(button))
    ]
    return ways[-1] if ways and not message.is_ephemeral else None


def waiting_event(message: Message) -> int | None:
    """The number of the event whose post this is, if it has not started."""
    offered = buttons(message)
    return _event_of(offered["Join"]) if {"Join", "Leave"} <= offered.keys() <= _WAITING else None


def _event_of(custom_id: str) -> int | None:
    button = parse_id(custom_id)
    return button.game if button and button.action.startswith("event-") else None


class Regulars:
    def __init__(
        self, env: Env, members: Sequence[MemberActor], finder: Finder, searching: Searching, pause: float
    ) -> None:
        self._env = env
        self._members = members
        self._finder = finder
        self._searching = searching
        # The visitors' searches, and for how many looks each has stood.
        self._waited: Counter[int] = Counter()
        self._pause = max(pause, LEAST_PAUSE)
        self._joined: set[tuple[int, int]] = set()
        # A button is tried once for each version of its message, so that a refusal is not repeated.
        self._tried: dict[tuple[int, int], str | None] = {}

    def could_join(self, message: Message) -> bool:
        return bool(_way_in(message)) and any(
            (member.id, message.id) not in self._joined for member in self._members
        )

    async def join(self, message: Message, most: int) -> int:
        """Have up to `most` regulars who are at no table press the message's Join. Returns how many did."""
        joined = 0
        for member in self._members:
            if (member.id, message.id) in self._joined or await self._finder.seated(member.id):
                continue
            if joined == most or not (button := _way_in(message)):
                break
            self._joined.add((member.id, message.id))
            look = message.edited_timestamp
            await press(member, message, button)
            joined += 1
            await _edited(message, look)
        return joined

    async def play(self) -> NoReturn:
        while True:
            await asyncio.sleep(self._pause)
            await asyncio.gather(*map(self._look, self._members))
            await self._answer_searches()

    async def _answer_searches(self) -> None:
        """Send a free regular to meet any visitor who has been looking for a moment."""
        for search in await self._searching.everyone():
            if search.user_id in (member.id for member in self._members):
                continue
            self._waited[search.id] += 1
            if self._waited[search.id] % LOOKS_BEFORE_SEARCHING == 0 and not search.held_for:
                await self._search(search.pace)

    async def _search(self, pace: str) -> None:
        """Have the next free regular search. One who does not fit the visitor just goes on waiting."""
        for member in self._members:
            if not (await self._finder.seated(member.id) or await self._searching.standing(member.id)):
                # Joining the club is a Confirm in the regular's DM, which `_answer` presses.
                await member.user.slash("cribbage find", pace=pace)
                return

    async def _look(self, member: MemberActor) -> None:
        for message in self._addressed_to(member):
            if self._tried.get((member.id, message.id), "") == message.edited_timestamp:
                continue
            self._tried[member.id, message.id] = message.edited_timestamp
            if await self._answer(member, message):
                return

    def _addressed_to(self, member: MemberActor) -> list[Message]:
        dm = member.user.dm_channel.id
        return [
            message
            for place, messages in self._env.backend.messages.items()
            for message in list(messages.values())[: -READS - 1 : -1]
            if place == dm or (member.id in message.mention_user_ids and not message.is_ephemeral)
        ]

    async def _answer(self, member: MemberActor, message: Message) -> bool:
        offered = buttons(message)
        wanted: list[str] = [*_AGREEING]
        view = None
        if message.channel_id == member.user.dm_channel.id:
            view = await self._view(member, message)
            cards = choose(view, Level.MEDIUM) if view and view.legal else ()
            wanted += [
                *(str(card) for card in cards if ":unpick:" not in offered.get(str(card), "")),
                *_ROUTINE,
            ]
            wanted += ["Play"] if ":find-play:" in offered.get("Play", "") else []
        label = next((label for label in wanted if label in offered), None)
        if label is None:
            return False
        result = await press(member, message, offered[label])
        if result.modal and view and view.starter:
            count = score_hand(view.face_up, view.starter, view.phase is Phase.CRIB).total
            await acting(member, message.channel_id).submit_modal(result, {"answer": str(count)})
        return True

    async def _view(self, member: MemberActor, message: Message) -> View | None:
        """What the member can see of the game that the message's buttons are for."""
        games = {button.game for button in map(parse_id, buttons(message).values()) if button}
        for table in await self._finder.seated(member.id) if games else ():
            if table.id in games and table.game.deal:
                return table.view(table.seat_of(member.id))
        return None


async def _edited(message: Message, look: str | None) -> None:
    """Wait a moment for the message to show who has joined, and whether there is still room."""
    for _ in range(10):
        if message.edited_timestamp != look:
            return
        await asyncio.sleep(LEAST_PAUSE)
