"""A move, a command or a tap lands in the game and on the turn that was meant."""

import pytest

from bot.rules.cards import spell
from bot.tables.model import Presence
from tests.harness.club import buttons, cards_offered, text, told
from tests.tables.flows.test_many_games import relaxed
from tests.tables.flows.test_moves import HANDS, to_the_play

THREE_KINGS = ["6d 2d kh ks kc 5d", HANDS[1]]
ONE_KING = ["6h 2h kd qh 5c 7d", HANDS[1]]


async def two_games_to_lead(club):
    """Ann holds three kings in game 1, which she has just opened, and one in game 2."""
    for game, (opponent, hands) in enumerate([(club.bob, THREE_KINGS), (club.cy, ONE_KING)], 1):
        await relaxed(club, opponent, hands)
        await club.do(club.ann, "discard", cards=f"6 2 in game {game}")
        await club.do(opponent, "discard", cards="a 3h")
    await club.press(club.ann, (await club.do(club.ann, "games")).response, "Game 1")


async def piles(club):
    return [spell((await club.table(game)).game.pile) for game in (1, 2)]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_king_is_not_led_in_the_other_game_because_the_one_on_screen_has_three(club, restart):
    await two_games_to_lead(club)
    if restart:
        await club.restart()
    question = (await club.do(club.ann, "play", card="K")).response
    assert await piles(club) == ["", ""]
    assert "Which K?" in text(question)
    assert set(buttons(question)) == {"Open game 1", "Game 2"}
    await club.press(club.ann, question, "Game 2")
    assert await piles(club) == ["", "K♦"]


async def test_a_typed_move_goes_unasked_only_to_the_game_last_opened(club):
    await two_games_to_lead(club)
    assert "Game 2: You hold no 9" in told(await club.do(club.ann, "play", card="9"))
    assert "You don't hold Q♥" in told(await club.do(club.ann, "play", card="qh"))
    assert "In which game?" in told(await club.do(club.ann, "play", card="5"))
    assert "not playing in game 9" in told(await club.do(club.ann, "play", card="5 game 9"))
    assert await piles(club) == ["", ""]
    await club.do(club.ann, "play", card="kh")
    # Sent twice, a move must not go on to the next game that it fits.
    assert "In which game?" in told(await club.do(club.ann, "play", card="k"))
    assert await piles(club) == ["K♥", ""]


async def test_a_game_opened_from_another_channel_is_the_one_on_screen_there(club):
    await two_games_to_lead(club)
    elsewhere = club.guild.create_text_channel("elsewhere")
    assert "no seat in this channel" in told(await club.do(club.ann, "play", elsewhere, card="5"))
    await club.press(club.ann, (await club.do(club.ann, "games", elsewhere)).response, "Game 2")
    await club.do(club.ann, "play", elsewhere, card="5")
    assert await piles(club) == ["", "5♣"]


async def test_a_question_about_games_in_the_dm_closes_once_it_is_answered(club):
    for _ in range(2):
        with club.stacked(HANDS, "4d"):
            await club.ann.user.slash("cribbage start", pace="relaxed")
    question = (await club.ann.user.slash("cribbage discard", cards="6 2")).response
    offer = (await club.press(club.ann, question, "Game 1")).followups[-1]
    assert (text(question), buttons(question)) == ("-# You chose game 1.", {})
    assert [spell((await club.table(game)).game.discards[0]) for game in (1, 2)] == ["2♦ 6♦", ""]
    assert "Your lead" in text(offer)


async def test_suggestions_reach_every_game_and_name_it(club):
    for opponent in (club.bob, club.cy, club.dee):
        await relaxed(club, opponent)
    offered = [c["value"] for c in await club.ann.autocomplete(club.channel, "cribbage discard", "cards", "")]
    assert [sum(one.endswith(f"in game {game}") for one in offered) for game in (3, 2, 1)] == [9, 8, 8]
    await club.do(club.ann, "discard", cards=offered[-1])
    assert [bool((await club.table(game)).game.discards[0]) for game in (1, 2, 3)] == [True, False, False]


