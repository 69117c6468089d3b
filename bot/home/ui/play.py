"""The Play panel and its forms. Each button carries the terms that its panel shows."""

from discord import ButtonStyle, ui

from bot.delivery import forms
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Screen
from bot.home.ui.home import HOME
from bot.home.usual import OPPONENTS, TERMS, Usual
from bot.tables.setup import Setup
from bot.tables.ui.words import describe


def play_screen(usual: Usual, setup: Setup, *, alone: bool) -> Screen:
    """`alone` is in the bot's DM, where there is nobody but the computer to play."""
    *levels, table = (usual._replace(against=place, opponent=0) for place in range(len(OPPONENTS)))
    if alone and usual.computer is None:
        usual = levels[0]
    people = [_start(table, "Open a table")] * (usual != table) + [
        Button("Challenge", _id("home-challenge", usual))
    ]
    if usual.computer:
        heading, first = "Against the computer:", f"Play {usual.computer}"
    elif usual.opponent:
        heading, first = f"Against <@{usual.opponent}>, as last time:", "Challenge again"
    else:
        heading, first = "For anyone here to join:", "Open a table"
    return Screen(
        f"## Play\n-# {describe(setup)}",
        heading,
        Buttons(Button(first, _id("home-usual", usual), ButtonStyle.success)),
        "Or at another level:" if usual.computer else "Or against the computer:",
        *_in_rows([_start(one, str(one.computer).title()) for one in levels if one != usual]),
        *(() if alone else ("Or against people:", Buttons(*people))),
        "-# For more players, a short game, a match or a variant:",
        Buttons(HOME, Button("Change rules", _id("home-terms", usual))),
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
        )
        for field, term in TERMS.items()
    )
    return forms.form(_id("home-terms-set", usual), "The rules of your games", *menus)


def challenge_form(usual: Usual) -> ui.Modal:
    fields = [forms.people("opponent", "Who will you play?")]
    if usual.options.get("teams"):
        fields.append(forms.people("partner", "Your partner", required=False))
    return forms.form(_id("home-challenged", usual), "Challenge someone", *fields)


def _start(usual: Usual, label: str) -> Button:
    return Button(label, _id("home-start", usual))


def _id(action: str, usual: Usual) -> ButtonId:
    return ButtonId.of(action, **{name: value for name, value in usual._asdict().items() if value})


def _in_rows(buttons: list[Button]) -> list[Buttons]:
    """A phone fits three."""
    return [Buttons(*buttons)] if len(buttons) <= 3 else [Buttons(*buttons[:2]), Buttons(*buttons[2:])]
