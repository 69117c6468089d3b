"""Typed text about a date or a time, from which each reader takes the part that it understands."""

import re
import unicodedata

_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_NUMBERS = {word: str(number) for number, word in enumerate(_COUNTING.split(), 1)} | {
    "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "ninety": "90",
    "first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th",
}  # fmt: skip
_RESPELT = (
    (r"[−–—‒]|-{2,}|->|→", "-"),
    (r"[’‘]", "'"),
    (r"\b([a-z]+)-(?=thirty|fifteen|forty|twenty)", r"\1 "),
    (r"\b(twenty|thirty|forty|fifty)[ -]([a-z]+)", lambda found: _added(found[1], found[2]) or found[0]),
    (r"\b[a-z]+", lambda found: _NUMBERS.get(found[0], found[0])),
    (r"(?<=\d),(?=5 ?h)", "."),
    (r"[,;!?*\"“”~`\s]+", " "),
    (r" ?@ ?", " at "),
    (r"\b(?:tom+or+ow|tmrw?|tmw|tomoz?|2moro)\b", "tomorrow"),
    (r"\b(?:to|2)nite\b", "tonight"),
    (r"(?<=\d) oh (?=\d\b)", ":0"),
    (r"(?<=[\dm])-?ish\b", ""),
    (r"\b(?:a )?fortnight\b", "2 weeks"),
    (r"\b(?:a )?half (?:an )?hour\b", "30 min"),
    (r"\b(?:a )?quarter(?: of an hour| hour)?\b", "15 min"),
    (r"\b(?:an?|the(?= day after)) (?=h(?:ou)?r|min|day|week|month)", "1 "),
    (r"(?<!\b1 )\bday after\b", "1 day after"),
    (r"(?<=\d)( hours?)? and a half", r".5\1"),
    (r"\bhalf (?:past |after )?", "30 past "),
    (r"\b(mon|tues?|wed|thu(?:rs?)?|fri|sat|sun|[a-z]+day)(?=\d)", r"\1 "),
    (r"\bon (?=[a-z]|\d+(?:st|nd|rd|th|[-/]| [a-z]{3}))", ""),
    (r"\b(today|tomorrow) week\b", r"1 week from \1"),
    # `7pmEST` and `19:00Z`.
    (r"(\d ?[ap]m|:\d\d(?![ap]m))(?=z\b|utc|[a-z]{1,3}t\b)", r"\g<0> "),
    # The zone of `7pm EST - 9pm EST` is said once.
    (r"(?<=[\dm]) ([a-z]{2,4})(?= ?(?:-|to|until) ?\d[\d:. ]*(?:[ap]m )?\1\b)", ""),
)
# Left where a part was taken out, so that the words on either side of it are not read as one.
GAP = "|"


def respelt(typed: str) -> str:
    """The text in lower case, with one standard spelling for each thing that can be said.

    >>> respelt("Tmrw, half past seven")
    'tomorrow 30 past 7'
    """
    text = unicodedata.normalize("NFKC", typed).lower()
    for written, meant in _RESPELT:
        text = re.sub(written, meant, text)
    return text.strip()


def _added(tens: str, units: str) -> str:
    return _NUMBERS[tens][0] + _NUMBERS[units] if re.fullmatch(r"\d\D*", _NUMBERS.get(units, "")) else ""


class Phrase:
    def __init__(self, text: str) -> None:
        self.rest = re.sub(r"(?<=\d{4}-\d\d-\d\d)[Tt](?=\d)", " ", text)

    def find(self, pattern: str) -> list[re.Match[str]]:
        """Every match of the pattern that covers whole words and whole numbers."""
        whole = rf"(?<![^\W_])(?<!\d[:./])(?:{pattern})(?![^\W_]|(?<=\d)[:./]\d)"
        return list(re.finditer(whole, self.rest, re.IGNORECASE))

    def take(self, *patterns: str) -> re.Match[str] | None:
        """Remove and return the first match, trying the patterns in order."""
        return next((self.remove(found) for pattern in patterns for found in self.find(pattern)), None)

    def remove(self, found: re.Match[str]) -> re.Match[str]:
        self.rest = f"{self.rest[: found.start()]} {GAP} {self.rest[found.end() :]}"
        return found

    def left_over(self) -> list[list[str]]:
        """Each run of words that nothing has taken."""
        runs = ([word.strip(".:-()'/") for word in run.split()] for run in self.rest.split(GAP))
        return [words for run in runs if (words := [word for word in run if any(map(str.isalnum, word))])]
