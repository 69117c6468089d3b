"""The rating against the computer, by taps."""

from unittest import mock

import pytest

from bot.runtime.durations import DAY, MINUTE
from bot.tables.setup import Setup
from tests.harness.club import text


def hand(club):
    return club.dms(club.ann)[-1]


async def rating(club):
    return await club.services.tables.computer_ratings.of(club.ann.id)


async def start(club, scores=(120, 100), computer="easy", *, in_dm=False):
    """An ordinary game that has reached these scores. The computer deals."""
    with (
        club.stacked(["5c 5d 5h 5s jc qc", "ah 3h 7s 9s kd qd"], "2d"),
        mock.patch.object(Setup, "opening_scores", return_value=scores),
    ):
        if in_dm:
            await club.ann.user.slash("cribbage start", computer=computer)
        else:
            await club.start([club.ann], computer=computer)


async def test_a_win_says_what_changed_to_its_player_alone_and_the_rating_follows_them(club):
    await start(club)
    assert "A win with a hint or advice will not count, and 1 day with no move is a loss" in text(hand(club))
    await club.play()
    assert "Rating against the computer: **968** (+68)" in text(hand(club))
    assert "Medium is a fair match from 1085: about 4 wins in a row against Easy" in text(hand(club))
    assert "968" not in text(club.last()) + text((await club.do(club.ann, "stats")).response)
    await club.restart()
    await start(club, computer="beginner", in_dm=True)
    await club.play()
    assert "**996** (+28)\n-# **Easy** is a fair match for you now" in text(hand(club))
    assert "computer: **996**, from 2 games" in text((await club.ann.user.slash("cribbage stats")).response)


@pytest.mark.parametrize("help_", ["hint", "advise"])
async def test_a_win_with_help_does_not_count_even_after_a_restart(club, help_):
    await start(club)
    if help_ == "hint":
        await club.press(club.ann, hand(club), "Hint")
    else:
        await club.do(club.ann, "advise", cards="5c 5d 5h 5s jc kc")
    await club.restart()
    await club.play()
    assert "**900** (no change)\n-# You had a hint or advice" in text(hand(club))
    assert await rating(club) == (900, 0)


@pytest.mark.parametrize("way", ["resigning", "a hint and resigning", "walking away", "an admin"])
async def test_a_loss_cannot_be_dodged(club, way):
    await start(club, scores=(40, 100))
    if "hint" in way:
        await club.press(club.ann, hand(club), "Hint")
    if "resigning" in way:
        question = (await club.do(club.ann, "resign")).response
        assert "rated loss" in text(question)
        await club.press(club.ann, question, "Resign")
    elif way == "an admin":
        ended = await club.admin().slash(club.channel, "cribbage-admin end")
        assert "takes it as a loss" in text(ended.response)
    else:
        await club.env.advance_time(DAY + MINUTE)
    assert await rating(club) == (868, 1)
    if way != "an admin":
        assert "**Beginner** suits you best now" in text(hand(club))


async def test_an_admin_can_only_resign_their_own_game_even_when_ahead(club):
    club.ann = club.admin()
    await start(club)
    question = (await club.ann.slash(club.channel, "cribbage-admin end")).response
    assert (await club.table()).open
    await club.press(club.ann, question, "Resign")
    assert await rating(club) == (868, 1)


async def test_forget_me_erases_it_with_a_game_in_play(club):
    await start(club)
    await club.play()
    await start(club)
    await club.press(club.ann, hand(club), "Hint")
    await club.services.privacy.forget(club.ann.id)
    for table in ("computer_ratings", "computer_games"):
        assert not await club.services.db.fetch(f"SELECT * FROM {table}")
