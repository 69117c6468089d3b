"""The parts of the home screen."""

from bot.home.usual import UsualGames
from bot.runtime.wiring import Runtime
from db import usual_games


class Home:
    def __init__(self, runtime: Runtime) -> None:
        self.usual_games = UsualGames(runtime.db)
        runtime.erasers.add(person=usual_games.forget_user)
