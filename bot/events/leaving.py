"""Taking someone out of an event at once, with the game that they are playing."""

from collections.abc import Collection
from functools import partial

from bot.events import entry
from bot.events.formats import cards
from bot.events.formats.kinds import format_of
from bot.events.model import Entrant, Event, Fixture, FixtureState, GameScore
from bot.events.results import scoring
from bot.events.results.finisher import Commit
from bot.players.people import Person
from bot.tables import seating
from bot.tables.model import Presence, Table
from db import events


async def take_out(commit: Commit, before: Event, entrant: Entrant, clock: float, *, removed: bool) -> Event:
    """Withdraw an entrant now. Any table that they are at is resigned for their side."""
    after = withdrawn(before, entrant, clock, removed=removed, forfeit=before.plan.real_boards)
    event = await commit.save(before, after)
    fixture = event.current(entrant)
    if fixture and (game_id := (await events.open_tables(commit.tx, event.id)).get(fixture.number)):
        user_ids = [member.user_id for member in event.members(event.side_of(entrant)) if member.user_id]
        await commit.end_tables({game_id: partial(_resigned, user_ids)})
        return await commit.load(event.id)
    return event


def withdrawn(event: Event, entrant: Entrant, clock: float, *, removed: bool, forfeit: bool) -> Event:
    """Mark someone as having left. `forfeit` also gives up their game in hand, without rating anyone."""
    fixture = event.current(entrant)
    after = entry.withdraw(event, entrant)
    out_from = entrant.out_from or (fixture.number if fixture else len(event.fixtures) + 1)
    after = after.with_entrant(entrant.number, removed=removed or entrant.removed, out_from=out_from)
    if forfeit and (fixture := after.current(entrant)):
        loser = fixture.sides.index(event.side_of(entrant))
        if not removed and (score := _reported_loss(event, fixture, loser)):
            return scoring.settle(after, fixture.number, score, clock)
        return scoring.forfeit(after, fixture, loser, clock, missed=False)
    return after


def _reported_loss(event: Event, fixture: Fixture, loser: int) -> GameScore | None:
    """A forfeit that keeps the spread and the skunk of a loss that was reported, and not disputed."""
    points, rules = next(filter(None, fixture.report.claims), None), event.plan.setup.rules
    if points is None or fixture.report.disputed:
        return None
    return cards.forfeited(rules, 1 - loser, points) if rules.lead(points, loser, 1 - loser) < 0 else None


def struck_out(event: Event, entrant: Entrant, game_ids: Collection[int], by: Person, clock: float) -> Event:
    """Remove a cheat. Void these games of theirs, and any win of which only the event has a record."""
    side, sealed = event.side_of(entrant), format_of(event).sealed
    for fixture in event.fixtures:
        if fixture.result and side in fixture.sides:
            unrecorded_win = fixture.game_id is None and fixture.result.winner == fixture.sides.index(side)
            if sealed and event.open:
                # A listed correction would show the score of a hand that others have yet to play.
                event = event.with_fixture(fixture.number, state=FixtureState.VOID)
            elif sealed or unrecorded_win or fixture.game_id in game_ids:
                event = scoring.correct(event, fixture.number, None, by, clock)
    return withdrawn(event, entrant, clock, removed=True, forfeit=True)


def _resigned(user_ids: Collection[int], table: Table) -> Table:
    for user_id in user_ids:
        seat = table.seat_of(user_id)
        if table.open and seat is not None and table.seat(seat).presence is not Presence.QUIT:
            table = seating.resign(table, user_id)
    return table
