"""Setting and stopping reminders, and deciding which of those that are due are to be sent."""

from functools import partial
from typing import NamedTuple

from bot.daily.today import Today, Todays
from bot.home.waiting import Agenda, Waiting
from bot.reminders.model import MOST_IGNORED, Reminder
from bot.runtime.durations import DAY, MINUTE
from bot.runtime.wiring import Runtime
from db import Transaction, reminders

# No reminder is due further off than this, unless the machine's clock was ahead.
_FURTHEST_SECONDS = 3 * DAY
# Discord drops a repeated message for a few minutes, so a second try must come sooner than that.
_RETRY_SECONDS = MINUTE


class ReminderSet(NamedTuple):
    """A notice that a reminder is due in this many seconds."""

    seconds: float


class Owed(NamedTuple):
    """A reminder that is to be sent now. It is already stored as sent, so a crash cannot repeat it."""

    before: Reminder
    after: Reminder
    today: Today
    waiting: Waiting


class Reminders:
    def __init__(self, runtime: Runtime, todays: Todays, agenda: Agenda) -> None:
        self._db = runtime.db
        self._bans = runtime.bans
        self._todays = todays
        self._agenda = agenda
        self._notices = runtime.notices
        self._now = runtime.now
        # Those whose reminder has been taken and not yet sent. Stopping one takes its owner out.
        self.under_way: set[int] = set()

    async def of(self, user_id: int) -> Reminder | None:
        row = await reminders.of_user(self._db, user_id)
        return Reminder(**dict(row)) if row else None

    async def planned(self, user_id: int, hour: int, zone: str) -> Reminder:
        """The reminder that `save` would store. Moving its hour gives no second one on the same date."""
        old = await self.of(user_id)
        reminder = Reminder(user_id, hour, zone, sent_at=old.sent_at if old else None)
        return reminder._replace(due_at=reminder.next_after(self._now()))

    async def save(self, reminder: Reminder) -> None:
        await self._db.write(partial(reminders.save, reminder=reminder._asdict()))
        self._notices.publish(ReminderSet(reminder.due_at - self._now()))

    async def stop(self, user_id: int) -> None:
        async with self._db.transaction() as tx:
            await self.erase(tx, user_id)

    async def erase(self, tx: Transaction, user_id: int) -> None:
        self.under_way.discard(user_id)
        await reminders.forget_user(tx, user_id)

    async def note_used(self, user_id: int) -> None:
        await self._db.write(partial(reminders.set_used, user_id=user_id))

    async def take_up_backup(self, tx: Transaction) -> None:
        """After a restore, mark every reminder as sent today, since it may have been."""
        await reminders.set_all_sent(tx, self._now())

    async def due(self, limit: int) -> list[Reminder]:
        now = self._now()
        rows = await reminders.due_outside(self._db, now, now + _FURTHEST_SECONDS, limit)
        return [Reminder(**dict(row)) for row in rows]

    async def seconds_to_next(self) -> float:
        soonest = await reminders.soonest(self._db)
        return DAY if soonest is None else soonest - self._now()

    async def take(self, due: Reminder) -> Owed | None:
        """Move a reminder that is due on to its next day. Returns what to send, if anything."""
        user_id, now = due.user_id, self._now()
        played = await self._todays.finished(user_id)
        if played and played[0].id != due.played_day_id:
            due = due._replace(ignored=0, played_day_id=played[0].id)
        if due.ignored >= MOST_IGNORED:
            await self.stop(user_id)
            return None
        after = due._replace(due_at=due.next_after(now))
        # Any server's daily counts as played, and so does the open club's.
        unplayed = all(day.closes_at <= now for day in played)
        wanted = unplayed and due.is_timely(now) and not self._bans.has(user_id)
        waiting = await self._agenda.of(user_id) if wanted else None
        today = waiting.today if waiting else None
        if not (waiting and today and today.is_unplayed):
            await self._change(due, after)
            return None
        after = after._replace(sent_at=now, ignored=due.ignored + 1)
        self.under_way.add(user_id)
        if await self._change(due, after):
            return Owed(due, after, today, waiting)
        self.under_way.discard(user_id)
        return None

    async def put_back(self, owed: Owed) -> None:
        """Undo `take` for a reminder that did not arrive, so that it is tried again shortly."""
        await self._change(owed.after, owed.before._replace(due_at=self._now() + _RETRY_SECONDS))

    async def _change(self, old: Reminder, new: Reminder) -> bool:
        return await self._db.write(partial(reminders.change, reminder=new._asdict(), was_due_at=old.due_at))
