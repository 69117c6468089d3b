"""The club's panel, and a season's table."""

from functools import partial

from discord import ButtonStyle

from bot.club import export
from bot.club.model import season_name
from bot.club.seasons import Season
from bot.club.ui.season_picture import ROWS, season_picture
from bot.club.ui.words import span
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of, turning
from bot.delivery.screen import Button, Buttons, Download, Picture, Screen
from bot.runtime.text import escape, lines, listed, plural
from bot.standings.ui.rows import ordinal

CLUB = Button("‹ Club", ButtonId("club-panel"))
_MOST_LEADERS = 3


def panel_screen(players: int, season: Season) -> Screen:
    return Screen(
        lines(
            "### Your club",
            f"{plural(players, 'player')} on the roster.",
            f"{season_name(season.number)} has {plural(len(season.days), 'night')}.",
            "" if season.days else "-# Start with **Enter cards**: their names make the roster.",
        ),
        Buttons(
            Button("Enter cards", ButtonId("club-cards"), ButtonStyle.primary),
            Button("Standings", ButtonId("club-table")),
        ),
        Buttons(Button("Players", ButtonId("club-players")), Button("Nights", ButtonId("club-nights"))),
        Buttons(Button("Past imports", ButtonId("club-imports"))),
    )


def season_screen(season: Season, club: str, reader: int, number: int = 0, *, organiser: bool) -> Screen:
    at, page = season.others.index(season.number), page_of(season.standings, number, ROWS)
    beside = [one for one in season.others[max(at - 1, 0) : at + 2] if one != season.number]
    seasons = Buttons(*(Button(season_name(one), ButtonId.of("club-table", season=one)) for one in beside))
    own = next((one for one in season.standings if one.player.user_id == reader), None)
    post = Button("Post here", ButtonId.of("club-post", season=season.number), ButtonStyle.primary)
    if not season.standings:
        return Screen(
            f"### {season_name(season.number)}\nIt has no cards yet. They come from a finished club night, "
            "or from an organiser's `/cribbage-club cards`.",
            seasons,
            Buttons(CLUB) if organiser else None,
        )
    return Screen(
        lines(
            _heading(season), f"You are {ordinal(own.place)}, with {own.total.entry.points}." if own else ""
        ),
        _picture(season, club, page.number),
        _download(season),
        Buttons(
            *turning(
                page.number, page.pages, lambda to: ButtonId.of("club-table", season=season.number, page=to)
            ),
            *([post] if organiser else []),
        ),
        seasons,
    )


def season_post(season: Season, club: str) -> Screen:
    label = "Latest table" if len(season.standings) <= ROWS else "Whole table"
    return Screen(
        _heading(season),
        _picture(season, club, 0),
        _download(season),
        Buttons(Button(label, ButtonId.of("club-season", season=season.number))),
    )


def _heading(season: Season) -> str:
    first = [one for one in season.standings if one.place == 1]
    who = (
        listed([escape(one.player.name) for one in first])
        if len(first) <= _MOST_LEADERS
        else f"{len(first)} players"
    )
    points = plural(first[0].total.entry.points, "club point")
    return f"### {season_name(season.number)}\nAt the top: **{who}**, with {points}."


def _picture(season: Season, club: str, number: int) -> Picture:
    page = page_of(season.standings, number, ROWS)
    parts = (
        f"{plural(len(season.days), 'night')}, {span(season.days[0], season.days[-1])}"
        if season.days
        else "",
        f"page {number + 1} of {page.pages}" if page.pages > 1 else "",
    )
    title, subtitle = (
        f"{season_name(season.number)}: {club}".removesuffix(": "),
        " · ".join(filter(None, parts)),
    )
    rows = "; ".join(f"{one.place}. {one.player.name} {one.total.entry.points}" for one in page.items)
    return Picture(
        partial(season_picture, title, subtitle, tuple(page.items)), f"The season's club points: {rows}"
    )


def _download(season: Season) -> Download:
    return Download(export.sheet(season), f"cribbage-season-{season.number}.csv")
