"""A duplicate's hands, gone over once it has closed."""

from bot.rules.events import CountEnded, Played
from tests.coaching.flows.thinking import coach_in_this_process
from tests.events.flows.hosting import Host
from tests.events.flows.test_duplicate import attempt, quick_expert
from tests.harness.club import CARD, text, told

__all__ = ["coach_in_this_process", "quick_expert"]


async def test_hand_by_hand_has_the_result_the_pegging_and_the_review_of_that_hand(club):
    host = Host(club)
    await host.create(format="duplicate", games=2)
    dealt = await attempt(club, host, club.ann)
    event = await host.event()
    early = told(
        await club.tap(club.ann, host.post, f"c2:event-review:game={event.id}:deal={event.tag}:hand=1")
    )
    assert "closed" in early
    assert not CARD.search(early)
    assert "duplicate" in told(await club.do(club.ann, "advise", cards=" ".join(dealt[:4]), starter="2"))
    played = next(
        fixture.game_id for fixture in event.fixtures if fixture.first == event.entrant_of(club.ann.id).number
    )
    for action in ("review-share", "slip-answer"):
        panel = (await club.do(club.ann, "practice")).response
        refusal = told(await club.tap(club.ann, panel, f"c2:{action}:game={played}:deal=1:held=6"))
        assert "Others have yet to play" in refusal
    await host.end()

    page = (await club.press(club.ann, club.last(), "Hand by hand")).response
    await club.press(club.ann, page, "Next ›")
    expert, own = (one for one in (await host.event()).fixtures if one.round == 2)
    game = (await club.table(own.game_id)).game
    laid = [event for event in game.log if isinstance(event, Played | CountEnded)]
    pegged = "–".join(str(sum(one.points for one in laid if one.seat == seat)) for seat in (0, 1))
    result = game.scores[0] - game.scores[1] - (expert.score.points[0] - expert.score.points[1])
    assert f"**{result:+.1f}**\n-# made {game.scores[0]}–{game.scores[1]} · pegged {pegged}" in text(page)
    assert "field" not in text(page)

    review = (await club.press(club.ann, page, "Review hand 2")).response
    for label in ("Next", "Summary", "Step through"):
        assert "hand 2 of 2" in text(review)
        assert "Hand 1" not in text(review)
        await club.press(club.ann, review, label)
    visitor = (await club.press(club.cy, club.last(), "Hand by hand")).response
    assert "“You” is" in told(await club.press(club.cy, visitor, "Review hand 1"))
    await club.press(club.cy, visitor, "Next ›")
    assert "hand 2 of 2" in told(await club.press(club.cy, visitor, "Review hand 2"))
