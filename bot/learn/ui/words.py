"""What the guided game says of each idea, card and combination."""

from collections.abc import Iterable

from bot.learn.ideas import Idea
from bot.learn.lesson import LEARNER
from bot.rules import Card, Combo, Kind
from bot.rules.cards import spell
from bot.rules.events import CountEnded, Played, PublicEvent, SaidGo, Turned
from bot.runtime.text import lines, listed, plural

VALUES = "-# Aces are 1. J, Q and K are 10."
IDEAS = {
    Idea.OWN_CRIB: (
        "You each give two cards to the **crib**, an extra hand that the dealer scores last. "
        "You dealt, so it is yours."
    ),
    Idea.THEIR_CRIB: "You take turns to deal. This crib is the computer's, so give it poor cards.",
    Idea.STARTER: "It is shared: later it is a fifth card for both hands and the crib.",
    Idea.COUNT: (
        "Take turns to lay a card. They add up to the **count**. Make it exactly **15** to score 2.\n"
        + VALUES
    ),
    Idea.MAKE_FIFTEEN: "One of your cards makes the count **15**, for 2 points.",
    Idea.MAKE_THIRTY_ONE: "Make the count exactly **31** to score 2.",
    Idea.MAKE_PAIR: "Match the last card's rank to score 2 for a **pair**.",
    Idea.MAKE_THREE_ALIKE: "A third of that rank is **three of a kind**, for 6. A fourth scores 12.",
    Idea.MAKE_RUN: "In the play, the last cards can make a **run** in any order, like 4 2 3: 1 a card.",
    Idea.TOO_HIGH: "The count may not pass **31**, so a card that is too high must wait.",
    Idea.GO: "The count may not pass **31**. When nobody can play, the last card scores 1, for the **go**.",
    Idea.FIFTEENS: (
        "Now you each take your cards back and count them, with the starter. "
        "Every set that adds up to **15** scores 2. A card can be in many sets."
    ),
    Idea.PAIRS: "Two cards of the same rank are a **pair**, and score 2.",
    Idea.THREE_ALIKE: "**Three of a kind** holds three pairs, so it scores 6. Four score 12.",
    Idea.RUNS: (
        "Three or more ranks in a row, like 2 3 4, are a **run**. It scores 1 a card. "
        "Aces are low, so Q K A is no run."
    ),
    Idea.DOUBLE_RUN: "With a pair inside it, a run scores **twice**. With two pairs, it scores four times.",
    Idea.FLUSH: (
        "A hand all of one suit is a **flush**. It scores 4, or 5 if the starter matches. "
        "A crib needs all five."
    ),
    Idea.NOB: "Holding the jack of the starter's suit scores 1. It is called **his nob**.",
    Idea.NINETEEN: "Nothing scores here. Players call that **nineteen**, a total that no hand can make.",
}
HOW_TO_COUNT = (
    "To count any hand, look for "
    "**fifteens** (2 each), **pairs** (2 each), **runs** (1 a card), "
    "a **flush** (4 or 5) and **his nob** (1)."
)
_NAMES = {Kind.FIFTEEN: "fifteen", Kind.THIRTY_ONE: "thirty-one", Kind.NOBS: "his nob"}
_ALIKE = {2: "pair", 3: "three of a kind", 4: "four of a kind"}


def added(cards: Iterable[Card]) -> str:
    return " + ".join(map(str, cards))


def combo_line(combo: Combo) -> str:
    cards = added(combo.cards) if combo.kind is Kind.FIFTEEN else spell(combo.cards)
    return f"{_name(combo).capitalize()} for **{combo.points}**: {cards}"


def told(news: Iterable[PublicEvent], *, more_to_play: bool) -> str:
    """A line for each event, each with its own reason, since its idea may not have been taught yet."""
    return lines([_event_line(event, more_to_play) for event in news])


def _name(combo: Combo) -> str:
    return _ALIKE[len(combo.cards)] if combo.kind is Kind.PAIR else _NAMES.get(combo.kind, combo.kind.value)


def _event_line(event: PublicEvent, more_to_play: bool) -> str:
    who = "You" if event.seat == LEARNER else "Computer"
    match event:
        case Turned(points=points) if points:
            return f"A jack gives the dealer **2 points**, “for his heels”. {who} dealt."
        case Played():
            why = listed([*map(_name, event.score.items)]).capitalize() if event.points else ""
            scored = f" **{why}: {plural(event.points, 'point')}.**" if why else ""
            return f"{who}: {event.card} makes {event.count}.{scored}"
        case SaidGo():
            return f"{who} cannot play within 31."
        case CountEnded():
            point = f"{who} laid the last card: **1 point.**" if event.points else ""
            return lines(point, "A new count starts." if more_to_play else "")
    return ""
