"""What the operator reads at the command line."""

import asyncio
import json
import re
from datetime import date

import pytest

from bot.cli.stats import describe_use
from tests.daily.flows.playing import play_daily
from tests.finding.strangers import DAY, HOUR, MINUTE, discard, dm_with, find, home, meet, resign, stranger
from tests.harness.club import buttons


@pytest.fixture
def operator(club, command):
    club.homes = {}
    return lambda *words: asyncio.to_thread(command, *words)


async def test_a_report_has_what_it_takes_to_judge_it_and_can_be_closed(club, operator, tmp_path):
    eve, fay = stranger(club, "Eve"), stranger(club, "Fay\x1b[2J")
    assert await operator("reports") == (0, "There are no open reports.\n")
    asked = (await club.press(eve, await meet(club, eve, fay), "Report player")).response
    await club.press(eve, asked, next(label for label in buttons(asked) if "purpose" in label))
    await operator("ban", fay.id)
    _, listed = await operator("reports")
    assert listed.startswith("Report 1: losing on purpose (2026-01-01")
    assert re.search(rf'About: "Fay.*", id {fay.id} \(banned\)', listed)
    assert f'"Eve", id {eve.id}, who has made 1 report' in listed
    assert "1 game in the open club: won 0, resigned 1, ran out of time in 0" in listed
    assert "had 0 and resigned" in listed
    assert "\x1b" not in listed
    (tmp_path / "game.json").write_text((await operator("reports", "--record", 1))[1])
    assert json.loads((await operator("replay", "--json", "game.json"))[1])["verified"]
    status, refusal = await operator("reports", "--close", 1, 2)
    assert (status, "no report 2, so nothing has changed" in refusal) == (1, True)
    _, closed = await operator("reports", "--close", "#1")
    assert re.match(rf"Report 1 is closed: losing on purpose, about .*{fay.id}.*\n.*reports --all", closed)
    assert await operator("reports") == (0, "There are no open reports.\n")
    await club.press(fay, (await club.do(fay, "forget-me", home(club, fay))).response, "Erase my data")
    _, listed = await operator("reports", "--all")
    assert "About: someone who has since been erased" in listed
    assert "Fay" not in listed


async def test_closing_the_wrong_report_loses_nothing_and_a_new_reason_reopens_it(club, operator):
    eve, fay = stranger(club, "Eve"), stranger(club, "Fay")
    result = await meet(club, eve, fay)

    async def report(person, message, reason):
        await club.press(person, (await club.press(person, message, "Report player")).response, reason)

    async def listed(*options):
        return re.findall(r"(?m)^Report (\d): (\w+)", (await operator("reports", *options))[1])

    await report(eve, result, "Stalling")
    await report(fay, dm_with(club, fay, "Report player"), "Stalling")
    await operator("reports", "--close", 1)
    await report(eve, result, "Stalling")
    assert (await listed(), len(await listed("--all"))) == ([("2", "stalling")], 2)
    await report(eve, result, "Offensive name")
    assert await listed() == [("1", "offensive"), ("2", "stalling")]


async def test_stats_count_by_day_and_week_and_name_nobody(club, operator):
    eve, fay = stranger(club, "Eve"), stranger(club, "Fay")
    await club.start()
    await club.resign(club.bob)
    await play_daily(club, club.cy)
    await club.env.advance_time(DAY)
    await find(club, eve)
    await club.env.advance_time(3 * HOUR)
    await find(club, fay)
    await discard(club, fay)
    await resign(club, fay)
    await find(club, club.ann, "live")
    await club.env.advance_time(31 * MINUTE)
    await club.start()
    await club.resign(club.bob)
    printed = await describe_use(club.services.db, date(2026, 1, 5))
    rows = [" ".join(line.split()) for line in printed.splitlines()]
    assert rows[0].startswith("Now: 1 server with records, 0 games in play, 3 in the open club, 0 searching")
    assert "2026-01-01 1 3 1 1 0 0 - -" in rows
    assert "2026-01-02 1 4 2 0 3 2 - 3.0 h" in rows
    assert "2025-12-29 1 5 3 1 3 2 - 3.0 h" in rows
    assert rows.count("2026-01-05 0 0 0 0 0 0 - -") == 2
    assert not re.search(r"Ann|Eve|Peg|\d{9}", printed)
    assert (await operator("stats"))[0] == 0
