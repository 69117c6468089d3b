"""A club night's standings and podium."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from bot.delivery.screen import Block, Picture
from bot.events.formats import cards
from bot.events.formats.cards import Placing
from bot.events.formats.night import Night
from bot.events.model import Event
from bot.events.ui import words
from bot.events.ui.layout import EventLayout
from bot.events.ui.standings_picture import MOST_ROWS, StandingsRow, standings_picture
from bot.events.ui.words import Scene
from bot.pictures.lettering import drawable
from bot.runtime.text import lines, ordinal, plural

_PAGE_ROWS = 16
_KEY = "-# Game points/games won, then spread."
_SIGNS = {"playing": "🎴", "waiting": "⏳", "on a break": "☕", "done": "✅", "left": "🚪"}
_NIGHT = Night()


class NightLayout(EventLayout):
    def length(self, event: Event) -> str:
        return f"{plural(event.plan.games, 'game')} each"

    def how_to_enter(self, event: Event) -> str:
        return "You can also join late."

    def pages(self, event: Event) -> int:
        return max(1, ceil(len(_NIGHT.placings(event)) / _PAGE_ROWS))

    def page(self, scene: Scene, number: int) -> list[Block]:
        shown = _NIGHT.placings(scene.event)[number * _PAGE_ROWS :][:_PAGE_ROWS]
        return [lines(_rows(scene.event, shown))]

    def summary(self, scene: Scene, room: int) -> list[Block]:
        event, placings = scene.event, _NIGHT.placings(scene.event)
        more = f"-# And {len(placings) - room} more, under **Scorecard**." if len(placings) > room else ""
        return [lines(_rows(event, placings[:room]), more)]

    def around(self, scene: Scene, side: int, room: int) -> list[Block]:
        placings = _NIGHT.placings(scene.event)
        start = max(0, min(_row_of(placings, side) - room // 2, len(placings) - room))
        return [lines(_rows(scene.event, placings[start : start + room]))]

    def page_of(self, event: Event, side: int) -> int:
        return _row_of(_NIGHT.placings(event), side) // _PAGE_ROWS

    def podium(self, event: Event) -> list[Block]:
        placings, honours = _NIGHT.placings(event), _NIGHT.honours(event)
        if not placings:
            return ["No game counts."]
        medals = [
            f"{words.MEDALS[place]} **{words.side_name(event, side, 16)}** {card}"
            for place, side, card in placings[:5]
            if place in words.MEDALS
        ]
        slams = [event.entrant(honour.entrant) for honour in honours if honour.slam]
        earned = [event.entrant(honour.entrant) for honour in honours if honour.club_points]
        shown = placings[:MOST_ROWS]
        names = words.drawn_sides(event, [placing.side for placing in shown], 16)
        rows = tuple(StandingsRow(place, names[side], *card.figures) for place, side, card in shown)
        draw = partial(standings_picture, drawable(event.plan.name, _NIGHT.title), rows)
        alt = "; ".join(f"{place}. {words.plain_side(event, side)} {card}" for place, side, card in shown)
        return [
            lines(medals, _KEY, f"🏆 A grand slam for {words.people(event, slams, 3)}!" if slams else ""),
            Picture(draw, f"Standings: {alt}"),
            words.best_hand(event),
            f"-# Club points for {words.people(event, earned, 3)}." if earned else "",
        ]

    def totals(self, event: Event, side: int) -> str:
        card = cards.cards(event).get(side, cards.Scorecard())
        return f"{plural(card.points, 'game point')}, {plural(card.won, 'win')}, spread {card.spread:+}"

    def standing(self, event: Event, side: int) -> str:
        placings = _NIGHT.placings(event)
        own = next((placing for placing in placings if placing.side == side), None)
        return f"{ordinal(own.place)} of {len(placings)}" if own else "no games played"


def _row_of(placings: Sequence[Placing], side: int) -> int:
    return next((at for at, placing in enumerate(placings) if placing.side == side), 0)


def _rows(event: Event, placings: Sequence[Placing]) -> list[str]:
    """The rows of the standings, followed by a line that explains their figures and signs."""
    doing = {side: _doing(event, side, card.played) for _, side, card in placings}
    marks = {side: _SIGNS.get(what, what) for side, what in doing.items()}
    rows = [
        f"`{place}` **{words.side_name(event, side, 11)}** {card} {marks[side]}".strip()
        for place, side, card in placings
    ]
    signs = "".join(f" {sign}\u00a0{what}" for what, sign in _SIGNS.items() if what in doing.values())
    return [*rows, _KEY + signs]


def _doing(event: Event, side: int, played: int) -> str:
    entrant = event.entrant(side)
    if not event.open:
        return f"in {played}" if played < event.plan.games else ""
    if event.current(entrant):
        return "playing"
    if played >= entrant.games:
        return "done"
    return "left" if entrant.withdrawn else "on a break" if entrant.on_break else "waiting"
