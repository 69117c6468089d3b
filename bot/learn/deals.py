"""The guided game's deals. Stored lessons are replayed on them, so a change moves every learner's place."""

from typing import NamedTuple

from bot.rules import PACK, Card, Cards, parse_cards, score_hand


class SetDeal(NamedTuple):
    """The first two cards of each hand are its planned throw. The computer plays the rest in their order."""

    learner: Cards
    computer: Cards
    starter: Card
    # Why the planned throw is a good one, in no word that may be yet to be taught.
    reason: str

    def starter_after(self, thrown: Cards, *, own_crib: bool) -> Card:
        """The starter for a throw. An unplanned one gets its best starter, to have plenty to count."""
        if set(thrown) == set(self.learner[:2]):
            return self.starter
        kept, crib = [card for card in self.learner if card not in thrown], (*thrown, *self.computer[:2])

        def points(starter: Card) -> int:
            in_crib = score_hand(crib, starter, crib=True).total if own_crib else 0
            return score_hand(kept, starter).total + in_crib

        return max((card for card in PACK if card not in self.learner + self.computer), key=points)


def _set(learner: str, computer: str, starter: str, reason: str) -> SetDeal:
    return SetDeal(parse_cards(learner), parse_cards(computer), parse_cards(starter)[0], reason)


# The learner deals first. Whoever makes the planned throws wins in the third hand.
_DEALS = (
    # Fifteens and pairs.
    _set("5c 5d 7c 7d 8h ks", "qd kd 8c 2d 6s 9d", "as", "Fives do well in a crib, and this one is yours."),
    # A run, his nob, and a crib with nothing in it.
    _set("2c 9d 4h 5s 6d kc", "7c qs 4c jh 3d 2s", "kh", "They are far apart, and you keep 4 5 6 in a row."),
    # A flush and a double run.
    _set(
        "6d 6s 7h 8h 9h jh", "7d 9s 10c ac qc 4c", "8s", "Your crib gets two alike, and you keep four hearts."
    ),
    # His heels, and plenty for whoever has fallen behind.
    _set("9h kd 10c 10d qh qs", "2d 7s 5h 4d 3c 8c", "js", "You keep two tens and two queens."),
)


def set_deal(number: int) -> SetDeal:
    """The deal with this number, counted from 1. A long game goes round them again."""
    return _DEALS[(number - 1) % len(_DEALS)]
