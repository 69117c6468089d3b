import re

import pytest

from bot.delivery.ids import parse_id
from bot.home.ui.home import welcome_screen
from bot.tables.model import Status
from tests.harness.club import buttons, text, told

DOORS = ["Play", "Learn", "Daily", "Club", "My games"]


async def opened(club, person, *labels):
    panel = (await club.do(person, "help")).response
    for label in labels:
        await club.press(person, panel, label)
    return panel


async def submit(club, person, panel, label, **values):
    """Only the scores are typed. The rest are picked from menus."""
    values = {name: value if "score" in name else [value] for name, value in values.items()}
    return await person.submit_modal(await club.press(person, panel, label), values)


async def test_the_usual_game_takes_two_taps_and_the_last_choice_outlasts_a_restart(club):
    panel = await opened(club, club.ann)
    assert list(buttons(panel))[3:8] == DOORS
    await club.press(club.ann, panel, "Play")
    assert next(iter(buttons(panel))) == "Play beginner"
    await submit(club, club.ann, panel, "Change rules", target="2", pace="2")
    await club.press(club.ann, panel, "Easy")
    await club.resign(club.ann)
    await club.restart()
    assert "to 61" in text(await opened(club, club.ann, "Play", "Play easy"))
    table = await club.table()
    assert (table.id, table.seats[1].level, table.rules.target, table.setup.pace) == (
        2,
        "easy",
        61,
        "relaxed",
    )
    assert "Play beginner" in buttons(await opened(club, club.bob, "Play"))


async def test_a_button_starts_the_game_that_its_own_panel_shows(club):
    old, new = [await opened(club, club.ann, "Play") for _ in range(2)]
    await submit(club, club.ann, new, "Change rules", kind="2")
    await club.press(club.ann, old, "Open a table")
    assert (await club.table()).rules.players == 2
    assert "Join" in buttons(club.last())


async def test_rules_that_make_no_game_are_refused_and_the_form_opens_again_with_them(club):
    panel = await opened(club, club.ann, "Play")
    chosen = {"kind": "6", "target": "2", "match": "2", "pace": "2", "counting": "3"}
    await submit(club, club.ann, panel, "Change rules", **chosen)
    assert "every point must be taken" in text(panel)
    assert "to 121" in text(await opened(club, club.ann, "Play"))
    form = await club.press(club.ann, panel, "Change rules")
    menus = {
        field["component"]["custom_id"]: field["component"]["options"] for field in form.modal["components"]
    }
    assert {
        name: next(option["value"] for option in menus[name] if option["default"]) for name in menus
    } == chosen
    assert all(option.get("description") for option in menus["kind"][5:])
    await club.ann.submit_modal(form, {name: [value] for name, value in (chosen | {"counting": "1"}).items()})
    assert "Lowball · to 61 · best of 3 · a day a turn" in text(panel)


async def test_challenge_again_asks_the_partner_too_until_they_are_forgotten(club):
    panel = await opened(club, club.ann, "Play")
    await submit(
        club, club.ann, panel, "Change rules", kind="3", target="2", match="4", pace="2", counting="3"
    )
    await submit(club, club.ann, panel, "Challenge", opponent=club.bob, partner=club.cy)
    await club.do(club.ann, "resign")
    panel = await opened(club, club.ann, "Play")
    assert f"With <@{club.cy.id}>, against <@{club.bob.id}>" in text(panel)
    assert max(map(len, buttons(panel).values())) <= 100
    await club.press(club.ann, panel, "Challenge again")
    table = await club.table()
    assert (table.id, [seat and seat.name for seat in table.seats]) == (2, ["Ann", "Bob", "Cy", None])
    await club.press(club.cy, (await club.do(club.cy, "forget-me")).response, "Erase my data")
    assert "asked nobody" in told(await club.press(club.ann, panel, "Challenge again"))
    assert (await club.services.home.usual_games.of(club.ann.id)).partner == 0


async def test_a_challenge_and_a_real_board_game_need_no_command(club):
    await submit(club, club.ann, await opened(club, club.ann, "Play"), "Challenge", opponent=club.bob)
    assert "Accept" in buttons(club.last())
    panel = await opened(club, club.cy, "Club")
    game = {"opponent": club.dee, "my_score": "121"}
    assert "in digits" in told(await submit(club, club.cy, panel, "Report a game", their_score="9o", **game))
    await submit(club, club.cy, panel, "Report a game", their_score=" 98", **game)
    assert ("98" in text(club.last()), "Confirm" in buttons(club.last())) == (True, True)


