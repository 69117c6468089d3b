"""The daily discard: six cards, whose crib and the scores, and one throw each."""

import secrets
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.coaching.puzzles import Puzzle, find_puzzle
from bot.daily import calendar
from bot.daily.challenge import Challenge
from bot.daily.day import DailyKind, Day, day_from
from bot.daily.notices import AttemptRanked, PuzzleDealt
from bot.daily.scorer import listing_of, streak_of
from bot.players.people import Person
from bot.rules import Cards
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.pool import WorkerPool
from bot.runtime.worker import WorkerLost
from bot.standings import entries
from bot.standings.entries import Board, Throws
from db import Database, Row, Transaction, players
from db.daily import days, discards
from db.reading import Source

THROWN = 2
# How many spare puzzles to keep, beyond one for each server that has one in use.
EXTRA_SPARES = 2


class Vote(NamedTuple):
    throw: Cards
    people: int


@dataclass(frozen=True, slots=True)
class Answer:
    """A day's puzzle and how the server threw, the commonest throw first."""

    day: Day
    puzzle: Puzzle
    votes: tuple[Vote, ...] = ()

    @property
    def people(self) -> int:
        return sum(vote.people for vote in self.votes)

    @property
    def right(self) -> int:
        return sum(vote.people for vote in self.votes if self.puzzle.is_right(vote.throw))


@dataclass(frozen=True, slots=True, repr=False)
class DiscardAttempt:
    """One person's attempt. Until it is `over`, screens show only the puzzle's cards, crib and scores."""

    id: int
    tag: int
    answer: Answer
    # The places in the hand of the cards picked, in the order of picking.
    picked: tuple[int, ...]
    confirmed: bool
    closed: bool
    ranked: bool
    shared: bool
    streak: int = 0
    # Whether the boards show this person.
    listed: bool = True
    still_to_play: tuple[DailyKind, ...] = ()

    @property
    def over(self) -> bool:
        return self.confirmed or self.closed

    @property
    def throw(self) -> Cards:
        return tuple(self.answer.puzzle.cards[place] for place in sorted(self.picked))


class DiscardTotals(NamedTuple):
    right: int
    played: int
    streak: int
    longest: int


