"""Which night the cards of one date are for. Where more than one is possible, the organiser is asked."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from statistics import median_high
from typing import NamedTuple

from bot.club.model import ClubNight
from bot.club.reading.lines import Written
from bot.club.stored import Stored
from bot.events.formats.night import Night
from bot.players.people import Player

# A card that one person has made more often than this says nothing about which night a copy is of.
_MOST_REPEATS = 20
_MOST_OFFERED = 4

Sent = Mapping[Player, Sequence[Written]]


class NightQuestion(NamedTuple):
    """The cards for `day` may be for any of these nights, or for a new one."""

    day: date
    candidates: list[ClubNight]


class Placer:
    """`games` is the length that the organiser gave, and `days` are all the dates in the import."""

    def __init__(self, stored: Stored, days: Collection[date], games: int | None, *, undated: bool) -> None:
        self._stored = stored
        self._days = days
        self._games = games
        self._undated = undated

    def place(self, day: date, sent: Sent) -> ClubNight | NightQuestion | None:
        """None is a new night."""
        that_day = self._stored.nights_on(day)
        repeated = [night for night in that_day if self._repeats(night, sent)]
        if len(repeated) == 1:
            return repeated[0]
        copies = [] if repeated else self._copies(day, sent)
        if len(copies) == 1 and (self._undated or (abs((copies[0].day - day).days) == 1 and len(sent) > 1)):
            return copies[0]
        fitting = [night for night in that_day if self._as_long(night, sent) or len(sent) == 1]
        if len(fitting) == 1 and not copies and self._plainly_fits(fitting[0], sent):
            return fitting[0]
        beside = (
            [] if fitting else [night for night in self.beside(day) if self._may_be_misdated(night, sent)]
        )
        candidates = {night.id: night for night in (*repeated, *copies, *fitting, *beside)}
        return NightQuestion(day, list(candidates.values())[:_MOST_OFFERED]) if candidates else None

    def beside(self, day: date) -> list[ClubNight]:
        """The nights of the day before and the day after, unless the import has those dates too."""
        days = (day - timedelta(1), day + timedelta(1))
        return [night for other in days if other not in self._days for night in self._stored.nights_on(other)]

    def length(self, night: ClubNight) -> int:
        played = [own.card.played for own in self._stored.cards[night.id].values() if own.card]
        return night.games or median_high(played or [Night.usual_games])

    def _compared(self, night: ClubNight, sent: Sent) -> tuple[int, int]:
        """How many of the players have the same card there, and how many have another."""
        cards = self._stored.cards[night.id]
        same = [
            any(written.figures == own.card[:3] for written in lines)
            for player, lines in sent.items()
            if (own := cards.get(player.person_id)) and own.card
        ]
        return sum(same), len(same) - sum(same)

    def _repeats(self, night: ClubNight, sent: Sent) -> bool:
        same, other = self._compared(night, sent)
        return same > 0 and same >= other

    def _copies(self, day: date, sent: Sent) -> list[ClubNight]:
        """The nights of other dates on which most of these players made these very cards."""
        hits: Counter[int] = Counter()
        for player, (written, *_) in sent.items():
            made = self._stored.nights_with(player.person_id, written.figures)
            hits.update(night.id for night in (made if len(made) <= _MOST_REPEATS else ()))
        # One card alone can repeat an old one by chance.
        days_near = 6 if self._undated else 1
        return [
            night
            for night_id, same in hits.items()
            if (night := self._stored.nights[night_id]).day not in self._days
            and 2 * same >= min(len(sent), len(self._stored.cards[night_id]))
            and (same > 1 or (len(sent) <= 2 and abs((night.day - day).days) <= days_near))
        ]

    def _given_length(self, sent: Sent) -> int | None:
        given = [games for lines in sent.values() if (games := lines[0].games or self._games)]
        return median_high(given) if 2 * len(given) > len(sent) else None

    def _as_long(self, night: ClubNight, sent: Sent) -> bool:
        """Whether these can be cards of that night's length."""
        length = self.length(night)
        if given := self._given_length(sent):
            return given == length
        too_long = sum(lines[0].won > length and not lines[0].games for lines in sent.values())
        return not too_long or length >= Night.usual_games

    def _plainly_fits(self, night: ClubNight, sent: Sent) -> bool:
        """One correction does, and so do more cards. Several new scores may be a second night."""
        _, replaced = self._compared(night, sent)
        length_known = replaced or self._given_length(sent) or self.length(night) == Night.usual_games
        return self._as_long(night, sent) and replaced < 2 and bool(length_known) and not night.running

    def _may_be_misdated(self, night: ClubNight, sent: Sent) -> bool:
        """With no date or no time zone, the bot's own day can be a day out from the club's."""
        shares_players = night.running or any(self._compared(night, sent))
        return (self._undated or night.undated) and shares_players and self._as_long(night, sent)
