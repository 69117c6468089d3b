"""Games played on real boards: one side reports the score, and it counts when the other confirms it."""

import secrets
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby
from math import ceil, inf
from typing import NamedTuple

from bot.players.people import Person
from bot.rules.variants import TARGETS
from bot.runtime.clock import Now
from bot.runtime.durations import DAY, MINUTE
from bot.runtime.errors import Refused
from bot.runtime.limits import Throttle
from bot.standings.changes import Results
from bot.standings.result import EventGame, Result
from db import Database, Row, Transaction
from db.reading import Source
from db.standings import reports as rows
from db.standings import results as result_rows

LAPSE_SECONDS = DAY
# No game is over this quickly, so the same players and score within it are the same game.
SAME_GAME_SECONDS = 15 * MINUTE
# Each report notifies the other side, so these bound what one person can send.
REPORT_BURST = 12
SECONDS_A_REPORT = 10 * MINUTE
WAITING_ON_ONE_PERSON = 5


class Report(NamedTuple):
    """`people` are by seat, with the reporter first and partners opposite. `scores` are by side."""

    id: int
    guild_id: int
    people: tuple[Person, ...]
    scores: tuple[int, int]
    event: EventGame | None
    lapses_at: float
    channel_id: int | None = None
    message_id: int | None = None

    @property
    def reporter(self) -> Person:
        return self.people[0]

    @property
    def sides(self) -> tuple[frozenset[int], frozenset[int]]:
        ids = [person.id for person in self.people]
        return frozenset(ids[::2]), frozenset(ids[1::2])

    @property
    def game(self) -> frozenset[tuple[frozenset[int], int]]:
        """The sides and their scores, in a form that is equal whichever side reports it."""
        return frozenset(zip(self.sides, self.scores, strict=True))


class ReportClosed(Refused):
    """The report was already confirmed, withdrawn or left to lapse."""


class ReportState(Enum):
    WAITING = auto()
    CONFIRMED = auto()
    DISPUTED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()


class ReportChanged(NamedTuple):
    """What became of a report."""

    report: Report
    state: ReportState
    by: Person | None = None
    # Set once the report is confirmed.
    result: Result | None = None
    # While it waits: a game of the last day that had the same players and score.
    like: int | None = None
    # Set for an event's game. The caption is like "Game 4 of 9", on the reporter's card.
    event_name: str = ""
    caption: str = ""


class VoidedPost(NamedTuple):
    result: Result
    channel_id: int
    message_id: int


