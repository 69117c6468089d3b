"""The club's screens, with long names and a full season."""

import random
from datetime import date, timedelta

from tests.club.saving import workbook
from tests.harness.club import buttons
from tests.screens.collecting import show

NAMES = (
    "Wilhelmina Montgomery-Smythe",
    "Jo Doe",
    "Al O'Roe",
    "Renée Fox",
    "Bartholomew Fitzgerald",
    "山田太郎",
    "Aunt Margaret",
    "Dmitri Volkov",
    "Peg Board",
    "Hal Muggins",
    "Ida Nobs",
    "Kit Skunk",
    "Lou Street",
    "Max Crib",
)


def night(names, chance):
    halves = [chance.randrange(1, 9) for _ in names]
    wins = [*(won for half in halves for won in (half, 9 - half))][: len(names)]
    return [
        f"{name} {2 * won + chance.randrange(2)}/{won} {25 * won - 113:+}"
        for name, won in zip(names, wins, strict=True)
    ]


def season(names, nights):
    chance, days = random.Random(4), (date(2025, 12, 23) - timedelta(weeks=week) for week in range(nights))
    return "\n".join(f"{day} {card}" for day in days for card in night(names, chance)).encode()


async def test_cards(club, director):
    show("panel", await director.open("club"))
    show("form", await director.do("cards"))
    show("one night", await director.preview("\n".join(night(NAMES, random.Random(1)))))
    faults = "\n".join(f"{name} 7/4 +3" for name in NAMES[:5])
    show("unusable rows", await director.preview(f"{faults}\nNew Comer 13/6 +44\nOther Visitor 8/4 -1"))
    show("which date", await director.preview("03/11/2025 Jo Doe 13/6 +44"))
    preview = await director.preview(season(NAMES, 60))
    show("two seasons", preview)
    await director.press(preview, "Confirm")
    show("stored", preview)
    await director.press(preview, "Take back")
    show("take back", preview)
    show("corrected", await director.preview("\n".join(night(NAMES, random.Random(2))), date="23 Dec"))
    show("corrected season", await director.preview(season(NAMES, 60).replace(b"+87", b"+88") + b"\nJo"))
    show("who", await director.preview("Wilhelmina Montgomery Smith 13/6 +4\nJoe Doe 8/4 -4\nPeg 8/4 +1"))
    panel = await director.open("club")
    await director.press(panel, "Past imports")
    show("imports", panel)
    table = (await director.do("standings")).response
    show("standings", table)
    await director.press(table, "Post here")
    show("posted", club.last())


async def test_reading(club, director):
    head, long = ["Player name", "Game Points", "Games Won", "Spread Points"], "The Grand Midwinter Open"
    cards = [[name, 40 - 2 * at, 18 - at, 200 - 20 * at] for at, name in enumerate(NAMES)]
    main = [[date(2025, 10, 4)], [*head, "Net", "Plus Points"], *([*row, 1, 400] for row in cards)]
    sheets = {long: [*main, ["Away"], ["Slip", 3, 9, 1, 1]], "Consolation": [main[0], head, *cards[9:]]}
    sheets |= {"Last year": [[date(2024, 10, 4)], head, *cards], "Season table": [head, *cards]}
    asked = await director.preview(workbook(sheets, hidden=["Last year"]))
    for name, pick in (("hidden", 1), ("which table", 0), ("which column", 0), ("how many games", 4)):
        show(name, asked)
        await director.press(asked, [*buttons(asked)][pick])
    show("a tournament", asked)
    for label in ("Date", "Games", "Sheets", "Columns"):
        await director.press(asked, label)
        show(label.lower(), asked)
        await director.press(asked, "‹ Preview")
    for label in ("Columns", "Games played: none"):
        await director.press(asked, label)
    show("change a column", asked)
    for label in ("‹ Preview", "Confirm"):
        await director.press(asked, label)
    show("stored with no title", asked)
    panel = await director.open("club")
    for label in ("Nights", "4 Oct 2025 · no title yet"):
        await director.press(panel, label)
    show("no title yet", panel)
    await director.press(panel, "Give the title")
    show("give the title", panel)
    tabs = {
        "6 Oct 2025": [head, ["Jo Doe", 13, 6, 44]],
        "13 Oct 2025": [head, ["Jo Doe", "=2*C2", "=A9", "=B9"]],
    }
    show("a sheet with no figures", await director.preview(workbook(tabs)))
    show("formulas", await director.preview(workbook({"Cards": [head, ["Jo", "=2*C2", 6, 44]]})))
    show("no such column", await director.preview(b"GP,Won,Spread\n13,6,44"))


async def test_players(club, director):
    await director.enter(season([f"{name[:24]} {n}" for name in NAMES for n in range(1, 4)], 3))
    await director.fill(await director.player("Al O'Roe 1"), "Link account", member=[club.ann])
    show("long standings", await director.open("club-season", club.ann))
    panel = (await director.do("players")).response
    show("roster", panel)
    show("add form", await director.press(panel, "Add players"))
    await director.fill(panel, "Add players", names="Abe Zane\nJoe Doe 1\nAI O'Roe 2\nPeg Board 1")
    show("added", panel)
    panel = await director.player("Abe Zane")
    show("player", panel)
    show("link form", await director.press(panel, "Link account"))
    await director.fill(panel, "Merge", name="Jo Doe 1")
    show("merge", panel)
    panel = await director.player("Abe Zane")
    await director.press(panel, "Erase")
    show("erase", panel)


async def test_nights(club, director):
    await director.enter(season(NAMES, 9))
    await director.enter("\n".join(night(NAMES[:3], random.Random(3))))
    show("which night", await director.preview("\n".join(night(NAMES[:3], random.Random(4)))))
    show("missing cards", await director.preview("\n".join(season(NAMES, 1).decode().splitlines()[3:])))
    panel = await director.open("club")
    for name, label in (("nights", "Nights"), ("night", f"23 Dec 2025 · {len(NAMES)} cards")):
        await director.press(panel, label)
        show(name, panel)
    await director.fill(panel, "Edit a card", player=[str((await director.roster())[NAMES[0]].id)])
    show("card", panel)
    show("card form", await director.press(panel, "Change"))
    await director.press(panel, "Remove")
    show("remove a card", panel)
    panel = await director.player(NAMES[0])
    await director.fill(panel, "Merge", name=NAMES[1])
    show("merge clash", panel)
    while "Confirm" not in buttons(panel):
        await director.press(panel, next(iter(buttons(panel))))
    show("merge with clashes", panel)
    await director.press(panel, "Confirm")
    show("merged", panel)
    await director.press(panel, "Cards")
    show("a player's cards", panel)
