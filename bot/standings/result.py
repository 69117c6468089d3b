"""How a game came out, whether it was played here or reported from a real board."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from itertools import groupby
from typing import Any, NamedTuple

from bot.players.people import FORGOTTEN, Player
from bot.rules import Ending, Rules, Variant
from bot.runtime.errors import Refused
from bot.standings import verdicts
from bot.standings.entries import BestHand
from bot.standings.figures import best_hand, figures
from bot.standings.verdicts import Verdict
from bot.tables.model import Table
from db import Row

# The `person_id` of everyone whom the first release erased. It kept nothing to tell their results apart.
UNKNOWN = 0


class ResultSource(StrEnum):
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


@dataclass(frozen=True, slots=True)
class SeatResult:
    """What a game meant for one seat. A computer, a guest and someone who was erased have no `user_id`."""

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
    # Both are set once it is stored. Everything is added up by `person_id`, which may be `UNKNOWN`.
    player_id: int | None = None
    person_id: int | None = None
    erased: bool = False
    # The rating before and after, as stored.
    change: tuple[int, int] | None = None
    unpaid: Unpaid = Unpaid.NOTHING


@dataclass(frozen=True, slots=True)
class Result:
    """A game's result. Read back, it has no `SeatResult` for a computer, or for a seat erased in mid-game."""

    game_id: int
    guild_id: int
    source: ResultSource
    rules: Rules
    players: tuple[SeatResult, ...]
    winner: int | None
    ending: Ending
    rated: bool
    ended_at: float
    event: EventGame | None = None
    # These two are set when it is entered. A season's results count in order of position.
    season: int = 0
    position: int = 0
    voided: bool = False
    # Whether the game would be rated if all of its players had accounts.
    ratable: bool = False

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

    def on_side(self, side: int) -> list[SeatResult]:
        return [player for player in self.players if player.side == side]


def played(table: Table) -> Result:
    """The result of a finished table. One that a restore dealt again is no game of its event."""
    rules, ended = table.rules, verdicts.ended(table)
    players = []
    for number, seat in table.taken.items():
        side, verdict = rules.side_of(number), verdicts.verdict(table, number)
        own_play = seat.user_id is not None and not verdicts.stood_in(table, number)
        players.append(
            SeatResult(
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
        ResultSource.PLAYED,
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
    guild_id: int, rules: Rules, people: Sequence[Player], scores: Sequence[int], now: float
) -> Result:
    """The result of a game between two sides at a real board, not yet numbered. `people` are by seat."""
    check_scores(scores, rules.target)
    out = scores.index(rules.target)
    winner = 1 - out if rules.definition.first_out_loses else out
    seats = []
    for seat, player in enumerate(people):
        side = rules.side_of(seat)
        verdict, skunked = (Verdict.WIN, 0) if side == winner else (Verdict.LOSS, rules.skunks(scores[side]))
        seats.append(
            SeatResult(
                seat, side, player.user_id, player.name, scores[side], verdict, skunked, player_id=player.id
            )
        )
    return Result(
        0,
        guild_id,
        ResultSource.REPORTED,
        rules,
        tuple(seats),
        winner,
        Ending.PEGGED_OUT,
        bool(guild_id),
        now,
    )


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


def skunks_given(result: Result, player: SeatResult) -> int:
    return sum(map(bool, result.skunks)) if player.verdict is Verdict.WIN else 0


def to_row(result: Result, player: SeatResult, change: tuple[int, int] | None) -> dict[str, Any]:
    rules = result.rules
    return {
        "game_id": result.game_id,
        "seat": player.seat,
        "guild_id": result.guild_id,
        "season": result.season,
        "player_id": player.player_id,
        "ended_at": result.ended_at,
        "players": rules.players,
        "partners": rules.partners,
        "target": rules.target,
        "variant": rules.variant,
        "ratable": result.rated or result.ratable,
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
    """Results from their rows, in which each game's must be adjacent. `figures` are not read."""
    return [_result(list(seats)) for _, seats in groupby(rows, key=lambda row: row["game_id"])]


def _result(rows: list[Row]) -> Result:
    game = rows[0]
    # Only the winning side has a verdict other than a loss, unless the game had no winner.
    unbeaten = {row["side"] for row in rows if row["verdict"] != Verdict.LOSS}
    return Result(
        game["game_id"],
        game["guild_id"],
        ResultSource(game["source"]),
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
        bool(game["ratable"]),
    )


def _player(row: Row) -> SeatResult:
    hand = json.loads(row["hand"] or "null")
    return SeatResult(
        row["seat"],
        row["side"],
        row["user_id"],
        row["name"] or FORGOTTEN,
        row["score"],
        Verdict(row["verdict"]),
        row["skunked"],
        row["match_verdict"] and Verdict(row["match_verdict"]),
        hand=BestHand(*hand) if hand else None,
        player_id=row["player_id"],
        person_id=row["person_id"] or UNKNOWN,
        erased=bool(row["erased"]),
        change=None if row["rating_after"] is None else (row["rating_before"], row["rating_after"]),
        unpaid=Unpaid(row["unpaid"]),
    )
