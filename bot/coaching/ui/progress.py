"""The progress page."""

from datetime import UTC, datetime

from bot.coaching.habits import Habit
from bot.coaching.model import DrillKind
from bot.coaching.progress import CostlyHabit, Loss, Luck, ProgressPage
from bot.coaching.ui.words import drill_button
from bot.delivery.ids import ButtonId
from bot.delivery.screen import GREY, Button, Buttons, Picture, Screen
from bot.pictures.chart import loss_chart
from bot.runtime.text import lines, plural

# What the habit is, and what to do instead.
HABITS = {
    Habit.WEAK_HAND: (
        "keeping the weaker hand",
        "Count what the starter is likely to add, not only what is there.",
    ),
    Habit.FEEDS_CRIB: ("feeding the other crib", "Give them wide cards, not fives, pairs or touching cards."),
    Habit.STARVES_CRIB: (
        "starving a friendly crib",
        "It is worth a point in hand to give it a five, a pair or 2-3.",
    ),
    Habit.PEGS_BADLY: (
        "keeping cards that peg badly",
        "When it is close, keep low cards and a mix of ranks.",
    ),
    Habit.IGNORES_SCORE: (
        "ignoring the board",
        "Near the end, work out who counts first and what each side needs.",
    ),
    Habit.MISSES_POINTS: (
        "passing up points in the play",
        "Look for a fifteen, a pair, a run or 31 before each card.",
    ),
    Habit.GRABS_POINTS: (
        "pegging points that let them peg more",
        "Before you score, ask what they can lay on top.",
    ),
    Habit.RISKY_LEAD: (
        "leading the wrong card",
        "Lead under 5, or from a pair, so that you can answer their reply.",
    ),
    Habit.FIVE_OR_21: ("making the count 5 or 21", "Nearly one card in three is a ten-card, and it pegs 2."),
    Habit.OPENS_RUN: (
        "playing into runs",
        "Stay three ranks from their card, unless you can extend the run.",
    ),
    Habit.CARD_ORDER: (
        "spending the wrong card first",
        "Keep the cards that can answer theirs, or take the go.",
    ),
}
_ORDINARY_LUCK = 0.05


def progress_screen(page: ProgressPage, *, own: bool) -> Screen:
    """The progress page. Its chart takes some 20 ms, so call this through `in_drawing_thread`."""
    # Spaces that do not break keep each level with its record.
    records = " · ".join(f"{level}\xa0{wins}–{losses}" for level, (wins, losses) in page.computers.items())
    return Screen(
        "### Your progress" if own else f"### Progress of <@{page.user_id}>",
        _chart(page.trend) if len(page.trend) > 1 else None,
        _losses(page.recent, page.earlier) if page.recent else _nothing_yet(page),
        _habit(page.habit, own=own) if page.habit else None,
        lines(_luck(page.luck), records and f"**Won–lost v. the computer**\n{records}"),
        lines(
            f"-# Still reviewing {plural(page.unreviewed, 'game')}." if page.unreviewed else "",
            ("-# This server can open this page." if page.shared else "-# Nobody else can open this page.")
            * own,
        ),
        _buttons(page) if own else None,
        secret=True,
    )


def _buttons(page: ProgressPage) -> Buttons:
    season, buttons = page.luck.season, []
    if page.unreviewed:
        buttons.append(Button("Refresh", ButtonId("progress-refresh", arg=season)))
    elif page.mistakes:
        buttons.append(drill_button("Fix mistakes", DrillKind.MISTAKES, new=True, main=True))
    # Only a server has seasons, and members to share with.
    if season:
        toggle = ButtonId("progress-share", deal=int(not page.shared), arg=season)
        buttons.append(Button("Unshare" if page.shared else "Share", toggle))
    return Buttons(*buttons)


def private_screen(refusal: str) -> Screen:
    return Screen(
        refusal,
        Buttons(Button("My progress", ButtonId("progress-own"))),
        accent=GREY,
    )


def _nothing_yet(page: ProgressPage) -> str:
    if page.unreviewed:
        return "No game has been reviewed yet. Look again in a minute."
    return "No finished game to go on yet. `/cribbage start` begins one."


def _losses(recent: Loss, earlier: Loss | None) -> str:
    return lines(
        "**Chance of winning lost per decision**",
        f"Discards **{recent.discards:.2%}**" + (f", was {earlier.discards:.2%}" if earlier else ""),
        f"Pegging **{recent.pegging:.2%}**" + (f", was {earlier.pegging:.2%}" if earlier else ""),
        f"-# Over the last {recent.games} games" if recent.games > 1 else "-# In one game",
    )


def _habit(found: CostlyHabit, *, own: bool) -> str:
    name, advice = HABITS[found.habit]
    cost = f"{found.times} times, or about {100 * found.cost_a_game:.1f} wins lost in 100 games."
    return lines(f"**Costliest habit:** {name}", f"-# {cost} {advice}" if own else f"-# {cost}")


def _luck(luck: Luck) -> str:
    if not luck.games:
        return ""
    title = f"**Luck in season {luck.season}:**" if luck.season else "**Luck:**"
    games = plural(luck.games, "game")
    if abs(luck.wins) < _ORDINARY_LUCK:
        return f"{title} the cards have been even over {games}."
    return (
        f"{title} the cards {'gave' if luck.wins > 0 else 'cost'} **{abs(luck.wins):.1f}** wins over {games}."
    )


def _chart(trend: tuple[Loss, ...]) -> Picture:
    days = [datetime.fromtimestamp(point.until, UTC) for point in trend]
    firsts = {f"{day.day} {day:%b}": index for index, day in reversed(list(enumerate(days)))}
    discards, pegging = tuple(point.discards for point in trend), tuple(point.pegging for point in trend)
    return Picture(
        loss_chart(discards, pegging, tuple((index, day) for day, index in firsts.items())),
        f"Chance of winning lost per decision over {sum(point.games for point in trend)} games. "
        "Discards went from "
        f"{discards[0]:.2%} to {discards[-1]:.2%}, and pegging from {pegging[0]:.2%} to {pegging[-1]:.2%}.",
    )
