"""A move that was saved just before a crash reaches everyone after the restart."""

from unittest import mock

from bot.rules import Phase
from bot.tables.ui.display.display import TableDisplay
from bot.tables.ui.display.presenter import TablePresenter
from tests.harness.club import buttons, cards_offered, text


async def test_a_tap_that_comes_before_the_catching_up_does_not_leave_the_others_waiting(club):
    await club.start()
    table = await club.play(until=lambda table: table.game.phase is Phase.PLAY)
    mover, other = (club.ann, club.bob) if table.awaits(club.ann.id) else (club.bob, club.ann)
    hand = club.dms(mover)[-1]
    card = cards_offered(hand)[0]
    button = buttons(hand)[card]
    with mock.patch.object(TableDisplay, "show"):
        await club.tap(mover, hand, button)
    assert card not in text(club.last())

    with mock.patch.object(TablePresenter, "catch_up", mock.AsyncMock(return_value=3600)):
        await club.restart()
    await club.tap(mover, hand, button)
    await club.services.tables.deadlines.checkpoint()
    await club.restart()

    assert card in text(club.last())
    assert "Your turn" in text(club.dms(other)[-1])
