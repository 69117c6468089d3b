"""What an organiser has typed or sent and not yet confirmed. It is kept in memory, for an hour."""

import asyncio
import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.club.honours import ZoneOf
from bot.club.reading import lines
from bot.club.reading.columns import TITLE, ColumnLayout
from bot.club.reading.dates import When, order_shown, read_given_date
from bot.club.reading.files import MOST_BYTES, MOST_ROWS
from bot.club.reading.lines import MOST_CARD_GAMES
from bot.club.reading.rows import CardLine
from bot.club.reading.sheets import CardsRead, read_cards
from bot.club.store import ServerLocks
from bot.events.formats.night import Night
from bot.events.scheduling.series import local_day
from bot.players import names
from bot.players.people import Player
from bot.runtime import confined
from bot.runtime.clock import Now
from bot.runtime.durations import HOUR
from bot.runtime.errors import Refused
from bot.runtime.limits import Throttle
from bot.runtime.text import escape
from db import Database
from db.club import imports

_COPY_THE_CARDS = "Copy just the cards to a new workbook, or save their sheet as CSV, and send that."


class EditedCard(NamedTuple):
    """The stored card that a draft changes or, if the draft has no line, removes."""

    night_id: int
    player_id: int


class SheetHabit(NamedTuple):
    """A club's remembered answers for one set of headings. The field names are stored in `layouts`."""

    columns: Mapping[str, int] = {}
    games: int = Night.usual_games
    day_first: bool | None = None
    # The length that the wins suggested, if `games` was given for only part of a field, like its qualifiers.
    estimate: float = -1


@dataclass(slots=True)
class Draft:
    """An import that waits to be confirmed, with the organiser's answers to its questions so far."""

    id: int
    guild_id: int
    user_id: int
    today: date
    # A file, or typed lines. It is read again after each answer about its columns or tables.
    sent: bytes | str = ""
    reading: CardsRead = field(default_factory=lambda: CardsRead([], []))
    edited: EditedCard | None = None
    # By layout key: the club's remembered answers, and the choice of columns including this draft's answers.
    habits: Mapping[int, SheetHabit] = field(default_factory=dict)
    columns: Mapping[int, Mapping[str, int]] = field(default_factory=dict)
    # Whether each table is used, by its number.
    tables: Mapping[int, bool] = field(default_factory=dict)
    # The tables that were set aside as another night of the same date.
    put_off: tuple[int, ...] = ()
    when: When | None = None
    # Whether a form's answers that came a day or two late are for the night before them.
    joins_late: bool | None = None
    day_first: bool | None = None
    # The games on a card: for the whole import, for single dates, and as an answer about most of its dates.
    games: int | None = None
    games_on: dict[date, int] = field(default_factory=dict)
    usual_games: int | None = None
    estimate: float = -1
    answers: dict[str, Player | None] = field(default_factory=dict)
    # The id of the night that they chose for each date, or None once they have pressed "Which night?".
    nights: dict[date, int | None] = field(default_factory=dict)
    # Whether new nights go in the running season whatever their dates. This and the next are None until said.
    together: bool | None = None
    # Whether stored cards that the import no longer has are removed.
    removes_gone: bool | None = None
    # Whether titles are given without waiting for the rows that cannot be used.
    leaves_out: bool = False

    @property
    def habit(self) -> SheetHabit:
        """The club's remembered answers for the headings of the draft's first table."""
        return (
            self.habits.get(self.reading.layouts[0].key, SheetHabit())
            if self.reading.layouts
            else SheetHabit()
        )

    @property
    def new_habits(self) -> dict[int, SheetHabit]:
        """The answers to remember, by layout key, once this draft is stored."""
        found = {}
        shown = order_shown(line.when for line in self.reading.lines)
        for key in (layout.key for layout in self.reading.layouts if layout.key):
            old = self.habits.get(key, SheetHabit())
            order = old.day_first if self.day_first is None else self.day_first
            order = order if order is None or shown is None else shown
            new = old._replace(columns=self.columns.get(key, {}), day_first=order)
            if games := self.games or self.usual_games:
                new = new._replace(games=games, estimate=self.estimate)
            if new != old:
                found[key] = new
        return found


