"""The menu of drills, and the screen of whichever is open."""

from bot.coaching.counting import HandToCount
from bot.coaching.model import Drill, DrillKind
from bot.coaching.ui.choosing import choice_screen
from bot.coaching.ui.counting import count_screen
from bot.coaching.ui.words import drill_button
from bot.delivery.ids import ButtonId
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.runtime.text import lines, plural


def drill_screen(drill: Drill) -> Screen:
    question = drill.question
    return (
        count_screen(drill, question) if isinstance(question, HandToCount) else choice_screen(drill, question)
    )


def menu_screen() -> Screen:
    discard, count, mistakes = (drill_button(kind.capitalize(), kind, main=True) for kind in DrillKind)
    return Screen(
        lines(
            "### Practice",
            "**Discard:** pick the best throw. It gets harder as you get them right.",
            "**Count:** count a hand, and see what you missed.",
            "**Mistakes:** the costly choices of your own games, until you get them right.",
        ),
        Buttons(discard, count),
        Buttons(mistakes, Button("Progress", ButtonId("progress-own"))),
        secret=True,
    )


def no_mistakes_screen(unreviewed: int) -> Screen:
    others = [drill_button(kind.capitalize(), kind) for kind in (DrillKind.DISCARD, DrillKind.COUNT)]
    if unreviewed:
        return Screen(
            f"### No mistakes yet\nI am still going over {plural(unreviewed, 'game')} of yours.",
            Buttons(drill_button("Look again", DrillKind.MISTAKES, main=True)),
            Buttons(*others),
            secret=True,
            accent=GREY,
        )
    return Screen(
        "### No mistakes to put right\nThey come from your finished games. `/cribbage start` begins one.",
        Buttons(*others),
        secret=True,
    )
