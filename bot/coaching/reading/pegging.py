"""A question about a card to play: the asker's cards, those played so far, and the starter."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bot.ai.protocol import discard_view
from bot.ai.reasons.par import scores_at_deal
from bot.coaching.reading.asking import (
    AskedPosition,
    Asking,
    rules_of,
    scores_of,
    seat_note,
    seatings,
)
from bot.coaching.reading.columns import WrittenHand
from bot.coaching.reading.loose import Written, read_loosely
from bot.coaching.reading.stand_ins import (
    Reading,
    check_pack,
    i_read,
    plainest_suits,
    unlike_suits,
    whole_cards,
    with_ranks,
)
from bot.coaching.reading.turns import Line, WrittenTurn, possible_lines, read_steps, value_of
from bot.rules import PACK, Card, Cards, Phase, Rules, View, score_hand, score_play
from bot.rules.cards import JACK, count_of
from bot.rules.errors import WrongCards
from bot.rules.events import CountEnded, Played, PublicEvent, SaidGo, Turned
from bot.rules.scoring import MAX_COUNT


class _Sitting(NamedTuple):
    """The asker's part in one line of play."""

    seat: int
    dealer: int
    place: int
    line: Line
    # None if the asker's cards do not fit the line. A card named twice keeps any suit that either gave it.
    held: list[Written] | None
    played: list[Written]


def read_play(asking: Asking, hand: WrittenHand) -> list[AskedPosition]:
    """A position for each way that the play can have gone, those with the fewest goes first."""
    starter = [*hand.starter, *(read_loosely(asking.starter).cards if asking.starter else ())]
    bracketed = [*hand.bracketed]
    # Two players throw two cards each, so an odd one in brackets is the starter.
    if len(bracketed) % 2 and not starter and (asking.players or 2) == 2:
        starter = [bracketed.pop()]
    thrown = [*hand.thrown, *bracketed]
    if len(starter) > 1:
        raise WrongCards(f"The starter is one card. {i_read(starter)}")
    rules, (named, flush) = rules_of(asking, 5 if len(thrown) == 1 else 6), hand.held.with_flush()
    sittings = _sittings(
        asking, rules, _without_thrown(named, thrown, rules), read_steps(asking.played or "")
    )
    found, notes = [], [*hand.held.notes, flush, seat_note(asking, rules)]
    for sitting in sittings:
        try:
            found.append(_position(asking, rules, sitting, thrown, starter, notes))
        except WrongCards:
            if not found and sitting is sittings[-1]:
                raise
    return found


def _position(
    asking: Asking,
    rules: Rules,
    sitting: _Sitting,
    thrown: list[Written],
    starter: list[Written],
    notes: list[str],
) -> AskedPosition:
    assert sitting.held is not None
    written = [*sitting.held, *sitting.played, *thrown, *starter]
    check_pack(written)
    ranked, tens = with_ranks(written)
    held, played = len(sitting.held), len(sitting.played)
    kept = [*range(held), *(held + at for at in sitting.line.cards_of(sitting.place))]
    notes = [*notes, tens]
    if not starter:
        ranked.append(_dullest_starter(ranked, kept))
        notes.append(f"The starter is taken as {ranked[-1]}, which adds least to your hand.")
    if any(card.suit is None for card in written):
        notes.append("Suits left out are assumed to make no flush or nobs.")
    cards = _stand_ins(ranked, kept)
    groups = cards[:held], cards[held : held + played], cards[held + played : -1]
    view = _view(asking, rules, sitting, *groups, cards[-1])
    if any(asking.scores) and scores_at_deal(view) != view.scores:
        notes.append("The scores are taken to include this pegging.")
    reading = Reading(cards[:held], dict(zip(cards, ranked, strict=True)), " ".join(filter(None, notes)))
    return AskedPosition(reading, (view,))


def _without_thrown(named: list[Written], thrown: list[Written], rules: Rules) -> list[Written]:
    kept = rules.dealt - rules.discarded
    if len(thrown) not in (0, rules.discarded):
        raise WrongCards(f"In that game each player throws {rules.discarded} to the crib. {i_read(thrown)}")
    if thrown and len(named) == rules.dealt and (split := _take(named, thrown)):
        named = split[0]
    if len(named) > kept:
        how = "Give those that you hold. You can add your discards after the word “threw”."
        raise WrongCards(f"In the play you have {kept} cards at most. {i_read(named)} {how}")
    return named


def _take(hand: Sequence[Written], cards: Sequence[Written]) -> tuple[list[Written], list[Written]] | None:
    """What is left of a hand without these cards, and the cards as fully as either names them."""
    left, taken = list(hand), list(cards)
    for at, card in sorted(enumerate(cards), key=lambda item: item[1].suit is None):
        alike = [held for held in left if held.rank == card.rank and None in (held.suit, card.suit)]
        if card not in left and not alike:
            return None
        left.remove(match := card if card in left else alike[0])
        taken[at] = match if card.suit is None else card
    return left, taken


