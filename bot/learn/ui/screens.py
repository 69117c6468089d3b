"""The one private message of a guided game, at each of its steps."""

from collections.abc import Callable, Sequence
from functools import partial

from discord import ButtonStyle

from bot.delivery.confirming import question
from bot.delivery.ids import ButtonId
from bot.delivery.screen import FELT, GOLD, Block, Button, Buttons, Picture, Screen
from bot.learn.deals import set_deal
from bot.learn.lesson import COMPUTER, LEARNER, NEXT, RULES, Lesson, LessonStep, answer_for
from bot.learn.ui.words import HOW_TO_COUNT, IDEAS, VALUES, added, combo_line, told
from bot.pictures import Row, Track, table_picture
from bot.rules import Cards, Phase
from bot.rules.cards import count_of, spell
from bot.rules.events import Played
from bot.runtime.text import lines, plural

_Blocks = Sequence[Block]


def lesson_screen(lesson: Lesson, *, resumed: bool = False) -> Screen:
    """The screen for a lesson's step. Buttons come last, so they stay under the thumb as the text changes."""
    return Screen(
        Buttons(Button("Start over", _id(lesson, "lesson-again"))) if resumed and lesson.is_midway else None,
        *_STEPS[lesson.step](lesson),
        secret=True,
        accent=GOLD if lesson.step is LessonStep.OVER else FELT,
    )


def start_over_question(lesson: Lesson) -> Screen:
    own, theirs = lesson.view.scores
    return question(
        f"### Start over?\nYou would lose your place in hand {lesson.view.deal}, at {own} to {theirs}.",
        yes=Button("Start over", _id(lesson, "lesson-wipe")),
        no="Keep my place",
    )


def _welcome(lesson: Lesson) -> _Blocks:
    return (
        "## Learn cribbage",
        _table(lesson),
        f"Cards score points, and points move your peg. **The first to {RULES.target} wins.**",
        "I have chosen the cards, and explain as we go.",
        "-# About ten minutes. It waits for your taps, and `/cribbage learn` brings it back.",
        _next(lesson, "Deal"),
    )


def _discard(lesson: Lesson) -> _Blocks:
    view, thrown = lesson.view, _picked(lesson)
    plan, ready = set_deal(view.deal), len(thrown) == RULES.discarded
    answer = _id(lesson, "lesson", answer=answer_for(lesson.picked))
    return (
        f"### Hand {view.deal}: {'your' if view.dealer == LEARNER else 'their'} crib",
        _table(lesson, Row("Your cards", view.hand)),
        lines(_ideas(lesson), f"-# Tip: give {spell(plan.learner[: RULES.discarded])}. {plan.reason}"),
        f"Picked: **{spell(thrown)}**" if thrown else "**Tap two cards.**",
        *_pickable(lesson),
        Buttons(Button("Give to the crib", answer, ButtonStyle.success, disabled=not ready)),
    )


def _starter(lesson: Lesson) -> _Blocks:
    return (
        "### The starter",
        _table(lesson, Row("Your hand", lesson.kept, lesson.view.starter)),
        lines(
            f"**{lesson.view.starter}** is turned up.", _ideas(lesson), told(lesson.news, more_to_play=True)
        ),
        _next(lesson),
    )


def _play(lesson: Lesson) -> _Blocks:
    view = lesson.view
    cards = [
        Button(str(card), _id(lesson, "lesson", answer=answer_for([place])), ButtonStyle.primary)._replace(
            disabled=card not in view.legal
        )
        for place, card in enumerate(lesson.cards)
    ]
    laid = tuple(event.card for event in view.log if isinstance(event, Played))
    row = Row("The count", laid, view.starter, str(view.count), spent=len(laid) - len(view.pile))
    prompt = f"The count is **{view.count}**. Tap a card." if view.pile else "Tap a card."
    return (
        "### The play",
        _table(lesson, row if view.legal else Row("The play", laid, view.starter)),
        told(lesson.news, more_to_play=bool(view.legal)),
        _ideas(lesson),
        prompt if view.legal else "",
        Buttons(*cards) if view.legal else _next(lesson, "Count the hands"),
    )


def _fifteens(lesson: Lesson) -> _Blocks:
    picked, rejected = _picked(lesson), lesson.rejected
    if count_of(rejected) == 15:
        status = f"You have {added(rejected)} already."
    elif rejected:
        status = f"{added(rejected)} makes {count_of(rejected)}: too many. Try again."
    elif picked:
        status = f"Picked: **{added(picked)}**, {count_of(picked)} so far."
    else:
        status = (
            "Is there another?"
            if lesson.found
            else "**Tap cards that add up to 15.** One can be the starter."
        )
    return (
        "### Find your fifteens",
        _table(lesson, Row("Your hand", lesson.kept, lesson.view.starter)),
        _ideas(lesson),
        lines([f"✓ {added(cards)}: **2**" for cards in lesson.found], status),
        VALUES if lesson.view.deal == 1 else "",
        *_pickable(lesson),
        _next(lesson, "No more fifteens"),
    )


