"""A person's finished games. They span every place, so only that person sees them."""

from collections.abc import Mapping, Sequence
from itertools import islice

from discord import ui

from bot.delivery import forms
from bot.delivery.ids import ButtonId
from bot.delivery.paging import turning
from bot.delivery.rows import button_rows
from bot.delivery.screen import Button, Buttons, Screen
from bot.rules.variants import DEFINITIONS, Variant
from bot.runtime.text import escape, lines, listed, moment
from bot.tables.history import Against, PastGame
from bot.tables.ui import words
from bot.tables.ui.games import HOME, PLAY

A_PAGE = 6
ANYONE, COMPUTER = "anyone", "computer"
# A menu holds 25 choices.
_PEOPLE_OFFERED = 23
_VERDICTS = {"win": "Won", "loss": "Lost", "void": "Not counted"}


def finished_screen(
    games: Sequence[PastGame], against: Against, page: int, *, more: bool, name: str = ""
) -> Screen:
    """One page of past games. `name` is that of the opponent in `against`."""

    def to(number: int) -> ButtonId:
        return ButtonId.of("finished", page=number, opponent=against.user_id or 0, computer=against.computer)

    who = "with a computer" if against.computer else ""
    if against.user_id:
        # No mention, which would link a stranger's account.
        who = f"against {escape(name)}" if name else "against that player"
    reviews = [
        Button(f"Game {game.game_id}", ButtonId("open-game", game.game_id))
        if game.open_club
        else Button(f"Review {game.game_id}", ButtonId("review", game.game_id))
        for game in games
        if game.scores and not game.reported
    ]
    choose = Button("By opponent", ButtonId("finished-whom")) if games or who else PLAY
    return Screen(
        lines("### Your finished games", who and f"-# Only those {who}"),
        lines([_row(game) for game in games]) or "None yet.",
        *button_rows(reviews),
        Buttons(*turning(page, page + 1 + more, to)),
        *button_rows([HOME, choose, Button("Under way", ButtonId("games"))]),
        secret=True,
    )


def opponent_form(recent: Mapping[int, str], *, in_server: bool) -> ui.Modal:
    people = {str(user_id): name for user_id, name in islice(recent.items(), _PEOPLE_OFFERED)}
    choices = {ANYONE: "Anyone", COMPUTER: "The computer", **people}
    fields = [forms.menu("recent", "Opponent", choices, chosen=ANYONE)]
    if in_server:
        fields.append(forms.people("member", "Or anyone in this server", required=False))
    return forms.form(ButtonId("finished-against"), "Your games against…", *fields)


def _row(game: PastGame) -> str:
    most = 14 if len(game.opponents) == 1 else 6
    against = listed([escape(words.shortened(name, most)) for name in game.opponents])
    result = f"{'–'.join(map(str, game.scores))} v {against}" if game.scores else "(damaged)"
    when = moment(game.ended_at, "d")
    if game.reported:
        when += " · real board"
    if game.open_club:
        when += " · open club"
    if game.forfeited:
        when += " · by forfeit"
    if game.variant is not Variant.STANDARD:
        when += f" · {DEFINITIONS[game.variant].title.lower()}"
    return f"**{_VERDICTS[game.verdict]}** {result}\n-# Game {game.game_id} · {when}"
