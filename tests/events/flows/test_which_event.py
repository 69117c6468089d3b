"""A command that names no event acts only where one event and one game can be meant. Otherwise it asks."""

from itertools import combinations_with_replacement

import pytest

from bot.runtime.durations import DAY
from tests.harness.club import buttons, text, told

# In the order in which they are made. `old` ended a week ago.
STATES = ("old", "finished", "called off", "running", "waiting", "to come")
OPEN, PLAYED = {"running", "waiting", "to come"}, {"running", "finished"}
WON = {"score": 121, "opponent_score": 100}


async def make(club, host, state, name):
    """Ann and Bob are in it. Those that are open are each one of a series."""
    timed = {"starts": "in 3 days" if state == "to come" else "in 10 minutes", "repeat": state in OPEN}
    await host.create(
        [club.ann, club.bob], name=name, games=2 if state in OPEN else 1, real_boards=True, **timed
    )
    number = (await host.event()).id
    if state in ("old", "finished", "running"):
        await host.do("start", event=number)
    if state in ("old", "finished"):
        await host.do("result", event=number, game=1, score=121, opponent_score=70)
    if state == "called off":
        await host.tap((await host.do("end", event=number)).response, "Confirm")
    if state == "old":
        await club.env.advance_time(7 * DAY)
    return number


@pytest.mark.parametrize("states", [*combinations_with_replacement(STATES, 2)], ids=" and ".join)
async def test_each_command_with_each_pair_of_events(club, host, states):
    made = {await make(club, host, state, f"Event{'AB'[at]}"): state for at, state in enumerate(states)}
    if "finished" not in states:
        # The last event to finish can be meant until another takes its place.
        made |= dict.fromkeys([number for number in made if made[number] == "old"][-1:], "finished")
    commands = [
        ("export", {}, PLAYED),
        ("end", {}, OPEN),
        ("edit", {"name": "EventC"}, OPEN),
        ("add", {"player": club.cy}, OPEN),
        ("skip", {}, OPEN),
        ("result", {"game": 1, "void": True}, PLAYED),
        ("result", {"game": 1, "score": 121, "opponent_score": 200}, PLAYED),
        ("result", {"player": club.bob, **WON}, PLAYED),
        ("start", {}, {"waiting", "to come"}),
        ("remove", {"player": club.ann}, OPEN),
    ]
    for command, options, fitting in commands:
        before = {number: await host.event(number) for number in made}
        meant = {number for number, state in made.items() if state in fitting}
        answer = await host.do(command, **options)
        changed = {number for number in made if await host.event(number) != before[number]}
        asked = "Which event?" in told(answer)
        assert (asked, "No event here" in told(answer)) == (len(meant) > 1, not meant), (
            command,
            told(answer),
        )
        assert changed <= (set() if asked else meant), command
        assert all(made[number] != "finished" for number in changed), command
        if asked:
            assert {int(label.split(":")[0]) for label in buttons(answer.response)} == meant


async def final_then_night(club, host, wait):
    await host.begin([club.ann, club.bob], name="Cup", format="knockout", real_boards=True)
    await host.do("result", game=1, player=club.ann, **WON)
    await club.env.advance_time(wait)
    await host.begin([club.ann, club.bob], name="Night", games=3, real_boards=True)


@pytest.mark.parametrize("wait", [60, 2 * DAY, 8 * DAY])
async def test_a_finals_correction_does_not_land_on_the_night_that_follows(club, host, wait):
    await final_then_night(club, host, wait)
    night = await host.event()
    asked = (await host.do("result", player=club.bob, score=121, opponent_score=109)).response
    await host.tap(asked, next(label for label in buttons(asked) if "Cup" in label))
    assert "The title goes to Bob" in text(asked)
    assert (await host.event(1)).corrections == ()
    await host.tap(asked, "Confirm")
    assert "Bob beat Ann 121–109" in text(asked)
    assert await host.event() == night


async def test_a_game_that_is_picked_from_the_list_brings_its_event(club, host):
    await final_then_night(club, host, 60)
    listed = await host.organiser.autocomplete(club.channel, "cribbage-event result", "game", "")
    assert [choice["name"].partition(" · ")[2] for choice in listed] == ["Night, event 2", "Cup, event 1"]
    assert "is from event 2" in told(await host.do("result", game=listed[0]["value"], event=1, **WON))
    await host.do("result", game=listed[0]["value"], **WON)
    assert (await host.event(2)).fixture(1).result.points == (121, 100)


async def test_a_correction_of_a_night_long_ago_does_not_land_on_tonights_only_game(club, host):
    for week, people in enumerate([[club.ann, club.bob], [club.cy, club.dee]], 1):
        await host.begin(people, name=f"Week {week}", games=1, real_boards=True)
        await host.do("result", player=people[0], **WON)
        assert not (await host.event(week)).open
    async with club.services.db.transaction() as tx:
        await tx.execute(
            "UPDATE events SET detail = json_set(detail, '$.ended_at', ?)", (club.services.now() - 200 * DAY,)
        )
    tonight = await host.begin([club.ann, club.bob], name="Week 3", games=1, real_boards=True)
    for named, offered in (({"player": club.bob}, "31"), ({"game": 1}, "321")):
        asked = (await host.do("result", **named, **WON)).response
        assert "".join(label[0] for label in buttons(asked)) == offered
    assert await host.event() == tonight
    listed = await host.organiser.autocomplete(club.channel, "cribbage-event result", "game", "")
    await host.do("result", game=listed[0]["value"], **WON)
    assert not (await host.event()).open


@pytest.mark.parametrize("by_form", [False, True])
@pytest.mark.parametrize(
    ("options", "outcome", "shown"),
    [
        ({"score": 121, "opponent_score": 99}, "The first named won", "It becomes **Ann 121, Bob 99**"),
        ({"forfeit": True}, "The first named forfeits", "Bob: 0/0 -21 → 2/1 +10"),
        ({"void": True}, "Void: it does not count", "It will count for nobody"),
    ],
)
async def test_a_result_is_changed_only_once_that_is_confirmed(club, host, by_form, options, outcome, shown):
    await host.begin([club.ann, club.bob], games=3, real_boards=True)
    await host.do("result", game=1, **WON)
    before = await host.event()
    if by_form:
        asked = await host.panel()
        await host.fill(asked, "Correct", game=["1: Ann v Bob (121–100)"], outcome=[outcome], answer="22")
    else:
        asked = (await host.do("result", game=1, **options)).response
    assert "Ann 121, Bob 100" in text(asked)
    assert shown in text(asked)
    assert await host.event() == before
    await host.tap(asked, "Confirm")
    assert (await host.event()).fixture(1).result != before.fixture(1).result


async def test_confirm_asks_again_if_someone_has_changed_the_game_meanwhile(club, host):
    await host.begin([club.ann, club.bob], games=3, real_boards=True)
    asked = (await host.do("result", game=1, void=True)).response
    await host.do("result", game=1, **WON)
    await host.tap(asked, "Confirm")
    assert "Something has changed" in text(asked)
    assert (await host.event()).fixture(1).result


async def test_the_organisers_panel_and_the_lists_of_events_lead_home(club, host):
    await host.create()
    await host.begin(host.people(16), real_boards=True)
    listed = await host.panel()
    await host.tap(listed, "Events")
    for screen in (await host.panel(), listed, (await club.do(host.organiser, "event")).response):
        await host.tap(screen, "‹ Home")
        assert "My games" in buttons(screen)
