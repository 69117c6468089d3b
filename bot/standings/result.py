"""How a game came out, whether it was played here or reported from a real board."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from itertools import groupby
from typing import Any, NamedTuple

from bot.players.people import FORGOTTEN, Person
from bot.rules import Ending, Rules, Variant
from bot.runtime.errors import Refused
from bot.standings import verdicts
from bot.standings.entries import BestHand
from bot.standings.figures import best_hand, figures
from bot.standings.verdicts import Verdict
from bot.tables.model import Table
from db import Row

GUEST = "Guest"
# The alias of everyone who was erased before each had their own. Their skill at the time is not known.
UNKNOWN = 0


class Source(StrEnum):
    PLAYED = "played"
    REPORTED = "reported"


class Unpaid(IntEnum):
    """What a winner was not credited with, because the same opponent had forfeited to them before."""

    NOTHING = 0
    GAME = 1
    MATCH = 2


class EventGame(NamedTuple):
    event_id: int
    number: int


class Guest(NamedTuple):
    """Someone at a real board who has no Discord account. Only their event stores the name."""

    name: str


@dataclass(frozen=True, slots=True)
class Player:
    """One seat. A computer, a guest and a forgotten person have no `user_id`."""

    seat: int
    side: int
    user_id: int | None
    name: str
    score: int
    verdict: Verdict
    # 1, or 2 for a double skunk.
    skunked: int = 0
    match_verdict: Verdict | None = None
    figures: Mapping[str, int] = field(default_factory=dict)
    hand: BestHand | None = None
    # Set for a forgotten person: negative, or `UNKNOWN`.
    alias: int | None = None
    # The rating before and after, as stored.
    change: tuple[int, int] | None = None
    unpaid: Unpaid = Unpaid.NOTHING

    @property
    def who(self) -> int | None:
        """What joins this player's results: an id or an alias."""
        return self.user_id or self.alias


@dataclass(frozen=True, slots=True)
class Result:
    """One that is read back has no `Player` for a computer, or for a seat that was erased in mid-game."""

    game_id: int
    guild_id: int
    source: Source
    rules: Rules
    players: tuple[Player, ...]
    winner: int | None
    ending: Ending
    rated: bool
    ended_at: float
    event: EventGame | None = None
    # These two are set when it is entered. A season's results count in order of position.
    season: int = 0
    position: int = 0
    voided: bool = False

    @property
    def pool(self) -> str:
        return self.rules.definition.pool

    @property
    def scores(self) -> tuple[int, ...]:
        by_side = {player.side: player.score for player in self.players}
        return tuple(by_side.get(side, 0) for side in range(self.rules.sides))

    @property
    def skunks(self) -> tuple[int, ...]:
        by_side = {player.side: player.skunked for player in self.players}
        return tuple(by_side.get(side, 0) for side in range(self.rules.sides))

    def on_side(self, side: int) -> list[Player]:
        return [player for player in self.players if player.side == side]


def played(table: Table) -> Result:
    """The result of a finished table. One that a restore dealt again is no game of its event."""
    rules, ended = table.rules, verdicts.ended(table)
    players = []
    for number, seat in table.taken.items():
        side, verdict = rules.side_of(number), verdicts.verdict(table, number)
        own_play = seat.user_id is not None and not verdicts.stood_in(table, number)
        players.append(
            Player(
                number,
                side,
                seat.user_id,
                seat.name,
                table.game.scores[side],
                verdict,
                ended.skunks[side],
                verdicts.match_verdict(table, number, verdict),
                figures(table.game, number) if own_play else {},
                best_hand(table.game, number) if own_play else None,
            )
        )
    return Result(
        table.id,
        table.guild_id,
        Source.PLAYED,
        rules,
        tuple(players),
        ended.winner,
        ended.ending,
        table.rated,
        table.ended_at or 0,
        EventGame(table.origin.event_id, table.origin.number)
        if table.origin and not table.restored
        else None,
    )


