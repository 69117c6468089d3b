"""What an import asks before its preview: how it is read, who a name is, and which night is meant."""

import zlib
from datetime import date

from bot.club.matching import NameQuestion
from bot.club.model import full_date
from bot.club.placing import NEW_NIGHT, NightQuestion
from bot.club.planning import ImportPlan
from bot.club.reading.dates import When
from bot.club.ui import reading
from bot.club.ui.words import choice_screen, distinct, draft_button, night_label
from bot.delivery.screen import Button, Screen
from bot.players.people import FORGOTTEN, Player
from bot.runtime.text import cut, escape, lines, plural

_LABEL_ROOM = 23


def question_screen(plan: ImportPlan) -> Screen | None:
    if asked := reading.reading_question(plan.draft):
        return asked
    if plan.length_question:
        return reading.length_question(plan.draft, plan.length_question)
    if plan.unclear:
        return _date_question(plan, plan.unclear)
    if plan.late:
        return _late_question(plan, *plan.late)
    if plan.questions:
        return _name_question(plan, plan.questions[0])
    return _night_question(plan, plan.night_questions[0]) if plan.night_questions else None


def question_mark(question: NameQuestion) -> int:
    """A hash that its buttons carry, so that a second tap on one does not answer the next question."""
    return zlib.crc32(repr(question).encode())


def night_button(label: str, plan: ImportPlan, day: date, **answer: int) -> Button:
    """A button that answers which night a date means or, with no `night`, asks that question."""
    return draft_button(label, "which-night", plan.draft, day=day.toordinal(), **answer)


def _date_question(plan: ImportPlan, when: When) -> Screen:
    choices = reading.order_buttons(plan.draft, *filter(None, when))
    first, other = (choice.label for choice in choices)
    asking = (
        f"### Which date is it?\nA date here can be {first} or {other}. I will read any others the same way."
    )
    return choice_screen(asking, choices, draft_button("Cancel", "drop", plan.draft), across=2)


def _late_question(plan: ImportPlan, sent: date, night: date) -> Screen:
    asking = (
        f"### Were some cards sent in late?\nThose of {full_date(sent)} may be from the night of "
        f"{full_date(night)}. I will read any others the same way."
    )
    choices = [
        draft_button("They are that night's", "late", plan.draft, joins=1),
        draft_button("Each day is a night", "late", plan.draft, joins=0),
    ]
    return choice_screen(asking, choices, draft_button("Cancel", "drop", plan.draft))


def _name_question(plan: ImportPlan, question: NameQuestion) -> Screen:
    mark, more = question_mark(question), len(plan.questions) - 1
    labels = distinct([cut(_candidate_label(player), _LABEL_ROOM) for player in question.candidates])
    labels += ["New player" if answer else "Leave out" for answer in question.answers[len(labels) :]]
    who = [
        f"the member <@{player.user_id}>" if player.user_id else escape(player.name)
        for player in question.candidates
        if player.name != FORGOTTEN
    ]
    erased = "That name was erased. Bring it back only for someone else, or if they ask."
    last_row = [draft_button("Cancel", "drop", plan.draft)]
    if sum(asked.may_be_new and not asked.erased for asked in plan.questions) > 1:
        last_row.insert(0, draft_button("All are new", "all-new", plan.draft))
    return choice_screen(
        lines(
            f"### Who is {escape(question.name)}?",
            erased if question.erased else "",
            f"It may be {' or '.join(who)}." if who else "",
            "" if question.may_be_new else "For someone else, add an initial or a surname and send it again.",
            f"-# {plural(more, 'more name')} to ask about" if more else "",
        ),
        [draft_button(label, "who", plan.draft, mark=mark, pick=at) for at, label in enumerate(labels)],
        *last_row,
    )


def _candidate_label(player: Player) -> str:
    if player.name == FORGOTTEN:
        return f"Keep as {FORGOTTEN}"
    return f"{'Member' if player.user_id else 'Same as'} {player.name}"


def _night_question(plan: ImportPlan, question: NightQuestion) -> Screen:
    day, more = question.day, len(plan.night_questions) - 1
    labels = distinct([night_label(night) for night in question.candidates])
    choices = [
        night_button(label, plan, day, night=night.id)
        for label, night in zip(labels, question.candidates, strict=True)
    ]
    cards = "these cards" if plan.undated else f"the cards for {full_date(day)}"
    return choice_screen(
        lines(
            f"### Which night are {cards} from?",
            "On a night that is stored, each replaces its player's card. On a new night, both count.",
            f"-# {plural(more, 'more date')} to ask about" if more else "",
        ),
        choices,
        night_button("A new night", plan, day, night=NEW_NIGHT),
        draft_button("Cancel", "drop", plan.draft),
    )
