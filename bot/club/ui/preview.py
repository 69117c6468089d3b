"""What an import would do, and the questions that come first."""

import zlib
from collections.abc import Iterator

from discord import ButtonStyle

from bot.club.matching import NameQuestion
from bot.club.model import full_date, in_order, season_name
from bot.club.planning import Entry, Plan, PlannedNight
from bot.club.reading.dates import When
from bot.club.ui.words import some, span
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of, turning
from bot.delivery.screen import Button, Buttons, Screen
from bot.events.night import Night
from bot.runtime.text import escape, lines, listed, plural
from bot.standings.ui.rows import short

# A row that cannot be used takes about three lines of a phone, and a card or a night takes one.
_UNUSABLE_A_PAGE, _CARDS_A_PAGE, _NIGHTS_A_PAGE = 4, 14, 10
_LABEL_ROOM = 22
_MOST_SHEETS = 3


def preview_screen(plan: Plan, number: int = 0, *, admin: bool) -> Screen:
    if plan.unclear:
        return _date_question(plan, plan.unclear)
    if plan.questions:
        return _name_question(plan, plan.questions[0])
    pages = page_of(_pages(plan), number, 1)
    allowed = plan.changed and (admin or not plan.closed)
    confirm = _button("Confirm", "store", plan, mark=plan.mark)._replace(style=ButtonStyle.success)
    filing = "File by date" if plan.together else f"All in {season_name(plan.running).lower()}"
    return Screen(
        lines(f"### {_heading(plan)}", _summary(plan, admin=admin) if not pages.number else ""),
        lines(*pages.items, f"-# Page {pages.number + 1} of {pages.pages}" if pages.pages > 1 else ""),
        Buttons(*[confirm] * bool(allowed), _button("Edit", "edit", plan), _button("Cancel", "drop", plan)),
        Buttons(*turning(pages.number, pages.pages, lambda to: _button("", "preview", plan, page=to).id)),
        Buttons(*[_button(filing, "file", plan, together=not plan.together)] * plan.movable),
    )


def question_mark(question: NameQuestion) -> int:
    """So that a second tap on one answer does not answer the next question."""
    return zlib.crc32(repr(question).encode())


def _date_question(plan: Plan, when: When) -> Screen:
    first, other = (full_date(day) for day in when if day)
    return Screen(
        f"### Which date is it?\nA date here can be {first} or {other}. I will read any others the same way.",
        Buttons(_button(first, "order", plan, day_first=1), _button(other, "order", plan, day_first=0)),
        Buttons(_button("Cancel", "drop", plan)),
    )


def _name_question(plan: Plan, question: NameQuestion) -> Screen:
    mark, more = question_mark(question), len(plan.questions) - 1
    labels = [f"{'Member' if one.user_id else 'Same as'} {one.name}" for one in question.candidates]
    labels = [label if len(label) <= _LABEL_ROOM else f"{label[:_LABEL_ROOM]}…" for label in labels]
    if len(set(labels)) < len(labels):
        labels = [f"{at}. {label}" for at, label in enumerate(labels, 1)]
    labels.append("New player" if question.may_be_new else "Leave out")
    who = [f"the member <@{one.user_id}>" if one.user_id else escape(one.name) for one in question.candidates]
    all_new = more and sum(one.may_be_new for one in plan.questions) > 1
    return Screen(
        lines(
            f"### Who is {escape(question.name)}?",
            f"It may be {' or '.join(who)}.",
            "" if question.may_be_new else "For someone else, add an initial or a surname and send it again.",
            f"-# {plural(more, 'more name')} to ask about" if more else "",
        ),
        *(Buttons(_button(label, "who", plan, mark=mark, pick=at)) for at, label in enumerate(labels)),
        Buttons(*[_button("All are new", "all-new", plan)] * bool(all_new), _button("Cancel", "drop", plan)),
    )


def _heading(plan: Plan) -> str:
    if not plan.nights:
        return "No card can be used"
    cards = plural(sum(len(night.entries) for night in plan.nights), "card")
    first = plan.nights[0].day
    return (
        f"{cards} on {len(plan.nights)} nights"
        if plan.nights[1:]
        else f"{cards} for {first:%a} {full_date(first)}"
    )


