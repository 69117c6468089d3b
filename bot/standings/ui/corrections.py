"""Asking an admin before a correction, and telling everyone what was changed."""

from discord import ButtonStyle

from bot.delivery.confirming import question
from bot.delivery.ids import ButtonId
from bot.delivery.paging import turning
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.runtime.text import escape, lines, moment, plural
from bot.standings.correction_log import Correction, CorrectionKind, CorrectionsPage
from bot.standings.members import Member
from bot.standings.result import Result
from bot.standings.ui.reports import score_line
from bot.standings.ui.rows import short

_SHOWN = "-# The channel is told, and the boards list it under Corrections with your name."


def ask_void(result: Result, in_events: str, key: int) -> Screen:
    """Ask before voiding a game. `in_events` says what else that undoes, and `key` is a hash of it all."""
    return question(
        lines(f"### Void game {result.game_id}?", score_line(result), f"-# {moment(result.ended_at, 'f')}"),
        "It will count for nobody, and ratings and boards will be recounted without it."
        + ("" if result.event else " This cannot be undone."),
        in_events,
        _SHOWN,
        yes=Button("Confirm", ButtonId.of("void", game=result.game_id, key=key)),
    )


def ask_remove(member: Member, in_events: str, key: int) -> Screen:
    """Ask before taking a member off the boards. `in_events` and `key` describe voiding their games too."""
    name, user_id, games = short(member.person.name), member.person.id, plural(member.games, "game")
    if member.removed:
        asked = f"### {name} is off the boards\n**Put back** shows their rows again."
        yes = Button("Put back", ButtonId.of("put-back", member=user_id))
    else:
        asked = (
            f"### Take {name} off the boards?\n**Confirm** hides them until this command puts them back. "
            "They leave open events, and forfeit a game in hand. Opponents keep their results."
        )
        yes = Button("Confirm", ButtonId.of("remove", member=user_id))
    if not member.games:
        return question(asked, _SHOWN, yes=yes)
    voiding = Button(
        "Remove and void games", ButtonId.of("remove", member=user_id, key=key), ButtonStyle.danger
    )
    cheat = (
        f"For a cheat, **{voiding.label}** takes back their {games} this season too, and recounts "
        "everyone's ratings. That cannot be undone."
    )
    return question(asked, cheat, in_events, Buttons(voiding), _SHOWN, yes=yes)


def told_to_player(correction: Correction, server: str) -> Screen:
    return Screen(f"It no longer counts for you in {escape(server)}.", alert=told(correction))


def told(correction: Correction) -> str:
    by, member = short(correction.by), short(correction.member)
    game = f"game {correction.game_id}" + (f" ({score_line(correction.result)})" if correction.result else "")
    match correction.kind:
        case CorrectionKind.VOID:
            return f"{by} voided {game}."
        case CorrectionKind.REPLACE:
            return f"{by} replaced {game} with game {correction.number}."
        case CorrectionKind.RESTORE:
            return f"{by} made {game} count again."
        case CorrectionKind.END:
            return f"{by} stopped {game}, which was part of an event."
        case CorrectionKind.SURPLUS:
            return f"I voided {game}, because its event counts another result for that game, or none."
        case CorrectionKind.REMOVE:
            voided = f", and voided their {plural(correction.number, 'game')}" if correction.number else ""
            return f"{by} took {member} off the boards{voided}."
        case CorrectionKind.PUT_BACK:
            return f"{by} put {member} back on the boards."


def corrections_screen(page: CorrectionsPage) -> Screen:
    turns = turning(page.number, page.pages, lambda number: ButtonId.of("corrections-page", page=number))
    rows = [f"{told(made)}\n-# {moment(made.made_at, 'f')}" for made in page.corrections]
    return Screen(
        lines("### Corrections, newest first", rows or "Nothing has been changed."),
        Buttons(*turns),
        accent=GREY,
    )
