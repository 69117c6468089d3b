"""Advice on a discard or a card to play, and hints."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.ai import Advice, Option
from bot.coaching.ui import words
from bot.coaching.ui.advice_words import Understood, Wording
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Screen
from bot.rules import Card, Phase
from bot.rules.cards import spell
from bot.runtime.text import lines

BEST_FEW = 3
MOST_READINGS = 4


def readings_screen(readings: Sequence[Understood], tickets: Sequence[int]) -> Screen:
    """Asks which was meant. Only the first few readings have a ticket."""
    offered = [*zip("ABCD", readings, tickets, strict=False)]
    return Screen(
        "### Which do you mean?",
        lines([f"**{letter}.** {reading.meaning}" for letter, reading, _ in offered]),
        Buttons(
            *(
                Button(letter, ButtonId("advice-reading", ticket), ButtonStyle.primary)
                for letter, _, ticket in offered
            )
        ),
        "-# If it is none of these, ask again with each “go”, and “me” before your cards."
        if readings[0].played
        else "",
        secret=True,
    )


def throws_screen(answers: Sequence[Wording], ticket: int) -> Screen:
    """One answer, or one for each crib. `ticket` finds the rest of the throws again."""
    both = len(answers) > 1
    blocks, buttons = [], []
    for number, wording in enumerate(answers):
        blocks.append(
            lines(
                f"### {wording.headline}",
                # Two reasons do not fit on a phone, so each waits behind its button.
                "" if both else lines(f"Keep {wording.kept(wording.advice.best)}", _why(wording)),
                _rows(wording, wording.options[:BEST_FEW]),
            )
        )
        if both or len(wording.options) > BEST_FEW:
            label = f"More: {'theirs' if number else 'my crib'}" if both else "The other throws"
            buttons.append(Button(label, ButtonId("advice-rest", ticket, number)))
    return Screen(*blocks, _small_print(answers[0]), Buttons(*buttons), secret=True)


def rest_screen(wording: Wording, *, with_reason: bool) -> Screen:
    """What `throws_screen` left out."""
    return Screen(
        lines(f"**{wording.headline}**", _why(wording) if with_reason else ""),
        _rows(wording, wording.options[BEST_FEW:]),
        secret=True,
    )


def hint_text(advice: Advice, phase: Phase, picked: Card | None = None) -> str:
    """The reason, what to tap, and the board. With a discard `picked`, the bold cards finish the throw."""
    return lines(_what_to_tap(advice, phase, picked), words.small(advice.board))


def _what_to_tap(advice: Advice, phase: Phase, picked: Card | None) -> str:
    best = advice.best
    if picked is None:
        return f"💡 {advice.reason} **{'Throw' if phase is Phase.DISCARD else 'Play'} {spell(best.cards)}.**"
    with_it = next(option for option in advice.options if picked in option.cards)
    if best.beats(with_it):
        return f"💡 {advice.reason} **Tap {picked} to take it back, then throw {spell(best.cards)}.**"
    why = advice.reason if with_it is best else f"No throw is clearly better than {spell(with_it.cards)}."
    return f"💡 {why} **Add {spell(card for card in with_it.cards if card != picked)}** to go with {picked}."


def play_screen(wording: Wording) -> Screen:
    return Screen(
        lines(f"### {wording.headline}", _why(wording)),
        _rows(wording, wording.options),
        lines(words.plays(wording.view, wording.spell), _small_print(wording)),
        secret=True,
    )


def _why(wording: Wording) -> str:
    return lines(wording.reason, words.small(wording.board))


def _rows(wording: Wording, options: Sequence[Option]) -> str:
    """Two short lines for each option. A table of five columns does not fit on a phone."""
    wins = {words.chance_of(option) for option in options}
    # Where only the skunk tells them apart, the chance of winning is given once.
    once = bool(wording.skunk_aim) and len(wins) == 1
    rows = [f"Each is **{min(wins)}** to win."] if once else []
    for option in options:
        terms = [f"{wording.verb.capitalize()} {wording.spell(option.cards)}"]
        if not once:
            terms.append(f"**{words.chance_of(option)}** to win")
        if wording.skunk_aim:
            terms.append(f"**{wording.skunk_chance(option)}** to {wording.skunk_aim}")
        rows += [" · ".join(terms), words.small(_averages(wording, option).replace("-", "−"))]
    return lines(rows)


def _averages(wording: Wording, option: Option) -> str:
    pegging = f"pegging {option.pegging:+.1f}"
    if wording.view.starter:
        return f"{pegging} points"
    return f"hand {option.hand:.1f} · crib {wording.crib(option):+.1f} · {pegging}"


def _small_print(wording: Wording) -> str:
    assumed = wording.reading.assumed
    return lines(f"-# {wording.question}", assumed and f"-# {assumed}", f"-# {wording.key}")
