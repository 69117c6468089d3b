"""Several games at once, slow games, and asking people to play."""

import discord

from bot.rules import Phase
from bot.rules.cards import spell
from bot.tables.model import Lateness, Status
from tests.harness.club import buttons, cards_offered, text, told
from tests.tables.flows.test_moves import HANDS, to_the_play, to_the_show

HOUR, DAY = 3600, 86400


async def relaxed(club, opponent, hands=HANDS):
    with club.stacked(hands, "4d"):
        await club.start([club.ann, opponent], pace="relaxed")


async def test_games_lists_every_game_with_your_own_turn_first(club):
    assert "not in a game" in told(await club.do(club.ann, "games"))
    await relaxed(club, club.bob)
    await club.do(club.ann, "discard", cards="6 2")
    await club.env.advance_time(HOUR)
    await relaxed(club, club.cy)
    await club.do(club.dee, "start", opponent=club.ann)
    listed = (await club.ann.user.slash("cribbage games")).response
    assert list(buttons(listed)) == ["Game 3", "Game 2", "Game 1", "‹ Home", "Play", "Finished"]
    due = club.env.now().timestamp() + DAY
    line = next(line for line in text(listed).split("\n") if "Your move" in line)
    assert abs(int(line.split(":")[1]) - due) < 5
    assert "Game 2 v Cy · 0–0" in text(listed)


async def test_resigning_asks_first_and_with_several_games_asks_which(club):
    await relaxed(club, club.bob)
    await relaxed(club, club.cy)
    question = (await club.do(club.ann, "resign")).response
    await club.press(club.ann, question, "Game 1")
    assert (await club.table(1)).open
    await club.press(club.ann, question, "Resign")
    assert [(await club.table(game)).open for game in (1, 2)] == [False, True]


async def test_a_second_plain_start_offers_the_lobby_that_waits(club):
    await club.do(club.ann, "start")
    offers = [(await club.do(person, "start")).response for person in (club.bob, club.cy)]
    assert "**Ann** is waiting" in text(offers[0])
    await club.press(club.bob, offers[0], "Join")
    assert (await club.table(1)).status is Status.PLAYING
    assert len(cards_offered(offers[0])) == 6
    await club.press(club.cy, offers[1], "Open my own table")
    assert [seat and seat.name for seat in (await club.table(2)).seats] == ["Cy", None]


async def test_in_a_relaxed_game_the_show_comes_with_the_next_discard_and_nobody_presses_deal(club):
    await relaxed(club, club.bob)
    await club.do(club.ann, "discard", cards="6 2")
    await club.play(until=lambda table: table.game.deal == 2)
    hand = club.dms(club.ann)[-1]
    assert "**Ann** 5♣ 5♦ Q♥ K♥ · **10**" in text(hand)
    assert len(cards_offered(hand)) == 6
    await club.start(club.people[2:], pace="relaxed", counting="manual")
    assert (await club.table()).game.phase is Phase.DISCARD


async def test_only_someone_who_asks_has_an_only_legal_card_played(club):
    await to_the_play(club)
    assert "tells the others" in told(await club.do(club.bob, "settings", auto_play=True))
    await club.restart()
    for person, card in [(club.ann, "k"), (club.bob, "9"), (club.ann, "q")]:
        await club.do(person, "play", card=card)
    table = await club.table()
    assert (spell(table.game.held[1]), table.seat(1).covered) == ("3♣ 8♣", 0)
    assert (spell(table.game.held[0]), table.awaited) == ("5♣ 5♦", (0,))


async def test_a_holiday_stops_the_clock_within_the_years_allowance(club):
    await relaxed(club, club.bob)
    await club.do(club.ann, "discard", cards="6 2")
    assert "on holiday" in told(await club.do(club.bob, "settings", holiday=2))
    assert "Bob is on holiday" in text(club.last())
    assert "on holiday" in told(await club.do(club.cy, "start", opponent=club.bob, pace="relaxed"))
    await club.env.advance_time(2 * DAY + 19 * HOUR)
    assert (await club.table()).lateness is Lateness.ON_TIME
    assert "You have 28 of" in told(await club.do(club.bob, "settings", holiday=29))
    await club.env.advance_time(2 * HOUR)
    assert (await club.table()).lateness is Lateness.REMINDED


