import re

from tests.harness.club import buttons, text, told
from tests.learn.learners import LAST_BUTTON, Newcomer, take_lesson

MOST_TAPS, MOST_WORDS = 70, 900


async def stored(club, table):
    return (await club.services.db.fetch_one(f"SELECT count(*) FROM {table}"))[0]


async def test_a_newcomer_wins_counts_every_hand_right_and_is_offered_the_beginner(club):
    await club.admin().slash(club.channel, "cribbage-admin settings", players=4, counting="muggins")
    panel, newcomer = (await club.do(club.ann, "learn")).response, Newcomer()
    await take_lesson(club, club.ann, panel, newcomer.choose)
    assert "You won, 61 to" in text(panel)
    assert sum("Right!" in said for said in newcomer.read) == 3
    assert not any("missed" in said or said.count("💡") > 1 for said in newcomer.read)
    words = re.findall(r"[A-Za-z]{2,}|\ba\b", re.sub("Pegboard:.*", "", "\n".join(newcomer.read)))
    assert (newcomer.taps <= MOST_TAPS, len(words) <= MOST_WORDS) == (True, True)
    assert panel.ephemeral
    assert (club.messages(), await stored(club, "games"), await stored(club, "results")) == ([], 0, 0)

    await club.press(club.ann, panel, LAST_BUTTON)
    table = await club.table()
    assert ([seat.level for seat in table.seats], table.rules.counting) == ([None, "beginner"], "auto")
    assert "Hint" in buttons(club.dms(club.ann)[-1])


async def test_a_lesson_waits_through_time_and_a_restart_and_goes_on_in_the_dm(club):
    panel = (await club.do(club.ann, "learn")).response
    for label in ("Deal", "K♠"):
        await club.press(club.ann, panel, label)
    before = text(panel)
    await club.restart(down_for=3600)
    assert text(panel) == before
    again = (await club.ann.user.slash("cribbage learn")).response
    assert text(again) == before
    for label in ("8♥", "Give to the crib"):
        await club.press(club.ann, again, label)
    assert "Your hand: 5♣ 5♦ 7♣ 7♦" in text(again)


async def test_a_button_of_an_earlier_step_an_earlier_lesson_or_another_person_changes_nothing(club):
    panel, other = [(await club.do(person, "learn")).response for person in (club.ann, club.bob)]
    deal = buttons(panel)["Deal"]
    await club.press(club.ann, panel, "Deal")
    again = (await club.do(club.ann, "learn")).response
    start_over = buttons(again)["Start over"]
    for label in ("5♣", "5♦", "Give to the crib"):
        await club.press(club.ann, panel, label)
    for old in (deal, start_over):
        await club.tap(club.ann, again, old)
        assert ("The starter" in text(again), "earlier step" in text(again)) == (True, True)
    asked = await club.press(club.ann, (await club.do(club.ann, "learn")).response, "Start over")
    await club.press(club.ann, asked.response, "Start over")
    for person, message in ((club.ann, panel), (club.bob, other)):
        await club.tap(person, message, deal)
        assert "Learn cribbage" in text(message)


async def test_start_over_asks_first_and_a_no_keeps_the_place(club):
    await club.press(club.ann, (await club.do(club.ann, "learn")).response, "Deal")
    resumed = (await club.do(club.ann, "learn")).response
    asked = (await club.press(club.ann, resumed, "Start over")).response
    assert "lose your place in hand 1" in text(asked)
    await club.press(club.ann, asked, "Keep my place")
    await club.press(club.ann, resumed, "5♣")
    assert "Picked: **5♣**" in text(resumed)


async def test_forget_me_erases_the_lesson_and_its_buttons_store_nothing(club):
    panel = (await club.do(club.ann, "learn")).response
    await club.do(club.bob, "learn")
    question = (await club.do(club.ann, "forget-me")).response
    await club.press(club.ann, question, next(iter(buttons(question))))
    assert "no longer stored" in told(await club.press(club.ann, panel, "Deal"))
    assert await stored(club, "lessons") == 1
