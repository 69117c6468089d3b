"""Events whose games are played on wood."""

from bot.standings.entries import Board
from tests.harness.club import buttons, text, told


async def wins(club):
    await club.env.advance_time(5)
    board = await club.services.standings.boards.leaderboard(club.guild.id, Board.WINS, 0)
    return {line.user_ids[0]: line.entry.wins for line in board.page.lines}


async def test_a_report_counts_when_the_opponent_confirms_it(club, host):
    await host.begin([club.ann, club.bob], games=2, real_boards=True)
    assert "Game 1 of 2, against Bob" in club.dms(club.ann)[-1].content
    assert "cannot end" in told(await host.report(club.bob, "119-90"))
    await host.report(club.bob, "90 to 121")
    assert "**Ann** 0/0 +0" in text(host.post)

    question = host.dm_with(club.ann, "Confirm")
    assert "they made 90 and you made 121" in question.content
    await club.press(club.ann, question, "Confirm")
    assert "**Ann** 3/1 +31" in text(host.post)

    await club.do(club.ann, "report", opponent=club.bob, my_score=100, their_score=121)
    own = (await host.press(club.bob, "Confirm")).response
    await club.press(club.bob, own, "Confirm")
    assert "**Ann** 3/1 +10" in text(host.post)
    assert await wins(club) == {club.ann.id: 1, club.bob.id: 1}
    assert len(club.messages()) <= 4


async def test_the_organiser_enters_a_guests_game_and_a_volunteer_fills_the_odd_card(club, host):
    await host.create([club.ann, club.bob], games=1, real_boards=True)
    await host.do("add", guest="=Aunt *May*")
    await host.do("start")
    await host.do("result", player=club.bob, score=121, opponent_score=110)
    await host.do("result", guest="=aunt *may*", score=121, opponent_score=60)

    rows = await host.export()
    assert [(row["player"], row["game_points"]) for row in rows] == [
        ("Ann", "0"),
        ("Bob", "2"),
        ("'=Aunt *May*", "3"),
    ]
    assert "🥇 **=Aunt \\*May\\***" in text(club.last())


async def test_a_correction_after_the_end_changes_the_podium_the_boards_and_the_season(club, host):
    await host.begin([club.ann, club.bob], games=1, real_boards=True)
    await host.do("result", player=club.ann, score=121, opponent_score=100)
    podium = club.last()
    assert "🥇 **Ann**" in text(podium)

    ending = club.dms(club.ann)[-1]
    asked = (await host.do("result", game=1, player=club.bob, score=121, opponent_score=100)).response
    assert "The title is taken from Ann" in text(asked)
    await host.tap(asked, "Confirm")
    assert "Corrected. Club night is over. You: 2nd" in text(ending)
    assert "was corrected" in club.dms(club.ann)[-1].content
    assert "🥇 **Bob**" in text(podium)
    assert "Olga entered Ann v Bob as 100–121, which was 121–100" in text(podium)
    assert await wins(club) == {club.ann.id: 0, club.bob.id: 1}
    board = await club.services.standings.boards.leaderboard(club.guild.id, Board.CLUB, 0)
    season = {
        line.user_ids[0]: (line.entry.points, line.entry.titles, line.entry.slams)
        for line in board.page.lines
    }
    assert season == {club.ann.id: (0, 0, 0), club.bob.id: (2, 1, 1)}

    await host.tap((await host.do("result", game=1, void=True)).response, "Confirm")
    assert await wins(club) == {}
    assert not (await club.services.standings.boards.leaderboard(club.guild.id, Board.CLUB, 0)).page.lines


async def test_someone_said_to_be_missing_forfeits_unless_they_answer(club, host):
    await host.begin([club.ann, club.bob], games=2, real_boards=True)

    async def claim():
        await club.press(club.ann, (await host.press(club.ann, "Scorecard")).response, "No-show")

    await claim()
    await club.press(club.bob, host.dm_with(club.bob, "I'm here"), "I'm here")
    await club.env.advance_time(400)
    assert "**Ann** 0/0 +0" in text(host.post)
    await claim()
    await club.env.advance_time(301)
    assert "**Ann** 2/1 +10" in text(host.post)


