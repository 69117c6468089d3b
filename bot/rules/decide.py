"""The rules of the table game: what an action leads to, or why it is refused."""

from collections.abc import Iterator

from bot.rules.actions import Action, Call, Deal, Discard, Move, Open, Play, Show, Stop
from bot.rules.cards import JACK, Card, Cards, count_of, spell
from bot.rules.errors import IllegalMove, NotYourCard, NotYourTurn, OverThirtyOne, WrongCards, WrongPhase
from bot.rules.events import (
    Awaited,
    Called,
    Claimed,
    CountEnded,
    Dealt,
    Discarded,
    Ended,
    Ending,
    Event,
    ExcessPegged,
    Opened,
    Phase,
    Played,
    SaidGo,
    Shown,
    Turned,
)
from bot.rules.game import Game, evolve, evolve_all
from bot.rules.options import Counting
from bot.rules.parsing import distinct
from bot.rules.scoring import BEST_HAND, MAX_COUNT, Score, score_hand, score_play
from bot.rules.variants import FIVE_CARD_HEAD_START as FIVE_CARD_HEAD_START

_PHASES: dict[type[Move], tuple[Phase, ...]] = {
    Deal: (Phase.DEAL,),
    Discard: (Phase.DISCARD,),
    Play: (Phase.PLAY,),
    Show: (Phase.SHOW, Phase.CRIB),
    Call: (Phase.MUGGINS,),
}
_NOW = {
    Phase.NEW: "The game has not begun.",
    Phase.DEAL: "The next hand has not been dealt yet.",
    Phase.DISCARD: "The cards are dealt, and discards to the crib come first.",
    Phase.PLAY: "The discards are in, and the cards are being played.",
    Phase.SHOW: "The play is over, and the hands are being shown.",
    Phase.CRIB: "The play is over, and the crib is being shown.",
    Phase.MUGGINS: "The table is waiting for a call of muggins.",
    Phase.OVER: "The game is over.",
}


def decide(game: Game, action: Action) -> tuple[Event, ...]:
    """Check and score an action. The last event always says whose move is next or that the game ended."""
    return apply(game, action).events[len(game.events) :]


def apply(game: Game, action: Action) -> Game:
    """The game after an action: `decide`, with its events recorded."""
    if game.phase is Phase.OVER:
        raise WrongPhase(_NOW[game.phase])
    match action:
        case Open():
            return _open(game, action)
        case Stop(ending, winner):
            return evolve(game, Ended(ending, winner, _skunks_by_forfeit(game, ending, winner)))
    check_turn(game, type(action), action.seat)
    match action:
        case Deal():
            return _deal(game, action)
        case Discard():
            return _discard(game, action)
        case Play():
            return _play(game, action)
        case Show():
            return _show(game, action)
        case Call():
            return _call(game, action)


def check_turn(game: Game, kind: type[Move], seat: int) -> None:
    """Raise unless this seat may make this kind of move now."""
    if game.phase not in _PHASES[kind]:
        raise WrongPhase(_NOW[game.phase])
    if seat not in game.waiting:
        raise NotYourTurn("You have already discarded." if kind is Discard else "It is not your turn.")


def playable(held: Cards, pile: Cards) -> Cards:
    """The held cards that keep the count within 31.

    >>> from bot.rules.cards import from_codes, to_codes
    >>> to_codes(playable(from_codes("AH 5C 9D"), pile=from_codes("KS QS 6C")))
    'AH 5C'
    """
    room = MAX_COUNT - count_of(pile)
    return tuple(card for card in held if card.value <= room)


def face_up(game: Game) -> Cards:
    """The hand or crib that is turned over to be counted now."""
    if game.phase is Phase.MUGGINS:
        return _open_claim(game).cards
    if game.phase is Phase.CRIB:
        return game.crib
    return game.kept(game.waiting[0]) if game.phase is Phase.SHOW else ()


def _open(game: Game, action: Open) -> Game:
    if game.phase is not Phase.NEW:
        raise WrongPhase("The game has already begun.")
    rules, scores = game.rules, action.scores
    if not 0 <= action.dealer < rules.players:
        raise IllegalMove(f"The dealer must be a seat from 0 to {rules.players - 1}.")
    if scores is None:
        scores = rules.opening_scores(action.dealer)
    if len(scores) != rules.sides or min(scores) < 0 or rules.pegged_out(scores) is not None:
        highest = " and ".join(dict.fromkeys(str(rules.target_of(side) - 1) for side in range(rules.sides)))
        raise IllegalMove(f"There must be {rules.sides} scores, each from 0 to {highest}.")
    game = evolve(evolve_all(game, action.cuts), Opened(action.dealer, scores))
    return _await(game, Phase.DEAL, action.dealer)


def _deal(game: Game, deal: Deal) -> Game:
    rules = game.rules
    if [len(hand) for hand in deal.hands] != [rules.dealt] * rules.players:
        raise WrongCards(f"A deal is {rules.players} hands of {rules.dealt} cards.")
    if (deal.crib_card is None) == rules.crib_from_pack:
        raise WrongCards("The crib gets a card from the pack with three players, and only then.")
    distinct([*sum(deal.hands, ()), deal.starter, *filter(None, [deal.crib_card])])
    hands = tuple(tuple(sorted(hand)) for hand in deal.hands)
    game = evolve(game, Dealt(deal.seat, hands, deal.crib_card, deal.starter))
    return _await(game, Phase.DISCARD, *rules.round_from(deal.seat))


