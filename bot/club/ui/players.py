"""The roster, one player on it, and the forms that change them."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.club.changes import Merge, Profile
from bot.club.model import NightCard, full_date
from bot.club.roster import Added
from bot.club.ui.season import CLUB
from bot.club.ui.words import card_text, page_buttons, page_footer, some_names
from bot.delivery import forms
from bot.delivery.confirming import question
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of
from bot.delivery.screen import Button, Buttons, Screen
from bot.players.people import Player
from bot.runtime.text import MAX_NAME, cut, escape, lines, plural

_PAGE = 15
_MOST_REFUSALS = 4
_ROSTER = Button("‹ Players", ButtonId("club-players"))
_ADD = Button("Add players", ButtonId("club-add"), ButtonStyle.primary)


def roster_screen(players: Sequence[Player], number: int = 0) -> Screen:
    if not players:
        empty = "Nobody yet. Add your club's players, or enter their cards and they join by themselves."
        return Screen(lines("### Players", empty), Buttons(_ADD), Buttons(CLUB))
    page = page_of(players, number, _PAGE)
    rows = [
        escape(player.name) + (f" · <@{player.user_id}>" if player.user_id else "") for player in page.items
    ]
    return Screen(
        lines(f"### {plural(len(players), 'player')}", rows, page_footer(page)),
        Buttons(_ADD, Button("Edit a player", ButtonId.of("club-pick", page=page.number))),
        Buttons(CLUB, *page_buttons(page, "players")),
    )


def add_form() -> ui.Modal:
    return forms.form(
        ButtonId("club-added"),
        "Add players",
        forms.text(
            "names", "Names, one a line", "Jo Doe\nAl O'Roe", required=False, longest=4000, lines=True
        ),
        forms.people("members", "And members of this server", most=25, required=False),
    )


def added_screen(added: Added) -> Screen:
    hidden = len(added.refused) - _MOST_REFUSALS
    new, known = [player.name for player in added.new], [player.name for player in added.known]
    return Screen(
        lines(
            f"### Added {plural(len(added.new), 'player')}",
            f"{some_names(new, 8)}." if new else "",
            f"Already on the roster: {some_names(known)}." if known else "",
            "**Not added**" if added.refused else "",
            [f"- {cause}" for cause in added.refused[:_MOST_REFUSALS]],
            f"-# And {hidden} more. Send the list again to see them." if hidden > 0 else "",
        ),
        Buttons(_ROSTER, _ADD),
    )


def pick_form(players: Sequence[Player], number: int) -> ui.Modal:
    choices = {str(player.id): player.name for player in page_of(players, number, _PAGE).items}
    return forms.form(ButtonId("club-picked"), "Edit a player", forms.menu("player", "Which player", choices))


def player_screen(profile: Profile, notice: str = "") -> Screen:
    player = profile.player
    account = f"Account: <@{player.user_id}>" if player.user_id else "A guest, with no account"
    if player.user_id:
        of_account = [_button("Unlink", "unlink", profile)] if profile.linked else []
    else:
        of_account = [_button("Link account", "link", profile), _button("Erase", "erase", profile)]
    merging = [_button("Rename", "rename", profile), _button("Merge", "merge", profile)]
    unmerge = [_button("Unmerge", "unmerge", profile)] if profile.merged else []
    cards = [Button("Cards", ButtonId.of("club-nights", player=player.id))] if profile.nights else []
    near, merged = [other.name for other in profile.near], [row.name or "" for row in profile.merged]
    return Screen(
        lines(
            f"### {escape(player.name)}",
            f"{account} · {plural(profile.nights, 'night')}",
            "An admin has taken that account off the boards, so they are not in the season's table."
            if profile.removed
            else "",
            f"-# Also written {some_names(merged, 3)}." if merged else "",
            f"-# The same person as {some_names(near, 2)}? Press **Merge**." if near else "",
        ),
        notice,
        Buttons(*merging),
        Buttons(*of_account),
        Buttons(*unmerge),
        Buttons(_ROSTER, *cards),
    )


def rename_form(profile: Profile) -> ui.Modal:
    player = profile.player
    field = forms.text("name", "Name", value=player.name, longest=MAX_NAME + 1)
    return forms.form(_id("renamed", profile), "Rename", field)


def merge_form(profile: Profile) -> ui.Modal:
    likely = profile.near[0].name if profile.near else ""
    field = forms.text("name", "Is the same person as", "Their name on the roster", value=likely)
    return forms.form(_id("merging", profile), profile.player.name, field)


def unmerge_form(profile: Profile) -> ui.Modal:
    choices = {str(row.id): row.name or row.account_name or "" for row in profile.merged[-25:]}
    only = next(iter(choices)) if len(choices) == 1 else ""
    return forms.form(
        _id("unmerged", profile),
        f"Unmerge {profile.player.name}",
        "That name becomes a player again, with the cards and games that were entered under it.",
        forms.menu("part", "Who is someone else?", choices, chosen=only),
    )


def link_form(profile: Profile) -> ui.Modal:
    player = profile.player
    return forms.form(
        _id("linked", profile),
        f"Link {player.name}",
        "Their cards and honours become this member's, on the club board and in stats.",
        forms.people("member", "Their account"),
    )


def merge_question(merge: Merge, asked: int = 0, swapped: int = 0) -> Screen:
    """Ask which card counts in each clash, and then for Confirm. The first `asked` have been answered."""
    gone, kept = escape(merge.gone.name), escape(merge.kept.name)
    named = {"player": merge.gone.id, "into": merge.kept.id, "mark": merge.mark}

    def choice(player: Player, held: NightCard, swap: int) -> Buttons:
        answer = ButtonId.of("club-merge-ask", **named, asked=asked + 1, swap=swap)
        return Buttons(Button(f"{cut(player.name, 14)} · {held.card}", answer))

    if asked < len(merge.clashes):
        clash = merge.clashes[asked]
        return Screen(
            f"### Which card counts?\n{gone} and {kept} each have a card for {full_date(clash.night.day)}, "
            "and one player can have only one. If both are right, they are two people.",
            choice(merge.gone, clash.gone, swapped | (1 << asked)),
            choice(merge.kept, clash.kept, swapped),
            Buttons(Button("Cancel", ButtonId.of("club-player", player=merge.kept.id))),
        )
    aside = [
        f"- {card_text(held.card)}, of {full_date(night.day)}" for night, held, _ in merge.set_aside(swapped)
    ]
    return question(
        f"### Merge {gone} into {kept}?\nThey become one player, **{kept}**, "
        "with the cards and honours of both. You can part them again.",
        lines("**These will not count**", aside) if aside else "",
        yes=Button("Confirm", ButtonId.of("club-merge-yes", **named, swap=swapped)),
    )


def erase_question(profile: Profile) -> Screen:
    player = profile.player
    return question(
        f"### Erase {escape(player.name)}?\nThey leave the roster and this season's table. Past nights and "
        "seasons keep their place, with no name. This cannot be undone.",
        yes=_button("Confirm", "erase-yes", profile),
    )


def _id(action: str, profile: Profile) -> ButtonId:
    return ButtonId.of(f"club-{action}", player=profile.player.id, who=profile.mark)


def _button(label: str, action: str, profile: Profile) -> Button:
    return Button(label, _id(action, profile))
