"""Reports of an event's games from real boards."""

import pytest

from bot.rules import Rules
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.tables.setup import Pace
from tests.harness.league import GUILD, people


async def test_a_report_is_held_to_its_events_rules_replaces_the_last_and_never_lapses(hall):
    night = await hall.begin("night", [1, 2], rules=Rules(target=61, skunk_lines=False))
    reporting = hall.events.reporting
    with pytest.raises(Refused, match="game to 61"):
        await reporting.submit(GUILD, people(1, 2), (121, 99))
    first, second = [(await reporting.submit(GUILD, people(2, 1), (score, 61))).report for score in (50, 20)]
    await hall.settle(3 * DAY)
    with pytest.raises(Refused, match="no longer waiting"):
        await reporting.confirm(GUILD, first.id, *people(1))
    result = (await reporting.confirm(GUILD, second.id, *people(1))).result
    assert (result.event, sorted(result.scores), result.skunks) == ((night, 1), [20, 61], (0, 0))


@pytest.mark.parametrize("seat", range(4))
async def test_in_pairs_any_of_the_four_can_report_and_the_right_side_wins(hall, seat):
    cup = await hall.begin("knockout", [1, 2, 3, 4], rules=Rules(4, partners=True))
    event = await hall.get(cup)
    seated = [one.user_id for one in event.seated(event.fixture(1))]
    report = (await hall.events.reporting.report(cup, 1, seated[seat], (121, 100))).report
    await hall.events.reporting.confirm(GUILD, report.id, *people(seated[seat - 1]))
    await hall.settle()
    winners = {seated[seat], seated[seat - 2]}
    assert {user_id for user_id, entry in (await hall.entries()).items() if entry.wins} == winners
    assert await hall.champion(cup) in winners


async def test_a_disputed_score_waits_for_the_organiser_past_a_relaxed_deadline(hall):
    cup, reporting = await hall.begin("knockout", [1, 2], pace=Pace.RELAXED), hall.events.reporting
    await reporting.report(cup, 1, 1, (121, 80))
    await hall.settle(6 * DAY)
    await reporting.report(cup, 1, 2, (121, 120))
    with pytest.raises(Refused, match="disputed"):
        await hall.events.service.claim_absent(cup, 2, 1)
    await hall.settle(30 * DAY)
    fixture = await hall.current(cup, 1)
    assert (fixture.for_organiser, fixture.report.claims) == (True, ((121, 80), (120, 121)))
    await hall.win(cup, 1, 80)
    assert await hall.champion(cup) == 1
    assert await hall.services.db.fetch("SELECT 1 FROM reports") == []


async def test_a_report_from_before_the_pairing_is_not_counted_beside_the_organisers_entry(hall):
    report = (await hall.events.reporting.submit(GUILD, people(1, 2), (121, 100))).report
    await hall.win(await hall.begin("night", [1, 2]), 1)
    with pytest.raises(Refused, match="has since entered"):
        await hall.events.reporting.confirm(GUILD, report.id, *people(2))
