"""The roster, one player on it, and the forms that change them."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.club.changes import Record
from bot.club.model import Player
from bot.club.roster import Added
from bot.club.ui.season import CLUB
from bot.club.ui.words import some
from bot.delivery import forms
from bot.delivery.confirming import question
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of, turning
from bot.delivery.screen import Button, Buttons, Screen
from bot.runtime.text import MAX_NAME, escape, lines, plural

_PAGE = 15
_MOST_REFUSALS = 4
_ROSTER = Button("‹ Players", ButtonId("club-players"))
_ADD = Button("Add players", ButtonId("club-add"), ButtonStyle.primary)


def roster_screen(players: Sequence[Player], number: int = 0) -> Screen:
    page = page_of(players, number, _PAGE)
    rows = [escape(one.name) + (f" · <@{one.user_id}>" if one.user_id else "") for one in page.items]
    empty = "Nobody yet. Add your club's players, or enter their cards and they join by themselves."
    return Screen(
        lines(
            f"### {plural(len(players), 'player')}" if players else "### Players",
            rows or empty,
            f"-# Page {page.number + 1} of {page.pages}" if page.pages > 1 else "",
        ),
        Buttons(_ADD, *[Button("Edit a player", ButtonId.of("club-pick", page=page.number))] * bool(players)),
        Buttons(CLUB, *turning(page.number, page.pages, lambda to: ButtonId.of("club-players", page=to))),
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
    return Screen(
        lines(
            f"### Added {plural(len(added.new), 'player')}",
            f"{some(added.new, 8)}." if added.new else "",
            f"Already on the roster: {some(added.known)}." if added.known else "",
            "**Not added**" if added.refused else "",
            [f"- {cause}" for cause in added.refused[:_MOST_REFUSALS]],
            f"-# And {hidden} more. Send the list again to see them." if hidden > 0 else "",
        ),
        Buttons(_ROSTER, _ADD),
    )


def pick_form(players: Sequence[Player], number: int) -> ui.Modal:
    choices = {str(one.id): one.name for one in page_of(players, number, _PAGE).items}
    return forms.form(ButtonId("club-picked"), "Edit a player", forms.menu("player", "Which player", choices))


def player_screen(record: Record, notice: str = "") -> Screen:
    player = record.player
    account = f"Account: <@{player.user_id}>" if player.user_id else "A guest, with no account"
    if player.user_id:
        rest = [_button("Unlink", "unlink", player)] * record.separable
    else:
        rest = [_button("Link account", "link", player), _button("Erase", "erase", player)]
    return Screen(
        lines(
            f"### {escape(player.name)}",
            f"{account} · {plural(record.nights, 'night')}",
            f"-# The same person as {some(record.near, 2)}? Press **Merge**." if record.near else "",
        ),
        notice,
        Buttons(_button("Rename", "rename", player), _button("Merge", "merge", player)),
        Buttons(*rest),
        Buttons(_ROSTER),
    )


def rename_form(player: Player) -> ui.Modal:
    field = forms.text("name", "Name", value=player.name, longest=MAX_NAME + 1)
    return forms.form(_id("renamed", player), "Rename", field)


def merge_form(record: Record) -> ui.Modal:
    likely = record.near[0].name if record.near else ""
    field = forms.text("name", "Is the same person as", "Their name on the roster", value=likely)
    return forms.form(_id("merging", record.player), record.player.name, field)


def link_form(player: Player) -> ui.Modal:
    return forms.form(
        _id("linked", player),
        f"Link {player.name}",
        "Their cards and honours become this member's, on the club board and in stats.",
        forms.people("member", "Their account"),
    )


def merge_question(gone: Player, kept: Player) -> Screen:
    return question(
        f"### Merge {escape(gone.name)} into {escape(kept.name)}?\nThey become one player, "
        f"**{escape(kept.name)}**, with the cards and honours of both. This cannot be undone.",
        yes=Button("Confirm", ButtonId.of("club-merge-yes", player=gone.id, into=kept.id)),
    )


def erase_question(player: Player) -> Screen:
    return question(
        f"### Erase {escape(player.name)}?\nThey leave the roster and this season's table. Past nights and "
        "seasons keep their place, with no name. This cannot be undone.",
        yes=_button("Confirm", "erase-yes", player),
    )


def _id(action: str, player: Player) -> ButtonId:
    return ButtonId.of(f"club-{action}", player=player.id)


def _button(label: str, action: str, player: Player) -> Button:
    return Button(label, _id(action, player))
