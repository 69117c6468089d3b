"""The screens of many games, variants and house options."""

from tests.harness.club import buttons
from tests.screens.collecting import show


async def test_many_games(club):
    rivals = [club.member(name) for name in ("Bartholomew Fitzgerald", "田中さん", *"ABCDEFG")]
    for rival in rivals:
        await club.start([rival, club.ann], pace="relaxed")
    await club.do(club.dee, "start", opponent=club.ann)
    show("games", await club.do(club.ann, "games"))
    show("resign: which", await club.do(club.ann, "resign"))
    panel = club.dms(club.ann)[-2]
    for label in [*buttons(panel)][:2]:
        answer = await club.press(club.ann, panel, label)
    show("the next game", answer)
    show("settings: all on", await club.do(club.ann, "settings", auto_play=True, holiday=7))


async def test_a_relaxed_game(club):
    await club.start(pace="relaxed")
    await club.play(until=lambda table: table.game.deal == 2)
    show("relaxed: the show and the discard", club.dms(club.ann)[-1])


async def test_variants(club):
    lobby = (await club.do(club.ann, "start", variant="five-card", players=4, partner=club.cy)).response
    await club.press(club.cy, lobby, "Accept")
    show("pub doubles", lobby)
    show("starting pairs early", await club.press(club.ann, lobby, "Deal"))
    for variant, head_start in (("lowball", -110), ("captains", 55)):
        channel = club.guild.create_text_channel(variant)
        options = {"variant": variant, "head_start": head_start, "computer": "easy", "best_of": 3}
        show(f"{variant}: lobby", await club.do(club.bob, "start", channel, **options))
        await club.play(channel=channel)
        show(f"{variant}: game over", club.last(channel))


async def test_the_last_show(club):
    await club.start(club.people)
    await club.play(until=lambda table: table.game.deal == 2)
    show("the show explained", await club.do(club.ann, "show"))
