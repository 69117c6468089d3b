"""The demo's real process, and someone using its page by touch."""

import re
import subprocess
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as NothingToTap
from playwright.sync_api import expect

from tests.ops.console import PROGRAM, environment

CARD = re.compile(r"^\w+[♠♥♦♣]")
PATIENCE_SECONDS = 60


@contextmanager
def demo(folder, *words, pause="0.02"):
    """Gives the page's address. The demo must stop cleanly, with nothing in its log."""
    process = subprocess.Popen(
        [*PROGRAM, *words],
        cwd=folder,
        env=environment(folder, CRIBBAGE_PAUSE=pause, CRIBBAGE_LOG_LEVEL="warning"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    try:
        yield next(line for line in process.stdout if line.startswith("The demo is at")).split()[-1]
    finally:
        process.terminate()
        _, log = process.communicate(timeout=PATIENCE_SECONDS)
        assert (process.returncode, log) == (0, "")


class Visitor:
    def __init__(self, browser, url, width, **options):
        phone = {"is_mobile": True, "has_touch": True, "color_scheme": "dark"} | options
        self.page = browser.new_page(viewport={"width": width, "height": 760}, **phone)
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", lambda sent: sent.url.startswith(url) or self.faults.append(sent.url))
        self.page.goto(url)
        self.log = self.page.get_by_role("log")
        self.newest = self.log.locator("article").last

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True, disabled=False)

    def tap(self, name):
        self.button(name).last.tap()

    def read(self):
        """The newest message's words."""
        return self.newest.inner_text().replace("\ufe0e", "")

    def offered(self):
        labels = self.newest.locator("button:enabled").all_inner_texts()
        return [label.replace("\ufe0e", "") for label in labels]

    def press(self, label):
        """Tap a button of the newest message, and wait until that message has changed."""
        before = self.newest.element_handle()
        self.newest.get_by_role("button", name=re.compile(f"^{label}\ufe0e?$")).tap()
        before.wait_for_element_state("hidden")

    def pick(self, *labels):
        for label in labels:
            self.page.get_by_role("option", name=label).first.tap()

    def type(self, line):
        self.page.get_by_role("textbox", name="Command").fill(line)
        self.tap("Send")

    def open(self, place):
        self.page.get_by_role("tab", name=place).tap()

    def become(self, name):
        self.page.get_by_label("Viewing as").select_option(name)
        expect(self.page.locator(".welcome").last).to_contain_text(f"Only {name} sees")

    def play_until(self, locator):
        """Tap a card that is not yet picked, whenever there is one."""
        limit = time.monotonic() + PATIENCE_SECONDS
        card = self.log.locator("button.primary:enabled:not([aria-busy])").filter(has_text=CARD).last
        while not locator.count():
            assert time.monotonic() < limit, self.log.inner_text()
            with suppress(NothingToTap):
                card.tap(timeout=300)

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth") == self.page.viewport_size["width"]
