from tests.screens.collecting import show
from tests.tables.flows.test_alerts import MINUTE, to_the_play


async def test_a_challenge(club):
    await club.do(club.member("Bartholomew Featherstonehaugh II"), "start", opponent=club.bob, pace="relaxed")
    show("challenge", challenge := club.dms(club.bob)[-1])
    await club.press(club.bob, challenge, "Decline")
    show("challenge-closed", challenge)


async def test_mentions(club):
    await club.do(club.bob, "settings", dms=False)
    await to_the_play(club, pace="relaxed")
    panel = (await club.do(club.bob, "hand")).response
    await club.env.advance_time(15 * MINUTE)
    show("panel-stopped", panel)
    await club.do(club.ann, "play", card="k")
    show("turn", club.last())
    show("hand-in-the-play", club.dms(club.ann)[-1])
    await club.env.advance_time(20 * 60 * MINUTE)
    show("reminder", club.last())
    await club.resign(club.ann)
    show("result", club.dms(club.ann)[-1])