def _total(lesson: Lesson) -> _Blocks:
    fifteens = lesson.fifteens
    missed = [f"You missed **{added(cards)}**." for cards in fifteens if cards not in lesson.found]
    found = "You found them all." if fifteens else "Right: there are none."
    return (
        "### Count your hand",
        _table(lesson, Row("Your hand", lesson.kept, lesson.view.starter)),
        lines(missed or found, f"Fifteens give you **{2 * len(fifteens)}**." if fifteens else ""),
        _ideas(lesson),
        "Add whatever else scores. **What is the hand worth?**",
        Buttons(
            *(Button(str(n), _id(lesson, "lesson", answer=n), ButtonStyle.primary) for n in lesson.totals)
        ),
    )


def _counted(lesson: Lesson) -> _Blocks:
    shown, total = lesson.shown, lesson.shown.score.total
    whose = f"{'Your' if shown.seat == LEARNER else 'Their'} {'crib' if shown.crib else 'hand'}"
    verdict = ""
    if shown.claim is not None:
        verdict = (
            "**Right!**" if shown.claim == total else f"You said {shown.claim}, but you get the true count:"
        )
    return (
        f"### {whose}: {plural(total, 'point')}",
        _table(lesson, Row(whose, shown.cards, lesson.view.starter, str(total))),
        _ideas(lesson),
        lines(verdict, [*map(combo_line, shown.score.items)]),
        _next(lesson, "Next hand" if shown.crib else "Next"),
    )


def _over(lesson: Lesson) -> _Blocks:
    own, theirs = lesson.view.scores
    return (
        f"## You won, {own} to {theirs}!" if own > theirs else f"## The computer won, {theirs} to {own}",
        _table(lesson),
        lines("This game left out:", _ideas(lesson)) if lesson.ideas else "",
        HOW_TO_COUNT,
        "You are ready for a full game, to 121. I do the counting, and **Hint** suggests a move.",
        Buttons(Button("Play the beginner", ButtonId("lesson-play"), ButtonStyle.success)),
        Buttons(Button("Learn again", _id(lesson, "lesson-again")), Button("Rules", ButtonId("rules"))),
    )


_STEPS: dict[LessonStep, Callable[[Lesson], _Blocks]] = {
    LessonStep.WELCOME: _welcome,
    LessonStep.DISCARD: _discard,
    LessonStep.STARTER: _starter,
    LessonStep.PLAY: _play,
    LessonStep.FIFTEENS: _fifteens,
    LessonStep.TOTAL: _total,
    LessonStep.COUNTED: _counted,
    LessonStep.OVER: _over,
}


def _id(lesson: Lesson, action: str, **named: int) -> ButtonId:
    return ButtonId.of(action, lesson=lesson.tag, turn=len(lesson.answers), **named)


def _next(lesson: Lesson, label: str = "Next") -> Buttons:
    if lesson.view.phase is Phase.OVER:
        label = "See who won"
    return Buttons(Button(label, _id(lesson, "lesson", answer=NEXT), ButtonStyle.success))


def _ideas(lesson: Lesson) -> str:
    return lines([f"💡 {IDEAS[idea]}" for idea in lesson.ideas])


def _picked(lesson: Lesson) -> Cards:
    return tuple(lesson.cards[place] for place in lesson.picked)


def _pickable(lesson: Lesson) -> list[Buttons]:
    cards = [
        Button(str(card), _id(lesson, "lesson-unpick", place=place), ButtonStyle.success)
        if place in lesson.picked
        else Button(str(card), _id(lesson, "lesson-pick", place=place), ButtonStyle.primary)
        for place, card in enumerate(lesson.cards)
    ]
    return [Buttons(*cards[:3]), Buttons(*cards[3:])]


def _table(lesson: Lesson, *rows: Row) -> Picture:
    view = lesson.view
    tracks = tuple(
        Track(name, view.scores[seat], view.back_pegs[seat], crib=view.deal > 0 and seat == view.dealer)
        for seat, name in ((LEARNER, "You"), (COMPUTER, "Computer"))
    )
    alt = [f"Pegboard: you {view.scores[LEARNER]}, computer {view.scores[COMPUTER]}."]
    for row in rows:
        alt += [f"{row.label}: {spell(filter(None, row.cards[row.spent :])) or 'no cards yet'}."]
        alt += [f"Starter: {row.starter}."] if row.starter else []
    winner = view.result.winner if view.result else None
    return Picture(partial(table_picture, tracks, RULES.target, rows, winner, False), " ".join(alt))
