"""The demo, played in a real browser."""

import os
import re
import shutil
import subprocess
import time
from contextlib import suppress
from functools import partial

import pytest
from playwright.sync_api import TimeoutError as NothingToTap
from playwright.sync_api import expect, sync_playwright

from tests.ops.console import PROGRAM, environment, sql

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
CARD = re.compile(r"^\w+[♠♥♦♣]")
PATIENCE_SECONDS = 120

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("REQUIRE_CHROMIUM"), reason="Chromium is not on PATH"
)


class Visitor:
    def __init__(self, page, database):
        self.page, self.database = page, database
        self.channel = page.get_by_role("log")

    def command(self, name, **options):
        self.page.get_by_role("textbox", name="Message").fill(f"/cribbage {name}")
        self.page.get_by_role("option", name=f"/cribbage {name}").click()
        for option, value in options.items():
            if not self.page.get_by_role("option", name=option).is_visible():
                self.page.get_by_role("button", name=re.compile(r"^\+\d+ ")).click()
            self.page.get_by_role("option", name=option).click()
            self.page.get_by_role("option", name=value, exact=True).click()
        self.act(self.page.get_by_role("button", name="Send", exact=True).click)

    def become(self, name):
        self.act(lambda: self.page.get_by_label("Viewing as").select_option(label=name))

    def press(self, label):
        self.act(self.buttons(label).last.click)

    def buttons(self, label):
        return self.channel.get_by_role("button", name=label, disabled=False)

    def act(self, gesture):
        with self.page.expect_response("**/api/action"):
            gesture()
        self.page.wait_for_function("() => !window.simcordPreview.pendingAction")

    def play_until(self, text):
        limit = time.monotonic() + PATIENCE_SECONDS
        newest = self.channel.get_by_role("article").last
        buttons = newest.get_by_role("button", name=re.compile(f"{CARD.pattern}|My cards"), disabled=False)
        while text not in self.channel.inner_text():
            assert time.monotonic() < limit, self.channel.inner_text()
            button = buttons.first if "Tap one more" in newest.inner_text() else buttons.last
            with suppress(NothingToTap):
                self.act(partial(button.click, timeout=500))


@pytest.fixture
def visitor(tmp_path):
    assert CHROMIUM, "REQUIRE_CHROMIUM is set, and Chromium is not on PATH"
    demo = subprocess.Popen(
        [*PROGRAM, "run", "--or-demo"],
        cwd=tmp_path,
        env=environment(tmp_path, CRIBBAGE_PAUSE="0.05", CRIBBAGE_LOG_LEVEL="warning"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    try:
        assert "no DISCORD_TOKEN" in demo.stdout.readline()
        url = next(line for line in demo.stdout if line.startswith("The demo is at")).split()[-1]
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
            page.set_default_timeout(PATIENCE_SECONDS * 1000)
            expect.set_options(timeout=PATIENCE_SECONDS * 1000)
            page.goto(url)
            page.get_by_text("Welcome to the cribbage demo").last.wait_for()
            yield Visitor(page, next(tmp_path.glob("cribbage-demo-*/demo.db")))
    finally:
        demo.terminate()
        _, log = demo.communicate(timeout=PATIENCE_SECONDS)
    assert (demo.returncode, log) == (0, "")
    # Its own database is gone, and the operator's was never made.
    assert not list(tmp_path.rglob("*.db"))


def test_the_demo_plays_a_hand_against_the_computer_and_seats_two_other_people(visitor):
    visitor.command("start", computer="easy")
    # The computer's cards, the show and the next deal all come with no tap and no refresh.
    visitor.play_until("Hand 2")
    expect(visitor.buttons(re.compile("My cards|Refresh")).last).to_be_in_viewport()

    visitor.become("Bob")
    expect(visitor.buttons(CARD)).to_have_count(0)
    visitor.command("start")
    visitor.become("Cat")
    visitor.press("Join")
    expect(visitor.channel).to_contain_text(re.compile("Hand 1 · (Bob|Cat)'s crib"))
    visitor.press("My cards")
    expect(visitor.buttons(CARD)).to_have_count(6)
    assert sql(visitor.database, "SELECT name FROM seats WHERE game_id = 2") == [("Bob",), ("Cat",)]
