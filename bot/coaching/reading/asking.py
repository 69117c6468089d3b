"""A question for the coach as it was typed, and the positions that it means."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.coaching.reading.loose import Writing
from bot.coaching.reading.prose import FIVE_CARD
from bot.coaching.reading.stand_ins import Reading
from bot.rules import Rules, Variant, View
from bot.rules.errors import BadOptions
from bot.rules.variants import DEFINITIONS


class Crib(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    PARTNERS = "partner"


THEM = "them|they|he|him|she|her|opp|opponent|computer"
ASKER = "me|i|you|we|us"
PONE = "pone|non[ -]dealer"
ROLE = f"{PONE}|dealer"
IS = r"(?:['’](?:m|re|s|ve)| am| are| is| ha(?:ve|s))"

_CRIB = "(?:own )?(?:crib|box|deal)"
_WHOSE = {
    Crib.MINE: rf"(?:my|our|own) {_CRIB}|mine",
    Crib.THEIRS: rf"(?:their|his|her|(?:opp|opponent|dealer)['’]?s?) {_CRIB}|theirs",
    Crib.PARTNERS: rf"partner['’]?s? {_CRIB}s?",
}
_THEIR_LEAD = "(?:their|his|her|(?:opp|opponent)['’]?s) lead"
_WHO = f"{ASKER}|{THEM}|partner"
_JOINED = r" was | were |: | [-–=] | \("
_THROW_TO = "(?:to|give|toss|throw)"
# Each way to name a role, and whose it is. One that stands alone is the asker's.
_ROLES = re.compile(
    rf"\b(?:(?P<who>{_WHO})(?:{IS} | |, (?=the )|{_JOINED})(?:as )?(?:the )?(?P<role>{ROLE}|dealing)"
    rf"|(?!you dealt me)(?P<deals>{_WHO}) (?:deals?|dealt|ha(?:ve|s) the (?:crib|box))"
    rf"|{_THROW_TO} (?:the )?(?P<opponents>{ROLE})|(?P<dealt>dealer) (?:deals|dealt) me"
    # In "throw to my opponent as pone", the pone is the one who throws.
    rf"|{_THROW_TO} (?:the |my )?(?:{THEM}) as (?:the )?(?P<thrower>{PONE})"
    # "For the dealer" and "pone cuts a 5" may be said of either player.
    rf"|(?P<unclear>(?:for|from) (?:the )?(?:{ROLE})"
    rf"|(?:{ROLE})(?:['’]s| cuts| turned)|(?<!as )(?:{ROLE}) cut)"
    rf"|(?P<alone>{ROLE})(?:(?: is |{_JOINED})(?:my |the )?(?P<whose>{_WHO})(?=$|[,;.:?)]| $))?)\b"
)


@dataclass(frozen=True, slots=True)
class Asking:
    """A question as typed, with None for gaps. With `played` or `starter`, it is about the play."""

    cards: str
    crib: Crib | None = None
    scores: tuple[int, int] = (0, 0)
    players: int | None = None
    teams: bool | None = None
    target: int | None = None
    variant: Variant | None = None
    played: str | None = None
    starter: str | None = None
    game_points: bool = False
    # Whether `scores` are the dealer's and then the pone's, as in "Dealer 105, Pone 110".
    scores_by_role: bool = False
    # For each of `scores`, whether it is the holes still to go, as in "I need 6".
    to_go: tuple[bool, bool] = (False, False)

    def with_crib(self, said: set[Crib]) -> "Asking":
        cribs = (said | {self.crib}) - {None}
        if len(cribs) > 1:
            raise BadOptions("That gives the crib to two different players. Say whose it is once.")
        return replace(self, crib=next(iter(cribs), None))


class AskedPosition(NamedTuple):
    """One reading of a question. It has a view for each crib, unless it is known whose that is."""

    reading: Reading
    views: tuple[View, ...]


def with_words(asking: Asking, writing: Writing) -> Asking:
    """The question, with what the words among its cards say of the crib and the game."""
    named = (found for gap in writing.gaps for found in _ROLES.finditer(gap))
    roles = {_crib_by_role(found) for found in named if _is_clear(found)}
    # Only the first lead shows who deals: either player may lead after a go.
    if not asking.played and writing.says(_THEIR_LEAD):
        roles.add(Crib.MINE)
    asking = asking.with_crib(roles | {crib for crib, words in _WHOSE.items() if writing.says(words)})
    variant = asking.variant or (Variant.FIVE_CARD if writing.says(FIVE_CARD) else None)
    teams = True if writing.says("pair") else False if writing.says("captain") else asking.teams
    return replace(asking, variant=variant, teams=teams)


def _is_clear(found: re.Match[str]) -> bool:
    """Whether it is known whose a role is. In "he is also the dealer", it is not plainly the asker's."""
    if found["alone"] and not found["whose"]:
        clause = re.split(r"[,;.:?(]", found.string[: found.start()])[-1]
        last_named = re.findall(rf"\b(?:{_WHO})\b", clause)[-1:]
        return all(re.fullmatch(ASKER, who) for who in last_named)
    return not found["unclear"]


