"""The screens of a table, from the lobby to the winning peg."""

import pytest

from bot.rules import Phase
from bot.rules.events import Played
from tests.harness.club import buttons
from tests.screens.collecting import show

LONG_NAMES = ("Bartholomew Fitzgerald-Huntingdon", "Wilhelmina_the_Unskunkable_1987", "Maximilian", "Bo太郎")


def cards_played(table):
    return sum(isinstance(event, Played) for event in table.game.log)


async def check_all(club, name, person):
    table = await club.table()
    if table.game.phase is not Phase.PLAY or cards_played(table) > 9:
        for place, message in (("table", club.last()), ("DM", club.dms(person)[-1])):
            show(f"{name}: {place} in hand {table.game.deal}", message, on_sheet=False)


async def test_settings_and_score(club):
    show("settings", await club.do(club.ann, "settings"))
    show("score", await club.do(club.ann, "score", cards="5c 5d 5s jh 5h"))
    show("score: a double run", await club.do(club.ann, "score", cards="7c 7d 8h 8s 9d"))
    show("score: unreadable", await club.do(club.ann, "score", cards="5c 5d banana"))
    show("forget-me", await club.do(club.ann, "forget-me"))


async def test_lobbies(club):
    show("lobby", await club.do(club.ann, "start"))
    show("a second start", await club.do(club.bob, "start"))
    pairs, challenge = (club.guild.create_text_channel(name) for name in ("pairs", "challenges"))
    lobby = (await club.do(club.cy, "start", pairs, players=4, teams=True, best_of=3)).response
    await club.press(club.dee, lobby, "Join A")
    show("lobby: pairs", lobby)
    show(
        "challenge", await club.do(club.member("Eve"), "start", challenge, opponent=club.dee, pace="relaxed")
    )
    for message in club.dms(club.dee):
        show("challenge: DM", message)


async def test_a_game_for_two(club):
    await club.start(target=61)
    show("discard: table", club.last())
    show("discard: DM", club.dms(club.ann)[-1])
    await club.move(club.ann)
    show("discard: one picked", (await club.do(club.ann, "hand")).response)
    table = await club.play(until=lambda table: len(table.game.pile) >= 3)
    show("play: table", club.last())
    show("play: DM", club.dms(club.people[table.awaited[0]])[-1])
    show("resign", await club.do(club.ann, "resign"))


async def test_a_game_against_the_computer(club):
    await club.start([club.ann], computer="easy", target=61)
    show("hint", await club.press(club.ann, club.dms(club.ann)[-1], "Hint"))
    await club.play(until=lambda table: table.game.deal == 2)
    show("finished hand: table", club.last())
    show("finished hand: DM", club.dms(club.ann)[-1])
    show("finished hand: panel", await club.press(club.ann, club.last(), "My cards"))
    await club.play(until=lambda table: table.game.deal == 4 and table.game.pile)
    show("later play: table", club.last())
    show("later play: DM", club.dms(club.ann)[-1])
    show("Hands", await club.press(club.bob, club.last(), "Hands"))
    await club.play()
    show("game over: table", club.last())
    show("game over: DM", club.dms(club.ann)[-1])
    show("export", await club.do(club.ann, "export"))


@pytest.mark.parametrize(
    ("name", "names", "options"),
    [
        ("three players", None, {"players": 3}),
        ("four players", None, {"players": 4, "teams": False}),
        ("pairs", None, {"players": 4, "teams": True}),
        ("captain's", None, {"players": 3, "variant": "captains"}),
        ("lowball", None, {"players": 2, "variant": "lowball"}),
        ("four long names", LONG_NAMES, {"players": 4, "teams": False}),
    ],
)
async def test_bigger_tables(club, name, names, options):
    people = [*map(club.member, names)] if names else club.people[: options["players"]]
    await club.start(people, **({} if "variant" in options else {"target": 61}), **options)
    await club.play(people, until=lambda table: cards_played(table) >= 3 * len(people) - 1)
    show(f"{name}: late in the play", club.last())
    await club.play(people, until=lambda table: table.game.deal == 2)
    show(f"{name}: finished hand", club.last())
    show(f"{name}: finished hand, DM", club.dms(people[0])[-1])
    if names or options.get("teams"):
        await club.play(people, each=lambda: check_all(club, name, people[0]))
        page = (await club.press(people[0], club.last(), "Hands")).response
        while "‹ Previous" in buttons(page):
            show(
                f"{name}: Hands",
                await club.press(people[0], page, "‹ Previous"),
                on_sheet="« First" not in buttons(page),
            )
        show(f"{name}: game over", club.last())
        show(f"{name}: game over, DM", club.dms(people[0])[-1])


async def test_muggins(club):
    await club.start(counting="muggins")
    table = await club.play(until=lambda table: table.game.phase is Phase.SHOW)
    counter = club.people[table.awaited[0]]
    show("muggins: table", club.last())
    show("muggins: DM", club.dms(counter)[-1])
    show("muggins: form", await club.press(counter, club.dms(counter)[-1], "Show"))
    table = await club.play(until=lambda table: table.game.phase is Phase.MUGGINS)
    caller = club.people[table.awaited[0]]
    show("muggins: the call, table", club.last())
    show("muggins: the call, DM", club.dms(caller)[-1])
    show("muggins: the call, form", await club.press(caller, club.dms(caller)[-1], "Muggins!"))
    await club.play(until=lambda table: table.game.deal == 2)
    show("muggins: finished hand", club.last())


async def test_a_match(club):
    await club.start(variant="five-card", best_of=3)
    await club.play()
    show("match: game 1 over", club.last())
    await club.env.advance_time(3600)
    await club.press(club.ann, club.last(), "Next game")
    show("match: the next game offered", club.last())
    show("match: the offer, DM", club.dms(club.bob)[0])
    await club.press(club.bob, club.last(), "Next game")
    show("match: game 2", club.last())
    await club.play(until=lambda table: table.game.deal == 2)
    show("match: a show", club.last())


async def test_manual_counting(club):
    await club.start(counting="manual")
    table = await club.play(until=lambda table: table.game.phase is Phase.SHOW)
    counter = club.people[table.awaited[0]]
    show("manual: form", await club.press(counter, club.dms(counter)[-1], "Show"))


async def test_alone_in_the_dm(club):
    await club.ann.user.slash("cribbage start")
    show("DM: start", club.dms(club.ann)[-1])
    for command in ("games", "stats", "daily", "leaderboard"):
        show(f"DM: {command}", await club.ann.user.slash(f"cribbage {command}"))


async def test_many_relaxed_games(club):
    for name in (*LONG_NAMES, *"ABCDEF"):
        await club.start([club.member(name), club.ann], pace="relaxed")
    show("games", await club.do(club.ann, "games"))
    show("a typed move with many games", await club.do(club.ann, "hand"))
    await club.start([club.bob, club.cy], pace="relaxed")
    await club.play([club.bob, club.cy], until=lambda table: table.game.deal == 2)
    for message in club.dms(club.bob)[-2:]:
        show("relaxed: DM", message)


async def test_the_admin(club):
    show("admin settings", await club.admin().slash(club.channel, "cribbage-admin settings"))


async def test_a_late_player(club):
    await club.start()
    for minutes in (3, 6):
        await club.env.advance_time(180)
        show(f"late {minutes} minutes: channel", club.last())
        show(f"late {minutes} minutes: DM", club.dms(club.ann)[-1])
