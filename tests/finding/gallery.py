"""The open club's screens."""

from tests.finding.strangers import DAY, MINUTE, dm_with, find, hand_of, home, meet, panel_of, stranger
from tests.screens.collecting import show


async def test_searching(club):
    long = stranger(club, "Bartholomew Featherstonehaugh II")
    panel = (await club.do(long, "help", home(club, long))).response
    show("home", panel)
    await club.press(long, panel, "Find an opponent")
    show("joining", panel)
    await club.press(long, panel, "Confirm")
    show("waiting", panel)
    show("note", club.dms(long)[-1])
    await club.press(long, panel, "Try a day a turn too")
    show("waiting at both paces", panel)
    await club.env.advance_time(2 * MINUTE)
    show("found", other := await find(club, club.eve, "live"))
    show("question", question := dm_with(club, long, "Play"))
    await club.press(long, question, "Play")
    show("paired", other)
    show("first hand", hand_of(club, club.eve, 1))
    await club.play([long, club.eve])
    show("result", result := hand_of(club, club.eve, 1))
    show("report", reasons := (await club.press(club.eve, result, "Report player")).response)
    await club.press(club.eve, reasons, "Stalling")
    show("reported", reasons)
    show("blocked", await club.press(club.eve, result, "Block"))
    await club.env.advance_time(7 * DAY)
    show("nobody came", dm_with(club, long, "Open club"))


async def test_a_member(club):
    for other in (club.fay, club.gus, club.hal):
        await meet(club, club.eve, other)
    show("panel", panel := await panel_of(club, club.eve))
    show("leaderboard", await club.press(club.eve, panel, "Leaderboard"))
    show("hours", form := await club.press(club.eve, panel, "Turn on alerts"))
    await club.eve.submit_modal(form, {"zone": "Leeds", "start": ["0"], "end": ["0"]})
    show("standing by", panel)
    await find(club, club.fay, "live")
    show("someone is looking", club.dms(club.eve)[-1])
    await club.press(club.eve, panel, "Leave the club")
    show("left", panel)
    show("history", history := (await club.do(club.eve, "games", home(club, club.eve))).response)
    await club.press(club.eve, history, "Finished")
    await club.press(club.eve, history, "Game 1")
    show("a past game", history)
    show("lobby", await club.do(club.ann, "start"))
