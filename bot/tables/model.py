"""A table: a game, who sits at it, and where. Immutable, so memory changes only after the disk has."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from typing import Self

from bot.ai import Level
from bot.players.people import Person as Person
from bot.rules import Game, Rules, Shoe, View, view
from bot.rules.events import Ended
from bot.rules.forfeits import result_of
from bot.rules.game import after_deal
from bot.rules.match import GameOutcome, match_winners
from bot.runtime.places import Origin
from bot.tables.ahead import PlayAhead
from bot.tables.policy import SERVER, Counts, Policy
from bot.tables.setup import Pace, Setup

# The level that plays for someone who is away or has quit.
STAND_IN = Level.MEDIUM


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Presence(StrEnum):
    INVITED = "invited"
    HERE = "here"
    AWAY = "away"
    QUIT = "quit"


class Lateness(IntEnum):
    ON_TIME = 0
    REMINDED = 1
    OVERDUE = 2


@dataclass(frozen=True, slots=True)
class Seat:
    """A computer has a `level`. A person has a `user_id`, unless they have asked to be forgotten."""

    name: str
    user_id: int | None = None
    level: Level | None = None
    presence: Presence = Presence.HERE
    # How many discards and plays the computer has chosen for this person.
    covered: int = 0
    # The first of two discards, as a place in the dealt hand.
    picked: int | None = None
    # Whether a card is played unasked when only one rank is legal.
    auto_play: bool = False
    # The Unix time until which this person's clock is stopped.
    holiday_until: float | None = None
    # An invitation that is never shown to this person: they have blocked its sender, or left the open club.
    unasked: bool = False
    ahead: PlayAhead | None = None

    @property
    def automatic(self) -> bool:
        """Whether the computer makes this seat's moves."""
        return self.level is not None or self.presence in (Presence.AWAY, Presence.QUIT)

    @property
    def sitting(self) -> bool:
        """Whether a person has taken this seat and not given it up."""
        return self.user_id is not None and self.presence in (Presence.HERE, Presence.AWAY)


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    guild_id: int
    channel_id: int
    setup: Setup
    # Only a lobby has empty seats.
    seats: tuple[Seat | None, ...]
    game: Game
    seed: str = field(repr=False)
    next_seed: str = field(repr=False)
    created_at: float
    status: Status = Status.LOBBY
    thread_id: int | None = None
    follows: int | None = None
    nonce: str = ""
    note: str = ""
    ended_at: float | None = None
    version: int = 0
    lateness: Lateness = Lateness.ON_TIME
    due_at: float | None = None
    policy: Policy = SERVER
    # False for a table with no public message.
    listed: bool = True
    # The event and game number that opened this table, if any. Behaviour comes from `policy`.
    origin: Origin | None = None
    # Whether its cards stay secret even after it ends, because others have yet to play them.
    sealed: bool = False
    # Whether it was in play in a backup that was restored, so that its players may have seen what is coming.
    restored: bool = False
    # A Discord id older than all of this table's messages. Unlike a game's number, it is never reused.
    opened_after: int = 0

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def shoe(self) -> Shoe:
        return Shoe(self.seed, self.nonce)

    @property
    def place(self) -> int:
        """The thread or channel where the game is played."""
        return self.thread_id or self.channel_id

    @property
    def taken(self) -> dict[int, Seat]:
        """The seats that are not empty, by number."""
        return {number: seat for number, seat in enumerate(self.seats) if seat}

    @property
    def rated(self) -> bool:
        setup = self.setup
        friendly = setup.hints or setup.head_start or setup.scores or setup.deals or self.restored
        people = all(seat.level is None for seat in self.taken.values())
        return people and not (friendly or self.left_at_once) and self.policy.counts is not Counts.NOWHERE

    @property
    def people(self) -> list[int]:
        """The ids of those who have taken a seat, even if they have since given it up."""
        seats = (seat for seat in self.taken.values() if seat.presence is not Presence.INVITED)
        return [seat.user_id for seat in seats if seat.user_id]

    @property
    def lonely(self) -> bool:
        """Whether this is a lobby with only its host: nobody has joined or been invited."""
        return self.status is Status.LOBBY and len(self.taken) == 1

    @property
    def left_at_once(self) -> bool:
        """Whether a stranger left before their first discard. Such a game is not rated."""
        quitters = (number for number, seat in self.taken.items() if seat.presence is Presence.QUIT)
        return self.policy.counts is Counts.IN_OPEN_CLUB and not all(map(self.has_discarded, quitters))

    def has_discarded(self, seat: int) -> bool:
        """Whether a seat has made its first discard of the game."""
        return self.game.deal > 1 or (self.game.deal == 1 and bool(view(self.game, seat).discards))

    @property
    def hints_allowed(self) -> bool:
        """Whether its players may ask the coach while it is in play."""
        friendly = self.setup.hints or any(seat.level for seat in self.taken.values())
        return friendly and not self.policy.paired and not self.sealed

    @property
    def can_pause(self) -> bool:
        """Whether a holiday stops this table's clock. An event keeps its own time."""
        return self.setup.pace is Pace.RELAXED and self.policy.holidays

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats whose move it is and that a person is playing."""
        return tuple(number for number in self.game.waiting if not self.seat(number).automatic)

    @property
    def sides_left(self) -> list[int]:
        """The sides that still have a person, or that never had one."""
        sides = []
        for side in range(self.rules.sides):
            people = [seat for seat in map(self.seat, self.rules.seats_of(side)) if seat.level is None]
            if not people or any(seat.presence is not Presence.QUIT for seat in people):
                sides.append(side)
        return sides

    @property
    def forfeited(self) -> tuple[int, ...]:
        """The sides whose people have all quit."""
        return tuple(side for side in range(self.rules.sides) if side not in self.sides_left)

    @property
    def result(self) -> Ended | None:
        """The game's result, except that if a side pegs out after resigning, the best of the rest wins."""
        return self.game.result and result_of(self.game, self.forfeited)

    @property
    def outcomes(self) -> tuple[GameOutcome, ...]:
        """The match's finished games, this one included."""
        result = self.result
        if result is None or result.winner is None or self.restored:
            return self.setup.earlier
        return (*self.setup.earlier, GameOutcome(result.winner, self.game.scores, result.skunks))

    @property
    def match_winners(self) -> tuple[int, ...]:
        """The sides that have won or tied the match, by the rule that it began under."""
        return match_winners(self.outcomes, self.rules.sides, self.setup.best_of, self.setup.by_games)

    @property
    def match_goes_on(self) -> bool:
        """Whether this finished game leaves a match undecided."""
        return self.setup.best_of > 1 and not self.match_winners

    @property
    def begun(self) -> bool:
        return self.status in (Status.PLAYING, Status.FINISHED)

    @property
    def continues_match(self) -> bool:
        """Whether it is a later game of a match."""
        return self.follows is not None and bool(self.setup.earlier)

    @property
    def takes_over(self) -> bool:
        """Whether this game reuses the previous game's messages, as each later game of a match does."""
        return self.continues_match and self.begun

    def seat(self, number: int) -> Seat:
        seat = self.seats[number]
        assert seat is not None
        return seat

    def seat_of(self, user_id: int) -> int | None:
        return next((number for number, seat in self.taken.items() if seat.user_id == user_id), None)

    def awaits(self, user_id: int) -> bool:
        """Whether it is this person's move."""
        return self.seat_of(user_id) in self.awaited

    def with_seat(self, number: int, seat: Seat | None) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_presence(self, number: int, presence: Presence) -> Self:
        return self.with_seat(number, replace(self.seat(number), presence=presence))

    def view(self, seat: int | None = None, deal: int | None = None) -> View:
        """What a seat or a spectator sees now, or saw at the end of an earlier deal."""
        seen = view(self.game if deal is None else after_deal(self.game, deal), seat)
        return replace(seen, result=self.result) if seen.result else seen
