"""A person's moves. Each takes a table and the mover's seat, and returns the next table."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules import Action, Call, Card, Counting, Deal, Discard, Phase, Play, Show, apply, pick_cards
from bot.rules.cards import spell
from bot.rules.decide import check_turn
from bot.rules.errors import NotYourCard, NotYourTurn, WrongCards
from bot.rules.events import Played, Shown
from bot.runtime.errors import Refused
from bot.runtime.text import duration
from bot.tables.model import Table
from bot.tables.timing import ALLOWANCES

Move = Callable[[Table, int], Table]
# A deal, and how many of its hands have been shown.
Showing = tuple[int, int]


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
    return _play(table, Play(seat, cards[0]))


def pick(table: Table, seat: int, slot: int) -> Table:
    """Tap a card for the crib. Of two discards the first is only set aside, and the second commits both."""
    check_turn(table.game, Discard, seat)
    sitter = table.seat(seat)
    slots = {_slot(table, seat, slot), slot if sitter.picked is None else sitter.picked}
    if len(slots) < table.rules.discarded:
        return table if sitter.picked == slot else table.with_seat(seat, replace(sitter, picked=slot))
    return _discard(table, Discard(seat, tuple(table.game.dealt[seat][place] for place in slots)))


def throw(table: Table, seat: int, slots: int) -> Table:
    """Discard at one tap. `slots` has a bit set for each place in the dealt hand."""
    check_turn(table.game, Discard, seat)
    cards = tuple(card for slot, card in enumerate(table.game.dealt[seat]) if slots >> slot & 1)
    return _discard(table, Discard(seat, cards))


def unpick(table: Table, seat: int) -> Table:
    sitter = table.seat(seat)
    return table if sitter.picked is None else table.with_seat(seat, replace(sitter, picked=None))


def play_slot(table: Table, seat: int, slot: int, turn: int) -> Table:
    """Play the card at this place in the dealt hand. `turn` is `cards_laid` when the button was drawn."""
    check_turn(table.game, Play, seat)
    if turn != cards_laid(table, seat):
        raise Refused("That tap was for an earlier turn, so nothing was played.")
    return _play(table, Play(seat, dealt_card(table, seat, slot)))


def show(table: Table, seat: int, claim: int | None, showing: Showing | None = None) -> Table:
    require_count(table, seat, showing)
    if claim is None and table.rules.counting is Counting.MUGGINS:
        seen = table.view()
        cards = f"{spell(seen.face_up)}, with {seen.starter}"
        raise Refused(f"In muggins you count for yourself: {cards}. Give it with `/cribbage show count:`.")
    return _act(table, Show(seat, claim))


def require_count(table: Table, seat: int, showing: Showing | None) -> None:
    if showing not in (None, (table.game.deal, hands_shown(table))):
        raise Refused("That hand has been counted already.")
    if table.rules.counting is Counting.AUTO:
        raise Refused("I count the hands in this game.")
    if table.game.phase is Phase.MUGGINS:
        raise Refused("A count is open to muggins. Opponents call with `missed`, where 0 is a pass.")
    check_turn(table.game, Show, seat)


def call_muggins(table: Table, seat: int, claim: int, showing: Showing | None = None) -> Table:
    require_call(table, seat, showing)
    return _act(table, Call(seat, claim))


def require_call(table: Table, seat: int, showing: Showing | None) -> None:
    game = table.game
    if game.phase is not Phase.MUGGINS or showing not in (None, (game.deal, hands_shown(table))):
        if table.rules.counting is not Counting.MUGGINS or (game.deal, hands_shown(table)) <= (1, 0):
            raise Refused("No count is open to muggins. `/cribbage hand` shows what the table waits for.")
        allowed = duration(ALLOWANCES[table.setup.pace].muggins)
        raise Refused(
            f"Time ran out to call muggins. A count closes after {allowed}, or once it is called or passed."
        )
    if seat not in game.waiting:
        raise NotYourTurn("Only an opponent who has not yet called or passed may call muggins.")


def cards_laid(table: Table, seat: int) -> int:
    """How many cards the seat has played this hand. Buttons carry it, so that a stale tap is refused."""
    return sum(isinstance(event, Played) and event.seat == seat for event in table.game.log)


def hands_shown(table: Table) -> int:
    """How many hands have been shown this deal. Forms carry it, so a late count cannot hit the wrong hand."""
    return sum(isinstance(event, Shown) for event in table.game.log)


def dealt_card(table: Table, seat: int, slot: int) -> Card:
    """The card that a button means by its place in the dealt hand."""
    return table.game.dealt[seat][_slot(table, seat, slot)]


def _slot(table: Table, seat: int, slot: int) -> int:
    if not 0 <= slot < len(table.game.dealt[seat]):
        raise NotYourCard("That is not one of your cards. Open your hand with `/cribbage hand`.")
    return slot


def _discard(table: Table, action: Discard) -> Table:
    return unpick(_act(table, action), action.seat)


def _play(table: Table, action: Play) -> Table:
    """Playing a card yourself cancels any that you had queued with Play ahead."""
    table, sitter = _act(table, action), table.seat(action.seat)
    return table.with_seat(action.seat, replace(sitter, ahead=None)) if sitter.ahead else table


def _act(table: Table, action: Action) -> Table:
    return replace(table, game=apply(table.game, action))
