"""Redraws the pictures in docs/images from the real cogs: `make screenshots`. Needs Chromium."""

import shutil
from itertools import count
from pathlib import Path

import pytest
from PIL import Image

from bot.ai import Level, choose, place_card
from bot.rules import Phase
from bot.rules.cards import spell
from bot.rules.shuffle import shuffled
from tests.flows.daily.playing import DAY, cells, finish, next_card, posts, set_daily, tap

IMAGES = Path(__file__).parents[2] / "docs" / "images"


@pytest.fixture
def shoot(club, tmp_path):
    """Takes a phone-wide picture of a message."""
    assert shutil.which("chromium"), "install Chromium first"
    club.env.backend.bot_user.name = "Cribbage"
    numbers = count()

    async def take(message):
        path = tmp_path / f"{next(numbers)}.png"
        await club.screenshot(path, club.ann, message, height=1600)
        return Image.open(path).convert("RGB")

    return take


def save(name, *shots):
    sheet = Image.new("RGB", (sum(shot.width for shot in shots), max(shot.height for shot in shots)))
    sheet.paste(shots[0].getpixel((0, 0)), (0, 0, *sheet.size))
    for number, shot in enumerate(shots):
        sheet.paste(shot, (number * shots[0].width, 0))
    sheet.save(IMAGES / f"{name}.png", optimize=True)


async def play_sensibly(club, until=lambda table: False):
    while (table := await club.table()).open and not until(table):
        seat = table.awaited[0]
        cards = spell(choose(table.view(seat), Level.MEDIUM))
        if table.game.phase is Phase.DISCARD:
            await club.do(club.people[seat], "discard", cards=cards)
        else:
            await club.do(club.people[seat], "play", card=cards)


async def test_the_table_and_the_stats(club, shoot):
    await club.start()
    await play_sensibly(club, lambda t: t.game.deal >= 6 and t.awaited == (0,) and len(t.game.pile) >= 2)
    panel = (await club.do(club.ann, "hand")).response
    save("table", *[await shoot(message) for message in (*club.messages()[-2:], panel)])
    await play_sensibly(club)
    for _ in range(3):
        await club.start(target=61)
        await play_sensibly(club)
    await club.do(club.ann, "stats")
    save("stats", await shoot(club.messages(viewer=club.ann)[-1]))


async def test_the_daily(club, shoot, monkeypatch):
    monkeypatch.setattr("bot.services.daily.calendar.new_deal", lambda: shuffled("a picture", "square")[:17])
    await set_daily(club, club.admin(), channel=club.channel, time="00:00")
    panel, grid = (await club.do(club.ann, "daily")).response, [None] * 16
    while cells(panel):
        if grid.count(None) == 7:
            save("square", await shoot(panel))
        card = next_card(panel)
        grid[await tap(club.ann, panel, lambda _, card=card: place_card(grid, card))] = card
    for person, way in ((club.bob, min), (club.cy, max)):
        await finish(person, (await club.do(person, "daily")).response, way)
    await club.env.advance_time(DAY + 1)
    save("daily-post", await shoot(posts(club)[-1]))
