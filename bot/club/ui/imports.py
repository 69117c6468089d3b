"""The form for cards, and the imports that are stored."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.club.drafts import Draft
from bot.club.imports import StoredImport, TakeBack
from bot.club.model import full_date, in_order
from bot.club.ui.season import CLUB
from bot.club.ui.words import draft_button, page_buttons, span
from bot.delivery import forms
from bot.delivery.confirming import question
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of
from bot.delivery.screen import Button, Buttons, Screen
from bot.runtime.text import lines, moment, plural

LONGEST_DATE = 40
_PAGE = 4


def cards_form(day: str = "") -> ui.Modal:
    upload = forms.upload("file", "Or a spreadsheet or CSV file", required=False)
    return forms.form(ButtonId("club-sent"), "Enter cards", _cards(""), *_about(day, None), upload)


def edit_form(draft: Draft) -> ui.Modal:
    day = draft.when and draft.when.read(day_first=bool(draft.day_first))
    fields = [_cards(draft.sent)] if isinstance(draft.sent, str) else []
    fields += _about(full_date(day) if day else "", draft.games)
    return forms.form(ButtonId.of("club-edited", draft=draft.id), "Edit cards", *fields)


def _cards(typed: str) -> forms.Field:
    example = "Jo Doe 13/6 +44\nAl O'Roe 8/4 -12"
    return forms.text(
        "cards", "Cards, one a line", example, value=typed, required=bool(typed), longest=4000, lines=True
    )


def _about(day: str, games: int | None) -> list[forms.Field]:
    return [
        forms.text(
            "date", "Date of the night", "Today if left out", value=day, required=False, longest=LONGEST_DATE
        ),
        forms.text(
            "games",
            "Games on a card",
            "The usual number if left out",
            value=str(games or ""),
            required=False,
            longest=2,
        ),
    ]


def unread_screen(draft: Draft, cause: str) -> Screen:
    edit = Button("Edit", ButtonId.of("club-edit", draft=draft.id), ButtonStyle.primary)
    return Screen(f"{cause}\n-# I still have the cards.", Buttons(edit))


def stored_screen(stored: StoredImport, rest: Draft | None = None) -> Screen:
    """The receipt for an import. `rest` has the same file's cards for another night of that date."""
    table = ButtonId.of("club-table", season=max(stored.seasons, key=in_order))
    waiting = (
        f"**No title yet for {plural(stored.waiting, 'night')}.** Send the cards again once fixed, "
        "or open it under **‹ Club**, **Nights**."
    )
    return Screen(
        f"### Cards stored\nImport {stored.id}: {_described(stored)}.",
        waiting if stored.waiting else "",
        "-# For a player who is in this server, use **Link account** in `/cribbage-club players`.",
        Buttons(draft_button("Enter the other cards", "rest", rest)) if rest else None,
        Buttons(Button("Standings", table, ButtonStyle.primary), _take_back("Take back", stored)),
        Buttons(CLUB),
    )


def imports_screen(imports: Sequence[StoredImport], number: int = 0) -> Screen:
    page = page_of(imports, number, _PAGE)
    rows, buttons = [], []
    for stored in page.items:
        rows.append(f"**Import {stored.id}** · {moment(stored.made_at)}\n-# {_described(stored)}")
        buttons.append(_take_back(f"Take back {stored.id}", stored))
    return Screen(
        lines("### Past imports", rows or "No cards have been imported."),
        Buttons(*buttons[:2]),
        Buttons(*buttons[2:]),
        Buttons(CLUB, *page_buttons(page, "imports")),
    )


def take_back_question(taking: TakeBack) -> Screen:
    stored = taking.stored
    return question(
        f"### Take back import {stored.id}?\nIt has {_described(stored)}.",
        lines(
            f"- {plural(taking.going, 'card')} will stop counting." if stored.cards else "",
            f"- On {plural(taking.waiting_again, 'night')}, the title will wait again."
            if taking.waiting_again
            else "",
            f"- {plural(taking.returning, 'earlier card')} will count again." if taking.returning else "",
            "- Its new players go, unless they have other cards or have been edited." if stored.cards else "",
        ),
        yes=Button("Confirm", ButtonId.of("club-take-back-yes", number=stored.id)),
    )


def taken_back_screen(stored: StoredImport) -> Screen:
    return Screen(f"Import {stored.id} is taken back: {_described(stored)}.", Buttons(CLUB))


def _described(stored: StoredImport) -> str:
    kinds = {"card": stored.cards, "removal": stored.removed}
    counts = [plural(count, noun) for noun, count in kinds.items() if count] or ["a change of title"]
    nights = f" on {stored.nights} nights," if stored.nights > 1 else " for"
    return f"{' and '.join(counts)}{nights} {span(stored.first, stored.last)}"


def _take_back(label: str, stored: StoredImport) -> Button:
    return Button(label, ButtonId.of("club-take-back", number=stored.id))
