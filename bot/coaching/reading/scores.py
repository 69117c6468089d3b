"""A question's scores: `96-104*`, `down 110-95`, `Dealer 105, Pone 110` or `I need 6, he needs 9`."""

import re
from dataclasses import replace

from bot.coaching.reading.asking import ASKER, IS, PONE, ROLE, THEM, Asking, Crib
from bot.rules.errors import BadOptions

_ANYONE = rf"\b(?:(?:my|the) )?({ASKER}|{THEM}|{ROLE})\b"
_NUMBER = r"\*?\d{1,3}\*?(?![\w*♣♦♥♠])"

_WHOSE_SCORE = "I can't tell whose score is whose. Give yours first, like 96-104."

_ONE_SCORE = rf"{_ANYONE}{IS}?(?: at| on| needs?)?:? {_NUMBER}"
_EACH_NAMED = rf"{_ONE_SCORE}[,;]? (?:(?:and|to|vs?\.?) )?{_ONE_SCORE}"
# No dash or stroke may join the two numbers to other cards.
_PAIR = (
    rf"(?:\b(?:(?:my|the) )?(?:{ASKER}|{THEM})(?: ha(?:ve|s))?:? )?(?<![\w*/–-])\*?\d{{1,3}}\*?"
    rf"(?: ?[–—:/-] ?| (?:to|vs?\.?) )(?:(?:{ASKER}|{THEM}):? )?{_NUMBER}"
)
_AMONG_CARDS = [
    re.compile(rf"(?:\bscores?(?: is| was)?:? ?)?\(?{form}(?![/–-])\)?", re.IGNORECASE)
    for form in (_EACH_NAMED, _PAIR)
]
_TIED = re.compile(
    r"\b(?:both|tied|level) (?:at|on) (\d{2,3})\b|\b(\d{2,3})[ -](?:all|each)\b(?! \w+s\b)", re.IGNORECASE
)
# In `as dealer, up 110-95` the asker leads, so a role is the one who does only with a verb after it.
_AHEAD_OR_BEHIND = re.compile(
    rf"\b(?:(?!(?:the )?(?:{ROLE}) (?!is|has|leads|trails)){_ANYONE}{IS}? )?"
    r"(?:(?P<ahead>ahead|up|(?:(?:in )?the )?lead(?:s|ing)?|winning)|behind|down|trail(?:s|ing)?|losing)"
    rf"(?: (?:me|us))?,? (\*?\d{{1,3}}\*?)(?: ?[–—-] ?| to )({_NUMBER})(?![/–-])",
    re.IGNORECASE,
)
# All that may stand beside two scores. Any other word could change their meaning, as `by` does in `up by 5`.
_KNOWN = re.compile(
    rf"{_ANYONE}{IS}?|\b(?:scores?|is|was|at|on|to|and|vs?|points?|needs?)\b|[\W\d]", re.IGNORECASE
)


def with_scores(asking: Asking, text: str) -> Asking:
    """Two scores, the asker's first unless words say otherwise. A star marks the dealer's."""
    if not text.strip():
        return asking
    text = with_plain_scores(text).lower()
    found = [*re.finditer(r"\*?([0-9]+)\*?", text)]
    if len(found) != 2 or any(len(score[1]) > 3 for score in found) or _KNOWN.sub("", text):
        raise BadOptions("Give two scores, yours first, like 96-104, or “I need 6, they need 10”.")
    first, second = _owners(text, found)
    by_role = bool(re.search(ROLE, first + second)) and all(map(_is_role_or_unsaid, (first, second)))
    # The scores are put in the order of asker and opponent, or else of dealer and pone.
    goes_first, goes_second = ("dealer", PONE) if by_role else (ASKER, THEM)
    needs = [bool(re.search(r"\bneeds? $", text[: score.start()])) for score in found]
    if re.fullmatch(goes_second, first) or re.fullmatch(goes_first, second):
        found, needs, first, second = found[::-1], needs[::-1], second, first
    scores = int(found[0][1]), int(found[1][1])
    if asking.scores not in ((0, 0), scores):
        raise BadOptions("That gives the scores twice, and they differ. Give them once.")
    asking = replace(asking, scores=scores, scores_by_role=by_role, to_go=(needs[0], needs[1]))
    if by_role:
        return asking
    said: set[Crib] = set()
    if "*" in found[0][0] or first == "dealer" or re.fullmatch(PONE, second):
        # In pairs, that does not say which partner deals.
        said |= {Crib.MINE} if asking.crib is not Crib.PARTNERS else set()
    if "*" in found[1][0] or second == "dealer" or re.fullmatch(PONE, first):
        said.add(Crib.THEIRS)
    return asking.with_crib(said)


def without_scores(asking: Asking, cards: str) -> tuple[Asking, str]:
    """The question with any scores that stand among these cards, and the text that is left."""
    for match in (match for form in _AMONG_CARDS for match in form.finditer(cards)):
        found, before = match[0], cards[: match.start()]
        # Numbers up to 10 are cards, unless something marks them as scores.
        marked = re.search(rf"\*|score| to |need|\b(?:{THEM})\b", found.lower())
        if marked or max(map(int, re.findall(r"\d+", found))) > 10:
            if re.search(r"\b(?:their|his|her|(?:opp|opponent|dealer|pone)['’]?s) $", before, re.IGNORECASE):
                raise BadOptions(_WHOSE_SCORE)
            # Left behind, the first word of "as dealer at 100" would be the ace of spades.
            before = (
                re.sub(r"(?i)\bas $", "", before) if re.match(rf"(?i)(?:the )?(?:{ROLE})", found) else before
            )
            return with_scores(asking, found), f"{before} {cards[match.end() :]}"
    if re.search(r"\bneeds? \d", cards.lower()):
        raise BadOptions("Say what both sides need, like “I need 6, they need 10”.")
    return asking, cards


def _owners(text: str, scores: list[re.Match[str]]) -> tuple[str, str]:
    """The word that says whose each score is, or an empty one."""
    named = [*re.finditer(_ANYONE, text)]
    before = [sum(name.start() < score.start() for name in named) for score in scores]
    # `110-95 them` may say who is ahead, or whose the 95 is.
    if len(named) > 2 or before[0] > 1 or (named and not before[1]):
        raise BadOptions(_WHOSE_SCORE)
    if len(named) == 2:
        return named[0][1], named[1][1]
    who = named[0][1] if named else ""
    return (who, "") if before[0] else ("", who)


def _is_role_or_unsaid(owner: str) -> bool:
    return not owner or bool(re.fullmatch(ROLE, owner))


def with_plain_scores(text: str) -> str:
    """Rewrite scores that say who is ahead, so that they say whose each is.

    >>> [with_plain_scores(text) for text in ("trailing 110*-95", "115 all", "pone leads 95-110")]
    ['95-110*', '115-115', 'pone 110, dealer 95']
    """

    def in_order(found: re.Match[str]) -> str:
        low, high = sorted(found.groups()[-2:], key=lambda score: int(score.strip("*")))
        if int(high.strip("*")) <= 10:
            return found[0]
        who, (own, other) = (found[1] or "").lower(), (high, low) if found["ahead"] else (low, high)
        if re.fullmatch(ROLE, who):
            return f"{who} {own}, {'pone' if who == 'dealer' else 'dealer'} {other}"
        return f"{other}-{own}" if re.fullmatch(THEM, who) else f"{own}-{other}"

    def twice(found: re.Match[str]) -> str:
        score = found[1] or found[2]
        return f"{score}-{score}" if int(score) > 10 else found[0]

    return _AHEAD_OR_BEHIND.sub(in_order, _TIED.sub(twice, text))
