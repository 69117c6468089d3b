"""Text in pictures. Names are anyone's text, so what the font lacks is spelled in Latin letters."""

import io
import re
import unicodedata
from functools import cache, lru_cache
from importlib import resources

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from bot.pictures.caches import picture_cache
from bot.pictures.palette import FELT, GOLD, INK, PAPER, WIDTH, Colour, Sprite, to_sprite
from bot.pictures.sketch import Sketch
from bot.pictures.suits import suit_mask
from bot.rules.cards import SUIT_SYMBOLS

LONGEST_TEXT = 100
PARTNERS = " & "
_MOST_SHRINKING = 0.8
_POSSESSIVE = re.compile(r"['’]s \w{1,8}$")
_NEVER_IN_A_FONT = "\uffff"
_SUIT_SPLITTER = re.compile(f"([{SUIT_SYMBOLS}])")


@cache
def _font_file() -> bytes:
    return (resources.files(__package__) / "fonts" / "RobotoSlab-Bold.otf").read_bytes()


# Few are cached, because each size holds its own copy of the font file.
@picture_cache(4)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has.
    return ImageFont.truetype(io.BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _glyph(character: str) -> bytes:
    image = Image.new("L", (24, 24))
    ImageDraw.Draw(image).text((4, 0), character, 255, _font(16))
    return image.tobytes()


def _in_font(character: str) -> bool:
    return _glyph(character) != _glyph(_NEVER_IN_A_FONT)


def _nearest_drawable(character: str) -> str:
    if character in SUIT_SYMBOLS:
        return character
    if character.isspace():
        return " "
    kind = unicodedata.category(character)[0]
    if kind == "C":
        return ""
    if kind != "M" and _in_font(character):
        return character
    latin = anyascii(character)
    # Letters are spelled out, and so is a symbol that stands for one. Emoji and ornaments are left out.
    return latin if kind in "LN" or latin.isalnum() else ""


def drawable(text: str, fallback: str = "") -> str:
    """The text in letters that the font has, or the fallback if nothing is left of it."""
    plain = unicodedata.normalize("NFKC", text[:LONGEST_TEXT])[:LONGEST_TEXT]
    words = []
    for word in plain.split():
        drawn = "".join(map(_nearest_drawable, word))
        # A script with no capitals would give a name in small letters.
        words.append(drawn[:1].upper() + drawn[1:] if unicodedata.category(word[0]) == "Lo" else drawn)
    return " ".join(filter(None, words))[:LONGEST_TEXT] or fallback


def _length(text: str, size: int) -> float:
    signs = sum(map(text.count, SUIT_SYMBOLS))
    return _font(size).getlength(_SUIT_SPLITTER.sub("", text)) + signs * size * 0.8


def _fitted(text: str, size: int, room: int) -> tuple[str, int]:
    """Shrink the text while legible, then cut it short, keeping both partners and an "'s crib"."""
    if (length := _length(text, size)) <= room:
        return text, size
    size = max(int(size * room / length), round(size * _MOST_SHRINKING))
    ending = found.group() if (found := _POSSESSIVE.search(text)) else ""
    names = text.removesuffix(ending).split(PARTNERS, 1)
    while (length := _length(text := PARTNERS.join(names) + ending, size)) > room:
        longest = max(names, key=len)
        if len(longest) <= 1:
            break
        excess = int(len(text) * (1 - room / length) / len(names))
        names[names.index(longest)] = longest[: max(len(longest) - max(excess, 2), 0)].rstrip() + "…"
    return text, size


def cut_to_fit(text: str, size: int, room: int) -> str:
    """As much of a drawable text as would be drawn in this room."""
    return _fitted(text, size, room)[0]


def wrapped(text: str, size: int, room: int, most: int) -> list[str]:
    """Drawable text broken between words into at most `most` lines; the last takes what is left."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or _length(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def text_mask(text: str, size: int, room: int = WIDTH) -> Image.Image:
    """One line of text, at most `room` wide, with its capitals centred from top to bottom."""
    text, size = _fitted(drawable(text), size, room)
    mask = Image.new("L", (round(_length(text, size)) + 2, round(size * 1.3)))
    x, baseline = 1.0, round(mask.height / 2 + size * 0.355)
    for part in filter(None, _SUIT_SPLITTER.split(text)):
        if part in SUIT_SYMBOLS:
            side = round(size * 0.76)
            mask.paste(suit_mask(SUIT_SYMBOLS.index(part), side), (round(x) + 1, baseline - side + 1))
        else:
            ImageDraw.Draw(mask).text((x, baseline), part, 255, _font(size), "ls")
        x += _length(part, size)
    return mask


def write(
    image: Image.Image, mask: Image.Image, at: tuple[float, float], colour: Colour, align: float = 0.5
) -> None:
    """Paint a mask on a full-colour image; `align` is 0 to start at the point, 1 to end there."""
    corner = round(at[0] - mask.width * align), round(at[1] - mask.height / 2)
    image.paste(colour, corner, mask)


@picture_cache(384)
def lettering(
    text: str, size: int, room: int = WIDTH, colour: Colour = PAPER, ground: Colour = FELT
) -> Sprite:
    """One line of text, ready to stamp on a plain ground."""
    mask = text_mask(text, size, room)
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return to_sprite(image, ground)


@picture_cache(256)
def badge(text: str, height: int, fill: Colour = GOLD, colour: Colour = INK) -> Sprite:
    """A short figure on a rounded counter, to stamp on the felt."""
    mask = text_mask(text, round(height * 0.76), height * 3)
    width = max(round(height * 1.25), mask.width + height // 2)
    sketch = Sketch(width, height)
    sketch.panel((0, 0, width, height), height * 0.3, fill)
    image = sketch.finish()
    write(image, mask, (width / 2, height / 2), colour)
    return to_sprite(image, FELT)
