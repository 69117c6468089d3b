"""No person or server can use up what everyone shares."""

import asyncio

import pytest

from bot.rules import Phase
from bot.runtime.errors import Refused
from bot.runtime.limits import Limits, Throttle
from tests.harness.club import buttons, told

SERVER, OTHER_SERVER = 100, 200


def use_up(throttle, discord_id):
    """Time then stands still for the throttle."""
    throttle._now = lambda: 0
    while not throttle.charge(discord_id):
        pass


async def test_whoever_sends_many_questions_at_once_keeps_others_waiting_for_one():
    questions, worker, answered = Limits(lambda: 0).questions, asyncio.Lock(), []

    async def ask(user_id, guild_id):
        async with questions.turn(user_id, guild_id), worker:
            await asyncio.sleep(0)
            answered.append(user_id)

    crowd = [ask(user_id, SERVER) for user_id in (*[1] * 20, 2, 3, 4, 5)]
    await asyncio.gather(*crowd, ask(6, OTHER_SERVER), ask(7, None))
    assert answered[:4] == [1, 6, 7, 2]


async def test_a_server_of_many_people_has_a_limit_of_its_own():
    questions = Limits(lambda: 0).questions
    for user_id in range(1000, 1600):
        async with questions.turn(user_id, SERVER):
            pass
    with pytest.raises(Refused, match="This server has had a lot of questions for the coach"):
        await questions.turn(1, SERVER).__aenter__()
    async with questions.turn(1, OTHER_SERVER):
        pass


async def test_past_their_questions_and_files_a_person_is_told_how_long_to_wait(club):
    await club.start(hints=True)
    use_up(club.services.limits.questions._people, club.ann.id)
    refusal = "That is a lot of questions for the coach at once. Wait 3 s and try again."
    assert told(await club.do(club.ann, "advise", cards="5h 5c jd qs 2c 9h")) == refusal
    assert (await club.press(club.ann, club.dms(club.ann)[-1], "Hint")).response.content == refusal
    await club.resign(club.bob)
    use_up(club.services.limits.downloads._people, club.ann.id)
    assert "a lot of requests for files" in told(await club.do(club.ann, "export"))
    assert "The record of game 1" in told(await club.do(club.bob, "export"))
    club.services.limits.downloads._people._now = lambda: 5
    assert "The record of game 1" in told(await club.do(club.ann, "export"))


async def test_a_server_that_floods_is_slowed_and_its_people_can_still_play_by_dm(club):
    gate = club.bot.router.gate
    use_up(gate._servers, club.guild.id)
    assert "This server is sending me too many requests" in told(await club.do(club.ann, "help"))
    assert "Play" in buttons((await club.ann.user.slash("cribbage help")).response)


async def test_moves_do_not_count_against_their_server(club):
    await club.start()
    club.bot.router.gate._servers = Throttle(lambda: 0, burst=4, seconds_each=1)
    table = await club.play(way="slash", until=lambda table: len(table.game.log) > 8)
    assert table.game.phase is Phase.PLAY


async def test_suggestions_stop_for_whoever_floods_them(club):
    await club.start()
    suggestions = club.bot.router.gate._suggestions
    use_up(suggestions, club.ann.id)
    assert not await club.ann.autocomplete(club.channel, "cribbage discard", "cards", "")
    assert await club.bob.autocomplete(club.channel, "cribbage discard", "cards", "")


async def test_a_server_that_has_sent_too_many_files_can_still_type_its_cards(club):
    drafts = club.services.club.drafts
    use_up(drafts._readings, club.guild.id)
    with pytest.raises(Refused, match="a lot of files"):
        await drafts.begin(club.guild.id, club.ann.id, b"Name,GP,Won,Spread\nAnn,13,6,44")
    assert (await drafts.begin(club.guild.id, club.ann.id, "Ann 13/6 +44")).reading.lines