class Drafts:
    def __init__(self, db: Database, zone_of: ZoneOf, now: Now) -> None:
        self._db = db
        self._zone_of = zone_of
        self._now = now
        self._drafts: LRUCache[int, Draft] = LRUCache(2 * MOST_ROWS + 2, _rows_in)
        # One file is read at a time. Each server queues only one, so that it cannot hold up the others.
        self._own_turn, self._turn = ServerLocks(), asyncio.Lock()
        self._readings = Throttle(now, burst=100, seconds_each=15)

    async def begin(self, guild_id: int, user_id: int, sent: bytes | str) -> Draft:
        """Start a draft from a file, or from typed lines."""
        draft = await self._new(guild_id, user_id)
        stored = await imports.layouts(self._db, guild_id)
        draft.sent, draft.habits = sent, {key: SheetHabit(**json.loads(habit)) for key, habit in stored}
        await self._read(draft, {key: habit.columns for key, habit in draft.habits.items()}, {})
        return self._keep(draft)

    async def choose_column(self, draft: Draft, layout: ColumnLayout, name: str, position: int) -> None:
        """Say which column a field is, in the tables that have this layout's headings."""
        answers = draft.columns.get(layout.key, {})
        others = {other: at for other, at in answers.items() if at != position or at >= TITLE}
        # Remove the old answer so that the new one comes last, where it takes precedence.
        others.pop(name := layout.answer_name(name, position), None)
        await self._read(draft, {**draft.columns, layout.key: {**others, name: position}}, draft.tables)

    async def choose_tables(self, draft: Draft, uses: Mapping[int, bool]) -> None:
        await self._read(draft, draft.columns, {**draft.tables, **uses})

    async def rest_of(self, draft: Draft) -> Draft | None:
        """A draft of the tables that were put off, if there are any. `choose_tables` reads it."""
        tables = {at: False for at in range(len(draft.reading.tables)) if at not in draft.put_off}
        if all(draft.reading.tables[at].used for at in draft.put_off):
            return None
        rest = await self._new(draft.guild_id, draft.user_id)
        rest.sent, rest.habits, rest.columns, rest.tables = draft.sent, draft.habits, draft.columns, tables
        rest.when, rest.day_first = draft.when, draft.day_first
        return self._keep(rest)

    async def change_card(
        self, guild_id: int, user_id: int, edited: EditedCard, figures: str | None, name: str = ""
    ) -> Draft:
        """Start a draft that edits one card. `figures` are like `13/6 +44 in 9`, or None to remove it. A
        `name` gives the card to another player."""
        draft = await self._new(guild_id, user_id)
        draft.edited = edited
        if figures is not None:
            written = lines.from_line(f"Player {figures}")._replace(name=names.tidy(name) if name else "")
            draft.reading = CardsRead([CardLine("That card", written, None)], [])
        return self._keep(draft)

    def get(self, draft_id: int, guild_id: int, user_id: int) -> Draft:
        draft = self._drafts.get(draft_id)
        if draft is None or (draft.guild_id, draft.user_id) != (guild_id, user_id):
            raise Refused("That preview has been used or has expired. `/cribbage-club cards` makes another.")
        return draft

    def take_over(self, draft: Draft, earlier_id: int) -> None:
        """An edited draft keeps the answers that were given for the one that it replaces."""
        earlier = self._drafts.get(earlier_id)
        if earlier and (earlier.guild_id, earlier.user_id) == (draft.guild_id, draft.user_id):
            draft.answers, draft.together, draft.games_on = (
                earlier.answers,
                earlier.together,
                earlier.games_on,
            )
            self.drop(earlier_id)

    def drop(self, draft_id: int) -> None:
        self._drafts.pop(draft_id, None)

    def set_date_and_games(self, draft: Draft, day: str, games: str) -> None:
        """Take the date and the length of a card, as the organiser typed them. Either may be empty."""
        if games and not (games.isdecimal() and 1 <= int(games) <= MOST_CARD_GAMES):
            raise Refused(f"A card has 1 to {MOST_CARD_GAMES} games. Leave that empty for the usual number.")
        if (int(games) if games else None) != draft.games:
            draft.games, draft.games_on = int(games) if games else None, {}
        when = read_given_date(day, draft.today) if day else None
        if day and not when:
            raise Refused(
                f"I can't read “{escape(day)}” as a date. Write it like `6 October` or `yesterday`."
            )
        if when != draft.when:
            draft.when, draft.day_first = when, None

    async def _new(self, guild_id: int, user_id: int) -> Draft:
        today = local_day(self._now(), await self._zone_of(guild_id) or "UTC")
        return Draft(secrets.randbits(48), guild_id, user_id, today)

    async def _read(
        self, draft: Draft, columns: Mapping[int, Mapping[str, int]], tables: Mapping[int, bool]
    ) -> None:
        """Read the draft's text or file with these choices. If that is refused, the draft is unchanged."""
        read = partial(read_cards, draft.sent, draft.today, columns, tables)
        try:
            if isinstance(draft.sent, str):
                reading = await asyncio.to_thread(read)
            elif wait := self._readings.charge(draft.guild_id):
                raise Refused(f"This server has sent a lot of files. Wait {wait} s and try again.")
            else:
                async with self._own_turn.of(draft.guild_id), self._turn:
                    reading = await asyncio.to_thread(confined.call_confined, read)
        except confined.TooBig:
            raise Refused(f"That file is too large once it is unpacked. {_COPY_THE_CARDS}") from None
        except confined.TooSlow:
            raise Refused(f"That file takes too long to read. {_COPY_THE_CARDS}") from None
        draft.reading, draft.columns, draft.tables = reading, columns, tables

    def _keep(self, draft: Draft) -> Draft:
        self._drafts[draft.id] = draft
        asyncio.get_running_loop().call_later(HOUR, self.drop, draft.id)
        return draft


def _rows_in(draft: Draft) -> int:
    """A draft's weight in the cache. Its file counts too: one of `MOST_BYTES` weighs `MOST_ROWS`."""
    rows = len(draft.reading.lines) + len(draft.reading.unusable)
    return 1 + max(rows, len(draft.sent) * MOST_ROWS // MOST_BYTES)
