"""Which night the cards of one date are for. Where more than one is possible, the organiser is asked."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from statistics import median_high
from typing import NamedTuple

from bot.club.drafts import Draft
from bot.club.matching import MatchedLine
from bot.club.model import ClubNight
from bot.club.snapshot import ClubSnapshot
from bot.events.formats.night import Night
from bot.players.people import Player

# The organiser's answer, in place of a night's id, when the cards are for a new night.
NEW_NIGHT = 0
# If a person has made the same card more often than this, it is no evidence of which night was copied.
_MOST_REPEATS = 20
_MOST_OFFERED = 4
# Fewer cards than this can all be good or bad by chance, and are hardly a night of their own.
FEWEST_IN_A_FIELD = 4

# The import's lines for one date, by player.
Sent = dict[Player, list[MatchedLine]]


class NightQuestion(NamedTuple):
    """The cards for `day` may be for any of these nights, or for a new one."""

    day: date
    candidates: list[ClubNight]


class Placer:
    """Finds the night for each date. `undated` means that the import gave no date, so today's is assumed."""

    def __init__(self, draft: Draft, club: ClubSnapshot, by_day: dict[date, Sent], *, undated: bool) -> None:
        self._draft = draft
        self._club = club
        self._by_day = by_day
        self._undated = undated
        self._usual = draft.usual_games or draft.habit.games

    def place_all(self) -> tuple[dict[date, ClubNight | None], list[NightQuestion]]:
        """The stored night for each date, or None for a new night, and the questions about the rest."""
        placed: dict[date, ClubNight | None] = {}
        questions, taken = [], set()
        for day in sorted(self._by_day):
            night = self._as_answered(day)
            if isinstance(night, NightQuestion):
                questions.append(night)
            elif night is None or night.id in taken:
                # Two dates of one import are two nights.
                placed[day] = None
            else:
                placed[day] = night
                taken.add(night.id)
        return placed, questions

    def around(self, day: date) -> list[ClubNight]:
        """The nights of a day, and of the days before and after it unless the import has those dates too."""
        beside = [other for other in (day - timedelta(1), day + timedelta(1)) if other not in self._by_day]
        return [night for other in (day, *beside) for night in self._club.nights_on(other)]

    def length(self, night: ClubNight) -> int:
        """How many games a stored night's cards have."""
        played = [held.card.played for held in self._club.cards[night.id].values() if held.card]
        return night.games or median_high(played or [Night.usual_games])

    def _as_answered(self, day: date) -> ClubNight | NightQuestion | None:
        """The night for a date: the organiser's choice, or else the one that the cards suggest."""
        if self._draft.edited:
            return self._club.nights[self._draft.edited.night_id]
        found, answer = self._find(day, self._by_day[day]), self._draft.nights.get(day, -1)
        if answer is None:
            # The organiser pressed "Which night?".
            likely = found.candidates if isinstance(found, NightQuestion) else filter(None, [found])
            return _question(day, [*likely, *self.around(day)])
        if self._all_stored(self._club.nights_on(day), self._by_day[day]):
            # Another organiser may have stored these very cards since the answer was given.
            return found
        return None if answer == NEW_NIGHT else self._club.nights.get(answer, found)

    def _find(self, day: date, sent: Sent) -> ClubNight | NightQuestion | None:
        that_day = self._club.nights_on(day)
        # Is this a stored night of the same date, sent again?
        repeated = [night for night in that_day if self.repeats(night, sent)]
        if len(repeated) == 1 or (repeated and self._all_stored(repeated, sent)):
            return repeated[0]
        # Or a stored night sent again with no date, or with a date one day out?
        copies = [] if repeated else self._copies(day, sent)
        if len(copies) == 1 and (self._undated or (abs((copies[0].day - day).days) == 1 and len(sent) > 1)):
            return copies[0]
        # Or more cards, or a correction, for a night of that date?
        fitting = [night for night in that_day if self._may_fit(day, night, sent) or len(sent) == 1]
        if len(fitting) == 1 and not copies and self._plainly_fits(day, fitting[0], sent):
            return fitting[0]
        candidates = [*repeated, *copies, *fitting]
        if not fitting:
            beside = [night for night in self.around(day) if night.day != day]
            candidates += [night for night in beside if self._may_be_misdated(day, night, sent)]
        return _question(day, candidates) if candidates else None

    def _compared(self, night: ClubNight, sent: Sent) -> tuple[int, int]:
        """How many of the players have the same card on that night, and how many have another."""
        cards = self._club.cards[night.id]
        same = [
            any(line.card.figures == held.figures for line in lines)
            for player, lines in sent.items()
            if (held := cards.get(player.person_id)) and held.card
        ]
        return same.count(True), same.count(False)

    def _all_stored(self, nights: Sequence[ClubNight], sent: Sent) -> bool:
        ids = {night.id for night in nights}
        return all(
            any(night.id in ids for night in self._club.nights_with(player.person_id, line.card.figures))
            for player, lines in sent.items()
            for line in lines
        )

    def repeats(self, night: ClubNight, sent: Sent) -> bool:
        same, different = self._compared(night, sent)
        return same > 0 and same >= different

    def _copies(self, day: date, sent: Sent) -> list[ClubNight]:
        """The nights of other dates on which most of these players made these very cards."""
        hits: Counter[int] = Counter()
        for player, lines in sent.items():
            made = self._club.nights_with(player.person_id, lines[0].card.figures)
            if len(made) <= _MOST_REPEATS:
                hits.update(night.id for night in made)
        copies = []
        for night_id, same in hits.items():
            night = self._club.nights[night_id]
            most = 2 * same >= min(len(sent), len(self._club.cards[night_id]))
            # One card alone can repeat an old one by chance, so it must be from a night close by.
            close = len(sent) <= 2 and abs((night.day - day).days) <= (6 if self._undated else 1)
            if night.day not in self._by_day and most and (same > 1 or close):
                copies.append(night)
        return copies

    def _given_length(self, day: date, sent: Sent) -> int | None:
        """The number of games, if the organiser or most of the cards give it."""
        said = self._draft.games_on.get(day) or self._draft.games
        given = [games for lines in sent.values() if (games := lines[0].card.games or said)]
        return median_high(given) if 2 * len(given) > len(sent) else None

    def _as_long(self, day: date, night: ClubNight, sent: Sent) -> bool:
        """Whether these can be cards of that night's length."""
        length = self.length(night)
        if given := self._given_length(day, sent):
            return given == length
        too_many_wins = any(lines[0].card.won > length and not lines[0].card.games for lines in sent.values())
        return not too_many_wins or length >= self._usual

    def _may_fit(self, day: date, night: ClubNight, sent: Sent) -> bool:
        """Whether the cards are as long as a night's, or may be those of an event that stopped short."""
        reached = max((held.card.played for held in night.event_cards if held.card), default=1)
        given = self._given_length(day, sent) or 0
        return self._as_long(day, night, sent) or reached <= given <= (night.games or 0)

    def _plainly_fits(self, day: date, night: ClubNight, sent: Sent) -> bool:
        """Whether the cards add players to a night or correct one card. More changes may be another night."""
        is_file, left_some_out = isinstance(self._draft.sent, bytes), not all(self._draft.tables.values())
        if left_some_out or (is_file and len(sent) >= FEWEST_IN_A_FIELD):
            # A tournament's qualifiers and its consolation's are different people.
            return False
        _, replaced = self._compared(night, sent)
        length = self.length(night)
        # More players beside a tournament's long cards may be its consolation.
        is_short = length <= Night.usual_games and (replaced or length == self._usual)
        length_known = is_short or replaced == len(sent) or self._given_length(day, sent)
        fits = self._as_long(day, night, sent) and replaced < 2 and bool(length_known)
        return fits and not night.unfinished

    def _may_be_misdated(self, day: date, night: ClubNight, sent: Sent) -> bool:
        """Whether a night one day out may be this one, as happens with no date or time zone."""
        shares_players = night.unfinished or any(self._compared(night, sent))
        return (self._undated or night.undated) and shares_players and self._may_fit(day, night, sent)


def _question(day: date, nights: list[ClubNight]) -> NightQuestion:
    distinct = {night.id: night for night in nights}
    return NightQuestion(day, list(distinct.values())[:_MOST_OFFERED])
