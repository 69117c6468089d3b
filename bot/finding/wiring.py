"""The parts of the open club, and what they listen to."""

from functools import partial

from bot.delivery.wiring import Delivery
from bot.finding.fitting import Fitting, is_live_between_people
from bot.finding.membership import Membership
from bot.finding.pairing import Pairing
from bot.finding.search import NobodyFound, Outcome, SearchesChanged
from bot.finding.searching import Searching
from bot.finding.standby import Standby
from bot.finding.ui.messages import SearchMessages
from bot.finding.ui.panels import Panels
from bot.finding.ui.standby import StandbyAlerts
from bot.players.open_club import OpenClub
from bot.runtime.erasure import PersonErased
from bot.runtime.wiring import Runtime
from bot.tables.notices import PlayerUnreached, TableChanged
from bot.tables.setup import Pace
from bot.tables.wiring import Tables
from db import Transaction, blocks, within
from db.finding import conduct, searches, standby


class Finding:
    messages: SearchMessages
    panels: Panels

    def __init__(self, runtime: Runtime, club: OpenClub, tables: Tables) -> None:
        self._runtime = runtime
        self._club = club
        self._tables = tables
        fitting = Fitting(runtime.db, tables.finder, runtime.now, runtime.bans)
        self.pairing = Pairing(runtime, tables.service, tables.opener, fitting)
        self.searching = Searching(runtime, club, fitting, self.pairing)
        self.membership = Membership(runtime, club, self.pairing, tables.service, tables.finder)
        self.standby = Standby(runtime.db, fitting, runtime.now)
        tables.store.on_start.append(self.pairing.game_started)
        runtime.erasers.add(before=self.searching.stop_all, person=self._erase)
        runtime.on_restore.append(self._restored)

    def connect(self, delivery: Delivery) -> None:
        self._delivery, db, notices = delivery, self._runtime.db, self._runtime.notices
        self.panels = Panels(self.searching, self._tables.service, delivery.errands)
        alerts = StandbyAlerts(delivery, self.searching, self.standby)
        self.messages = SearchMessages(db, delivery, self.pairing, self.panels, alerts)
        pairing = delivery.add_job("pairing", self.pairing.run_due)
        drawing = delivery.add_job("drawing searches", self.messages.draw_due)
        delivery.add_job("pruning searches", self.searching.prune)
        notices.subscribe(SearchesChanged, lambda _: pairing.wake_in(0))
        notices.subscribe(SearchesChanged, lambda _: drawing.wake_in(0))
        notices.subscribe(NobodyFound, alerts.nobody_found)
        notices.subscribe(PlayerUnreached, self._unreached)
        notices.subscribe(TableChanged, self._table_changed)
        notices.subscribe(PersonErased, lambda erased: self.panels.forget(erased.user_id))

    async def start(self) -> None:
        """Reset searches after a restart. Nobody could press Play meanwhile, so they are asked again."""
        await self.pairing.write(searches.release)
        if not self._club.on:
            await self.pairing.write(
                partial(searches.end_all, outcome=Outcome.STOPPED, now=self._runtime.now())
            )
            await self.membership.close_offers()

    def _unreached(self, unreached: PlayerUnreached) -> None:
        self._delivery.errands.start(
            f"calling off game {unreached.game_id}", partial(self.pairing.call_off, *unreached)
        )

    def _table_changed(self, change: TableChanged) -> None:
        before, table = change
        started = table.begun and not (before and before.begun)
        if started and is_live_between_people(table):
            self._runtime.notices.publish(SearchesChanged())
            for user_id in table.people:
                leave = partial(self.membership.leave_own_lobbies, user_id, table)
                self._delivery.errands.start(
                    f"game {table.id}: seat {table.seat_of(user_id)}'s lobbies", leave
                )
        elif before and before.open and table.begun and not table.open and table.setup.pace is Pace.RELAXED:
            # Their game has ended, so these two may now be paired with each other again.
            again = partial(self.pairing.look_again, table.people)
            self._delivery.errands.start(f"game {table.id}: its players' searches", again)

    async def _erase(self, tx: Transaction, user_id: int) -> None:
        now = self._runtime.now()
        await within(tx, lambda writer: searches.end(writer, user_id, None, Outcome.STOPPED, now))
        for channel_id, message_id in await searches.forget_user(tx, user_id):
            delete = partial(self.messages.delete, channel_id, message_id)
            errand = partial(self._delivery.errands.start, f"search message {message_id}", delete)
            self._runtime.db.after_commit(errand)
        for forget in (blocks.forget_user, conduct.forget_user, standby.remove):
            await forget(tx, user_id)

    async def _restored(self, tx: Transaction) -> None:
        """End a restored backup's searches and alerts, which their owners may have stopped since."""
        await within(tx, partial(searches.end_all, outcome=Outcome.RESTORED, now=self._runtime.now()))
        await standby.remove_all(tx)
