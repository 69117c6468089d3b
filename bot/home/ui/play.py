"""The Play panel and its forms. Each button carries the terms that its panel shows."""

from discord import ButtonStyle, ui

from bot.delivery import forms
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import GOLD, Button, Buttons, Screen
from bot.home.ui.home import HOME
from bot.home.usual import OPPONENTS, TERMS, Usual
from bot.runtime.text import lines
from bot.tables.setup import Setup
from bot.tables.ui.words import describe

# What a choice is, and what it cannot be played with. Discord shows 100 letters of each.
_NOTES = {
    "Five-card": "The old game for two: five cards dealt and three kept. Always to 61",
    "Lowball: first out loses": "For two. Every point must be taken, so the bot counts",
    "Captain's: one against two": "For three. The captain needs 61, and the other two 121 together",
    "A day a turn": "Play when it suits you. You are told when it is your move",
    "Count your own": "You count your hand, and a wrong count is corrected",
    "Muggins": "You count your hand, and an opponent may take the points that you miss",
}


def play_screen(usual: Usual, setup: Setup, *, alone: bool) -> Screen:
    """The Play panel. `alone` means in the bot's DM, where there is only the computer to play."""
    *levels, table = (usual._replace(against=place, opponent=0, partner=0) for place in range(len(OPPONENTS)))
    if alone and usual.computer is None:
        usual = levels[0]
    people = [] if usual == table else [_start(table, "Open a table")]
    people.append(Button("Challenge", button_id("home-challenge", usual)))
    if usual.computer:
        heading, first = "Against the computer:", f"Play {usual.computer}"
    elif usual.opponent:
        against = f"With <@{usual.partner}>, against" if usual.partner else "Against"
        heading, first = f"{against} <@{usual.opponent}>, as last time:", "Challenge again"
    else:
        heading, first = "For anyone here to join:", "Open a table"
    return Screen(
        f"## Play\n-# {describe(setup)}",
        heading,
        Buttons(Button(first, button_id("home-usual", usual), ButtonStyle.success)),
        "Or at another level:" if usual.computer else "Or against the computer:",
        *button_rows(_start(level, str(level.computer).title()) for level in levels if level != usual),
        *(() if alone else ("Or against people:", Buttons(*people))),
        "-# For more players, a short game, a match or a variant:",
        Buttons(HOME, Button("Change rules", button_id("home-terms", usual))),
        secret=True,
    )


def usual_button(usual: Usual) -> Button:
    """Starts a game against the computer, at the level and on the terms that `usual` has."""
    return Button(f"Play {usual.computer}", button_id("home-usual", usual), ButtonStyle.success)


def refused_terms_screen(usual: Usual, reason: str) -> Screen:
    """Say why the chosen rules make no game, with a button that opens the form on the same choices."""
    change = Button("Change rules", button_id("home-terms", usual), ButtonStyle.primary)
    return Screen(
        f"### Those rules make no game\n{reason}",
        lines("You chose:", [f"- {choice}" for choice in usual.terms]),
        Buttons(Button("‹ Play", ButtonId("home-play")), change),
        accent=GOLD,
        secret=True,
    )


def terms_form(usual: Usual) -> ui.Modal:
    menus = (
        forms.menu(
            field,
            term.title,
            {str(number): name for number, name in enumerate(("As usual here", *term.choices))},
            chosen=str(getattr(usual, field)),
            required=False,
            notes=_NOTES,
        )
        for field, term in TERMS.items()
    )
    return forms.form(button_id("home-terms-set", usual), "The rules of your games", *menus)


def challenge_form(usual: Usual) -> ui.Modal:
    fields = [forms.people("opponent", "Who will you play?")]
    if usual.options.get("teams"):
        fields.append(forms.people("partner", "Your partner", required=False))
    return forms.form(button_id("home-challenged", usual), "Challenge someone", *fields)


def _start(usual: Usual, label: str) -> Button:
    return Button(label, button_id("home-start", usual))


def button_id(action: str, usual: Usual) -> ButtonId:
    """A button id that carries the choices. It has room for one person's id, so a partner is only a checksum,
    and `against`, which an opponent implies, is left out."""
    numbers = usual._asdict() | {"partner": 0}
    if usual.opponent:
        numbers |= {"against": 0, "arg": usual.partner_check}
    return ButtonId.of(action, **{name: value for name, value in numbers.items() if value})
