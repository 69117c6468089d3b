"""A server with several events and games at once, in which anything may be done to anything, however old."""

import asyncio
import logging
import shutil
import tempfile
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.events.model import EventKind, Stage
from bot.events.results.correcting import NeedsConfirming, Official
from bot.events.results.rulings import Ruling
from bot.players.people import Player
from bot.rules import apply
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.runtime.errors import Refused
from bot.standings.reports import ReportState
from bot.tables import seating
from bot.tables.setup import Pace
from db.migrate import prepare
from tests.conftest import Collector
from tests.events import model_checks as checks
from tests.events.hall import OLGA, opened
from tests.harness.league import ADMIN, GUILD, people

MEMBERS = range(1, 7)
member = st.sampled_from(MEMBERS)
# Picks from whatever there is at the time, counting back from the newest.
pick = st.integers(0, 11)
points = st.sampled_from([(121, 100), (100, 121), (121, 85), (118, 121)])
plans = st.fixed_dictionaries(
    {
        "user_ids": st.lists(member, min_size=2, max_size=5, unique=True),
        "games": st.sampled_from([1, 3]),
        "real": st.booleans(),
        "pace": st.sampled_from(Pace),
    }
)


def run_settings(examples, steps, **more):
    """Shrinking replays whole servers, so a failure is reported as it was found."""
    return settings(
        max_examples=examples,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        **more,
    )


@cache
def _blank_database():
    folder = tempfile.TemporaryDirectory()
    prepare(Path(folder.name) / "blank.db")
    return folder


def picked(items, at):
    return items[-1 - at % len(items)] if items else None


