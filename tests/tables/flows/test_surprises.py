"""What a player is told before it matters, and the way out of each refusal."""

import re

import pytest

from bot.rules import Phase
from bot.rules.events import CountEnded, Played, Shown, Turned
from bot.tables.model import Status
from tests.harness.club import buttons, cards_offered, text, told
from tests.tables.flows.test_alerts import HANDS


async def test_a_game_left_unfinished_against_the_computer_stands_in_the_way_of_no_person(club):
    await club.start([club.ann], computer="easy")
    await club.start([club.bob], computer="easy")
    lobby = (await club.do(club.ann, "start", opponent=club.bob)).response
    await club.press(club.bob, lobby, "Accept")
    assert [(await club.table(number)).status for number in (1, 2, 3)] == [Status.PLAYING] * 3


async def test_a_table_that_is_in_the_way_can_be_opened_or_left_by_buttons(club):
    await club.start([club.ann], computer="easy")
    refusal = (await club.do(club.ann, "start", computer="medium")).response
    assert list(buttons(refusal)) == ["My cards", "Resign"]
    for label in ("Resign", "Resign"):
        await club.press(club.ann, refusal, label)
    await club.do(club.ann, "start")
    refusal = (await club.do(club.ann, "start", opponent=club.bob)).response
    await club.press(club.ann, refusal, "Leave")
    assert not any([(await club.table(number)).open for number in (1, 2)])


async def test_lowball_is_named_among_ones_games_and_a_typed_move_says_what_it_costs_there(club):
    for variant in ("standard", "lowball"):
        with club.stacked([HANDS[0], "5s 2s 7d 8d 4h 6h"], "4d"):
            await club.start(pace="relaxed", variant=variant)
        game = (await club.table()).id
        await club.do(club.ann, "discard", cards=f"2c 3c in game {game}")
        await club.do(club.bob, "discard", cards=f"4h 6h in game {game}")
        await club.do(club.ann, "play", card=f"k in game {game}")
    asked = told(await club.do(club.bob, "play", card="5"))
    for said in (asked, told(await club.do(club.bob, "games"))):
        assert re.findall(r"Game (\d).*lowball", said) == ["2"]
    assert asked.count("making 15") == 2
    assert "lowball**\n-# Plays 5♠, making 15, which costs you 2" in asked


@pytest.mark.parametrize("players", [2, 4])
async def test_in_a_slow_game_every_point_since_ones_last_look_is_on_the_hand(club, players):
    people = club.people[:players]
    for person in people:
        await club.do(person, "settings", auto_play=True)
    await club.start(people, pace="relaxed", teams=False)
    looked, checked = [0] * players, 0
    while (table := await club.table()).game.deal < 6 and table.open:
        seat = table.awaited[0]
        said = text(club.dms(people[seat])[-1])
        for event in table.game.events[looked[seat] :]:
            if isinstance(event, Turned | Played | CountEnded | Shown) and event.points:
                name, checked = people[event.seat].name, checked + 1
                assert re.search(_told_as(event), said) or re.search(rf"Pegged: .*{name} \d", said), said
        await club.move(people[seat])
        # The answer to a tap has the move itself, and not what then plays itself.
        looked[seat] = len(table.game.events) + 1
    assert checked > 20


def _told_as(event):
    if isinstance(event, Shown):
        return rf"{event.cards[-1]} · \*\*{event.points}\*\*"
    if isinstance(event, Played):
        return rf"{event.card}[^·\n]* for {event.points}"
    return "his heels" if isinstance(event, Turned) else "last card for 1" if event.last else "one for the go"


async def test_muggins_says_beforehand_that_too_much_earns_nothing_and_how_long_is_left(club):
    lobby = await club.start(counting="muggins")
    table = await club.play(until=lambda table: table.game.phase is Phase.MUGGINS)
    caller, ends = club.people[table.awaited[0]], f"<t:{club.env.now().timestamp() + 30:.0f}:R>"
    hand = club.dms(caller)[-1]
    for message in (lobby, hand):
        assert "more than was missed, and you get nothing" in text(message)
        assert ends in text(message)
    await club.env.advance_time(12)
    form = str((await club.press(caller, hand, "Muggins!")).modal)
    assert "within 18 seconds" in form
    assert "you get nothing" in form


async def test_my_games_leads_home_and_to_a_game_even_when_it_is_empty(club):
    for labels in (["‹ Home"], ["Finished", "‹ Home"]):
        panel = (await club.do(club.ann, "games")).response
        for label in labels:
            await club.press(club.ann, panel, label)
        assert "Learn" in buttons(panel)
    for label in ("My games", "Play", "Play beginner"):
        await club.press(club.ann, panel, label)
    assert len(cards_offered(club.dms(club.ann)[-1])) == 6
