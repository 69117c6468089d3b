"""Answering a drill rightly or wrongly."""

from functools import partial

from bot.ai import rank_options
from bot.coaching.counting import CALLS, Claim, HandToCount
from bot.coaching.drills import finish_count, tap
from bot.rules import Kind


def right_calls(hand):
    calls = []
    for item in hand.score.items:
        pairs = item.kind is Kind.PAIR
        calls += [Claim(Kind.PAIR, 2)] * (item.points // 2) if pairs else [Claim(item.kind, item.points)]
    return [CALLS.index(call) for call in calls]


def places(question, right):
    if isinstance(question, HandToCount):
        return right_calls(question) + [0] * (not right)
    view = question.view
    option = rank_options(view).options[0 if right else -1]
    return [view.hand.index(card) for card in option.cards]


async def answer(drills, user_id, drill, right=True, taps=None):
    moves = [partial(tap, place=place) for place in (places(drill.question, right) if taps is None else taps)]
    for move in moves + [finish_count] * isinstance(drill.question, HandToCount):
        done = await drills.move(user_id, drill.kind, drill.token, move)
    assert done.answered
    return done
