"""The coach's screens. All are private."""

from collections.abc import Sequence

from bot.ai import Advice, Mistake, Review
from bot.rules import Cards, Phase, Rules
from bot.rules.cards import spell
from bot.services.tables.model import Table
from bot.services.tables.setup import Setup
from bot.ui.delivery.screen import Picture, Screen
from bot.ui.pictures import line_chart
from bot.ui.screens.table import words

_ESTIMATES = "With these rules the crib, the pegging and the chances of winning are estimates."


def advice_screen(
    cards: Cards, rules: Rules, scores: tuple[int, int], answers: Sequence[tuple[bool, Advice]]
) -> Screen:
    """`answers` has the advice for your own crib, for theirs, or for both."""
    heading = (
        f"### {spell(sorted(cards))}\n-# {words.describe(Setup(rules))} · you {scores[0]}, them {scores[1]}"
    )
    key = "-# Averages. Peg is your pegging less theirs, and Win is your chance in the game."
    key += f" {_ESTIMATES}" if answers[0][1].estimate else ""
    return Screen(heading, *(_ranking(own, advice) for own, advice in answers), key, secret=True)


def _ranking(own_crib: bool, advice: Advice) -> str:
    rows = [
        f"{option.hand:4.1f}{option.crib if own_crib else -option.crib:+5.1f}{option.pegging:+5.1f}"
        f"{option.chance * 100:5.1f} {spell(option.cards)}"
        for option in advice.options
    ]
    return words.lines(
        f"**{'Your' if own_crib else 'Their'} crib: throw {spell(advice.best.cards)}**",
        advice.reason,
        "```\nHand Crib  Peg Win% Throw",
        rows,
        "```",
    )


def hint_text(advice: Advice, phase: Phase) -> str:
    verb = "Throw" if phase is Phase.DISCARD else "Play"
    return f"💡 **{verb} {spell(advice.best.cards)}.** {advice.reason}"


def review_screen(table: Table, review: Review) -> Screen:
    """Drawing the chart takes tens of milliseconds, so call this `in_drawing_thread`."""
    start, end = review.moments[0].chance, review.moments[-1].chance
    summary = words.lines(
        f"Your chance of winning went from **{start:.0%}** to **{end:.0%}**.",
        f"The cards moved it by **{review.luck:+.0%}**, and the play by **{review.play:+.0%}**.",
        f"-# Your side's slips cost {review.gave_up:.0%}, and theirs gave you {review.was_given:.0%}.",
        f"**{review.best_decisions}** of your {review.decisions} choices were the best, or as good.",
    )
    mistakes = [_mistake(table, number, slip) for number, slip in enumerate(review.mistakes, 1)]
    costliest = (
        ["### Costliest decisions", *mistakes] if mistakes else ["No decision cost you anything to speak of."]
    )
    key = "-# Each choice is judged only by what you could see then." + f" {_ESTIMATES}" * review.estimate
    return Screen(f"## Review of game {table.id}", _chart(review), summary, *costliest, key, secret=True)


def _mistake(table: Table, number: int, slip: Mistake) -> str:
    view = slip.view
    if view.phase is Phase.DISCARD:
        ours = view.rules.side_of(view.dealer) == view.rules.side_of(view.seat or 0)
        moment, verb = f"{'your' if ours else 'their'} crib", "threw"
    else:
        moment, verb = f"on {view.count} ({spell(view.pile)})" if view.pile else "to lead", "played"
    return words.lines(
        f"**{'ABC'[number - 1]}. Hand {view.deal}, {moment}** · cost {slip.cost:.1%}",
        f"You held {spell(view.hand)}",
        f"You {verb} {spell(slip.chosen.cards)}. Better: **{spell(slip.better.cards)}**",
        slip.reason,
        f"-# {words.commentary(table, view).scores()}",
    )


def _chart(review: Review) -> Picture:
    moments = review.moments
    firsts = {moment.deal: index for index, moment in reversed(list(enumerate(moments)))}
    marks = tuple(
        (index, letter)
        for letter, slip in zip("ABC", review.mistakes, strict=False)
        for index, moment in enumerate(moments)
        if (moment.deal, moment.chance) == (slip.view.deal, slip.chosen.chance)
    )
    ticks = tuple(sorted((index, str(deal)) for deal, index in firsts.items()))
    chances = tuple(moment.chance for moment in moments)
    png = line_chart(
        chances, "Your chance of winning", percent=True, marks=marks, ticks=ticks, x_label="Hand"
    )
    by_hand = ", ".join(f"hand {deal} {chances[index]:.0%}" for index, deal in ticks)
    return Picture(png, f"Your chance of winning at each deal: {by_hand}")