class Discards(Challenge):
    kind = DailyKind.DISCARD
    attempts = discards.ATTEMPTS
    not_theirs = "That is not a daily discard of yours. `/cribbage daily puzzle:discard` opens today's."

    def __init__(self, db: Database, server_days: calendar.Calendar, now: Now, workers: WorkerPool) -> None:
        super().__init__(db, server_days, now)
        self._workers = workers

    async def daily(self, guild_id: int, person: Person) -> DiscardAttempt:
        """The person's attempt at today's puzzle, begun if need be."""
        while (row := await self._begin(guild_id, person)) is None:
            try:
                await self._keep(await self._workers.run(find_puzzle, secrets.token_hex(32)))
            except WorkerLost:
                raise Refused("I am too busy to set today's discard. Try again in a minute.") from None
        return await self._attempt(row)

    async def pick(
        self, attempt_id: int, user_id: int, tag: int, place: int, *, wanted: bool
    ) -> DiscardAttempt:
        """Pick a card or put it back. A third takes the place of the first."""
        async with self._db.transaction() as tx:
            row = await self._own(tx, attempt_id, user_id, tag)
            if row["score"] is None:
                digit = _digits((place,))
                picked = row["picked"].replace(digit, "") + (digit if wanted else "")
                await discards.save(tx, attempt_id, picked[-THROWN:])
                row = await self._own(tx, attempt_id, user_id, tag)
        return await self._attempt(row)

    async def confirm(
        self, attempt_id: int, user_id: int, tag: int, places: tuple[int, ...]
    ) -> DiscardAttempt:
        """Throw the cards at these places, unless the person has thrown or the day is over."""
        if len(picked := _digits(places)) != THROWN:
            raise Refused("Pick two cards, and then press **Confirm**.")
        async with self._db.transaction() as tx:
            row = await self._own(tx, attempt_id, user_id, tag)
            day = await calendar.by_id(tx, row["day_id"])
            if fresh := row["score"] is None and not day.settled and self._now() < day.closes_at:
                await self._throw(tx, day, row, picked)
                row = await self._own(tx, attempt_id, user_id, tag)
        if fresh and row["ranked"]:
            self._days.notices.publish(AttemptRanked(day))
        return await self._attempt(row)

    async def share(self, attempt_id: int, user_id: int, tag: int) -> DiscardAttempt:
        await self._use_share(attempt_id, user_id, tag)
        return await self.get(attempt_id, user_id, tag)

    async def get(self, attempt_id: int, user_id: int, tag: int) -> DiscardAttempt:
        return await self._attempt(await self._own(self._db, attempt_id, user_id, tag))

    async def answer(self, guild_id: int, day_id: int, tag: int) -> Answer:
        """A closed day's answer, which anyone in its server may see."""
        day = await calendar.by_id(self._db, day_id, guild_id, tag)
        if self._now() < day.closes_at or (found := await answer_of(self._db, day)) is None:
            raise Refused("That answer is not out yet. `/cribbage daily puzzle:discard` opens today's.")
        return found

    async def unanswered(self, user_id: int, cards: Cards) -> dict[int, bool]:
        """The servers where these ranks are today's puzzle and the person has not thrown.

        Each comes with whether they have opened it there.
        """
        rows = await discards.unanswered(self._db, user_id, _ranks(cards), self._now())
        return {row["guild_id"]: bool(row["opened"]) for row in rows}

    async def pondering(self, user_id: int, kept: Cards) -> list[int]:
        """The servers whose puzzle holds these ranks, if the person has opened it and not thrown."""
        ranks = Counter(_ranks(kept).split())
        rows = await discards.pondered(self._db, user_id, self._now())
        return [row["guild_id"] for row in rows if ranks <= Counter(row["ranks"].split())]

    async def find_spare(self) -> bool:
        """Find one more spare puzzle if any is wanted, so that tomorrow's first player waits for none."""
        in_use, spare = await discards.in_use_and_spare(self._db)
        if wanted := in_use > 0 and spare < in_use + EXTRA_SPARES:
            await self._keep(await self._workers.run_in_background(find_puzzle, secrets.token_hex(32)))
        return wanted

    async def drop_spares(self, tx: Transaction) -> None:
        """Forget the puzzles made ahead, after a restore: some may have been dealt since the backup."""
        await discards.drop_spares(tx)

    async def recount(self, tx: Transaction, day: Day, user_id: int) -> None:
        finishes, listing = (
            await self.attempts.finishes(tx, day.guild_id, user_id),
            listing_of(day, Board.DISCARD),
        )
        if costs := [row["score"] for row in finishes if row["month"] == day.month]:
            entry = Throws(costs.count(0), len(costs), sum(costs), streak_of(finishes).days)
            await entries.put_for_account(tx, listing, entry, user_id)
        else:
            await entries.put_for_account(tx, listing, None, user_id)

    async def end_streaks(self, tx: Transaction, today: Day) -> None:
        await discards.clear_lapsed_streaks(tx, listing_of(today, Board.DISCARD), today.follows)

    async def _begin(self, guild_id: int, person: Person) -> Row | None:
        """Find or begin the person's attempt. None if today has no puzzle yet and there is no spare one."""
        async with self._db.transaction() as tx:
            day, spare = await self._days.open_today(tx, guild_id), None
            if (row := await self.attempts.of_user(tx, person.id, day.id)) is None:
                await self._admit(tx, day, person.id)
                if await discards.puzzle(tx, day.id) is None:
                    if (spare := await discards.take_spare(tx)) is None:
                        return None
                    await discards.set_puzzle(tx, day.id, _ranks(Puzzle.loads(spare).cards), spare)
                row = await discards.insert(tx, person.id, day.id)
            await players.save_account(tx, guild_id, person.id, person.name)
        if spare:
            self._days.notices.publish(PuzzleDealt())
        return row

    async def _keep(self, puzzle: Puzzle) -> None:
        async with self._db.transaction() as tx:
            await discards.add_spare(tx, puzzle.dumps())

    async def _throw(self, tx: Transaction, day: Day, row: Row, picked: str) -> None:
        answer = await answer_of(tx, day)
        assert answer is not None
        throw = _cards_at(answer.puzzle, picked)
        cost = 0 if answer.puzzle.is_right(throw) else round(10_000 * answer.puzzle.cost(throw))
        await discards.save(tx, row["id"], picked, cost, ranked=not day.restored)
        if not day.restored:
            await days.set_attempted(tx, day.id)
            await days.touch(tx, day.guild_id, day.number)
            await self.recount(tx, day, row["user_id"])

    async def _attempt(self, row: Row) -> DiscardAttempt:
        day = await calendar.by_id(self._db, row["day_id"])
        if closed := day.settled or self._now() >= day.closes_at:
            # The answer is about to be shown. Once a later day has opened, no clock can reopen this one.
            await self._days.today(day.guild_id)
        answer = await answer_of(self._db, day)
        assert answer is not None
        attempt = DiscardAttempt(
            row["id"],
            row["tag"],
            answer,
            tuple(map(int, row["picked"])),
            confirmed=row["score"] is not None,
            closed=closed,
            ranked=bool(row["ranked"]),
            shared=bool(row["shared"]),
        )
        if not attempt.ranked:
            return attempt
        finishes = await self.attempts.finishes(self._db, day.guild_id, row["user_id"])
        streak = streak_of(finish for finish in finishes if finish["number"] <= day.number).days
        return replace(
            attempt,
            streak=streak,
            listed=await self._is_listed(day, row["user_id"]),
            still_to_play=await self._still_to_play(day, row["user_id"]),
        )


async def answer_of(source: Source, day: Day) -> Answer | None:
    """A day's puzzle and votes, or None if nobody asked for its puzzle."""
    if (stored := await discards.puzzle(source, day.id)) is None:
        return None
    puzzle = Puzzle.loads(stored)
    votes = [
        Vote(_cards_at(puzzle, row["picked"]), row["people"]) for row in await discards.votes(source, day.id)
    ]
    return Answer(day, puzzle, tuple(sorted(votes, key=lambda vote: (-vote.people, puzzle.cost(vote.throw)))))


async def discard_totals(db: Database, guild_id: int, user_id: int) -> DiscardTotals:
    finishes, today = await Discards.attempts.finishes(db, guild_id, user_id), await days.latest(db, guild_id)
    streak = streak_of(finishes)
    alive = today is not None and streak.last >= day_from(today).follows
    right = sum(row["score"] == 0 for row in finishes)
    return DiscardTotals(right, len(finishes), streak.days * alive, streak.longest)


def _digits(places: tuple[int, ...]) -> str:
    if not all(0 <= place < 6 for place in places):
        raise Refused("That is not one of the six cards. `/cribbage daily puzzle:discard` shows them.")
    return "".join(map(str, sorted(set(places))))


def _cards_at(puzzle: Puzzle, digits: str) -> Cards:
    return tuple(puzzle.cards[int(digit)] for digit in digits)


def _ranks(cards: Cards) -> str:
    return " ".join(map(str, sorted(card.rank for card in cards)))
