"""Advice on a discard, and hints."""

from collections.abc import Sequence

from bot.ai import SLIP, Advice, Option
from bot.coaching.assumptions import Reading
from bot.coaching.ui.advice_words import Wording
from bot.coaching.ui.words import chance_of
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Screen
from bot.rules import Card, Cards, Phase, Rules
from bot.rules.cards import spell
from bot.runtime.text import lines
from bot.tables.setup import Setup
from bot.tables.ui.words import describe

BEST_FEW = 3


def advice_screen(
    cards: Cards,
    rules: Rules,
    scores: tuple[int, int],
    answers: Sequence[tuple[bool, Advice]],
    reading: Reading | None = None,
    ticket: int | None = None,
) -> Screen:
    """`answers` has the advice for your own crib, for theirs, or for both. `ticket` finds the rest again."""
    reading = reading or Reading(cards, {}, "")
    worded = [(own, Wording(reading, advice)) for own, advice in answers]
    both = len(answers) > 1
    blocks, buttons = [], []
    for own, wording in worded:
        best = wording.advice.best
        blocks.append(
            lines(
                f"### {_crib(own)}: throw {wording.spell(best.cards)}",
                # Two reasons do not fit on a phone, so each waits behind its button.
                "" if both else f"Keep {wording.kept(best)}\n{wording.reason}",
                [_row(wording, option, own) for option in wording.options[:BEST_FEW]],
            )
        )
        if ticket is not None and (both or len(wording.options) > BEST_FEW):
            label = f"More: {'my crib' if own else 'theirs'}" if both else "The other throws"
            buttons.append(Button(label, ButtonId("advice-rest", ticket, int(own), int(both))))
    return Screen(*blocks, _small_print(worded[0][1], rules, scores), Buttons(*buttons), secret=True)


def rest_screen(wording: Wording, own_crib: bool, *, with_reason: bool) -> Screen:
    """What `advice_screen` left out."""
    best, rest = wording.spell(wording.advice.best.cards), wording.options[BEST_FEW:]
    return Screen(
        lines(f"**{_crib(own_crib)}: throw {best}**", f"-# {wording.reason}" * with_reason),
        lines([_row(wording, option, own_crib) for option in rest]),
        secret=True,
    )


def hint_text(advice: Advice, phase: Phase, picked: Card | None = None) -> str:
    """With a discard `picked`, tapping the cards in bold, in their order, makes the best throw."""
    best = advice.best
    if picked is None:
        return f"💡 **{'Throw' if phase is Phase.DISCARD else 'Play'} {spell(best.cards)}.** {advice.reason}"
    with_it = next(option for option in advice.options if picked in option.cards)
    other, cost = spell(card for card in with_it.cards if card != picked), best.chance - with_it.chance
    if cost < SLIP:
        why = advice.reason if with_it is best else "No throw is clearly better."
        return f"💡 **Add {other}** to go with {picked}. {why}"
    return lines(
        f"💡 **Tap {picked} to take it back, then throw {spell(best.cards)}.** {advice.reason}",
        f"-# The best card to go with {picked} is {other}, which wins {cost:.1%} less often.",
    )


def _crib(own: bool) -> str:
    return "Your crib" if own else "Their crib"


def _row(wording: Wording, option: Option, own_crib: bool) -> str:
    """Two short lines in words. A table of five columns does not fit on a phone."""
    crib = option.crib if own_crib else -option.crib
    averages = f"hand {option.hand:.1f} · crib {crib:+.1f} · pegging {option.pegging:+.1f}".replace("-", "−")
    return f"Throw {wording.spell(option.cards)} · **{chance_of(option)}** to win\n-# {averages}"


def _small_print(wording: Wording, rules: Rules, scores: tuple[int, int]) -> str:
    reading = wording.reading
    game = f"you {scores[0]}, them {scores[1]} · {describe(Setup(rules))}"
    return lines(
        f"-# {reading.spell(sorted(reading.cards))} · {game}",
        reading.assumed and f"-# {reading.assumed}",
        "-# Points are averages. Pegging is yours less theirs."
        + " With these rules all but the hand are estimates." * wording.advice.estimate,
    )
