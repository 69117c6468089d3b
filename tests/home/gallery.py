from bot.home.ui.home import welcome_screen
from tests.daily.flows.playing import DAY, in_dm, play_daily, throw
from tests.screens.collecting import show


async def test_home(club):
    await club.bot.sender.send(club.channel.id, welcome_screen(), "welcome")
    show("welcome", club.last())
    admin = club.admin()
    panel = (await club.do(admin, "help")).response
    show("home", panel)
    for door in ("Learn", "Daily", "Club", "Rules"):
        show(door, await club.press(admin, panel, door))
        await club.press(admin, panel, "‹ Home")
    for page in ("Rules", "Pegging", "Counting", "Commands", "More", "Options"):
        show(page, await club.press(admin, panel, page), on_sheet=page != "Rules")
    for label in ("‹ Home", "Club"):
        await club.press(admin, panel, label)
    show("report", await club.press(admin, panel, "Report a game"))


async def test_about(club):
    await club.restart(
        **{f"{page}_url": f"https://example.org/{page}" for page in ("support", "privacy", "terms")}
    )
    show("About", await club.press(club.ann, (await club.do(club.ann, "help")).response, "About"))


async def test_play(club):
    panel = (await club.do(club.ann, "help")).response
    show("Play", await club.press(club.ann, panel, "Play"))
    form = await club.press(club.ann, panel, "Change rules")
    show("rules", form)
    show("rules: refused", await club.ann.submit_modal(form, {"kind": ["6"], "counting": ["3"]}))
    await club.ann.submit_modal(
        await club.press(club.ann, panel, "Change rules"),
        {"kind": ["3"], "target": ["2"], "match": ["2"], "pace": ["2"], "counting": ["2"]},
    )
    show("challenge", await club.press(club.ann, panel, "Challenge"))
    for label in ("Open a table", "‹ Home", "Play"):
        await club.press(club.ann, panel, label)
    show("Play, as last time", panel)
    panel = (await club.bob.user.slash("cribbage help")).response
    for door in ("Play", "Club"):
        show(f"DM: {door}", await club.press(club.bob, panel, door))
        await club.press(club.bob, panel, "‹ Home")


async def test_waiting(club, monkeypatch):
    monkeypatch.setattr("bot.coaching.reviewer.DELAY_SECONDS", 60)
    await club.do(club.ann, "start", computer="beginner", target=61)
    await club.play()
    for _ in range(2):
        await club.env.advance_time(DAY)
        await throw(club, club.ann)
    for number in range(3):
        await club.start([club.ann, club.member(f"Wilhelmina Montgomery {number}")], pace="relaxed")
    await club.press(club.ann, (await club.do(club.ann, "find", pace="relaxed")).response, "Confirm")
    show("home, with all waiting", await in_dm(club.ann, "help"))
    await club.do(club.bob, "start", computer="easy")
    await club.resign(club.bob)
    await throw(club, club.bob)
    await play_daily(club, club.bob)
    show("home, with nothing waiting", await club.do(club.bob, "help"))
