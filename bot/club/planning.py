"""What an import would change. Nothing here is stored, so the preview and the import cannot differ."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.club import nights
from bot.club.matching import DatedLine, Match, NameQuestion, match_names
from bot.club.model import ClubNight, NightCard, full_date, is_closed
from bot.club.placing import NightQuestion, Placer
from bot.club.reading.dates import When, settle_dates
from bot.club.reading.sheets import Line, Reading, Unusable
from bot.club.stored import Stored
from bot.events.formats.cards import Card
from bot.events.formats.night import MOST_GAMES, Night
from bot.players.people import Player
from bot.runtime.errors import Refused
from bot.runtime.text import plural

_EARLIEST_YEAR = 1970
_WIDEST_WIN = 121
# In place of a night's id.
NEW_NIGHT = 0

_Lines = dict[Player, list[tuple[Line, Match]]]


class EditedCard(NamedTuple):
    """The stored card that a draft changes or, if the draft has no line, removes."""

    night_id: int
    player_id: int


@dataclass(slots=True)
class Draft:
    """An import that waits for its organiser's word, with all that they have said of it."""

    id: int
    guild_id: int
    user_id: int
    reading: Reading
    # Empty for a file.
    typed: str = ""
    edited: EditedCard | None = None
    when: When | None = None
    games: int | None = None
    day_first: bool | None = None
    answers: dict[str, Player | None] = field(default_factory=dict)
    # The id of the night that each date was said to be. None asks, even where it would not have been asked.
    nights: dict[date, int | None] = field(default_factory=dict)
    # Whether new nights go in the running season whatever their dates. This and the next are None until said.
    together: bool | None = None
    # Whether stored cards that the import no longer has are removed.
    removes_gone: bool | None = None


class PlannedCard(NamedTuple):
    """A card, and the one that the player has for that night now."""

    match: Match
    card: Card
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


class PlannedNight(NamedTuple):
    day: date
    season: int
    # None for a new one.
    stored: ClubNight | None
    # Best first.
    cards: list[PlannedCard]
    gone: list[GoneCard]
    # The stored cards that stay without being in the import.
    others: list[NightCard]
    # The date in the import, and whether there is another night that its cards could be put on.
    sent_as: date
    has_neighbours: bool

    @property
    def changes(self) -> int:
        return sum(card.changes for card in self.cards) + sum(card.removed for card in self.gone)


@dataclass(frozen=True, slots=True)
class ImportPlan:
    draft: Draft
    # These three come first, in this order. `unclear` is a date that reads two ways.
    unclear: When | None = None
    questions: list[NameQuestion] = field(default_factory=list)
    night_questions: list[NightQuestion] = field(default_factory=list)
    nights: list[PlannedNight] = field(default_factory=list)
    unusable: list[Unusable] = field(default_factory=list)
    running: int = 1
    together: bool = False
    # Whether `together` makes any difference.
    movable: bool = False
    # Whether nothing gave a date.
    undated: bool = False
    # Of an import of one night: who would have its title.
    champions: list[str] = field(default_factory=list)
    changed: int = 0
    closed: tuple[int, ...] = ()
    # Differs once the plan does.
    mark: int = 0

    @property
    def new_names(self) -> list[Match]:
        """The names for which it adds a row, with new players before their other spellings."""
        matches = {card.match for night in self.nights for card in night.cards if not card.match.row_id}
        return sorted(
            matches, key=lambda match: (not match.player.user_id, match.name != match.player.name, match.name)
        )


