"""Events to rows and back. An event changes only inside a transaction, which is its lock."""

import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import fields, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

from bot.events.model import (
    Basis,
    Correction,
    Entrant,
    Event,
    EventKind,
    Fixture,
    Hand,
    Plan,
    Score,
    Stage,
    State,
    Stop,
)
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.notices import Notices
from bot.tables.setup import dump_setup, load_setup
from db import Database, Row, Transaction, events
from db.reading import Source
from db.standings import results

Change = Callable[[Event], Event]
_T = TypeVar("_T")

_COLUMNS = (
    "id",
    "guild_id",
    "channel_id",
    "thread_id",
    "stage",
    "starts_at",
    "overdue_on",
    "due_on",
    "version",
)
_PARTS = ("plan", "entrants", "fixtures", "corrections")


class EventChanged(NamedTuple):
    event_id: int


class EventStore:
    def __init__(self, db: Database, notices: Notices, now: Now) -> None:
        self._db = db
        self._notices = notices
        self._now = now
        # Each is given the event before and after, inside the transaction that saves it.
        self.on_save: list[Callable[[Transaction, Event, Event], Awaitable[object]]] = []

    async def load(self, event_id: int, source: Source | None = None) -> Event:
        row, parts = await events.load(source or self._db, event_id)
        if row is None:
            raise Refused("That event is no longer stored. `/cribbage event` shows this channel's newest.")
        values = json.loads(row["detail"]) | {column: row[column] for column in _COLUMNS}
        stopped = values["stopped"] and Stop(values["stopped"])
        return Event(
            **values | {"stage": Stage(row["stage"]), "spent": tuple(values["spent"]), "stopped": stopped},
            plan=load_plan(row["plan"]),
            entrants=tuple(_entrant(part) for part in parts if part["part"] == "entrant"),
            fixtures=tuple(_fixture(part["detail"]) for part in parts if part["part"] == "fixture"),
            corrections=tuple(_correction(part) for part in parts if part["part"] == "correction"),
        )

    async def insert(self, tx: Transaction, event: Event) -> Event:
        event = replace(event, version=1)
        event = replace(event, id=await events.insert(tx, _row(event)))
        await _save_parts(tx, replace(event, entrants=()), event)
        return event

    async def change_in(self, tx: Transaction, event_id: int, change: Change) -> Event:
        """Only for what touches no result. Everything else goes through the `Finisher`."""
        before = await self.load(event_id, tx)
        return await self.save(tx, before, change(before))

    async def save(self, tx: Transaction, before: Event, after: Event) -> Event:
        if after == before:
            return before
        after = replace(after, version=before.version + 1)
        if before.open and not after.open:
            after = replace(
                after,
                due_on=None,
                spent=(),
                ended_at=self._now(),
                season=after.season or await results.season(tx, after.guild_id),
            )
        elif after.open and not before.open:
            after = replace(after, ended_at=None, reopened=after.reopened + 1)
        await events.update(tx, _row(after))
        await _save_parts(tx, before, after)
        for hook in self.on_save:
            await hook(tx, before, after)
        self._db.after_commit(partial(self._notices.publish, EventChanged(after.id)))
        return after


def load_plan(text: str) -> Plan:
    values = json.loads(text)
    return Plan(**values | {"kind": EventKind(values["kind"]), "setup": load_setup(values["setup"])})


def _values(part: Plan | Entrant | Fixture | Event, without: Sequence[str] = ()) -> dict[str, Any]:
    return {field.name: getattr(part, field.name) for field in fields(part) if field.name not in without}


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _row(event: Event) -> dict[str, Any]:
    return {column: getattr(event, column) for column in _COLUMNS} | {
        "plan": _dump(_values(event.plan) | {"setup": dump_setup(event.plan.setup)}),
        "detail": _dump(_values(event, without=(*_COLUMNS, *_PARTS))),
    }


def _changed(before: Sequence[_T], after: Sequence[_T]) -> Iterator[tuple[int, _T]]:
    return ((at + 1, part) for at, part in enumerate(after) if at >= len(before) or part != before[at])


async def _save_parts(tx: Transaction, before: Event, after: Event) -> None:
    def row(number: int, detail: object, user_id: int | None = None, name: str = "") -> events.Values:
        return {
            "event_id": after.id,
            "number": number,
            "user_id": user_id,
            "name": name,
            "detail": _dump(detail),
        }

    await events.save_parts(
        tx,
        [
            row(number, _values(one, without=("number", "user_id", "name")), one.user_id, one.name)
            for number, one in _changed(before.entrants, after.entrants)
        ],
        [row(number, _values(one)) for number, one in _changed(before.fixtures, after.fixtures)],
        [
            row(number, one[2:], one.user_id, one.name)
            for number, one in _changed(before.corrections, after.corrections)
        ],
    )


def _entrant(row: Row) -> Entrant:
    return Entrant(row["number"], row["name"], row["user_id"], **json.loads(row["detail"]))


def _score(values: list[Any] | None) -> Score | None:
    return Score(Basis(values[0]), values[1], tuple(values[2]), *values[3:]) if values else None


# A large night is read again after every game, and nearly all of its games are as they were.
@lru_cache(maxsize=1024)
def _fixture(detail: str) -> Fixture:
    values = json.loads(detail)
    values |= {
        "state": State(values["state"]),
        "score": _score(values["score"]),
        "best_hand": values["best_hand"] and Hand(*values["best_hand"]),
        "delays": tuple(values["delays"]),
        "awaited": tuple(values["awaited"]),
        "pegged": tuple(pegged) if (pegged := values.get("pegged")) else None,
        "claims": tuple(claim and tuple(claim) for claim in values.get("claims", (None, None))),
    }
    return Fixture(**values)


def _correction(row: Row) -> Correction:
    fixture, before, after, *rest = json.loads(row["detail"])
    made_at, affected, undone = rest or (0, (), ())
    scores = _score(before), _score(after)
    return Correction(row["user_id"], row["name"], fixture, *scores, made_at, tuple(affected), tuple(undone))
