"""One person's record in a server."""

import asyncio
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.rules import Variant
from bot.services.daily.day import Day
from bot.services.daily.scorer import listing_of, streak_of
from bot.services.daily.square import Totals
from bot.services.standings.boards import Line, read_page
from bot.services.standings.entries import Board
from db import Database, Row, results, squares
from db.standings import Listing

_RIVALS = 5
_RECENT_DAILIES = 7


class Form(StrEnum):
    """The kinds of game whose averages can be compared."""

    TWO = "two players"
    MORE = "three or four"
    FIVE_CARD = "five-card"


class Rival(NamedTuple):
    name: str
    wins: int
    losses: int


@dataclass(slots=True)
class Season:
    """The sums of a season's table games. Each record counts verdicts."""

    games: int = 0
    rated: Counter[str] = field(default_factory=Counter)
    unrated: Counter[str] = field(default_factory=Counter)
    five_card: Counter[str] = field(default_factory=Counter)
    matches: Counter[str] = field(default_factory=Counter)
    skunks: int = 0
    skunked: int = 0
    figures: defaultdict[Form, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # Before the first rated game, and after each.
    ratings: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Stats:
    season_number: int
    season: Season
    rivals: tuple[Rival, ...]
    # The person's row on each board where they have one.
    lines: dict[Board, Line]
    dailies: Totals
    recent_dailies: tuple[int, ...]
    longest_streak: int
    practice: Totals


async def gather(db: Database, today: Day, season: int, user_id: int, reader: int) -> Stats:
    """The head to head against `reader` comes first. Practice is shown only at its player's wish."""
    guild_id, lines = today.guild_id, {}
    for board in Board:
        listing = Listing(guild_id, board, season) if board.seasonal else listing_of(today, board)
        if own := (await read_page(db, listing, reader=user_id, rows=1)).own:
            lines[board] = own
    finishes = await squares.finishes(db, guild_id, user_id)
    scores = [row["score"] for row in finishes]
    practice = await squares.practice(db, user_id) if reader == user_id else None
    rivals = await results.head_to_head(db, guild_id, season, user_id, reader, _RIVALS)
    return Stats(
        season,
        await asyncio.to_thread(_summed, await results.of_user(db, guild_id, season, user_id)),
        tuple(Rival(*row) for row in rivals),
        lines,
        Totals.of(scores),
        tuple(scores[-_RECENT_DAILIES:]),
        streak_of(finishes).longest,
        Totals(*practice or ()),
    )


def _summed(rows: list[Row]) -> Season:
    season = Season(games=len(rows))
    for row in rows:
        (season.rated if row["rated"] else season.unrated)[row["verdict"]] += 1
        form = Form.TWO if row["players"] == 2 else Form.MORE
        if row["variant"] == Variant.FIVE_CARD:
            form = Form.FIVE_CARD
            season.five_card[row["verdict"]] += 1
        if row["match_verdict"]:
            season.matches[row["match_verdict"]] += 1
        season.skunks += row["skunks"]
        season.skunked += bool(row["skunked"])
        season.figures[form].update(json.loads(row["figures"]))
        if row["rating_after"] is not None:
            season.ratings += (
                [row["rating_after"]] if season.ratings else [row["rating_before"], row["rating_after"]]
            )
    return season
