"""The parts of the reminders, and their job."""

from bot.daily.wiring import Daily
from bot.delivery.wiring import Delivery
from bot.home.wiring import Home
from bot.reminders.service import Reminders, ReminderSet
from bot.reminders.ui.courier import Courier
from bot.runtime.wiring import Runtime


class Reminding:
    def __init__(self, runtime: Runtime, daily: Daily, home: Home) -> None:
        self._notices = runtime.notices
        self.reminders = Reminders(runtime, daily.todays, home.agenda)
        runtime.erasers.add(person=self.reminders.erase)
        runtime.on_restore.append(self.reminders.take_up_backup)

    def connect(self, delivery: Delivery) -> None:
        self.courier = Courier(self.reminders, delivery)
        job = delivery.add_job("reminders", self.courier.send_due)
        self._notices.subscribe(ReminderSet, lambda notice: job.wake_in(notice.seconds))
