"""What the home screen leads with."""

from tests.daily.flows.playing import DAY, in_dm, throw_any, throw_in_dm
from tests.harness.club import buttons, text
from tests.home.test_home import DOORS, opened


def leading(panel):
    labels = list(buttons(panel))
    return labels[: labels.index(DOORS[0])]


async def test_turns_lead_and_the_most_pressing_comes_first(club):
    await club.start(pace="relaxed")
    await club.do(club.cy, "start", opponent=club.ann)
    await club.start([club.ann, club.dee], club.guild.create_text_channel("other"))
    panel = await in_dm(club.ann, "help")
    assert leading(panel) == ["Game 3", "Game 1", "Square", "Discard"]
    assert "1 more in **My games**" in text(panel)
    assert leading(await opened(club, club.cy)) == ["Square", "Discard"]


async def test_the_dailies_are_this_servers_or_ones_own_and_a_streak_ends_with_a_missed_day(club):
    for _ in range(2):
        await club.env.advance_time(DAY)
        panel = (await club.press(club.ann, await opened(club, club.ann), "Discard")).response
        await throw_any(club, club.ann, panel)
    panel = await in_dm(club.ann, "help")
    assert (leading(panel), club.guild.name in text(panel)) == (["Square"], True)
    assert "Discard: done · 🔥 2-day streak" in text(panel)
    await club.env.advance_time(DAY)
    assert "Discard: to play · 🔥 2-day streak" in text(await opened(club, club.ann))
    await club.env.advance_time(DAY)
    assert "streak" not in text(await opened(club, club.ann))


async def test_with_nothing_waiting_there_is_one_next_thing(club):
    await club.admin().slash(club.channel, "cribbage-admin daily", square=False, discard=False)
    panel = await opened(club, club.ann)
    assert leading(panel) == ["Guided game"]
    lesson = (await club.press(club.ann, panel, "Guided game")).response
    await club.press(club.ann, lesson, next(iter(buttons(lesson))))
    assert leading(await opened(club, club.ann)) == ["Carry on"]
    await club.do(club.bob, "start", computer="easy")
    await club.resign(club.bob)
    await opened(club, club.bob, "Play easy")
    assert ((await club.table()).id, (await club.table()).seats[1].level) == (2, "easy")


async def test_a_search_that_stands_leads_to_its_panel(club):
    panel = (await club.do(club.ann, "find", pace="relaxed")).response
    await club.press(club.ann, panel, "Confirm")
    panel = await opened(club, club.ann)
    assert (leading(panel)[0], "a **relaxed** game" in text(panel)) == ("My search", True)
    await club.press(club.ann, panel, "My search")
    assert "Stop looking" in buttons(panel)


async def test_the_guided_game_leads_the_dailies_until_someone_has_played_something(club):
    lou, kit = club.loner(), club.loner("Kit")
    offer = "Guided game"
    for _ in range(2):
        panel = await in_dm(lou, "help")
        assert leading(panel) == [offer, "Square", "Discard"]
        lesson = (await club.press(lou, panel, offer)).response
    await club.press(lou, lesson, "Deal")
    assert leading(await in_dm(lou, "help"))[0] == "Carry on"
    await throw_in_dm(club, kit)
    assert leading(await in_dm(kit, "help")) == ["Square"]