async def test_nobody_is_challenged_who_cannot_accept_or_keeps_declining(club):
    await club.start([club.cy, club.dee])
    assert "at a live table here" in told(await club.do(club.ann, "start", opponent=club.cy))
    hidden = club.guild.create_text_channel(
        "hidden", overwrites={club.bob: discord.PermissionOverwrite(view_channel=False)}
    )
    assert "cannot see this channel" in told(await club.do(club.ann, "start", hidden, opponent=club.bob))
    for _ in range(3):
        await club.press(club.bob, (await club.do(club.ann, "start", opponent=club.bob)).response, "Decline")
    assert "did not take up" in told(await club.do(club.ann, "start", opponent=club.bob))
    assert (await club.table()).id == 4


async def test_an_open_lobby_pings_the_opt_in_role_at_a_limited_rate(club):
    admin, role = club.admin(), club.guild.create_role("Players", mentionable=True)
    everyone = club.guild.default_role
    assert "ping everyone" in told(
        await admin.slash(club.channel, "cribbage-admin settings", ping_role=everyone)
    )
    await admin.slash(club.channel, "cribbage-admin settings", ping_role=role)

    def pings():
        return sum(f"<@&{role.id}>" in post.get("content", "") for post in club.posted())

    await club.do(club.ann, "start", opponent=club.bob)
    assert pings() == 0
    for person in (club.cy, club.dee):
        await club.do(person, "start", players=2)
    assert pings() == 1
    assert ["Join" in buttons(lobby) for lobby in club.messages()] == [False, True, True]
    await club.env.advance_time(HOUR / 2)
    assert not any(map(buttons, club.messages()))
    await club.do(club.ann, "start")
    assert pings() == 2


async def test_start_in_the_bots_dm_plays_the_computer_last_played_and_touches_no_board(club):
    ann = club.ann.user
    assert "Only you and I" in told(await ann.slash("cribbage start", opponent=club.bob.user))
    await ann.slash("cribbage start", target=61, head_start=58)
    table = await club.play()
    assert (table.guild_id, table.seat(1).level, club.messages()) == (0, "beginner", [])
    assert "neither yours nor" in told(await club.bob.user.slash("cribbage export", game=1))
    assert "Ann" not in text((await club.do(club.ann, "leaderboard", board="hands")).response)
    await ann.slash("cribbage start", computer="easy", pace="relaxed")
    await ann.slash("cribbage start")
    assert (await club.table(3)).seat(1).level == "easy"


async def test_a_holiday_covers_a_game_that_starts_during_it_and_ends_at_every_seat(club):
    await club.do(club.bob, "settings", holiday=1)
    await relaxed(club, club.bob)
    await club.do(club.bob, "discard", cards="a 3h")
    assert (await club.table()).seat(1).holiday_until
    await club.env.advance_time(DAY + 1)
    await club.do(club.ann, "discard", cards="6 2")
    assert (await club.table()).seat(1).holiday_until is None


async def test_show_deal_and_start_find_their_game_among_several(club):
    await to_the_show(club, "manual")
    await relaxed(club, club.cy)
    lobby = (await club.do(club.ann, "start", pace="relaxed", players=3)).response
    await club.press(club.dee, lobby, "Join")
    await club.do(club.ann, "deal")
    await club.press(club.ann, (await club.do(club.ann, "show", count=10)).response, "Game 1")
    assert ((await club.table(1)).game.scores[0], (await club.table(3)).status) == (10, Status.PLAYING)
    await club.do(club.cy, "start", opponent=club.dee, pace="relaxed")
    await club.do(club.cy, "start", computer="beginner")
    assert (await club.table(5)).status is Status.PLAYING
