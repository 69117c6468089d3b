"""Towns, states and countries, each with its time zone.

`places.tsv.gz` is derived from GeoNames (geonames.org, CC BY 4.0) by this package's `__main__`. It is read
for each search and never kept in memory.
"""

import gzip
import re
import unicodedata
from collections.abc import Iterator
from importlib import resources
from typing import NamedTuple

FILE = "places.tsv.gz"
# Letters that Unicode does not take apart into a plain letter and an accent.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SHORT = {"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount"}


class Locality(NamedTuple):
    """A town or region. One with several zones has an entry for each. Names are as `plain` gives them."""

    # The usual name first.
    names: list[str]
    label: str
    zone: str
    # How likely it is to be meant: its people, counted several times over where cribbage is most played.
    weight: int
    region: bool
    # The words that can name its state and its country.
    within: list[str]

    def line(self) -> str:
        fields = (self.label, self.zone, self.weight, int(self.region), " ".join(self.within))
        return "\t".join([f"|{'|'.join(self.names)}|", *map(str, fields)]) + "\n"


def plain(text: str) -> str:
    """Lower-case words with no accents or punctuation: `St. John's` is `saint johns`."""
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub(r"['’‘`]|(?<=\b\w)\.", "", "".join(letters).translate(_STROKED)))
    return " ".join([*(_SHORT.get(word, word) for word in words[:-1]), *words[-1:]])


def named(start: str, end: str) -> Iterator[Locality]:
    """The places that have a name with this start or with this end, the likeliest first."""
    start, end = f"|{start}", f"{end}|"
    with (
        (resources.files(__package__) / FILE).open("rb") as file,
        gzip.open(file, "rt", encoding="utf-8") as lines,
    ):
        for line in lines:
            if start in line or end in line:
                names, label, zone, weight, region, within = line.split("\t")
                yield Locality(
                    names[1:-1].split("|"), label, zone, int(weight), region == "1", within.split()
                )
