"""The score of a game on a real board, as people write it: `121-98`, `+23`, `lost by 8` or `121-97 L`."""

import re
import unicodedata

from bot.rules import Rules
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from bot.standings.result import check_scores

LONGEST_SCORE = 40

_PHRASES = (
    (r"[−–—‒]", "-"),
    (r"\b(?:got|was|were) (?:double )?(?:skunked|beat(?:en)?)\b|\bbeaten\b", "lost"),
    (r"^(?:beat|skunked) (?:me|us)\b", "lost"),
    (r"\bskunked (?=them|him|her|me|us)", "won "),
    (r"\b(?:won by|win (?:to|for)) (?:them|him|her)\b", "they won"),
    (r"^(.*\d\W*) ((?:they|he|she|opponent) (?:won|wins?|lost|loses?))\W*$", r"\2 \1"),
    (r"\bplus ?", "+"),
    (r"\bminus ?", "-"),
    (r"^(\d+) ?([+-])$", r"\2\1"),
)
_WON = frozenset({"w", "won", "win", "wins", "winner", "beat", "up"})
_LOST = frozenset({"l", "lost", "loss", "lose", "loses", "down"})
_OWN = frozenset({"i", "me", "we", "us"})
_OTHER = frozenset({"they", "them", "he", "him", "she", "her", "opponent"})
_SKUNK = frozenset({"skunk", "skunked"})
_FILLER = frozenset(
    {"by", "to", "v", "vs", "a", "the", "and", "with", "it", "my", "game", "score", "spread", "double"}
    | {"point", "points", "pt", "pts", "hole", "holes", "peg", "pegs"}
)
# A dash between two numbers is a sign only after a card's game points and a space, as in `0 -8`.
_SPREAD = re.compile(r"\D*?(?:(?P<points>[0-3])(?:[ ,/(]+|(?=\+)))?(?P<sign>[+-]) ?(?P<spread>\d+)\D*")


def read_score(text: str, rules: Rules, won: bool | None = None) -> tuple[int, int]:
    """The writer's score, then their opponent's. Give `won` if a tap has already said whether they won.

    >>> read_score("lost by 8", Rules()), read_score("23", Rules(), won=True)
    ((113, 121), (121, 98))
    """
    how = (
        f"Write it like `{rules.target}-{rules.target - 23}` with your own score first, `+23` or `lost by 8`."
    )
    if len(text) > LONGEST_SCORE:
        raise Refused(f"That is too long for a score. {how}")
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for written, meant in _PHRASES:
        text = re.sub(written, meant, text)
    words, numbers = re.findall(r"[^\W\d_]+", text), [int(number) for number in re.findall(r"\d+", text)]
    if unknown := [word for word in words if word not in _WON | _LOST | _OWN | _OTHER | _SKUNK | _FILLER]:
        raise Refused(f"I don't understand “{escape(unknown[0])}” in a score. {how}")
    signed = _SPREAD.fullmatch(text)
    if len(numbers) not in (1, 2):
        raise Refused(f"A score has one number or two. {how}")
    # "They won by 8" is read from their side, and turned round at the end.
    theirs = bool(_OTHER.intersection(text.split()[:2]) and words[0] not in _OWN | _WON | _LOST)
    verdicts = {word in _WON for word in words if word in _WON | _LOST}
    if signed:
        verdicts.add(signed["sign"] == "+")
    if won is not None:
        verdicts.add(won != theirs)
    if len(verdicts) > 1:
        raise Refused(f"That says both a win and a loss. {how}")
    leads = not _OWN.union(_OTHER).intersection(words) or re.match(r"[a-z]", text)
    if not verdicts and (len(numbers) == 1 or _SKUNK.intersection(words) or not leads):
        raise Refused(f"That does not say who won. {how}")
    if signed or len(numbers) == 1:
        spread = numbers[-1]
        if not (signed or "by" in words) and spread > rules.target // 2:
            # Nobody wins by two thirds of the board, so a number past that is the loser's hole.
            if not 2 * rules.target // 3 < spread < rules.target:
                raise Refused(f"Is {spread} the spread or a score? Write `by {spread}`, or give both scores.")
            spread = rules.target - spread
        if not 0 < spread <= rules.target:
            raise Refused(f"A game to {rules.target} is won by 1 to {rules.target} holes. {how}")
        numbers = [rules.target, rules.target - spread]
    elif 0 in numbers and 0 < max(numbers) < rules.target:
        raise Refused(f"Are those the holes that were left to go? {how}")
    check_scores(numbers, rules.target)
    if verdicts:
        numbers.sort(reverse=(True in verdicts) != rules.definition.first_out_loses)
    if signed and signed["points"]:
        worth = (3 if rules.skunks(min(numbers)) else 2) if True in verdicts else 0
        if int(signed["points"]) != worth:
            raise Refused(f"That spread is worth {worth} game points, not {signed['points']}. Check both.")
    return (numbers[1], numbers[0]) if theirs else (numbers[0], numbers[1])
