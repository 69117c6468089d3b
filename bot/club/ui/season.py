"""The club's panel, and a season's table."""

from functools import partial

from discord import ButtonStyle

from bot.club import export
from bot.club.model import season_name
from bot.club.seasons import Season
from bot.club.ui.season_picture import ROWS, season_picture
from bot.club.ui.words import page_buttons, span
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of
from bot.delivery.screen import Button, Buttons, Download, Picture, Screen
from bot.runtime.text import escape, lines, listed, ordinal, plural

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


def season_screen(season: Season, club: str, reader: int, number: int, *, organiser: bool) -> Screen:
    at, page = season.others.index(season.number), page_of(season.standings, number, ROWS)
    beside = [other for other in season.others[max(at - 1, 0) : at + 2] if other != season.number]
    seasons = [Button(season_name(other), ButtonId.of("club-table", season=other)) for other in beside]
    if not season.standings:
        return Screen(
            f"### {season_name(season.number)}\nIt has no cards yet. They come from a finished club night, "
            "or from an organiser's `/cribbage-club cards`.",
            Buttons(*seasons),
            Buttons(CLUB) if organiser else None,
        )
    own = next((row for row in season.standings if row.player.user_id == reader), None)
    you = f"You are {ordinal(own.place)}, with {own.total.entry.points}." if own else ""
    buttons = page_buttons(page, "table", season=season.number)
    if organiser:
        post = ButtonId.of("club-post", season=season.number)
        buttons.append(Button("Post here", post, ButtonStyle.primary))
    picture = _picture(season, club, page.number)
    return Screen(
        lines(_heading(season), you), picture, _download(season), Buttons(*buttons), Buttons(*seasons)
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
    leaders = [escape(row.player.name) for row in season.standings if row.place == 1]
    who = listed(leaders) if len(leaders) <= _MOST_LEADERS else f"{len(leaders)} players"
    points = plural(season.standings[0].total.entry.points, "club point")
    return f"### {season_name(season.number)}\nAt the top: **{who}**, with {points}."


def _picture(season: Season, club: str, number: int) -> Picture:
    page, details = page_of(season.standings, number, ROWS), []
    if season.days:
        details.append(f"{plural(len(season.days), 'night')}, {span(season.days[0], season.days[-1])}")
    if page.pages > 1:
        details.append(f"page {number + 1} of {page.pages}")
    title = f"{season_name(season.number)}: {club}".removesuffix(": ")
    draw = partial(season_picture, title, " · ".join(details), tuple(page.items))
    rows = "; ".join(f"{row.place}. {row.player.name} {row.total.entry.points}" for row in page.items)
    return Picture(draw, f"The season's club points: {rows}")


def _download(season: Season) -> Download:
    return Download(export.sheet(season), f"cribbage-season-{season.number}.csv")
