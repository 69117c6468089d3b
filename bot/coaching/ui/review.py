"""The review of a game, and a closer look at one of its decisions."""

from discord import ButtonStyle

from bot.ai import Mistake, Review
from bot.coaching.findings import COSTLY
from bot.coaching.model import DrillKind
from bot.coaching.ui import words
from bot.coaching.ui.choosing import chances, picture, played_so_far
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Picture, Screen
from bot.pictures import line_chart
from bot.rules import Ending, View
from bot.rules.cards import spell
from bot.runtime.text import lines
from bot.tables.model import Table

_LETTERS = "ABC"


def review_screen(table: Table, review: Review) -> Screen:
    """Drawing the chart takes some 20 ms, so call this `in_drawing_thread`."""
    slips = list(zip(_LETTERS, review.mistakes, strict=False))
    why = [
        Button(
            f"Why {letter}?",
            ButtonId("review-why", table.id, slip.view.deal, len(slip.view.hand)),
            ButtonStyle.primary,
        )
        for letter, slip in slips
    ]
    practise = words.drill_button("Practise my mistakes", DrillKind.MISTAKES, new=True)
    return Screen(
        f"### Review of game {table.id}",
        _chart(review) if len(review.moments) > 1 else None,
        _account(table, review),
        lines(_choices(review), [_slip(letter, slip) for letter, slip in slips]),
        "-# In this format these are estimates." * review.estimate,
        Buttons(*why),
        Buttons(practise) if any(slip.cost >= COSTLY for slip in review.mistakes) else None,
        secret=True,
    )


def decision_screen(game_id: int, slip: Mistake) -> Screen:
    view = slip.view
    return Screen(
        f"### Game {game_id}, hand {view.deal}\n{words.position(view)}",
        picture(view),
        played_so_far(view),
        lines(
            f"You {_chose(view)} {spell(slip.chosen.cards)}.",
            f"**{spell(slip.better.cards)} was better.**",
            slip.reason,
            chances(slip.better, slip.chosen),
        ),
        "-# Judged only by what you could see then.",
        secret=True,
    )


def _account(table: Table, review: Review) -> str:
    """The first chance, with what moved it, comes to the last."""
    if len(review.moments) < 2:
        return ""
    start, end = _whole(review.moments[0].chance), _whole(review.moments[-1].chance)
    ours, theirs = -round(100 * review.gave_up), round(100 * review.was_given)
    # The cards take up the rounding.
    cards = end - start - ours - theirs
    story = lines(_verdict(table, end, cards, ours + theirs), f"Your chance: **{start}%** → **{end}%**")
    teams = table.rules.sides < table.rules.players
    apart = {"The cards": cards, "Your side's slips" if teams else "Your slips": ours, "Their slips": theirs}
    # A chance that comes back can be lost again, so a sum can pass 100, where it would only puzzle.
    for moves in (apart, {"The cards": cards, "The play": ours + theirs}):
        if max(map(abs, moves.values())) <= 100:
            return lines(
                story, [f"{name}: **{move:+}%**".replace("-", "−") for name, move in moves.items() if move]
            )
    helped, hurt = ("the cards", "slips") if cards > 0 else ("their slips", "the cards")
    return lines(story, f"Again and again {helped} gave you what {hurt} took away.")


def _whole(chance: float) -> int:
    """Only what is certain reads as 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def _verdict(table: Table, end: int, cards: int, play: int) -> str:
    if table.result is None or table.result.ending is not Ending.PEGGED_OUT:
        return "**This game was not played to the last hole.**"
    if end:
        return "**You won, mostly on the cards.**" if cards >= play else "**You won it by good choices.**"
    return "**You lost, mostly on the cards.**" if cards <= play else "**You lost it by your choices.**"


def _choices(review: Review) -> str:
    good, made = review.best_decisions, review.decisions
    if not made:
        return "It was over before you had a choice to make."
    if good == made:
        every = "Your one choice was" if made == 1 else f"All {made} of your choices were"
        return f"{every} as good as the coach's."
    if made == 1:
        return "Your one choice could have been better:"
    return f"**{good} of your {made} choices** were the best, or as good. The costliest:"


def _slip(letter: str, slip: Mistake) -> str:
    return lines(
        f"**{letter}.** Hand {slip.view.deal}: you {_chose(slip.view)} {spell(slip.chosen.cards)}",
        f"Better: **{spell(slip.better.cards)}**, by {slip.cost:.1%}",
    )


def _chose(view: View) -> str:
    return "played" if view.starter else "threw"


def _chart(review: Review) -> Picture:
    moments = review.moments
    firsts = {moment.deal: index for index, moment in reversed(list(enumerate(moments)))}
    marks = {
        letter: index
        for letter, slip in zip(_LETTERS, review.mistakes, strict=False)
        for index, moment in enumerate(moments)
        if (moment.deal, moment.chance) == (slip.view.deal, slip.chosen.chance)
    }
    ticks = tuple(sorted((index, str(deal)) for deal, index in firsts.items()))
    values = tuple(moment.chance for moment in moments)
    flags = tuple((index, letter) for letter, index in marks.items())
    png = line_chart(values, "Your chance of winning", percent=True, marks=flags, ticks=ticks, x_label="Hand")
    by_hand = ", ".join(f"hand {deal} {values[index]:.0%}" for index, deal in ticks)
    return Picture(png, f"Your chance of winning at each deal: {by_hand}")
