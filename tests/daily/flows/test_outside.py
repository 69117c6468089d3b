"""The daily in the bot's DM."""

import pytest

from tests.daily.flows.playing import finish, todays_puzzle
from tests.harness.club import buttons, text, told


@pytest.mark.parametrize("few_servers", [True, False])
async def test_the_dm_offers_the_servers_that_a_person_is_still_in(club, monkeypatch, few_servers):
    await club.restart(open_club=False)
    user = club.ann.user
    left, unplayed, _ = (club.env.create_guild(name) for name in ("Left", "Unplayed", "Foreign"))
    unplayed.add_member(user)
    await club.do(left.add_member(user), "daily", left.create_text_channel("general"))
    await club.do(club.ann, "daily")
    old = (await user.slash("cribbage daily")).response
    club.env.backend.remove_member(left.id, user.id)
    if not few_servers:
        monkeypatch.setattr("cogs.daily._opening.MOST_SERVERS", 3)
    offer = (await user.slash("cribbage daily")).response
    assert list(buttons(offer)) == [club.guild.name, *["Unplayed"] * few_servers]
    assert "no longer both in" in told(await user.click(old, label="Left"))


async def test_a_daily_played_in_the_dm_is_the_one_try_in_that_server(club):
    user = club.ann.user
    offer = (
        await user.click((await user.slash("cribbage daily")).response, label="My servers' dailies")
    ).response
    panel = (await user.click(offer, label=club.guild.name)).response
    score = await finish(user, panel)
    assert list(buttons(panel)) == ["Counts", "Daily discard", "Remind me"]
    assert f"Ann · **{score}**" in text((await club.do(club.bob, "leaderboard", board="daily")).response)
    panel = (await user.click(panel, label="Daily discard")).response
    for label in (*map(str, (await todays_puzzle(club)).best.cards), "Confirm"):
        await club.press(club.ann, panel, label)
    assert "Right!" in told(await club.do(club.ann, "daily", puzzle="discard"))
    assert list(buttons((await user.slash("cribbage daily")).response)) == ["Open club", club.guild.name]


async def test_one_person_cannot_spend_the_bots_calls_on_lists_of_servers(club):
    await club.restart(open_club=False)
    answers = [told(await club.ann.user.slash("cribbage daily")) for _ in range(6)]
    assert ["Try again in" in answer for answer in answers] == [False] * 5 + [True]
