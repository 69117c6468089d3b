"""Finished games, in `/cribbage games`."""

import re

from tests.harness.club import buttons, text


async def finished(club, person):
    panel = (await club.do(person, "games")).response
    await club.press(person, panel, "Finished")
    return panel


def numbers(panel):
    return [int(number) for number in re.findall(r"-# Game (\d+) · <t:\d+:d>", text(panel))]


async def test_finished_games_come_from_every_place_newest_first_and_only_in_private(club):
    assert "None yet" in text(await finished(club, club.ann))
    await club.start(target=61, head_start=-58)
    scores = (await club.play()).game.scores
    await club.ann.user.slash("cribbage start", head_start=30)
    await club.press(club.ann, (await club.ann.user.slash("cribbage resign")).response, "Resign")
    report = (await club.do(club.cy, "report", opponent=club.ann, my_score=90, their_score=121)).response
    await club.press(club.ann, report, "Confirm")
    panel = await finished(club, club.ann)
    assert panel.ephemeral
    assert re.findall(r"^\*\*.*", text(panel), re.MULTILINE) == [
        "**Won** 121–90 v Cy",
        "**Lost** 30–0 v Beginner Bot",
        f"**Lost** {scores[0]}–61 v Bob",
    ]
    assert [label for label in buttons(panel) if "Review" in label] == ["Review 2", "Review 1"]
    assert numbers(await finished(club, club.bob)) == [1]
    public = text(club.messages()[0])
    answer = await club.tap(
        club.ann, club.messages()[0], buttons((await club.do(club.ann, "games")).response)["Finished"]
    )
    assert answer.response.ephemeral
    assert text(club.messages()[0]) == public


async def test_finished_games_are_paged_and_filtered_by_opponent(club):
    for opponent in [club.bob] * 7 + [club.cy]:
        await club.start([club.ann, opponent])
        await club.resign(opponent)
    await club.start([club.ann, club.dee, club.cy, club.bob])
    for person in (club.dee, club.bob):
        await club.resign(person)
    panel = await finished(club, club.ann)
    assert numbers(panel) == [9, 8, 7, 6, 5, 4]

    async def choose(value):
        await club.ann.submit_modal(await club.press(club.ann, panel, "By opponent"), {"recent": [value]})
        return numbers(panel)

    # Cy was a partner in game 9.
    assert await choose(str(club.cy.id)) == [8]
    assert await choose("computer") == []
    assert await choose(str(club.bob.id)) == [9, 7, 6, 5, 4, 3]
    await club.press(club.ann, panel, "Next ›")
    assert (numbers(panel), "Next ›" in buttons(panel)) == ([2, 1], False)
