"""Redraws the pictures in docs/images from the real cogs: `make screenshots`. Needs Chromium."""

import asyncio
from pathlib import Path

from bot.ai import Level, choose, place_card
from bot.rules import Phase
from bot.rules.cards import spell
from bot.rules.shuffle import shuffled
from tests.flows.daily.playing import DAY, cells, finish, next_card, posts, set_daily, tap
from tests.screens.browser import Sheets, chromium
from tests.screens.collecting import snapshot

IMAGES = Path(__file__).parents[2] / "docs" / "images"


async def save(name, *shown):
    """The messages side by side, each at phone width."""

    def photograph(columns):
        with chromium() as browser:
            Sheets(browser).photograph(IMAGES / f"{name}.png", columns, captions=False)

    await asyncio.to_thread(photograph, [[snapshot(name, one)] for one in shown])


async def play_sensibly(club, until=lambda table: False):
    while (table := await club.table()).open and not until(table):
        seat = table.awaited[0]
        cards = spell(choose(table.view(seat), Level.MEDIUM))
        if table.game.phase is Phase.DISCARD:
            await club.do(club.people[seat], "discard", cards=cards)
        else:
            await club.do(club.people[seat], "play", card=cards)


async def test_the_table_and_the_stats(club):
    await club.start()
    await play_sensibly(club, lambda t: t.game.deal >= 6 and t.awaited == (0,) and len(t.game.pile) >= 2)
    await save("table", *club.messages()[-2:], club.dms(club.ann)[-1])
    await play_sensibly(club)
    for _ in range(3):
        await club.start(target=61)
        await play_sensibly(club)
    await club.do(club.ann, "stats")
    await save("stats", club.messages(viewer=club.ann)[-1])


async def test_the_daily(club, monkeypatch):
    monkeypatch.setattr("bot.services.daily.calendar.new_deal", lambda: shuffled("a picture", "square")[:17])
    await set_daily(club, club.admin(), channel=club.channel, time="00:00")
    panel, grid = (await club.do(club.ann, "daily")).response, [None] * 16
    while cells(panel):
        if grid.count(None) == 7:
            await save("square", panel)
        card = next_card(panel)
        grid[await tap(club.ann, panel, lambda _, card=card: place_card(grid, card))] = card
    for person, way in ((club.bob, min), (club.cy, max)):
        await finish(person, (await club.do(person, "daily")).response, way)
    await club.env.advance_time(DAY + 1)
    await save("daily-post", posts(club)[-1])
