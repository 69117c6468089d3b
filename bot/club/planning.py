"""What an import would change. Nothing here is stored, so the preview and the import cannot differ."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import median_high
from typing import NamedTuple

from bot.club import names, nights
from bot.club.directory import Directory
from bot.club.filing import Filing
from bot.club.matching import NameQuestion, match_names
from bot.club.model import FIRST_YEAR, Earned, Player, full_date
from bot.club.reading.dates import When, settle_dates
from bot.club.reading.lines import Written
from bot.club.reading.sheets import Line, Reading, Unusable
from bot.events.cards import Card
from bot.events.night import MOST_GAMES, Night
from bot.players.people import Person
from bot.runtime.text import plural

_EARLIEST_YEAR = 1970
_WIDEST_WIN = 121


@dataclass(slots=True)
class Draft:
    """An import that waits for its organiser's word, with all that they have said of it."""

    id: int
    guild_id: int
    user_id: int
    reading: Reading
    # Empty for a file.
    typed: str = ""
    when: When | None = None
    games: int | None = None
    day_first: bool | None = None
    answers: dict[str, Player | None] = field(default_factory=dict)
    # Whether new nights go in the running season whatever their dates. None until the organiser says.
    together: bool | None = None


class Stored(NamedTuple):
    directory: Directory
    members: list[Person]
    cards: list[Earned]
    filing: Filing


class Entry(NamedTuple):
    """A card, and the one that the player has for that night now."""

    player: Player
    card: Card
    plus: int | None
    before: Earned | None

    @property
    def changes(self) -> bool:
        if self.before is None or self.before.card is None or self.before.card[:4] != self.card[:4]:
            return True
        return bool(self.before.import_id) and self.plus not in (None, self.before.plus)


class PlannedNight(NamedTuple):
    day: date
    season: int
    # Best first.
    entries: list[Entry]
    # The stored cards of that date that the import does not mention.
    others: list[Card]
    # Another date that has these same cards.
    copy_of: date | None


@dataclass(frozen=True, slots=True)
class Plan:
    draft: Draft
    # A date that reads two ways, when nothing in the import settles which.
    unclear: When | None = None
    questions: list[NameQuestion] = field(default_factory=list)
    nights: list[PlannedNight] = field(default_factory=list)
    unusable: list[Unusable] = field(default_factory=list)
    # Names that are not yet an organiser's spelling, each with its player.
    spellings: dict[str, Player] = field(default_factory=dict)
    running: int = 1
    together: bool = False
    # Whether `together` makes any difference.
    movable: bool = False
    # Whether nothing gave a date.
    undated: bool = False
    changed: int = 0
    closed: tuple[int, ...] = ()
    # Differs once the plan does.
    mark: int = 0


