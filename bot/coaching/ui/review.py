"""The summary of a game's review, in private and as it is shared."""

from discord import ButtonStyle

from bot.ai import SLIP
from bot.coaching.decisions import caption
from bot.coaching.findings import COSTLY
from bot.coaching.model import DrillKind
from bot.coaching.outline import Outline, ReviewPage, Step
from bot.coaching.ui import words
from bot.coaching.ui.stepping import Reader, Sharing, share_buttons
from bot.delivery.screen import Button, Buttons, Picture, Screen
from bot.pictures import line_chart
from bot.rules import Ending
from bot.rules.cards import spell
from bot.runtime.text import lines
from bot.tables.model import Table

_LETTERS = "ABC"


def review_screen(reader: Reader, sharing: Sharing) -> Screen:
    """A review's summary. Its chart takes some 20 ms, so call this through `in_drawing_thread`."""
    table, review = reader.table, reader.review
    why = [
        Button(f"Why {letter}?", reader.to(slip.place, "review-why"))
        for letter, slip in zip(_LETTERS, review.costliest, strict=False)
    ]
    actions = [Button("Step through", reader.to(ReviewPage(1)), ButtonStyle.primary)]
    actions += share_buttons(reader, ReviewPage(), sharing)
    practise = not reader.guest and any(slip.cost >= COSTLY for slip in review.costliest)
    return Screen(
        lines(f"### {_title(table)}", reader.note),
        _chart(review, "Your") if _has_chances(reader) else None,
        _how_it_went(table, review) if _has_chances(reader) else None,
        lines(_choices(review), _slips(reader, "you ")),
        Buttons(*why),
        Buttons(*actions),
        Buttons(words.drill_button("Practise my mistakes", DrillKind.MISTAKES, new=True))
        if practise
        else None,
        secret=True,
    )


def shared_screen(reader: Reader) -> Screen:
    """The summary as shared in a channel. With a guest's key, anyone who sees it may step through it."""
    review = reader.review
    good = sum(not step.is_slip for step in review.steps)
    step = Button("Step through", reader.to(ReviewPage(1), "review-why"), ButtonStyle.primary)
    return Screen(
        f"### {_title(reader.table)}\nFrom **{reader.name}**'s seat",
        _chart(review, "The") if _has_chances(reader) else None,
        lines(f"Choices as good as the coach's: **{good} of {len(review.steps)}**", _slips(reader, "")),
        Buttons(step) if reader.guest else None,
    )


def _title(table: Table) -> str:
    return f"Review of {caption(table).lower() or f'game {table.id}'}"


def _has_chances(reader: Reader) -> bool:
    """Whether there is a chance of winning to follow. One hand of a duplicate is not won or lost."""
    return len(reader.review.moments) > 1 and not caption(reader.table)


def _how_it_went(table: Table, review: Outline) -> str:
    """Explain how the chance of winning went from its first figure to its last."""
    start, end = (words.whole_percent(review.moments[at].chance) for at in (0, -1))
    ours, theirs = -round(100 * review.gave_up), round(100 * review.was_given)
    # The cards' share is what is left, so that the rounded figures add up.
    cards = end - start - ours - theirs
    chance = "Estimated chance" if review.estimate else "Chance to win"
    story = lines(_verdict(table, end, cards, ours, theirs), f"{chance}: **{start}%** → **{end}%**")
    teams = table.rules.sides < table.rules.players
    apart = {"The cards": cards, "Your side's slips" if teams else "Your slips": ours, "Their slips": theirs}
    # These sums can pass 100%, which would only puzzle, so use the first breakdown in which none does.
    for moves in (apart, {"The cards": cards, "The play": ours + theirs}):
        if max(map(abs, moves.values())) <= 100:
            return lines(
                story, [f"{name}: **{move:+}%**".replace("-", "−") for name, move in moves.items() if move]
            )
    helped, hurt = ("the cards", "slips") if cards > 0 else ("their slips", "the cards")
    return lines(story, f"Again and again {helped} gave you what {hurt} took away.")


def _verdict(table: Table, end: int, cards: int, ours: int, theirs: int) -> str:
    """One line on why the game was won or lost. It credits the cards only if they moved the chance most."""
    if table.result is None or table.result.ending is not Ending.PEGGED_OUT:
        return "**This game was not played to the last hole.**"
    if end:
        if cards < ours + theirs:
            return "**You won by slipping less than they did.**"
        return f"**You won, {'mostly on the cards' if cards >= theirs else 'on the cards and their slips'}.**"
    if cards > ours + theirs:
        return "**You lost it by your choices.**"
    return f"**You lost, {'mostly on the cards' if cards <= ours else 'on the cards and your slips'}.**"


def _choices(review: Outline) -> str:
    good, made = sum(not step.is_slip for step in review.steps), len(review.steps)
    if not made:
        return "It was over before you had a choice to make."
    if good == made:
        every = "Your one choice was" if made == 1 else f"All {made} of your choices were"
        return f"{every} as good as the coach's."
    if made == 1:
        return "Your one choice could have been better:"
    return f"**{good} of your {made} choices** were the best, or as good. The costliest:"


def _slips(reader: Reader, who: str) -> list[str]:
    def line(letter: str, slip: Step) -> str:
        did = f"{who}{'threw' if slip.discard else 'played'} {spell(slip.chosen.cards)}"
        did = did[0].upper() + did[1:] if caption(reader.table) else f"Hand {slip.place.deal}: {did}"
        gain = f"wins {words.chance_of(slip.better)}, not {words.chance_of(slip.chosen)}"
        aim, percents = words.skunk_chances([slip.better, slip.chosen])
        if aim and slip.better.chance - slip.chosen.chance < SLIP:
            gain = (
                f"{'skunks them' if aim == 'skunk' else 'escapes the skunk'} {percents[0]}, not {percents[1]}"
            )
        return f"**{letter}.** {did}\n-# Better: **{spell(slip.better.cards)}** {gain}"

    return [line(*each) for each in zip(_LETTERS, reader.review.costliest, strict=False)]


def _chart(review: Outline, whose: str) -> Picture:
    moments, title = review.moments, f"{whose} chance of winning"
    firsts = {moment.deal: index for index, moment in reversed(list(enumerate(moments)))}
    marks = {
        letter: index
        for letter, slip in zip(_LETTERS, review.costliest, strict=False)
        for index, moment in enumerate(moments)
        if (moment.deal, moment.chance) == (slip.place.deal, slip.chosen.chance)
    }
    ticks = tuple(sorted((index, str(deal)) for deal, index in firsts.items()))
    values = tuple(moment.chance for moment in moments)
    flags = tuple((index, letter) for letter, index in marks.items())
    png = line_chart(values, title, percent=True, marks=flags, ticks=ticks, x_label="Hand")
    by_hand = ", ".join(f"hand {deal} {words.whole_percent(values[index])}%" for index, deal in ticks)
    return Picture(png, f"{title} at each deal: {by_hand}")
