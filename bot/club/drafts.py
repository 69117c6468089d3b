"""What an organiser has typed or sent and not yet confirmed. It is kept in memory, for an hour."""

import asyncio
import secrets
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from cachetools import LRUCache

from bot.club.honours import ZoneOf
from bot.club.reading import lines
from bot.club.reading.dates import When, read_date
from bot.club.reading.files import MOST_ROWS
from bot.club.reading.sheets import Line, Reading, read_file, read_typed
from bot.events.formats.night import MOST_GAMES
from bot.events.scheduling.series import local_day
from bot.players import names
from bot.players.people import Player
from bot.runtime.clock import Now
from bot.runtime.durations import HOUR
from bot.runtime.errors import Refused
from bot.runtime.pool import WorkerPool
from bot.runtime.text import escape


class EditedCard(NamedTuple):
    """The stored card that a draft changes or, if the draft has no line, removes."""

    night_id: int
    player_id: int


@dataclass(slots=True)
class Draft:
    """An import that waits to be confirmed, with the organiser's answers to its questions so far."""

    id: int
    guild_id: int
    user_id: int
    reading: Reading
    # Empty for a file.
    typed: str = ""
    edited: EditedCard | None = None
    when: When | None = None
    games: int | None = None
    day_first: bool | None = None
    answers: dict[str, Player | None] = field(default_factory=dict)
    # The id of the night that they chose for each date, or None once they have pressed "Which night?".
    nights: dict[date, int | None] = field(default_factory=dict)
    # Whether new nights go in the running season whatever their dates. This and the next are None until said.
    together: bool | None = None
    # Whether stored cards that the import no longer has are removed.
    removes_gone: bool | None = None


class Drafts:
    def __init__(self, workers: WorkerPool, zone_of: ZoneOf, now: Now) -> None:
        self._workers = workers
        self._zone_of = zone_of
        self._now = now
        self._drafts: LRUCache[int, Draft] = LRUCache(2 * MOST_ROWS, _rows_in)

    async def begin(self, guild_id: int, user_id: int, sent: bytes | str) -> Draft:
        """Read a file, or typed lines."""
        today = await self._today(guild_id)
        if isinstance(sent, bytes):
            return self._keep(guild_id, user_id, await self._workers.run(read_file, sent, today))
        return self._keep(guild_id, user_id, await asyncio.to_thread(read_typed, sent, today), sent)

    def change_card(self, guild_id: int, user_id: int, edited: EditedCard, figures: str, name: str) -> Draft:
        """`figures` are like `13/6 +44 in 9`. A `name` gives the card to another player."""
        written = lines.from_line(f"Player {figures}")._replace(name=names.tidy(name) if name else "")
        return self._keep(guild_id, user_id, Reading([Line("That card", written, None)], []), edited=edited)

    def remove_card(self, guild_id: int, user_id: int, edited: EditedCard) -> Draft:
        return self._keep(guild_id, user_id, Reading([], []), edited=edited)

    def get(self, draft_id: int, guild_id: int, user_id: int) -> Draft:
        draft = self._drafts.get(draft_id)
        if draft is None or (draft.guild_id, draft.user_id) != (guild_id, user_id):
            raise Refused("That preview has been used or has expired. `/cribbage-club cards` makes another.")
        return draft

    def take_over(self, draft: Draft, earlier_id: int) -> None:
        """An edited draft keeps the answers that were given for the one that it replaces."""
        earlier = self._drafts.get(earlier_id)
        if earlier and (earlier.guild_id, earlier.user_id) == (draft.guild_id, draft.user_id):
            draft.answers, draft.together = earlier.answers, earlier.together
            self.drop(earlier_id)

    def drop(self, draft_id: int) -> None:
        self._drafts.pop(draft_id, None)

    async def describe(self, draft: Draft, day: str, games: str) -> None:
        """Take the date and the length of a card, as the organiser typed them. Either may be empty."""
        if games and not (games.isdecimal() and 1 <= int(games) <= MOST_GAMES):
            raise Refused(f"A card has 1 to {MOST_GAMES} games. Leave that empty for the usual 9.")
        draft.games = int(games) if games else None
        when = read_date(day, await self._today(draft.guild_id)) if day else None
        if day and not when:
            raise Refused(
                f"I can't read “{escape(day)}” as a date. Write it like `6 October` or `yesterday`."
            )
        if when != draft.when:
            draft.when, draft.day_first = when, None

    def _keep(
        self, guild_id: int, user_id: int, reading: Reading, typed: str = "", edited: EditedCard | None = None
    ) -> Draft:
        draft = Draft(secrets.randbits(48), guild_id, user_id, reading, typed, edited)
        self._drafts[draft.id] = draft
        asyncio.get_running_loop().call_later(HOUR, self.drop, draft.id)
        return draft

    async def _today(self, guild_id: int) -> date:
        return local_day(self._now(), await self._zone_of(guild_id) or "UTC")


def _rows_in(draft: Draft) -> int:
    return 1 + len(draft.reading.lines) + len(draft.reading.unusable)