async def test_the_last_opponent_is_offered_again_until_they_are_forgotten(club):
    panel = await opened(club, club.ann, "Play")
    await submit(club, club.ann, panel, "Challenge", opponent=club.bob)
    await club.press(club.bob, club.last(), "Decline")
    await submit(club, club.ann, panel, "Challenge", opponent=club.ann)
    await opened(club, club.ann, "Play", "Challenge again")
    assert (await club.table()).id == 2
    await club.press(club.bob, club.last(), "Decline")

    other = club.env.create_guild("Elsewhere")
    there, channel = other.add_member(club.ann.user), other.create_text_channel("general")
    panel = (await club.do(there, "help", channel)).response
    await club.press(there, panel, "Play")
    assert f"cannot find <@{club.bob.id}>" in told(await club.press(there, panel, "Challenge again"))

    question = (await club.do(club.bob, "forget-me")).response
    await club.press(club.bob, question, next(iter(buttons(question))))
    assert "Challenge again" not in buttons(await opened(club, club.ann, "Play"))


async def test_the_welcome_stays_as_it_is_and_answers_each_person_in_private(club):
    await club.bot.sender.send(club.channel.id, welcome_screen(), "welcome")
    welcome = club.last()
    for door in DOORS:
        assert told(await club.press(club.ann, welcome, door))
        assert list(buttons(welcome)) == DOORS


@pytest.mark.parametrize("in_dm", [False, True])
async def test_every_button_of_every_panel_does_something(club, in_dm):
    admin = club.admin()
    panel = (await (admin.user.slash("cribbage help") if in_dm else club.do(admin, "help"))).response
    for door in DOORS[:4]:
        await club.tap(admin, panel, "c1:0:0:home:0")
        await club.press(admin, panel, door)
        assert ("Organise" in buttons(panel)) == (door == "Club" and not in_dm)
        assert ("Challenge" in buttons(panel)) == (door == "Play" and not in_dm)
        for label, button in buttons(panel).items():
            assert parse_id(button).action in club.bot.router.actions, label
            if door != "Play" and label != "Discard":
                result = await club.tap(admin, panel, button)
                assert result.modal or result.response or result.followups, label
    assert "Organise" not in buttons(await opened(club, club.ann, "Club"))


async def test_the_rules_name_every_command_and_option_and_leave_the_screen_that_opened_them(club):
    panel, pages = await opened(club, club.ann), ""
    guide = (await club.tap(club.ann, panel, "c1:0:0:rules:0")).response
    assert ("crib" in text(guide), "Play" in buttons(panel)) == (True, True)
    for label in ("Commands", "More", "Options"):
        await club.press(club.ann, guide, label)
        pages += text(guide)
    commands = {command.name for command in club.bot.cribbage.commands}
    assert commands - set(re.findall("/cribbage ([a-z-]+)", pages)) == {"help"}
    assert [o.name for o in club.bot.cribbage.get_command("start").parameters if o.name not in pages] == []
    await club.tap(club.ann, guide, "c1:0:0:help:4")
    assert list(buttons(guide))[3:8] == DOORS


async def test_forget_me_erases_the_usual_game(club):
    await submit(club, club.ann, await opened(club, club.ann, "Play"), "Change rules", target="2")
    question = (await club.do(club.ann, "forget-me")).response
    await club.press(club.ann, question, next(iter(buttons(question))))
    assert "to 121" in text(await opened(club, club.ann, "Play"))


async def test_the_play_panel_neither_accepts_a_challenge_nor_fills_a_lobby(club):
    await club.do(club.ann, "start", opponent=club.bob, best_of=5, pace="relaxed")
    await club.do(club.cy, "start", players=3, pace="relaxed")
    await club.press(club.dee, club.last(), "Join")
    await opened(club, club.bob, "Play", "Open a table")
    await opened(club, club.dee, "Play", "Play beginner")
    statuses = [(await club.table(number)).status for number in (1, 2, 3, 4)]
    assert statuses == [Status.LOBBY, Status.LOBBY, Status.LOBBY, Status.PLAYING]


async def test_the_play_panel_and_a_games_rules_say_what_the_server_plays(club):
    await club.admin().slash(club.channel, "cribbage-admin settings", variant="lowball")
    assert "lowball" in text(await opened(club, club.ann, "Play")).lower()
    await club.do(club.ann, "start", computer="beginner")
    assert "whoever pegs out loses" in told(await club.press(club.ann, club.dms(club.ann)[-1], "Rules"))


async def test_an_old_panel_does_not_store_a_forgotten_opponent_again(club):
    await submit(club, club.ann, await opened(club, club.ann, "Play"), "Challenge", opponent=club.bob)
    old = await opened(club, club.ann, "Play")
    await club.press(club.bob, (await club.do(club.bob, "forget-me")).response, "Erase my data")
    await submit(club, club.ann, old, "Change rules", target="2")
    assert (await club.services.home.usual_games.of(club.ann.id)).opponent == 0
