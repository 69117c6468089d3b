"""The screens of many games, variants and house options."""

from tests.harness.club import buttons
from tests.screens.collecting import show
from tests.tables.flows.test_computer_rating import start as against_computer
from tests.tables.flows.test_play_ahead import SCORE, dealt, hand, taps
from tests.tables.flows.test_which_game import two_games_to_lead


async def test_many_games(club):
    rivals = [club.member(name) for name in ("Bartholomew Fitzgerald", "田中さん", *"ABCDEFG")]
    for rival in rivals:
        await club.start([rival, club.ann], pace="relaxed")
    await club.do(club.dee, "start", opponent=club.ann, variant="lowball")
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


async def test_refusals(club):
    show("games: none", await club.do(club.ann, "games"))
    await club.start([club.ann], computer="easy")
    show("a table in the way", await club.do(club.ann, "start", computer="medium"))


async def test_the_last_show(club):
    await club.start(club.people)
    await club.play(until=lambda table: table.game.deal == 2)
    show("the show explained", await club.do(club.ann, "show"))


async def test_which_game(club):
    await two_games_to_lead(club)
    show("a typed move: which game", await club.do(club.ann, "play", card="K"))
    await club.restart()
    show("board: which game", await club.do(club.ann, "board"))


async def test_the_hand(club):
    await club.start([club.ann], computer="beginner")
    await club.play(until=lambda table: table.game.deal == 2)
    show("hand: the discard", club.dms(club.ann)[-1])
    for cards in (4, 3, 2):
        await club.play(until=lambda table, cards=cards: len(table.game.held[0]) <= cards)
        show(f"hand: {cards} cards left", await club.do(club.ann, "hand"))
    show("hand: last show", await club.press(club.ann, club.dms(club.ann)[-1], "Last show"))


async def test_terms(club):
    await club.do(club.ann, "start", opponent=club.bob, counting="muggins", head_start=50, first_crib="mine")
    show("challenge: terms by DM", club.dms(club.bob)[-1])
    show("challenge: terms for a typed start", await club.do(club.bob, "start"))
    await club.start(club.people[2:], target=61, head_start=55)
    await club.play()
    await club.press(club.cy, club.last(), "Rematch")
    show("rematch: lobby", club.last())
    show("rematch: offer", club.dms(club.dee)[0])
    show("seal", await club.press(club.dee, club.last(), "Seal"))


async def test_finished_games(club):
    for name in ("Bartholomew Fitzgerald", "田中さん", *"ABCDE"):
        await club.start([rival := club.member(name), club.ann], head_start=100)
        await club.resign(rival)
    panel = (await club.do(club.ann, "games")).response
    show("finished games", await club.press(club.ann, panel, "Finished"))
    show("finished games: by opponent", await club.press(club.ann, panel, "By opponent"))


async def test_play_ahead(club):
    await dealt(club)
    show("play ahead: offered", hand(club, club.ann))
    await taps(club, club.ann, "Play ahead")
    show("play ahead: opened", hand(club, club.ann))
    await taps(club, club.ann, "4♣", "K♣", "7♣", "10♣", SCORE)
    show("play ahead: chosen", hand(club, club.ann))
    await taps(club, club.bob, "A♠", "2♠", "Q♥")
    show("play ahead: under way", hand(club, club.ann))
    show("play ahead: in the channel", await club.do(club.ann, "hand"))
    await taps(club, club.bob, "3♥")
    await club.env.advance_time(60)
    show("play ahead: stopped", hand(club, club.ann))


async def test_the_rating_against_the_computer(club):
    await against_computer(club, in_dm=True)
    show("computer rating: the first hand", hand(club, club.ann))
    await club.play()
    show("computer rating: a win", hand(club, club.ann))
    await against_computer(club, in_dm=True)
    await club.press(club.ann, hand(club, club.ann), "Hint")
    show("computer rating: a hint", hand(club, club.ann))
    await club.play()
    show("computer rating: a win with a hint", hand(club, club.ann))
    show("computer rating: stats", await club.ann.user.slash("cribbage stats"))
