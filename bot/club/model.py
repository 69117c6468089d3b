"""A club's nights, and the cards that make them."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.events.formats.cards import Card

# A season from before the server's first is numbered by the year in which it began.
FIRST_YEAR = 1900


class NightCard(NamedTuple):
    """What a night gave one player. A knockout or a duplicate gives only a title, and so no `card`."""

    player_id: int
    card: Card | None
    plus: int | None = None
    # The organiser's change that it comes from, or 0 if it is the event's own.
    change_id: int = 0
    club_points: int = 0
    title: bool = False
    slam: bool = False


class CardChange(NamedTuple):
    """An organiser gave a player this card for a night or, with no `card`, removed theirs."""

    id: int
    player_id: int
    card: Card | None
    plus: int | None = None
    import_id: int | None = None
    # For a card that a merge set aside: the row whose card was kept.
    kept_id: int | None = None
    # The figures of the event's own card at the time. Once those are corrected, the change no longer holds.
    replaces: str | None = None

    def to_row(self, night_id: int) -> tuple[object, ...]:
        return night_id, self.player_id, *(self.card or (None,) * 4), *self[3:]


@dataclass(slots=True)
class ClubNight:
    """A night on paper, or an event that the bot ran. Its season never changes."""

    id: int
    season: int
    day: date
    # Whether the bot took the day from its own clock, which may be a day out for the club.
    undated: bool = False
    event_id: int | None = None
    # The length of an event's cards, or 0 if it gives none.
    games: int | None = None
    running: bool = False
    name: str | None = None
    event_cards: list[NightCard] = field(default_factory=list)
    changes: list[CardChange] = field(default_factory=list)

    @property
    def history(self) -> list[tuple[int, Card]]:
        """Every card that it has had, oldest first, each with its player's row."""
        own = [(own.player_id, own.card) for own in self.event_cards if own.card]
        return own + [(change.player_id, change.card) for change in self.changes if change.card]

    def replaced_by(self, player_id: int) -> str | None:
        """What a new change for this row `replaces`."""
        own = (own.card for own in self.event_cards if own.player_id == player_id)
        return next((card.figures for card in own if card), None)


def season_name(season: int) -> str:
    return f"Season {season}" if season < FIRST_YEAR else f"Season {season}–{(season + 1) % 100:02}"


def full_date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def in_order(season: int) -> tuple[bool, int]:
    """A key that sorts seasons from the earliest."""
    return season < FIRST_YEAR, season


def is_closed(season: int, running: int) -> bool:
    """Whether an admin has ended it."""
    return season < min(running, FIRST_YEAR)
