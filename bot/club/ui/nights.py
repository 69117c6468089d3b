"""The club's nights, one night's cards, and the form that changes one of them."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle, ui

from bot.club.model import ClubNight, NightCard, full_date, season_name
from bot.club.nights import with_honours
from bot.club.seasons import NightTable
from bot.club.ui.season import CLUB
from bot.club.ui.words import card_text, night_label, page_buttons, some_names, usual_length
from bot.delivery import forms
from bot.delivery.confirming import question
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of
from bot.delivery.screen import Button, Buttons, Screen
from bot.players.people import Player
from bot.runtime.text import MAX_NAME, cut_apart, escape, lines, plural

_NIGHTS_A_PAGE, _CARDS_A_PAGE = 7, 16
_NAME_ROOM = 16


def nights_screen(tables: Sequence[NightTable], number: int, player: Player | None) -> Screen:
    """All the nights, or with a `player` each of their cards."""
    page, rows = page_of(tables, number, _NIGHTS_A_PAGE), []
    for night, cards in page.items:
        if player is None:
            label = (
                f"{full_date(night.day)} · no title yet" if night.waiting else night_label(night, len(cards))
            )
            rows.append(Button(label, ButtonId.of("club-night", night=night.id)))
        else:
            held = next(held for holder, held in cards if holder.person_id == player.person_id)
            rows.append(Button(f"{full_date(night.day)} · {held.card}", _card_id("card", night, held)))
    player_id = player.id if player else 0
    back = Button("‹ Player", ButtonId.of("club-player", player=player_id)) if player else CLUB
    return Screen(
        lines(
            f"### {escape(player.name)}'s cards" if player else "### Nights",
            "Tap one to change or remove a card." if rows else "There are no cards yet.",
        ),
        *map(Buttons, rows),
        Buttons(back, *page_buttons(page, "nights", player=player_id)),
    )


def night_screen(table: NightTable, number: int) -> Screen:
    night, page = table.night, page_of(table.cards, number, _CARDS_A_PAGE)
    short = cut_apart(tuple(player.name for player, _ in table.cards), _NAME_ROOM)
    usual = usual_length(held.card for _, held in table.cards)
    rows = [
        f"{escape(short[player.name])} · {card_text(held.card, usual)}{' 🏆' if held.title else ''}"
        for player, held in page.items
    ]
    pick = ButtonId.of("club-card-pick", night=night.id, page=page.number)
    edit = Button("Edit a card", pick, ButtonStyle.primary, disabled=not rows)
    waiting = f"**No title yet:** {plural(night.waiting, 'row')} of an import could not be used."
    give = Button("Give the title", ButtonId.of("club-title", night=night.id))
    return Screen(
        lines(
            f"{_heading(night)} · {plural(usual, 'game')}",
            waiting if night.waiting else "",
            rows or "It has no cards.",
        ),
        Buttons(give) if night.waiting else None,
        Buttons(edit, Button("‹ Nights", ButtonId("club-nights"))),
        Buttons(*page_buttons(page, "night", night=night.id)),
    )


def title_question(table: NightTable) -> Screen:
    night = table.night
    cards = [held for _, held in table.cards]
    honoured = zip(table.cards, with_honours(cards, replace(night, unusable=[])), strict=True)
    champions = some_names([player.name for (player, _), held in honoured if held.title], 2)
    return question(
        f"### Give the title of {full_date(night.day)}?",
        f"It goes to **{champions or 'nobody'}**, without waiting for {plural(night.waiting, 'row')} "
        "that could not be used. If a card is still missing, enter it first.",
        yes=Button("Confirm", ButtonId.of("club-title-yes", night=night.id, waiting=night.waiting)),
    )


def pick_form(table: NightTable, number: int) -> ui.Modal:
    cards = page_of(table.cards, number, _CARDS_A_PAGE).items
    choices = {str(held.player_id): f"{player.name} · {held.card}" for player, held in cards}
    answer = ButtonId.of("club-card-picked", night=table.night.id)
    return forms.form(answer, "Edit a card", forms.menu("player", "Whose card", choices))


def card_screen(night: ClubNight, player: Player, held: NightCard) -> Screen:
    earlier = [card for row_id, card in night.history if row_id == held.player_id and card != held.card]
    source = "It is the bot's own, from the games of the event."
    if held.change_id:
        source = "It was entered by hand."
        source += f" Before that it was {card_text(earlier[-1])}." if earlier else ""
    return Screen(
        lines(_heading(night), f"**{escape(player.name)} · {card_text(held.card)}**", f"-# {source}"),
        Buttons(
            Button("Change", _card_id("card-form", night, held), ButtonStyle.primary),
            Button("Remove", _card_id("card-remove", night, held)),
        ),
        Buttons(Button("‹ Night", ButtonId.of("club-night", night=night.id))),
    )


def change_form(night: ClubNight, player: Player, held: NightCard) -> ui.Modal:
    figures = f"{held.card} in {held.card.played}" if held.card else ""
    return forms.form(
        _card_id("card-changed", night, held),
        "Change a card",
        f"**{escape(player.name)}**, {full_date(night.day)}",
        forms.text("card", "Points/wins, spread and games", "13/6 +44 in 9", value=figures, longest=40),
        forms.text("name", "If it is someone else's, their name", required=False, longest=MAX_NAME + 1),
    )


def _heading(night: ClubNight) -> str:
    source = escape(night.name, 40) if night.name else "On paper"
    return f"### {night.day:%a} {full_date(night.day)}\n-# {source} · {season_name(night.season).lower()}"


def _card_id(action: str, night: ClubNight, held: NightCard) -> ButtonId:
    return ButtonId.of(f"club-{action}", night=night.id, player=held.player_id)
