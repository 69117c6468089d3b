"""What an import would do."""

from collections.abc import Iterator
from itertools import chain

from discord import ButtonStyle

from bot.club.model import full_date, in_order, season_name
from bot.club.night_planning import GoneCard, PlannedCard, PlannedNight
from bot.club.planning import ImportPlan
from bot.club.ui.questions import night_button, question_screen
from bot.club.ui.reading import changing_buttons, how_it_was_read
from bot.club.ui.words import (
    card_text,
    draft_button,
    page_buttons,
    page_footer,
    some_names,
    span,
    usual_length,
)
from bot.delivery.height import PRIVATE_ROOM, height
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of
from bot.delivery.rows import button_rows
from bot.delivery.screen import Button, Buttons, Screen
from bot.events.formats.night import Night
from bot.players.people import FORGOTTEN
from bot.runtime.text import cut_apart, escape, lines, listed, plural

# Pixels left for rows after the heading, page number and buttons, and the gap above each block.
_ROOM, _GAP = PRIVATE_ROOM - 165, 8
_MOST_UNUSABLE = 200
_NAME_ROOM = 16


def preview_screen(plan: ImportPlan, number: int = 0, *, admin: bool) -> Screen:
    if question := question_screen(plan):
        return question
    summary = [*_summary(plan, admin=admin), *([] if plan.draft.edited else how_it_was_read(plan))]
    choices = [*([] if plan.draft.edited else changing_buttons(plan)), *_choices(plan)]
    page, answers = page_of(_pages(plan, summary, choices), number, 1), []
    turning = page_buttons(page, "preview", draft=plan.draft.id)
    if plan.changed and (admin or not plan.closed):
        confirm = draft_button("Confirm", "store", plan.draft, mark=plan.mark)
        answers.append(confirm._replace(style=ButtonStyle.success))
    if not plan.draft.edited:
        answers.append(draft_button("Edit", "edit", plan.draft))
    return Screen(
        lines(f"### {_heading(plan)}", summary if page.number == 0 else ""),
        lines(*page.items, page_footer(page)),
        Buttons(*answers, draft_button("Cancel", "drop", plan.draft)),
        *(button_rows([*turning, *choices]) if page.number == 0 else [Buttons(*turning)]),
    )


def _choices(plan: ImportPlan) -> Iterator[Button]:
    if any(night.waiting for night in plan.nights) and not plan.draft.edited:
        yield draft_button("Leave those rows out", "leave-out", plan.draft, leave=1)
    elif plan.draft.leaves_out:
        yield draft_button("Wait for those rows", "leave-out", plan.draft, leave=0)
    gone = [card for night in plan.nights for card in night.gone]
    if gone and not plan.draft.edited:
        if not all(card.removed for card in gone):
            yield draft_button("Remove missing", "gone", plan.draft, remove=1)
        if any(card.removed for card in gone):
            yield draft_button("Keep missing", "gone", plan.draft, remove=0)
    if plan.movable:
        filing = "File by date" if plan.together else f"All in {season_name(plan.running).lower()}"
        yield draft_button(filing, "file", plan.draft, together=not plan.together)
    if len(plan.nights) == 1 and plan.nights[0].has_neighbours:
        yield night_button("Which night?", plan, plan.nights[0].sent_as)


def _heading(plan: ImportPlan) -> str:
    if not plan.nights:
        return "No card can be used"
    day, cards = plan.nights[0].day, plural(sum(len(night.cards) for night in plan.nights), "card")
    if plan.draft.edited:
        return f"{'Change' if plan.draft.reading.lines else 'Remove'} a card of {full_date(day)}?"
    if len(plan.nights) > 1:
        return f"{cards} on {len(plan.nights)} nights"
    return f"{cards} for {day:%a} {full_date(day)}"


def _summary(plan: ImportPlan, *, admin: bool) -> Iterator[str]:
    if not plan.nights:
        return
    yield _outcome(plan) if plan.changed else "**These are all stored already.** Nothing changes."
    if plan.unusable:
        yield f"**{plural(len(plan.unusable), 'row')} cannot be used.**"
    if waiting := [night for night in plan.nights if night.waiting]:
        nights = f"{len(waiting)} nights have" if waiting[1:] else f"{full_date(waiting[0].day)} has"
        rows = "them" if plan.unusable[1:] else "it" if plan.unusable else "an earlier import's unusable rows"
        yield f"**{nights} no title** until you deal with {rows}."
    if plan.closed and not admin:
        yield f"{season_name(plan.closed[0])} has ended, so only someone with Manage Server can change it."
    if not plan.changed:
        return
    cards = [card for night in plan.nights for card in night.cards if card.changes]
    erased = sum(card.match.player.name == FORGOTTEN for card in cards)
    if erased and not plan.draft.edited:
        yield f"{plural(erased, 'card')} under a name that was erased will be stored as {FORGOTTEN}."
    if new := list(dict.fromkeys(match.player.name for match in plan.new_names if not match.player.id)):
        yield f"New to the roster: {some_names(new)}."
    if plan.champions:
        yield f"🏆 The title: {some_names(plan.champions, 2)}."
    elif len(plan.nights) == 1 and not waiting:
        yield "Nobody has this night's title."
    yield from (f"-# {note}" for note in _notes(plan))


