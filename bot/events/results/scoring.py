"""Putting results on an event's games, and taking them off. Each change returns the next event."""

from collections.abc import Collection
from dataclasses import replace

from bot.events import entry
from bot.events.formats import cards
from bot.events.model import (
    Basis,
    DuplicateHand,
    Entrant,
    Event,
    Fixture,
    FixtureCorrection,
    FixtureState,
    GameScore,
    Points,
)
from bot.players.people import Person
from bot.rules import Ending, Game, Phase
from bot.rules.cards import to_codes
from bot.rules.events import CountEnded, Played
from bot.rules.game import evolve_all
from bot.runtime.durations import DAY, MINUTE
from bot.runtime.errors import Refused
from bot.tables.model import Presence, Table

MISSES_TO_WITHDRAW = 2


def absence_seconds(event: Event) -> int:
    """How long someone has to say that they are at their real board, once an opponent says not."""
    return 5 * MINUTE if event.live else 3 * DAY


def settle(
    event: Event, number: int, score: GameScore, clock: float, rest: float = 0, missed: Collection[int] = ()
) -> Event:
    """Finish a game and free its players after `rest` seconds. `missed` are the entrants who did not come."""
    fixture = event.fixture(number)
    event = event.with_fixture(number, state=FixtureState.DONE, score=score)
    event = event.with_report(number, absent=None, disputed=False, unconfirmed=False)
    if not fixture.open:
        return event
    for entrant in event.seated(fixture):
        misses = entrant.missed_in_a_row + 1 if entrant.number in missed else 0
        free_on = clock + (entry.break_seconds(event) if entrant.on_break else rest)
        event = event.with_entrant(entrant.number, missed_in_a_row=misses, free_on=free_on)
        if misses >= MISSES_TO_WITHDRAW:
            event = entry.withdraw(event, entrant)
    return replace(event, active_on=clock)


def settle_table(event: Event, table: Table, number: int, clock: float, rest: float) -> Event:
    """Settle a fixture from its table. One that was stopped, or seen before a restore, is voided."""
    result = table.result
    assert result is not None
    fixture = event.fixture(number)
    if table.restored or (result.ending is Ending.STOPPED and not _dealt_out(table)):
        return event.with_fixture(number, state=FixtureState.VOID, game_id=table.id)
    points = table.game.scores[0], table.game.scores[1]
    if result.ending in (Ending.PEGGED_OUT, Ending.STOPPED):
        score = cards.played_out(table.rules, Basis.PLAYED, points)
    else:
        score = cards.forfeited(table.rules, result.winner, points)
    seated = list(enumerate(event.seated(fixture)))
    gone = [entrant.number for seat, entrant in seated if table.seat(seat).presence is Presence.QUIT]
    event = event.with_fixture(number, game_id=table.id)
    if table.setup.deals == table.game.deal == 1:
        laid = [logged for logged in table.game.log if isinstance(logged, Played | CountEnded)]
        first, second = (sum(play.points for play in laid if play.seat == seat) for seat in (0, 1))
        hand = DuplicateHand(to_codes(sorted(table.game.discards[0])), (first, second))
        event = event.with_fixture(number, duplicate=hand)
    return settle(event, number, score, clock, rest, gone if result.ending is Ending.ABANDONED else ())


def forfeit(event: Event, fixture: Fixture, loser: int | None, clock: float, *, missed: bool) -> Event:
    """A game with no table is given up by one side, 0 or 1, or with None by both."""
    score = cards.forfeited(event.plan.setup.rules, None if loser is None else 1 - loser)
    gone = event.seated(fixture) if loser is None else event.members(fixture.sides[loser])
    return settle(event, fixture.number, score, clock, missed=[entrant.number for entrant in gone if missed])


