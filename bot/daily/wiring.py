"""The parts of the dailies, their jobs, and what they listen to."""

from functools import partial

from bot.daily import stats
from bot.daily.calendar import Calendar
from bot.daily.discard import Discards
from bot.daily.notices import AttemptRanked, DailyDue, ParWanted, PuzzleDealt
from bot.daily.par import ParScores
from bot.daily.posts import Posts
from bot.daily.square_play import Squares
from bot.daily.today import Todays
from bot.daily.ui.poster import Poster
from bot.delivery.wiring import Delivery
from bot.runtime.durations import DAY
from bot.runtime.erasure import PersonErased
from bot.runtime.wiring import Runtime
from bot.standings.wiring import Standings


class Daily:
    def __init__(self, runtime: Runtime, days: Calendar, standings: Standings, *, open_club: bool) -> None:
        self._runtime = runtime
        db, now = runtime.db, runtime.now
        self.days = days
        self.squares = Squares(db, days, now)
        self.discards = Discards(db, days, now, runtime.workers)
        self.todays = Todays(db, days, runtime.bans, open_club=open_club)
        self.posts = Posts(db, days, now, runtime.bans)
        self.par = ParScores(db, runtime.workers, now)
        self.stats = partial(stats.gather, db)
        runtime.erasers.add(person=days.erase_person, server=days.erase_server)
        runtime.on_restore += [days.take_up_backup, self.discards.drop_spares]
        standings.results.on_remove.append(lambda tx, guild_id, *_: days.boards_changed(tx, guild_id))

    def connect(self, delivery: Delivery) -> None:
        now, notices = self._runtime.now, self._runtime.notices
        poster = Poster(delivery.client, delivery.sender, self.days, self.posts, self._runtime.clock, now)

        async def find_par() -> float:
            if (day := await self.par.mark_next()) is None:
                return DAY
            if day.closes_at <= now():
                posting.wake_in(0)
            return 0

        async def find_spare() -> float:
            return 0 if await self.discards.find_spare() else DAY

        def on_ranked(notice: AttemptRanked) -> None:
            if notice.day.par is None:
                finding_par.wake_in(0)
            if notice.day.closes_at <= now():
                # The next day's post changes too.
                posting.wake_in(0)
            poster.edits.refresh(notice.day.id)

        posting = delivery.add_job("daily posts", poster.sweep)
        finding_par = delivery.add_job("daily marks", find_par)
        finding_spares = delivery.add_job("spare puzzles", find_spare)
        notices.subscribe(DailyDue, lambda due: posting.wake_in(due.seconds))
        notices.subscribe(AttemptRanked, on_ranked)
        notices.subscribe(ParWanted, lambda _: finding_par.wake_in(0))
        notices.subscribe(PuzzleDealt, lambda _: finding_spares.wake_in(0))
        # Today's posts may name the erased person.
        notices.subscribe(PersonErased, lambda _: posting.wake_in(0))
        delivery.on_close.append(poster.edits.close)