def _summary(plan: Plan, *, admin: bool) -> Iterator[str]:
    if not plan.nights:
        return
    yield _outcome(plan) if plan.changed else "**These are all stored already.** Nothing changes."
    if plan.unusable:
        yield f"**{plural(len(plan.unusable), 'row')} cannot be used**, and will be left out."
    if plan.closed and not admin:
        yield f"{season_name(plan.closed[0])} has ended, so only someone with Manage Server can change it."
    for night in plan.nights:
        if night.copy_of and night.entries[0].changes:
            yield f"The cards for {full_date(night.day)} are already stored for {full_date(night.copy_of)}."
            break
    if new := [player for player in dict.fromkeys(plan.spellings.values()) if not player.id]:
        yield f"New to the roster: {some(new)}."
    if plan.changed:
        yield from (f"-# {note}" for note in _notes(plan))


def _outcome(plan: Plan) -> str:
    entries = [entry for night in plan.nights for entry in night.entries]
    replaced = sum(entry.changes and bool(entry.before) for entry in entries)
    kinds = {
        "new": plan.changed - replaced,
        "corrected": replaced,
        "already stored": len(entries) - plan.changed,
    }
    counts = listed([f"{count} {kind}" for kind, count in kinds.items() if count])
    seasons = [
        season_name(one).lower() for one in sorted({night.season for night in plan.nights}, key=in_order)
    ]
    if seasons[2:]:
        return f"**{counts}**, in {len(seasons)} seasons, from {seasons[0]} to {seasons[-1]}."
    return f"**{counts}**, in {listed(seasons)}."


def _notes(plan: Plan) -> Iterator[str]:
    first, *later = plan.nights
    if plan.undated:
        yield "No date was given. **Edit** sets one."
    if later:
        yield f"{span(first.day, later[-1].day)}."
    elif first.others:
        yield f"{plural(len(first.others), 'other card')} of that night will stay."
    sums = [sum(card.spread for card in (*one.others, *(e.card for e in one.entries))) for one in plan.nights]
    if uneven := sum(map(bool, sums)):
        what = (
            f"do not add up to 0 on {plural(uneven, 'night')}" if later else f"add up to {sums[0]:+}, not 0"
        )
        yield f"The spreads {what}. Extra games and corrections can do that."
    if skipped := [escape(name, 20) for name in plan.draft.reading.skipped]:
        yield f"Sheets not used: {listed(skipped) if len(skipped) <= _MOST_SHEETS else len(skipped)}."


def _pages(plan: Plan) -> list[list[str]]:
    """The rows that cannot be used come first. Of several nights, only the corrected cards are listed."""
    unusable = [f"**{row.where}**, {escape(row.who)}\n-# {row.cause}" for row in plan.unusable]
    cards = [(night, entry) for night in plan.nights for entry in night.entries]
    if several := bool(plan.nights[1:]):
        understood = [_card(entry, night) for night, entry in cards if entry.before and entry.changes]
        understood += [_night(night) for night in plan.nights if any(one.changes for one in night.entries)]
    else:
        understood = [_card(entry, None) for _, entry in sorted(cards, key=lambda card: not card[1].changes)]
    pages = [unusable[at : at + _UNUSABLE_A_PAGE] for at in range(0, len(unusable), _UNUSABLE_A_PAGE)]
    # A corrected card takes two lines.
    size = (_NIGHTS_A_PAGE if several else _CARDS_A_PAGE) // (1 + any("\n" in row for row in understood))
    if pages and (room := size * (_UNUSABLE_A_PAGE - len(pages[-1])) // (_UNUSABLE_A_PAGE + 1)):
        pages[-1], understood = pages[-1] + understood[:room], understood[room:]
    return pages + [understood[at : at + size] for at in range(0, len(understood), size)]


def _card(entry: Entry, night: PlannedNight | None) -> str:
    length = f" in {entry.card.played}" if entry.card.played != Night.usual_games else ""
    row = f"{short(entry.player.name)} · {entry.card}{length}"
    if not (entry.changes and entry.before):
        return row
    whose = "the bot's " if entry.before.event_id else ""
    return f"{row}\n-# In place of {whose}{entry.before.card}" + (
        f", {full_date(night.day)}" if night else ""
    )


def _night(night: PlannedNight) -> str:
    return f"{night.day:%a} {full_date(night.day)} · {plural(len(night.entries), 'card')}"


def _button(label: str, action: str, plan: Plan, **named: int) -> Button:
    return Button(label, ButtonId.of(f"club-{action}", draft=plan.draft.id, **named))
