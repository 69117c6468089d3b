"""What the boards that follow the calendar need to know of a server's days. The dailies supply it."""

import datetime
from typing import Protocol


class CalendarDay(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def date(self) -> datetime.date: ...
    @property
    def month(self) -> int: ...
    @property
    def closes_at(self) -> float: ...


class Days(Protocol):
    async def today(self, guild_id: int) -> CalendarDay: ...
    async def stored(self, guild_id: int, day_id: int) -> CalendarDay: ...
