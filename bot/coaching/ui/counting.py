"""A hand to count by taps, and what the count missed."""

from collections import Counter
from functools import partial

from discord import ButtonStyle

from bot.coaching.counting import CALLS, MOST_CALLS, Feature, HandToCount, Miscount
from bot.coaching.model import Drill
from bot.coaching.ui import words
from bot.delivery.screen import FELT, GOLD, Button, Buttons, Picture, Screen
from bot.pictures import Row, cards_picture
from bot.rules import Kind
from bot.rules.cards import JACK, spell
from bot.runtime.text import lines, listed, plural
from bot.tables.ui.calls import spoken

_LABELS = ("Fifteen", "Pair", "Nobs", "Run 3", "Run 4", "Run 5", "Flush 4", "Flush 5")
_KINDS = {
    Kind.FIFTEEN: "Fifteens",
    Kind.RUN: "Runs",
    Kind.PAIR: "Pairs",
    Kind.FLUSH: "Flush",
    Kind.NOBS: "Nobs",
}
_FEATURES = {
    Feature.TRIPLES: "three and four of a kind",
    Feature.DOUBLE_RUNS: "double runs",
    Feature.CRIB_FLUSHES: "crib flushes",
}


def count_screen(drill: Drill, hand: HandToCount) -> Screen:
    what = "crib" if hand.crib else "hand"
    row = Row(f"Your {what}", hand.cards, hand.starter)
    top = (
        f"### Count this {what}",
        Picture(
            partial(cards_picture, (row,)), f"Your {what}: {spell(hand.cards)}. Starter: {hand.starter}."
        ),
    )
    called = sum(CALLS[tap].points for tap in drill.taps)
    if not drill.answered:
        return Screen(*top, _so_far(drill, hand, called), *_buttons(drill, called), secret=True)
    total = hand.score.total
    if drill.right:
        verdict = f"✅ **Right: {total}.**"
    elif called == total:
        verdict = f"❌ **It is {total}, but not that way.**"
    else:
        verdict = f"❌ **It is {total}.** You counted {called}."
    owed = [_FEATURES.get(Feature(feature), feature) for feature in drill.history.owed]
    tally, buttons = words.after_answer(drill)
    return Screen(
        *top,
        lines(verdict, f"{spoken(hand.score).capitalize()}."),
        lines([_miscount(hand, count) for count in hand.miscounts(drill.taps)]),
        lines(f"-# Coming back: {listed(owed)}" if owed else "", tally),
        buttons,
        secret=True,
        accent=FELT if drill.right else GOLD,
    )


def _so_far(drill: Drill, hand: HandToCount, called: int) -> str:
    calls = Counter(_LABELS[tap].lower() for tap in drill.taps)
    said = ", ".join(name if times == 1 else f"{name} ×{times}" for name, times in calls.items())
    return lines(
        f"{spell(hand.cards)}, with {hand.starter}",
        "Tap once for each score. Three of a kind is three pairs.",
        f"**{called}** so far: {said}" if said else f"**{called}** so far",
    )


def _buttons(drill: Drill, called: int) -> list[Buttons]:
    full = len(drill.taps) >= MOST_CALLS
    calls = [
        Button(label, words.answer_id(drill, "drill-tap", place), ButtonStyle.primary, full)
        for place, label in enumerate(_LABELS)
    ]
    undo = Button("Undo", words.answer_id(drill, "drill-undo"), disabled=not drill.taps)
    done = Button(f"Done: {called}", words.answer_id(drill, "drill-done"), ButtonStyle.success)
    return [Buttons(*calls[:3]), Buttons(*calls[3:6]), Buttons(*calls[6:]), Buttons(undo, done)]


def _miscount(hand: HandToCount, count: Miscount) -> str:
    why = _why(hand, count.kind)
    return f"**{_KINDS[count.kind]}: {plural(count.true, 'point')}**, and you called {count.called}" + (
        f"\n-# {why}" if why else ""
    )


def _why(hand: HandToCount, kind: Kind) -> str:
    score = hand.score
    if kind is Kind.NOBS:
        if score.of(kind):
            return f"{score.of(kind)[0].cards[0]} is the jack of the starter's suit."
        heels = " A jack as the starter is his heels, pegged at the cut." if hand.starter.rank == JACK else ""
        return f"It takes the jack of the starter's suit, in the hand.{heels}"
    if kind is Kind.FLUSH and not score.of(kind):
        return "A crib needs all five of a suit." if hand.crib else "All four in the hand must share a suit."
    return " · ".join(spell(item.cards) for item in score.of(kind))
