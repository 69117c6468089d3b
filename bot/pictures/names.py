"""What each player is called in a picture, so that no two read alike."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from anyascii import anyascii

from bot.pictures.lettering import LONGEST_TEXT, drawable

# What is kept of the start of a name, and of the letters before it first differs from another.
_KEPT = 2


def drawn_names(names: Sequence[str], shown: Callable[[str], str]) -> list[str]:
    """Each name as the font can draw it. Names whose `shown` parts are the same are changed to differ."""
    drawn = [drawable(name) or _with_symbols(name) or f"Player {seat + 1}" for seat, name in enumerate(names)]

    def mend(alike: Callable[[str], str], remedy: Callable[[int, list[int]], str]) -> None:
        keys = [alike(name).casefold() for name in drawn]
        groups = [[other for other, its in enumerate(keys) if its == key] for key in keys]
        drawn[:] = [
            remedy(seat, group) if len(group) > 1 else drawn[seat] for seat, group in enumerate(groups)
        ]

    mend(str, lambda seat, _: _with_symbols(names[seat]) or drawn[seat])
    mend(shown, lambda seat, group: _from_the_difference(drawn[seat], [drawn[other] for other in group]))
    mend(shown, lambda seat, _: f"{seat + 1}: {drawn[seat]}")
    return drawn


def _with_symbols(name: str) -> str:
    """A name with its emoji spelled out, for one that has nothing else to know it by."""
    return drawable("".join(drawable(c) or anyascii(c).replace(":", " ") for c in name[:LONGEST_TEXT]))


def _from_the_difference(name: str, alike: Sequence[str]) -> str:
    """Cut out the middle of what the names share, as the end may be cut off to fit."""
    columns = zip(*(other.casefold() for other in alike), strict=False)
    shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, columns)))
    word = name.rfind(" ", 0, shared) + 1
    rest = name[word if shared - word <= _KEPT else shared - _KEPT :]
    return f"{name[:_KEPT]}…{rest}" if len(set(alike)) > 1 and len(name) > shared > 2 * _KEPT else name
