"""The picture of a table, from a view."""

from dataclasses import dataclass

from bot.delivery.height import PICTURE_WIDTH
from bot.delivery.screen import Picture
from bot.pictures import Row, Track, table_picture
from bot.pictures.caches import picture_cache
from bot.rules import Card, Phase, View
from bot.rules.cards import spell
from bot.rules.events import Claimed, Played, Shown
from bot.tables.model import Table

LONGEST_ROW = 13

# The channel and each player's DM show the same picture at nearly the same moment.
_draw = picture_cache(16)(table_picture)


@dataclass(frozen=True, slots=True)
class _Drawing:
    tracks: tuple[Track, ...]
    target: int
    rows: tuple[Row, ...]
    winner: int | None
    skunks: bool
    lowball: bool

    def __call__(self) -> bytes:
        return _draw(self.tracks, self.target, self.rows, self.winner, self.skunks, self.lowball)


def picture_within(table: Table, view: View, room: int, *, with_cards: bool = True) -> Picture | None:
    """The pegboard with the cards, or alone, or nothing: the most that is no taller than `room`."""
    names = [seat.name for seat in table.taken.values()]
    rows = _rows(view, names) if with_cards else ()
    # Heights in pixels, for a picture 704 wide. One row has large cards, and several have small ones.
    board = 260 + 30 * view.rules.sides
    cards = 0 if not rows else 218 if len(rows) == 1 else 8 + 84 * max(len(rows) - 1, 2)
    for drawn in (board + cards, board):
        if drawn * PICTURE_WIDTH / 704 + 8 <= room:
            return _picture(view, names, rows if drawn > board else ())
    return None


def _picture(view: View, names: list[str], rows: tuple[Row, ...]) -> Picture:
    """The pegboard and the cards in play. A seat's own view shows its hand while it is discarding."""
    rules = view.rules
    tracks = tuple(
        Track(
            " & ".join(names[seat] for seat in rules.seats_of(side)),
            view.scores[side],
            view.back_pegs[side],
            crib=side == rules.side_of(view.dealer),
            target=rules.target_of(side),
        )
        for side in range(rules.sides)
    )
    alt = "Pegboard: " + ", ".join(f"{track.name} {track.score}" for track in tracks) + "."
    alt += "".join(f" {row.label}: {spell(filter(None, row.cards)) or 'no card face up'}." for row in rows)
    alt += f" Starter: {view.starter}." if view.starter else ""
    winner, lowball = view.result.winner if view.result else None, rules.definition.first_out_loses
    return Picture(_Drawing(tracks, rules.target, rows, winner, rules.has_skunks, lowball), alt)


def _rows(view: View, names: list[str]) -> tuple[Row, ...]:
    if view.starter is None:
        if view.dealt and not view.result:
            return (Row("Your hand", view.hand),)
        return (Row(f"{names[view.dealer]}'s crib", (None,) * 4),) if view.deal else ()
    return _show_rows(view, names, view.starter) or (_count_row(view, view.starter),)


def _count_row(view: View, starter: Card) -> Row:
    plays = [event for event in view.log if isinstance(event, Played)]
    cards = tuple(play.card for play in plays)[-LONGEST_ROW:]
    return Row("The count", cards, starter, str(view.count), spent=len(cards) - len(view.pile))


def _show_rows(view: View, names: list[str], starter: Card) -> tuple[Row, ...]:
    def label(seat: int, crib: bool) -> str:
        return names[seat] + ("'s crib" if crib else "")

    rows = {}
    for event in view.log:
        if isinstance(event, Shown | Claimed):
            badge = str(event.score.total) if isinstance(event, Shown) else f"{event.points}?"
            rows[event.seat, event.crib] = Row(label(event.seat, event.crib), event.cards, starter, badge)
    if view.phase in (Phase.SHOW, Phase.CRIB):
        seat, crib = view.waiting[0], view.phase is Phase.CRIB
        rows[seat, crib] = Row(label(seat, crib), view.face_up, starter)
    return tuple(rows.values())
