import random
import re
from collections import Counter

import pytest

from bot.delivery.screen import Buttons
from bot.learn.ideas import Idea
from bot.learn.lesson import NEXT, Lesson, LessonStep, answer_for
from bot.learn.ui.screens import lesson_screen


def tapped(lesson, button):
    if button.action == "lesson":
        return lesson.answered(button.get("answer"))
    return lesson.with_pick(button.get("place"), wanted=button.action == "lesson-pick")


def said(lesson):
    return "\n".join(block for block in lesson_screen(lesson).blocks if isinstance(block, str))


def at_the_first_count():
    lesson = Lesson(1).answered(NEXT).answered(answer_for([0, 1]))
    while lesson.step is not LessonStep.FIFTEENS:
        legal = lesson.view.legal if lesson.step is LessonStep.PLAY else ()
        lesson = lesson.answered(answer_for(map(lesson.cards.index, legal[:1])))
    return lesson


def picking(lesson, cards):
    for card in cards.split():
        lesson = lesson.with_pick([*map(str, lesson.cards)].index(card), wanted=True)
    return lesson


@pytest.mark.parametrize("seed", range(40))
def test_a_learner_who_taps_at_random_is_never_refused_or_told_a_thing_twice_and_reaches_the_end(seed):
    chance, lesson, ideas = random.Random(seed), Lesson(1), Counter()
    while lesson.step is not LessonStep.OVER:
        rows = [block for block in lesson_screen(lesson).blocks if isinstance(block, Buttons)]
        button = chance.choice([one for row in rows for one in row.buttons if not one.disabled])
        after = tapped(lesson, button.id)
        assert after is not lesson
        assert not re.search(r"\d\.\d|%", said(after))
        if after.answers != lesson.answers:
            ideas.update(after.ideas)
        lesson = after
    assert max(lesson.view.scores) == 61
    assert lesson.view.deal <= 6
    assert set(ideas.values()) == {1}
    assert Idea.MAKE_RUN in ideas
    assert Lesson.replayed(1, lesson.answers) == lesson


# What a screen may name, and the words of a tip that teaches it.
TAUGHT_BY = {
    "pair": r"\*\*pair\*\*",
    "(?:three|four) of a kind": r"\*\*three of a kind\*\*",
    "run": r"\*\*run\*\*",
    "flush": r"\*\*flush\*\*",
    "nob": r"\*\*his nob\*\*",
    "thirty-one": r"exactly \*\*31\*\*",
    "laid the last card": r"\*\*go\*\*",
}


@pytest.mark.parametrize("seed", range(30))
def test_nothing_is_named_before_it_is_taught_and_all_of_counting_is_taught_by_the_end(seed):
    chance, lesson, tips = random.Random(seed), Lesson(1), ""
    while True:
        tips += "\n".join(re.findall("💡.*", said(lesson).lower()))
        for name, tip in TAUGHT_BY.items():
            assert re.search(tip, tips) or not re.search(rf"\b{name}s?\b", said(lesson).lower()), said(lesson)
        if lesson.step is LessonStep.OVER:
            break
        rows = [block for block in lesson_screen(lesson).blocks if isinstance(block, Buttons)]
        enabled = [button for row in rows for button in row.buttons if not button.disabled]
        lesson = tapped(lesson, chance.choice(enabled).id)
    assert all(words in tips for words in ("holds three pairs", "q k a is no run", "his nob", "flush"))


def test_a_fifteen_counts_once_and_those_that_were_missed_are_named():
    lesson = picking(at_the_first_count(), "7♣ 8♥")
    assert "✓ 7♣ + 8♥" in said(lesson)
    assert "You have 8♥ + 7♣ already" in said(picking(lesson, "8♥ 7♣"))
    assert "K♠ + 7♣ makes 17: too many" in said(picking(lesson, "K♠ 7♣"))
    assert "**7♣ + 7♦**, 14 so far" in said(picking(lesson, "K♠ 7♣ 7♣ 7♦"))
    lesson = picking(lesson, "8♥ 7♣").answered(NEXT)
    assert re.findall(r"missed \*\*(.*)\*\*", said(lesson)) == ["7♦ + 8♥", "A♠ + 7♣ + 7♦"]


def test_a_wrong_total_is_put_right_and_costs_nothing():
    asked = at_the_first_count().answered(NEXT)
    wrong, right = asked.answered(12), asked.answered(8)
    assert "You said 12" in said(wrong)
    assert "Your hand: 8 points" in said(wrong)
    assert wrong.view.scores == right.view.scores


def test_an_answer_that_its_step_does_not_have_changes_nothing():
    dealt = Lesson(1).answered(NEXT)
    playing = dealt.answered(answer_for([0, 1])).answered(NEXT)
    for lesson, answer in ((dealt, NEXT), (dealt, 7), (dealt, 2**62), (playing, NEXT), (playing, 3)):
        assert lesson.answered(answer) is lesson
    assert dealt.with_pick(6, wanted=True) is dealt
