"""Hands: a game's hands, one to a page. They are drawn from a spectator's view, whoever reads them."""

from functools import partial

from bot.delivery.height import PRIVATE_ROOM
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import Block, Button, Buttons, Screen
from bot.runtime.errors import Refused
from bot.runtime.text import lines
from bot.tables.model import Status, Table
from bot.tables.ui import words
from bot.tables.ui.story import fitted, story


def hands_screen(table: Table, deal: int, next_game: Table | None) -> Screen:
    """Deal 0 is the last hand that was finished. The pages run on through the games of a match."""
    if not table.game.deal:
        raise Refused(f"No hand was dealt in game {table.id}.")
    deal = min(deal or max(words.hands_finished(table), 1), table.game.deal)
    return fitted(table, PRIVATE_ROOM, partial(_hand, deal=deal, next_game=next_game))


def _hand(table: Table, deal: int, next_game: Table | None) -> Screen:
    view, last = table.view(deal=deal), table.game.deal
    said = words.commentary(table, view)
    heading = lines(
        f"### Hand {deal} of {last}",
        f"-# Game {table.id} · {said.names[view.dealer]}'s crib",
        [f"-# {line}" for line in said.cut()] if deal == 1 else "",
    )
    going_on = deal > words.hands_finished(table)
    turns = []
    if deal > 1:
        turns.append(_page("‹ Previous", table.id, deal - 1))
    elif table.follows and table.continues_match:
        turns.append(_page("‹ Last game", table.follows, 0))
    if deal < last:
        turns.append(_page("Next ›", table.id, deal + 1))
    elif next_game and next_game.takes_over and next_game.game.deal:
        turns.append(_page("Next game ›", next_game.id, 1))
    others = [_page("« First", table.id, 1)] if deal > 2 else []
    others += words.explain(table, view)
    if not table.sealed:
        review = Button("Review", ButtonId("review", table.id))
        others.append(review if table.status is Status.FINISHED else words.seal_button(table))
    rest: list[Block] = [
        lines(said.scores(), said.result(), "-# This hand is still being played." if going_on else ""),
        *button_rows(others),
        Buttons(*turns),
    ]
    return Screen(heading, *story(table, view, [heading, *rest], PRIVATE_ROOM), *rest, secret=True)


def _page(label: str, game_id: int, deal: int) -> Button:
    return Button(label, ButtonId.of("hands", game=game_id, deal=deal, page=1))
