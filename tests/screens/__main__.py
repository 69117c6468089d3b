"""Runs the galleries, which fail on a screen that does not fit a phone, and draws what they show."""

import sys
from argparse import ArgumentParser
from itertools import product
from pathlib import Path

import pytest

from tests.screens.browser import NARROW, WIDTHS, Sheets, chromium
from tests.screens.collecting import SHOTS, area_of

ROOT = Path(__file__).parents[2]
OUTPUT = ROOT / "build" / "screens"
GALLERIES = {area_of(path.parent): path for path in sorted(ROOT.glob("tests/**/gallery.py"))}


def draw(sheets, area, looks):
    shots = [shot for shot in SHOTS if shot.area == area]
    for old in OUTPUT.glob(f"{area}-*.png"):
        old.unlink()
    drawn = [shot for shot in shots if shot.on_sheet]
    for (number, columns), (width, theme) in product(enumerate(sheets.paginate(drawn), 1), looks):
        path = OUTPUT / f"{area}-{width}-{theme}-{number}.png"
        sheets.photograph(path, columns, width, theme)
        print(path)
    for shot, size in zip(drawn, sheets.measure(drawn, NARROW), strict=True):
        for row in size["wrapped"]:
            print(f"note: {area}: a row of {shot.name} wraps at {NARROW} px: {row}")


def main():
    parser = ArgumentParser(prog="python -m tests.screens", description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"{', '.join(GALLERIES)} (default: all)")
    parser.add_argument("-k", default="", metavar="WORDS", help="only the scenes that pytest's -k picks")
    parser.add_argument("--quick", action="store_true", help=f"check all, but draw only dark at {NARROW} px")
    args = parser.parse_args()
    if unknown := set(args.areas) - GALLERIES.keys():
        parser.error(f"there is no gallery for {', '.join(unknown)}. There are: {', '.join(GALLERIES)}")
    areas = args.areas or list(GALLERIES)
    quietly = ("-q", "--tb=short", "-W", "ignore::pytest.PytestAssertRewriteWarning")
    status = pytest.main([*quietly, "-k", args.k, *(str(GALLERIES[area]) for area in areas)])
    looks = [(NARROW, "dark")] if args.quick else list(product(WIDTHS, ("dark", "light")))
    with chromium() as browser:
        sheets = Sheets(browser)
        for area in areas:
            draw(sheets, area, looks)
    print(f"{len(SHOTS)} screens")
    return status


if __name__ == "__main__":
    sys.exit(main())
