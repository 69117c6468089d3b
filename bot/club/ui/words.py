"""Wording and buttons that the club's screens share."""

from collections.abc import Iterable, Sequence
from datetime import date
from statistics import median_high
from typing import Any

from bot.club.drafts import Draft
from bot.club.model import ClubNight, full_date
from bot.delivery.ids import ButtonId
from bot.delivery.paging import Page, turning
from bot.delivery.screen import Button, Buttons, Screen
from bot.events.formats.cards import Scorecard
from bot.events.formats.night import Night
from bot.runtime.batches import batches
from bot.runtime.text import cut, escape, plural, some


def span(first: date, last: date) -> str:
    return full_date(first) if first == last else f"{full_date(first)} to {full_date(last)}"


def some_names(names: Iterable[str], most: int = 4) -> str:
    return some([escape(name) for name in names], most)


def choice_screen(asking: str, choices: Sequence[Button], *last_row: Button, across: int = 1) -> Screen:
    """A question with a button for each answer, and under them the ways out."""
    return Screen(asking, *(Buttons(*row) for row in batches(choices, across)), Buttons(*last_row))


def distinct(labels: list[str]) -> list[str]:
    """The labels, all numbered if any two read alike."""
    if len(set(labels)) == len(labels):
        return labels
    return [f"{at}. {label}" for at, label in enumerate(labels, 1)]


def draft_button(label: str, action: str, draft: Draft, **named: int) -> Button:
    return Button(label, ButtonId.of(f"club-{action}", draft=draft.id, **named))


def page_buttons(page: Page[Any], action: str, **named: int) -> list[Button]:
    return turning(page.number, page.pages, lambda to: ButtonId.of(f"club-{action}", **named, page=to))


def page_footer(page: Page[Any]) -> str:
    return f"-# Page {page.number + 1} of {page.pages}" if page.pages > 1 else ""


def usual_length(cards: Iterable[Scorecard | None]) -> int:
    return median_high([card.played for card in cards if card] or [Night.usual_games])


def card_text(card: Scorecard | None, usual: int = Night.usual_games) -> str:
    """`13/6 +44`, with its length unless that is the usual one."""
    return f"{card} in {card.played}" if card and card.played != usual else str(card)


def night_label(night: ClubNight, cards: int | None = None) -> str:
    """Plain text for a button. The count of its `cards` tells two nights of one date apart."""
    count = cards or len(dict(night.history))
    return f"{full_date(night.day)} · {cut(night.name, 12) if night.name else plural(count, 'card')}"
