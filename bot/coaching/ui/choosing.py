"""A discard or a play to choose, and the coach's word on the choice."""

from collections.abc import Callable, Sequence
from functools import partial

from discord import ButtonStyle

from bot.ai import SLIP, Mistake
from bot.coaching.model import Drill, NewDiscard, OldChoice
from bot.coaching.stock import LEVELS
from bot.coaching.ui import words
from bot.delivery.ids import ButtonId
from bot.delivery.screen import FELT, GOLD, Button, Buttons, Picture, Screen
from bot.pictures import Row, cards_picture
from bot.rules import View
from bot.rules.cards import spell
from bot.runtime.text import lines, plural


def choice_screen(drill: Drill, question: NewDiscard | OldChoice) -> Screen:
    view = question.view
    if isinstance(question, NewDiscard):
        title = f"Discard · level {question.level + 1} of {len(LEVELS)}"
    else:
        title = f"Again: {question.caption.lower() or f'game {question.decision.game_id}, hand {view.deal}'}"
    position = f"### {title}\n{words.position(view)}"
    if drill.judged is None:
        return Screen(
            position,
            picture(view),
            lines(known(view), prompt(view, drill.taps)),
            *card_buttons(view, drill.taps, partial(words.answer_id, drill, "drill-tap")),
            secret=True,
        )
    return Screen(
        position,
        picture(view),
        verdict(drill.judged),
        _afterword(drill, question),
        *words.after_answer(drill),
        secret=True,
        accent=FELT if drill.right else GOLD,
    )


def picture(view: View) -> Picture:
    rows = (Row("Your hand", view.hand, view.starter),)
    count = (Row("The count", view.pile, view.starter, str(view.count)),) if view.pile else ()
    alt = f"Your hand: {spell(view.hand)}." + (f" Starter: {view.starter}." if view.starter else "")
    alt += f" The count is {view.count}: {spell(view.pile)}." if view.pile else ""
    return Picture(partial(cards_picture, count + rows), alt)


def known(view: View) -> str:
    """All that the player knew of the other hands."""
    threw = f"-# You threw {spell(view.discards)}, and the starter is {view.starter}."
    return lines(threw, words.plays(view)) if view.starter else ""


def prompt(view: View, picked: Sequence[int]) -> str:
    if view.starter:
        return f"{f'The count is {view.count}' if view.pile else 'Your lead'}. **Tap the best card.**"
    if picked:
        return f"**Tap one more** to go with {view.hand[picked[0]]}, or tap that again to keep it."
    return f"**Tap {plural(view.rules.discarded, 'card')}** for the crib."


def card_buttons(view: View, picked: Sequence[int], id_for: Callable[[int], ButtonId]) -> list[Buttons]:
    """A button for each card. `picked` and `id_for` use places in the hand."""
    buttons = [
        Button(
            str(card),
            id_for(place),
            ButtonStyle.success if place in picked else ButtonStyle.primary,
            card not in view.legal,
        )
        for place, card in enumerate(view.hand)
    ]
    return [Buttons(*buttons)] if len(buttons) <= 4 else [Buttons(*buttons[:3]), Buttons(*buttons[3:])]


def verdict(judged: Mistake) -> str:
    """Say whether an answer was right, and why the best is best."""
    chosen, best = spell(judged.chosen.cards), spell(judged.better.cards)
    verb = "play" if judged.view.starter else "throw"
    if judged.is_slip:
        fault = "wins less often" if judged.chance_lost >= SLIP else "is not the best"
        headline = f"❌ Your {chosen} {fault}.\n**Best: {verb} {best}**"
    elif set(judged.chosen.cards) == set(judged.better.cards):
        headline = f"✅ **Right: {verb} {chosen}**"
    else:
        headline = f"✅ **Right: {chosen} is as good as the coach's {best}.**"
    chances = words.chances(judged.better, judged.chosen) if judged.is_slip else ""
    return lines(headline, judged.reason, chances, words.small(judged.board))


def _afterword(drill: Drill, question: NewDiscard | OldChoice) -> str:
    if isinstance(question, OldChoice):
        then = f"In the game you {'played' if question.view.starter else 'threw'} {spell(question.chosen)}."
        return f"{then} {'That one is put right.' if drill.right else 'This one will come back.'}"
    level = drill.history.level
    return (
        ""
        if level == question.level
        else f"{'Up' if level > question.level else 'Back'} to level {level + 1}."
    )
