"""The words that people put around their cards, and rewriting those that could be taken for cards."""

import re
from collections.abc import Iterable

from bot.coaching.reading.starter import STARTER_WORDS
from bot.rules.cards import SUIT_SYMBOLS
from bot.rules.parsing import RANKS, SUITS, plain_text


def any_of(names: Iterable[str]) -> str:
    return "|".join(sorted(names, key=len, reverse=True))


RANK, SUIT = any_of(RANKS), any_of(SUITS)
SPELLED_RANK = any_of([name for name in RANKS if len(name) > 2])
SPELLED_SUIT = any_of([name for name in SUITS if len(name) > 2])
NUMBERS = {
    "two": 2,
    "2": 2,
    "pair of": 2,
    "trip": 3,
    "three": 3,
    "3": 3,
    "four": 4,
    "4": 4,
    "five": 5,
    "5": 5,
}
FIVE_CARD = r"(?:five[ -]|5-|5 (?=card (?:crib|game)))card(?! flush)(?: crib(?:bage)?)?"
THREW = "threw|thrown|discarded|discards|tossed"
NOBS = "k?nobs?|nibs"
PROSE = (
    # Without this, the end of "he's" or "I'd" would be a suit.
    r"(?:what|it|that|here|he|she|i|you|we|they|dealer|opp|opponent|partner|pone|cut|starter|crib|hand|score)"
    rf"['’](?:s|d|m|re|ve)|{FIVE_CARD}|"
    rf"(?:no|not|without) (?:a )?(?:flush|{NOBS})|"
    r"(?:as|in|not|no) (?:a |the |in the |my |his |her |their )?(?:crib|box|hand)|"
    rf"(?:one|1) for (?:his )?(?:{NOBS})|(?:two|2) for (?:his )?(?:heels|nibs)|{NOBS}|heels|"
    r"(?:[2-6]|two|three|four|five|six) cards(?! (?:of|in) )|(?:six|6)[ -]card|which (?:two|2|one)|which|"
    "(?:mixed|different|no|any) suits?|mixed|off-?suit|unsuited|rainbow|"
    rf"as (?:the )?(?:{STARTER_WORDS})(?= ?(?:$|[,;.?)]))|as(?= (?:the )?(?:dealer|pone|non|captain|pair\b))|"
    f"{STARTER_WORDS}|with|w|and|plus|the|an|am|is|was|are|were|on|in|for|to|i|my|our|your|their|his|her|its?|"
    "have|has|had|hold|holding|held|got|dealt|keep|kept|throw|discard|hand|crib|box|cards?|dealer|pone|"
    "opponents?|whats?|how|many|much|points?|score|count|worth|does|do|this|please|"
    "opps?|partners?|own|mine|theirs|he|she|they|we|me|you|deals?|dealing|non|captain|pair(?! of)|"
    "cribbage|game|these|that|here|should|would|can|could|best|toss|lay|away|give|put|into|left|still|"
    f"{THREW}|lead|play|from|at|"
    "then|but|so|just|also|think|total|pts|hi|hey|help|pls|plz|thanks|thx|deck|pack"
)

# "three fives" and "two 7s", but not "2 7s", which ends in the seven of spades.
_SEVERAL = re.compile(
    rf"\b(?:a )?(?:(two|2|pair of|trip|three|3|four|4) ({SPELLED_RANK})e?s"
    r"|(two|three|four|pair of|trip) (10|[2-9ajqkx])['’]?s)\b",
    re.IGNORECASE,
)
# "A" is an article, and no ace, where it opens a phrase that names one card, or stands before "flush".
_ARTICLE = re.compile(
    rf"(\b(?:{PROSE}|of):? +a|(?:^|[,;] *)(?:(?-i:a)|a(?= +(?:{SPELLED_RANK})\b)))"
    rf"(?= +(?:{RANK}|x|face|picture)(?:[ -]?card| ?(?:{SUIT}))? *(?:$|[,;.?!)]|\b(?:{PROSE}|of|flush)\b))",
    re.IGNORECASE,
)
_EMOJI_CODE = re.compile(r":(club|diamond|heart|spade)s?:", re.IGNORECASE)
# A total, as in the heading of our own answer or at the end of a worked problem.
_TOTAL = re.compile(r"^\W*\d+ (?=in the (?:hand|crib)\b)|= ?(?:1[1-9]|2\d)\W*$|\b\d+ (?:points|pts)\W*$")
# Brackets mark the starter, but not these.
_BRACKETED_SUIT = re.compile(rf"[(\[]({SUIT})[)\]]", re.IGNORECASE)
_BRACKETED_REMARK = re.compile(rf"[(\[]([a-z'’ -]*\b(?:{NOBS}|flush|crib|box))[)\]]", re.IGNORECASE)


def tidied(text: str) -> tuple[str, list[str]]:
    """The text in lower case with each card named once, and a note of any guess made on the way."""

    def several(found: re.Match[str]) -> str:
        times, rank = filter(None, found.groups())
        return " ".join([rank] * NUMBERS[times.casefold()])

    text = re.sub(r"[^\S\n]+", " ", plain_text(text).replace("✂", " cut ")).strip()
    text = _EMOJI_CODE.sub(lambda found: SUIT_SYMBOLS[SUITS[found[1].casefold()]], text)
    text = _TOTAL.sub("", _BRACKETED_REMARK.sub(r" \1 ", _BRACKETED_SUIT.sub(r"\1 ", text)))
    doubtful = re.match(r"a \d", text) and _ARTICLE.match(text)
    notes = ["I took the first “a” as a word, and not an ace."] if doubtful else []
    text = _ARTICLE.sub(lambda found: found[0][:-1], text)
    return re.sub(" +", " ", _SEVERAL.sub(several, text)).lower(), notes
