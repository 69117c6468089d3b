"""The parts of the table game, and what they listen to."""

from weakref import WeakValueDictionary

from bot.delivery.wiring import Delivery
from bot.players.open_club import OpenClub
from bot.players.preferences import Preferences
from bot.runtime.erasure import PersonErased, ServerErased
from bot.runtime.tasks import Tasks
from bot.runtime.wiring import Runtime
from bot.tables.computer_games import ComputerRatings
from bot.tables.deadlines import Deadlines
from bot.tables.defaults import Defaults
from bot.tables.finder import Finder
from bot.tables.history import History
from bot.tables.lobbies import Lobbies
from bot.tables.messages import Messages
from bot.tables.notices import DeadlineSet, PlayersLate, TableBroken, TableChanged
from bot.tables.opener import Opener
from bot.tables.packing import Packer
from bot.tables.service import TableService
from bot.tables.store import TableStore
from bot.tables.ui.display.presenter import TablePresenter
from bot.tables.ui.display.queue import DrawingQueue
from bot.tables.ui.display.shared import RatingChanges, RivalryBetween, Shared
from db.tables import computer_ratings


class Tables:
    presenter: TablePresenter

    def __init__(self, runtime: Runtime, club: OpenClub) -> None:
        self._runtime = runtime
        self._club = club
        db, clock, now = runtime.db, runtime.clock, runtime.now
        self.defaults = Defaults(db, now)
        self.messages = Messages(db)
        self.store = TableStore(db)
        self.service = TableService(self.store, runtime.workers, clock, now, runtime.pause, runtime.notices)
        self.finder = Finder(db, self.service)
        runtime.notices.subscribe(PersonErased, self.finder.forget_person)
        self.computer_ratings = ComputerRatings(db)
        self.store.on_finish.append(self.computer_ratings.record)
        runtime.erasers.add(person=computer_ratings.forget_user)
        self.history = History(db, self.service)
        self.opener = Opener(db, self.service, now)
        self.lobbies = Lobbies(db, self.service, self.finder, now, self.opener, club, runtime.bans)
        self.deadlines = Deadlines(db, self.service, self.messages, clock)

    def connect(
        self,
        delivery: Delivery,
        preferences: Preferences,
        ratings: RatingChanges,
        rivalry: RivalryBetween,
    ) -> None:
        now, notices = self._runtime.now, self._runtime.notices
        tasks = Tasks()
        shared = Shared(
            delivery,
            now,
            self.service,
            self.finder,
            self.messages,
            preferences,
            ratings,
            rivalry,
            self.computer_ratings,
            tasks,
            DrawingQueue(delivery.sender.wait_for_room, tasks),
            WeakValueDictionary(),
            open_club=self._club.on,
        )
        self.presenter = presenter = TablePresenter(shared, self.deadlines)
        self.deadlines.seconds_told.append(presenter.seconds_told)
        notices.subscribe(TableChanged, presenter.changed)
        # A reminder is one of the alerts that follow from the table's state.
        notices.subscribe(PlayersLate, lambda late: presenter.show(late.table))
        notices.subscribe(TableBroken, lambda broken: presenter.broken(*broken))
        notices.subscribe(PersonErased, presenter.forget_person)
        notices.subscribe(ServerErased, presenter.forget_server)
        deadlines = delivery.add_job("deadlines", self._sweep_deadlines)
        notices.subscribe(DeadlineSet, lambda due: deadlines.wake_in(due.seconds))
        delivery.add_job("catching up", presenter.catch_up)
        packer = Packer(self._runtime.db, now)
        delivery.add_job("packing old games", packer.pack_old_games)
        delivery.add_job("deleting old lobbies", packer.delete_old_lobbies)
        delivery.on_close += [self.service.close, presenter.close]

    async def _sweep_deadlines(self) -> float:
        seconds = await self.deadlines.sweep()
        self._runtime.clock.expect_reading_in(seconds)
        return seconds