def plan(draft: Draft, stored: Stored) -> Plan:
    reading, filing = draft.reading, stored.filing
    days = settle_dates({line.when for line in reading.lines}, draft.when, draft.day_first)
    if isinstance(days, When):
        return Plan(draft, days)
    undated = set(days.values()) <= {None}
    unusable, dated = [*reading.unusable], []
    for line in reading.lines:
        day = filing.today if undated else days[line.when]
        if day and day.year >= _EARLIEST_YEAR and (day - filing.today).days <= 1:
            dated.append((day, line))
        else:
            when = "is still to come" if day and day > filing.today else "is too long ago"
            unusable.append(_unusable(line, f"{full_date(day)} {when}." if day else "It has no date."))
    matches, questions = match_names(
        ((day, line.card) for day, line in dated),
        stored.directory,
        stored.members,
        stored.cards,
        draft.answers,
    )
    if questions:
        return Plan(draft, questions=questions)
    by_day: defaultdict[date, defaultdict[Player, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for day, line in dated:
        if player := matches[names.key(line.card.name)]:
            by_day[day][player].append(line)
        else:
            unusable.append(
                _unusable(line, "That name would pass for another's. Add an initial or a surname.")
            )
    together = filing.one_season(by_day) if draft.together is None else draft.together
    planner = _NightPlanner(draft, stored, unusable, undated=undated, together=together)
    planned = [night for day in sorted(by_day) if (night := planner.night(day, by_day[day])).entries]
    changed = [(night, entry) for night in planned for entry in night.entries if entry.changes]
    players = {entry.player for night in planned for entry in night.entries}
    return Plan(
        draft,
        nights=planned,
        unusable=unusable,
        spellings={
            key: player
            for key, player in matches.items()
            if player and player in players and key not in stored.directory.spellings
        },
        running=filing.running,
        together=together,
        movable=any(
            one.day not in filing.filed and filing.season_of(one.day) != filing.running for one in planned
        ),
        undated=undated,
        changed=len(changed),
        closed=tuple(
            sorted({night.season for night, _ in changed if is_closed(night.season, filing.running)})
        ),
        mark=hash(tuple((night.day, night.season, entry) for night, entry in changed)) % 10**9,
    )


def is_closed(season: int, running: int) -> bool:
    """Whether an admin has ended it."""
    return season < min(running, FIRST_YEAR)


class _NightPlanner:
    def __init__(
        self, draft: Draft, stored: Stored, unusable: list[Unusable], *, undated: bool, together: bool
    ) -> None:
        self._games = draft.games
        self._filing = stored.filing
        self._roster = stored.directory.players
        self._unusable = unusable
        self._undated = undated
        self._together = together
        self._stored: defaultdict[date, list[Earned]] = defaultdict(list)
        self._days_of: defaultdict[tuple[int, tuple[int, ...]], set[date]] = defaultdict(set)
        for earned in nights.counted(stored.cards):
            if earned.card:
                self._stored[earned.day].append(earned)
                self._days_of[earned.player_id, earned.card[:3]].add(earned.day)

    def night(self, day: date, lines: dict[Player, list[Line]]) -> PlannedNight:
        copy_of = self._copy_of(day, lines)
        if copy_of and (self._undated or self._run_beside(copy_of, day)):
            day, copy_of = copy_of, None
        elif not copy_of:
            day = self._night_meant(day, lines)
        stored, entries = self._stored[day], []
        usual = _usual_games(stored, lines)
        erased = {one.card[:3] for one in stored if one.card and one.player_id not in self._roster}
        for player, (line, *again) in lines.items():
            written = line.card
            if not player.id and _figures(written) in erased:
                self._unusable.append(_unusable(line, "That is the card of a player who was erased."))
                continue
            own = [one for one in stored if one.player_id == player.id]
            before = min(own, key=lambda one: (one.card or Card())[:3] != _figures(written), default=None)
            # A card that matches is as long as the one it matches, which for a late arrival is shorter.
            same = (
                before.card.played if before and before.card and before.card[:3] == _figures(written) else 0
            )
            games = written.games if written.games is not None else self._games or same or usual
            card = Card(*_figures(written), games)
            if any(_figures(other.card) != card[:3] for other in again):
                cause = f"That player has different cards for {full_date(day)}. Keep one."
                self._unusable += [_unusable(one, cause) for one in (line, *again)]
            elif cause := _impossible(card):
                self._unusable.append(_unusable(line, cause))
            else:
                entries.append(Entry(player, card, written.plus, before))
        entries.sort(key=lambda entry: (*entry.card[:3], entry.plus or 0), reverse=True)
        mentioned = {entry.before for entry in entries}
        season = (
            self._filing.running
            if self._together and day not in self._filing.filed
            else self._filing.season_of(day)
        )
        others = [one.card for one in stored if one.card and one not in mentioned]
        return PlannedNight(day, season, entries, others, copy_of)

    def _copy_of(self, day: date, lines: dict[Player, list[Line]]) -> date | None:
        """The other date, if there is one, on which most of these players made these very cards."""
        hits = [self._days_of.get((player.id, _figures(own[0].card)), set()) for player, own in lines.items()]
        counts = {one: sum(one in days for days in hits) for one in set().union(*hits)}
        best = max(counts, key=lambda one: (counts[one], one == day, one), default=day)
        # One card alone can repeat an old one by chance.
        telling = counts.get(best, 0) > 1 or abs((best - day).days) < 7
        return best if best != day and telling and 2 * counts[best] >= len(hits) else None

    def _night_meant(self, day: date, lines: dict[Player, list[Line]]) -> date:
        """Corrections come the next morning with no date, or for an evening that UTC filed a day late."""
        other = day + timedelta(-1 if self._undated else self._filing.zone == "UTC")
        games = {one.player_id: one.card.played for one in self._stored[other] if one.card}
        fits = all(own[0].card.won <= games.get(player.id, -1) for player, own in lines.items())
        return other if fits and self._run_beside(other, day) else day

    def _run_beside(self, other: date, day: date) -> bool:
        """With no zone set, the bot files an American evening under the next day."""
        run = any(one.event_id for one in self._stored[other])
        return run and abs((other - day).days) == 1 and not self._stored[day]


def _usual_games(stored: list[Earned], lines: dict[Player, list[Line]]) -> int:
    """The length of that date's stored night, unless these cards are too long for it."""
    games = median_high([one.card.played for one in stored if one.card] or [Night.usual_games])
    too_long = any(own[0].card.won > games for own in lines.values())
    return max(games, Night.usual_games) if too_long else games


def _figures(card: Written) -> tuple[int, int, int]:
    return card.points, card.won, card.spread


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
