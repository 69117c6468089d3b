"""How an event is stored. The names here are a file format: keep each, and give a new one a default."""

import json
from functools import lru_cache
from typing import Any

from bot.events.formats import cards
from bot.events.model import (
    Basis,
    BoardReport,
    DuplicateHand,
    Entrant,
    Event,
    EventKind,
    EventPlan,
    Fixture,
    FixtureCorrection,
    FixtureState,
    GameScore,
    MatchClock,
    Stage,
    StopReason,
)
from bot.players.people import FORGOTTEN
from bot.rules import Rules
from bot.standings.entries import BestHand
from bot.tables.setup import dump_setup, load_setup
from db import Row
from db.events import Parts

_COLUMNS = "id guild_id channel_id thread_id stage starts_at overdue_on due_on version"
_FIXTURE_COLUMNS = "number dealer round extra state game_id ended_at undone voided_after voided_by"
# The keys of each JSON column.
_EVENT = """tag seed active_on closes_on spent started_at ended_at season stopped reopened revised_at
            revised_for calendar_shows message_id scheduled_id call_id podium_id roll_id next_id"""
_PLAN = "kind name games real_boards repeats zone first_at night_id from_season every"
_ENTRANT = """withdrawn removed left_out partner seed games missed_in_a_row on_break breaks_taken free_on
              promoted displaced added by_lot out_from"""
_REPORT = "absent absent_on reported claims disputed unconfirmed"
_CLOCK = "paired_on delays awaited awaited_on"
_DUPLICATE = "thrown pegged"
# A correction is a list of these, in this order.
_CORRECTION = "fixture before after made_at affected undone"


def event_row(event: Event) -> dict[str, Any]:
    plan = _values(event.plan, _PLAN) | {"setup": dump_setup(event.plan.setup)}
    return _values(event, _COLUMNS) | {"plan": _dump(plan), "detail": _dump(_values(event, _EVENT))}


def entrant_row(entrant: Entrant) -> dict[str, Any]:
    detail = _dump(_values(entrant, _ENTRANT))
    return {"number": entrant.number, "player_id": entrant.player_id, "detail": detail}


def fixture_row(fixture: Fixture) -> dict[str, Any]:
    """A fixture as a row. Only the parts of its score that cannot be worked out again are stored."""
    score = fixture.score
    given = score is not None and score.basis in (Basis.FORFEIT, Basis.WALKOVER)
    return _values(fixture, _FIXTURE_COLUMNS) | {
        "first_side": fixture.first,
        "second_side": fixture.second,
        "basis": score and score.basis,
        "awarded_to": score.winner if score and given else None,
        "first_points": score and score.points[0],
        "second_points": score and score.points[1],
        "report": _dump_changed(fixture.report, BoardReport(), _REPORT),
        "clock": _dump_changed(fixture.clock, MatchClock(), _CLOCK),
        "duplicate": _dump_changed(fixture.duplicate, DuplicateHand(), _DUPLICATE),
    }


def correction_row(number: int, made: FixtureCorrection) -> dict[str, Any]:
    detail = _dump(list(_values(made, _CORRECTION).values()))
    return {"number": number, "user_id": made.user_id, "name": made.name, "detail": detail}


def load_event(row: Row, parts: Parts) -> Event:
    values = _load(row["detail"]) | {column: row[column] for column in _COLUMNS.split()}
    plan, stopped = load_plan(row["plan"]), values["stopped"] and StopReason(values["stopped"])
    values |= {"stage": Stage(row["stage"]), "stopped": stopped}
    return Event(
        **values,
        plan=plan,
        entrants=tuple(map(_entrant, parts.entrants)),
        fixtures=tuple(_fixture(fixture, plan.setup.rules) for fixture in parts.fixtures),
        corrections=tuple(map(_correction, parts.corrections)),
        organisers=tuple(parts.organisers),
    )


def load_plan(text: str) -> EventPlan:
    values = _load(text)
    values |= {"kind": EventKind(values["kind"]), "setup": load_setup(values["setup"])}
    return EventPlan(**values)


def _entrant(row: Row) -> Entrant:
    return Entrant(
        row["number"],
        row["roster_name"] or row["account_name"] or FORGOTTEN,
        row["user_id"],
        guest=not (row["user_id"] or row["erased"]),
        player_id=row["player_id"],
        person_id=row["person_id"],
        **_load(row["detail"]),
    )


# Cached, because a large night is read again after every game and few of its fixtures have changed.
@lru_cache(maxsize=1024)
def _fixture(row: Row, rules: Rules) -> Fixture:
    hands = json.loads(row["hands"])
    return Fixture(
        row["number"],
        row["first_side"],
        row["second_side"],
        row["dealer"],
        row["round"],
        bool(row["extra"]),
        FixtureState(row["state"]),
        row["game_id"],
        _score(row, rules),
        row["ended_at"],
        bool(row["undone"]),
        row["voided_after"],
        row["voided_by"],
        BoardReport(**_load(row["report"])),
        MatchClock(**_load(row["clock"])),
        DuplicateHand(**_load(row["duplicate"])),
        tuple((seat, BestHand(*hand)) for seat, hand in hands if hand),
    )


def _score(row: Row, rules: Rules) -> GameScore | None:
    points = row["first_score"], row["second_score"]
    match row["basis"]:
        case None:
            return None
        case Basis.WALKOVER:
            return GameScore(Basis.WALKOVER, row["awarded_to"])
        case Basis.FORFEIT:
            return cards.forfeited(rules, row["awarded_to"], points)
    return cards.played_out(rules, Basis(row["basis"]), points)


def _correction(row: Row) -> FixtureCorrection:
    values = dict(zip(_CORRECTION.split(), _tuples(json.loads(row["detail"])), strict=False))
    for name in ("before", "after"):
        values[name] = values[name] and GameScore(Basis(values[name][0]), *values[name][1:])
    return FixtureCorrection(row["user_id"], row["name"], **values)


def _values(part: object, names: str) -> dict[str, Any]:
    return {name: getattr(part, name) for name in names.split()}


def _dump_changed(part: object, blank: object, names: str) -> str:
    return _dump(
        {name: value for name, value in _values(part, names).items() if value != getattr(blank, name)}
    )


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _load(text: str) -> dict[str, Any]:
    return {name: _tuples(value) for name, value in json.loads(text).items()}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
