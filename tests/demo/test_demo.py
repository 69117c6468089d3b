"""The demo, played by touch in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.demo.browsing import CARD, Visitor, demo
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