class Reports:
    """The reports that wait. The caller counts one that comes back confirmed, in the same transaction."""

    def __init__(self, db: Database, results: Results, now: Now) -> None:
        self._db = db
        self._results = results
        self._now = now
        self._throttle = Throttle(now, REPORT_BURST, SECONDS_A_REPORT)

    def draft(
        self, guild_id: int, people: Sequence[Person], scores: tuple[int, int], event: EventGame | None = None
    ) -> Report:
        """A report that is not stored yet. It lapses in a day, unless it is of an event's game."""
        if len({person.id for person in people}) < len(people):
            raise Refused("Someone is in that game twice. Name each player once, and leave yourself out.")
        lapses_at = inf if event else self._now() + LAPSE_SECONDS
        return Report(secrets.randbits(59), guild_id, tuple(people), scores, event, lapses_at)

    async def confirm(self, tx: Transaction, guild_id: int, report_id: int, person: Person) -> ReportChanged:
        report = await self._waiting(tx, guild_id, report_id, person)
        if person.id in report.sides[0]:
            raise Refused("Only the other side can confirm your report. Ask them to press **Confirm**.")
        like = None if report.event else await self.counted_like(tx, report)
        if like and like.ended_at > report.lapses_at - LAPSE_SECONDS:
            raise Refused(
                f"An organiser has since entered that game, as game {like.game_id}. "
                "Press **Not right** to close this report."
            )
        await rows.delete(tx, report.id)
        return ReportChanged(report, ReportState.CONFIRMED, person)

    async def dispute(self, tx: Transaction, guild_id: int, report_id: int, person: Person) -> ReportChanged:
        report = await self._waiting(tx, guild_id, report_id, person)
        await rows.delete(tx, report.id)
        return ReportChanged(
            report, ReportState.WITHDRAWN if person.id in report.sides[0] else ReportState.DISPUTED, person
        )

    async def keep_post(self, tx: Transaction, report: Report, game_id: int) -> None:
        if report.channel_id and report.message_id:
            await rows.keep_post(tx, game_id, report.channel_id, report.message_id)

    async def voided_posts(self) -> list[VoidedPost]:
        """The posts that still say that a voided game was confirmed."""
        return [
            VoidedPost(result, row["channel_id"], row["message_id"])
            for row in await rows.voided_posts(self._db)
            if (result := await self._results.find(self._db, row["guild_id"], row["game_id"]))
        ]

    async def marked(self, post: VoidedPost) -> None:
        async with self._db.transaction() as tx:
            await rows.drop_post(tx, post.result.game_id)

    async def pending(self, source: Source, guild_id: int, event_id: int) -> list[Report]:
        """An event's reports that wait to be confirmed."""
        return self._alive(await rows.of_event(source, guild_id, event_id))

    async def posted(self, report: Report, channel_id: int, message_id: int) -> None:
        async with self._db.transaction() as tx:
            await rows.set_message(tx, report.id, channel_id, message_id)

    async def lapse_next(self) -> ReportChanged | float:
        """Drop a report whose time is up, or else give the seconds until the next one's is."""
        async with self._db.transaction() as tx:
            report = next(iter(_reports(await rows.soonest(tx))), None)
            if report is None or report.lapses_at > self._now():
                return min(report.lapses_at - self._now() if report else inf, LAPSE_SECONDS)
            await rows.delete(tx, report.id)
        return ReportChanged(report, ReportState.LAPSED)

    async def file(self, tx: Transaction, report: Report) -> ReportChanged:
        """Store a report to wait for its Confirm. If the other side has said the same, it confirms theirs."""
        reporter = report.reporter
        waiting = self._alive(await rows.naming(tx, report.guild_id, reporter.id))
        for other in (other for other in waiting if other.game == report.game):
            if reporter.id in other.sides[1] and other.event == report.event:
                return await self.confirm(tx, report.guild_id, other.id, reporter)
            raise Refused("That game is already reported. It counts when the other side presses **Confirm**.")
        like = await self.counted_like(tx, report)
        if like and like.ended_at > self._now() - SAME_GAME_SECONDS:
            raise Refused(
                f"That game is already counted, as game {like.game_id}. If you played another with the same "
                f"score, report it in {SAME_GAME_SECONDS // MINUTE} minutes."
            )
        sent = [other for other in waiting if other.reporter.id == reporter.id]
        unanswered = Counter(who for other in sent for who in other.sides[1])
        if any(unanswered[who] >= WAITING_ON_ONE_PERSON for who in report.sides[1]):
            raise Refused(
                f"{WAITING_ON_ONE_PERSON} of your reports are still waiting for that opponent. "
                "Have those confirmed first."
            )
        if wait := self._throttle.charge(reporter.id):
            raise Refused(f"That is many reports at once. Try again in {ceil(wait / MINUTE)} min.")
        # An event's game has one report at a time, so a new score takes the place of the last.
        for other in waiting:
            if other.event and other.event == report.event:
                await rows.delete(tx, other.id)
        await rows.insert(tx, _row(report), report.people)
        return ReportChanged(report, ReportState.WAITING, reporter, like=like.game_id if like else None)

    async def counted_like(self, tx: Transaction, report: Report) -> Result | None:
        """The newest result of the last day that has the same players and score."""
        since, guild_id = self._now() - LAPSE_SECONDS, report.guild_id
        for game_id in await result_rows.reported_since(
            tx, guild_id, report.reporter.id, report.scores[0], since
        ):
            result = await self._results.standing(tx, guild_id, game_id)
            sides = (frozenset(player.user_id for player in result.on_side(side)) for side in range(2))
            if frozenset(zip(sides, result.scores, strict=True)) == report.game:
                return result
        return None

    async def _waiting(self, tx: Transaction, guild_id: int, report_id: int, person: Person) -> Report:
        found = self._alive(await rows.by_id(tx, guild_id, report_id))
        if not found:
            raise ReportClosed(
                "That report is no longer waiting: it was answered, or it lapsed. "
                "If the game was not counted, use `/cribbage report` again."
            )
        if person.id not in (named.id for named in found[0].people):
            raise Refused("Only the players in that game can answer its report.")
        return found[0]

    def _alive(self, seats: list[Row]) -> list[Report]:
        return [report for report in _reports(seats) if report.lapses_at > self._now()]


def likely_target(scores: tuple[int, int]) -> int:
    """The game that these scores are from, or that they seem meant for."""
    # A peg a few holes past 61 was counted out in full, and any further on is from the long game.
    return min(TARGETS) if max(scores) <= min(TARGETS) + 9 else max(TARGETS)


def _row(report: Report) -> dict[str, float | None]:
    event_id, event_number = report.event or (None, None)
    return {
        "id": report.id,
        "guild_id": report.guild_id,
        "score": report.scores[0],
        "their_score": report.scores[1],
        "event_id": event_id,
        "event_number": event_number,
        "lapses_at": report.lapses_at,
    }


def _reports(seats: list[Row]) -> list[Report]:
    reports = []
    for _, group in groupby(seats, key=lambda row: row["id"]):
        row, *others = group
        reports.append(
            Report(
                row["id"],
                row["guild_id"],
                tuple(Person(seat["user_id"], seat["name"]) for seat in (row, *others)),
                (row["score"], row["their_score"]),
                None if row["event_id"] is None else EventGame(row["event_id"], row["event_number"]),
                row["lapses_at"],
                row["channel_id"],
                row["message_id"],
            )
        )
    return reports