def _outcome(plan: ImportPlan) -> str:
    cards = [card for night in plan.nights for card in night.cards]
    kinds = {
        "new": sum(card.before is None for card in cards),
        "corrected": sum(card.changes and card.before is not None for card in cards),
        "removed": sum(gone.removed for night in plan.nights for gone in night.gone),
        "already stored": sum(not card.changes for card in cards),
    }
    counts = listed([f"{count} {kind}" for kind, count in kinds.items() if count])
    numbers = sorted({night.season for night in plan.nights if night.changes}, key=in_order)
    seasons = [season_name(number).lower() for number in numbers]
    if len(seasons) > 2:
        return f"**{counts}**, in {len(seasons)} seasons, from {seasons[0]} to {seasons[-1]}."
    return f"**{counts}**, in {listed(seasons)}."


def _notes(plan: ImportPlan) -> Iterator[str]:
    first, *later = plan.nights
    if plan.undated:
        yield "No date was given, so I took today's."
    if later:
        yield f"{span(first.day, later[-1].day)}."
    elif first.others:
        yield f"{plural(len(first.others), 'other card')} of that night will stay."
    elif first.has_neighbours and not first.stored:
        yield "This is a new night."
    given = [night for night in plan.nights if night.stored and night.stored.waiting and not night.waiting]
    if later and given:
        yield f"The title will be given on {plural(len(given), 'night')} that waited for it."
    if not plan.unusable and (
        uneven := [spread for night in plan.nights if (spread := _total_spread(night))]
    ):
        what = f"add up to {uneven[0]:+}, not 0"
        if later:
            what = f"do not add up to 0 on {plural(len(uneven), 'night')}"
        yield f"The spreads {what}. Missing cards and extra games can do that."


def _total_spread(night: PlannedNight) -> int:
    staying = sum(held.card.spread for held in night.others if held.card)
    return staying + sum(planned.card.spread for planned in night.cards)


def _pages(plan: ImportPlan, summary: list[str], choices: list[Button]) -> list[list[str]]:
    """The problems come first and then the cards, in what room the summary and its buttons leave."""
    pages: list[list[str]] = [[]]
    rows = button_rows([Button("Next ›", ButtonId("")), *choices])
    room = _ROOM - height([lines(summary), *rows[1:]])
    for row in chain(*_rows(plan)):
        tall = height([row]) - _GAP
        if tall > room:
            pages.append([])
            room = _ROOM
        pages[-1].append(row)
        room -= tall
    return pages


def _rows(plan: ImportPlan) -> tuple[list[str], list[str]]:
    """Missing cards and unusable lines, and then the cards. Of several nights, new ones are only counted."""
    several = len(plan.nights) > 1
    cards = [(night, card) for night in plan.nights for card in night.cards]
    if several:
        cards = [(night, card) for night, card in cards if night.stored and card.changes]
    gone = [(night, card) for night in plan.nights for card in night.gone]
    # What changes is listed before what does not.
    cards.sort(key=lambda pair: not pair[1].changes)
    gone.sort(key=lambda pair: not pair[1].removed)
    players = {card.match.player.name for _, card in cards} | {card.player.name for _, card in gone}
    short = cut_apart(tuple(sorted(players)), _NAME_ROOM)
    problems = [_gone(card, short, night, plan) for night, card in gone]
    problems += [
        f"**{row.where}**, {escape(row.who)}\n-# {row.cause}" for row in plan.unusable[:_MOST_UNUSABLE]
    ]
    problems += ["-# The rest are not listed."] if plan.unusable[_MOST_UNUSABLE:] else []
    usual = (
        Night.usual_games if plan.draft.edited or several else usual_length(card.card for _, card in cards)
    )
    understood = [_card(card, short, night if several else None, usual) for night, card in cards]
    if several:
        understood += [_night(night) for night in plan.nights if night.changes]
    return problems, understood


def _card(planned: PlannedCard, short: dict[str, str], night: PlannedNight | None, usual: int) -> str:
    row = f"{escape(short[planned.match.player.name])} · {card_text(planned.card, usual)}"
    if not (planned.changes and planned.before):
        return row
    whose = "" if planned.before.change_id else "the bot's "
    when = f", {full_date(night.day)}" if night else ""
    return f"{row}\n-# In place of {whose}{card_text(planned.before.card, usual)}{when}"


def _gone(gone: GoneCard, short: dict[str, str], night: PlannedNight, plan: ImportPlan) -> str:
    row = f"**{escape(short[gone.player.name])}** · {card_text(gone.stored.card)}"
    if plan.draft.edited:
        return f"{row}\n-# It will be removed."
    fate = "be removed" if gone.removed else "stay"
    return f"{row}\n-# Missing from {full_date(night.day)} now. It will {fate}."


def _night(night: PlannedNight) -> str:
    return f"{night.day:%a} {full_date(night.day)} · {plural(len(night.cards), 'card')}"