async def test_pairs_choose_partners_and_both_win_the_title(club, host):
    await host.create([club.ann, club.bob], format="knockout", teams=True, real_boards=True)
    choices = (await host.press(club.cy, "Join")).response
    assert list(buttons(choices)) == ["Ann", "Bob"]
    await club.press(club.cy, choices, "Ann")
    await host.press(club.dee, "Join")
    await host.do("start")

    await host.report(club.dee, "121-77")
    await club.press(club.cy, host.dm_with(club.cy, "Confirm"), "Confirm")
    assert "🥇 **Bob & Dee**" in text(club.last())
    board = await club.services.standings.boards.leaderboard(club.guild.id, Board.CLUB, 0)
    assert {line.user_ids[0] for line in board.page.lines if line.entry.titles} == {club.bob.id, club.dee.id}


async def test_a_loser_gains_nothing_by_not_confirming(club, host):
    await host.begin([club.ann, club.bob], games=2, real_boards=True)
    older = (await host.press(club.bob, "Scorecard")).response
    await host.report(club.ann, "121-80")
    assert "They have reported" in told(await club.press(club.bob, older, "No-show"))
    await club.press(club.bob, host.dm_with(club.bob, "That's wrong"), "That's wrong")
    panel = await host.panel()
    assert "disputed: Ann reports 121–80" in text(panel)
    await host.fill(panel, "Ann", answer="121-80")
    assert "**Ann** 3/1 +41" in text(host.post)


async def test_a_result_for_someone_with_two_games_asks_which_however_long_they_have_played(club, host):
    await host.begin([club.ann, club.bob], games=2, real_boards=True)
    await host.do("result", player=club.ann, score=121, opponent_score=10)
    await club.env.advance_time(1200)
    asked = (await host.do("result", player=club.ann, score=121, opponent_score=100)).response
    assert list(buttons(asked)) == ["2: v Bob (playing)", "1: v Bob (121–10)"]
    await host.tap(asked, "1: v Bob (121–10)")
    assert "Ann: 3/1 +111 → 2/1 +21" in text(asked)
    assert "**Ann** 3/1 +111" in text(host.post)
    await host.tap(asked, "Confirm")
    assert "**Ann** 2/1 +21" in text(host.post)


async def test_guests_find_their_game_on_the_post_and_go_on_to_the_knockout(club, host):
    await host.create([club.ann, club.bob], games=1, real_boards=True)
    for guest in ("May", "Tom"):
        await host.do("add", guest=guest)
    await host.do("start")
    assert told(await host.press(club.cy, "Boards")).splitlines()[1] == "`2` May (deals) v Tom"
    await host.do("result", player=club.ann, score=121, opponent_score=10)
    await host.do("remove", player=club.ann)
    await host.do("result", guest="May", score=121, opponent_score=100)

    await host.create(from_night=1)
    assert "**2 in:** May and Tom" in text(host.post)


async def test_a_finalist_who_was_taken_out_by_accident_is_put_back_and_the_podium_is_withdrawn(club, host):
    await host.begin(club.people[:3], format="knockout", real_boards=True)
    await host.do("result", game=1, score=121, opponent_score=100)
    event = await host.event()
    finalist, champion = map(host.person, event.seated(event.fixture(2)))
    await host.do("remove", player=finalist)
    podium, ending = club.last(), club.dms(champion)[-1]
    assert "You: the champion" in text(ending)

    await host.tap((await host.do("add", player=finalist)).response, "Confirm")
    assert "withdrawn" in text(podium)
    assert "withdrawn" in text(ending)
    await host.do(
        "result", player=finalist, game=len((await host.event()).fixtures), score=121, opponent_score=9
    )
    assert f"🥇 **{finalist.name}**" in text(podium)
    assert "You: the champion" in text(club.dms(finalist)[-1])
