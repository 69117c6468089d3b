import random

from tests.learn.learners import Newcomer, take_lesson
from tests.screens.collecting import show


async def test_the_planned_game(club):
    panel, newcomer = (await club.do(club.ann, "learn")).response, Newcomer()

    def choose(said, labels):
        show(f"step {len(newcomer.read) + 1}", panel)
        return newcomer.choose(said, labels)

    await take_lesson(club, club.ann, panel, choose, lambda: show("a tap", panel, on_sheet=False))
    show("the end", panel)


async def test_starting_over(club):
    await club.press(club.ann, (await club.do(club.ann, "learn")).response, "Deal")
    resumed = (await club.do(club.ann, "learn")).response
    show("start over", await club.press(club.ann, resumed, "Start over"))


async def test_another_game(club):
    panel, chance = (await club.do(club.ann, "learn")).response, random.Random(0)
    await take_lesson(
        club,
        club.ann,
        panel,
        lambda _, labels: [chance.choice(labels)],
        lambda: show("a random tap", panel, on_sheet=False),
    )
    show("another end", panel)