def _sittings(asking: Asking, rules: Rules, named: list[Written], steps: list[WrittenTurn]) -> list[_Sitting]:
    played, kept = [step.card for step in steps if step.card], rules.dealt - rules.discarded

    def sit(seat: int, dealer: int, line: Line) -> _Sitting:
        place = rules.round_from(dealer).index(seat)
        own = line.cards_of(place)
        held, cards = named if len(named) + len(own) == kept else None, dict(enumerate(played))
        # The whole hand may be given, played cards and all.
        if len(named) == kept and (split := _take(named, [played[at] for at in own])):
            held, cards = split[0], cards | dict(zip(own, split[1], strict=True))
        return _Sitting(seat, dealer, place, line, held, [*cards.values()])

    def as_labelled(way: _Sitting) -> bool:
        own, seats = way.line.cards_of(way.place), rules.round_from(way.dealer)
        side = rules.seats_of(rules.side_of(way.seat))
        ours = [at for seat in side for at in way.line.cards_of(seats.index(seat))]
        return all(
            step.own in (None, at in own) and step.partners <= (at in ours) for at, step in enumerate(steps)
        )

    def values(way: _Sitting) -> list[int]:
        return [value_of(card) for card in way.held or ()]

    lines, crib = possible_lines(steps, rules), seatings(asking, rules)
    seats = rules.seats_of(1) if crib[0][0] else (0,)
    found = [sit(*at, line) for at in product(seats, range(rules.players)) for line in lines]
    misfit = f"You hold {len(named)} of your {kept} cards, and the {len(played)} played do not fit that."
    list_all = "List every card played in this hand, yours too, in order."
    tests: list[tuple[Callable[[_Sitting], bool], str]] = [
        (lambda way: way.held is not None, f"{misfit} {list_all}"),
        (as_labelled, "The turns cannot have gone in that order. Check who played each card."),
        (lambda way: way.line.to_play == way.place, f"After those cards it is not your turn. {list_all}"),
        (
            lambda way: min(values(way), default=0) > way.line.floors[way.place],
            "That needs a go from you while you held a card that fitted. Check the cards played.",
        ),
        (
            lambda way: way.line.count + min(values(way)) <= MAX_COUNT,
            "None of your cards fits under 31, so it is a go, and the next card is not yours.",
        ),
        (
            lambda way: (way.seat, way.dealer) in crib,
            "The dealer's left leads, so by those cards the crib is not whose you say. Check both."
            if played
            else "The dealer's left leads, so the first card is not yours. Give the card that was led.",
        ),
    ]
    for test, cause in tests:
        if not (found := [way for way in found if test(way)]):
            raise WrongCards(cause)
    return sorted(found, key=lambda sitting: sitting.line.goes)


def _dullest_starter(ranked: list[Written], kept: list[int]) -> Written:
    """A starter to assume: the highest rank that adds least, but no jack, which would have pegged."""
    ranks = [card.rank or 0 for card in ranked]
    hand = [Card(ranks[at], suit) for suit, at in enumerate(kept)]
    free = [rank for rank in range(13, 0, -1) if rank != JACK and ranks.count(rank) < 4]
    return Written(min(free, key=lambda rank: score_hand(hand, Card(rank, suit=4)).total), None)


def _stand_ins(ranked: list[Written], kept: list[int]) -> Cards:
    """Give each card a suit, keeping the order. The asker's hand and the starter, which is last, go first."""
    shown, taken = [*kept, len(ranked) - 1], whole_cards(ranked)
    cards = dict(zip(shown, plainest_suits([ranked[at] for at in shown], taken=taken), strict=True))
    rest = [at for at in range(len(ranked)) if at not in cards]
    cards |= zip(rest, unlike_suits([ranked[at] for at in rest], [*cards.values()]), strict=True)
    return tuple(cards[at] for at in range(len(ranked)))


def _view(
    asking: Asking, rules: Rules, sitting: _Sitting, held: Cards, played: Cards, thrown: Cards, starter: Card
) -> View:
    seat, dealer, place, line, *_ = sitting
    _check_hidden(line, place, [card for card in PACK if card not in (*held, *played, *thrown, starter)])
    seats, pile = rules.round_from(dealer), list[Card]()
    log: list[PublicEvent] = [Turned(dealer, starter, 2 * (starter.rank == JACK))]
    for turn in line.turns:
        if turn.card is not None:
            pile.append(played[turn.card])
            score = score_play(pile)
            log.append(Played(seats[turn.place], pile[-1], count_of(pile), score, score.total))
        elif turn.ends_count:
            log.append(CountEnded(seats[turn.place], int(count_of(pile) < MAX_COUNT), last=False))
            pile = []
        else:
            log.append(SaidGo(seats[turn.place]))
    # Scores that were left out are at least what has been pegged.
    pegged = [0] * rules.sides
    for event in log:
        pegged[rules.side_of(event.seat)] += 0 if isinstance(event, SaidGo) else event.points
    scores = tuple(map(max, scores_of(asking, rules, seat), pegged))
    if rules.pegged_out(scores) is not None:
        raise WrongCards("Those cards have pegged enough to end the game.")
    own = (*held, *(played[at] for at in line.cards_of(place)), *thrown)
    return replace(
        discard_view(rules, tuple(sorted(own)), seat, dealer, scores),
        phase=Phase.PLAY,
        starter=starter,
        pile=tuple(pile),
        log=tuple(log),
        cards_left=tuple(line.left[seats.index(other)] for other in range(rules.players)),
        discards=tuple(sorted(thrown)),
        hand=tuple(sorted(held)),
    )


def _check_hidden(line: Line, own: int, unseen: Sequence[Card]) -> None:
    """Refuse a line of play if the pack has too few high cards left for everyone who said go."""
    others = [(floor, line.left[place]) for place, floor in enumerate(line.floors) if place != own]
    for floor, _ in others:
        if sum(left for its, left in others if its >= floor) > sum(card.value > floor for card in unseen):
            raise WrongCards(
                "Too few high cards are left in the pack for those goes. Check the cards played."
            )
