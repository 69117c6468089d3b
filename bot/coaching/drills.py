"""Asking questions and taking answers. Every tap is saved before it is shown, and an answer is final."""

import asyncio
import json
import secrets
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from bot.ai import Mistake
from bot.coaching.coach import Coach
from bot.coaching.counting import CALLS, MOST_CALLS, HandToCount
from bot.coaching.model import TOP_STEP, Drill, DrillKind, DrillTally, NewDiscard, OldChoice
from bot.coaching.questions import Questions, dump_question
from db import Database, Writer
from db.coaching import practice

# How many right answers clear a kind of hand that was missed.
OWED = 3
# How many other questions come before a mistake that was got wrong.
QUESTIONS_BETWEEN = 3

Move = Callable[[Drill], Drill]


class Drills:
    def __init__(self, db: Database, questions: Questions, coach: Coach) -> None:
        self._db = db
        self._questions = questions
        self._coach = coach
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def ask(self, user_id: int, kind: DrillKind) -> Drill:
        """The question that is open, or else a new one, so that none can be skipped."""
        async with self._lock(user_id):
            return await self._open(user_id, kind, None)

    async def game_of_last_slip(self, user_id: int) -> int | None:
        """The number of the person's last game, if it has a mistake that they have not tried again."""
        row = await practice.last_slip(self._db, user_id)
        return row["game_id"] if row else None

    async def ask_last_slip(self, user_id: int) -> Drill:
        """Ask about the last game's mistake ahead of any other or, if it had none, about the next mistake."""
        async with self._lock(user_id):
            question = await self._questions.last_slip(user_id)
            return await self._open(user_id, DrillKind.MISTAKES, None, question)

    async def move(self, user_id: int, kind: DrillKind, token: int, move: Move) -> Drill:
        """Apply a tap. An answered question shows its answer again, and an older one the open question."""
        async with self._lock(user_id):
            drill = await self._open(user_id, kind, token)
            if drill.token != token:
                return drill
            if drill.answered:
                return await self._judged(drill)
            drill = move(drill)
            if drill.answered:
                drill = await self._judged(drill)
                drill = replace(drill, history=_learned(drill))
            await self._db.write(partial(_save_move, user_id, drill))
            return drill

    def _lock(self, user_id: int) -> asyncio.Lock:
        return self._locks.setdefault(user_id, asyncio.Lock())

    async def _open(
        self, user_id: int, kind: DrillKind, token: int | None, wanted: OldChoice | None = None
    ) -> Drill:
        row = await practice.drill(self._db, user_id, kind)
        history = DrillTally(**json.loads(row["history"])) if row else DrillTally()
        current = row if row and (row["token"] == token or not row["answered"]) else None
        if (
            current
            and not wanted
            and (question := await self._questions.load(user_id, kind, current["question"]))
        ):
            taps = tuple(json.loads(current["taps"]))
            return Drill(kind, current["token"], question, history, taps, bool(current["answered"]))
        asked, history = (wanted, history) if wanted else await self._questions.next(user_id, kind, history)
        drill = Drill(kind, secrets.randbelow(10**18), asked, history)
        save = practice.update_drill if row else practice.start_drill
        await self._db.write(partial(save, values=_row(user_id, drill)))
        return drill

    async def _judged(self, drill: Drill) -> Drill:
        question = drill.question
        if isinstance(question, HandToCount):
            return drill
        cards = tuple(question.view.hand[place] for place in sorted(drill.taps))
        if isinstance(question, OldChoice):
            return replace(drill, judged=await self._coach.explain(question.view, cards))
        puzzle = question.puzzle
        judged = Mistake(question.view, puzzle.option(cards), puzzle.best, puzzle.reason(cards), puzzle.board)
        return replace(drill, judged=judged)


def tap(drill: Drill, place: int) -> Drill:
    """Make a call, or pick a card. A second tap puts a card back, and the last card needed answers."""
    question, taps = drill.question, drill.taps
    if isinstance(question, HandToCount):
        return replace(drill, taps=(*taps, place)) if place < len(CALLS) and len(taps) < MOST_CALLS else drill
    view = question.view
    if place >= len(view.hand) or view.hand[place] not in view.legal:
        return drill
    taps = tuple(other for other in taps if other != place) if place in taps else (*taps, place)
    return replace(drill, taps=taps, answered=len(taps) == (1 if view.starter else view.rules.discarded))


def undo(drill: Drill) -> Drill:
    return replace(drill, taps=drill.taps[:-1])


def finish_count(drill: Drill) -> Drill:
    return replace(drill, answered=isinstance(drill.question, HandToCount))


def _learned(drill: Drill) -> DrillTally:
    old, right, question = drill.history, drill.right, drill.question
    history = replace(
        old, answers=old.answers + 1, right=old.right + right, streak=old.streak + 1 if right else 0
    )
    if isinstance(question, NewDiscard):
        return replace(history, step=min(old.step + 1, TOP_STEP) if right else max(old.step - 2, 0))
    if isinstance(question, HandToCount):
        features = question.features if right else ()
        owed = {feature: times - (feature in features) for feature, times in old.owed.items()}
        owed |= {question.feature_of(count.kind): OWED for count in question.miscounts(drill.taps)}
        return replace(history, owed={feature: times for feature, times in owed.items() if times})
    return history


def _save_move(user_id: int, drill: Drill, writer: Writer) -> None:
    practice.update_drill(writer, _row(user_id, drill))
    if drill.answered and isinstance(question := drill.question, OldChoice):
        if drill.right:
            practice.drop_mistake(writer, question.decision)
        else:
            practice.put_off_mistake(writer, question.decision, drill.history.answers + QUESTIONS_BETWEEN)


def _row(user_id: int, drill: Drill) -> dict[str, Any]:
    return {
        "user_id": user_id,
        "kind": drill.kind,
        "token": drill.token,
        "question": dump_question(drill.question),
        "taps": json.dumps(drill.taps),
        "answered": drill.answered,
        "history": json.dumps(asdict(drill.history)),
    }
