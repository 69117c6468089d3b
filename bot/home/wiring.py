"""The parts of the home screen."""

from bot.coaching.wiring import Coaching
from bot.daily.wiring import Daily
from bot.finding.wiring import Finding
from bot.home.usual import UsualGames
from bot.home.waiting import Agenda
from bot.runtime.wiring import Runtime
from bot.tables.wiring import Tables
from db import usual_games


class Home:
    def __init__(
        self, runtime: Runtime, tables: Tables, daily: Daily, coaching: Coaching, finding: Finding
    ) -> None:
        self.agenda = Agenda(tables.finder, finding.searching, daily.todays, coaching.drills)
        self.usual_games = UsualGames(runtime.db)
        runtime.erasers.add(person=usual_games.forget_user)
