"""The text of a start time, from which each reader takes the part that it understands."""

import re
import unicodedata

HOW = "Write it like `7pm`, `Friday 19:30`, `3 March 7pm` or `in 20 minutes`."

_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_NUMBERS = {word: str(number) for number, word in enumerate(_COUNTING.split(), 1)} | {
    "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "ninety": "90",
    "first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th",
}  # fmt: skip
_TENS_AND_UNITS = re.compile(r"\b(twenty|thirty|forty|fifty)[ -]([a-z]+)")
_RESPELT = (
    (r"[−–—‒]|-{2,}|->|→", "-"),
    (r"[’‘`]", "'"),
    (r"(?<=\d),(?=5 ?h)", "."),
    (r"[,;!?*\"“”~]", " "),
    (r"@", " at "),
    (r"\b(?:tom+or+ow|tmrw?|tmw|tomoz?|2moro)\b", "tomorrow"),
    (r"\b(?:tonite|2nite)\b", "tonight"),
    (r"(?<=\d) oh (?=\d\b)", ":0"),
    (r"(?<=[\dm])-?ish\b", ""),
    (r"\bfortnight\b", "2 weeks"),
    (r"\ba (?=2 weeks)", ""),
    (r"\b(mon|tues?|wed|thu(?:rs?)?|fri|sat|sun|[a-z]+day)(?=\d)", r"\1 "),
    (r"\b(today|tomorrow) week\b", r"1 week from \1"),
    (r"\s+", " "),
    # The zone of `7pm EST - 9pm EST` is said once.
    (r"(?<=[\dm]) ([a-z]{2,4})(?= ?(?:-|to|until) ?\d[\d:. ]*(?:[ap]m )?\1\b)", ""),
)
# Left where a part was taken out, so that the words on either side of it are not read as one.
_GAP = "|"


class Text:
    def __init__(self, typed: str) -> None:
        text = _TENS_AND_UNITS.sub(_added, unicodedata.normalize("NFKC", typed).lower())
        text = re.sub(r"\b([a-z]+)(?:-(?=thirty|fifteen|forty|\d\d\b(?<=[2-5]5)))?", _in_figures, text)
        for written, meant in _RESPELT:
            text = re.sub(written, meant, text)
        self.rest = text.strip()

    def find(self, pattern: str) -> list[re.Match[str]]:
        """Wherever the pattern fits whole words and whole numbers."""
        return list(re.finditer(rf"(?<![^\W_])(?<!\d[:./])(?:{pattern})(?![^\W_]|(?<=\d)[:./]\d)", self.rest))

    def take(self, pattern: str) -> re.Match[str] | None:
        return next(map(self.remove, self.find(pattern)), None)

    def remove(self, found: re.Match[str]) -> re.Match[str]:
        self.rest = f"{self.rest[: found.start()]} {_GAP} {self.rest[found.end() :]}"
        return found

    def left_over(self) -> list[list[str]]:
        """Each run of words that nothing has taken."""
        runs = ([word.strip(".:-()'/") for word in run.split()] for run in self.rest.split(_GAP))
        return [words for run in runs if (words := [word for word in run if any(map(str.isalnum, word))])]


def _added(found: re.Match[str]) -> str:
    units = _NUMBERS.get(found[2], "")
    return _NUMBERS[found[1]][0] + units if re.fullmatch(r"\d\D*", units) else found[0]


def _in_figures(found: re.Match[str]) -> str:
    return _NUMBERS[found[1]] + " " * found[0].endswith("-") if found[1] in _NUMBERS else found[0]
