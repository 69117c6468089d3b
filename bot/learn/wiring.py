"""The parts of the guided game."""

from bot.learn.service import Lessons
from bot.runtime.wiring import Runtime
from db import lessons


class Learn:
    def __init__(self, runtime: Runtime) -> None:
        self.lessons = Lessons(runtime.db)
        runtime.erasers.add(person=lessons.forget_user)
