"""With two events or an old button, an action lands only where it was meant to."""

import json

import pytest

from bot.delivery.ids import parse_id
from bot.events.model import FixtureState, Stage
from tests.harness.club import buttons, text, told


async def night_and_cup(club, host):
    """Ann and Bob are paired in both. Returns the night's post and the cup's."""
    await host.begin([club.ann, club.bob], name="Night", games=3, real_boards=True)
    night = host.post
    await host.begin([club.ann, club.bob], name="Cup", format="knockout", real_boards=True)
    return night, host.post


async def states(host, number):
    return [one.state for one in (await host.event(number)).fixtures]


async def test_report_on_the_cups_post_settles_the_cups_game_and_names_it_throughout(club, host):
    await night_and_cup(club, host)
    form = await host.press(club.ann, "Report")
    assert "**Cup**\\nFinal, against Bob" in json.dumps(form.modal)
    assert "Cup: Final" in told(await club.ann.submit_modal(form, {"answer": "won by 23"}))

    question = host.dm_with(club.bob, "Confirm")
    assert question.content.startswith("Cup: Final, against Ann. Ann reports")
    await club.press(club.bob, question, "Confirm")
    assert "Cup" in text(question)
    assert (await states(host, 1), await states(host, 2)) == ([FixtureState.PLAYING], [FixtureState.DONE])


async def test_with_two_running_a_command_asks_which_and_keeps_what_was_typed(club, host):
    await night_and_cup(club, host)
    asked = (await host.do("result", player=club.bob, score=121, opponent_score=100)).response
    choices = buttons(asked)
    assert list(choices) == ["2: Cup (running)", "1: Night (running)"]

    await host.tap(asked, "1: Night (running)")
    assert "Night" in text(asked)
    assert "Bob beat Ann 121–100" in text(asked)
    await club.tap(host.organiser, asked, choices["2: Cup (running)"])
    assert "changed nothing" in text(asked)
    assert (await states(host, 1))[0] is FixtureState.DONE
    assert await states(host, 2) == [FixtureState.PLAYING]


async def test_a_player_who_is_in_only_one_of_two_events_settles_which_is_meant(club, host):
    await night_and_cup(club, host)
    await host.do("add", player=club.cy, event=1)
    assert "Cy is out of Night" in told(await host.do("remove", player=club.cy))


async def test_a_duplicate_that_runs_all_week_does_not_take_what_is_meant_for_tonight(club, host):
    await host.create(name="Night")
    await host.create(format="duplicate")
    assert len(buttons((await host.do("add", player=club.cy)).response)) == 2
    assert not (await host.event()).entrants


async def test_start_asks_before_starting_an_event_early(club, host):
    await host.create([club.ann, club.bob], name="Friday", starts="in 3 days", repeat=True, real_boards=True)
    asked = (await host.do("start")).response
    assert "Start Friday early?" in text(asked)
    assert (await host.event()).stage is Stage.ENTRY
    await host.tap(asked, "Start now")
    assert (await host.event()).stage is Stage.RUNNING


async def test_after_a_weekly_night_the_night_just_played_is_meant_and_not_next_weeks(club, host):
    await host.begin([club.ann, club.bob], games=1, repeat=True, real_boards=True)
    await host.do("result", game=1, score=121, opponent_score=100)
    await host.create(name="Called off")
    await host.tap((await host.do("end", event=3)).response, "Confirm")

    assert "Ann beat Bob 121–90" in await host.correct(game=1, score=121, opponent_score=90)
    listed = (await club.do(club.ann, "event")).response
    await club.press(club.ann, listed, "1: Club night (finished)")
    assert "Won 121–90 v Bob" in text(listed)
    await club.env.advance_time(2 * 86400)
    assert "Join" in buttons((await club.do(club.ann, "event")).response)


async def test_end_asks_even_of_an_empty_event_and_again_if_a_game_has_finished_since(club, host):
    await host.create(real_boards=True, games=2)
    asked = (await host.do("end")).response
    assert "called off" in text(asked)
    for person in (club.ann, club.bob):
        await host.press(person, "Join")
    await host.do("start")
    await host.do("result", game=1, score=121, opponent_score=100)

    await host.tap(asked, "Confirm")
    assert "Finished games decide" in text(asked)
    assert (await host.event()).open


@pytest.mark.parametrize("released", [False, True])
async def test_the_buttons_of_a_game_that_is_over_change_nothing(club, host, released):
    await host.begin([club.ann, club.bob], games=3, real_boards=True)
    card, leaving = [(await host.press(club.ann, label)).response for label in ("Scorecard", "Leave")]
    offered = buttons(card) | buttons(leaving)
    form = await club.press(club.ann, card, "Report")
    await host.do("result", game=1, score=121, opponent_score=100)
    before = await host.event()

    for label in ("No-show", "Report", "Forfeit and leave", "Leave after this game"):
        button = parse_id(offered[label])
        answer = await club.tap(club.ann, card, str(button._replace(named=()) if released else button))
        assert not answer.modal
        assert "out of date" in text(card)
    await club.ann.submit_modal(form, {"answer": "+5"})
    assert await host.event() == before


async def test_a_games_dm_gives_way_to_its_result_and_follows_a_correction(club, host):
    await host.begin([club.ann, club.bob], name="Night", games=2, real_boards=True)
    first = club.dms(club.bob)[-1]
    assert first.content.startswith("Night: Game 1 of 2")
    await host.do("result", game=1, score=121, opponent_score=100)
    assert "Ann beat Bob 121–100" in text(first)
    assert "Report" not in buttons(first)

    await club.restart()
    await host.correct(game=1, player=club.bob, forfeit=True)
    assert "Bob forfeits to Ann" in text(first)
    assert "as a forfeit by Bob" in text(host.post)
