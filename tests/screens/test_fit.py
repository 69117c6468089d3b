"""The check behind `make screens`, on made-up screens and on the tallest real ones."""

import asyncio

from tests.screens.browser import Sheets, chromium, needs_chromium
from tests.screens.collecting import snapshot

pytestmark = needs_chromium


def faults(shots):
    with chromium() as browser:
        return Sheets(browser).faults(shots)


async def test_a_screen_that_is_too_tall_or_clipped_is_named(club):
    made_up = {"fits": "a\n" * 33, "tall": "a\n" * 34, "wide": f"```\n{'a' * 32}\n```"}
    channel = club.bot.get_partial_messageable(club.channel.id)
    shots = []
    for name, text in made_up.items():
        await channel.send(text)
        shots.append(snapshot(name, club.last()))
    found = await asyncio.to_thread(faults, shots)
    assert [fault.split()[:3] for fault in found] == [["tall", "is", "775"], ["wide", "is", "clipped"]]
