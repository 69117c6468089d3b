import random
import sqlite3
from contextlib import closing

from bot.rules import Ending
from tests.daily.flows.playing import DAY, play_daily, posts, score_on, set_daily, tap, throw
from tests.harness.club import text, told


def dump(club):
    with closing(sqlite3.connect(club.settings.database)) as connection:
        return "\n".join(connection.iterdump())


async def forget(club, person):
    await club.press(person, (await club.do(person, "forget-me")).response, "Erase my data")
    await club.env.advance_time(1)


async def test_forgetting_leaves_no_trace_keeps_the_opponents_win_and_gives_no_second_try(club):
    gone = club.member("Zebedee")
    await set_daily(club, club.admin(), channel=club.channel)
    await play_daily(club, gone)
    await tap(gone, (await club.do(gone, "solitaire")).response)
    await club.start([club.ann, gone])
    await club.press(gone, (await club.do(gone, "forget-me")).response, "Cancel")
    assert "Zebedee" in dump(club)
    await forget(club, gone)
    assert "Ann · **1**–0" in text((await club.do(club.ann, "leaderboard", board="wins")).response)
    assert "Zebedee" not in text(posts(club)[0])
    assert "can't play them again" in told(await club.do(gone, "daily"))
    for trace in ("Zebedee", str(gone.id), str(gone.user.dm_channel.id)):
        assert trace not in dump(club)
    await club.env.advance_time(DAY)
    assert 'INSERT INTO "spent_attempts"' not in dump(club)
    assert "card 1 of 16" in told(await club.do(gone, "daily"))


async def test_the_others_finish_a_game_that_a_forgotten_player_was_in(club):
    gone = club.member("Zebedee")
    await club.start([club.ann, club.bob, gone], target=61)
    await forget(club, gone)
    assert (await club.play()).game.result.ending is Ending.PEGGED_OUT
    assert (await club.services.standings.boards.rating_changes(1)).keys() == {0, 1}
    assert "Zebedee" not in dump(club)
    assert str(gone.id) not in dump(club)


async def test_a_server_that_removes_the_bot_is_closed_at_once_and_erased_after_thirty_days(club):
    other = club.env.create_guild("Elsewhere")
    there = other.create_text_channel("general")
    await play_daily(club, club.member("Zed", other), there)
    await set_daily(club, club.admin(), channel=club.channel)
    await play_daily(club, club.ann)
    await club.start()
    club.env.backend.remove_guild(club.guild.id)
    await club.env.advance_time(29 * DAY)
    assert (await club.table()).game.result.ending is Ending.STOPPED
    assert str(club.guild.id) in dump(club)
    await club.env.advance_time(DAY + 1)
    for trace in (str(club.guild.id), str(club.ann.id), "'Ann'"):
        assert trace not in dump(club)
    assert "'Zed'" in dump(club)


async def test_a_removal_while_the_bot_is_down_is_noticed_and_an_outage_is_not_one(club, monkeypatch):
    await club.start()
    monkeypatch.setattr("bot.app.CribbageBot.get_guild", lambda *_: None)
    await club.restart()
    assert (await club.table()).open
    club.env.inject_error("GET", "/guilds/*", status=404, code=10004)
    await club.restart()
    assert not (await club.table()).open
    assert (await club.services.privacy.left_servers()).keys() == {club.guild.id}
    monkeypatch.delattr("bot.app.CribbageBot.get_guild")
    await club.restart()
    assert await club.services.privacy.left_servers() == {}


async def test_an_erased_name_is_in_no_byte_of_the_database_or_its_log(club):
    gone, database = club.member("Zebedee"), club.settings.database
    await club.do(gone, "daily")
    await club.start([club.ann, gone])
    await forget(club, gone)
    files = list(database.parent.glob(f"{database.name}*"))
    assert len(files) > 1
    assert [file.name for file in files if b"Zebedee" in file.read_bytes()] == []


async def test_an_old_confirmation_erases_nothing_and_ends_no_season(club):
    admin = club.admin()
    await club.do(admin, "daily")
    questions = {
        "Erase my data": (await club.do(admin, "forget-me")).response,
        "Start season 2": (await admin.slash(club.channel, "cribbage-admin reset")).response,
    }
    await club.env.advance_time(3600)
    for label, question in questions.items():
        assert "has expired" in told(await club.press(admin, question, label))
    assert "Steward" in dump(club)
    assert await club.services.standings.boards.season(club.guild.id) == 1


async def test_a_forgotten_winner_stays_the_winner_and_their_throw_stays_in_the_vote(club):
    await set_daily(club, club.admin(), channel=club.channel)
    people = [club.member("Zebedee"), club.member("Yolanda")]
    scores = [
        score_on(await play_daily(club, one, choose=way))
        for one, way in zip(people, (min, random.Random(1).choice), strict=True)
    ]
    assert scores[0] != scores[1]
    gone = people[scores.index(max(scores))]
    await throw(club, gone)
    await club.env.advance_time(DAY)
    await throw(club, gone)
    await forget(club, gone)
    assert f"👑 Former player won yesterday with {max(scores)}" in text(posts(club)[1])
    assert "1 of 1 did" in text(posts(club)[1])
    assert "can't play them again" in told(await club.do(gone, "daily", puzzle="discard"))
    assert str(gone.id) not in dump(club)
    assert gone.name not in dump(club) + text(posts(club)[0])
