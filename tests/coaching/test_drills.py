import asyncio
from functools import partial
from unittest import mock

import pytest

from bot.coaching.counting import CALLS, Claim, Feature, HandToCount
from bot.coaching.drills import OWED, QUESTIONS_BETWEEN, finish_count, tap
from bot.coaching.model import DrillKind
from bot.coaching.questions import NoMistakes
from bot.coaching.stock import AHEAD, LEVELS
from bot.rules import Kind, Phase
from bot.runtime.errors import Refused
from bot.runtime.worker import WorkerLost
from tests.coaching.answering import answer, places, right_calls

DISCARD, COUNT, MISTAKES = DrillKind


async def test_discards_get_harder_with_right_answers_and_easier_after_a_wrong_one(league):
    asked = []
    for right in [True] * 9 + [False, True]:
        drill = await league.drills.ask(1, DISCARD)
        asked.append(drill.question)
        assert (await answer(league.drills, 1, drill, right)).right == right
    assert [question.level for question in asked] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 3]
    assert len({question.puzzle.cards for question in asked}) == len(asked)
    assert not any(one.puzzle.is_right(one.puzzle.tempting.cards) for one in asked if LEVELS[one.level][2])


async def test_a_stocked_discard_needs_no_worker(league):
    await answer(league.drills, 1, await league.drills.ask(1, DISCARD))
    await league.work()
    league.services.workers.run = mock.AsyncMock(side_effect=WorkerLost)
    for _ in range(AHEAD):
        await answer(league.drills, 1, await league.drills.ask(1, DISCARD), right=False)
    with pytest.raises(Refused, match="busy"):
        await league.drills.ask(1, DISCARD)


@pytest.mark.parametrize("kind", DrillKind)
async def test_a_restart_keeps_the_question_and_its_taps_and_gives_no_second_try(league, kind):
    if kind is MISTAKES:
        await league.game(1, 2, target=61)
    drill = await league.drills.ask(1, kind)
    *first, last = places(drill.question, right=False)
    for place in first:
        await league.drills.move(1, kind, drill.token, partial(tap, place=place))
    await league.restart()
    again = await league.drills.ask(1, kind)
    assert (again.token, again.question, again.taps) == (drill.token, drill.question, tuple(first))
    wrong = await answer(league.drills, 1, again, taps=[last])
    await league.restart()
    assert await answer(league.drills, 1, drill, right=True) == wrong
    assert (wrong.right, wrong.history.answers, wrong.history.right) == (False, 1, 0)
    following = await league.drills.ask(1, kind)
    assert await league.drills.move(1, kind, drill.token, partial(tap, place=0)) == following


async def test_taps_that_arrive_together_all_count_and_answer_once(league):
    drill = await league.drills.ask(1, COUNT)
    moves = [partial(tap, place=0)] * 3 + [finish_count] * 2
    *_, done = await asyncio.gather(*(league.drills.move(1, COUNT, drill.token, move) for move in moves))
    assert (done.taps, done.history.answers) == ((0, 0, 0), 1)


async def test_a_missed_kind_of_hand_comes_back_until_it_has_been_got_right(league):
    league.drills._questions._chance.seed(1)
    nobs = CALLS.index(Claim(Kind.NOBS, 1))
    while nobs not in (calls := right_calls((drill := await league.drills.ask(1, COUNT)).question)):
        await answer(league.drills, 1, drill)
    done = await answer(league.drills, 1, drill, taps=[call for call in calls if call != nobs])
    assert done.history.owed == {Feature.NOBS: OWED}
    hands = []
    while done.history.owed:
        done = await answer(league.drills, 1, await league.drills.ask(1, COUNT))
        hands.append(Feature.NOBS in done.question.features)
    assert sum(hands) == OWED
    assert len(hands) <= 2 * OWED


async def test_mistakes_are_your_own_costliest_first_and_come_back_until_they_are_right(league):
    with pytest.raises(NoMistakes):
        await league.drills.ask(1, MISTAKES)
    table = await league.game(1, 2, target=61)
    first = await league.drills.ask(1, MISTAKES)
    own = [row for row in await league.rows("mistakes") if row["user_id"] == 1]
    assert len(own) > 1 + QUESTIONS_BETWEEN
    repeated = [first.question.view.hand.index(card) for card in first.question.chosen]
    wrong = await answer(league.drills, 1, first, taps=repeated)
    assert wrong.judged.cost == pytest.approx(max(row["cost"] for row in own))
    asked = []
    for _ in own:
        asked.append((await answer(league.drills, 1, await league.drills.ask(1, MISTAKES))).question.decision)
    assert asked.index(first.question.decision) == QUESTIONS_BETWEEN
    assert {(one.game_id, one.seat) for one in asked} == {(table.id, 0)}
    with pytest.raises(NoMistakes):
        await league.drills.ask(1, MISTAKES)


async def test_a_withheld_position_is_neither_dealt_nor_answered(league):
    withheld = await league.drills.ask(1, DISCARD)

    async def guard(user_id, cards):
        if cards == withheld.question.puzzle.cards:
            raise Refused("Not yet.")

    league.services.coaching.coach.guards.append(guard)
    assert (await league.drills.ask(2, DISCARD)).question != withheld.question
    after = await league.drills.move(1, DISCARD, withheld.token, partial(tap, place=0))
    assert (after.question != withheld.question, after.taps) == (True, ())
    league.services.coaching.coach.guards.append(mock.AsyncMock(side_effect=Refused))
    with pytest.raises(Refused, match="cannot set"):
        await league.drills.ask(1, COUNT)


async def test_no_drill_is_on_a_hand_that_the_person_has_yet_to_discard_or_count(league):
    table = await league.game(1, 2, counting="muggins", stop=lambda game: game.phase is Phase.SHOW)
    game, coach = table.game, league.services.coaching.coach
    live, other = HandToCount(game.kept(0), game.starter, False), HandToCount(game.crib, game.starter, True)
    with mock.patch("bot.coaching.questions.deal_hand", side_effect=[live, other]):
        assert (await league.drills.ask(1, COUNT)).question == other
    assert not await coach.may_drill(1, game.dealt[0][::-1])
    assert not await coach.may_drill(2, (*table.view().face_up, game.starter))
    assert await coach.may_drill(1, game.dealt[1]), "a refusal would give away the other hand"
