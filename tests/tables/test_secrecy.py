"""Changing the cards that a seat cannot see changes nothing that it is sent."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ai import Level, choose
from bot.delivery.screen import MAX_TEXT, Buttons
from bot.rules import PACK, Call, Deal, Discard, Phase, Play, RuleError, Show, apply, history, view
from bot.rules.events import Awaited, Called, Claimed, Dealt, Discarded, Played, Shown, Turned
from bot.runtime.text import legible, utf16_length
from bot.tables.model import Lateness, Seat, Status, Table
from bot.tables.setup import Pace, Setup
from bot.tables.steps import stepping_seat
from bot.tables.ui.alerts import alert_screen, true_alerts
from bot.tables.ui.hand import hand_screen
from bot.tables.ui.hands import hands_screen
from bot.tables.ui.public import news_screen, table_screen
from bot.tables.ui.words import Asides
from tests.rules.playing import each_format, positions


def table_of(game, name="Player"):
    seats = tuple(Seat(f"{name}{n}", n + 1) for n in range(game.rules.players))
    status = Status.FINISHED if game.result else Status.PLAYING
    return Table(1, 2, 3, Setup(game.rules), seats, game, "seed", "next", 0, status)


def sent_to(game, seat):
    table = table_of(game)
    public = table_screen(table, Asides()), news_screen(table, game.deal, 0)
    public += table_screen(table, Asides(), behind=game.deal > 1), hands_screen(table, game.deal, None)
    # A notification shows on a locked phone, and a mention in the channel, so an alert is as public as these.
    slow = replace(table, setup=replace(table.setup, pace=Pace.RELAXED), lateness=Lateness.REMINDED)
    public += tuple((alert, alert_screen(slow, alert)) for alert in true_alerts(slow))
    if seat is None:
        return public
    hands = [hand_screen(table, seat, Asides(), direct=True), hand_screen(slow, seat, Asides(), direct=False)]
    seen = view(game, seat)
    # Whether a step is automatic shows in its speed, so that must not depend on hidden cards either.
    return public, hands, seen, stepping_seat(table), seen.legal and choose(seen, Level.MEDIUM)


def known_to(game, seat):
    """Worked out from the events, and not from the view that is under test."""
    known = set() if seat is None else set(game.dealt[seat])
    for event in game.log:
        known |= {event.card} if isinstance(event, Turned | Played) else set(getattr(event, "cards", ()))
    if game.phase in (Phase.SHOW, Phase.CRIB):
        known |= set(game.crib if game.phase is Phase.CRIB else game.kept(game.waiting[0]))
    return known


def twin(game, swap):
    """The same moves with the latest deal's cards exchanged, or None if they would not be legal."""
    start = next(
        past for past, event in history(game) if isinstance(event, Dealt) and past.deal == game.deal - 1
    )
    other = start
    try:
        for event in game.events[len(start.events) :]:
            match event:
                case Dealt(dealer, hands, crib_card, starter):
                    hands = tuple(tuple(map(swap.get, hand)) for hand in hands)
                    other = apply(other, Deal(dealer, hands, swap.get(crib_card), swap[starter]))
                case Discarded(seat, cards):
                    other = apply(other, Discard(seat, tuple(map(swap.get, cards))))
                case Played(seat, card):
                    other = apply(other, Play(seat, card))
                case Claimed(seat, points=claim) | Shown(seat, claim=claim) if other.log[-1] != event:
                    other = apply(other, Show(seat, claim))
                case Called(seat, claim):
                    other = apply(other, Call(seat, claim))
    except RuleError:
        return None
    # Whose turn it is may tell of hidden cards, as a go does at a real table.
    turns = [[event for event in one.events if isinstance(event, Awaited)] for one in (game, other)]
    return other if turns[0] == turns[1] and len(game.log) == len(other.log) else None


@each_format()
@settings(derandomize=True, max_examples=4, deadline=None)
@given(st.integers(0, 2**32))
def test_hidden_cards_change_nothing_that_a_seat_is_sent(rules, seed):
    rng, compared = random.Random(seed), 0
    *earlier, last = (game for game in positions(rules, seed) if game.deal)
    for game in (*rng.sample(earlier, 24), last):
        seat = rng.choice([None, *range(rules.players)])
        hidden = sorted(set(PACK) - known_to(game, seat))
        swap = dict(zip(PACK, PACK, strict=True)) | dict(
            zip(hidden, rng.sample(hidden, len(hidden)), strict=True)
        )
        if (other := twin(game, swap)) and other != game:
            assert sent_to(other, seat) == sent_to(game, seat)
            compared += 1
    assert compared >= 5


@each_format()
@pytest.mark.parametrize("letter", "*😀")
def test_every_screen_fits_discord_and_a_phone_with_the_worst_names(rules, letter):
    for game in positions(rules, 4):
        table = table_of(game, letter * 31)
        hands = [hand_screen(table, 0, Asides(), direct=direct) for direct in (True, False)]
        hands += [hands_screen(table, 0, None)] if game.deal else []
        for screen in (table_screen(table, Asides()), *hands):
            # Before anything is cut to fit, and with no picture, whose words would stand in for it.
            texts = [block for block in screen.without_files().blocks if isinstance(block, str)]
            assert utf16_length(legible("".join(texts))) <= MAX_TEXT
            rows = [block.buttons for block in screen.blocks if isinstance(block, Buttons)]
            assert all(len(row) <= 4 for row in rows)
            ids = [button.id for row in rows for button in row]
            assert len(set(ids)) == len(ids)
