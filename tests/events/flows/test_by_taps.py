"""A night with guests on real boards, run from the organiser's panel."""

import json

from simcord.components import walk_components

from tests.harness.club import buttons, text, told


async def test_people_are_checked_in_from_the_roster_and_a_result_is_a_tap_and_a_number(club, host):
    await club.services.club.roster.add(club.guild.id, "Aunt May\nTom Roe\nVic")
    await host.create(games=2, real_boards=True)
    panel = await host.panel()
    await host.fill(panel, "Check in", roster0=["Aunt May", "Tom Roe"], members=[club.ann], guests="Una")
    assert "**4 in:** Aunt May, Tom Roe, Una and Ann" in text(host.post)
    offered = json.dumps((await host.tap(panel, "Check in")).modal)
    assert "Vic" in offered
    assert "Tom Roe" not in offered

    await host.tap(panel, "Start")
    await host.fill(panel, "Tom Roe", answer="23")
    assert "Tom Roe beat Aunt May 121–98" in text(panel)
    await host.fill(panel, "Una", answer="121-80")
    assert "**Next:**" in text(panel)
    assert "**Una** 3/1 +41" in text(host.post)
    while (await host.event()).open:
        await host.fill(panel, next(iter(buttons(panel))), answer="by 5")
    assert "That was the last game" in text(panel)

    await host.fill(panel, "New event", kind=["The season's playoff, on real boards"])
    playoff = await host.event()
    assert [one.name for one in playoff.present] == [
        one.player.name for one in (await club.services.club.seasons.seeds(club.guild.id))[:2]
    ]
    assert "seeded by club points" in text(club.last())


async def test_a_name_near_anothers_is_asked_about_and_the_rest_are_checked_in(club, host):
    await club.services.club.roster.add(club.guild.id, "Margaret Doe")
    await host.create(real_boards=True)
    panel = await host.panel()
    await host.fill(panel, "Check in", guests="Margret Doe\nUna")
    assert "same as Margaret Doe?" in text(panel)
    await host.fill(panel, "Back to the form", guests="DOE, MARGARET")
    assert "**2 in:** Una and Margaret" in text(host.post)

    await host.fill(panel, "Take out", out0=["Una"])
    assert "**1 in:**" in text(host.post)
    suggested = await host.organiser.autocomplete(club.channel, "cribbage-event add", "guest", "marg")
    assert suggested[0]["value"] == "Margaret Doe"


async def test_a_second_organisers_tap_on_a_settled_game_changes_nothing(club, host):
    await host.begin([club.ann, club.bob], games=3, real_boards=True)
    one, other = await host.panel(), await host.panel()
    form = await host.tap(other, "Bob")
    await host.fill(one, "Ann", answer="10")
    before = await host.event()

    await host.organiser.submit_modal(form, {"answer": "7"})
    assert "already settled: Ann beat Bob 121–111" in text(other)
    assert await host.event() == before

    await host.fill(
        other, "Correct", game=["1: Ann v Bob (121–111)"], outcome=["The second named won"], answer="7"
    )
    await host.tap(other, "Confirm")
    assert "**Bob** 2/1 +7" in text(host.post)


async def test_a_members_report_against_a_guest_counts_when_the_organiser_confirms_it(club, host):
    await host.create([club.ann], games=2, real_boards=True)
    await host.do("add", guest="May")
    await host.do("start")
    assert "when the organiser confirms" in told(await host.report(club.ann, "+20"))
    assert "For the organiser: Ann v May" in text(host.post)
    panel = await host.panel()
    await host.tap(panel, "Not right")
    assert "For the organiser" not in text(host.post)

    await host.report(club.ann, "+20")
    await host.tap(panel, "Refresh")
    await host.report(club.ann, "121-97 L")
    await host.tap(panel, "Confirm")
    assert "has been changed since" in text(panel)
    assert "Ann reports 97–121" in text(panel)
    await host.tap(panel, "Confirm")
    assert "**May** 2/1 +24" in text(host.post)


async def test_two_people_of_one_name_have_buttons_that_differ(club, host):
    await host.begin([club.ann, club.member("Ann")], real_boards=True)
    assert list(buttons(await host.panel()))[:2] == ["Ann", "Ann (2)"]


async def test_a_full_panel_fits_one_message_and_its_other_games_are_on_further_pages(club, host):
    await host.create([club.ann], real_boards=True)
    panel = await host.panel()
    await host.fill(panel, "Check in", guests="\n".join(f"Guest {number}" for number in range(100, 131)))
    await host.tap(panel, "Start")
    await host.report(club.ann, "+3")
    seen = set(buttons(panel))
    for _ in range(2):
        await host.tap(panel, "Next ›")
        assert "Confirm" in buttons(panel)
        assert len([*walk_components(panel.components)]) <= 40
        seen |= set(buttons(panel))
    assert {one.name for one in (await host.event()).present} <= seen
