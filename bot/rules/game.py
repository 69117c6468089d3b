"""A game's whole state, secrets included, and how events change it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce

from bot.rules.cards import Card, Cards
from bot.rules.events import (
    Awaited,
    CountEnded,
    Cut,
    Dealt,
    Discarded,
    Ended,
    Event,
    Opened,
    Phase,
    Played,
    PublicEvent,
    SaidGo,
    Turned,
)
from bot.rules.options import Rules


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    """A game's whole state. Only the rules and the services hold one; everything else gets a `View`."""

    rules: Rules
    events: tuple[Event, ...] = ()
    phase: Phase = Phase.NEW
    waiting: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    back_pegs: tuple[int, ...] = ()
    cuts: tuple[Cut, ...] = ()
    result: Ended | None = None
    # The latest deal, numbered from 1. It stays on the table until the next is dealt.
    deal: int = 0
    dealer: int = 0
    dealt: tuple[Cards, ...] = ()
    discards: tuple[Cards, ...] = ()
    held: tuple[Cards, ...] = ()
    crib_card: Card | None = None
    starter: Card | None = None
    pile: Cards = ()
    log: tuple[PublicEvent, ...] = ()
    # The game just before the latest deal, which is asked for too often to be replayed each time.
    before_deal: "Game | None" = field(default=None, compare=False)

    def __repr__(self) -> str:
        # No card, so that a game in a log line or an assertion leaks nothing.
        return f"Game(deal={self.deal}, phase={self.phase}, scores={self.scores})"

    def kept(self, seat: int) -> Cards:
        """The hand that a seat plays and shows."""
        return tuple(card for card in self.dealt[seat] if card not in self.discards[seat])

    @property
    def crib(self) -> Cards:
        extra = () if self.crib_card is None else (self.crib_card,)
        return tuple(sorted(sum(self.discards, extra)))


def evolve(game: Game, event: Event) -> Game:
    """Record one event. Nothing is checked or scored here: that is `decide`'s job."""
    events = (*game.events, event)
    match event:
        case Cut():
            return replace(game, events=events, cuts=(*game.cuts, event))
        case Opened(dealer, scores):
            return replace(game, events=events, dealer=dealer, scores=scores, back_pegs=(0,) * len(scores))
        case Dealt(dealer, hands, crib_card, starter):
            return replace(
                game,
                events=events,
                deal=game.deal + 1,
                dealer=dealer,
                dealt=hands,
                discards=((),) * len(hands),
                held=hands,
                crib_card=crib_card,
                starter=starter,
                pile=(),
                log=(),
                before_deal=replace(game, before_deal=None),
            )
        case Discarded(seat, cards):
            discards = _with(game.discards, seat, cards)
            return replace(game, events=events, discards=discards, held=_without(game.held, seat, cards))
        case Awaited(phase, seats):
            return replace(game, events=events, phase=phase, waiting=seats)
        case Ended():
            return replace(game, events=events, phase=Phase.OVER, waiting=(), result=event)
        case _:
            return _announce(game, event, events)


def evolve_all(game: Game, events: Iterable[Event]) -> Game:
    return reduce(evolve, events, game)


def history(game: Game) -> Iterator[tuple[Game, Event]]:
    """Every event of the game, each with the position just before it."""
    position = Game(game.rules)
    for event in game.events:
        yield position, event
        position = evolve(position, event)


def after_deal(game: Game, deal: int) -> Game:
    """The game as it stood when that deal was over, or as it stands if it is not."""
    if deal >= game.deal:
        return game
    if game.before_deal and deal == game.before_deal.deal:
        return game.before_deal
    return next(past for past, event in history(game) if isinstance(event, Dealt) and past.deal == deal)


def starter_turned(game: Game) -> bool:
    return bool(game.log) and isinstance(game.log[0], Turned)


def _announce(game: Game, event: PublicEvent, events: tuple[Event, ...]) -> Game:
    held, pile, scores, back_pegs = game.held, game.pile, game.scores, game.back_pegs
    if isinstance(event, Played):
        held, pile = _without(held, event.seat, (event.card,)), (*pile, event.card)
    elif isinstance(event, CountEnded):
        pile = ()
    if not isinstance(event, SaidGo) and event.points:
        side = game.rules.side_of(event.seat)
        peg = min(scores[side] + event.points, game.rules.target_of(side))
        back_pegs = (*back_pegs[:side], scores[side], *back_pegs[side + 1 :])
        scores = (*scores[:side], peg, *scores[side + 1 :])
    log = (*game.log, event)
    return replace(game, events=events, log=log, held=held, pile=pile, scores=scores, back_pegs=back_pegs)


def _with(hands: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (*hands[:seat], cards, *hands[seat + 1 :])


def _without(hands: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return _with(hands, seat, tuple(card for card in hands[seat] if card not in cards))
