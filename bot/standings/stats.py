"""One person's stats in a server, or in their private games."""

import asyncio
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.players.people import FORGOTTEN
from bot.rules import Variant
from bot.standings.boards import BoardRow, listing_at, read_page
from bot.standings.days import CalendarDay
from bot.standings.entries import POOLS, BestHand, Board
from bot.standings.result import ResultSource
from db import Database, Row
from db.standings import results, rivalry
from db.standings.results import STANDARD_POOL

_RIVALS = 8
# In place of a season's number.
ALL_TIME = -1


class GameKind(StrEnum):
    """The kinds of game whose averages can be compared."""

    TWO = "two players"
    MORE = "three or four"
    FIVE_CARD = "five-card"
    LOWBALL = "lowball"


_FORMS = {Variant.FIVE_CARD: GameKind.FIVE_CARD, Variant.LOWBALL: GameKind.LOWBALL}


class Rival(NamedTuple):
    name: str
    wins: int
    losses: int


@dataclass(slots=True)
class SeasonSums:
    """The sums of a season's table games. Each `Counter` of games counts their verdicts."""

    games: int = 0
    # These two are of the standard pool.
    rated: Counter[str] = field(default_factory=Counter)
    unrated: Counter[str] = field(default_factory=Counter)
    five_card: Counter[str] = field(default_factory=Counter)
    matches: Counter[str] = field(default_factory=Counter)
    skunks: int = 0
    skunked: int = 0
    figures: defaultdict[GameKind, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # Before the first rated game of the standard pool, and after each.
    ratings: list[int] = field(default_factory=list)
    # The games of each other pool.
    pools: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    reported: Counter[str] = field(default_factory=Counter)
    # The best hand among the results that store one. Older results do not.
    best: BestHand | None = None


@dataclass(frozen=True, slots=True)
class Stats:
    season_number: int
    season: SeasonSums
    rivals: tuple[Rival, ...]
    # The person's row on each board where they have one.
    lines: dict[Board, BoardRow]
    # 0 for private games.
    guild_id: int = 0
    user_id: int = 0
    latest_season: int = 1
    # Their row on the rating board of each pool.
    ratings: dict[str, BoardRow] = field(default_factory=dict)


async def gather(
    db: Database, guild_id: int, today: CalendarDay | None, season: int, user_id: int, reader: int
) -> Stats:
    """The stats in a server, or in private games. The head to head against `reader` comes first."""

    async def own_line(board: Board, pool: str = STANDARD_POOL) -> BoardRow | None:
        listing = listing_at(guild_id, board, season, today, pool)
        return (await read_page(db, listing, reader=user_id, rows=1)).own

    latest = await results.season(db, guild_id)
    only = None if season == ALL_TIME else season
    summed = await asyncio.to_thread(_summed, await results.of_user(db, guild_id, only, user_id))
    if season == ALL_TIME:
        # Ratings start afresh each season, so there is no chart across seasons.
        summed.ratings.clear()
    rivals = await rivalry.most_met(db, guild_id, only, user_id, reader, _RIVALS)
    return Stats(
        season,
        summed,
        tuple(Rival(name or FORGOTTEN, wins, losses) for name, wins, losses in rivals),
        {board: line for board in Board if (line := await own_line(board))},
        guild_id,
        user_id,
        latest,
        {pool: line for pool in POOLS if (line := await own_line(Board.RATING, pool))},
    )


def _summed(rows: list[Row]) -> SeasonSums:
    season = SeasonSums(games=len(rows))
    for row in rows:
        verdict, pool = row["verdict"], row["pool"]
        form = _FORMS.get(row["variant"], GameKind.TWO if row["players"] == 2 else GameKind.MORE)
        if pool == STANDARD_POOL:
            (season.rated if row["rated"] else season.unrated)[verdict] += 1
        else:
            season.pools[pool][verdict] += 1
        if form is GameKind.FIVE_CARD:
            season.five_card[verdict] += 1
        if row["source"] == ResultSource.REPORTED:
            season.reported[verdict] += 1
        if row["match_verdict"]:
            season.matches[row["match_verdict"]] += 1
        season.skunks += row["skunks"]
        season.skunked += bool(row["skunked"])
        if row["source"] == ResultSource.PLAYED:
            season.figures[form].update(json.loads(row["figures"]))
        if (hand := json.loads(row["hand"] or "null")) and (not season.best or hand[0] > season.best.points):
            season.best = BestHand(*hand)
        if row["rating_after"] is not None and pool == STANDARD_POOL:
            season.ratings += (
                [row["rating_after"]] if season.ratings else [row["rating_before"], row["rating_after"]]
            )
    return season
