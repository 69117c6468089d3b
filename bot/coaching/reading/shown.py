"""Counting a loosely written hand, and saying what had to be assumed.

>>> shown = read_shown("5-5-x-x cut 5")
>>> shown.score.total, shown.spell(shown.cards)
(20, '5 5 x x')
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.coaching.reading.loose import Flush, Writing, Written, read_loosely
from bot.coaching.reading.prose import FIVE_CARD, NOBS
from bot.coaching.reading.stand_ins import Reading, check_pack, flush_length, i_read, plainest_suits
from bot.coaching.reading.starter import STARTER_WORDS, Starter, find_starter
from bot.rules.cards import JACK, KING, Card, Cards
from bot.rules.errors import WrongCards
from bot.rules.parsing import plain_text
from bot.rules.scoring import Kind, Score, score_hand

# Ranks above the king count ten, and being two apart they pair and run with nothing.
_LONE_TEN_CARDS = range(KING + 2, KING + 12, 2)
_JACK, _STARTER = "(?:jack|knave|j)", rf"(?:the )?(?:{STARTER_WORDS})(?: card)?"
_WHICH_JACK = re.compile(
    rf"\b(?:(?:the|a) )?(?:(?P<wrong>wrong|off-?suit) {_JACK}|(?:right|matching|correct|nobs?) {_JACK}"
    rf"|{_JACK} (?:is |of |in )?(?:the )?(?:same suit as {_STARTER}|{_STARTER}(?:['’]s)? suit|right suit)"
    rf"|{_JACK} is (?:his |the )?k?nobs?|{_JACK} match(?:es|ing)(?: {_STARTER}(?:['’]s)?)?(?: suit)?)\b",
    re.IGNORECASE,
)
_HAND_FLUSH = "hand flush|flush in (?:the |my )?hand"
_CRIB = r"(?:crib|box)\b"
_OWNER = r"(?:my|our|your|his|her|their|own|(?:dealer|opp|opponent|partner)['’]?s?)"


@dataclass(frozen=True, slots=True)
class Counted(Reading):
    """A hand and its count. The stand-in for an `x` is no card of the pack, so it cannot be drawn."""

    starter: Card
    crib: bool
    score: Score

    def __str__(self) -> str:
        return f"{self.spell(self.cards)}, with {self.spell([self.starter])}"


def read_shown(text: str, *, crib: bool = False, five_card: bool = False) -> Counted:
    """Count a hand and its starter. What was left out scores only if it must, like nobs with four jacks."""
    # "The right jack" is a remark on a jack already named, unless the hand is then a card short.
    for jack in ("", "j"):
        writing = read_loosely(_with_nobs_said(text, jack))
        is_crib, why = (True, "") if crib else _is_crib(writing)
        size = 3 if (five_card or writing.says(FIVE_CARD)) and not is_crib else 4
        if len(writing.cards) > size:
            break
    written = list(writing.cards)
    if len(written) != size + 1:
        raise WrongCards(f"Name {size + 1} cards, with the starter last or in brackets. {i_read(written)}")
    found = find_starter(writing.gaps)
    written.append(written.pop(found.place))
    heels = written[-1].rank == JACK and writing.says("heels|nibs")
    nobs = writing.says("k?nobs?" if heels else NOBS)
    flush = size if writing.says(_HAND_FLUSH) else _meant_flush(writing.flush, found, size, crib=is_crib)
    *hand, starter = cards = _whole(written, writing.flush, flush, nobs=nobs)
    score = score_hand(hand, starter, is_crib)
    if nobs and not score.of(Kind.NOBS):
        raise WrongCards("Nobs takes the jack of the starter's suit in the hand, and these cards have none.")
    notes = [
        *writing.notes,
        f"I took {written[-1]} as the starter." if found.guessed else "",
        why,
        _flush_note(written, writing.flush, flush_length(cards), crib=is_crib),
        "His heels is pegged at the cut, so it is no part of this count." if heels else "",
        _absent(written, score, flush_said=bool(writing.flush)),
    ]
    assumed = " ".join(filter(None, notes))
    return Counted(tuple(hand), dict(zip(cards, written, strict=True)), assumed, starter, is_crib, score)


def _with_nobs_said(text: str, jack: str) -> str:
    return _WHICH_JACK.sub(lambda found: f"{jack} {'no ' if found['wrong'] else ''}nobs", plain_text(text))


def _is_crib(writing: Writing) -> tuple[bool, str]:
    """Whether the words make these cards the crib, and a note unless they are plain."""
    said = re.sub(
        rf"{FIVE_CARD}|\b(?:no|not) (?:a |the |in the |{_OWNER} )?{_CRIB}", "", "#".join(writing.gaps)
    )
    if not re.search(rf"\b{_CRIB}", said):
        return False, ""
    if re.search(rf"\b(?:in|as) (?:a |the |{_OWNER} )*{_CRIB}|\b{_CRIB} ?(?:[:=]|is|was|ha[sd]\b)", said):
        return True, ""
    owned = re.search(rf"\b{_OWNER} {_CRIB}(?! ?#)", said) or re.search(rf"#.*\b{_OWNER} {_CRIB}", said)
    if owned or re.search(r"\b(?:hand|hold|holding|held|kept)\b", said):
        return False, "Counted as a hand. If these cards are the crib itself, write “in the crib”."
    return True, "Counted as a crib. If these cards are a hand, leave out that word."


def _meant_flush(said: Flush | None, starter: Starter, size: int, *, crib: bool) -> int:
    """How many cards the writer most likely means to be of one suit."""
    if said is None or said.size:
        return said.size if said else 0
    about_all = said.after in (0, size + 1) and (not starter.marked or (said.all and starter.place == size))
    return size + (about_all or (crib and said.after != size))


def _whole(written: list[Written], said: Flush | None, flush: int, *, nobs: bool) -> Cards:
    check_pack(written)
    tens = iter(_LONE_TEN_CARDS)
    ranked = [card._replace(rank=card.rank or next(tens)) for card in written]
    if said and ranked[0].suit is None:
        ranked[0] = ranked[0]._replace(suit=said.suit)
    cards = plainest_suits(ranked, nobs=nobs, flush=flush)
    if said and not (flush_length(cards) and said.size in (0, flush_length(cards))):
        raise WrongCards("These cards cannot make that flush: check their suits, and that none is a pair.")
    return cards


def _flush_note(written: Sequence[Written], said: Flush | None, length: int, *, crib: bool) -> str:
    if crib and length == len(written) - 1:
        return "In a crib a flush needs the starter too."
    if not said or said.size or all(card.suit is not None for card in written):
        return ""
    if length == len(written):
        return f"I took the flush to include the starter. If not, write “{length - 1} card flush”."
    return f"I took the flush to leave out the starter. If not, write “{length + 1} card flush”."


def _absent(written: Sequence[Written], score: Score, *, flush_said: bool) -> str:
    absent = []
    if any(card.suit is None for card in written) and not flush_said:
        flush = score.of(Kind.FLUSH)
        if not flush:
            absent.append("no flush")
        elif written[-1].suit is None and len(flush[0].cards) < len(written):
            absent.append("a starter of another suit")
    if any(None in card for card in written) and not score.of(Kind.NOBS):
        absent.append("no nobs")
    if any(card.rank is None for card in written):
        absent.append("no pair or run with an x")
    return f"Assumed: {', '.join(absent)}." if absent else ""
