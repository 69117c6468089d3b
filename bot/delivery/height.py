"""About how tall a message is on a phone, so that a screen can choose how much to show.

`make screens` draws the real thing. Every figure is in pixels on a phone 390 wide.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.delivery.screen import Block, Buttons

# What a message's blocks may take up, inside its frame. A private one also carries Discord's note, and
# the answer to a command says who used it.
ROOM = 715
ANSWER_ROOM = 690
PRIVATE_ROOM = 675
PICTURE_WIDTH = 265

_GAP, _BUTTON_ROW = 8, 32
# By how a line starts: the letters that fit across, and its height.
_STYLES = {"-# ": (37, 19), "### ": (27, 26), "## ": (22, 32), "": (31, 22)}
_UNSEEN = re.compile(r"\*\*|\|\||[\\`\ufe0e\u200b\u2068\u2069]")
_REPLACED = re.compile(r"<[@#t][^>]+>")


def height(blocks: Iterable[Block | None]) -> int:
    """The height of the text and buttons among these blocks."""
    total = 0
    for block in blocks:
        if isinstance(block, str) and block:
            total += _text_height(block)
        elif isinstance(block, Buttons) and block.buttons:
            letters = sum(len(button.label) + 5 for button in block.buttons)
            total += (_GAP + _BUTTON_ROW) * -(-letters // 36)
    return total


def lines_taken(line: str) -> int:
    """Across how many lines of a phone an ordinary line of text wraps."""
    return _line_height(line) // _STYLES[""][1]


@lru_cache(maxsize=512)
def _text_height(text: str) -> int:
    return _GAP + sum(map(_line_height, text.split("\n")))


@lru_cache(maxsize=2048)
def _line_height(line: str) -> int:
    start = next(start for start in _STYLES if line.startswith(start))
    across, tall = _STYLES[start]
    rows, used = 1, -1
    for word in filter(None, _REPLACED.sub("x" * 14, _UNSEEN.sub("", line[len(start) :])).split(" ")):
        width = len(word) if word.isascii() else sum(_letter_width(letter) for letter in word)
        if used >= 0 and used + 1 + width > across:
            rows, used = rows + 1, -1
        used += 1 + width
        rows, used = rows + max(used - 1, 0) // across, (used - 1) % across + 1
    return rows * tall


def _letter_width(letter: str) -> int:
    """A letter's width, in ordinary letters. Red suits are drawn as emoji, and so are double."""
    return 2 if letter in "♥♦" or unicodedata.east_asian_width(letter) in "WF" else 1
