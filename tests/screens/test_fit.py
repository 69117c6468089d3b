"""The check behind `make screens`, on a few real screens and some made-up ones."""

import asyncio

from tests.screens.browser import Sheets, chromium, needs_chromium
from tests.screens.collecting import snapshot

pytestmark = needs_chromium


def faults(shots):
    with chromium() as browser:
        return Sheets(browser).faults(shots)


async def test_a_four_player_hand_and_help_fit_and_a_screen_that_does_not_is_named(club):
    made_up = {"fits": "a\n" * 33, "tall": "a\n" * 34, "wide": f"```\n{'a' * 32}\n```"}
    channel = club.bot.get_partial_messageable(club.channel.id)
    await club.start(club.people, teams=False)
    await club.play(until=lambda table: table.game.deal == 2)
    shots = [snapshot("the hand", message) for message in (*club.messages(), *club.dms(club.ann))]
    page = (await club.do(club.ann, "help")).response
    for label in ("Rules", "Pegging", "Counting", "Commands", "More", "Options"):
        shots.append(snapshot("help", await club.press(club.ann, page, label)))
    for name, text in made_up.items():
        await channel.send(text)
        shots.append(snapshot(name, club.last()))
    found = await asyncio.to_thread(faults, shots)
    assert [fault.split()[:3] for fault in found] == [["tall", "is", "775"], ["wide", "is", "clipped"]]
