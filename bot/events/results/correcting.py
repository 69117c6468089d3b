"""What organisers and admins do to results. Each can be tried first, to say all that it would undo."""

import zlib
from dataclasses import replace
from typing import NamedTuple

from bot.events import leaving
from bot.events.model import Event, FixtureState, Stage
from bot.events.results import rulings, scoring
from bot.events.results.finisher import Commit, Finisher
from bot.events.results.rulings import Ruling, RulingOutcome
from bot.events.scheduling import progress
from bot.events.store import Change
from bot.players.people import Person
from bot.runtime.clock import Now, TableClock
from bot.runtime.errors import Refused
from bot.standings.changes import Results
from bot.standings.correction_log import Correction, CorrectionKind
from bot.tables import seating
from bot.tables.model import Table
from bot.tables.service import TableService
from db import events
from db.club import cards as club_cards
from db.standings import results as rows


class Official(NamedTuple):
    """The organiser who makes a change. One who is also an `admin` may change a season that has closed."""

    person: Person
    admin: bool = False


class BoardsChange(NamedTuple):
    """An admin's correction, and what it does to each event that it touches."""

    correction: Correction
    outcomes: tuple[RulingOutcome, ...] = ()

    @property
    def key(self) -> int:
        """A hash of what the question about it shows. Confirm carries it, to tell if that has changed.

        It includes when the game ended, since after a restore another game can have the same number.
        """
        result = self.correction.result
        facts = result and result.ended_at, self.correction.number, [outcome.key for outcome in self.outcomes]
        return zlib.crc32(repr(facts).encode())


class NeedsConfirming(Refused):
    """Nothing has changed. To go ahead, ask again with the outcome's `key` as `agreed`."""

    def __init__(self, outcome: RulingOutcome) -> None:
        super().__init__("That would change or void a result, so it must be confirmed.")
        self.outcome = outcome


