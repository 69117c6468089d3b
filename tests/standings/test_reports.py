import asyncio

import pytest

from bot.runtime.errors import Refused
from bot.standings import reports
from bot.standings.entries import WinsAndLosses
from bot.standings.reports import ReportClosed, ReportState
from tests.harness.league import GUILD, people

ANN, BOB, CY, DEE = people(1, 2, 3, 4)


@pytest.fixture
def desk(league):
    return league.services.events.reporting


async def test_a_report_counts_once_when_an_opponent_confirms_it(league, desk):
    first = await league.resigned(5, 6)
    report = (await desk.submit(GUILD, [ANN, BOB, CY, DEE], (121, 90))).report
    for someone, why in ((ANN, "other side"), (CY, "other side"), (*people(5), "Only the players")):
        with pytest.raises(Refused, match=why):
            await desk.confirm(GUILD, report.id, someone)
    with pytest.raises(Refused, match="no longer waiting"):
        await desk.confirm(GUILD + 1, report.id, BOB)
    assert 1 not in await league.entries()
    both = (desk.confirm(GUILD, report.id, one) for one in (BOB, DEE))
    done, twice = await asyncio.gather(*both, return_exceptions=True)
    assert (done.result.game_id, type(twice)) == (first.id + 1, ReportClosed)
    assert (await league.entries())[3] == WinsAndLosses(1, 0, 1)
    assert (await league.resigned(5, 6)).id == first.id + 2
    season = (await league.services.standings.boards.stats(GUILD, 1, 1)).season
    assert (season.reported, season.figures) == ({"win": 1}, {})


@pytest.mark.parametrize(
    "scores",
    [(121, 121), (120, 100), (125, 100), (121, -1), (61, 61), (62, 10), (0, 0), (121, 122), (2**60, 3)],
)
async def test_an_impossible_score_is_refused(desk, scores):
    with pytest.raises(Refused, match="score"):
        await desk.submit(GUILD, [ANN, BOB], scores)


@pytest.mark.parametrize(
    ("scores", "skunked"), [((121, 120), 0), ((61, 121), 1), ((60, 121), 2), ((61, 30), 1)]
)
async def test_the_scores_tell_the_length_of_the_game_and_the_skunk(desk, scores, skunked):
    report = (await desk.submit(GUILD, [ANN, BOB], scores)).report
    result = (await desk.confirm(GUILD, report.id, BOB)).result
    assert (result.winner, max(result.skunks)) == (scores.index(max(scores)), skunked)


async def test_both_sides_reporting_one_game_count_it_once(league, desk):
    await desk.submit(GUILD, [ANN, BOB], (121, 99))
    with pytest.raises(Refused, match="already reported"):
        await desk.submit(GUILD, [ANN, BOB], (121, 99))
    assert (await desk.submit(GUILD, [BOB, ANN], (99, 121))).state is ReportState.CONFIRMED
    with pytest.raises(Refused, match="already counted, as game 1"):
        await desk.submit(GUILD, [BOB, ANN], (99, 121))
    league.now += reports.SAME_GAME_SECONDS + 1
    assert (await desk.submit(GUILD, [BOB, ANN], (99, 121))).like == 1
    assert (await league.entries())[1].wins == 1


async def test_a_report_that_lapses_is_disputed_or_names_an_erased_person_never_counts(league, desk):
    late, wrong, erased = [(await desk.submit(GUILD, [ANN, one], (121, 9))).report for one in (BOB, CY, DEE)]
    assert (await desk.dispute(GUILD, wrong.id, CY)).state is ReportState.DISPUTED
    await league.services.privacy.forget(DEE.id)
    for report in (wrong, erased, late):
        league.now += reports.LAPSE_SECONDS * (report is late)
        with pytest.raises(Refused, match="no longer waiting"):
            await desk.confirm(GUILD, report.id, report.people[1])
    assert (await league.services.standings.reports.lapse_next()).report.id == late.id
    assert await league.services.db.fetch("SELECT 1 FROM report_seats UNION SELECT 1 FROM players") == []


async def test_nobody_can_be_flooded_with_reports(desk):
    for score in range(reports.WAITING_ON_ONE_PERSON):
        await desk.submit(GUILD, [ANN, BOB], (121, score))
    with pytest.raises(Refused, match="still waiting"):
        await desk.submit(GUILD, [ANN, BOB], (121, 100))
    for _ in range(reports.REPORT_BURST - reports.WAITING_ON_ONE_PERSON):
        await desk.dispute(GUILD, (await desk.submit(GUILD, [ANN, CY], (121, 100))).report.id, ANN)
    with pytest.raises(Refused, match="Try again in 10 min"):
        await desk.submit(GUILD, [ANN, CY], (121, 100))


async def test_someone_elses_erasure_leaves_a_private_game_on_a_real_board(league):
    await league.reported(1, 2, guild=0)
    await league.services.privacy.forget(3)
    assert len(await league.services.db.fetch("SELECT 1 FROM results")) == 2
    for user_id in (1, 2):
        await league.services.privacy.forget(user_id)
    assert await league.services.db.fetch("SELECT 1 FROM results") == []
