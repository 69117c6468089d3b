"""Each person's guided game. Every tap is saved before it is shown."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from bot.learn.lesson import Lesson
from bot.runtime.errors import Refused
from db import Database, Transaction, lessons


class Lessons:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def open(self, user_id: int) -> Lesson:
        """The person's lesson as they left it, or a new one."""
        async with self._db.transaction() as tx:
            return await _load(tx, user_id) or await _save(tx, user_id, new_lesson())

    async def stored(self, user_id: int) -> Lesson | None:
        async with self._db.transaction() as tx:
            return await _load(tx, user_id)

    async def change(
        self, user_id: int, tag: int | None, turn: int | None, how: Callable[[Lesson], Lesson]
    ) -> tuple[Lesson, bool]:
        """Apply a change. Returns the lesson, and False with no change if it has moved on from `turn`."""
        async with self._db.transaction() as tx:
            if (lesson := await _load(tx, user_id)) is None:
                raise Refused("That lesson is no longer stored. `/cribbage learn` starts a new one.")
            if (tag, turn) != (lesson.tag, len(lesson.answers)):
                return lesson, False
            return await _save(tx, user_id, how(lesson)), True


def new_lesson() -> Lesson:
    return Lesson(secrets.randbelow(10**9))


async def _load(tx: Transaction, user_id: int) -> Lesson | None:
    if (row := await lessons.of_user(tx, user_id)) is None:
        return None
    lesson = Lesson.replayed(row["tag"], map(int, row["answers"].split()))
    places = map(int, row["picked"].split())
    return replace(lesson, picked=tuple(place for place in places if place < len(lesson.cards)))


async def _save(tx: Transaction, user_id: int, lesson: Lesson) -> Lesson:
    answers, picked = (" ".join(map(str, numbers)) for numbers in (lesson.answers, lesson.picked))
    await lessons.save(tx, user_id, lesson.tag, answers, picked)
    return lesson
