"""Redraws the pictures in docs/images from the real cogs: `make screenshots`. Needs Chromium."""

import io
import re
from collections import defaultdict
from pathlib import Path

import pytest
from PIL import Image

from bot.ai import Level, choose, place_card
from bot.rules import Phase
from bot.rules.cards import spell
from bot.rules.shuffle import shuffled
from tests.daily.flows.playing import DAY, cells, finish, next_card, posts, set_daily, tap, throw
from tests.demo.browsing import CARD, Visitor, demo
from tests.events.flows.hosting import Host
from tests.harness.club import cards_offered
from tests.screens.browser import Sheets, chromium
from tests.screens.collecting import snapshot

IMAGES = Path(__file__).parents[2] / "docs" / "images"


@pytest.fixture(scope="module")
def add():
    """Adds messages, as they are now, side by side to the picture of this name."""
    pictures = defaultdict(list)
    yield lambda name, *shown: pictures[name].extend([snapshot(name, one)] for one in shown)
    with chromium() as browser:
        sheets = Sheets(browser)
        for name, columns in pictures.items():
            sheets.photograph(IMAGES / f"{name}.png", columns, captions=False)


async def play_sensibly(club, until=lambda table: False):
    while (table := await club.table()).open and not until(table):
        seat = table.awaited[0]
        cards = spell(choose(table.view(seat), Level.MEDIUM))
        if table.game.phase is Phase.DISCARD:
            await club.do(club.people[seat], "discard", cards=cards)
        else:
            await club.do(club.people[seat], "play", card=cards)


async def test_the_table_and_the_stats(club, add):
    await club.start()
    await play_sensibly(club, lambda table: table.game.deal == 6)
    add("table", club.last())
    await play_sensibly(club, lambda t: t.game.deal >= 6 and t.awaited == (0,) and len(t.game.pile) >= 2)
    add("table", club.last(), club.dms(club.ann)[-1])
    await play_sensibly(club)
    for _ in range(3):
        await club.start(target=61)
        await play_sensibly(club)
    await club.do(club.ann, "stats")
    add("stats", club.messages(viewer=club.ann)[-1])


async def test_the_daily(club, add, monkeypatch):
    monkeypatch.setattr("bot.daily.calendar.new_deal", lambda: shuffled("a picture", "square")[:17])
    await set_daily(club, club.admin(), channel=club.channel, time="00:00")
    panel, grid = (await club.do(club.ann, "daily")).response, [None] * 16
    while cells(panel):
        if grid.count(None) == 7:
            add("square", panel)
        card = next_card(panel)
        grid[await tap(club.ann, panel, lambda _, card=card: place_card(grid, card))] = card
    for person, way in ((club.bob, min), (club.cy, max)):
        await finish(person, (await club.do(person, "daily")).response, way)
    add("daily-discard", await club.do(club.ann, "daily", puzzle="discard"))
    for person, rank in ((club.bob, 0), (club.cy, 1), (club.dee, 0), (club.ann, 1)):
        panel = await throw(club, person, rank)
    add("daily-discard", panel)
    await club.env.advance_time(DAY + 1)
    add("daily-post", posts(club)[-1])


async def test_the_guided_game(club, add):
    panel = (await club.do(club.ann, "learn")).response
    play = ("Give to the crib", "Next", "7♣")
    count = ("7♦", "8♥", "K♠", "Count the hands", "Next", "7♣", "8♥", "7♦")
    for labels in (("Deal", "5♣", "5♦"), play, count):
        for label in labels:
            await club.press(club.ann, panel, label)
        add("learn", panel)


async def test_the_coach_and_practice(club, add):
    await club.start([club.ann], computer="medium", target=61)
    await club.play()
    review = (await club.do(club.ann, "review")).response
    add("review", review, await club.press(club.ann, review, "Why A?"))
    panel = (await club.do(club.ann, "practice", kind="discard")).response
    add("practice", panel)
    for card in cards_offered(panel)[-2:]:
        await club.press(club.ann, panel, card)
    add("practice", panel, await club.do(club.ann, "practice", kind="count"))


async def test_a_night_and_a_knockout(club, add):
    host = Host(club)
    people = host.people(8)
    add("night", await host.create(people, name="Thursday night", games=3))
    await host.do("start")
    for _ in range(6):
        await host.finish(next(iter((await host.tables()).values())))
    add("night", host.post)
    await host.play_out()
    add("night", club.last())
    await host.begin(people, name="The Winter Cup", format="knockout")
    for _ in range(5):
        await host.finish(next(iter((await host.tables()).values())))
    add("bracket", host.post)


def test_the_demo(tmp_path):
    with demo(tmp_path, "demo") as url, chromium() as browser:
        visitor = Visitor(browser, url, 390)
        sheet = Image.new("RGB", (3 * 400 - 10, 760), "#1e1f22")
        steps = ("Play the computer", re.compile("Cribbage · DM"), CARD)
        for number, button in enumerate(steps):
            visitor.button(button).last.wait_for()
            visitor.page.wait_for_timeout(2000)
            sheet.paste(Image.open(io.BytesIO(visitor.page.screenshot())), (400 * number, 0))
            visitor.tap(button)
    sheet.save(IMAGES / "demo.png", optimize=True)
