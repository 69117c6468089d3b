"""Advice on a discard or a card to play, and hints."""

from collections.abc import Sequence

from bot.ai import SLIP, Advice, Option
from bot.coaching.ui import words
from bot.coaching.ui.advice_words import Wording
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Screen
from bot.rules import Card, Phase
from bot.rules.cards import spell
from bot.runtime.text import lines

BEST_FEW = 3


def throws_screen(answers: Sequence[Wording], ticket: int) -> Screen:
    """One answer, or one for each crib. `ticket` finds the rest of the throws again."""
    both = len(answers) > 1
    blocks, buttons = [], []
    for number, wording in enumerate(answers):
        blocks.append(
            lines(
                f"### {wording.headline}",
                # Two reasons do not fit on a phone, so each waits behind its button.
                "" if both else f"Keep {wording.kept(wording.advice.best)}\n{wording.reason}",
                [_row(wording, option) for option in wording.options[:BEST_FEW]],
            )
        )
        if both or len(wording.options) > BEST_FEW:
            label = f"More: {'theirs' if number else 'my crib'}" if both else "The other throws"
            buttons.append(Button(label, ButtonId("advice-rest", ticket, number)))
    return Screen(*blocks, _small_print(answers[0]), Buttons(*buttons), secret=True)


def rest_screen(wording: Wording, *, with_reason: bool) -> Screen:
    """What `throws_screen` left out."""
    return Screen(
        lines(f"**{wording.headline}**", f"-# {wording.reason}" * with_reason),
        lines([_row(wording, option) for option in wording.options[BEST_FEW:]]),
        secret=True,
    )


def hint_text(advice: Advice, phase: Phase, picked: Card | None = None) -> str:
    """The reason, and then what to tap. With a discard `picked`, the cards in bold make the best throw."""
    best = advice.best
    if picked is None:
        return f"💡 {advice.reason} **{'Throw' if phase is Phase.DISCARD else 'Play'} {spell(best.cards)}.**"
    with_it = next(option for option in advice.options if picked in option.cards)
    if best.chance - with_it.chance >= SLIP:
        return f"💡 {advice.reason} **Tap {picked} to take it back, then throw {spell(best.cards)}.**"
    why = advice.reason if with_it is best else f"No throw is clearly better than {spell(with_it.cards)}."
    return f"💡 {why} **Add {spell(card for card in with_it.cards if card != picked)}** to go with {picked}."


def play_screen(wording: Wording) -> Screen:
    return Screen(
        lines(f"### {wording.headline}", wording.reason),
        lines([_row(wording, option) for option in wording.options]),
        lines(words.plays(wording.view, wording.spell), _small_print(wording)),
        secret=True,
    )


def _row(wording: Wording, option: Option) -> str:
    """Two short lines in words. A table of five columns does not fit on a phone."""
    averages = f"pegging {option.pegging:+.1f}"
    if wording.view.starter:
        averages += " points"
    else:
        averages = f"hand {option.hand:.1f} · crib {wording.crib(option):+.1f} · {averages}"
    choice = f"{wording.verb.capitalize()} {wording.spell(option.cards)}"
    return f"{choice} · **{words.chance_of(option)}** to win\n-# {averages.replace('-', '−')}"


def _small_print(wording: Wording) -> str:
    assumed = wording.reading.assumed
    return lines(f"-# {wording.question}", assumed and f"-# {assumed}", f"-# {wording.key}")