def _crib_by_role(found: re.Match[str]) -> Crib:
    opponents = found["opponents"] or found["dealt"]
    who = "them" if opponents else found["who"] or found["deals"] or found["whose"] or "me"
    deals = not re.fullmatch(PONE, opponents or found["role"] or found["thrower"] or found["alone"] or "")
    if who == "partner":
        return Crib.PARTNERS if deals else Crib.THEIRS
    return Crib.MINE if deals == bool(re.fullmatch(ASKER, who)) else Crib.THEIRS


def with_own_score_first(asking: Asking) -> list[Asking]:
    """Scores that were given by role make two questions, unless it is known who deals."""
    if not asking.scores_by_role:
        return [asking]
    as_pone = replace(asking, scores=asking.scores[::-1], to_go=asking.to_go[::-1])
    return [
        replace(as_pone if crib is Crib.THEIRS else asking, crib=crib)
        for crib in ([asking.crib] if asking.crib else [Crib.MINE, Crib.THEIRS])
    ]


def rules_of(asking: Asking, dealt: int) -> Rules:
    """The game that someone who was dealt this many cards most likely means."""
    variant, players = asking.variant or Variant.STANDARD, asking.players
    if asking.variant is None and (players, dealt) == (2, 5):
        variant = Variant.FIVE_CARD
    usual = DEFINITIONS[variant]
    if variant is Variant.STANDARD:
        four = asking.teams is False or asking.crib is Crib.PARTNERS
        players = players or (4 if four else 3 if dealt == 5 else 2)
    partners = players == 4 and asking.teams is not False
    players, target = players or usual.players[0], asking.target or usual.targets[0]
    return Rules(players, partners, target, variant, game_points=asking.game_points)


def seatings(asking: Asking, rules: Rules) -> list[tuple[int, int]]:
    """Each seat that the asker may have, with each dealer that fits, the likeliest first."""
    seats = rules.seats_of(1) if _is_in_captains_pair(asking, rules) else (0,)
    found = [
        (seat, dealer)
        for seat in seats
        for dealer in (seat, *rules.round_from(seat)[-2::-1])
        if asking.crib in (None, whose_crib(rules, seat, dealer))
    ]
    if not found:
        raise BadOptions("In that game you have no partner, so the crib is yours or theirs.")
    return found


def whose_crib(rules: Rules, seat: int, dealer: int) -> Crib:
    if seat == dealer:
        return Crib.MINE
    return Crib.PARTNERS if rules.side_of(seat) == rules.side_of(dealer) else Crib.THEIRS


def scores_of(asking: Asking, rules: Rules, seat: int) -> tuple[int, ...]:
    """The scores by side. Every other side is taken to be on the one score that was given."""
    scores = []
    for side in range(rules.sides):
        target, given = rules.target_of(side), side != rules.side_of(seat)
        score = target - asking.scores[given] if asking.to_go[given] else asking.scores[given]
        if not 0 <= score < target:
            raise BadOptions(f"A score is from 0 to {target - 1}: at {target} that game is over.")
        scores.append(score)
    return tuple(scores)


def seat_note(asking: Asking, rules: Rules) -> str:
    if rules.variant is not Variant.CAPTAINS or asking.teams is not None:
        return ""
    if _is_in_captains_pair(asking, rules):
        return "You are taken to be one of the pair."
    return "You are taken to be the captain. If not, add “as the pair” to your cards."


def _is_in_captains_pair(asking: Asking, rules: Rules) -> bool:
    if rules.variant is not Variant.CAPTAINS:
        return False
    implied = asking.crib is Crib.PARTNERS or asking.scores[0] >= rules.target_of(0)
    return implied if asking.teams is None else asking.teams