class Corrections:
    def __init__(
        self, finisher: Finisher, results: Results, tables: TableService, clock: TableClock, now: Now
    ) -> None:
        self._finisher = finisher
        self._results = results
        self._tables = tables
        self._clock = clock
        self._now = now

    async def rule(
        self,
        event_id: int,
        ruling: Ruling,
        by: Official,
        *,
        agreed: int | None = None,
        expect_open: bool = False,
    ) -> RulingOutcome:
        """Enter, correct or void a game. With `expect_open`, only if it has no result yet.

        Anything but a game's first result raises `NeedsConfirming`. Show its outcome, and once the organiser
        confirms, call again with `agreed=outcome.key`.
        """

        def change(event: Event) -> Event:
            if expect_open and ruling.fixture not in (fixture.number for fixture in event.under_way):
                raise Refused(f"Game {ruling.fixture} has been settled since, so nothing has changed.")
            return rulings.rule(event, ruling, by.person, self._clock.read())

        return await self._as_organiser(event_id, change, by, agreed)

    async def put_back(
        self, event_id: int, entrant: int, by: Official, *, agreed: int | None = None
    ) -> RulingOutcome:
        def change(event: Event) -> Event:
            return rulings.put_back(event, event.entrant(entrant), by.person, self._clock.read())

        return await self._as_organiser(event_id, change, by, agreed)

    async def count(self, event_id: int, by: Official) -> Event:
        """Give an event that an accident called off its places and honours, as it stood."""

        async def work(commit: Commit) -> Event:
            before = await commit.load(event_id)
            if not progress.can_still_count(before):
                raise Refused("That event has been counted or corrected since, so nothing has changed.")
            after = replace(before, stage=Stage.FINISHED)
            if not by.admin and await self._season_closed(commit, RulingOutcome(before, after)):
                raise Refused("Its season has closed, so counting it needs Manage Server. Ask an admin.")
            return await commit.save(before, after)

        return await self._finisher.commit(work)

    async def void_game(
        self, guild_id: int, game_id: int, by: Person, *, trial: bool = False
    ) -> BoardsChange:
        async def work(commit: Commit) -> BoardsChange:
            result = await self._results.standing(commit.tx, guild_id, game_id)
            made = Correction(CorrectionKind.VOID, by.name, game_id, result)
            if result.event is None:
                await self._results.void(commit.tx, guild_id, game_id, by)
                return BoardsChange(made)
            before = await commit.load(result.event.event_id)
            after = scoring.correct(before, result.event.number, None, by, self._clock.read())
            return BoardsChange(made, (await self._save(commit, before, after, by),))

        return await self._finisher.commit(work, trial=trial)

    async def remove(
        self, guild_id: int, user_id: int, by: Person, *, void: bool, trial: bool = False
    ) -> BoardsChange:
        """Take a member off the boards and out of open events, and perhaps void their season's games."""

        async def work(commit: Commit) -> BoardsChange:
            season, outcomes = await rows.season(commit.tx, guild_id), []
            games = await rows.of_user(commit.tx, guild_id, season, user_id) if void else []
            game_ids = {game["game_id"] for game in games}
            made = await self._results.remove(commit.tx, guild_id, user_id, by, len(games))
            for row in await events.entered_by(commit.tx, user_id, only_open=not void):
                if row["guild_id"] != guild_id:
                    continue
                before = await commit.load(row["id"])
                has_their_games = any(fixture.game_id in game_ids for fixture in before.fixtures)
                in_season = before.season == season or has_their_games
                if (entrant := before.entrant_of(user_id)) is None or not (before.open or in_season):
                    continue
                if void:
                    after = leaving.struck_out(before, entrant, game_ids, by, self._clock.read())
                    outcomes.append(await self._save(commit, before, after, None))
                else:
                    await leaving.take_out(commit, before, entrant, self._clock.read(), removed=True)
            for game in games:
                if game["event_id"] is None:
                    await self._results.void(commit.tx, guild_id, game["game_id"], None)
            return BoardsChange(made, tuple(outcomes))

        return await self._finisher.commit(work, trial=trial)

    async def end_game(self, guild_id: int, game_id: int, by: Person) -> Table:
        """Close any table with no winner. An event's game is voided in the admin's name."""
        origin = (await self._tables.get(game_id)).origin

        def stop(table: Table) -> Table:
            if table.guild_id != guild_id or not table.open:
                raise Refused(
                    f"Game {game_id} is not under way in this server. Check the number on its message."
                )
            return seating.close(table, "An admin ended this game.")

        async def work(commit: Commit) -> None:
            await commit.end_tables({game_id: stop})
            if origin is None:
                return
            # The table tells its own players, so this correction is only listed.
            event = await commit.load(origin.event_id)
            if event.fixture(origin.number).state is FixtureState.VOID:
                await commit.save(event, scoring.correct(event, origin.number, None, by, self._clock.read()))
                await self._results.log(commit.tx, guild_id, by, CorrectionKind.END, game_id=game_id)

        await self._finisher.commit(work)
        return await self._tables.get(game_id)

    async def _as_organiser(
        self, event_id: int, change: Change, by: Official, agreed: int | None
    ) -> RulingOutcome:
        async def work(commit: Commit) -> RulingOutcome:
            before = await commit.load(event_id)
            outcome = await self._outcome(commit, before, change(before).run_by(by.person.id))
            if not by.admin and await self._season_closed(commit, outcome):
                raise Refused(
                    "That game's season has closed, so changing it needs Manage Server. Ask an admin."
                )
            if agreed != outcome.key and (outcome.overwrites or outcome.undoes_more or agreed is not None):
                raise NeedsConfirming(outcome)
            return outcome._replace(after=await commit.save(before, outcome.after, by.person))

        return await self._finisher.commit(work)

    async def _save(self, commit: Commit, before: Event, after: Event, by: Person | None) -> RulingOutcome:
        outcome = await self._outcome(commit, before, after)
        return outcome._replace(after=await commit.save(before, outcome.after, by))

    async def _outcome(self, commit: Commit, before: Event, after: Event) -> RulingOutcome:
        after = rulings.followed(before, after, self._now(), self._clock.read())
        replaced = await club_cards.replaced_in_event(commit.tx, before.id)
        return RulingOutcome(before, after, rulings.paper_ended(before, after, replaced) if replaced else ())

    async def _season_closed(self, commit: Commit, outcome: RulingOutcome) -> bool:
        """Whether a correction changes a result from before its season ended, which events can outlast."""
        event = outcome.before
        closed_at = (await rows.season_starts(commit.tx, event.guild_id)).get((event.season or 0) + 1)
        changed = (*map(event.fixture, outcome.ruled), *outcome.undone)
        moments = filter(None, (event.ended_at, *(fixture.ended_at for fixture in changed)))
        return closed_at is not None and any(moment <= closed_at for moment in moments)