def reported(
    guild_id: int, rules: Rules, people: Sequence[Person | Guest], scores: Sequence[int], now: float
) -> Result:
    """The result of a game between two sides at a real board, not yet numbered. `people` are by seat."""
    check_scores(scores, rules.target)
    out = scores.index(rules.target)
    winner = 1 - out if rules.definition.first_out_loses else out
    players = []
    for seat, person in enumerate(people):
        side, user_id = rules.side_of(seat), person.id if isinstance(person, Person) else None
        verdict, skunked = (Verdict.WIN, 0) if side == winner else (Verdict.LOSS, rules.skunks(scores[side]))
        players.append(Player(seat, side, user_id, person.name, scores[side], verdict, skunked))
    rated = bool(guild_id) and all(player.user_id for player in players)
    return Result(0, guild_id, Source.REPORTED, rules, tuple(players), winner, Ending.PEGGED_OUT, rated, now)


def check_scores(scores: Sequence[int], target: int) -> None:
    """Raises `Refused` unless a game to this target could end so."""
    low, high = sorted(scores)
    if low < 0:
        raise Refused("A score cannot be less than 0. Give the hole that each side's front peg was in.")
    if low == high:
        raise Refused(f"Cribbage has no ties. Give {target} for the winner, and the loser's score.")
    if high != target:
        raise Refused(
            f"A game to {target} cannot end {high}–{low}: the winner's peg stops at {target}. "
            f"Give {target} for the winner, and the loser's score."
        )


def skunks_given(result: Result, player: Player) -> int:
    return sum(map(bool, result.skunks)) if player.verdict is Verdict.WIN else 0


def to_row(result: Result, player: Player, change: tuple[int, int] | None) -> dict[str, Any]:
    rules = result.rules
    return {
        "game_id": result.game_id,
        "seat": player.seat,
        "guild_id": result.guild_id,
        "season": result.season,
        "user_id": player.user_id,
        "alias": player.alias,
        "ended_at": result.ended_at,
        "players": rules.players,
        "partners": rules.partners,
        "target": rules.target,
        "variant": rules.variant,
        "rated": result.rated,
        "ending": result.ending,
        "side": player.side,
        "score": player.score,
        "verdict": player.verdict,
        "match_verdict": player.match_verdict,
        "skunks": skunks_given(result, player),
        "skunked": player.skunked,
        "rating_before": change and change[0],
        "rating_after": change and change[1],
        "figures": json.dumps(player.figures, separators=(",", ":")),
        "source": result.source,
        "pool": result.pool,
        "position": result.position,
        "event_id": result.event and result.event.event_id,
        "event_number": result.event and result.event.number,
        "unpaid": int(player.unpaid),
        "hand": json.dumps(player.hand),
    }


def from_rows(rows: Sequence[Row]) -> list[Result]:
    """Rows of one game must be together. The figures are left out: stats sum them from the rows."""
    return [_result(list(seats)) for _, seats in groupby(rows, key=lambda row: row["game_id"])]


def name_in(row: Row) -> str:
    return str(row["name"] or (GUEST if row["user_id"] is None and row["alias"] is None else FORGOTTEN))


def _result(rows: list[Row]) -> Result:
    game = rows[0]
    # Only the winning side has a verdict other than a loss, unless the game had no winner.
    unbeaten = {row["side"] for row in rows if row["verdict"] != Verdict.LOSS}
    return Result(
        game["game_id"],
        game["guild_id"],
        Source(game["source"]),
        Rules(game["players"], bool(game["partners"]), game["target"], Variant(game["variant"])),
        tuple(map(_player, rows)),
        unbeaten.pop() if len(unbeaten) == 1 else None,
        Ending(game["ending"]),
        bool(game["rated"]),
        game["ended_at"],
        None if game["event_id"] is None else EventGame(game["event_id"], game["event_number"]),
        game["season"],
        game["position"],
        bool(game["voided"]),
    )


def _player(row: Row) -> Player:
    hand = json.loads(row["hand"] or "null")
    return Player(
        row["seat"],
        row["side"],
        row["user_id"],
        name_in(row),
        row["score"],
        Verdict(row["verdict"]),
        row["skunked"],
        row["match_verdict"] and Verdict(row["match_verdict"]),
        hand=BestHand(*hand) if hand else None,
        alias=row["alias"],
        change=None if row["rating_after"] is None else (row["rating_before"], row["rating_after"]),
        unpaid=Unpaid(row["unpaid"]),
    )
