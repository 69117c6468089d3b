"""Variants and house options, from the command to the record."""

import re

import pytest

from bot.rules import Phase, Rules
from bot.rules.replay import replay
from tests.harness.club import buttons, text, told
from tests.tables.flows.test_absence import set_scores
from tests.tables.flows.test_moves import to_the_show


async def exported(club):
    return replay(club.attachment((await club.do(club.ann, "export")).response))


async def test_in_lowball_whoever_pegs_out_loses_on_the_screen_and_in_the_record(club):
    await club.start([club.ann], computer="beginner", variant="lowball", target=61, head_start=-55)
    await club.restart()
    table = await club.play()
    assert (table.game.scores[0], table.result.winner) == (61, 1)
    assert "Beginner Bot wins!" in text(club.last())
    assert "Ann pegged out, which loses" in text(club.last())
    record = await exported(club)
    assert (record.game.result, bool(record.seal)) == (table.result, True)


async def test_the_captain_needs_61_and_every_seat_must_be_filled(club):
    lobby = (await club.do(club.ann, "start", variant="captains", head_start=58)).response
    await club.press(club.bob, lobby, "Join")
    assert "**Captain:** Ann\n**Crew:** Bob & *free seat*" in text(lobby)
    assert "Deal" not in buttons(lobby)
    assert "needs every seat" in told(await club.do(club.ann, "deal"))
    await club.press(club.cy, lobby, "Join")
    table = await club.play()
    assert (table.game.scores[0], table.result.winner, table.result.skunks) == (61, 0, (0, 0))
    assert (await exported(club)).game.scores == table.game.scores


async def test_the_captaincy_passes_left_in_a_rematch(club):
    await club.start(club.people[:3], variant="captains")
    for person in club.people[1:3]:
        await club.resign(person)
    last = club.messages()[0]
    for person in club.people[:3]:
        await club.press(person, last, "Rematch")
    rematch = await club.table()
    assert [seat.name for seat in rematch.seats] == ["Bob", "Cy", "Ann"]
    assert rematch.seat(rematch.game.dealer).name != "Ann", "the losers deal"


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({"head_start": 20}, (20, 0)),
        ({"head_start": -20}, (0, 20)),
        ({"head_start": 20, "variant": "five-card", "first_crib": "theirs"}, (23, 0)),
    ],
)
async def test_a_head_start_is_shown_beforehand_and_makes_the_game_unrated(club, options, scores):
    lobby = (await club.do(club.ann, "start", **options)).response
    assert re.search(r"(?s)unrated\n.*-# Starting on 20: (Ann|Seat 2)", text(lobby))
    await club.press(club.bob, lobby, "Join")
    assert (await club.table()).game.scores == scores
    await club.resign(club.bob)
    assert "Ratings" not in text(club.last())


async def test_a_partner_has_a_seat_kept_and_the_first_crib_needs_no_cut(club):
    lobby = (await club.do(club.ann, "start", partner=club.cy, computer="easy", first_crib="mine")).response
    await club.press(club.cy, lobby, "Accept")
    table = await club.table()
    assert "Ann & Cy\u00a0**0** · Easy Bot & Easy Bot 2" in text(lobby)
    assert (table.game.dealer, table.game.cuts) == (0, ())


async def test_without_skunks_nobody_is_skunked(club):
    await club.start(skunks=False)
    await set_scores(club, 10, 120)
    await club.resign(club.ann)
    assert "skunked" not in text(club.last())
    assert "no skunks" in text(club.last())
    assert (await exported(club)).game.result.skunks == (0, 0)


async def test_five_card_for_four_is_the_pub_game_and_says_so(club):
    lobby = (await club.do(club.ann, "start", variant="five-card", players=4)).response
    assert "Five-card doubles · to 61" in text(lobby)
    assert (await club.table()).rules == Rules(4, True, 61)


async def test_options_that_cannot_be_played_say_why(club):
    for options, message in [
        ({"head_start": 61, "target": 61}, "60 at most"),
        ({"head_start": 58, "variant": "five-card"}, "57 at most"),
        ({"head_start": 61, "variant": "captains"}, "60 at most"),
        ({"variant": "lowball", "counting": "muggins"}, "the bot counts"),
        ({"variant": "captains", "players": 2}, "for 3 players"),
        ({"partner": club.bob, "players": 3}, "two pairs"),
        ({"partner": club.bob, "opponent": club.bob}, "two different people"),
    ]:
        assert message in told(await club.do(club.ann, "start", **options))


async def test_an_over_claim_in_muggins_gives_the_excess_to_the_opponent(club):
    await to_the_show(club, "muggins")
    before = (await club.table()).game.scores
    await club.do(club.ann, "show", count=29)
    assert (await club.table()).game.scores == (before[0] + 10, before[1] + 19)
    assert "Bob: **19 for the over-claim**" in text(club.last())


async def test_the_table_and_its_verified_record_agree_when_a_resigned_seat_pegs_out(club):
    await club.start(club.people[:3], target=61, head_start=58)
    await club.resign(club.ann)
    table = await club.play()
    assert (table.game.scores[0], table.game.phase) == (61, Phase.OVER)
    assert table.result.winner != 0
    record = await exported(club)
    assert (record.game.result, bool(record.seal)) == (table.result, True)
