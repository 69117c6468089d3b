import asyncio

from bot.rules import parse_cards
from tests.daily.flows.playing import tap
from tests.screens.browser import NARROW, Sheets, chromium, needs_chromium
from tests.screens.collecting import snapshot

CENTRES = """() => [...document.querySelectorAll(".row")].map((row) =>
  [...row.children].map((button) => [button.offsetLeft + button.offsetWidth / 2, button.offsetTop]))"""


def centres(shot):
    with chromium() as browser:
        sheets = Sheets(browser)
        sheets.measure([shot], NARROW)
        return sheets.page.evaluate(CENTRES)


@needs_chromium
async def test_the_squares_buttons_stand_in_four_rows_and_four_columns(club, monkeypatch):
    deal = parse_cards("Th Ts Td Tc Qh Ks Ad 7c Jh 2s 3d 4c 5h 6s 8d 9c 9h")
    monkeypatch.setattr("bot.daily.square_play.new_deal", lambda: deal)
    panel = (await club.do(club.ann, "solitaire")).response
    for _ in range(10):
        await tap(club.ann, panel)
    rows = await asyncio.to_thread(centres, snapshot("square", panel))
    assert [len({top for _, top in row}) for row in rows] == [1] * 4
    for column in zip(*rows, strict=True):
        assert max(x for x, _ in column) - min(x for x, _ in column) <= 5
