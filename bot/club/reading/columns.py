"""The headings that clubs put over their columns."""

import re
from collections.abc import Sequence

# Each field's headings, surest first: beside `Game points`, a column of `Points` may be club points.
_HEADINGS = {
    "date": "date nightdate gamedate playdate dateplayed eventdate meetingdate playedon dt night day week",
    "name": "playername fullname name membername player member names players who",
    "first": "firstname first givenname forename fname",
    "last": "lastname last surname familyname lname",
    "points": "gamepoints gamepts gamepoint gamespoints gmpts gpts gp points pts totalpoints",
    "won": "gameswon gamewins gamewon gw won wins win w",
    "spread": "spread spreadpoints spreadpts netspread pointspread netpoints net +- plusminus sp spr "
    "sprd diff margin",
    "games": "gamesplayed games played gms g",
    "plus": "pluspoints plusspread pluspts plus +",
    "minus": "minuspoints minusspread minuspts minus -",
    "card": "card scorecard result score",
    "nights": "nights nightsplayed weeks weeksplayed",
}
_FIELDS = {
    heading: (field, rank)
    for field, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split())
}
_WANTED = {"name": "Name", "points": "GamePoints", "won": "GamesWon", "spread": "Spread"}

# The place of each field's column.
Columns = dict[str, int]


def find_columns(row: Sequence[str]) -> Columns:
    """Nothing unless the row is a header."""
    found = sorted(
        ((*_FIELDS[heading], at) for at, cell in enumerate(row) if (heading := _plain(cell)) in _FIELDS),
        reverse=True,
    )
    columns = {field: at for field, _, at in found}
    if "games" in columns and "won" not in columns and _plain(row[columns["games"]]) == "games":
        columns["won"] = columns.pop("games")
    return columns if len(missing(columns)) < 3 and len(columns) > 1 else {}


def missing(columns: Columns) -> list[str]:
    """The headings that a header still needs."""
    has = set(columns)
    has |= {"name"} if "first" in has or "last" in has else set()
    has |= {"spread"} if {"plus", "minus"} <= has else set()
    has |= {"points", "won", "spread"} if "card" in has and not has & {"points", "won"} else set()
    return [heading for field, heading in _WANTED.items() if field not in has]


def _plain(cell: str) -> str:
    cell = re.sub(r"(?<=[a-z]) *[(\[].*", "", cell[:40].casefold().replace("±", "+-").replace("−", "-"))
    return re.sub("[^a-z]", "", cell) or re.sub("[^-+0-9]", "", cell)
