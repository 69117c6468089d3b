"""The open club beside a second panel, a second lobby, a rematch, erasure and being turned off."""

from contextlib import suppress

from bot.daily.notices import DailyDue
from bot.runtime.places import OPEN_CLUB
from tests.finding.strangers import HOUR, MINUTE, dm_with, find, games, home, meet, searching
from tests.harness.club import buttons, text, told


def lasting(club, person):
    return [text(dm) for dm in club.dms(person) if not dm.ephemeral]


async def offer_rematch(club):
    await meet(club, club.eve, club.fay)
    await club.env.advance_time(3 * MINUTE)
    await club.press(club.eve, dm_with(club, club.eve, "Rematch"), "Rematch")
    return dm_with(club, club.fay, "Accept")


async def test_every_panel_follows_its_search_until_it_is_put_to_another_use(club):
    first, second, third = [await find(club, club.eve) for _ in range(3)]
    await club.press(club.eve, third, "Open club")
    await find(club, club.fay)
    assert ["You are playing Fay" in text(panel) for panel in (first, second, third)] == [True, True, False]


async def test_no_lasting_dm_is_left_saying_that_an_ended_search_stands(club):
    await find(club, club.eve, "live")
    await find(club, club.eve, "relaxed")
    await club.press(club.eve, club.dms(club.eve)[1], "Stop looking")
    await find(club, club.fay, "relaxed")
    await club.env.advance_time(HOUR)
    await club.press(club.eve, dm_with(club, club.eve, "Try a day a turn"), "Find an opponent")
    assert "Looking for a live game" in text(club.dms(club.eve)[-1])
    await club.env.advance_time(HOUR)
    assert await searching(club, club.eve) == []
    assert not any("Stop looking" in buttons(dm) for dm in club.dms(club.eve) if not dm.ephemeral)


async def test_play_pressed_by_one_of_two_who_are_asked_leaves_nothing_untrue(club):
    await find(club, club.eve, "live")
    await club.env.advance_time(2 * MINUTE)
    await find(club, club.fay, "live")
    await club.restart()
    await club.press(club.fay, dm_with(club, club.fay, "Play"), "Play")
    assert "asking if they are still there" in text(club.dms(club.fay)[-1])
    await club.env.advance_time(HOUR)
    assert [said[:11] for said in lasting(club, club.fay)] == ["Nobody came", "You pressed"]


async def test_a_live_pairing_withdraws_an_offer_of_a_rematch(club):
    offer = await offer_rematch(club)
    accept = buttons(offer)["Accept"]
    await find(club, club.eve, "live")
    await find(club, club.gus, "live")
    assert "closed" in text(offer)
    await club.tap(club.fay, offer, accept)
    assert await games(club) == ["Eve Fay", "Eve Gus"]


async def test_a_live_pairing_gives_up_a_challenge_and_a_seat_but_no_relaxed_lobby(club):
    rooms = [club.guild.create_text_channel(name) for name in ("three", "slow")]
    challenge = (await club.do(club.ann, "start", opponent=club.bob)).response
    three = await club.start([club.cy, club.ann], rooms[0], players=3)
    slow = (await club.do(club.ann, "start", rooms[1], pace="relaxed")).response
    await find(club, club.ann, "live")
    await find(club, club.eve, "live")
    assert "gone to another game" in text(challenge)
    assert ["Ann" in text(lobby) for lobby in (three, slow)] == [False, True]
    assert "Join" in buttons(three)


async def test_whoever_offered_a_live_rematch_is_told_that_it_was_declined(club):
    await club.press(club.fay, await offer_rematch(club), "Decline")
    await club.env.advance_time(MINUTE)
    assert "was declined" in lasting(club, club.eve)[-1]


async def test_turning_the_club_off_closes_an_offer_and_turning_it_on_keeps_its_members(club):
    offer = await offer_rematch(club)
    result = dm_with(club, club.fay, "Rematch")
    rematch = buttons(result)["Rematch"]
    await club.restart(open_club=False)
    assert "closed" in text(offer)
    assert "wants to play again" not in text(result)
    assert "turned that off" in told(await club.tap(club.fay, result, rematch))
    await club.restart(open_club=True)
    await meet(club, club.eve, club.fay)
    assert "2 games against 1 opponent" in told(await club.eve.user.slash("cribbage leaderboard"))


async def test_an_erased_opponent_is_not_offered_to_block(club):
    await find(club, club.eve)
    await find(club, club.fay)
    await club.services.privacy.forget(club.fay.id)
    await club.env.settle()
    assert not {"Block", "Report player"} & buttons(dm_with(club, club.eve, "Review")).keys()


async def test_old_buttons_neither_block_nor_report_an_erased_opponent_and_say_why(club):
    result = await meet(club, club.eve, club.fay)
    old = buttons(result)
    reasons = (await club.press(club.eve, result, "Report player")).response
    await club.services.privacy.forget(club.fay.id)
    for button in (old["Block"], old["Report player"], buttons(reasons)["Stalling"]):
        assert "can add no block or report" in told(await club.tap(club.eve, result, button))
    assert await club.services.db.fetch("SELECT * FROM player_reports") == []


async def test_a_transaction_that_is_undone_deletes_no_dm_and_announces_nothing(club):
    await find(club, club.eve)
    services, heard = club.services, []
    services.notices.subscribe(DailyDue, heard.append)
    with club.env.time_context(), suppress(InterruptedError):
        async with services.db.transaction() as tx:
            for erase in services.erasers.of_people:
                await erase(tx, club.eve.id)
            await services.daily.days.open_today(tx, OPEN_CLUB)
            raise InterruptedError
    await club.env.settle()
    assert dm_with(club, club.eve, "Stop looking")
    assert heard == []


async def test_in_a_server_review_finds_the_latest_game_and_does_not_share_it(club):
    await meet(club, club.eve, club.fay)
    review = (await club.do(club.eve, "review", home(club, club.eve))).response
    assert review.ephemeral
    assert "Review of game 1" in text(review)
    assert "Share" not in buttons(review)


async def test_a_live_game_in_a_server_withdraws_an_offer_to_a_stranger_and_no_other(club):
    await meet(club, club.ann, club.fay)
    await club.env.advance_time(3 * MINUTE)
    await club.press(club.ann, dm_with(club, club.ann, "Rematch"), "Rematch")
    offer = dm_with(club, club.fay, "Accept")
    lobby = (await club.do(club.ann, "start", club.guild.create_text_channel("other"))).response
    await club.start()
    assert ("closed" in text(offer), "Join" in buttons(lobby)) == (True, True)


async def test_nothing_goes_on_saying_that_an_erased_person_is_looking(club):
    panel = await find(club, club.eve)
    await club.press(club.eve, (await club.eve.user.slash("cribbage forget-me")).response, "Erase my data")
    assert not any("Stop looking" in buttons(message) for message in (panel, *club.dms(club.eve)))
