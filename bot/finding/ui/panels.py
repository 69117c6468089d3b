"""The private panels that answer a search, kept true for as long as Discord lets them be edited."""

import time
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.delivery.errands import Errands
from bot.delivery.reply import TOKEN_SECONDS, Reply
from bot.delivery.screen import GREY, Screen
from bot.finding.search import Outcome, Search
from bot.finding.searching import Searching
from bot.finding.ui.searching import ended_screen, ending_words, paired_screen, waiting_screen
from bot.tables.service import TableService
from bot.tables.setup import Pace

_MOST_PEOPLE, _PANELS_EACH = 2000, 3


class _Panel(NamedTuple):
    answer: Reply
    # The version of each search on it, by id.
    versions: dict[int, int]


class Panels:
    def __init__(self, searching: Searching, tables: TableService, errands: Errands) -> None:
        self._errands = errands
        self._searching = searching
        self._tables = tables
        # Each person's newest panels that show a search standing, by message.
        self._shown = TTLCache[int, dict[int, _Panel]](_MOST_PEOPLE, TOKEN_SECONDS, lambda: time.monotonic())

    async def show(self, answer: Reply, search_id: int = 0, done: str = "") -> None:
        """Answer with the person's searches, and the outcome of `search_id`. A DM could not be kept up to
        date, so a pressed one says only what was `done`, and the panel is sent apart."""
        self.let_go(answer)
        screen, versions = await self._screen(answer.user_id, search_id)
        if versions and answer.from_lasting_dm:
            if done:
                await answer.update(Screen(done, accent=GREY, secret=True))
            answer.leave_pressed()
        if await answer.update(screen) and versions:
            panels = [*self._shown.get(answer.user_id, {}).items()]
            panels.append((answer.latest or answer.original_id, _Panel(answer, versions)))
            self._shown[answer.user_id] = dict(panels[-_PANELS_EACH:])
        # A search may have changed while the panel was being sent.
        for shown_id in versions:
            if search := await self._searching.get(shown_id):
                await self.redraw(search)

    async def redraw(self, search: Search) -> None:
        for message_id, panel in [*self._shown.get(search.user_id, {}).items()]:
            if panel.versions.get(search.id) == search.version:
                continue
            screen, versions = await self._screen(search.user_id, search.id)
            # A tap may have given the message another use meanwhile.
            if (panels := self._shown.get(search.user_id, {})).get(message_id) is not panel:
                continue
            if versions:
                panels[message_id] = panel._replace(versions=versions)
            else:
                del panels[message_id]
            await panel.answer.edit(screen)

    def let_go(self, answer: Reply) -> None:
        """Stop updating the pressed message as a panel, because it is about to show something else."""
        self._shown.get(answer.user_id, {}).pop(answer.original_id, None)

    def forget(self, user_id: int) -> None:
        """End an erased person's panels. Their searches no longer name them, so `redraw` would miss these."""
        ended = ended_screen(None).but(secret=True)
        for message_id, panel in self._shown.pop(user_id, {}).items():
            self._errands.start(f"search panel {message_id}", partial(panel.answer.edit, ended))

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
