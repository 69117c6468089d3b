"""An event: its plan, who is in it, and its games. Immutable, like a table.

Times named `..._at` are Unix times. Those named `..._on` are readings of the table clock, which neither an
outage nor a wrong date moves.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

from bot.players.people import Player
from bot.standings.entries import BestHand
from bot.tables.setup import Pace, Setup

# A season from before the server's first is numbered by the year in which it began.
FIRST_YEAR = 1900
MOST_PLAYERS = 128
MOST_OPEN_EVENTS = 10
LONGEST_NAME = 60
# As a fixture's first side: the computer, which plays each hand of a duplicate from the entrants' seat.
COMPUTER = 0

Points = tuple[int, int]


class EventKind(StrEnum):
    NIGHT = "night"
    KNOCKOUT = "knockout"
    DUPLICATE = "duplicate"


class Stage(StrEnum):
    ENTRY = "entry"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class FixtureState(StrEnum):
    # Its table has yet to be opened.
    PAIRED = "paired"
    PLAYING = "playing"
    DONE = "done"
    VOID = "void"


class Basis(StrEnum):
    """How a result came about. The export calls this `source`."""

    PLAYED = "played"
    REPORTED = "reported"
    FORFEIT = "forfeit"
    # A whole match of a knockout, given without play.
    WALKOVER = "walkover"


class StopReason(StrEnum):
    """Why an event ended without being played out."""

    CALLED_OFF = "called-off"
    ENDED_EARLY = "ended-early"
    NEVER_STARTED = "never-started"
    TOO_FEW = "too-few"
    NOTHING_PLAYED = "nothing-played"
    TOO_MANY_STOPPED = "too-many-stopped"
    CHANNEL_GONE = "channel-gone"
    BOT_REMOVED = "bot-removed"
    SERVER_BANNED = "server-banned"
    RESTORED = "restored"


class Candidate(NamedTuple):
    """Someone in line for a knockout. Those with equal `place` are put in order by lot."""

    player: Player
    place: int


@dataclass(frozen=True, slots=True)
class EventPlan:
    """What the organiser asked for."""

    kind: EventKind
    name: str
    setup: Setup
    # The length of a night's card or of a knockout's match, or a duplicate's hands.
    games: int
    real_boards: bool = False
    repeats: bool = False
    zone: str = "UTC"
    # The first start of a series, whose weekday and local time the rest keep.
    first_at: float | None = None
    # The night whose top quarter this knockout is for.
    night_id: int | None = None
    # Or the season whose top quarter, by club points, it is for.
    from_season: int | None = None
    # How often a series repeats, in the form that `series.read_rule` reads.
    every: str = "week"

    @property
    def for_qualifiers(self) -> bool:
        return bool(self.night_id or self.from_season)


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player's entry. A guest has no `user_id`, and neither has someone who was erased."""

    number: int
    # These three and `person_id` are read from the player's row, so they follow a link or a new name.
    name: str
    user_id: int | None = None
    guest: bool = False
    player_id: int = 0
    person_id: int = 0
    withdrawn: bool = False
    # Taken out by an organiser or an admin, so only an organiser can bring them back.
    removed: bool = False
    # In pairs, the odd one out at the start.
    left_out: bool = False
    partner: int | None = None
    # The seeding, counted from 1. Partners share theirs.
    seed: int | None = None
    # The length of their card at a night, which is shorter for a late arrival.
    games: int = 0
    missed_in_a_row: int = 0
    on_break: bool = False
    breaks_taken: int = 0
    free_on: float = 0
    # In a knockout for qualifiers: they came in, or dropped out, after it was made.
    promoted: bool = False
    displaced: bool = False
    # An organiser entered them, so they need not qualify.
    added: bool = False
    # Their seed, or their place among the qualifiers, was drawn by lot.
    by_lot: bool = False
    # Once they have left: the number of the first game that they may have forfeited by leaving.
    out_from: int | None = None

    @property
    def player(self) -> Player:
        return Player(self.player_id, self.name, self.user_id, self.person_id)


class GameScore(NamedTuple):
    """How a game ended. With no `winner`, both sides forfeited."""

    basis: Basis
    winner: int | None
    points: tuple[int, int] = (0, 0)
    margin: int = 0
    skunk: bool = False

    @property
    def played_out(self) -> bool:
        """Whether it was played to the end, here or on a real board, and not forfeited or given."""
        return self.basis in (Basis.PLAYED, Basis.REPORTED)


