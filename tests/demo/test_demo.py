"""The demo, played by touch in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.demo.browsing import CARD, Visitor, demo
from tests.learn.learners import LAST_BUTTON, Newcomer
from tests.ops.console import sql
from tests.screens.browser import chromium, needs_chromium

pytestmark = needs_chromium


@pytest.fixture
def browser():
    with chromium() as launched:
        yield launched


def test_a_newcomer_goes_from_the_welcome_to_the_winning_peg_by_taps_alone(browser, tmp_path):
    with demo(tmp_path, "run", "--or-demo") as url:
        visitor = Visitor(browser, url, 390)
        visitor.tap("Play the computer")
        visitor.tap(re.compile("Cribbage · DM"))
        # The computer's cards, the show and each new deal come with no tap.
        visitor.play_until(visitor.button("Rematch"))
        expect(visitor.button("Rematch").last).to_be_in_viewport()
        visitor.open("cribbage")
        expect(visitor.button("Rematch").last).to_be_in_viewport()
        assert sql(next(tmp_path.glob("cribbage-demo-*/demo.db")), "SELECT status FROM games") == [
            ("finished",)
        ]
        assert visitor.page.evaluate("[...document.images].every((image) => image.naturalWidth)")
        assert "discord.com" not in visitor.page.content()
        assert visitor.fits()
        assert visitor.faults == []
    # Its own database is gone, and the operator's was never made.
    assert not list(tmp_path.rglob("*.db"))


def test_two_people_pick_and_type_commands_and_play_on_after_a_reload_and_a_restart(browser, tmp_path):
    with demo(tmp_path, "demo", "--db", "kept.db") as url:
        visitor = Visitor(browser, url, 360, color_scheme="light")
        page, box = visitor.page, visitor.page.get_by_role("textbox", name="Command")
        visitor.tap("Commands")
        visitor.pick("/cribbage start", "counting:", "auto", "target:", "61", "pace:", "live")
        expect(box).to_have_value("/cribbage start counting:auto target:61 pace:live ")
        assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight")
        for name in ("Send", "Clear"):
            expect(visitor.button(name)).to_be_in_viewport(ratio=1)
        visitor.tap("Send")
        expect(visitor.button("Join")).to_be_in_viewport()
        visitor.become("Bob")
        visitor.tap("Join")
        visitor.open("DM")
        expect(visitor.button(CARD)).to_have_count(6)
        first, second, *_ = visitor.button(CARD).all_inner_texts()

        visitor.open("cribbage")
        visitor.type(f"/cribbage discrad {first}")
        expect(page.get_by_role("alert")).to_contain_text("Did you mean /cribbage discard?")
        assert first[:2] not in visitor.log.inner_text()
        visitor.open("DM")
        visitor.type(f"/cribbage discard {first} {second}")
        expect(visitor.button(CARD)).to_have_count(0)
        page.reload()
        expect(page.get_by_label("Viewing as")).to_have_value("Bob")
        expect(page.get_by_role("tab", name="DM", selected=True)).to_be_visible()
    expect(page.get_by_text("The demo has stopped")).to_be_visible()

    with demo(tmp_path, "demo", "--db", "kept.db", "--port", url.strip("/").rpartition(":")[2]):
        expect(page.get_by_text("The demo has stopped")).to_be_hidden()
        visitor.become("Ann")
        expect(visitor.button(CARD)).to_have_count(6)
        for card in visitor.button(CARD).all_inner_texts()[:2]:
            visitor.tap(card)
        expect(visitor.button(CARD)).not_to_have_count(6)
        visitor.open("cribbage")
        expect(visitor.log).to_contain_text("Starter")
        assert visitor.fits()
        assert visitor.faults == []


def test_someone_who_reads_only_the_screen_learns_the_game_and_counts_each_hand(browser, tmp_path):
    with demo(tmp_path, "demo") as url:
        visitor, newcomer = Visitor(browser, url, 360), Newcomer()
        visitor.tap("Learn")
        visitor.tap("Guided game")
        visitor.button("Deal").wait_for()
        while LAST_BUTTON not in (labels := visitor.offered()):
            for label in newcomer.choose(visitor.read(), labels):
                visitor.press(label)
        assert "You won" in visitor.read()
        assert sum("Right!" in said for said in newcomer.read) == 3
        visitor.tap(LAST_BUTTON)
        visitor.tap(re.compile("Cribbage · DM"))
        expect(visitor.button(CARD)).to_have_count(6)
        assert visitor.fits()
        assert visitor.faults == []


def test_a_form_challenges_someone_whose_notification_keeps_its_news_and_opens_it(browser, tmp_path):
    with demo(tmp_path, "demo") as url:
        ann, bob = (Visitor(browser, url, 360) for _ in range(2))
        bob.become("Bob")
        # Someone who has never tapped is challenged by a mention, and not by DM.
        ann.tap("My games")
        for label in ("Play", "Challenge"):
            bob.tap(label)
        bob.page.get_by_label("Who will you play?").select_option(label="Ann")
        bob.tap("Submit")
        notification = ann.button(re.compile("Cribbage · DM"))
        expect(notification).to_contain_text("Bob")
        news = notification.inner_text()
        (challenge,) = ann.page.locator(".pane").last.locator(".messages > *").all()
        ann.tap("Decline")
        expect(challenge).to_contain_text("(edited)")
        assert notification.inner_text() == news
        notification.tap()
        expect(challenge).to_have_class("found")
        assert ann.faults + bob.faults == []
