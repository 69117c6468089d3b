"""A club night's standings and podium."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from bot.services.tournaments.cards import Placing
from bot.services.tournaments.model import State, Tournament
from bot.services.tournaments.night import Night
from bot.ui.delivery.screen import Block, Picture
from bot.ui.pictures.event_standings import MOST_ROWS, StandingsRow, standings_picture
from bot.ui.pictures.lettering import drawable
from bot.ui.screens.events import words
from bot.ui.screens.events.layout import Layout
from bot.ui.screens.events.words import Scene
from bot.ui.screens.table.words import lines
from bot.ui.text import plural

_POST_ROWS = 10
_PAGE_ROWS = 16
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_KEY = "-# Game points/games won, then spread."
_NIGHT = Night()


class NightLayout(Layout):
    def length(self, event: Tournament) -> str:
        return f"{plural(event.plan.games, 'game')} each"

    def how_to_enter(self, event: Tournament) -> str:
        return "You can also join late."

    def pages(self, event: Tournament) -> int:
        return max(1, ceil(len(_NIGHT.placings(event)) / _PAGE_ROWS))

    def page(self, scene: Scene, number: int) -> list[Block]:
        shown = _NIGHT.placings(scene.event)[number * _PAGE_ROWS :][:_PAGE_ROWS]
        return [lines(_rows(scene.event, shown), _KEY)]

    def summary(self, scene: Scene) -> list[Block]:
        event, placings = scene.event, _NIGHT.placings(scene.event)
        more = len(placings) - _POST_ROWS
        played = sum(fixture.state is State.DONE for fixture in event.fixtures)
        return [
            lines(
                _rows(event, placings[:_POST_ROWS]),
                f"…and {more} more, under **Scorecard**." if more > 0 else "",
                f"{_KEY} {plural(played, 'game')} played.",
            )
        ]

    def around(self, scene: Scene, side: int, room: int) -> list[Block]:
        placings = _NIGHT.placings(scene.event)
        start = max(0, min(_row_of(placings, side) - room // 2, len(placings) - room))
        return [lines(_rows(scene.event, placings[start : start + room]))]

    def page_of(self, event: Tournament, side: int) -> int:
        return _row_of(_NIGHT.placings(event), side) // _PAGE_ROWS

    def podium(self, event: Tournament) -> list[Block]:
        placings, honours = _NIGHT.placings(event), _NIGHT.honours(event)
        if not placings:
            return ["No game counts."]
        top = [one for one in placings if one.place in _MEDALS][:5]
        slams = [event.entrant(honour.entrant) for honour in honours if honour.slam]
        earned = sum(bool(honour.club_points) for honour in honours)
        shown = placings[:MOST_ROWS]
        names = words.drawn_sides(event, [one.side for one in shown], 16)
        rows = tuple(StandingsRow(place, names[side], *card[:3]) for place, side, card in shown)
        alt = "; ".join(f"{place}. {words.plain_side(event, side)} {card}" for place, side, card in shown)
        return [
            lines(
                [
                    f"{_MEDALS[place]} **{words.side_name(event, side, 16)}** {card}"
                    for place, side, card in top
                ],
                f"🏆 A grand slam for {words.people(slams, 3)}!" if slams else "",
            ),
            Picture(
                partial(standings_picture, drawable(event.plan.name, _NIGHT.title), rows), f"Standings: {alt}"
            ),
            words.best_hand(event),
            f"-# {plural(earned, 'card')} earned club points: see `/cribbage leaderboard board:club`.",
        ]

    def standing(self, event: Tournament, side: int) -> str:
        placings = _NIGHT.placings(event)
        own = next((one for one in placings if one.side == side), None)
        return f"{words.ordinal(own.place)} of {len(placings)}, with {own.card}" if own else "no games played"


def _row_of(placings: Sequence[Placing], side: int) -> int:
    return next((at for at, placing in enumerate(placings) if placing.side == side), 0)


def _rows(event: Tournament, placings: Sequence[Placing]) -> list[str]:
    return [
        f"`{place}` **{words.side_name(event, side, 10)}** {card}{_doing(event, side, card.played)}"
        for place, side, card in placings
    ]


def _doing(event: Tournament, side: int, played: int) -> str:
    entrant = event.entrant(side)
    if not event.open:
        return f" · {plural(played, 'game')}" if played < event.plan.games else ""
    if fixture := event.current(entrant):
        return f" · v {words.side_name(event, other, 8) if (other := fixture.opponent_of(side)) else '🤖'}"
    if played >= entrant.games:
        return " · done"
    return " · left" if entrant.withdrawn else " · break" if entrant.on_break else " · waiting"
