"""When two names are one person's, when they only look it, and when they are near enough to ask."""

import re
import unicodedata
from functools import lru_cache

from bot.players.people import FORGOTTEN
from bot.runtime.errors import Refused
from bot.runtime.text import MAX_NAME, printable

_LAST_FIRST = re.compile(r"([^,]+), ?(?! ?(?:jr|sr|ii|iii|iv)\.?$|[^(]*\))([^,]+)", re.IGNORECASE)
_APOSTROPHES = re.compile("['’‘`´ʼ′]")
# Letters that are drawn as nothing. Unicode's other invisible characters are not letters.
_BLANK = re.compile("[\u115f\u1160\u3164\uffa0\u034f\ufe00-\ufe0f]")
# What passes for what within plain letters, once case is gone.
_ALIKE = (("i", "l"), ("1", "l"), ("0", "o"), ("rn", "m"), ("vv", "w"))
_NEAR = 0.82
_REMEMBERED = 4096


def tidy(text: str) -> str:
    """A name as the roster keeps it: `Doe, Jo` is `Jo Doe`. Refuses what cannot be one."""
    name = _in_order(unicodedata.normalize("NFC", text[: 4 * MAX_NAME]))
    if not any(letter.isalpha() for letter in key(name)):
        raise Refused("A name needs a letter.")
    if len(name) > MAX_NAME:
        raise Refused(f"A name can have {MAX_NAME} characters at most.")
    if look(name) == look(FORGOTTEN):
        raise Refused("That name stands for anyone who was erased.")
    return printable(name)


@lru_cache(maxsize=_REMEMBERED)
def key(name: str) -> str:
    """A key that is the same for one name in any case, order, punctuation or Unicode form.

    >>> key("O'ROE,  Al")
    'al oroe'
    """
    folded = unicodedata.normalize("NFKC", _APOSTROPHES.sub("", _in_order(name))).casefold()
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split())


@lru_cache(maxsize=_REMEMBERED)
def look(name: str) -> str:
    """The same for names that a reader could not tell apart: `Al`, `AI`, and `Аl` with a Cyrillic letter."""  # noqa: RUF002
    letters = unicodedata.normalize("NFKD", _in_order(name))
    plain = "".join(map(_latin, filter(str.isalnum, letters))).casefold() or name
    # Digits beside letters may stand for letters. A number of its own, as in `Guest 10`, is only a number.
    number = re.search(r"(?<= )\(?(\d+)\)?$", name)
    plain = plain.removesuffix(number[1]) if number else plain
    for written, looks_like in _ALIKE:
        plain = plain.replace(written, looks_like)
    return plain + (number[1] if number else "")


def near(first: str, second: str) -> bool:
    """Whether either may be a slip for the other, or short for it.

    >>> [near("John Doe", name) for name in ("Jon Doe", "Doe John", "J Doe", "Al Roe")]
    [True, True, True, False]
    """
    from rapidfuzz.distance import OSA, Indel

    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False
    words, others = key(first).split(), key(second).split()
    if sorted(words) == sorted(others) or _shortens(words, others) or _shortens(others, words):
        return True
    looks = look(first), look(second)
    one_slip = min(map(len, looks)) > 4 and OSA.distance(*looks) < 2
    return one_slip or Indel.normalized_similarity(*looks) >= _NEAR


def _shortens(short: list[str], full: list[str]) -> bool:
    if not short or not full:
        return False
    if len(short) == 1:
        return short[0] in (full[0], full[-1])
    ends = [(short[0], full[0]), (short[-1], full[-1])]
    return all(whole.startswith(part) for part, whole in ends) and any(part == whole for part, whole in ends)


def _in_order(text: str) -> str:
    seen = (c for c in _BLANK.sub("", text) if unicodedata.category(c) != "Cf")
    name = " ".join("".join(seen).split()).strip(" ,")
    return f"{found[2]} {found[1].strip()}" if (found := _LAST_FIRST.fullmatch(name)) else name


def _latin(letter: str) -> str:
    if letter.isascii():
        return letter
    # Imported here, because its table takes megabytes and most clubs never need it.
    from confusable_homoglyphs import confusables  # type: ignore[import-untyped]

    found = confusables.is_confusable(letter, greedy=True) or ()
    twins = (
        "".join(filter(str.isalnum, twin["c"])) for confusable in found for twin in confusable["homoglyphs"]
    )
    return next((twin for twin in twins if twin and twin.isascii()), letter)
