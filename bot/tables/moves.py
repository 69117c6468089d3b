"""A person's moves. Each takes a table and the mover's seat, and returns the next table."""

from dataclasses import replace

from bot.rules import Action, Call, Counting, Deal, Discard, Phase, Play, Show, apply, pick_cards
from bot.rules.cards import spell
from bot.rules.decide import check_turn
from bot.rules.errors import NotYourCard, NotYourTurn, WrongCards
from bot.rules.events import Shown
from bot.runtime.errors import Refused
from bot.tables.model import Table


def deal(table: Table, seat: int) -> Table:
    check_turn(table.game, Deal, seat)
    return _act(table, table.shoe.deal(table.rules, table.game.deal + 1, seat))


def discard_typed(table: Table, seat: int, text: str) -> Table:
    check_turn(table.game, Discard, seat)
    return _discard(table, Discard(seat, pick_cards(text, table.game.held[seat])))


def play_typed(table: Table, seat: int, text: str) -> Table:
    check_turn(table.game, Play, seat)
    cards = pick_cards(text, table.game.held[seat])
    if len(cards) != 1:
        raise WrongCards("Play one card at a time.")
    return _act(table, Play(seat, cards[0]))


def pick(table: Table, seat: int, slot: int) -> Table:
    """Tap a card for the crib. Of two discards the first is only set aside, and the second commits both."""
    check_turn(table.game, Discard, seat)
    sitter = table.seat(seat)
    slots = {_slot(table, seat, slot), slot if sitter.picked is None else sitter.picked}
    if len(slots) < table.rules.discarded:
        return table if sitter.picked == slot else table.with_seat(seat, replace(sitter, picked=slot))
    return _discard(table, Discard(seat, tuple(table.game.dealt[seat][one] for one in slots)))


def throw(table: Table, seat: int, slots: int) -> Table:
    """Discard at one tap. `slots` has a bit set for each place in the dealt hand."""
    check_turn(table.game, Discard, seat)
    cards = tuple(card for slot, card in enumerate(table.game.dealt[seat]) if slots >> slot & 1)
    return _discard(table, Discard(seat, cards))


def unpick(table: Table, seat: int) -> Table:
    sitter = table.seat(seat)
    return table if sitter.picked is None else table.with_seat(seat, replace(sitter, picked=None))


def play_slot(table: Table, seat: int, slot: int) -> Table:
    check_turn(table.game, Play, seat)
    return _act(table, Play(seat, table.game.dealt[seat][_slot(table, seat, slot)]))


def show(table: Table, seat: int, claim: int | None) -> Table:
    check_turn(table.game, Show, seat)
    if claim is None and table.rules.counting is Counting.MUGGINS:
        seen = table.view()
        cards = f"{spell(seen.face_up)}, with {seen.starter}"
        raise Refused(f"In muggins you count for yourself: {cards}. Give it with `/cribbage show count:`.")
    return _act(table, Show(seat, claim))


def call(table: Table, seat: int, claim: int) -> Table:
    if table.game.phase is not Phase.MUGGINS:
        raise Refused(
            "No count is open to muggins now. `/cribbage hand` shows what the table is waiting for."
        )
    if seat not in table.game.waiting:
        raise NotYourTurn("Only an opponent who has not yet called or passed may call muggins.")
    return _act(table, Call(seat, claim))


def hands_shown(table: Table) -> int:
    """Tells one count of a deal from the next, so that a late answer is not taken for the wrong hand."""
    return sum(isinstance(event, Shown) for event in table.game.log)


def _slot(table: Table, seat: int, slot: int) -> int:
    if not 0 <= slot < len(table.game.dealt[seat]):
        raise NotYourCard("That is not one of your cards. Open your hand with `/cribbage hand`.")
    return slot


def _discard(table: Table, action: Discard) -> Table:
    return unpick(_act(table, action), action.seat)


def _act(table: Table, action: Action) -> Table:
    return replace(table, game=apply(table.game, action))
