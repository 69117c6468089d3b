"""The game that a person usually plays: what they last chose on the Play panel."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from bot.ai import Level
from db import Database, usual_games


class Term(NamedTuple):
    title: str
    # Each choice's name, and the options of `/cribbage start` that it stands for.
    choices: Mapping[str, Mapping[str, Any]]


# Buttons and stored choices count these from 1, so new ones go last. 0 leaves a term to the server.
TERMS = {
    "kind": Term(
        "Game",
        {
            "Two players": {"players": 2, "variant": "standard"},
            "Three players": {"players": 3, "variant": "standard"},
            "Four, in pairs": {"players": 4, "teams": True, "variant": "standard"},
            "Four, each alone": {"players": 4, "teams": False, "variant": "standard"},
            "Five-card": {"variant": "five-card"},
            "Lowball: first out loses": {"variant": "lowball"},
            "Captain's: one against two": {"variant": "captains"},
        },
    ),
    "target": Term("Length", {"To 121": {"target": 121}, "To 61": {"target": 61}}),
    "match": Term(
        "Match", {"One game": {"best_of": 1}, **{f"Best of {n}": {"best_of": n} for n in (3, 5, 7)}}
    ),
    "pace": Term("Pace", {"Live": {"pace": "live"}, "A day a turn": {"pace": "relaxed"}}),
    "counting": Term(
        "Counting",
        {
            "The bot counts": {"counting": "auto"},
            "Count your own": {"counting": "manual"},
            "Muggins": {"counting": "muggins"},
        },
    ),
}
# Buttons and stored choices count these from 0, so new ones go last. None means playing people.
OPPONENTS = (Level.BEGINNER, Level.EASY, Level.MEDIUM, Level.EXPERT, None)


class Usual(NamedTuple):
    """`against` is a place in `OPPONENTS`, and each term a place among its choices."""

    against: int = 0
    kind: int = 0
    target: int = 0
    match: int = 0
    pace: int = 0
    counting: int = 0
    # The id of the person who was challenged, if that was the choice.
    opponent: int = 0
    # And of the partner who was asked with them.
    partner: int = 0

    @classmethod
    def of(cls, numbers: Mapping[str, int]) -> Self:
        return cls(*(numbers.get(name, 0) for name in cls._fields))

    @property
    def computer(self) -> Level | None:
        return OPPONENTS[self.against % len(OPPONENTS)]

    @property
    def partner_check(self) -> int:
        """A small number that stands for the partner, or 0 if there is none."""
        return self.partner and self.partner % 97 + 1

    @property
    def terms(self) -> dict[str, Mapping[str, Any]]:
        """The choices that were made."""
        return {
            name: options
            for field, term in TERMS.items()
            for number, (name, options) in enumerate(term.choices.items(), 1)
            if number == getattr(self, field)
        }

    @property
    def options(self) -> dict[str, Any]:
        return {name: value for options in self.terms.values() for name, value in options.items()}


class UsualGames:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def of(self, user_id: int) -> Usual | None:
        stored = await usual_games.of_user(self._db, user_id)
        return Usual.of(json.loads(stored)) if stored else None

    async def remember(self, user_id: int, usual: Usual) -> None:
        async with self._db.transaction() as tx:
            await usual_games.save(tx, user_id, json.dumps(usual._asdict()))
