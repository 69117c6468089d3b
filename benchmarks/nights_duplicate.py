"""Does duplicate find the order of skill sooner than ordinary games of as many hands?

`python -m benchmarks.nights_duplicate [EVENTS]`. Ten graded players meet the same opponent. In duplicate they
share the deals and are ranked by the event's own scoring. Otherwise each has deals of their own, and is
ranked by points less the opponent's, which over so few hands tells more than games won.
"""

import sys
from dataclasses import replace
from statistics import fmean, stdev

from benchmarks.progress_players import LAPSES, agreement, graded_player
from bot.ai import Level, choose
from bot.ai.match import Player
from bot.events.formats import duplicate
from bot.events.model import Basis, EventKind, FixtureState, GameScore
from bot.rules import Discard, Game, Open, Phase, Play, Show, apply, view
from tests.events.simulating import entered

LENGTHS = (6, 12)


def play_hand(player: Player, seed: str, hand: int) -> tuple[int, int]:
    deal = duplicate.deal_of(seed, hand)
    game = apply(apply(Game(duplicate.RULES), Open(duplicate.dealer_of(hand))), deal)
    while game.phase is not Phase.DEAL:
        seat = game.waiting[0]
        if game.phase not in (Phase.DISCARD, Phase.PLAY):
            game = apply(game, Show(seat))
            continue
        seen = view(game, seat)
        cards = seen.legal if len(seen.legal) == 1 else choose(seen, Level.MEDIUM) if seat else player(seen)
        game = apply(game, Discard(seat, cards) if game.phase is Phase.DISCARD else Play(seat, cards[0]))
    return game.scores[0], game.scores[1]


def one_event(number: int) -> dict[int, tuple[float, float]]:
    """For each length, how well duplicate and ordinary play agreed with the true order."""
    event, own, found = entered(len(LAPSES), kind=EventKind.DUPLICATE), [0] * len(LAPSES), {}
    players = [graded_player(lapses, f"{number}:{lapses}") for lapses in LAPSES]
    for hand in range(1, max(LENGTHS) + 1):
        for at, player in enumerate(players):
            score = GameScore(Basis.PLAYED, None, play_hand(player, f"shared {number}", hand))
            event = event.with_new_fixture(at + 1, None, 0, round=hand, state=FixtureState.DONE, score=score)
            made, against = play_hand(player, f"own {number} {at}", hand)
            own[at] += made - against
        if hand in LENGTHS:
            totals = duplicate.totals(replace(event, plan=replace(event.plan, games=hand)))
            found[hand] = (
                agreement([row.result for row in sorted(totals, key=lambda row: row.entrant)]),
                agreement(own),
            )
    return found


def main(events: int) -> None:
    results = [one_event(number) for number in range(events)]
    for length in LENGTHS:
        for at, name in enumerate(("duplicate", "ordinary")):
            values = [result[length][at] for result in results]
            error = stdev(values) / events**0.5
            print(f"{length:2} hands, {name:9}: Spearman {fmean(values):.2f} ± {error:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
