import csv
import io

from bot.standings import entries
from db import players
from db.standings import listings
from tests.daily.flows.playing import DAY, play_daily, score_on
from tests.harness.club import buttons, text, told


async def resigned_game(club, winner, loser):
    await club.start([winner, loser])
    await club.resign(loser)
    assert not (await club.table()).open


async def board(club, person, name, **options):
    return (await club.do(person, "leaderboard", board=name, **options)).response


async def test_a_finished_game_reaches_the_boards_and_the_stats(club):
    assert "No rated game" in text(await board(club, club.ann, "rating"))
    assert "No table games yet" in text((await club.do(club.ann, "stats")).response)
    await club.start(target=61, counting="manual")
    table = await club.play()
    winner, loser = club.people[:2][:: -1 if table.game.result.winner else 1]
    assert f"1` {winner.name} · **1509?**\n-# 1 game against 1 opponent" in text(
        await board(club, loser, "rating")
    )
    assert f"2` {loser.name} · **0**–1" in text(await board(club, loser, "wins"))
    stats = (await club.do(loser, "stats", user=winner)).response
    assert "**1** won, 0 lost" in text(stats)
    assert "Best hand" in text(stats)
    assert club.attachment(stats).startswith(b"\x89PNG")
    copy = told(await club.press(club.cy, stats, "Head to head"))
    assert copy.startswith(f"### {winner.name}")
    assert f"**1** won, 0 lost against {loser.name}" in copy
    await club.press(loser, stats, "Averages")
    for said in (" dealer", " pone", "Crib:", "right of"):
        assert said in text(stats)


async def test_pages_keep_the_readers_row_and_another_reader_gets_a_private_copy(club):
    listing = listings.Listing(club.guild.id, entries.Board.WINS, 1)
    async with club.services.db.transaction() as tx:
        for wins, user_id in enumerate([club.ann.id, *range(1, 24), club.bob.id]):
            await players.save_account(tx, club.guild.id, user_id, "@everyone *_`" + "W" * 19)
            await entries.put_for_account(tx, listing, entries.WinsAndLosses(wins), user_id)
    page = await board(club, club.ann, "wins")
    assert "@everyone" not in text(page)
    for number in (1, 2):
        assert f"Page {number} of 3" in text(page)
        assert "`25`" in text(page)
        assert "you" not in text(page).lower()
        await club.press(club.ann, page, "Next ›")
    assert "Next ›" not in buttons(page)
    copy = told(await club.press(club.bob, page, "‹ Previous"))
    assert "**24**–0 ◄ you" in copy.splitlines()[1]
    assert "Page 3 of 3" in text(page)
    mine = told(await club.press(club.bob, page, "Find me"))
    assert ("Page 1 of 3" in mine, "◄ you" in mine) == (True, True)


async def test_a_reset_needs_confirming_happens_once_and_keeps_the_old_season(club):
    admin = club.admin()
    await resigned_game(club, club.ann, club.bob)
    first, second = [(await admin.slash(club.channel, "cribbage-admin reset")).response for _ in range(2)]
    assert "Ann" in text(await board(club, admin, "wins"))
    await club.press(admin, first, "Start season 2")
    assert "already ended" in told(await club.press(admin, second, "Start season 2"))
    assert "Ann" not in text(await board(club, admin, "wins"))
    assert "Ann · **1**–0" in text(await board(club, admin, "wins", season=1))
    for command, said in (("leaderboard", "Ann · **1509?**"), ("stats", "**1** won")):
        message = (await club.do(club.ann, command)).response
        assert "season 2" in text(message)
        await club.press(club.ann, message, "Season 1")
        assert ("season 1" in text(message), said in text(message)) == (True, True)
    assert "This is season 2" in told(await club.do(admin, "leaderboard", season=3))


async def test_the_export_has_every_result_and_no_formula(club):
    admin, sly = club.admin(), club.member("=1+1;@A1")
    assert "nothing to export" in told(await admin.slash(club.channel, "cribbage-admin export"))
    await resigned_game(club, sly, club.bob)
    score = score_on(await play_daily(club, sly))
    result = await admin.slash(club.channel, "cribbage-admin export")
    assert all(message.ephemeral for message in (result.response, *result.followups))
    games, dailies = (
        list(csv.DictReader(io.StringIO(club.attachment(message).decode("utf-8-sig"))))
        for message in (result.response, *result.followups)
    )
    assert [(row["name"], row["verdict"]) for row in games] == [("Bob", "loss"), ("'=1+1,@A1", "win")]
    assert [(row["user_id"], row["date"], row["score"]) for row in dailies] == [
        (f"id:{sly.id}", "2026-01-01", str(score))
    ]


async def test_a_reader_in_a_tie_that_spans_pages_is_not_shown_below_worse_rows(club):
    listing = listings.Listing(club.guild.id, entries.Board.WINS, 1)
    async with club.services.db.transaction() as tx:
        for number in range(13):
            await entries.put_for_account(
                tx, listing, entries.WinsAndLosses(5 if number < 12 else 1), club.ann.id + number
            )
    page = await board(club, club.ann, "wins")
    await club.press(club.ann, page, "Next ›")
    assert [int(line.split("`")[1]) for line in text(page).splitlines() if line[0] == "`"] == [1, 1, 1, 1, 13]


async def test_a_closed_days_scores_can_be_opened_and_outlive_an_erasure(club):
    score = score_on(await play_daily(club, club.bob))
    await club.env.advance_time(DAY)
    await club.services.privacy.forget(club.bob.id)
    page = await board(club, club.ann, "daily")
    await club.press(club.ann, page, "Earlier day")
    for said in ("Thu 1 Jan", f"Former player · **{score}**", "It closed"):
        assert said in text(page)
    await club.press(club.ann, page, "Later day")
    assert "Fri 2 Jan" in text(page)


async def test_every_board_and_a_variants_ratings_are_reached_by_taps(club):
    listing = listings.Listing(club.guild.id, entries.Board.RATING.in_pool("lowball"), 1)
    async with club.services.db.transaction() as tx:
        await entries.put_for_account(tx, listing, entries.Rating(1612, 12, 3), club.bob.id)
    page, titles = await board(club, club.ann, "rating"), set()
    for label in (*map(str.title, entries.Board), "Lowball"):
        await club.press(club.ann, page, "More…")
        await club.press(club.ann, page, label)
        titles.add(text(page).splitlines()[0])
    assert len(titles) == len(entries.Board) + 1
    assert "**1612**\n-# 12 games against 3 opponents" in text(page)


async def test_any_use_of_the_bot_brings_a_new_name_to_the_boards(club):
    await resigned_game(club, club.ann, club.bob)
    club.env.backend.get_member(club.guild.id, club.ann.id).nick = "Annie"
    await club.do(club.ann, "help")
    assert "Annie · **1**" in text(await board(club, club.bob, "wins"))


async def test_stats_in_the_bots_dm_are_ones_own_private_games(club):
    await resigned_game(club, club.ann, club.bob)
    dm = club.ann.user
    said = told(await dm.slash("cribbage stats"))
    assert ("private games" in said, "won" in said) == (True, False)
    assert "private" in told(await dm.slash("cribbage stats", user=club.bob.user))
