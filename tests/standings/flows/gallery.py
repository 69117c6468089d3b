"""The boards, stats, reports and corrections at their fullest."""

from functools import partial

from bot.players.people import Player
from bot.rules import Rules
from bot.standings import entries
from bot.standings.boards import listing_at
from bot.standings.entries import Board
from bot.tables.policy import SERVER
from db import players
from db.standings import correction_log
from tests.daily.flows.playing import DAY, play_daily
from tests.events.flows.gallery import TITLE
from tests.events.flows.hosting import Host
from tests.events.flows.test_corrections import enter, sides
from tests.harness.club import buttons, text
from tests.harness.league import League
from tests.screens.collecting import show
from tests.standings.flows.test_real_boards import confirmed, report

NAMES = ("Bartholomew Fitzgerald-Huntingdon", "Wilhelmina_the_Unskunkable_1987", "Maximilian Moore")
FULLEST = {
    Board.RATING: lambda n: entries.Rating(1700 - n, 124, 17),
    Board.WINS: lambda n: entries.WinsAndLosses(140 - n, 102, 21),
    Board.PAIRS: lambda n: entries.WinsAndLosses(40 - n, 22, 11),
    Board.HANDS: lambda n: entries.BestHand(29 - n // 4, "TC TD TH 5C 5H", True),
    Board.DAILY: lambda n: entries.DailyScore(90 - n),
    Board.MONTH: lambda n: entries.Month(-100 - 10 * n, 22),
    Board.STREAKS: lambda n: entries.Streak(60 - n, 120, 2),
    Board.CLUB: lambda n: entries.ClubSeason(140 - n, 12, 19, 9, 144, 2, 1),
    Board.DISCARD: lambda n: entries.Throws(30 - n, 30, 5, 12),
}


async def fill(club, last):
    with club.env.time_context():
        guild_id, today = club.guild.id, await club.services.daily.days.today(club.guild.id)
    async with club.services.db.transaction() as tx:
        await correction_log.add(tx, guild_id, 0, None, "put-back")
        for n, user_id in enumerate([*range(1, 25), last.id]):
            await players.save_account(tx, guild_id, user_id, NAMES[n % 3])
            for board, entry in FULLEST.items():
                listing, partner = listing_at(guild_id, board, 2, today), (n + 1) % 24 + 1
                row, other = [await players.add_account(tx, guild_id, one, "") for one in (user_id, partner)]
                await entries.put(tx, listing, entry(n), row, other if board is Board.PAIRS else 0)


async def test_boards(club):
    reader = club.member(NAMES[1])
    show("empty board", await club.do(reader, "leaderboard"))
    await play_daily(club, reader)
    await club.env.advance_time(DAY)
    for season in (1, 2):
        await club.services.standings.boards.end_season(club.guild.id, season)
    await fill(club, reader)
    for board in Board:
        page = (await club.do(club.ann, "leaderboard", board=board.value, season=2)).response
        copy = (await club.press(reader, page, "Next ›")).response
        show(f"board: {board}", copy)
    await club.press(reader, copy, "More…")
    show("boards", copy)


async def test_stats(club):
    player = club.member(NAMES[0][:32])
    await club.services.standings.boards.end_season(club.guild.id, 1)
    await play_daily(club, player)
    league = League()
    league.services = club.services
    club.services.tables.service.drive = lambda table: None
    with club.env.time_context():
        play = partial(league.game, player.id, 1, place=(SERVER, club.guild.id))
        await play(2)
        await play(2, variant="captains")
        await play(hints=True)
        for variant in ("lowball", "five-card"):
            await play(variant=variant)
    async with club.services.db.transaction() as tx:
        for n in range(40):
            people = [Player(0, player.name, player.id), Player(0, NAMES[n % 3], n % 12 + 1)]
            await club.services.standings.results.report(
                tx, club.guild.id, Rules(), people, (121, 85)[:: 1 if n % 3 else -1]
            )
        await entries.put_for_account(
            tx, listing_at(club.guild.id, Board.CLUB, 2, None), FULLEST[Board.CLUB](0), player.id
        )
    page = (await club.do(player, "stats")).response
    show("stats", page)
    for label in buttons(page).keys() - {"Progress"}:
        show(f"stats: {label}", await club.press(club.ann, page, label))
    show("stats: private games", await player.user.slash("cribbage stats"))


async def test_reports_and_corrections(club):
    admin, (one, two, three) = club.admin(), (club.member(name[:32]) for name in NAMES)
    post = (await report(club, one, two, partner=three, their_partner=club.ann)).response
    show("report", post)
    await club.press(two, post, "Confirm")
    show("report: confirmed", post)
    post = (await report(club, club.ann, club.bob)).response
    await club.press(club.bob, post, "Not right")
    show("report: disputed", post)
    for game in range(1, 7):
        await confirmed(club, one, two, theirs=game)
        question = (await admin.slash(club.channel, "cribbage-admin void", game=game)).response
        if game == 1:
            show("void", question)
        await club.press(admin, question, "Confirm")
    show("void: done", question)
    show("remove", await admin.slash(club.channel, "cribbage-admin remove", user=one))
    page = (await club.do(one, "leaderboard")).response
    await club.press(one, page, "More…")
    show("corrections", await club.press(one, page, "Corrections"))
    show("report: voided", club.messages()[0])
    show("void: told", club.dms(two)[-1])


async def test_corrections_to_events(club):
    host, admin = Host(club), club.admin()
    club.people = [club.member(f"{NAMES[n % 3][:30]} {n}") for n in range(8)]
    event = await host.begin(club.people, format="knockout", games=3, name=TITLE, real_boards=True)
    champion, beaten = sides(host, event, 1)
    while (event := await host.event()).open:
        await enter(host, sides(host, event, event.under_way[0].number)[0], game=event.under_way[0].number)
    show("void: in an event", await admin.slash(club.channel, "cribbage-admin void", game=1))
    show("remove: a champion", await admin.slash(club.channel, "cribbage-admin remove", user=champion))
    asked = (await host.do("result", game=1, player=beaten, score=121, opponent_score=7)).response
    show("correction: question", asked)
    await host.tap(asked, "Confirm")
    show("correction: done", asked)
    show("correction: told", next(one for one in club.dms(champion) if "was corrected" in text(one)))
    await host.create([host.organiser, champion], name=TITLE, games=2, real_boards=True)
    await host.do("start", event=2)
    await enter(host, host.organiser, event=2)
    show("own win", host.dm_with(champion, "Not right"))
    await host.create([champion, beaten], name=TITLE, games=2, real_boards=True)
    await host.do("start", event=3)
    show("report: which game", await report(club, champion, beaten))
