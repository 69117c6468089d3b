"""A deal's play and show, with as much detail and picture as a phone's screen has room for."""

from collections.abc import Sequence

from bot.delivery.height import height
from bot.delivery.screen import Block, Picture
from bot.rules import View
from bot.runtime.text import lines
from bot.tables.model import Table
from bot.tables.ui import words
from bot.tables.ui.commentary import Detail
from bot.tables.ui.picture import picture_within


def story(table: Table, view: View, rest: Sequence[Block], room: int, *, picture: bool = True) -> list[Block]:
    """Every card, count and call is kept. The picture gives way first, except to show the winning peg.

    `rest` is whatever else the message must hold.
    """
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
