"""The daily discard: the question, the answer, the line that may be shared, and its part of the post."""

from discord import ButtonStyle

from bot.coaching.puzzles import Puzzle
from bot.daily.day import DailyKind, Day
from bot.daily.discard import THROWN, Answer, DiscardAttempt
from bot.daily.ui.buttons import (
    REMIND_ME,
    next_challenges,
    play_too,
    scores_buttons,
    share_button,
    today_button,
)
from bot.daily.ui.words import RESTORED, boards_note, days_running, title
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import FELT, GOLD, Button, Buttons, Picture, Screen
from bot.pictures import Row, cards_picture
from bot.pictures.drawing_thread import in_drawing_thread
from bot.rules.cards import spell
from bot.runtime.text import escape, lines, listed, moment
from bot.standings.entries import Board

_VOTES_SHOWN, _BAR = 4, 6


async def discard_panel(attempt: DiscardAttempt, *, away: bool = False) -> Screen:
    """The question or its result. `away` means outside the daily's server, with no sharing and no board."""
    return _result(attempt, away=away) if attempt.over else await _question(attempt)


def discard_shared(attempt: DiscardAttempt, name: str) -> Screen:
    """The result to share. It names no card and no figure, so it says nothing of the answer."""
    day, right = attempt.answer.day, attempt.answer.puzzle.is_right(attempt.throw)
    return Screen(
        lines(
            f"🎯 **{escape(name)}** found the best throw"
            if right
            else f"🔸 **{escape(name)}** threw, and the coach disagrees",
            f"-# {title(day, DailyKind.DISCARD)}{days_running(attempt.streak)}",
        ),
        Buttons(play_too(day, DailyKind.DISCARD)),
        accent=GOLD if right else FELT,
    )


def answer_screen(answer: Answer) -> Screen:
    return Screen(
        lines(f"-# {title(answer.day, DailyKind.DISCARD)}", _position(answer.puzzle)),
        lines(_best(answer.puzzle), answer.puzzle.reason(), f"-# {answer.puzzle.board}"),
        _votes(answer),
        secret=True,
    )


def answer_lines(answer: Answer, when: str) -> str:
    """The discard and its answer, for the next day's post."""
    puzzle = answer.puzzle
    found = f" · {answer.right} of {answer.people} did" if answer.people else ""
    return lines(
        f"-# The discard {when}, {_crib(puzzle).lower()}",
        spell(puzzle.cards),
        f"**Throw {spell(puzzle.best.cards)}**{found}",
    )


def answer_button(day: Day) -> Button:
    return Button("Why?", ButtonId("daily-answer", day.id, day.tag))


def places_in(button: ButtonId) -> tuple[int, ...]:
    """The places in the hand that a **Confirm** was showing."""
    return divmod(button.arg, 10)


async def _question(attempt: DiscardAttempt) -> Screen:
    day, puzzle, ready = attempt.answer.day, attempt.answer.puzzle, len(attempt.picked) == THROWN
    png = await in_drawing_thread(cards_picture, (Row("", puzzle.cards),))
    cards = [
        Button(str(card), ButtonId("daily-unpick", attempt.id, attempt.tag, place), ButtonStyle.primary)
        if place in attempt.picked
        else Button(str(card), ButtonId("daily-pick", attempt.id, attempt.tag, place))
        for place, card in enumerate(puzzle.cards)
    ]
    places = 10 * attempt.picked[0] + attempt.picked[1] if ready else 0
    confirm = ButtonId("daily-throw", attempt.id, attempt.tag, places)
    kept = spell(card for card in puzzle.cards if card not in attempt.throw)
    prompts = (
        "Tap the two cards to throw.",
        f"Throw **{spell(attempt.throw)}** and one more.",
        f"Throw **{spell(attempt.throw)}**? You keep {kept}.",
    )
    return Screen(
        lines(f"-# {title(day, DailyKind.DISCARD)}", f"## {_crib(puzzle)}", _scores(puzzle)),
        RESTORED if day.restored else "",
        Picture(png, f"Your cards: {spell(puzzle.cards)}"),
        Buttons(*cards[:3]),
        Buttons(*cards[3:]),
        prompts[len(attempt.picked)],
        Buttons(Button("Confirm", confirm, ButtonStyle.success, disabled=not ready)),
        f"-# One try. It closes {moment(day.closes_at)}.",
        secret=True,
    )


