"""Counting a game from a real board, once both sides have given the same score."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.events.formats import cards
from bot.events.formats.kinds import format_of
from bot.events.model import Basis, Entrant, Event, Fixture, Points
from bot.events.results import scoring
from bot.events.results.finisher import Commit, Finisher
from bot.players.people import Person, Player
from bot.rules import Rules
from bot.runtime.clock import TableClock
from bot.runtime.errors import Refused
from bot.standings import reports
from bot.standings.changes import Results
from bot.standings.reports import Report, ReportChanged, Reports, ReportState
from bot.standings.result import EventGame, check_scores
from db import events


class FixtureOfEvent(NamedTuple):
    event: Event
    fixture: Fixture


class SeveralEventGames(Refused):
    """The same people have a game to report in more than one event."""

    def __init__(self, fixtures: Sequence[FixtureOfEvent]) -> None:
        super().__init__("You are paired in more than one event. Press **Report** on the one that you mean.")
        self.fixtures = fixtures


class Reporting:
    def __init__(self, finisher: Finisher, waiting: Reports, results: Results, clock: TableClock) -> None:
        self._finisher = finisher
        self._reports = waiting
        self._results = results
        self._clock = clock

    async def submit(self, guild_id: int, people: Sequence[Person], scores: Points) -> ReportChanged:
        """Report a game by its players, given by seat with the reporter first. It may be an event's game."""

        async def work(commit: Commit) -> ReportChanged:
            report = self._reports.draft(guild_id, people, scores)
            if confirmed := await self._as_confirmation(commit, report):
                return confirmed
            match await self._pairings(commit, report):
                case []:
                    check_scores(scores, reports.likely_target(scores))
                    return await self._answered(commit, await self._reports.file(commit.tx, report))
                case [pairing]:
                    return await self._file(commit, pairing, people, scores)
                case several:
                    check_scores(scores, reports.likely_target(scores))
                    raise SeveralEventGames(several)

        return await self._finisher.commit(work)

    async def report(self, event_id: int, number: int, user_id: int, scores: Points) -> ReportChanged | None:
        """Report an event's game, with the reporter's score first. None if it waits for the organiser."""

        async def work(commit: Commit) -> ReportChanged | None:
            event = await commit.load(event_id)
            own = _own(event, user_id)
            fixture = scoring.real_game(event, own, number)
            seated = event.seated(fixture)
            at = seated.index(own)
            reporter_first = (*seated[at:], *seated[:at])
            people = [Person(entrant.user_id, entrant.name) for entrant in reporter_first if entrant.user_id]
            if len(people) == len(seated):
                return await self._file(commit, FixtureOfEvent(event, fixture), people, scores)
            check_scores(scores, event.plan.setup.rules.target)
            await commit.save(event, scoring.claim(event, fixture, at % 2, scores))
            return None

        return await self._finisher.commit(work)

    async def confirm(self, guild_id: int, report_id: int, person: Person) -> ReportChanged:
        async def work(commit: Commit) -> ReportChanged:
            change = await self._reports.confirm(commit.tx, guild_id, report_id, person)
            return await self._answered(commit, change)

        return await self._finisher.commit(work)

    async def dispute(self, guild_id: int, report_id: int, person: Person) -> ReportChanged:
        """Any of its players may strike a report out. If the other side does, an organiser decides."""

        async def work(commit: Commit) -> ReportChanged:
            change = await self._reports.dispute(commit.tx, guild_id, report_id, person)
            return await self._answered(commit, change)

        return await self._finisher.commit(work)

    async def answer_entry(
        self, event_id: int, number: int, game_id: int, user_id: int, *, agrees: bool
    ) -> Event:
        """The loser agrees with, or disputes, a win that an organiser entered for themselves."""

        def change(event: Event) -> Event:
            fixture = event.fixture(number)
            if fixture.game_id != game_id or fixture not in scoring.to_confirm(event, _own(event, user_id)):
                raise Refused("That result no longer waits for your word. `/cribbage event` shows your card.")
            return event.with_report(number, unconfirmed=not agrees, disputed=not agrees)

        return await self._finisher.change(event_id, change)

    async def _file(
        self, commit: Commit, pairing: FixtureOfEvent, people: Sequence[Person], scores: Points
    ) -> ReportChanged:
        event, fixture = pairing
        check_scores(scores, event.plan.setup.rules.target)
        report = self._reports.draft(event.guild_id, people, scores, EventGame(event.id, fixture.number))
        return await self._answered(commit, await self._reports.file(commit.tx, report))

    async def _answered(self, commit: Commit, change: ReportChanged) -> ReportChanged:
        """Carry what has become of a report to the results, and to its event if it has one."""
        report = change.report
        if report.event:
            return await self._in_event(commit, change, *report.event)
        if change.state is not ReportState.CONFIRMED:
            return change
        rules = Rules(len(report.people), len(report.people) == 4, max(report.scores))
        result = await self._results.report(
            commit.tx, report.guild_id, rules, [*map(Player.of, report.people)], report.scores
        )
        await self._reports.keep_post(commit.tx, report, result.game_id)
        return change._replace(result=result)

    async def _in_event(
        self, commit: Commit, change: ReportChanged, event_id: int, number: int
    ) -> ReportChanged:
        event, report = await commit.load(event_id), change.report
        reporter = _own(event, report.reporter.id)
        fixture = scoring.real_game(event, reporter, number)
        at = fixture.sides.index(event.side_of(reporter))
        match change.state:
            case ReportState.WAITING:
                after = scoring.claim(event, fixture, at, report.scores)
            case ReportState.CONFIRMED:
                points = scoring.by_side(report.scores, at)
                score = cards.played_out(event.plan.setup.rules, Basis.REPORTED, points)
                after = scoring.settle(event, number, score, self._clock.read())
            case ReportState.DISPUTED:
                after = event.with_report(number, reported=None, disputed=True, absent=None)
            case _:
                after = scoring.claim(event, fixture, at, None)
        game_id = (await commit.save(event, after)).fixture(number).game_id
        return change._replace(
            result=await self._results.find(commit.tx, event.guild_id, game_id) if game_id else None,
            event_name=event.plan.name,
            caption=format_of(event).caption(event, fixture, event.side_of(reporter)),
        )

    async def _as_confirmation(self, commit: Commit, report: Report) -> ReportChanged | None:
        """If the report matches a win that its winner entered as organiser, only confirm that one."""
        like = await self._reports.counted_like(commit.tx, report)
        if like is None or like.event is None:
            return None
        event = await commit.load(like.event.event_id)
        if event.fixture(like.event.number) not in scoring.to_confirm(event, _own(event, report.reporter.id)):
            return None
        await commit.save(event, event.with_report(like.event.number, unconfirmed=False, disputed=False))
        report = report._replace(event=like.event)
        return ReportChanged(report, ReportState.CONFIRMED, report.reporter, like, event_name=event.plan.name)

    async def _pairings(self, commit: Commit, report: Report) -> list[FixtureOfEvent]:
        """The games under way on real boards that are between the report's two sides."""
        found = []
        for row in await events.entered_by(commit.tx, report.reporter.id, only_open=True):
            if row["guild_id"] != report.guild_id:
                continue
            event = await commit.load(row["id"])
            for game in event.under_way:
                sides = {frozenset(member.user_id for member in event.members(side)) for side in game.sides}
                if event.plan.real_boards and sides == set(report.sides):
                    found.append(FixtureOfEvent(event, game))
        return found


def _own(event: Event, user_id: int) -> Entrant:
    if entrant := event.entrant_of(user_id):
        return entrant
    raise Refused("You are not in this event. An organiser enters scores with `/cribbage-event result`.")
