"""What a newcomer is told in every game: terms, the count, and why a hand scores what it does."""

import json
import re

import pytest
from simcord.components import walk_components

from bot.delivery.height import height
from bot.rules import Phase
from bot.rules.shuffle import commitment
from tests.harness.club import CARD, buttons, text, told
from tests.tables.flows.test_moves import HANDS, to_the_play, to_the_show


async def test_each_show_is_explained_from_the_table_the_dm_and_the_next_hand(club):
    await to_the_play(club)
    assert "Last show" not in buttons(club.dms(club.ann)[-1])
    await club.play(until=lambda table: table.game.deal == 2)
    (table,), (hand,) = club.messages(), club.dms(club.ann)
    for answer in (
        await club.press(club.cy, table, "Explain"),
        await club.press(club.ann, hand, "Last show"),
        await club.press(club.ann, (await club.press(club.ann, hand, "Hands")).response, "Explain"),
    ):
        said = text(answer.response)
        assert "The show of hand 1" in said
        assert "Four fifteens for 8: 5♣+Q♥, 5♣+K♥, 5♦+Q♥, 5♦+K♥\n-# Pair for 2: 5♣ 5♦" in said
    assert "Tap 2 for the crib" in text(hand)
    assert "Rules" in buttons(hand)


async def test_a_hand_with_nothing_is_told_why_it_is_called_nineteen(club):
    with club.stacked(["6d 2d 2h 6s 8h qs", HANDS[1]], "4d"):
        await club.start()
    await club.do(club.ann, "discard", cards="6d 2d")
    await club.play(until=lambda table: table.game.deal == 2)
    explained = told(await club.press(club.ann, club.messages()[0], "Explain"))
    assert (
        "Q♠ · **0**\n-# Nothing scores. Players call that “nineteen”, because no hand can make 19."
        in explained
    )


async def test_explain_keeps_back_a_count_that_is_open_to_muggins(club):
    await to_the_show(club, "muggins")
    await club.do(club.ann, "show", count=6)
    assert "No hand has been shown" in told(await club.tap(club.bob, club.last(), "c1:1:1:explain:0"))


@pytest.mark.parametrize("players", [2, 4])
async def test_through_the_play_a_hand_keeps_its_lines_and_buttons_and_leads_with_count_and_turn(
    club, players
):
    await club.start(club.people[:players], target=61)
    shapes = {}

    async def look():
        table, hand = await club.table(), club.dms(club.ann)[-1]
        if table.game.phase is Phase.PLAY:
            largest = re.findall(r"^## (.*)", text(hand), re.MULTILINE)
            turn = ("Your turn", "Your lead") if table.awaits(club.ann.id) else "'s turn"
            assert largest[0] == f"Count {table.view().count}"
            assert largest[1].endswith(turn)
            shown = [part["content"] for part in walk_components(hand.components) if "content" in part]
            assert len(re.findall("^[`\u200b]", text(hand), re.MULTILINE)) >= players + 1
            shape = height(shown), tuple(buttons(hand, enabled=False))
            assert shapes.setdefault(table.game.deal, shape) == shape

    await club.play(until=lambda table: table.game.deal == 3, each=look)
    assert len(shapes) == 2


async def test_with_four_players_a_folded_count_says_who_laid_each_card(club):
    await club.start(club.people)
    table = await club.play(until=lambda table: table.game.deal == 2)
    laid = re.findall(rf"(\w+)\u00a0({CARD.pattern})\u00a0\(", text(club.messages()[0]))
    log = table.view(deal=1).log
    assert laid == [(table.seat(one.seat).name, str(one.card)) for one in log if hasattr(one, "count")]


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ({"head_start": 50, "first_crib": "theirs"}, ["Starting on 50: Ann", "First crib: Bob"]),
        ({"variant": "lowball"}, ["whoever pegs out loses"]),
        ({"counting": "muggins"}, ["an opponent pegs the excess"]),
    ],
)
async def test_a_challenge_states_its_terms_wherever_it_can_be_accepted(club, options, terms):
    lobby = (await club.do(club.ann, "start", opponent=club.bob, **options)).response
    listed = (await club.do(club.bob, "games")).response
    await club.press(club.bob, listed, "Game 1")
    typed = (await club.do(club.bob, "start")).response
    for offer in (lobby, club.dms(club.bob)[-1], listed, typed):
        assert "Accept" in buttons(offer)
        assert [term for term in terms if term not in text(offer)] == []
    await club.press(club.bob, typed, "Accept")
    assert (await club.table()).game.phase is not Phase.NEW


async def test_terms_are_said_again_just_before_they_matter(club):
    await to_the_show(club, "muggins")
    hand = club.dms(club.ann)[-1]
    form = json.dumps((await club.press(club.ann, hand, "Show")).modal)
    assert all("an opponent pegs the excess" in said for said in (text(hand), text(club.last()), form))
    assert "Game 1: count your hand" in form
    await club.start(club.people[2:], variant="lowball", head_start=50)
    assert "whoever pegs out loses.\n-# Starting on 50: Dee" in text(club.dms(club.dee)[-1])


async def test_a_late_muggins_call_is_told_that_time_ran_out(club):
    await to_the_show(club, "muggins")
    await club.do(club.ann, "show", count=6)
    button = buttons(club.last())["Muggins!"]
    form = await club.press(club.bob, club.last(), "Muggins!")
    await club.env.advance_time(31)
    before = await club.table()
    assert "Time ran out" in told(await club.bob.submit_modal(form, {"answer": "4"}))
    assert await club.table() == before
    await club.play(until=lambda table: table.game.deal == 2)
    assert "Time ran out" in told(await club.tap(club.bob, club.last(), button))


async def test_a_seal_is_out_of_sight_but_anyone_can_read_it_before_its_game_is_dealt(club):
    lobby = (await club.do(club.ann, "start", target=61, head_start=58, best_of=3)).response
    first = told(await club.press(club.cy, lobby, "Seal"))
    await club.press(club.bob, lobby, "Join")
    await club.play()
    second = told(await club.press(club.cy, club.last(), "Seal"))
    await club.press(club.ann, club.last(), "Next game")
    for game, said in enumerate((first, second), 1):
        seal = commitment((await club.table(game)).seed)
        assert seal in said
        assert not any(seal in text(message) for message in club.messages())


async def test_settings_can_be_changed_by_buttons(club):
    panel = (await club.do(club.ann, "settings")).response
    for label in ("Stop DMs", "Play forced cards"):
        await club.press(club.ann, panel, label)
    form = await club.press(club.ann, panel, "Take a holiday")
    assert "just the number" in told(await club.ann.submit_modal(form, {"days": "x"}))
    await club.ann.submit_modal(await club.press(club.ann, panel, "Take a holiday"), {"days": "7"})
    assert list(buttons(panel)) == ["Send DMs", "Let me tap them", "I'm back", "Remind me"]
    await club.press(club.ann, panel, "I'm back")
    assert "Take a holiday" in buttons(panel)