class Server(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self._loop, self._open = asyncio.Runner(), AsyncExitStack()
        self.run = self._loop.run
        self.path = Path(self._open.enter_context(tempfile.TemporaryDirectory())) / "model.db"
        shutil.copy(Path(_blank_database().name) / "blank.db", self.path)
        self.hall = self.run(self._open.enter_async_context(opened(self.path)))
        self.logged = Collector()
        logging.getLogger("bot").addHandler(self.logged)
        self.events, self.tables, self.results = {}, [], []
        # Every report that was ever made, as its buttons stay in people's DMs.
        self.reports = []

    def teardown(self):
        logging.getLogger("bot").removeHandler(self.logged)
        self.run(self._open.aclose())
        self._loop.close()

    @property
    def service(self):
        return self.hall.events.service

    def act(self, named, action):
        """`named` are the ids of the events that it may change. Returns what it does, or None if refused."""

        async def checked():
            before = await checks.dump(self.hall.services.db)
            try:
                outcome = await action
            except Refused:
                await self.hall.events.scheduler.at_rest()
                assert await checks.dump(self.hall.services.db) == before, "a refusal changed something"
                return None
            await self.hall.events.scheduler.at_rest()
            for event in self.events.values():
                if event.id not in named and event.plan.night_id not in named:
                    assert await self.hall.get(event.id) == event, "an event changed that was not named"
            return outcome

        return self.run(checked())

    def fixture(self, event_at, at, *, stale):
        """Of any event that has games: a game in play, or with `stale` any."""
        events = [one for one in self.events.values() if (one.fixtures if stale else one.under_way)]
        event = picked(events, event_at)
        return event, event and picked(event.fixtures if stale else event.under_way, at)

    def entered(self, user_id):
        return {one.id for one in self.events.values() if one.entrant_of(user_id)}

    async def agreeing(self, correct, *args):
        """Ask, see that asking changed nothing, and then confirm."""
        before = await checks.dump(self.hall.services.db)
        try:
            outcome = await correct(*args)
        except NeedsConfirming as asked:
            said = asked.outcome
        else:
            for old, new in zip(outcome.before.fixtures, outcome.after.fixtures, strict=False):
                kept = old.result == new.result or (old.open and new.result)
                # A replayed game that ends as it first did brings back the games that followed from it.
                assert kept or (old.undone and new.result == old.score), "a result was changed unasked"
            return outcome
        assert await checks.dump(self.hall.services.db) == before, "a question changed something"
        outcome = await correct(*args, agreed=said.key)
        assert outcome.undone == said.undone, "it undid what it had not said"
        return outcome

    @initialize(night=plans, cup=plans)
    def two_events(self, night, cup):
        self.run(self.hall.begin("night", **night))
        self.run(self.hall.begin("knockout", **cup))

    @rule(kind=st.sampled_from(["night", "knockout"]), plan=plans)
    def another_event(self, kind, plan):
        if sum(one.open for one in self.events.values()) < 4:
            self.run(self.hall.begin(kind, **plan))

    @rule(at=pick)
    def knockout_for_a_night(self, at):
        nights = [one for one in self.events.values() if one.plan.kind is EventKind.NIGHT and not one.open]
        if night := picked(nights, at):
            with suppress(Refused):
                self.run(self.hall.create("knockout", night_id=night.id))

    @rule(at=pick, end=st.sampled_from([False, False, True]))
    def start_or_end(self, at, end):
        event = picked(list(self.events.values()), at)
        self.act(
            {event.id}, self.service.end(event.id) if end else self.service.start(event.id, OLGA.person.id)
        )

    @rule(at=pick, side=st.integers(0, 1), scores=points)
    def play_an_event_out(self, at, side, scores):
        async def play(event_id):
            while fixtures := (await self.hall.get(event_id)).under_way:
                await self.hall.events.corrections.rule(
                    event_id, Ruling(fixtures[-side].number, scores), OLGA
                )
                await self.hall.events.scheduler.at_rest()
                self.hall.now += 1

        if event := picked([one for one in self.events.values() if one.under_way], at):
            self.act({event.id}, play(event.id))

    @rule(
        at=pick, ending=st.sampled_from(["last card", "resigned", "clock", "admin"]), seat=st.integers(0, 1)
    )
    def table_ends(self, at, ending, seat):
        def dealt(table):
            return replace(table, game=apply(table.game, table.shoe.deal(table.rules, 1, table.game.dealer)))

        if table := picked(self.tables, at):
            hall = self.hall
            endings = {
                "last card": lambda: hall.play(table),
                "resigned": lambda: hall.resign(table, table.seat(seat).user_id or table.seat(0).user_id),
                "clock": lambda: hall.services.tables.service.change(
                    table.id, lambda t: seating.abandon(dealt(t))
                ),
                "admin": lambda: hall.events.corrections.end_game(GUILD, table.id, ADMIN),
            }
            self.act({table.origin.event_id}, endings[ending]())

    @rule(at=pick, scores=points, head_start=st.integers(0, 12), last_card=st.booleans())
    def organiser_races_a_table(self, at, scores, head_start, last_card):
        async def player(table):
            for _ in range(head_start):
                await self.hall.services.db.fetch("SELECT 1")
            await (self.hall.play(table) if last_card else self.hall.resign(table, table.seat(0).user_id))

        async def race(table):
            entry = self.hall.events.corrections.rule(
                table.origin.event_id, Ruling(table.origin.number, scores), OLGA
            )
            for outcome in await asyncio.gather(entry, player(table), return_exceptions=True):
                if isinstance(outcome, Exception) and not isinstance(outcome, Refused):
                    raise outcome

        if table := picked(self.tables, at):
            self.act({table.origin.event_id}, race(table))

    @rule(
        event_at=pick,
        at=pick,
        stale=st.booleans(),
        side=st.integers(0, 1),
        scores=points,
        agreed=st.booleans(),
    )
    def report(self, event_at, at, stale, side, scores, agreed):
        event, fixture = self.fixture(event_at, at, stale=stale)
        if not (fixture and fixture.second and (user_id := event.entrant(fixture.sides[side]).user_id)):
            return
        reporting = self.hall.events.reporting
        change = self.act({event.id}, reporting.report(event.id, fixture.number, user_id, scores))
        assert fixture.open or not change, "an old button reported another game"
        if change:
            assert change.report.event == (event.id, fixture.number)
            self.reports.append(change.report)
        if change and agreed and change.state is ReportState.WAITING:
            self.act({event.id}, reporting.confirm(GUILD, change.report.id, change.report.people[1]))

    @rule(players=st.lists(member, min_size=2, max_size=2, unique=True), scores=points)
    def report_by_command(self, players, scores):
        both = self.entered(players[0]) & self.entered(players[1])
        if change := self.act(both, self.hall.events.reporting.submit(GUILD, people(*players), scores)):
            self.reports.append(change.report)

    @rule(at=pick, agrees=st.booleans())
    def answer_a_report(self, at, agrees):
        if report := picked(self.reports, at):
            answer = self.hall.events.reporting.confirm if agrees else self.hall.events.reporting.dispute
            self.act(
                {report.event.event_id} if report.event else (), answer(GUILD, report.id, report.people[1])
            )

    @rule()
    def loser_reports_the_last_game_too(self):
        last = self.results[-1] if self.results else None
        if last and last.source == "reported" and last.rated and last.ended_at > self.hall.now - 10 * MINUTE:
            ids = [one.user_id for one in reversed(last.players)]
            if all(ids):
                again = self.hall.events.reporting.submit(GUILD, people(*ids), last.scores[::-1])
                assert self.act(self.entered(ids[0]), again) is None, "one game was reported twice"

    @rule(event_at=pick, at=pick, stale=st.booleans(), scores=points, by=st.integers(0, 8))
    def organiser_enters(self, event_at, at, stale, scores, by):
        self._rule(*self.fixture(event_at, at, stale=stale), by, points=scores)

    @rule(event_at=pick, at=pick)
    def organiser_reverses(self, event_at, at):
        event, fixture = self.fixture(event_at, at, stale=True)
        if fixture and fixture.score:
            self._rule(event, fixture, 0, points=(100, 121) if fixture.score.winner == 0 else (121, 100))

    @rule(event_at=pick, at=pick, forfeits=st.sampled_from([None, None, 0, 1]))
    def organiser_voids_or_gives(self, event_at, at, forfeits):
        self._rule(*self.fixture(event_at, at, stale=True), 0, forfeits=forfeits)

    def _rule(self, event, fixture, by, **ruling):
        if fixture:
            official, correct = (
                Official(*people(by)) if by in MEMBERS else OLGA,
                self.hall.events.corrections.rule,
            )
            self.act({event.id}, self.agreeing(correct, event.id, Ruling(fixture.number, **ruling), official))

    @rule(at=pick, agrees=st.booleans())
    def answer_an_organisers_own_win(self, at, agrees):
        waiting = [(e, one) for e in self.events.values() for one in e.fixtures if one.report.unconfirmed]
        if waiting:
            event, one = picked(waiting, at)
            loser = event.entrant(one.sides[1 - one.score.winner]).user_id or 99
            answer = self.hall.events.reporting.answer_entry
            self.act({event.id}, answer(event.id, one.number, one.game_id, loser, agrees=agrees))

    @rule(at=pick)
    def admin_voids(self, at):
        if result := picked(self.results, at):
            named = {result.event.event_id} if result.event else ()
            assert self.act(named, self.hall.events.corrections.void_game(GUILD, result.game_id, ADMIN))

    @rule(user_id=member, how=st.sampled_from(["remove", "remove and void", "forget"]))
    def someone_goes(self, user_id, how):
        if how == "forget":
            corrected = {
                e.id
                for e in self.events.values()
                if user_id in e.organisers or any(one.user_id == user_id for one in e.corrections)
            }
            self.act(self.entered(user_id) | corrected, self.hall.services.privacy.forget(user_id))
        else:
            removal = self.hall.events.corrections.remove(GUILD, user_id, ADMIN, void=how != "remove")
            self.act(self.entered(user_id), removal)

    @rule(
        event_at=pick, at=pick, stale=st.booleans(), button=st.sampled_from(["no-show", "leave", "removed"])
    )
    def press(self, event_at, at, stale, button):
        event, fixture = self.fixture(event_at, at, stale=stale)
        if fixture and (user_id := event.entrant(fixture.first).user_id):
            number, removed = fixture.number, button == "removed"
            pressed = (
                self.service.claim_absent(event.id, user_id, number)
                if button == "no-show"
                else self.service.leave(
                    event.id, Player(0, "", user_id), at_once=True, removed=removed, fixture=number
                )
            )
            assert not self.act({event.id}, pressed) or fixture.open, "an old button acted on another game"

    @rule(event_at=pick, user_id=member)
    def comes_back_or_leaves_early(self, event_at, user_id):
        event = picked(list(self.events.values()), event_at)
        known = event.entrant_of(user_id)
        if known and event.plan.kind is EventKind.KNOCKOUT and event.fixtures:
            action = self.agreeing(self.hall.events.corrections.put_back, event.id, known.number, OLGA)
        elif known and not known.withdrawn and event.stage is Stage.ENTRY:
            action = self.service.leave(event.id, Player(0, "", user_id), at_once=False)
        else:
            action = self.service.join(event.id, *people(user_id)[0])
        self.act({event.id}, action)

    @rule(seconds=st.sampled_from([6 * MINUTE, 4 * HOUR, 8 * DAY]))
    def time_passes(self, seconds):
        self.run(self.hall.settle(seconds))
        for event in self.events.values():
            if (
                event.plan.real_boards
                and event.live
                and all(one.report.absent is None for one in event.under_way)
            ):
                after = self.run(self.hall.get(event.id))
                assert after.fixtures == event.fixtures, "a clock decided a game on a real board"

    @rule()
    def restart(self):
        async def again():
            await self.hall.close()
            await self.hall.open(self.path)
            await self.hall.services.start()
            await self.hall.events.scheduler.sweep()

        self.act((), again())

    @invariant()
    def everything_follows_from_the_standing_results(self):
        self.run(self._check())

    async def _check(self):
        hall, db = self.hall, self.hall.services.db
        await hall.settle()
        self.events = {row[0]: await hall.get(row[0]) for row in await db.fetch("SELECT id FROM events")}
        self.results, self.tables = await checks.standing_results(db), []
        checks.one_result_a_fixture(self.events, self.results)
        honours = await db.fetch(
            """SELECT event_cards.*, event_id, number AS entrant FROM event_cards JOIN nights ON id = night_id
               JOIN event_entrants USING (event_id, player_id)"""
        )
        for event in self.events.values():
            tables = await hall.events.runner.tables_of(event.id)
            self.tables += tables.values()
            checks.tables_are_their_fixtures(event, tables)
            checks.follows_from_its_results(
                event, self.events, [r for r in honours if r["event_id"] == event.id]
            )
            checks.can_be_ended(event)
        await checks.ratings_are_recounted(db, self.events, self.results)
        assert [record.getMessage() for record in self.logged.records] == []
