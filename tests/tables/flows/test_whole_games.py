"""Whole games through the real cogs."""

import pytest

from bot.rules import Ending, Phase
from bot.rules.events import Played
from bot.rules.replay import replay
from bot.tables.ui.calls import call
from tests.harness.club import buttons, text

FORMATS = {
    "two": (2, {}),
    "three": (3, {"target": 61}),
    "pairs": (4, {"target": 61}),
    "four": (4, {"teams": False, "target": 61}),
}


async def assert_finished_and_told(club, table):
    assert table.game.result.ending is Ending.PEGGED_OUT
    (message,) = club.messages()
    assert f"🏆 {table.seat(table.game.result.winner).name.removesuffix(' Bot')}" in text(message)
    assert "Rematch" in buttons(message)
    _, *pages = await club.hands(club.dee, message)
    assert len(pages) == table.game.deal - 1
    for deal, page in enumerate(reversed(pages), 1):
        for play in (event for event in table.view(deal=deal).log if isinstance(event, Played)):
            assert f"{play.card}\u00a0({play.count})" in page
            assert call(play) in page
        assert page.count(" · **") >= table.rules.players + 1, "every hand and the crib counted"
    for person in club.people:
        assert sum(not dm.ephemeral for dm in club.dms(person)) <= 1
    replayed = replay(club.attachment((await club.do(club.ann, "export")).response))
    assert (replayed.game.scores, replayed.game.result) == (table.game.scores, table.game.result)
    assert replayed.seal in text((await club.press(club.cy, message, "Seal")).response)


@pytest.mark.parametrize(
    ("name", "way"), [("two", "dm"), ("three", "slash"), ("pairs", "channel"), ("four", "dm")]
)
async def test_a_whole_game_can_be_played_by_each_way_alone(club, name, way):
    players, options = FORMATS[name]
    await club.start(club.people[:players], **options)
    await assert_finished_and_told(club, await club.play(way=way))


@pytest.mark.parametrize(("counting", "way"), [("manual", "dm"), ("muggins", "channel"), ("manual", "slash")])
async def test_a_game_counted_by_hand_can_be_played_by_each_way_alone(club, counting, way):
    await club.start(counting=counting, variant="five-card" if way == "channel" else "standard", target=61)
    await assert_finished_and_told(club, await club.play(way=way))


@pytest.mark.parametrize(
    "options",
    [
        {"computer": "easy", "players": 4},
        {"computer": "medium", "players": 3, "counting": "muggins"},
        {"computer": "medium", "variant": "five-card", "counting": "manual"},
        {"computer": "expert"},
    ],
    ids=str,
)
async def test_computers_can_take_every_other_seat(club, options):
    await club.start([club.ann], target=61, **options)
    await assert_finished_and_told(club, await club.play())


async def test_closed_dms_are_tried_once_said_once_and_hold_nothing_up(club):
    path = f"/channels/{club.bob.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50007, times=None)
    await club.start(target=61)
    assert "I cannot DM Bob" in text(club.last())
    await club.restart()
    said = []

    async def listen():
        if "cannot DM" in text(club.last()):
            said.append((await club.table()).game.deal)

    await assert_finished_and_told(club, await club.play(way="channel", each=listen))
    assert len(set(said)) <= 1
    assert sum(request.path == path for request in club.env.http_requests) == 1


@pytest.mark.parametrize(("players", "way"), [(2, "dm"), (3, "slash")])
async def test_a_restart_in_every_phase_loses_nothing_and_old_buttons_work(club, players, way):
    lobby = (
        await club.do(club.ann, "start", players=players, teams=False, target=61, counting="muggins")
    ).response
    for person in club.people[1:players]:
        await club.restart()
        await club.press(person, lobby, "Join")
    restarted = set()

    async def restart_in_a_new_phase():
        before = await club.table()
        moment = (before.game.phase, any(seat.picked is not None for seat in before.seats))
        if moment not in restarted:
            restarted.add(moment)
            await club.restart()
            assert await club.table() == before

    await assert_finished_and_told(club, await club.play(way=way, each=restart_in_a_new_phase))
    assert {phase for phase, _ in restarted} == set(Phase) - {Phase.NEW}


async def test_two_players_by_dm_cost_at_most_one_and_a_half_token_calls_a_card(club):
    await club.restart(pause=0.01)
    before = len(club.env.http_requests)
    await club.start(target=61)
    table = await club.play()
    calls = [
        r for r in club.env.http_requests[before:] if not r.path.startswith(("/interactions", "/webhooks"))
    ]
    cards = sum(type(event).__name__ == "Played" for event in table.game.events)
    assert len(calls) / cards <= 1.5
