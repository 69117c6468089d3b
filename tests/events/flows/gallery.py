"""The screens of events, with long names and full boards."""

from tests.events.flows.test_duplicate import attempt, quick_expert  # noqa: F401
from tests.harness.club import buttons
from tests.screens.collecting import show

TITLE = "The Peg and Whistle's Grand Midwinter Cribbage Championship"


def crowd(club, count):
    names = (
        "Wilhelmina Montgomery-Smythe",
        "Maximilian",
        "山田太郎",
        "Jo",
        "Bartholomew",
        "Dmitri",
        "Aunt Margaret",
    )
    club.people = [club.member(f"{names[n % 7]} {n // 7 or ''}".strip()) for n in range(count)]
    return club.people


async def enter_results(host, count):
    for _ in range(count):
        if not (event := await host.event()).open:
            return
        await host.club.env.advance_time(1)
        scores = [121, host.chance.randrange(70, 121)]
        host.chance.shuffle(scores)
        await host.do("result", game=event.under_way[0].number, score=scores[0], opponent_score=scores[1])


async def test_night(club, host):
    people = crowd(club, 7)
    show("entry", await host.create(people[1:], name=TITLE, starts="in 2 days", repeat=True, games=2))
    show("joined", await host.press(people[0], "Join"))
    await host.tap((await host.do("start")).response, "Start now")
    await club.env.advance_time(125)
    show("night", host.post)
    show("watch", await host.press(people[0], "Watch"))
    card = (await host.press(people[0], "Scorecard")).response
    await club.press(people[0], card, "Break")
    show("break", card)
    show("leave", await host.press(people[1], "Leave"))
    show("end", await host.do("end"))
    await club.press(people[0], card, "I'm back")
    await host.play_out()
    show("podium", club.messages()[-2])
    show("ending", club.dms(people[0])[-1])


async def test_real_boards(club, host):
    people = crowd(club, 14)
    await host.begin(people, name=TITLE, real_boards=True)
    show("real game", club.dms(people[0])[-1])
    await enter_results(host, 57)
    show("which game", await host.do("result", player=people[0], score=60, opponent_score=121))
    show("change a game", asked := await host.do("result", game=1, score=60, opponent_score=121))
    await host.tap(asked.response, "Confirm")
    event = await host.event()
    one, other = map(host.person, event.seated(event.under_way[0]))
    show("report form", await host.press(one, "Report"))
    await host.report(one, "121-98")
    show("real night", host.post)
    show("organiser with a full page", await host.panel())
    show("boards", await host.press(one, "Boards"))
    show("confirm", club.dms(other)[-1])
    show("scorecard", card := await host.press(other, "Scorecard"))
    await club.press(other, card.response, "Standings")
    show("standings", card.response)
    await club.press(other, card.response, "Corrections")
    show("corrections", card.response)
    await enter_results(host, 9)
    show("full podium", club.last())


async def test_knockouts(club, host):
    people = crowd(club, 16)
    await host.begin(people[:13], format="knockout", real_boards=True, pace="relaxed")
    await enter_results(host, 3)
    show("bracket", host.post)
    show("own bracket", await host.press(people[0], "Scorecard"))
    await enter_results(host, 9)
    show("finished bracket", host.post)
    show("champion", club.last())
    await host.create(people[1:], name=TITLE, teams=True, games=3, real_boards=True)
    show("partners", await host.press(people[0], "Join"))
    await host.do("start")
    await enter_results(host, 16)
    show("pairs", host.post)
    show("pairs page", await host.press(club.ann, "Scorecard"))


async def test_duplicate(club, host):
    people = crowd(club, 5)
    await host.create(format="duplicate", games=2, name=TITLE)
    for person in people:
        await attempt(club, host, person)
    show("duplicate", host.post)
    show("attempt over", await host.press(people[0], "Play"))
    show("last hand", club.dms(people[0])[-1])
    await host.end()
    show("duplicate podium", club.last())
    show("hand by hand", await club.press(people[0], club.last(), "Hand by hand"))
    show("duplicate card", await host.press(people[0], "Scorecard"))


async def test_organising(club, host):
    people = crowd(club, 5)
    guests = ["Aunt Margaret Montgomery", "Tom Roe", "Una", "Vic", "Wendy", "Xavier", "Yolanda", "Zachariah"]
    await club.services.club.roster.add(club.guild.id, "\n".join(guests))
    show(
        "zone",
        asked := await host.do(
            "create", name="Friday pegs", starts="Friday 7:30", every="week", real_boards=True
        ),
    )
    show("two readings", await host.tap(asked.response, "US Central"))
    await host.tap(asked.response, next(iter(buttons(asked.response))))
    host.post = club.last()
    show("organiser before", panel := await host.panel())
    for label in ("New event", "Move or edit", "Check in"):
        show(f"{label} form", await host.tap(panel, label))
    await host.fill(panel, "Check in", roster0=guests, members=people, guests="Quentin")
    show("checked in", panel)
    for label in ("Skip", "End", "Start"):
        show(f"{label} question", await host.tap(await host.panel(), label))
    await host.do("skip")
    show("moved", club.dms(people[0])[-1])
    await host.tap(panel, "Start")
    await host.tap(panel, "Start now")
    show("win form", await host.tap(panel, "Una"))
    for name in ("Una", "Tom Roe"):
        await host.fill(panel, name, answer="23")
    event = await host.event()
    mixed = next(game for game in event.under_way if len({one.guest for one in event.seated(game)}) == 2)
    await host.report(host.person(next(one for one in event.seated(mixed) if one.user_id)), "+12")
    await host.fill(panel, "Wendy", answer="23")
    show("organiser during", panel)
    show("correct form", await host.tap(panel, "Correct"))
    await host.begin(people, name="Cup", format="knockout", real_boards=True)
    show("which event", await host.do("end"))
    show("events list", await host.tap(await host.panel(), "Events"))


async def test_accident(club, host):
    await host.begin([club.ann, club.bob], games=5, real_boards=True, name="Friday pegs")
    await host.do("result", player=club.ann, score=121, opponent_score=100)
    await host.lose_events()
    await club.env.advance_time(5)
    show("called off by accident", club.dms(club.bob)[-1])
    show("count question", await host.do("end"))
