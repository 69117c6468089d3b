"""What one seat, or a spectator, may know. Screens and computer players are built from this alone."""

from dataclasses import dataclass

from bot.rules.cards import Card, Cards, count_of
from bot.rules.decide import face_up, playable
from bot.rules.events import Cut, Ended, Phase, PublicEvent
from bot.rules.game import Game, starter_turned
from bot.rules.options import Rules


@dataclass(frozen=True, slots=True)
class View:
    """The game as one seat sees it. A spectator's view has no `seat` and no cards of its own."""

    rules: Rules
    seat: int | None
    phase: Phase
    waiting: tuple[int, ...]
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    cuts: tuple[Cut, ...]
    result: Ended | None
    deal: int
    dealer: int
    starter: Card | None
    pile: Cards
    log: tuple[PublicEvent, ...]
    cards_left: tuple[int, ...]
    face_up: Cards
    dealt: Cards
    discards: Cards
    hand: Cards

    @property
    def count(self) -> int:
        return count_of(self.pile)

    @property
    def to_move(self) -> bool:
        return self.seat in self.waiting

    @property
    def legal(self) -> Cards:
        """The cards that this seat may discard or play right now."""
        if not self.to_move or self.phase not in (Phase.DISCARD, Phase.PLAY):
            return ()
        return playable(self.hand, self.pile)


def view(game: Game, seat: int | None = None) -> View:
    """The game as a seat sees it or, with no seat, as a spectator does."""

    def own(hands: tuple[Cards, ...]) -> Cards:
        return hands[seat] if hands and seat is not None else ()

    return View(
        rules=game.rules,
        seat=seat,
        phase=game.phase,
        waiting=game.waiting,
        scores=game.scores,
        back_pegs=game.back_pegs,
        cuts=game.cuts,
        result=game.result,
        deal=game.deal,
        dealer=game.dealer,
        starter=game.starter if starter_turned(game) else None,
        pile=game.pile,
        log=game.log,
        cards_left=tuple(map(len, game.held)),
        face_up=face_up(game),
        dealt=own(game.dealt),
        discards=own(game.discards),
        hand=own(game.held),
    )
