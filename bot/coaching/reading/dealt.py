"""A question about a discard, and the way in to either kind of question."""

from contextlib import suppress

from bot.ai.protocol import discard_view
from bot.coaching.reading.asking import (
    AskedPosition,
    Asking,
    Crib,
    rules_of,
    scores_of,
    seat_note,
    seatings,
    whose_crib,
    with_own_score_first,
    with_words,
)
from bot.coaching.reading.columns import hand_of, without_scores_or_play
from bot.coaching.reading.loose import Writing, Written, read_loosely
from bot.coaching.reading.pegging import read_play
from bot.coaching.reading.stand_ins import Reading, check_pack, i_read, unlike_suits, with_ranks
from bot.coaching.reading.starter import find_starter
from bot.rules import Card, Rules
from bot.rules.errors import WrongCards


def read_positions(asking: Asking) -> list[AskedPosition]:
    """Every position that the question can mean. If there is none, a `RuleError` names the cause."""
    asking = without_scores_or_play(asking)
    writing = read_loosely(asking.cards)
    found, causes = [], []
    for meant in with_own_score_first(with_words(asking, writing)):
        try:
            found += _readings(meant, writing)
        except WrongCards as cause:
            causes.append(cause)
    if not found:
        raise causes[0]
    return found


def _readings(asking: Asking, writing: Writing) -> list[AskedPosition]:
    hand = hand_of(writing)
    if asking.played or asking.starter or hand.starter or writing.says("lead"):
        return read_play(asking, hand)
    if hand.bracketed and len(writing.cards) > Rules().dealt:
        return read_play(asking, hand)
    readings = [_read_throw(asking, writing)]
    # Cards that are set apart may be a throw to be judged, or else come before the first lead.
    if hand.thrown or hand.bracketed:
        with suppress(WrongCards):
            readings += read_play(asking, hand)
    # Four cards and one more, as in `5 5 J K + 3`, may be a hand and its starter.
    elif len(writing.cards) == 5 and asking.players is None and (apart := find_starter(writing.gaps)).marked:
        held = [*writing.cards]
        starter = held.pop(apart.place)
        with suppress(WrongCards):
            readings += read_play(
                asking, hand._replace(held=writing._replace(cards=tuple(held)), starter=[starter])
            )
    return readings


def _read_throw(asking: Asking, writing: Writing) -> AskedPosition:
    if (dealt := len(writing.cards)) not in (5, 6):
        play = " For a card to play, give the starter too." if dealt < 5 else ""
        raise WrongCards(f"Give the five or six cards that you were dealt. {i_read(writing.cards)}{play}")
    rules = rules_of(asking, dealt)
    if dealt != rules.dealt:
        game = f"{rules.definition.title.lower()} cribbage for {rules.players} players"
        raise WrongCards(f"In {game} a hand is {rules.dealt} cards. {i_read(writing.cards)}")
    reading = _whole(writing, seat_note(asking, rules))
    by_crib: dict[Crib, tuple[int, int]] = {}
    for seat, dealer in seatings(asking, rules):
        by_crib.setdefault(whose_crib(rules, seat, dealer), (seat, dealer))
    shown = [by_crib[crib] for crib in ([asking.crib] if asking.crib else [Crib.MINE, Crib.THEIRS])]
    views = (discard_view(rules, reading.cards, *at, scores_of(asking, rules, at[0])) for at in shown)
    return AskedPosition(reading, tuple(views))


def _whole(writing: Writing, note: str) -> Reading:
    """Fill in missing suits and ten-cards, as unlike each other as they can be."""
    written, flush = writing.with_flush()
    check_pack(written)
    ranked, tens = with_ranks(written)
    whole: dict[Card, Written] = dict(zip(unlike_suits(ranked), written, strict=True))
    suits = (
        "Suits left out are assumed to make no flush." if any(card.suit is None for card in written) else ""
    )
    return Reading(
        tuple(sorted(whole)), whole, " ".join(filter(None, [*writing.notes, flush, suits, tens, note]))
    )
