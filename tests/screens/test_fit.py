"""The check that every gallery's screens go through, on some made-up ones."""

from tests.screens.browser import needs_chromium
from tests.screens.collecting import snapshot
from tests.screens.fitting import faults

pytestmark = needs_chromium


async def test_a_screen_that_does_not_fit_is_named(club):
    made_up = {"fits": "a\n" * 33, "tall": "a\n" * 34, "wide": f"```\n{'a' * 32}\n```"}
    channel = club.bot.get_partial_messageable(club.channel.id)
    shots = []
    for name, text in made_up.items():
        await channel.send(text)
        shots.append(snapshot(name, club.last()))
    found = faults(shots)
    assert [fault.split()[:3] for fault in found] == [["tall", "is", "775"], ["wide", "is", "clipped"]]
