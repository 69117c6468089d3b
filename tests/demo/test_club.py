"""A director's jobs in the demo, at a phone's width."""

import re

from playwright.sync_api import expect

from tests.demo.browsing import Visitor, demo
from tests.screens.browser import chromium, needs_chromium

pytestmark = needs_chromium

CARDS = "Date,Name,GamePoints,GamesWon,Spread\n2024-10-01,Renée Fox,13,6,44\n2024-10-01,Al Roe,8,4,-12\n"


def test_a_director_sends_cards_saves_the_season_and_starts_a_night(tmp_path):
    (cards := tmp_path / "October cards.csv").write_text(CARDS, "utf-8")
    with demo(tmp_path, "demo") as url, chromium() as browser:
        ann = Visitor(browser, url, 360)
        page = ann.page
        ann.tap("Commands")
        ann.pick("/cribbage-club cards", "file:")
        with page.expect_file_chooser() as chooser:
            ann.pick("Choose a file")
        chooser.value.set_files(cards)
        expect(page.get_by_role("textbox", name="Command")).to_have_value(re.compile("October_cards.csv"))
        ann.tap("Send")
        ann.tap("Confirm")

        ann.type("/cribbage-club cards")
        form = page.locator("dialog form")
        form.locator("input[type=file]").set_input_files(
            {"name": "big.csv", "mimeType": "text/csv", "buffer": b"0" * (11 * 2**20)}
        )
        form.locator("textarea").fill("Jo Doe 15/7 +60\nAl Roe 12/5 +3")
        ann.tap("Submit")
        expect(form).to_contain_text("up to 10 MB")
        form.locator("input[type=file]").set_input_files([])
        ann.tap("Submit")
        expect(ann.newest).to_contain_text("Jo Doe")
        ann.tap("Confirm")

        ann.type("/cribbage-club standings")
        with page.expect_download() as download:
            ann.newest.get_by_role("link", name=re.compile(r"\.csv")).tap()
        assert "Jo Doe" in download.value.path().read_text("utf-8")

        ann.tap("Menu")
        for label in ("Club", "New event"):
            ann.tap(label)
        form.get_by_label("What is it?").select_option(index=1)
        ann.tap("Submit")
        for label in ("Join", "Fill the places"):
            ann.tap(label)
        expect(ann.log).to_contain_text("Kofi")
        ann.tap("Start it")
        expect(ann.log).to_contain_text("has started, with 8 players")
        assert ann.fits()
        assert ann.faults == []
