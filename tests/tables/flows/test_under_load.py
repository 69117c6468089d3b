"""What a table gives up when the bot is very busy, and what it does not."""

from itertools import pairwise

from bot.rules import Phase
from bot.rules.events import Played
from bot.tables.ui.display.channel import ChannelSurface
from bot.tables.ui.display.direct import DirectSurface
from bot.tables.ui.display.queue import DrawingQueue, DrawPriority
from tests.harness.club import text


async def test_under_high_load_only_finished_hands_are_pictured_and_no_card_is_left_out(club, monkeypatch):
    monkeypatch.setattr(DrawingQueue, "behind", True)
    # The simulator cannot wait for a drawing that is held back.
    monkeypatch.setattr(DirectSurface, "priority", DrawPriority.NEEDED)
    monkeypatch.setattr(ChannelSurface, "priority", DrawPriority.NEEDED)
    await club.start()

    async def look():
        table = await club.table()
        assert bool(club.last().attachments) == (table.game.deal == 2)
        assert not any(club.dms(person)[-1].attachments for person in (club.ann, club.bob))
        for play in (event for event in table.game.log if isinstance(event, Played)):
            assert str(play.card) in text(club.last())

    table = await club.play(each=look, until=lambda table: table.game.deal == 2)
    assert table.game.phase is Phase.DISCARD

    monkeypatch.setattr(DrawingQueue, "behind", False)
    await club.play(until=lambda table: table.game.phase is Phase.PLAY)
    assert club.last().attachments
    assert club.dms(club.ann)[-1].attachments


async def test_a_discard_sends_the_pegboard_once_and_the_starter_does_not_send_it_again(club):
    with club.stacked(["2c 4d 6h 8s 10c Qd", "2d 4h 6s 8c 10d Qh"], "Ks"):
        await club.start()
    await club.move(club.ann)
    await club.move(club.ann)
    waiting = club.attachment(club.dms(club.ann)[-1])
    await club.play(until=lambda table: table.game.phase is Phase.PLAY)
    assert "Starter K♠" in text(club.dms(club.ann)[-1])
    assert club.attachment(club.dms(club.ann)[-1]) == waiting


async def test_a_show_is_needed_a_call_that_scores_is_news_and_another_card_is_a_detail(club, monkeypatch):
    with club.stacked(["2c 4d 5h 8s 10c Qd", "2d 4h 6s 8c 10d Qh"], "Ks"):
        await club.start()
    await club.play(until=lambda table: table.game.phase is Phase.PLAY)
    drawn, paint = [], ChannelSurface._paint

    async def noting(surface):
        drawn.append((surface.priority, surface.table.game))
        await paint(surface)

    monkeypatch.setattr(ChannelSurface, "_paint", noting)
    await club.play(until=lambda table: table.game.deal == 3)

    seen = set()
    for (_, before), (rank, game) in pairwise(drawn):
        if game.deal == before.deal and game.phase is before.phase is Phase.PLAY:
            assert rank is (DrawPriority.DETAIL if game.scores == before.scores else DrawPriority.NEWS)
            seen.add(rank)
        elif before.phase in (Phase.PLAY, Phase.SHOW) and game.phase in (Phase.DEAL, Phase.DISCARD):
            assert rank is DrawPriority.NEEDED
            seen.add(rank)
    assert seen == set(DrawPriority)
