"""The home screen, the welcome, and the panels that lead on from them."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.daily.day import DailyKind
from bot.daily.ui.buttons import REMIND_ME
from bot.delivery import forms
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Block, Button, Buttons, Screen
from bot.finding.ui.searching import OPEN_CLUB_BUTTON
from bot.runtime.places import PlaceKind
from bot.runtime.text import lines
from bot.standings.entries import Board
from bot.standings.ui.boards import board_button
from bot.tables.ui.games import HOME as HOME
from bot.tables.ui.games import PLAY
from bot.tables.ui.strangers import FIND

_DOORS = (
    Buttons(
        PLAY,
        Button("Learn", ButtonId("home-learn"), ButtonStyle.primary),
        Button("Daily", ButtonId("home-daily"), ButtonStyle.primary),
    ),
    Buttons(
        Button("Club", ButtonId("home-club"), ButtonStyle.primary),
        Button("My games", ButtonId("games"), ButtonStyle.primary),
    ),
)
_DOORS_EXPLAINED = lines(
    "**Play** a friend or the computer",
    "**Learn** the game, or get better",
    "**Daily** puzzles, one try each",
    "**Club** nights and standings",
    "**My games**, open and finished",
)
_DAILIES = {
    DailyKind.SQUARE: "**Square:** place 16 cards to make eight hands.",
    DailyKind.DISCARD: "**Discard:** find the best two cards to throw.",
}


def welcome_screen() -> Screen:
    """The welcome for a channel. Each of its buttons answers in private."""
    return Screen(
        "## Cribbage\nPlay a friend or the computer. Never played? **Learn** takes ten minutes.",
        *_DOORS,
        "-# `/cribbage help` opens this from anywhere.",
    )


def home_screen(leading: Sequence[Block], *, explained: bool, may_search: bool) -> Screen:
    """The home screen. With `explained`, it says what is behind each button, for a newcomer."""
    return Screen(
        "## Cribbage",
        *leading,
        _DOORS_EXPLAINED if explained else "-# Or go to:",
        *_DOORS,
        Buttons(FIND) if may_search else None,
        Buttons(
            Button("Rules", ButtonId("help")),
            Button("Settings", ButtonId("settings")),
            Button("About", ButtonId("about")),
        ),
        secret=True,
    )


def learn_screen() -> Screen:
    return Screen(
        "## Learn\nNever played? The **guided game** teaches you in ten minutes.",
        Buttons(
            Button("Guided game", ButtonId("home-lesson"), ButtonStyle.success),
            Button("Rules", ButtonId("help")),
        ),
        "To get better, practise, or ask about any cards.",
        Buttons(
            Button("Practice", ButtonId("home-practice")), Button("Count a hand", ButtonId("score-form"))
        ),
        Buttons(Button("Best throw", ButtonId("advise-form")), Button("Best card", ButtonId("play-form"))),
        Buttons(HOME),
        secret=True,
    )


def daily_screen(offered: tuple[DailyKind, ...]) -> Screen:
    intro = "The same cards for everyone, and one try each." if offered else "This server has none."
    return Screen(
        lines("## Daily", intro, [_DAILIES[kind] for kind in offered]),
        Buttons(*(Button(kind.title(), ButtonId(f"home-{kind}"), ButtonStyle.success) for kind in offered)),
        Buttons(REMIND_ME) if offered else None,
        "**Solitaire** is a Square to practise on, as often as you like.",
        Buttons(HOME, Button("Solitaire", ButtonId("home-solitaire"))),
        secret=True,
    )


def club_screen(place: PlaceKind, *, organiser: bool, open_club: bool) -> Screen:
    leaving = Buttons(HOME, OPEN_CLUB_BUTTON) if open_club else Buttons(HOME)
    stats = Button("My stats", ButtonId("stats-own"))
    report = Button("Report a game", ButtonId("home-report"))
    if place is not PlaceKind.SERVER:
        return Screen(
            "## Club\nNights and standings belong to a server. Use `/cribbage help` in one that has me.",
            Buttons(stats, report) if place is PlaceKind.TOKENS else Buttons(stats),
            leaving,
            secret=True,
        )
    organising = (
        "For organisers:",
        Buttons(Button("New event", ButtonId("event-new")), Button("Organise", ButtonId("event-organise"))),
        Buttons(Button("Players and cards", ButtonId("club"))),
    )
    return Screen(
        "## Club\nJoin a night or a knockout, see who leads, or report a game from a real board.",
        Buttons(
            Button("Events", ButtonId("event-mine"), ButtonStyle.success),
            Button("Season", ButtonId("club-season")),
        ),
        Buttons(board_button("Leaderboard", Board.RATING), stats),
        Buttons(report),
        *(organising if organiser else ()),
        leaving,
        secret=True,
    )


def report_form() -> ui.Modal:
    return forms.form(
        ButtonId("home-reported"),
        "A game on a real board",
        forms.people("opponent", "Who did you play?"),
        forms.text("my_score", "Your score", "121 if you won", longest=3),
        forms.text("their_score", "Their score", longest=3),
        forms.people("partner", "In pairs, your partner", required=False),
        forms.people("their_partner", "In pairs, their partner", required=False),
    )
