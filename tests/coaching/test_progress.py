import json
import shutil
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest

from bot.ai import Level, review_all
from bot.coaching.model import DrillKind
from bot.coaching.progress import Private
from bot.coaching.questions import NoMistakes
from bot.coaching.reviewer import DELAY_SECONDS
from bot.runtime.errors import Refused
from bot.runtime.worker import WorkerLost
from bot.tables import seating
from tests.coaching.conftest import at_once
from tests.harness.league import GUILD

TABLES = ("reviews", "mistakes", "drills", "progress_shares")
RELEASE = Path(__file__).parents[1] / "fixtures" / "v1"


async def short_game(league, *players, **options):
    """Two hands, which the last player then resigns."""
    loser = [player for player in players if isinstance(player, int)][-1]
    options.setdefault("then", lambda table: seating.resign(table, loser))
    return await league.game(*players, stop=lambda game: game.deal == 3, **options)


async def execute(league, sql):
    async with league.services.db.transaction() as tx:
        await tx.execute(sql)


async def test_the_page_equals_a_recount_from_the_reviews(league):
    tables = [await league.game(1, 2, target=61)]
    assert await league.services.coaching.work() == DELAY_SECONDS
    tables.append(await short_game(league, 2, 1))
    await league.restart()
    await league.work()
    assert (len(await league.rows("reviews")), await league.rows("reviews_due")) == (4, [])
    page = await league.progress.page(1, 1, GUILD, 0)
    reviews = [review_all(table.game)[table.seat_of(1)] for table in tables]
    choices = [choice for review in reviews for choice in review.choices]
    for loss, pegging in ((page.recent.discards, False), (page.recent.pegging, True)):
        costs = [choice.chance_lost for choice in choices if bool(choice.view.starter) == pegging]
        assert loss == pytest.approx(sum(costs) / len(costs))
    assert page.luck == pytest.approx((sum(review.luck for review in reviews), 2, 1))
    assert [point.until for point in page.trend] == [table.ended_at for table in tables]
    assert page.habit.times > 1

    await league.services.standings.boards.end_season(GUILD, 1)
    assert (await league.progress.page(1, 1, GUILD, 0)).luck == (0, 0, 2)
    assert (await league.progress.page(1, 1, GUILD, 1)).luck == page.luck
    assert (await league.progress.page(1, 1, 0, 0)).luck.games == 2


async def test_the_record_is_kept_by_level_for_games_against_computers_alone(league):
    league.services.workers.run = mock.AsyncMock(side_effect=WorkerLost)
    easy = [await league.game(1, Level.EASY, target=61) for _ in range(3)]
    await short_game(league, 1, Level.EXPERT)
    await league.game(1, 2, Level.MEDIUM, target=61)
    wins = sum(table.result.winner == 0 for table in easy)
    page = await league.progress.page(1, 1, GUILD, 0)
    assert page.computers == {Level.EASY: (wins, 3 - wins), Level.EXPERT: (0, 1)}
    assert page.unreviewed == 5


async def test_only_its_owner_opens_the_page_unless_it_is_shared_with_that_server(league):
    await league.progress.share(1, GUILD, True)
    assert (await league.progress.page(1, 2, GUILD, 0)).shared
    for elsewhere in (GUILD + 1, 0):
        with pytest.raises(Private):
            await league.progress.page(1, 2, elsewhere, 0)
    await league.progress.share(1, GUILD, False)
    with pytest.raises(Private):
        await league.progress.page(1, 2, GUILD, 0)


async def test_games_from_before_there_were_reviews_wait_until_a_player_needs_them(league):
    for players in ((1, 2), (1, 2), (3, 4)):
        await short_game(league, *players)
    await execute(league, "DELETE FROM reviews_due")
    await league.work()
    assert await league.rows("reviews") == []
    page = await league.progress.page(1, 1, GUILD, 0)
    assert (page.recent.games, page.unreviewed) == (1, 1)
    await league.work()
    assert sorted(row["user_id"] for row in await league.rows("reviews")) == [1, 1, 2, 2]


