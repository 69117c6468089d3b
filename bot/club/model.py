"""A club's nights, and the cards that make them."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.events.formats.cards import Scorecard
from bot.events.model import FIRST_YEAR


class NightCard(NamedTuple):
    """What a night gave one player. A knockout or a duplicate gives only a title, and so no `card`."""

    player_id: int
    card: Scorecard | None
    # The sum of their winning spreads, which breaks a tie, where it was given.
    plus: int | None = None
    # The organiser's change that it comes from, or 0 if it is the event's own.
    change_id: int = 0
    club_points: int = 0
    title: bool = False
    slam: bool = False

    @property
    def figures(self) -> tuple[int, int, int] | None:
        return self.card.figures if self.card else None


class CardChange(NamedTuple):
    """An organiser gave a player this card for a night or, with no `card`, removed theirs."""

    id: int
    player_id: int
    card: Scorecard | None
    plus: int | None = None
    import_id: int | None = None
    # Where two merged players both had a card and this removes one: the player's row whose card stays.
    kept_id: int | None = None
    # The event's own card when the change was made. If that is corrected later, this change is ignored.
    replaces: str | None = None

    def to_row(self, night_id: int) -> tuple[object, ...]:
        """In the order of the columns in `db.club.cards.add_changes`."""
        figures = self.card or (None,) * len(Scorecard._fields)
        return night_id, self.player_id, *figures, self.plus, self.import_id, self.kept_id, self.replaces


class UnusableRow(NamedTuple):
    """A row of a sheet that could not be read as a card."""

    import_id: int
    # A hash of its figures, by which a later import of the same sheet knows it again.
    mark: int
    # True while it holds up the night's title, False once it is left out, and None once the sheet drops it.
    waits: bool | None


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
    # Whether its event may yet give cards: it is running, or was called off part-way and can be counted.
    unfinished: bool = False
    name: str | None = None
    event_cards: list[NightCard] = field(default_factory=list)
    changes: list[CardChange] = field(default_factory=list)
    unusable: list[UnusableRow] = field(default_factory=list)

    @property
    def marks(self) -> dict[int, bool]:
        """Each unusable row by its hash: True if it holds up the title, False if it was left out."""
        latest = {row.mark: row.waits for row in self.unusable}
        return {mark: bool(waits) for mark, waits in latest.items() if waits is not None}

    @property
    def waiting(self) -> int:
        """How many unusable rows hold up the night's title."""
        return sum(self.marks.values())

    @property
    def has_scorecards(self) -> bool:
        """False for a knockout or a duplicate, which gives only a title."""
        return self.games != 0

    @property
    def history(self) -> list[tuple[int, Scorecard]]:
        """Every card that the night has had, oldest first, each with its `player_id`."""
        from_event = [(held.player_id, held.card) for held in self.event_cards if held.card]
        return from_event + [(change.player_id, change.card) for change in self.changes if change.card]

    def event_figures(self, player_id: int) -> str | None:
        """The event's own card for a player, in the form of `CardChange.replaces`."""
        cards = (held.card for held in self.event_cards if held.player_id == player_id)
        return next((card.stored_for(player_id) for card in cards if card), None)


def season_name(season: int) -> str:
    """Like `Season 3`, or for one from before the server's first, the two years that it spans."""
    return f"Season {season}" if season < FIRST_YEAR else f"Season {season}–{(season + 1) % 100:02}"


def full_date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def in_order(season: int) -> tuple[bool, int]:
    """A key that sorts seasons from the earliest."""
    return season < FIRST_YEAR, season


def is_closed(season: int, running: int) -> bool:
    """Whether an admin has ended a season. One that is numbered by its year is never closed."""
    return season < min(running, FIRST_YEAR)
