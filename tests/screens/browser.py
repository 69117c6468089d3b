"""Measures and photographs screens in Chromium, laid out as the demo lays them out."""

import os
import shutil
from contextlib import contextmanager
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import sync_playwright

from bot.demo.drawing import FONTS, STATIC

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("REQUIRE_CHROMIUM"), reason="Chromium is not on PATH"
)

NARROW, WIDE = WIDTHS = (360, 390)
TALLEST = 760
SHEET_COLUMNS = 4
SHEET_HEIGHT = 1400

_PAGE = """<!doctype html><meta charset="utf-8"><style>{css}
main {{ display: flex; width: max-content; }}
section {{ width: var(--width); }}
figure {{ margin: 0; padding: 8px 0; }}
figcaption {{ margin: 0 8px 6px; padding: 0 6px; background: var(--sunken); font-size: 12px; }}
.form {{ margin: 0 16px; }}
</style><script>{script}</script><main></main>"""

_LAY_OUT = """async ([html, width, theme]) => {
  document.documentElement.dataset.theme = theme;
  const main = document.querySelector("main");
  main.style.setProperty("--width", `${width}px`);
  main.innerHTML = html;
  for (const figure of main.querySelectorAll("figure")) writeTimes(figure, figure.dataset.now);
  main.offsetHeight;
  await Promise.all([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
}"""

_MEASURE = """() => [...document.querySelectorAll("figure > :last-child")].map((screen) => {
  const all = (selector) => [...screen.querySelectorAll(selector)];
  const hint = (input) => Object.assign(input, { value: input.value || input.placeholder });
  const overflows = (element) => element.scrollWidth > element.clientWidth + 1;
  const words = (element) => (element.innerText || element.value).replace(/\\s+/g, " ").slice(0, 50);
  return {
    height: Math.ceil(screen.getBoundingClientRect().height),
    clipped: [...all("p, pre, h2, button, .button"), ...all("input[autocomplete]").map(hint)]
      .filter(overflows).map(words),
    wrapped: all(".row").filter((row) => row.firstChild.offsetTop < row.lastChild.offsetTop).map(words),
  };
})"""


@contextmanager
def chromium():
    assert CHROMIUM, "Chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


class Sheets:
    def __init__(self, browser):
        self.page = browser.new_page(locale="en-US", timezone_id="UTC")
        css = (STATIC / "message.css").read_text("utf-8").replace("url(fonts", f"url({FONTS.as_uri()}")
        with TemporaryDirectory() as folder:
            path = Path(folder, "sheet.html")
            path.write_text(_PAGE.format(css=css, script=(STATIC / "times.js").read_text("utf-8")), "utf-8")
            self.page.goto(path.as_uri())

    def measure(self, shots, width):
        self._lay_out([shots], width, "dark")
        return self.page.evaluate(_MEASURE)

    def faults(self, shots):
        """What stops each screen from fitting a phone, or from being used without sight."""
        found = []
        for shot, narrow, wide in zip(shots, *(self.measure(shots, width) for width in WIDTHS), strict=True):
            if wide["height"] > TALLEST:
                found.append(f"{shot.name} is {wide['height']} px tall at {WIDE} px, over {TALLEST}")
            found += [f"{shot.name} is clipped at {NARROW} px: {words}" for words in narrow["clipped"]]
            found += [f"{shot.name} {fault}" for fault in shot.sight_faults]
        return found

    def photograph(self, path, columns, width=WIDE, theme="dark", *, captions=True):
        self._lay_out(columns, width, theme, captions=captions)
        self.page.locator("main").screenshot(path=path)

    def paginate(self, shots):
        """Sheets, each a few columns of screens in their order."""
        columns, room = [], 0
        for shot, size in zip(shots, self.measure(shots, WIDE), strict=True):
            if size["height"] > room:
                columns.append([])
                room = SHEET_HEIGHT
            columns[-1].append(shot._replace(name=f"{shot.name} · {size['height']} px at {WIDE}"))
            room -= size["height"] + 44
        return [columns[at : at + SHEET_COLUMNS] for at in range(0, len(columns), SHEET_COLUMNS)]

    def _lay_out(self, columns, width, theme, *, captions=False):
        def figure(shot):
            caption = f"<figcaption>{escape(shot.name)}</figcaption>" if captions else ""
            return f'<figure data-now="{shot.now}">{caption}{shot.html}</figure>'

        html = "".join(f"<section>{''.join(map(figure, column))}</section>" for column in columns)
        self.page.evaluate(_LAY_OUT, [html, width, theme])