async def test_a_sealed_game_is_kept_from_the_coach_until_it_is_unsealed(league):
    live = await league.game(1, Level.EXPERT, stop=lambda game: game.deal)
    with pytest.raises(Refused, match="no hints"):
        await league.services.coaching.coach.hint(replace(live, sealed=True), 1)
    table = await short_game(league, 3, Level.EXPERT)
    with pytest.raises(Refused, match="yet to play"):
        await league.services.coaching.reviews.open(replace(table, sealed=True), 3)
    await execute(league, "UPDATE games SET sealed = 1")
    await league.work()
    page = await league.progress.page(3, 3, GUILD, 0)
    assert (page.recent, page.unreviewed, page.computers, page.luck.games) == (None, 0, {}, 0)
    with pytest.raises(NoMistakes):
        await league.drills.ask(3, DrillKind.MISTAKES)
    await execute(league, "UPDATE games SET sealed = 0")
    await league.work()
    assert [row["user_id"] for row in await league.rows("reviews")] == [3]


async def test_moves_that_the_computer_made_are_not_held_against_a_player(league):
    def covered(table):
        return seating.resign(table.with_seat(0, replace(table.seat(0), covered=1)), 2)

    await short_game(league, 1, 2, then=covered)
    page = await league.progress.page(1, 1, GUILD, 0)
    assert (page.recent, page.mistakes, page.unreviewed) == (None, 0, 0)
    assert (await league.progress.page(2, 2, GUILD, 0)).recent.games == 1


async def test_a_damaged_game_or_a_lost_worker_holds_up_no_other_review(league):
    damaged, lost, _ = [await short_game(league, 1, 2) for _ in range(3)]
    await execute(league, f"INSERT INTO moves VALUES ({damaged.id}, 9999, 'x')")

    async def run(function, game):
        if game == lost.game:
            raise WorkerLost
        return function(game)

    league.services.workers.run_in_background = run
    await league.work()
    await league.work()
    assert await league.rows("reviews_due") == []
    assert (await league.progress.page(1, 1, GUILD, 0)).recent.games == 2


async def test_forgetting_erases_it_all_even_during_a_review(league):
    person = 1234567890123456789
    await league.game(person, 2, target=61)
    for kind in DrillKind:
        await league.drills.ask(person, kind)
    await league.progress.share(person, GUILD, True)
    assert all([await league.rows(table) for table in TABLES])
    await short_game(league, person, 2)

    async def forgetting(function, game):
        league.services.workers.run_in_background = at_once
        await league.services.privacy.forget(person)
        return function(game)

    league.now += 3600
    league.services.workers.run_in_background = forgetting
    await league.services.coaching._reviewer.review_next()
    assert {row["user_id"] for table in TABLES for row in await league.rows(table)} == {2}
    assert len(await league.rows("reviews")) == 2
    assert not any(person.to_bytes(8) in file.read_bytes() for file in league.path.parent.iterdir())


async def test_erasing_a_server_takes_its_reviews_and_the_questions_from_them(league):
    await league.game(1, 2, target=61)
    await league.drills.ask(1, DrillKind.MISTAKES)
    await league.progress.share(1, GUILD, True)
    await league.services.privacy.leave(GUILD)
    await league.services.privacy.erase(GUILD)
    assert not any([await league.rows(table) for table in ("reviews", "mistakes", "progress_shares")])
    with pytest.raises(NoMistakes):
        await league.drills.ask(1, DrillKind.MISTAKES)


async def test_the_games_of_the_first_release_are_reviewed_when_first_needed(league, tmp_path):
    facts = json.loads((RELEASE / "facts.json").read_text(encoding="utf-8"))
    await league.services.close()
    await league.open(Path(shutil.copy(RELEASE / "cribbage.db", tmp_path / "old.db")))
    await league.work()
    assert await league.rows("reviews") == []
    ann = facts["people"][0]
    assert (await league.drills.ask(ann, DrillKind.MISTAKES)).question.view.legal
    await league.work()
    page = await league.progress.page(ann, ann, facts["guild"], 0)
    assert page.unreviewed == 0
    assert page.recent.games == page.luck.games >= len(facts["records"])
