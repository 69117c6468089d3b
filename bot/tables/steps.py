"""The moves that need no tap: dealing, a last card, the show, and everything that a computer does."""

from dataclasses import replace

from bot.ai import Level
from bot.rules import Call, Card, Cards, Counting, Discard, Ending, Phase, Play, Show, Stop, apply, score_hand
from bot.rules.decide import playable
from bot.rules.events import Claimed
from bot.tables.model import STAND_IN, Status, Table
from bot.tables.setup import Pace


def has_step(table: Table) -> bool:
    return stepping_seat(table) is not None


def stepping_seat(table: Table) -> int | None:
    """The seat that the bot moves for next, if the table is not just waiting for people."""
    if table.status is not Status.PLAYING:
        return None
    game = table.game
    if game.phase is Phase.MUGGINS and table.awaited:
        # People call first. A computer would always be quicker, and its pass would give the count away.
        return None
    for number in game.waiting:
        if game.phase is Phase.PLAY:
            unasked = unasked_card(table, number) is not None
        else:
            unasked = game.phase is not Phase.DISCARD and table.rules.counting is Counting.AUTO
            # In a slow game, a visit just to press Deal could cost a day.
            unasked |= game.phase is Phase.DEAL and table.setup.pace is Pace.RELAXED
        if unasked or table.seat(number).automatic:
            return number
    return None


def unasked_card(table: Table, seat: int) -> Card | None:
    """The card that plays itself on a seat's turn: one chosen ahead, or one that is forced.

    Playing an only legal rank at once tells the table something of the hand, so a player must ask for that.
    """
    sitter, held = table.seat(seat), table.game.held[seat]
    if sitter.ahead and (chosen := sitter.ahead.card(table.view(seat))):
        return chosen
    legal = playable(held, table.game.pile)
    forced = len({card.rank for card in legal}) == 1 if sitter.auto_play else len(held) == 1
    return legal[0] if forced else None


def stopped_if_dealt_out(table: Table) -> Table:
    """The table, with its game stopped if it has had all the deals that it was set up for."""
    game = table.game
    if game.phase is Phase.DEAL and game.deal == table.setup.deals:
        return replace(table, game=apply(game, Stop(Ending.STOPPED)))
    return table


def needs_thought(table: Table, seat: int) -> bool:
    game = table.game
    return game.phase is Phase.DISCARD or (game.phase is Phase.PLAY and unasked_card(table, seat) is None)


def level_of(table: Table, seat: int) -> Level:
    return table.seat(seat).level or STAND_IN


def choose_for(table: Table, seat: int, cards: Cards) -> Table:
    """Make the computer's choice, and note it if the seat is a person's."""
    action = Discard(seat, cards) if table.game.phase is Phase.DISCARD else Play(seat, cards[0])
    table = replace(table, game=apply(table.game, action))
    sitter = table.seat(seat)
    if sitter.level is None:
        table = table.with_seat(seat, replace(sitter, covered=sitter.covered + 1, picked=None))
    return table


def routine_step(table: Table, seat: int) -> Table:
    """Take a step that involves no choice."""
    game = table.game
    if game.phase is Phase.DEAL:
        game = apply(game, table.shoe.deal(table.rules, game.deal + 1, seat))
    elif game.phase is Phase.PLAY:
        card = unasked_card(table, seat)
        assert card is not None
        game = apply(game, Play(seat, card))
    elif game.phase is Phase.MUGGINS:
        game = apply(game, Call(seat, _muggins_call(table, seat)))
    else:
        game = apply(game, Show(seat))
        # An automatic show is one step, and so one edit of each message.
        while table.rules.counting is Counting.AUTO and game.phase in (Phase.SHOW, Phase.CRIB):
            game = apply(game, Show(game.waiting[0]))
    return replace(table, game=game)


def _muggins_call(table: Table, seat: int) -> int:
    """The points that a computer claims in muggins. Beginner, easy and a stand-in never claim any."""
    if table.seat(seat).level in (None, Level.BEGINNER, Level.EASY):
        return 0
    seen = table.view(seat)
    claimed = next(event for event in reversed(seen.log) if isinstance(event, Claimed))
    assert seen.starter is not None
    return score_hand(claimed.cards, seen.starter, claimed.crib).total - claimed.points
