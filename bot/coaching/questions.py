"""Where each drill's questions come from, and how a question is stored."""

import json
import random
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.coaching.coach import Coach
from bot.coaching.counting import Feature, HandToCount, deal_hand
from bot.coaching.decisions import Decision, caption, recall
from bot.coaching.model import DrillKind, DrillTally, NewDiscard, OldChoice, Question
from bot.coaching.puzzles import Puzzle
from bot.coaching.reviewer import Reviewer
from bot.coaching.stock import PuzzleStock
from bot.rules import Cards
from bot.rules.cards import from_codes, to_codes
from bot.runtime.errors import Refused
from bot.tables.store import TableStore
from db import Database
from db.coaching import practice

# The share of hands that are dealt to practise something that was missed.
_BROUGHT_BACK = 2 / 3
# How many questions are tried in turn, in case the coach is withholding some.
_CANDIDATES = 5


class NoMistakes(Refused):
    """The person has no mistakes to practise, though `unreviewed` of their games may yet hold some."""

    def __init__(self, unreviewed: int) -> None:
        super().__init__("You have no mistakes to practise.")
        self.unreviewed = unreviewed


class Questions:
    """Makes and loads questions, never on cards that the coach is withholding from that person."""

    def __init__(
        self, db: Database, store: TableStore, coach: Coach, stock: PuzzleStock, reviewer: Reviewer
    ) -> None:
        self._db = db
        self._store = store
        self._coach = coach
        self._stock = stock
        self._reviewer = reviewer
        self._chance = random.Random()

    async def next(self, user_id: int, kind: DrillKind, history: DrillTally) -> tuple[Question, DrillTally]:
        if kind is DrillKind.MISTAKES:
            return await self._mistake(user_id, history), history
        for _ in range(_CANDIDATES):
            question: Question
            if kind is DrillKind.COUNT:
                question = deal_hand(self._feature(history), self._chance)
            else:
                level, seen = history.level, [*history.seen]
                seen[level], puzzle = await self._stock.take(level, seen)
                question, history = NewDiscard(puzzle, level), replace(history, seen=seen)
            if await self._coach.may_drill(user_id, _cards(question)):
                return question, history
        raise Refused(
            "I cannot set you a question just now. Finish the hand or event that you are playing first."
        )

    async def load(self, user_id: int, kind: DrillKind, text: str) -> Question | None:
        """A stored question, or None if it can no longer be asked."""
        stored = json.loads(text)
        question: Question | None
        if kind is DrillKind.COUNT:
            *cards, starter = from_codes(stored["cards"])
            question = HandToCount(tuple(cards), starter, stored["crib"])
        elif kind is DrillKind.DISCARD:
            question = NewDiscard(Puzzle.loads(stored["puzzle"]), stored["level"])
        else:
            question = await self._recalled(Decision(**stored))
        return question if question and await self._coach.may_drill(user_id, _cards(question)) else None

    async def last_slip(self, user_id: int) -> OldChoice | None:
        row = await practice.last_slip(self._db, user_id)
        question = await self._recalled(Decision(*row)) if row else None
        return question if question and await self._coach.may_drill(user_id, _cards(question)) else None

    def _feature(self, history: DrillTally) -> Feature:
        again = history.owed and self._chance.random() < _BROUGHT_BACK
        return Feature(self._chance.choice([*(history.owed if again else Feature)]))

    async def _mistake(self, user_id: int, history: DrillTally) -> OldChoice:
        # A person with mistakes in hand is not kept waiting for a review.
        wait = not await practice.count_mistakes(self._db, user_id)
        unreviewed = await self._reviewer.catch_up(user_id, wait=wait)
        for row in await practice.next_mistakes(self._db, user_id, history.answers, _CANDIDATES):
            question = await self._recalled(Decision(*row))
            if question is None:
                await self._db.write(partial(practice.drop_mistake, decision=Decision(*row)))
            elif await self._coach.may_drill(user_id, _cards(question)):
                return question
        raise NoMistakes(unreviewed)

    async def _recalled(self, decision: Decision) -> OldChoice | None:
        with suppress(Refused):
            table = await self._store.load(decision.game_id)
            return OldChoice(decision, *recall(table.game, decision), caption(table))
        return None


def dump_question(question: Question) -> str:
    match question:
        case HandToCount(cards, starter, crib):
            return json.dumps({"cards": to_codes((*cards, starter)), "crib": crib})
        case NewDiscard(puzzle, level):
            return json.dumps({"puzzle": puzzle.dumps(), "level": level})
        case OldChoice(decision):
            return json.dumps(decision._asdict())


def _cards(question: Question) -> Cards:
    return (*question.cards, question.starter) if isinstance(question, HandToCount) else question.view.dealt
