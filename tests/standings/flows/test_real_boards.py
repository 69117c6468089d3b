from bot.standings.reports import LAPSE_SECONDS
from tests.harness.club import buttons, text, told


async def report(club, person, opponent, mine=121, theirs=88, **options):
    return await club.do(person, "report", opponent=opponent, my_score=mine, their_score=theirs, **options)


async def confirmed(club, winner, loser, theirs=88):
    post = (await report(club, winner, loser, theirs=theirs)).response
    await club.press(loser, post, "Confirm")
    return post


async def wins(club):
    return text((await club.do(club.cy, "leaderboard", board="wins")).response)


async def test_a_report_notifies_the_opponent_and_counts_on_confirm_through_a_restart(club):
    post = (await report(club, club.ann, club.bob)).response
    assert f"<@{club.bob.id}>" in post.content
    assert "other side" in told(await club.press(club.ann, post, "Confirm"))
    await club.restart()
    await club.press(club.bob, post, "Confirm")
    for said in ("Game 1", "A skunk!", "Ann 1500 → 1509"):
        assert said in text(post)
    assert not buttons(post)
    await club.restart()
    assert "Ann · **1**–0 · 1 skunk" in await wins(club)


async def test_a_post_closes_when_its_report_lapses_or_the_opponent_reports_the_same(club):
    lapsing, mirrored = [(await report(club, club.ann, one)).response for one in (club.bob, club.dee)]
    assert "Confirmed by Dee" in told(await report(club, club.dee, club.ann, 88, 121))
    await club.env.advance_time(LAPSE_SECONDS + 1)
    assert ("Game 1" in text(mirrored), "Not counted" in text(lapsing)) == (True, True)
    assert not buttons(lapsing) | buttons(mirrored)


async def test_a_report_that_makes_no_game_says_why(club):
    assert "twice" in told(await report(club, club.ann, club.ann))
    assert "both `partner`" in told(await report(club, club.ann, club.bob, partner=club.cy))
    assert "stops at 121" in told(await report(club, club.ann, club.bob, 124))
    assert "in this server" in told(await report(club, club.ann, club.env.create_user("Stranger")))


async def test_voiding_asks_first_recounts_and_shows_who_did_it(club):
    admin = club.admin()
    await confirmed(club, club.ann, club.bob)
    question, again = [
        (await admin.slash(club.channel, "cribbage-admin void", game=1)).response for _ in range(2)
    ]
    assert "Ann **121**, Bob **88**" in text(question)
    assert "Ann" in await wins(club)
    await club.press(admin, question, "Confirm")
    assert "Steward voided game 1" in text(club.last())
    assert "up to date" in text(question)
    assert "already void" in told(await club.press(admin, again, "Confirm"))
    assert "Ann" not in await wins(club)
    menu = (await club.press(club.bob, club.last(), "More…")).response
    assert "Steward voided game 1" in told(await club.press(club.bob, menu, "Corrections"))


async def test_a_departed_member_is_removed_by_name_and_can_be_put_back(club):
    admin = club.admin()
    await confirmed(club, club.ann, club.bob)

    async def remove(**options):
        return await admin.slash(club.channel, "cribbage-admin remove", **options)

    (choice,) = await admin.autocomplete(club.channel, "cribbage-admin remove", "name", "an")
    assert "Nobody on the boards" in told(await remove(name="Zed"))
    assert "none of this server's boards" in told(await remove(user=club.dee))
    await club.press(admin, (await remove(name=choice["value"])).response, "Confirm")
    assert ("Ann" in await wins(club), "Bob · **0**–1" in await wins(club)) == (False, True)
    await club.press(admin, (await remove(name=" @ANN")).response, "Put back")
    assert "Ann" in await wins(club)
    question = (await remove(user=club.ann)).response
    forged = await club.tap(club.bob, club.last(), buttons(question)["Remove and void games"])
    assert "Manage Server" in told(forged)
    await club.press(admin, question, "Remove and void games")
    assert "No rated game" in await wins(club)


async def test_a_voided_report_has_its_post_marked_and_its_players_told(club):
    voided, kept, admin = (
        await confirmed(club, club.ann, club.bob),
        await confirmed(club, club.ann, club.bob, 70),
        club.admin(),
    )
    assert "Ann leads 2–0" in text(kept)
    await club.restart()
    await club.press(
        admin, (await admin.slash(club.channel, "cribbage-admin void", game=1)).response, "Confirm"
    )
    assert ("voided" in text(voided), "Confirmed" in text(voided), "Confirmed" in text(kept)) == (
        True,
        False,
        True,
    )
    for person in (club.ann, club.bob):
        assert "Steward voided game 1" in text(club.dms(person)[-1])
    asked = (await admin.slash(club.channel, "cribbage-admin remove", user=club.ann)).response
    await club.press(admin, asked, "Remove and void games")
    assert "voided" in text(kept)
