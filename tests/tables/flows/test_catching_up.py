"""A move that was saved just before a crash reaches everyone after the restart."""

from unittest import mock

import pytest

from bot.rules import Phase
from bot.tables.ui.display.display import TableDisplay
from bot.tables.ui.display.presenter import TablePresenter
from bot.tables.ui.display.queue import DrawingQueue, DrawPriority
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


@pytest.mark.parametrize("cut_off", [True, False])
async def test_after_a_restart_only_a_show_that_may_have_been_cut_off_goes_first(club, cut_off):
    await club.start()
    await club.play(until=lambda table: table.game.deal == 2)
    await club.services.tables.deadlines.checkpoint()
    if cut_off:
        async with club.services.db.transaction() as tx:
            await tx.execute("UPDATE games SET drawn = 0")

    with mock.patch.object(DrawingQueue, "join", autospec=True, side_effect=DrawingQueue.join) as join:
        await club.restart()
        await club.move(club.ann)
    assert (DrawPriority.NEEDED in [call.args[2] for call in join.call_args_list]) == cut_off
