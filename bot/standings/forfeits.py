"""Limits on wins by forfeit, so that nobody gains rating from a friend who keeps resigning.

A win by one opponent's forfeit "pays", or counts, once a season, or once a day if the winner was past
halfway. In the last quarter of the board it always pays, as getting there is about as slow as a whole game.
"""

from collections import defaultdict
from dataclasses import replace

from bot.rules import Ending
from bot.runtime.durations import DAY
from bot.standings.result import Result, SeatResult, Unpaid
from bot.standings.verdicts import Verdict


def limited_since(result: Result, player: SeatResult) -> float | None:
    """The time since which an earlier forfeit keeps this win from paying, or None if none can."""
    if not (result.rated and (player.verdict is Verdict.WIN or player.unpaid)):
        return None
    rules = result.rules
    # The side whose peg shows how near this player was to winning.
    side = 1 - player.side if rules.definition.first_out_loses else player.side
    if result.ending is Ending.PEGGED_OUT or rules.nearly_out(result.scores[side], side):
        return None
    return result.ended_at - DAY if 2 * result.scores[side] > rules.target_of(side) else 0


def unpaid(player: SeatResult) -> SeatResult:
    if player.unpaid:
        return player
    if player.match_verdict is Verdict.WIN:
        return replace(player, verdict=Verdict.VOID, match_verdict=Verdict.VOID, unpaid=Unpaid.MATCH)
    return replace(player, verdict=Verdict.VOID, unpaid=Unpaid.GAME)


def paid(player: SeatResult) -> SeatResult:
    match_verdict = Verdict.WIN if player.unpaid is Unpaid.MATCH else player.match_verdict
    return replace(player, verdict=Verdict.WIN, match_verdict=match_verdict, unpaid=Unpaid.NOTHING)


class Forfeits:
    """Decides which wins by forfeit count, given a season's results in order."""

    def __init__(self) -> None:
        # For each winner, when each opponent's forfeit last paid them. Erased opponents are all 0.
        self._paid: defaultdict[int, dict[int, float]] = defaultdict(dict)

    def judged(self, result: Result) -> Result:
        if result.ending is Ending.PEGGED_OUT:
            return result
        return replace(result, players=tuple(self._judged(result, player) for player in result.players))

    def _judged(self, result: Result, player: SeatResult) -> SeatResult:
        if not (player.person_id and result.rated):
            return player
        losers = [
            0 if seat.erased else seat.person_id or 0 for seat in result.players if seat.side != player.side
        ]
        if (since := limited_since(result, player)) is not None:
            lately = [who for who, at in self._paid[player.person_id].items() if at >= since]
            # An erased opponent may be this same person, so a win that already went unpaid stays unpaid.
            again = any((who and who in losers) or (player.unpaid and not who) for who in lately)
            player = unpaid(player) if again else paid(player)
        if player.person_id and player.verdict is Verdict.WIN:
            self._paid[player.person_id].update(dict.fromkeys(losers, result.ended_at))
        return player