class BoardReport(NamedTuple):
    """What has been said of a game on a real board. A side here is 0 or 1."""

    # The side that is said not to have come, and since when.
    absent: int | None = None
    absent_on: float = 0
    # The side whose report waits for the other to confirm it.
    reported: int | None = None
    # The points, by side, that each side has last reported.
    claims: tuple[Points | None, Points | None] = (None, None)
    # Its sides disagree, so the organiser decides.
    disputed: bool = False
    # A win that its winner entered as organiser. It is rated once the other side confirms it.
    unconfirmed: bool = False


class MatchClock(NamedTuple):
    """When a game was paired, and in a relaxed knockout who has kept it waiting."""

    paired_on: float = 0
    # The seconds that each side has taken, up to `awaited_on`.
    delays: tuple[float, float] = (0, 0)
    awaited: tuple[int, ...] = ()
    awaited_on: float = 0


class DuplicateHand(NamedTuple):
    """The codes of the cards that the first side threw, and what each side pegged."""

    thrown: str = ""
    pegged: Points | None = None


@dataclass(frozen=True, slots=True)
class Fixture:
    """One game of an event. A side is an entrant's number, or the lower of two partners' numbers."""

    number: int
    first: int
    # None for the computer.
    second: int | None
    # The side with the first crib, or None to cut for it.
    dealer: int | None = None
    round: int = 0
    # It counts only for the first side, whose card would otherwise end short.
    extra: bool = False
    state: FixtureState = FixtureState.PAIRED
    # Its number among all games, once it has a table or a reported result.
    game_id: int | None = None
    score: GameScore | None = None
    # When it first had a result. A corrected one counts from then.
    ended_at: float | None = None
    # Void only because an earlier result changed, so it counts again if that is changed back.
    undone: bool = False
    # How many games the event had when someone voided this one, and their side if they played in it.
    voided_after: int | None = None
    voided_by: int | None = None
    report: BoardReport = field(default_factory=BoardReport)
    clock: MatchClock = field(default_factory=MatchClock)
    duplicate: DuplicateHand = field(default_factory=DuplicateHand)
    # Each seat that showed a hand, with its best. They are read from the game's results.
    best_hands: tuple[tuple[int, BestHand], ...] = field(default=(), compare=False)

    @property
    def sides(self) -> tuple[int, int | None]:
        return self.first, self.second

    @property
    def open(self) -> bool:
        return self.state in (FixtureState.PAIRED, FixtureState.PLAYING)

    @property
    def result(self) -> GameScore | None:
        """Its score while that counts. A voided game keeps its `score`, but has no result."""
        return self.score if self.state is FixtureState.DONE else None

    @property
    def counts_for(self) -> tuple[int, ...]:
        """The sides on whose cards it stands."""
        if self.state is FixtureState.VOID:
            return ()
        return (self.first,) if self.extra or self.second is None else (self.first, self.second)

    @property
    def for_organiser(self) -> bool:
        """Whether it waits for the organiser: it is disputed, or its score is one that nobody can confirm."""
        if self.open:
            return self.report.disputed or (any(self.report.claims) and self.report.reported is None)
        return self.report.disputed and self.state is FixtureState.DONE

    def opponent_of(self, side: int) -> int | None:
        return self.second if side == self.first else self.first


