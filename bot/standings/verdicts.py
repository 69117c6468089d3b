"""Who won and who lost a finished game, as the standings see it."""

from enum import StrEnum

from bot.rules.events import Discarded, Ended, Played
from bot.tables.model import Presence, Table

# Someone who comes back for the end of a game that the computer largely played has not won it.
_MOST_COVERED = 1 / 4


class Verdict(StrEnum):
    WIN = "win"
    LOSS = "loss"
    # Neither: there was no winner, or the win was not earned.
    VOID = "void"


def ended(table: Table) -> Ended:
    assert table.result is not None
    return table.result


def stood_in(table: Table, number: int) -> bool:
    """Whether the computer finished the game for this seat, or played much of it."""
    seat = table.seat(number)
    moves = sum(isinstance(event, Discarded | Played) and event.seat == number for event in table.game.events)
    return seat.presence is Presence.AWAY or seat.covered > moves * _MOST_COVERED


def verdict(table: Table, number: int) -> Verdict:
    winner = ended(table).winner
    if table.seat(number).presence is Presence.QUIT or winner not in (None, table.rules.side_of(number)):
        return Verdict.LOSS
    return Verdict.VOID if winner is None or stood_in(table, number) else Verdict.WIN


def rival_sides(sides: int, own: int, winner: int | None) -> list[int]:
    """The sides that a side is rated against: the winner for a loser, and otherwise every other side."""
    if winner is not None and winner != own:
        return [winner]
    return [side for side in range(sides) if side != own]


def match_verdict(table: Table, number: int, in_game: Verdict) -> Verdict | None:
    """How a match came out for a seat, if this game ended one."""
    if table.setup.best_of == 1 or table.match_goes_on:
        return None
    winners = table.match_winners
    if table.rules.side_of(number) not in winners or table.seat(number).presence is Presence.QUIT:
        return Verdict.LOSS
    return Verdict.VOID if len(winners) > 1 or in_game is Verdict.VOID else Verdict.WIN