async def test_show_board_and_hand_mean_the_game_last_used(club):
    await club.start()
    await club.play(until=lambda table: table.game.deal == 2)
    for opponent in (club.cy, club.dee):
        await relaxed(club, opponent)
    await club.tap(club.ann, club.last(), "c1:1:0:cards:0")
    for command in ("show", "board", "hand"):
        assert "Game 1 " in text((await club.do(club.ann, command)).response)
    await club.restart()
    question = (await club.do(club.ann, "show")).response
    assert list(buttons(question)) == ["Game 3", "Game 2", "Game 1"]
    question = (await club.do(club.ann, "board")).response
    await club.press(club.ann, question, "Game 2")
    assert "Game 2 " in text(club.last())
    assert not buttons(question)


async def test_show_explains_a_game_that_has_just_ended_and_counts_no_other(club):
    await relaxed(club, club.cy)
    await club.start(target=61)
    await club.play(until=lambda table: table.game.deal == 2)
    await club.press(club.ann, club.last(), "My cards")
    await club.resign(club.bob)
    assert "The show of hand 1\n-# Game 2 " in told(await club.do(club.ann, "show"))


@pytest.mark.parametrize("button", [None, "c1:1:1:play:4"], ids=["of today", "that names no turn"])
async def test_a_tap_on_a_turn_that_has_passed_plays_nothing(club, button):
    await to_the_play(club)
    panel = club.dms(club.ann)[-1]
    stale = button or buttons(panel)["Q♥"]
    await club.tap(club.ann, panel, "c1:1:1:play:5")
    await club.do(club.bob, "play", card="9")
    before = await club.table()
    assert spell(before.game.pile) == "K♥ 9♠"
    await club.tap(club.ann, panel, stale)
    assert await club.table() == before
    assert "earlier turn" in text(panel)
    assert "Q♥" in cards_offered(panel)


async def test_an_old_take_over_button_hands_over_nobody_who_is_late_now(club):
    await to_the_play(club)
    await club.env.advance_time(121)
    await club.env.advance_time(61)
    stale = buttons(club.last())["Computer takes over"]
    await club.do(club.ann, "play", card="k")
    await club.env.advance_time(121)
    await club.env.advance_time(61)
    assert "earlier turn" in told(await club.tap(club.ann, club.last(), stale))
    assert (await club.table()).seat(1).presence is Presence.HERE


async def test_a_plain_start_or_resign_asks_which_of_two_challenges(club):
    for host in (club.bob, club.cy):
        await club.do(host, "start", opponent=club.ann)
    for command in ("resign", "start"):
        question = (await club.do(club.ann, command)).response
        assert list(buttons(question)) == ["Game 2", "Game 1"]
    await club.press(club.ann, question, "Game 1")
    await club.press(club.ann, question, "Decline")
    assert (text(question), buttons(question)) == ("You declined game 1.", {})
    assert [(await club.table(game)).open for game in (1, 2)] == [False, True]


@pytest.mark.parametrize("in_dm", [False, True])
async def test_keep_playing_closes_the_question(club, in_dm):
    await club.start()
    question = (
        await (club.ann.user.slash("cribbage resign") if in_dm else club.do(club.ann, "resign"))
    ).response
    await club.press(club.ann, question, "Keep playing")
    assert "Resign" not in text(question)
    assert not buttons(question)
    assert (await club.table()).open


async def test_a_move_meant_for_a_game_that_has_just_ended_lands_in_no_other(club):
    await two_games_to_lead(club)
    await club.resign(club.bob)
    assert "Game 2" in buttons((await club.do(club.ann, "play", card="5")).response)
    assert (await piles(club))[1] == ""


@pytest.mark.parametrize("between", ["restart", "dm"])
async def test_a_move_meant_for_another_channels_game_does_not_land_in_this_ones(club, between):
    for hands, opponent, channel in (
        (THREE_KINGS, club.bob, None),
        (ONE_KING, club.cy, club.guild.create_text_channel("other")),
    ):
        with club.stacked(hands, "4d"):
            await club.start([club.ann, opponent], channel, pace="relaxed")
    await club.press(club.ann, (await club.do(club.ann, "games")).response, "Game 2")
    await (club.restart() if between == "restart" else club.ann.user.slash("cribbage hand"))
    assert "Game 1" in buttons((await club.do(club.ann, "discard", cards="6 2")).response)
    assert not (await club.table(1)).game.discards[0]