def correct(event: Event, number: int, score: GameScore | None, by: Person, clock: float) -> Event:
    """Change a result or, with no `score`, void it. It is listed under the name of `by`."""
    fixture = event.fixture(number)
    before, seated = fixture.result, event.seated(fixture)
    if score is None:
        own = next((event.side_of(entrant) for entrant in seated if entrant.user_id == by.id), None)
        event = event.with_fixture(
            number, state=FixtureState.VOID, voided_after=len(event.fixtures), voided_by=own
        )
    else:
        # Only a dealt game comes back under its own number. Any other result is recorded afresh.
        game_id = fixture.game_id if score.basis is Basis.PLAYED else None
        event = settle(event, number, score, clock)
        event = event.with_fixture(number, game_id=game_id, voided_after=None, voided_by=None, undone=False)
    if before and (score is None or score.winner != before.winner):
        # A knockout's match may have to go on now, so its time starts again.
        for game in event.fixtures:
            if game.round and not game.open and (game.round, game.sides) == (fixture.round, fixture.sides):
                event = event.with_clock(game.number, paired_on=clock)
    if before and score and before.basis is Basis.FORFEIT and score.basis is not Basis.FORFEIT:
        # They played it after all, so they neither missed it nor were taken out of it.
        for entrant in event.seated(fixture):
            removed = entrant.removed and entrant.out_from != number
            event = event.with_entrant(entrant.number, missed_in_a_row=0, removed=removed)
    made = FixtureCorrection(by.id, by.name, number, before, score)
    return replace(event, corrections=(*event.corrections, made))


def in_hand(event: Event, entrant: Entrant, number: int) -> Fixture:
    """The game that a button names, if it is the one that this entrant is playing."""
    if (fixture := event.current(entrant)) is None or fixture.number != number:
        raise Refused(
            "That button is for a game that you are not playing now, so nothing has changed. "
            "`/cribbage event` shows your card."
        )
    return fixture


def real_game(event: Event, entrant: Entrant, number: int | None = None) -> Fixture:
    fixture = event.current(entrant) if number is None else in_hand(event, entrant, number)
    if fixture is None or not event.plan.real_boards:
        raise Refused("You have no game to report now. `/cribbage event` shows your card.")
    return fixture


def claim_absent(event: Event, entrant: Entrant, clock: float, number: int | None = None) -> Event:
    """Say that the other side has not come to its real board."""
    fixture = real_game(event, entrant, number)
    other = int(fixture.first == event.side_of(entrant))
    if any(member.guest for member in event.members(fixture.sides[other])):
        raise Refused("A guest cannot answer for themselves. Ask the organiser to enter the forfeit.")
    if fixture.report.disputed:
        raise Refused("That game's score is disputed, so the organiser decides it. Ask them.")
    if fixture.report.reported == other:
        raise Refused(
            "They have reported a score. Press **Scorecard** to confirm it, or to say that it is wrong."
        )
    if fixture.report.absent == other:
        return event
    return event.with_report(fixture.number, absent=other, absent_on=clock)


def turn_up(event: Event, entrant: Entrant, number: int) -> Event:
    return event.with_report(real_game(event, entrant, number).number, absent=None)


def by_side(scores: Points, reporter: int) -> Points:
    """Turn scores given with the reporter's first into the order of the fixture's sides."""
    return (scores[1], scores[0]) if reporter else scores


def claim(event: Event, fixture: Fixture, side: int, scores: Points | None) -> Event:
    """Note the scores that side 0 or 1 has reported, or None to take them back. It also ends a no-show."""
    own, other = scores and by_side(scores, side), fixture.report.claims[1 - side]
    answerable = own and all(entrant.user_id for entrant in event.seated(fixture))
    return event.with_report(
        fixture.number,
        claims=(other, own) if side else (own, other),
        reported=side if answerable else None,
        disputed=own != other if own and other else fixture.report.disputed,
        absent=None,
    )


def to_confirm(event: Event, entrant: Entrant) -> list[Fixture]:
    """An entrant's losses that await their word, because the winner entered them as organiser."""
    return [
        fixture
        for fixture, score in cards.counted(event)
        if fixture.report.unconfirmed and fixture.sides[not score.winner] == event.side_of(entrant)
    ]


def absence_deadline(event: Event, fixture: Fixture) -> float | None:
    """When a side that is said not to have come forfeits. A game on a real board has no other deadline."""
    return None if fixture.report.absent is None else fixture.report.absent_on + absence_seconds(event)


def forfeit_absent(event: Event, clock: float) -> Event:
    for fixture in event.under_way:
        if (due := absence_deadline(event, fixture)) is not None and due <= clock:
            event = forfeit(event, fixture, fixture.report.absent, clock, missed=True)
    return event


def _dealt_out(table: Table) -> bool:
    """Whether a table of a set number of deals stopped because they had all been played."""
    game = table.game
    return (
        game.deal == table.setup.deals and evolve_all(Game(game.rules), game.events[:-1]).phase is Phase.DEAL
    )