def plan(draft: Draft, stored: Stored) -> ImportPlan:
    filing, unusable = stored.filing, [*draft.reading.unusable]
    days = settle_dates({line.when for line in draft.reading.lines}, draft.when, draft.day_first)
    if isinstance(days, When):
        return ImportPlan(draft, days)
    undated = set(days.values()) <= {None} and not draft.edited
    by_day: defaultdict[date, _Lines] = defaultdict(lambda: defaultdict(list))
    if draft.edited:
        dated = _edited_lines(draft, draft.edited, stored, by_day)
    else:
        dated = _dated_lines(draft, dict.fromkeys(days, filing.today) if undated else days, stored, unusable)
    matched, questions = match_names(dated, stored, draft.answers)
    if questions:
        return ImportPlan(draft, questions=questions)
    for day, line, match in matched:
        if match:
            by_day[day][match.player].append((line, match))
        else:
            unusable.append(
                _unusable(line, "You left that name out. For someone new, add an initial or a surname.")
            )
    together = filing.one_season(by_day) if draft.together is None else draft.together
    planner = _NightPlanner(draft, stored, Placer(stored, by_day, draft.games, undated=undated), unusable)
    placed = {day: planner.place(day, by_day[day]) for day in sorted(by_day)}
    if asked := [night for night in placed.values() if isinstance(night, NightQuestion)]:
        return ImportPlan(draft, night_questions=asked, undated=undated)
    planned = [
        planner.night(day, by_day[day], night, filing.season_of(day, together=together))
        for day, night in placed.items()
        if not isinstance(night, NightQuestion)
    ]
    planned = [night for night in planned if night.cards or night.gone]
    changed = [night for night in planned if night.changes]
    return ImportPlan(
        draft,
        nights=planned,
        unusable=unusable,
        running=filing.running,
        together=together,
        movable=any(
            not night.stored and filing.season_of(night.day) != filing.season_of(night.day, together=True)
            for night in planned
        ),
        undated=undated,
        champions=_champions(planned[0], stored) if len(planned) == 1 else [],
        changed=sum(night.changes for night in changed),
        closed=tuple(sorted({night.season for night in changed if is_closed(night.season, filing.running)})),
        mark=hash(tuple(_facts(night) for night in changed)) % 10**9,
    )


def _facts(night: PlannedNight) -> tuple[object, ...]:
    return night.day, night.season, night.stored and night.stored.id, *night.cards, *night.gone


def _dated_lines(
    draft: Draft, days: dict[When | None, date | None], stored: Stored, unusable: list[Unusable]
) -> list[DatedLine]:
    dated, today = [], stored.filing.today
    for line in draft.reading.lines:
        if (day := days[line.when]) is None:
            unusable.append(_unusable(line, "It has no date."))
        elif day.year < _EARLIEST_YEAR or (day - today).days > 1:
            unusable.append(
                _unusable(line, f"{full_date(day)} is {'still to come' if day > today else 'too long ago'}.")
            )
        else:
            dated.append((day, line))
    return dated


def _edited_lines(
    draft: Draft, edited: EditedCard, stored: Stored, by_day: defaultdict[date, _Lines]
) -> list[DatedLine]:
    """The line that gives the card to another name, if any. One with no name stays with its player."""
    night = stored.nights.get(edited.night_id)
    if night is None or stored.directory.person_of(edited.player_id) not in stored.cards[night.id]:
        raise Refused("That card has been removed since. **Nights**, on the club's panel, shows what stands.")
    own, lines = stored.directory.of_row(edited.player_id), by_day[night.day]
    for line in draft.reading.lines:
        if not line.card.name:
            lines[own].append((line, Match(own, own.name, edited.player_id)))
    return [(night.day, line) for line in draft.reading.lines if line.card.name]


def _champions(night: PlannedNight, stored: Stored) -> list[str]:
    """Each card is known here by its place in the list, as a new player has no id yet."""
    named = [(stored.directory.of_row(own.player_id).name, own) for own in night.others]
    for planned in night.cards:
        new = NightCard(0, planned.card, planned.plus, change_id=1)
        named.append(
            (planned.match.player.name, planned.before if planned.before and not planned.changes else new)
        )
    judged = nights.judged([own._replace(player_id=at) for at, (_, own) in enumerate(named)])
    return [named[own.player_id][0] for own in judged if own.title]