class FixtureCorrection(NamedTuple):
    """Someone changed a game's result, gave one to a table in play or, with nothing `after`, voided it."""

    user_id: int | None
    name: str
    fixture: int
    before: GameScore | None
    after: GameScore | None
    made_at: float = 0
    # The entrants whose games, place or honours it changed.
    affected: tuple[int, ...] = ()
    # The numbers of the later games that stopped counting because of it.
    undone: tuple[int, ...] = ()

    @property
    def is_first_result(self) -> bool:
        """Whether it only gave a result to a game that had none, which nobody would call a correction."""
        return self.before is None and self.after is not None


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    guild_id: int
    channel_id: int
    plan: EventPlan
    # Random, and in every button, because a restored or fresh database gives out the same ids again.
    tag: int
    # For a format whose entrants all play the same deals.
    seed: str = field(repr=False)
    stage: Stage = Stage.ENTRY
    starts_at: float | None = None
    # When the start time was found to have passed with the event not yet started.
    overdue_on: float | None = None
    # When someone last joined or finished a game.
    active_on: float = 0
    # When the event next needs a step, even if nobody does anything.
    due_on: float | None = None
    # For a format that runs for a set time.
    closes_on: float | None = None
    # Until it ends: keyed hashes of erased accounts that had played or been removed, to keep them out.
    spent: tuple[str, ...] = ()
    started_at: float | None = None
    ended_at: float | None = None
    # Fixed when it begins. Its games, cards and title all count in this season.
    season: int | None = None
    stopped: StopReason | None = None
    # How many times a correction has set it going again after it finished.
    reopened: int = 0
    # When the organiser last changed it, and how many had entered by then.
    revised_at: float | None = None
    revised_for: int = 0
    # The value of `revised_at` when the event's calendar entry was last written.
    calendar_shows: float | None = None
    message_id: int | None = None
    # 0 if the bot tried to open a thread and could not, or the thread was deleted.
    thread_id: int | None = None
    scheduled_id: int | None = None
    # The message that pings those whom a DM cannot reach, and the one that gives the result.
    call_id: int | None = None
    podium_id: int | None = None
    # The message that mentions the players in its thread, which lists the thread for them.
    roll_id: int | None = None
    # The next event in the series.
    next_id: int | None = None
    version: int = 0
    # Numbered from 1, in order. None is taken out once the event has started.
    entrants: tuple[Entrant, ...] = ()
    fixtures: tuple[Fixture, ...] = ()
    corrections: tuple[FixtureCorrection, ...] = ()
    # The accounts that have made it, started it or entered its results.
    organisers: tuple[int, ...] = ()

    @property
    def open(self) -> bool:
        return self.stage in (Stage.ENTRY, Stage.RUNNING)

    @property
    def rated_season(self) -> int | None:
        """The season that its games are rated in, or None for a year before the server's first season."""
        return self.season if (self.season or 0) < FIRST_YEAR else None

    @property
    def live(self) -> bool:
        return self.plan.setup.pace is Pace.LIVE

    @property
    def in_pairs(self) -> bool:
        return self.plan.setup.rules.partners

    @property
    def present(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.withdrawn]

    @property
    def under_way(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.open]

    def entrant(self, number: int) -> Entrant:
        return self.entrants[number - 1]

    def fixture(self, number: int) -> Fixture:
        return self.fixtures[number - 1]

    def entrant_of(self, user_id: int) -> Entrant | None:
        return self.find(Player(0, "", user_id))

    def find(self, player: Player) -> Entrant | None:
        """A player's entry. A link or a merge can leave two, and then the one in use is returned."""
        own = [
            entrant
            for entrant in self.entrants
            if (player.user_id and entrant.user_id == player.user_id)
            or (player.person_id and entrant.person_id == player.person_id)
        ]
        if len(own) > 1:
            return max(own, key=lambda entrant: (not entrant.withdrawn, self.has_played(entrant)))
        return own[0] if own else None

    def has_played(self, entrant: Entrant) -> bool:
        side = self.side_of(entrant)
        return any(side in game.sides and game.state is not FixtureState.VOID for game in self.fixtures)

    def side_of(self, entrant: Entrant) -> int:
        return min(entrant.number, entrant.partner or entrant.number)

    def members(self, side: int | None) -> tuple[Entrant, ...]:
        if not side:
            return ()
        entrant = self.entrant(side)
        return (entrant, self.entrant(entrant.partner)) if entrant.partner else (entrant,)

    def seated(self, fixture: Fixture) -> list[Entrant]:
        """A game's people in the order of their seats, with partners opposite."""
        first, second = map(self.members, fixture.sides)
        if not second:
            return [*first]
        return [entrant for pair in zip(first, second, strict=True) for entrant in pair]

    def current(self, entrant: Entrant) -> Fixture | None:
        side = self.side_of(entrant)
        return next((fixture for fixture in self.under_way if side in fixture.sides), None)

    def with_entrant(self, number: int, **changes: Any) -> Self:
        changed = replace(self.entrant(number), **changes)
        return replace(self, entrants=(*self.entrants[: number - 1], changed, *self.entrants[number:]))

    def with_fixture(self, number: int, **changes: Any) -> Self:
        changed = replace(self.fixture(number), **changes)
        return replace(self, fixtures=(*self.fixtures[: number - 1], changed, *self.fixtures[number:]))

    def with_report(self, number: int, **changes: Any) -> Self:
        return self.with_fixture(number, report=self.fixture(number).report._replace(**changes))

    def with_clock(self, number: int, **changes: Any) -> Self:
        return self.with_fixture(number, clock=self.fixture(number).clock._replace(**changes))

    def run_by(self, user_id: int) -> Self:
        return replace(self, organisers=tuple(sorted({*self.organisers, user_id})))

    def with_new_fixture(self, first: int, second: int | None, clock: float, **details: Any) -> Self:
        fixture = Fixture(len(self.fixtures) + 1, first, second, clock=MatchClock(clock), **details)
        return replace(self, fixtures=(*self.fixtures, fixture))
