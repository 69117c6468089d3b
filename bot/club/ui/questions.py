"""What an import asks before its preview: the order of a date, who a name is, and which night is meant."""

import zlib
from datetime import date

from bot.club.matching import NameQuestion
from bot.club.model import full_date
from bot.club.placing import NEW_NIGHT, NightQuestion
from bot.club.planning import ImportPlan
from bot.club.reading.dates import When
from bot.club.ui.words import night_label
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Screen
from bot.players.people import FORGOTTEN, Player
from bot.runtime.text import cut, escape, lines, plural

_LABEL_ROOM = 23


def question_screen(plan: ImportPlan) -> Screen | None:
    if plan.unclear:
        return _date_question(plan, plan.unclear)
    if plan.questions:
        return _name_question(plan, plan.questions[0])
    return _night_question(plan, plan.night_questions[0]) if plan.night_questions else None


def question_mark(question: NameQuestion) -> int:
    """A hash that its buttons carry, so that a second tap on one does not answer the next question."""
    return zlib.crc32(repr(question).encode())


def draft_button(label: str, action: str, plan: ImportPlan, **named: int) -> Button:
    return Button(label, ButtonId.of(f"club-{action}", draft=plan.draft.id, **named))


def night_button(label: str, plan: ImportPlan, day: date, **answer: int) -> Button:
    """With no `night` as its answer, it asks the question."""
    return draft_button(label, "which-night", plan, day=day.toordinal(), **answer)


def _date_question(plan: ImportPlan, when: When) -> Screen:
    first, other = (full_date(day) for day in when if day)
    return Screen(
        f"### Which date is it?\nA date here can be {first} or {other}. I will read any others the same way.",
        Buttons(
            draft_button(first, "order", plan, day_first=1), draft_button(other, "order", plan, day_first=0)
        ),
        Buttons(draft_button("Cancel", "drop", plan)),
    )


def _name_question(plan: ImportPlan, question: NameQuestion) -> Screen:
    mark, more = question_mark(question), len(plan.questions) - 1
    labels = _distinct([cut(_candidate_label(player), _LABEL_ROOM) for player in question.candidates])
    labels += ["New player" if answer else "Leave out" for answer in question.answers[len(labels) :]]
    who = [
        f"the member <@{player.user_id}>" if player.user_id else escape(player.name)
        for player in question.candidates
        if player.name != FORGOTTEN
    ]
    erased = "That name was erased. Bring it back only for someone else, or if they ask."
    last_row = [draft_button("Cancel", "drop", plan)]
    if sum(asked.may_be_new and not asked.erased for asked in plan.questions) > 1:
        last_row.insert(0, draft_button("All are new", "all-new", plan))
    return Screen(
        lines(
            f"### Who is {escape(question.name)}?",
            erased if question.erased else "",
            f"It may be {' or '.join(who)}." if who else "",
            "" if question.may_be_new else "For someone else, add an initial or a surname and send it again.",
            f"-# {plural(more, 'more name')} to ask about" if more else "",
        ),
        *(Buttons(draft_button(label, "who", plan, mark=mark, pick=at)) for at, label in enumerate(labels)),
        Buttons(*last_row),
    )


def _candidate_label(player: Player) -> str:
    if player.name == FORGOTTEN:
        return f"Keep as {FORGOTTEN}"
    return f"{'Member' if player.user_id else 'Same as'} {player.name}"


def _night_question(plan: ImportPlan, question: NightQuestion) -> Screen:
    day, more = question.day, len(plan.night_questions) - 1
    labels = _distinct([night_label(night) for night in question.candidates])
    choices = [
        night_button(label, plan, day, night=night.id)
        for label, night in zip(labels, question.candidates, strict=True)
    ]
    cards = "these cards" if plan.undated else f"the cards for {full_date(day)}"
    return Screen(
        lines(
            f"### Which night are {cards} from?",
            "On a night that is stored, each replaces its player's card. On a new night, both count.",
            f"-# {plural(more, 'more date')} to ask about" if more else "",
        ),
        *map(Buttons, choices),
        Buttons(
            night_button("A new night", plan, day, night=NEW_NIGHT), draft_button("Cancel", "drop", plan)
        ),
    )


def _distinct(labels: list[str]) -> list[str]:
    """If any two read alike, all are numbered."""
    if len(set(labels)) == len(labels):
        return labels
    return [f"{at}. {label}" for at, label in enumerate(labels, 1)]
