"""Changing a seat's Play ahead. Like a move, each change takes a table and a seat."""

from dataclasses import replace

from bot.rules import Phase
from bot.runtime.errors import Refused
from bot.tables.ahead import PlayAhead
from bot.tables.model import Status, Table
from bot.tables.moves import dealt_card
from bot.tables.setup import Pace


def may_change(table: Table, seat: int) -> bool:
    """Whether this player has discarded, has a choice of cards left, and is waiting for another person."""
    game = table.game
    return (
        table.setup.pace is Pace.RELAXED
        and _in_use(table, seat)
        and seat not in game.waiting
        and bool(table.awaited)
        and len(game.held[seat]) > 1
    )


def may_score_first(table: Table) -> bool:
    """Whether Play ahead may choose a card that scores. In lowball nobody wants the points."""
    return not table.rules.definition.first_out_loses


def begin(table: Table, seat: int, seen: int) -> Table:
    """Open Play ahead. `seen` is how many events the hand's log had when the button was drawn."""
    return _with(table, seat, _current(table, seat, seen))


def set_card(table: Table, seat: int, seen: int, slot: int, *, wanted: bool) -> Table:
    """Put a card last in the order, or take it out. `slot` is its place in the dealt hand."""
    ahead, card = _current(table, seat, seen), dealt_card(table, seat, slot)
    if card not in table.game.held[seat]:
        raise Refused("That card has left your hand.")
    if wanted == (card in ahead.order):
        return _with(table, seat, ahead)
    order = (*ahead.order, card) if wanted else tuple(other for other in ahead.order if other != card)
    return _with(table, seat, replace(ahead, order=order))


def set_score_first(table: Table, seat: int, seen: int, *, wanted: bool) -> Table:
    ahead = _current(table, seat, seen)
    return _with(table, seat, replace(ahead, score_first=wanted and may_score_first(table)))


def set_asking(table: Table, seat: int, seen: int, *, wanted: bool) -> Table:
    return _with(table, seat, replace(_current(table, seat, seen), ask_if_they_score=wanted))


def cancel(table: Table, seat: int, seen: int) -> Table:
    """Clear the seat's choices. Even an old button may do this, since it plays no card. An empty `PlayAhead`
    is kept if cards were played since the button was drawn, so the hand can list them."""
    ahead = table.seat(seat).ahead
    emptied = ahead and PlayAhead(max(seen, ahead.seen))
    return _with(table, seat, emptied if emptied and emptied.played(table.view(seat)) else None)


def without_spent(table: Table) -> Table:
    """The table with no Play ahead for a hand that is played out, or for a seat that its person has left."""
    for number, seat in table.taken.items():
        if seat.ahead and not _in_use(table, number):
            table = _with(table, number, None)
    return table


def _in_use(table: Table, seat: int) -> bool:
    game = table.game
    return (
        table.status is Status.PLAYING
        and game.phase in (Phase.DISCARD, Phase.PLAY)
        and bool(game.discards[seat])
        and not table.seat(seat).automatic
    )


def _current(table: Table, seat: int, seen: int) -> PlayAhead:
    """The seat's choices so far, as of now. Raises `Refused` if they cannot be changed."""
    game = table.game
    if seat in game.waiting:
        raise Refused("It is your move now, so that tap did nothing.")
    if seen != len(game.log):
        raise Refused("Play has moved on, so that tap did nothing.")
    if not may_change(table, seat):
        raise Refused("There is nothing to play ahead just now.")
    ahead = table.seat(seat).ahead or PlayAhead()
    return replace(ahead, seen=seen, order=tuple(card for card in ahead.order if card in game.held[seat]))


def _with(table: Table, seat: int, ahead: PlayAhead | None) -> Table:
    sitter = table.seat(seat)
    return table if sitter.ahead == ahead else table.with_seat(seat, replace(sitter, ahead=ahead))
