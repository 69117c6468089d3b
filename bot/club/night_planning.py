"""What an import would change on one night: which cards are new, which are corrected and which go."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from bot.club.dating import LeftOut
from bot.club.drafts import Draft
from bot.club.lengths import length_of
from bot.club.matching import MatchedLine, NameMatch
from bot.club.model import ClubNight, NightCard, full_date, is_closed
from bot.club.placing import Placer, Sent
from bot.club.reading.lines import MOST_CARD_GAMES, WrittenScorecard
from bot.club.snapshot import ClubSnapshot
from bot.events.formats.cards import Scorecard
from bot.players.people import Player
from bot.runtime.text import plural

_WIDEST_WIN = 121


class PlannedCard(NamedTuple):
    """A card from the import, and the one that the player has for that night now."""

    match: NameMatch
    card: Scorecard
    plus: int | None
    before: NightCard | None

    @property
    def changes(self) -> bool:
        if self.before is None or self.before.card != self.card:
            return True
        return bool(self.before.change_id) and self.plus not in (None, self.before.plus)


class GoneCard(NamedTuple):
    """A stored card that is missing from a night which has been sent again."""

    player: Player
    stored: NightCard
    removed: bool
    # Whether Edit a card removed it, in which case any new card is this one moved to another player.
    edited: bool = False


class PlannedNight(NamedTuple):
    day: date
    season: int
    # None for a new night.
    stored: ClubNight | None
    # Best first.
    cards: list[PlannedCard]
    gone: list[GoneCard]
    # The stored cards that stay without being in the import.
    others: list[NightCard]
    # The date in the import, and whether there is another night that its cards could be put on.
    sent_as: date
    has_neighbours: bool
    # Each `UnusableRow` to store, as its mark and whether it waits, and how many will then wait.
    marks: list[tuple[int, bool | None]]
    waiting: int

    @property
    def changes(self) -> int:
        cards = sum(card.changes for card in self.cards) + sum(card.removed for card in self.gone)
        return cards + len(self.marks)


class NightPlanner:
    """Works out what an import changes on a night. It adds each line that cannot be a card to `left_out`."""

    def __init__(self, draft: Draft, club: ClubSnapshot, placer: Placer, left_out: LeftOut) -> None:
        self._draft = draft
        self._club = club
        self._placer = placer
        self._left_out = left_out

    def plan(self, day: date, sent: Sent, night: ClubNight | None, season: int) -> PlannedNight:
        """The cards that were sent for `day`, on a stored `night` or else on a new one in `season`."""
        stored = self._club.cards[night.id] if night else {}
        cards = self._cards(day, sent, night, stored)
        named = {player.person_id for player in sent}
        missing = {person_id: held for person_id, held in stored.items() if person_id not in named}
        gone = self._gone(missing.values(), cards, stored.values())
        leaving = {planned.before for planned in cards} | {card.stored for card in gone if card.removed}
        others = [held for held in stored.values() if held not in leaving]
        neighbours = bool(night or self._placer.around(day)) and not self._draft.edited
        where = (night.day, night.season) if night else (day, season)
        planned = PlannedNight(*where, night, cards, gone, others, day, neighbours, [], 0)
        old = night.marks if night else {}
        marks = self._marks(planned, old)
        return planned._replace(marks=sorted(marks.items()), waiting=sum(map(bool, (old | marks).values())))

    def _marks(self, night: PlannedNight, old: Mapping[int, bool]) -> dict[int, bool | None]:
        """The changes to store for a night's unusable rows. A row once left out stays out when sent again."""
        if self._draft.edited or not night.cards:
            return {}
        found, stored = self._left_out.marks[night.sent_as], night.stored
        if (
            stored
            and not night.changes
            and (stored.event_id or is_closed(stored.season, self._club.filing.running))
        ):
            # A faulty copy must not take the title from a night that the bot ran, or from an ended season.
            found = found & old.keys()
        if self._draft.leaves_out:
            return {mark: False for mark in {*old, *found} if old.get(mark, True)}
        # If cards change, store the waiting rows again, so that they survive taking back the earlier import.
        marks: dict[int, bool | None] = {
            mark: True for mark in found if mark not in old or (old[mark] and night.changes)
        }
        if not any(held.change_id for held in night.others):
            # The whole night has been sent again, so a row that is no longer in it has been put right.
            marks |= dict.fromkeys(mark for mark in old.keys() - found if old[mark])
        return marks

    def _cards(
        self, day: date, sent: Sent, night: ClubNight | None, stored: Mapping[int, NightCard]
    ) -> list[PlannedCard]:
        usual, cards = length_of(self._draft, self._placer, day, night, sent), []
        others = [other for other in self._club.nights_on(day) if night and other is not night]
        resent = [other for other in others if self._placer.repeats(other, sent)]
        for player, all_lines in sent.items():
            if not (lines := self._without_known(player, all_lines, night, resent)):
                continue
            line, before = lines[0], stored.get(player.person_id)
            card = Scorecard(*line.card.figures, self._length(day, line.card, before, usual))
            if any(other.card.figures != card.figures for other in lines):
                cause = f"That player has different cards for {full_date(day)}. Keep one."
                for other in lines:
                    self._left_out.add_card(other.where, other.card, cause, [day])
            elif cause := _why_impossible(card):
                self._left_out.add_card(line.where, line.card, cause, [day])
            else:
                cards.append(PlannedCard(line.match, card, self._plus(line.card, stored), before))
        return sorted(cards, key=lambda planned: (planned.card.figures, planned.plus or 0), reverse=True)

    def _plus(self, written: WrittenScorecard, stored: Mapping[int, NightCard]) -> int | None:
        """A card's plus points. The edit form omits them, so they stay unless the spread changes."""
        edited = self._draft.edited
        held = stored.get(self._club.directory.person_of(edited.player_id)) if edited else None
        return held.plus if held and held.card and held.card.spread == written.spread else written.plus

    def _length(self, day: date, written: WrittenScorecard, before: NightCard | None, usual: int) -> int:
        if written.games is not None:
            return written.games
        # A card that repeats a stored one keeps its length, which for a late arrival is shorter.
        kept = before.card.played if before and before.card and before.figures == written.figures else 0
        return usual if self._draft.games or day in self._draft.games_on else kept or usual

    def _without_known(
        self, player: Player, lines: list[MatchedLine], night: ClubNight | None, resent: list[ClubNight]
    ) -> list[MatchedLine]:
        """A player's lines for one date, less cards stored on another night or set aside by a merge."""
        if night is None or self._draft.edited:
            return lines
        held = [self._club.cards[other.id].get(player.person_id) for other in (night, *resent)]
        counting = held[0] and held[0].figures
        elsewhere = {own.figures for own in held[1:] if own} - {counting}
        lines = [line for line in lines if line.card.figures not in elsewhere]
        person_of = self._club.directory.person_of
        merged = {change.player_id for change in night.changes if change.kept_id} if lines[1:] else set()
        aside = {
            card.figures
            for row, card in night.history
            if row in merged and person_of(row) == player.person_id and card.figures != counting
        }
        return [line for line in lines if line.card.figures not in aside] or lines[:1]

    def _gone(
        self, missing: Iterable[NightCard], cards: list[PlannedCard], stored: Iterable[NightCard]
    ) -> list[GoneCard]:
        """The stored cards to ask about among those `missing` from the import. A card is listed if its night
        is sent again, or if its figures now have another name. If both are so it is removed. The organiser
        can overrule that either way."""
        directory, edited, wanted = self._club.directory, self._draft.edited, self._draft.removes_gone
        if edited:
            if self._draft.reading.lines and not cards:
                return []
            owner = directory.person_of(edited.player_id)
            theirs = [held for held in missing if directory.person_of(held.player_id) == owner]
            return [
                GoneCard(directory.of_row(held.player_id), held, removed=True, edited=True) for held in theirs
            ]
        figures = [held.figures for held in stored if held.figures]
        new_figures = {planned.card.figures for planned in cards if planned.changes}
        sent_again = 2 * sum(planned.card.figures in figures for planned in cards) >= len(figures)
        gone = []
        for held in missing:
            renamed = held.figures in new_figures
            if held.change_id and held.card and (renamed or sent_again):
                removed = (renamed and sent_again) if wanted is None else wanted
                gone.append(GoneCard(directory.of_row(held.player_id), held, removed))
        return gone


def _why_impossible(card: Scorecard) -> str:
    if not 1 <= card.played <= MOST_CARD_GAMES:
        return f"A card has 1 to {MOST_CARD_GAMES} games, not {card.played}."
    if not 0 <= card.won <= card.played:
        return f"It has {plural(card.won, 'win')} in {plural(card.played, 'game')}."
    if not 2 * card.won <= card.points <= 3 * card.won:
        worth = f"{2 * card.won} to {3 * card.won}" if card.won else "no"
        return f"With {plural(card.won, 'win')} a card has {worth} game points, not {card.points}."
    if abs(card.spread) > _WIDEST_WIN * card.played:
        return f"A spread of {card.spread:+} is more than {plural(card.played, 'game')} can give."
    return "" if card.won or card.spread else "Its card is all zeros. If they were away, remove it."
