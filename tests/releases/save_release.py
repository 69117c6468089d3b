"""Saves this release's database and records in tests/fixtures: `pytest tests/releases/save_release.py`.

Run it once for a release. It always makes the next folder, and never touches an earlier one.
"""

import sqlite3
from contextlib import closing

from bot.rules import Phase
from db import operator_bans
from tests.club.flows.directing import Director
from tests.daily.flows.playing import next_card, play_daily, tap, throw
from tests.events.flows.hosting import Host
from tests.finding.strangers import find, meet
from tests.harness.club import buttons, cards_offered
from tests.releases.seeing import FIXTURES, save, saved, seen
from tests.releases.test_compatibility import BANNED, RELEASES, surface
from tests.reminders.asking import ask

# Each record's players and options. They are games 1, 2, 3 and so on.
GAMES = {
    "two": (2, {"target": 61}),
    "lowball": (2, {"variant": "lowball", "target": 61}),
    "captains": (3, {"variant": "captains"}),
    "pairs-muggins": (4, {"target": 61, "counting": "muggins", "skunks": False}),
    "three-forfeited": (3, {"target": 61, "head_start": 55}),
}


async def save_records(club, folder):
    results = {}
    for name, (players, options) in GAMES.items():
        await club.start(club.people[:players], **options)
        if "forfeited" in name:
            await club.resign(club.ann)
        table = await club.play()
        results[name] = {"scores": table.game.scores, "winner": table.result.winner}
        record = club.attachment((await club.do(club.bob, "export", game=table.id)).response)
        (folder / f"{name}.json").write_bytes(record)
    return results


async def use_the_club(club):
    """Leaves a row in most tables."""
    report = await club.do(club.ann, "report", opponent=club.dee, my_score=121, their_score=88)
    await club.press(club.dee, report.response, "Confirm")
    host = Host(club)
    await host.begin(club.people, games=2, target=61)
    await host.play_out()
    await Director(club, host).enter("Jo Doe 13/6 +44\nAl O'Roe 8/4 -44", date="yesterday")
    await club.press(club.dee, (await club.do(club.dee, "learn")).response, "Deal")
    await play_daily(club, club.bob)
    await throw(club, club.bob)
    await club.do(club.dee, "practice", kind="discard")
    await club.do(club.cy, "settings", dms=False, auto_play=True)


async def use_the_open_club(club):
    """Dee has beaten, reported and blocked Cy, is looking for another game, and has a reminder."""
    club.homes = {}
    result = await meet(club, club.dee, club.cy)
    await club.press(club.dee, (await club.press(club.dee, result, "Report player")).response, "Stalling")
    await club.press(club.dee, result, "Block")
    await find(club, club.dee)
    await ask(club, club.dee)
    async with club.services.db.transaction() as tx:
        await operator_bans.add(tx, BANNED)


async def leave_a_match_in_play(club):
    await club.start(variant="five-card", best_of=3)
    await club.play()
    await club.press(club.ann, club.last(), "Next game")
    table = await club.play(until=lambda table: table.game.phase is Phase.PLAY)
    panel = club.dms(club.people[table.awaited[0]])[-1]
    card = cards_offered(panel)[0]
    return {"game": table.id, "seat": table.awaited[0], "card": card, "button": buttons(panel)[card]}


async def test_save_this_release(club):
    folder = FIXTURES / f"v{len(RELEASES) + 1}"
    folder.mkdir()
    facts = {"guild": club.guild.id, "channel": club.channel.id, "people": [one.id for one in club.people]}
    facts["records"] = await save_records(club, folder)
    await use_the_open_club(club)
    await use_the_club(club)
    square = (await club.do(club.cy, "solitaire")).response
    await tap(club.cy, square)
    facts |= {"live": await leave_a_match_in_play(club), "solitaire": str(next_card(square))}
    # The simulator starts its clock and its ids afresh, so whoever opens the file must first catch up.
    facts["saved_at"] = club.env.now().timestamp()
    await club.restart()
    with closing(sqlite3.connect(club.settings.database)) as live:
        live.execute("VACUUM INTO ?", (str(folder / "cribbage.db"),))
    save(folder, "facts", facts | surface(club.bot))
    save(folder, "seen", await seen(club))
    assert len(saved(folder, "seen")["boards"]["rating"]) == len(club.people)
