from bot.runtime.schedule import Schedule
from tests.daily.flows.playing import (
    DAY,
    finish,
    in_dm,
    play_daily,
    posts,
    set_daily,
    tap,
    throw,
    throw_in_dm,
    todays_puzzle,
)
from tests.screens.collecting import show


async def test_square(club, real):
    panel = (await club.do(club.ann, "daily")).response
    show("square, first card", panel)
    for _ in range(11):
        await tap(club.ann, panel, lambda cells: cells[len(cells) // 3])
    show("square, in play", panel)
    await finish(club.ann, panel)
    await club.env.advance_time(DAY)
    panel = await play_daily(club, club.ann)
    show("square, result", panel)
    show("square, shared", await club.press(club.ann, panel, "Share"))
    review = (await club.press(club.ann, panel, "Review last")).response
    show("square, review", review)
    await club.press(club.ann, review, "Best")
    show("square, best found", review)
    await club.press(club.ann, panel, "Counts")
    show("square, counts", panel)


async def test_discard_and_post(club, real):
    people = [club.member(f"Wilhelmina Montgomery {number}") for number in range(5)]
    await set_daily(club, club.admin(), channel=club.channel)
    show("post, first", posts(club)[0])
    panel = (await club.do(club.ann, "daily", puzzle="discard")).response
    show("discard, question", panel)
    for card in (await todays_puzzle(club)).tempting.cards:
        await club.press(club.ann, panel, str(card))
    show("discard, picked", panel)
    for _ in range(2):
        for number, person in enumerate(people):
            await play_daily(club, person, choose=lambda cells, n=number: cells[n % len(cells)])
            panel = await throw(club, person, 3 * number)
        if len(posts(club)) == 1:
            await club.env.advance_time(DAY)
    show("discard, wrong", panel)
    show("discard, shared", await club.press(person, panel, "Share"))
    show("discard, right", await throw(club, club.bob))
    show("post, full", posts(club)[1])
    await club.env.advance_time(DAY)
    show("post, closed", posts(club)[1])
    show("discard, answer", await club.press(club.cy, posts(club)[1], "Why?"))


async def test_setting_and_servers(club):
    admin = club.admin()
    show("setting", await set_daily(club, admin, channel=club.channel, time="9am", timezone="Seattle"))
    show("setting, which zone", await set_daily(club, admin, timezone="Springfield"))
    await club.services.daily.days.reschedule(club.guild.id, Schedule(club.channel.id, 540, "EST"))
    show("setting, EST", await set_daily(club, admin, square=False))
    for number in range(9):
        club.env.create_guild(f"The Wednesday Night Cribbage Club {number}").add_member(club.ann.user)
    show("servers", await club.press(club.ann, await in_dm(club.ann), "My servers' dailies"))


async def test_open_club(club, real):
    show("open club, first card", await in_dm(club.ann))
    lou = club.loner()
    for _ in range(2):
        await club.env.advance_time(DAY)
        panel = await in_dm(lou)
        await club.env.advance_time(1)
        await finish(lou.user, panel)
        discard = await throw_in_dm(club, lou)
    show("open club, result", panel)
    show("open club, discard", discard)