class _NightPlanner:
    def __init__(self, draft: Draft, stored: Stored, placer: Placer, unusable: list[Unusable]) -> None:
        self._draft = draft
        self._stored = stored
        self._placer = placer
        self._unusable = unusable
        self._taken: set[int] = set()

    def place(self, day: date, lines: _Lines) -> ClubNight | NightQuestion | None:
        draft, stored = self._draft, self._stored
        if draft.edited:
            return stored.nights[draft.edited.night_id]
        sent = {player: [line.card for line, _ in own] for player, own in lines.items()}
        night, answer = self._placer.place(day, sent), draft.nights.get(day, -1)
        if answer is None:
            offered = night.candidates if isinstance(night, NightQuestion) else filter(None, [night])
            others = (*offered, *stored.nights_on(day), *self._placer.beside(day))
            night = NightQuestion(day, list({other.id: other for other in others}.values())[:4])
        elif answer == NEW_NIGHT or answer in stored.nights:
            night = stored.nights.get(answer)
        if isinstance(night, ClubNight):
            # Two dates of one import are two nights.
            if night.id in self._taken:
                return None
            self._taken.add(night.id)
        return night

    def night(self, day: date, lines: _Lines, night: ClubNight | None, season: int) -> PlannedNight:
        held = self._stored.cards[night.id] if night else {}
        usual = self._placer.length(night) if night else Night.usual_games
        if any(own[0][0].card.won > usual for own in lines.values()):
            usual = max(usual, Night.usual_games)
        cards = []
        for player, own in lines.items():
            (line, match), *again = self._without_known(player, own, day, night)
            written, before = line.card, held.get(player.person_id)
            # A card that matches is as long as the one it matches, which for a late arrival is shorter.
            same = before.card.played if before and before.card and before.card[:3] == written.figures else 0
            card = Card(
                *written.figures,
                written.games if written.games is not None else self._draft.games or same or usual,
            )
            if any(other.card.figures != written.figures for other, _ in again):
                cause = f"That player has different cards for {full_date(day)}. Keep one."
                self._unusable += [_unusable(other, cause) for other, _ in ((line, match), *again)]
            elif cause := _impossible(card):
                self._unusable.append(_unusable(line, cause))
            else:
                cards.append(PlannedCard(match, card, written.plus, before))
        cards.sort(key=lambda planned: (*planned.card[:3], planned.plus or 0), reverse=True)
        named = {player.person_id for player in lines}
        gone = self._gone(
            [own for person_id, own in held.items() if person_id not in named], cards, held.values()
        )
        leaving = {planned.before for planned in cards} | {card.stored for card in gone if card.removed}
        others = [own for own in held.values() if own not in leaving]
        neighbours = not self._draft.edited and bool(
            night or self._stored.nights_on(day) or self._placer.beside(day)
        )
        where = (night.day, night.season) if night else (day, season)
        return PlannedNight(*where, night, cards, gone, others, day, neighbours)

    def _without_known(
        self, player: Player, own: list[tuple[Line, Match]], day: date, night: ClubNight | None
    ) -> list[tuple[Line, Match]]:
        """Of a player's lines for one date, drop those of another night, or that a merge set aside."""
        if len(own) == 1:
            return own
        person_of, known = self._stored.directory.person_of, set()
        for other in self._stored.nights_on(day):
            if other is night:
                aside = {change.player_id for change in other.changes if change.kept_id}
                aside = {row_id for row_id in aside if person_of(row_id) == player.person_id}
                known |= {card[:3] for row_id, card in other.history if row_id in aside}
            elif (held := self._stored.cards[other.id].get(player.person_id)) and held.card:
                known.add(held.card[:3])
        return [pair for pair in own if pair[0].card.figures not in known] or own[:1]

    def _gone(
        self, missing: list[NightCard], cards: list[PlannedCard], held: Iterable[NightCard]
    ) -> list[GoneCard]:
        """Those whose figures now stand under another name are removed, unless the organiser says not."""
        directory, edited, wanted = self._stored.directory, self._draft.edited, self._draft.removes_gone
        if edited:
            person_id = directory.person_of(edited.player_id)
            own = [card for card in missing if directory.person_of(card.player_id) == person_id]
            moved = bool(cards) or not self._draft.reading.lines
            return [GoneCard(directory.of_row(card.player_id), card, removed=True) for card in own if moved]
        figures = [own.card[:3] for own in held if own.card]
        new_figures = {planned.card[:3] for planned in cards if planned.changes}
        sent_again = 2 * sum(planned.card[:3] in figures for planned in cards) >= len(figures)
        return [
            GoneCard(
                directory.of_row(card.player_id), card, renamed and sent_again if wanted is None else wanted
            )
            for card in missing
            if card.change_id and card.card and ((renamed := card.card[:3] in new_figures) or sent_again)
        ]


def _impossible(card: Card) -> str:
    if not 1 <= card.played <= MOST_GAMES:
        return f"A card has 1 to {MOST_GAMES} games, not {card.played}."
    if not 0 <= card.won <= card.played:
        return f"It has {plural(card.won, 'win')} in {plural(card.played, 'game')}."
    if not 2 * card.won <= card.points <= 3 * card.won:
        worth = f"{2 * card.won} to {3 * card.won}" if card.won else "no"
        return f"With {plural(card.won, 'win')} a card has {worth} game points, not {card.points}."
    if abs(card.spread) > _WIDEST_WIN * card.played:
        return f"A spread of {card.spread:+} is more than {plural(card.played, 'game')} can give."
    return "" if card.won or card.spread else "Its card is all zeros, so I take it that they were away."


def _unusable(line: Line, cause: str) -> Unusable:
    return Unusable(line.where, line.card.name, cause)