def _discard(game: Game, action: Discard) -> Game:
    needed = game.rules.discarded
    if len(distinct(action.cards)) != needed:
        raise WrongCards(f"Give the crib exactly {needed} card{'s' if needed > 1 else ''}.")
    for card in action.cards:
        _check_held(game, action.seat, card)
    game = evolve(game, Discarded(action.seat, tuple(sorted(action.cards))))
    if others := [seat for seat in game.waiting if seat != action.seat]:
        return _await(game, Phase.DISCARD, *others)
    starter = _starter(game)
    game = evolve(game, Turned(game.dealer, starter, 2 if starter.rank == JACK else 0))
    return _won(game) or _await(game, Phase.PLAY, game.rules.left_of(game.dealer))


def _play(game: Game, action: Play) -> Game:
    seat, card = action.seat, action.card
    _check_held(game, seat, card)
    count = count_of(game.pile) + card.value
    if count > MAX_COUNT:
        legal = spell(playable(game.held[seat], game.pile))
        raise OverThirtyOne(
            f"{card} would make {count}, and the count may not pass 31. You can play {legal}."
        )
    score = score_play((*game.pile, card))
    game = evolve(game, Played(seat, card, count, score, score.total))
    if over := _won(game):
        return over
    for other in game.rules.round_from(seat):
        if playable(game.held[other], game.pile):
            return _await(game, Phase.PLAY, other)
        if game.held[other] and other != seat and count < MAX_COUNT and other not in _gone(game):
            game = evolve(game, SaidGo(other))
    game = evolve(game, CountEnded(seat, int(count < MAX_COUNT), not any(game.held)))
    holders = [other for other in game.rules.round_from(seat) if game.held[other]]
    if holders and not game.rules.definition.one_count:
        return _won(game) or _await(game, Phase.PLAY, holders[0])
    return _won(game) or _await(game, Phase.SHOW, game.rules.left_of(game.dealer))


def _gone(game: Game) -> Iterator[int]:
    """The seats that have said go in this count."""
    for event in reversed(game.log):
        if isinstance(event, CountEnded):
            return
        if isinstance(event, SaidGo):
            yield event.seat


def _show(game: Game, action: Show) -> Game:
    seat, claim = action.seat, action.claim
    if claim is not None and not 0 <= claim <= BEST_HAND:
        raise IllegalMove(f"A count is a number from 0 to {BEST_HAND}.")
    cards, crib = face_up(game), game.phase is Phase.CRIB
    score = score_hand(cards, _starter(game), crib)
    if game.rules.counting is not Counting.MUGGINS or claim is None or claim > score.total:
        return _counted(game, Shown(seat, crib, cards, score, claim, score.total))
    # Opponents get their chance even when the claim is right: to skip it would tell them so.
    game = evolve(game, Claimed(seat, crib, cards, claim))
    if game.rules.pegged_out(game.scores) is not None:
        return _reveal(game)
    return _await(game, Phase.MUGGINS, *game.rules.opponents_of(seat))


def _call(game: Game, action: Call) -> Game:
    if not 0 <= action.claim <= BEST_HAND:
        raise IllegalMove(f"Call the points that were missed, from 1 to {BEST_HAND}.")
    claimed = _open_claim(game)
    missed = _true_count(game, claimed).total - claimed.points
    # Calling too many earns nothing, or everyone would always call 29.
    points = action.claim if action.claim <= missed else 0
    game = evolve(game, Called(action.seat, action.claim, points))
    others = [seat for seat in game.waiting if seat != action.seat]
    return _await(game, Phase.MUGGINS, *others) if others and not points else _reveal(game)


def _open_claim(game: Game) -> Claimed:
    return next(event for event in reversed(game.log) if isinstance(event, Claimed))


def _true_count(game: Game, claimed: Claimed) -> Score:
    return score_hand(claimed.cards, _starter(game), claimed.crib)


def _reveal(game: Game) -> Game:
    claimed = _open_claim(game)
    score = _true_count(game, claimed)
    return _counted(game, Shown(claimed.seat, claimed.crib, claimed.cards, score, claimed.points, 0))


def _counted(game: Game, shown: Shown) -> Game:
    game, rules = evolve(game, shown), game.rules
    excess = (shown.claim or 0) - shown.score.total
    penalised = rules.overclaim_penalty and rules.counting is Counting.MUGGINS and excess > 0
    # The true count is pegged first, so one that wins the game costs no penalty.
    if penalised and rules.pegged_out(game.scores) is None:
        game = evolve(game, ExcessPegged(rules.opponents_of(shown.seat)[0], excess))
    if over := _won(game):
        return over
    if shown.seat == game.dealer and not shown.crib:
        return _await(game, Phase.CRIB, game.dealer)
    return _await(game, Phase.DEAL if shown.crib else Phase.SHOW, rules.left_of(shown.seat))


def _check_held(game: Game, seat: int, card: Card) -> None:
    if card not in game.held[seat]:
        raise NotYourCard(f"You don't hold {card}. Your cards are {spell(game.held[seat])}.")


def _starter(game: Game) -> Card:
    assert game.starter is not None
    return game.starter


def _await(game: Game, phase: Phase, *seats: int) -> Game:
    return evolve(game, Awaited(phase, seats))


def _skunks_by_forfeit(game: Game, ending: Ending, winner: int | None) -> tuple[int, ...]:
    """The skunks in a late forfeit. Each loser is credited with what the winner still needed."""
    rules = game.rules
    if winner is None or ending is Ending.STOPPED or not rules.nearly_out(game.scores[winner]):
        return (0,) * rules.sides
    return tuple(rules.skunks(score + rules.target - game.scores[winner]) for score in game.scores)


def _won(game: Game) -> Game | None:
    """The finished game, if a side has just reached its target."""
    if (out := game.rules.pegged_out(game.scores)) is None:
        return None
    winner = 1 - out if game.rules.definition.first_out_loses else out
    return evolve(game, Ended(Ending.PEGGED_OUT, winner, tuple(map(game.rules.skunks, game.scores))))