def _result(attempt: DiscardAttempt, *, away: bool) -> Screen:
    answer, throw = attempt.answer, attempt.throw if attempt.confirmed else ()
    day, puzzle = answer.day, answer.puzzle
    right = attempt.confirmed and puzzle.is_right(throw)
    if not attempt.confirmed:
        verdict = "## Too late\nThis day ended before you confirmed."
    elif right:
        verdict = f"## 🎯 Right!\nYou threw **{spell(throw)}**."
    else:
        points = puzzle.best.points - puzzle.option(throw).points
        verdict = (
            f"## Not the best\nYour **{spell(throw)}** cost "
            + (f"about {points:.1f} points, and " if points >= 0.1 else "")
            + f"about **{100 * puzzle.cost(throw):.1f} wins in 100 games**."
        )
    offered = []
    if attempt.ranked and not away:
        share = ButtonId("daily-throw-share", attempt.id, attempt.tag)
        offered.append(share_button(share, used=attempt.shared))
    if attempt.ranked:
        offered += scores_buttons(day, Board.DISCARD, day.month, away=away, listed=attempt.listed)
    if attempt.closed:
        offered.append(today_button("Today", day.guild_id, DailyKind.DISCARD))
    return Screen(
        lines(f"-# {title(day, DailyKind.DISCARD)}", verdict),
        RESTORED if attempt.confirmed and not attempt.ranked else "",
        lines(_position(puzzle), _best(puzzle), puzzle.reason(throw), f"-# {puzzle.board}"),
        _votes(answer, attempt),
        f"-# You have played **{attempt.streak}** days running." if attempt.streak > 1 else "",
        boards_note(day, away=away, listed=attempt.listed) if attempt.ranked else "",
        *button_rows([*offered, *next_challenges(day, attempt.still_to_play), REMIND_ME]),
        secret=True,
        accent=GOLD if right else FELT,
    )


def _crib(puzzle: Puzzle) -> str:
    return "Your crib" if puzzle.own_crib else "Their crib"


def _scores(puzzle: Puzzle) -> str:
    return "You {}, them {}".format(*puzzle.scores)


def _position(puzzle: Puzzle) -> str:
    return f"{spell(puzzle.cards)}\n-# {_crib(puzzle)} · {_scores(puzzle).lower()}"


def _best(puzzle: Puzzle) -> str:
    best, *as_good = [spell(option.cards) for option in puzzle.options if puzzle.is_right(option.cards)]
    others = listed(as_good) if len(as_good) < 3 else f"{as_good[0]} and {len(as_good) - 1} more"
    return lines(f"The coach throws **{best}**.", f"-# As good: {others}" if as_good else "")


def _votes(answer: Answer, attempt: DiscardAttempt | None = None) -> str:
    if not answer.people:
        return ""
    own = attempt.throw if attempt and attempt.ranked else None
    shown = list(answer.votes[:_VOTES_SHOWN])
    shown[-1:] = [vote for vote in answer.votes[_VOTES_SHOWN:] if vote.throw == own] or shown[-1:]
    rows = [
        f"`{'█' * max(round(_BAR * vote.people / answer.people), 1):░<{_BAR}}` {vote.people} · "
        f"{spell(vote.throw)}{' ✓' if answer.puzzle.is_right(vote.throw) else ''}"
        f"{' ◄ you' if vote.throw == own else ''}"
        for vote in shown
    ]
    so_far = " so far" if attempt and not attempt.closed else ""
    who = "Everyone" if answer.day.in_open_club else "The server"
    return lines(f"**{who}{so_far}:** {answer.right} of {answer.people} right", rows)
