"""A deal's play and show, with as much detail and picture as a phone's screen has room for."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.delivery.height import height
from bot.delivery.screen import Block, Picture, Screen
from bot.rules import View
from bot.runtime.text import lines
from bot.tables.model import Table
from bot.tables.ui import words
from bot.tables.ui.commentary import Detail
from bot.tables.ui.picture import picture_within


def story(table: Table, view: View, rest: Sequence[Block], room: int, *, picture: bool = True) -> list[Block]:
    """The picture, play and show, fitted into `room` beside `rest`. Every card, count and call is kept. The
    picture is dropped first, unless it shows the winning peg."""
    said = words.commentary(table, view)
    play = lines(said.folded_pegging())
    room -= height([play, *rest])
    fallback: list[Block] = []
    for detail in Detail:
        show = lines(said.show(detail=detail))
        left = room - height([show])
        drawn: Picture | None = picture_within(table, view, left) if picture else None
        if drawn and not (fallback and detail is Detail.TOTALS):
            return [play, show, drawn]
        if left >= 0 and not fallback:
            fallback = [play, show]
            if not (picture and view.result):
                break
    return fallback or [play, show]


def fitted(table: Table, room: int, draw: Callable[[Table], Screen]) -> Screen:
    """The screen of a table. If long names would make it too tall, they are cut to a few letters."""
    screen = draw(table)
    if screen.pictures or height(screen.blocks) <= room:
        return screen
    seats = (seat and replace(seat, name=words.tag(seat)) for seat in table.seats)
    return draw(replace(table, seats=tuple(seats)))


def last_hand(table: Table, room: int, *, with_play: bool) -> str:
    """The previous hand's show, as fully as fits. It has the last count, or `with_play` the whole play."""
    said = words.commentary(table, view := table.view(deal=table.game.deal - 1))
    heading = f"**Hand {view.deal}'s show**, starter {view.starter}"
    # The first of these lines is the starter's, which may have pegged.
    _, *counts = said.folded_pegging()
    plays = [counts[-1], said.points_pegged()]
    if with_play:
        plays = [lines(said.heels(), counts), lines(said.cards_played(), said.points_pegged())]
    for play in plays:
        for detail in (Detail.SUMMED, Detail.TOTALS):
            if height([told := lines(heading, play, said.show(detail=detail))]) <= room:
                return told
    return told
