"""Asking an admin before a correction, and telling everyone what was changed."""

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.runtime.text import lines, moment, plural
from bot.standings.admin import Member
from bot.standings.corrections import Correction, CorrectionKind, CorrectionsPage
from bot.standings.result import Result
from bot.standings.ui.buttons import person_button
from bot.standings.ui.reports import score_line
from bot.standings.ui.rows import short

_CANCEL = Button("Cancel", ButtonId("correct-not"))
_SHOWN = "-# The channel is told, and the boards list it under Corrections with your name."


def ask_void(result: Result) -> Screen:
    event = " Its event is worked out again too." if result.event else ""
    # The time of the game tells it from another that gets its number after a restore.
    button = ButtonId("void", result.game_id, arg=int(result.ended_at))
    return Screen(
        lines(f"### Void game {result.game_id}?", score_line(result), f"-# {moment(result.ended_at, 'f')}"),
        f"It will count for nobody, and ratings and boards will be recounted without it.{event} "
        "This cannot be undone.",
        _SHOWN,
        Buttons(Button("Confirm", button, ButtonStyle.danger), _CANCEL),
    )


def ask_remove(member: Member) -> Screen:
    name, user_id, games = short(member.person.name), member.person.id, plural(member.games, "game")
    if member.removed:
        question = f"### {name} is off the boards\n**Put back** shows their rows again."
        first = Button("Put back", person_button("put-back", user_id), ButtonStyle.primary)
    else:
        question = (
            f"### Take {name} off the boards?\n**Confirm** hides them on every board, and their opponents "
            "keep their results. This command can put them back."
        )
        first = Button("Confirm", person_button("remove", user_id), ButtonStyle.danger)
    voiding = Button("Remove and void games", person_button("remove", user_id, 1), ButtonStyle.danger)
    return Screen(
        question,
        f"For a cheat, **{voiding.label}** takes back their {games} this season too, and recounts "
        "everyone's ratings. That cannot be undone."
        if member.games
        else "",
        _SHOWN,
        Buttons(first, _CANCEL),
        Buttons(voiding) if member.games else None,
    )


def told(correction: Correction) -> str:
    by, member = short(correction.by), short(correction.member)
    game = f"game {result.game_id} ({score_line(result)})" if (result := correction.result) else "a game"
    match correction.kind:
        case CorrectionKind.VOID:
            return f"{by} voided {game}."
        case CorrectionKind.REPLACE:
            return f"{by} replaced {game} with game {correction.number}."
        case CorrectionKind.REMOVE:
            voided = f", and voided their {plural(correction.number, 'game')}" if correction.number else ""
            return f"{by} took {member} off the boards{voided}."
        case CorrectionKind.PUT_BACK:
            return f"{by} put {member} back on the boards."


def corrections_screen(page: CorrectionsPage) -> Screen:
    turns = [
        Button(label, ButtonId("corrections-page", arg=number), ButtonStyle.primary)
        for label, number in (("‹ Newer", page.number - 1), ("Older ›", page.number + 1))
        if 0 <= number < page.pages
    ]
    rows = [f"{told(one)}\n-# {moment(one.made_at, 'f')}" for one in page.corrections]
    return Screen(lines("### Corrections", rows or "Nothing has been changed."), Buttons(*turns), accent=GREY)
