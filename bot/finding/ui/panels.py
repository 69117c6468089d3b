"""The private panel that answers a search, kept true for as long as Discord lets it be edited."""

import time

from cachetools import TTLCache

from bot.delivery.reply import TOKEN_SECONDS, Reply
from bot.delivery.screen import Screen
from bot.finding.search import Outcome, Search
from bot.finding.searching import Searching
from bot.finding.ui.searching import ended_screen, ending_words, paired_screen, waiting_screen
from bot.tables.service import TableService
from bot.tables.setup import Pace

_MOST_PANELS = 2000


class Panels:
    def __init__(self, searching: Searching, tables: TableService) -> None:
        self._searching = searching
        self._tables = tables
        # Each person's newest panel that shows a search standing, and the version of each search on it.
        self._shown = TTLCache[int, tuple[Reply, dict[int, int]]](
            _MOST_PANELS, TOKEN_SECONDS, lambda: time.monotonic()
        )

    async def show(self, answer: Reply, search_id: int = 0) -> None:
        """Answer with how the person's searches stand, and what has become of this one."""
        self.drop(answer.user_id)
        screen, versions = await self._screen(answer.user_id, search_id)
        await answer.update(screen)
        if versions:
            self._shown[answer.user_id] = answer, versions
        # It may have changed while the answer was on its way.
        for shown_id in versions:
            if search := await self._searching.get(shown_id):
                await self.redraw(search)

    async def redraw(self, search: Search) -> None:
        if (shown := self._shown.get(search.user_id)) is None or shown[1].get(search.id) == search.version:
            return
        answer = shown[0]
        screen, versions = await self._screen(search.user_id, search.id)
        if versions:
            self._shown[search.user_id] = answer, versions
        else:
            self.drop(search.user_id)
        await answer.edit(screen)

    def drop(self, user_id: int) -> None:
        self._shown.pop(user_id, None)

    async def _screen(self, user_id: int, search_id: int) -> tuple[Screen, dict[int, int]]:
        search = await self._searching.get(search_id)
        search = search if search and search.user_id == user_id else None
        paired = search and search.outcome is Outcome.PAIRED and search.game_id
        if paired and (table := await self._tables.get(paired)).open:
            return paired_screen(table, user_id), {}
        if not (standing := await self._searching.standing(user_id)):
            return ended_screen(search).but(secret=True), {}
        queues = {pace: await self._searching.queue(user_id, pace) for pace in Pace}
        versions = {search.id: search.version for search in standing}
        return waiting_screen(standing, queues, ending_words(search)), versions
