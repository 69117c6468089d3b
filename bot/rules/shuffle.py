"""Cuts and deals, derived from a secret so that anyone can check them later. See docs/records.md.

Stored games and published records depend on every detail here, so none may change.
"""

import hashlib
import hmac
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from bot.rules.actions import Deal, Open
from bot.rules.cards import PACK, Cards
from bot.rules.events import Cut
from bot.rules.options import Rules


def commitment(seed: str) -> str:
    """The hash that is shown before the game, while the seed is still secret."""
    return hashlib.sha256(seed.encode()).hexdigest()


def shuffled(seed: str, label: str) -> Cards:
    """The pack in the order that this seed gives for this label: a Fisher-Yates shuffle keyed by HMAC."""
    stream = _bytes(seed, label)
    pack = list(PACK)
    for top in range(len(pack) - 1, 0, -1):
        choices = top + 1
        # Bytes past the last whole multiple are skipped, or low positions would be favoured.
        other = next(byte for byte in stream if byte < 256 - 256 % choices) % choices
        pack[top], pack[other] = pack[other], pack[top]
    return tuple(pack)


def _bytes(seed: str, label: str) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(seed.encode(), f"{label}:{block}".encode(), "sha256")


@dataclass(frozen=True, slots=True)
class Shoe:
    """Every pack of one game: the bot's secret `seed`, mixed with a `nonce` that the bot did not choose."""

    seed: str = field(repr=False)
    nonce: str

    def cut_for_deal(self, rules: Rules) -> Open:
        """The lowest rank deals, and seats tied for lowest cut again."""
        seats = tuple(range(rules.players))
        cuts: list[Cut] = []
        while len(seats) > 1:
            cards = shuffled(self.seed, f"{self.nonce}:cut:{len(cuts) + 1}")[: len(seats)]
            cuts.append(Cut(seats, cards))
            lowest = min(card.rank for card in cards)
            seats = tuple(seat for seat, card in zip(seats, cards, strict=True) if card.rank == lowest)
        return Open(seats[0], tuple(cuts))

    def deal(self, rules: Rules, number: int, dealer: int) -> Deal:
        """One card at a time from the dealer's left; then the crib's card, if any, and the starter."""
        pack = shuffled(self.seed, f"{self.nonce}:deal:{number}")
        used = rules.players * rules.dealt
        order = rules.round_from(dealer)
        hands = tuple(pack[order.index(seat) : used : rules.players] for seat in range(rules.players))
        if rules.crib_from_pack:
            return Deal(dealer, hands, pack[used], pack[used + 1])
        return Deal(dealer, hands, None, pack[used])
