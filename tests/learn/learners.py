"""People who know only what the guided game's screen says: its words, and its buttons' labels."""

import re
from itertools import combinations

from tests.harness.club import CARD, buttons, text

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
LAST_BUTTON = "Play the beginner"


def rank(card):
    return RANKS.index(card[:-1]) + 1


def fifteens(cards):
    sets = (some for size in range(2, 6) for some in combinations(cards, size))
    return [some for some in sets if sum(min(rank(card), 10) for card in some) == 15]


def runs(cards):
    for size in (5, 4, 3):
        ranks = (sorted(map(rank, some)) for some in combinations(cards, size))
        if found := [one for one in ranks if one == list(range(one[0], one[0] + size))]:
            return found
    return []


class Newcomer:
    """Takes each tip, and counts a hand by no rule that the lesson has not yet told them."""

    def __init__(self):
        self.taps = 0
        self.read = []
        self._told = ""
        self._hand = []

    def choose(self, said, labels):
        """The buttons to tap next, in order."""
        said = said.replace("*", "")
        self.read.append(said)
        self._told += " ".join(re.findall("💡.*", said))
        cards = [label for label in labels if CARD.fullmatch(label)]
        if tip := re.search("Tip: give (.*)", said):
            taps = [*CARD.findall(tip[1])[:2], "Give to the crib"]
        elif "No more fifteens" in labels:
            self._hand = cards
            taps = [*(card for some in fifteens(cards) for card in some), "No more fifteens"]
        elif "What is the hand worth?" in said:
            taps = [str(self._count(*self._hand))]
        else:
            taps = (cards or labels)[:1]
        self.taps += len(taps)
        return taps

    def _count(self, *cards):
        hand, found = cards[:4], runs(cards)
        points = {
            "adds up to 15": 2 * len(fifteens(cards)),
            "are a pair": 2 * sum(rank(one) == rank(other) for one, other in combinations(cards, 2)),
            "are a run": sum(map(len, found[:1])),
            "scores twice": sum(map(len, found[1:])),
            "is a flush": 4 * (len({card[-1] for card in hand}) == 1),
        }
        return sum(worth for rule, worth in points.items() if rule in self._told)


async def take_lesson(club, person, panel, choose, each=lambda: None):
    """Tap what `choose` picks from the panel's words and labels, to the end."""
    while LAST_BUTTON not in (labels := list(buttons(panel))):
        for label in choose(text(panel), labels):
            await club.press(person, panel, label)
            each()
