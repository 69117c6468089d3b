"""Playing a record through the rules, and checking its cards against its seed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from bot.rules.actions import Call, Deal, Discard, Open, Play, Show, Stop
from bot.rules.cards import Card, Cards, spell
from bot.rules.decide import apply
from bot.rules.errors import BadRecord, RuleError
from bot.rules.events import Ending, Phase
from bot.rules.fields import Fields
from bot.rules.forfeits import result_of
from bot.rules.game import Game
from bot.rules.options import Counting, Rules, Variant
from bot.rules.parsing import parse_cards
from bot.rules.record import FORMAT
from bot.rules.shuffle import Shoe, commitment

MAX_DEALS = 121


@dataclass(frozen=True, slots=True)
class Replay:
    """`seal` is the seed's hash if the record has a seed, in which case every card matched it.

    The game's `result` allows for the `forfeited` sides, as the table's did.
    """

    game: Game
    names: tuple[str, ...]
    seal: str | None
    forfeited: tuple[int, ...] = ()


def replay(data: bytes | str) -> Replay:
    """The game that a record describes. Raises `BadRecord`, naming the deal and the card."""
    record = Fields.parse(data)
    if (version := record.get("format", int)) != FORMAT:
        raise BadRecord(f"This version reads format {FORMAT}, not {version}. Upgrade cribbage-bot.")
    shoe = _shoe(record)
    with _at("Before the first deal"):
        game = _open(record, shoe)
    deals = record.get("deals", list)
    if len(deals) > MAX_DEALS:
        raise BadRecord(f"No game has more than {MAX_DEALS} deals.")
    for number, deal in enumerate(deals, 1):
        cut_short = record.has("ended") and number == len(deals)
        if game.phase is not Phase.DEAL:
            reason = "the game was already won" if game.result else _unfinished(game)
            raise BadRecord(f"Deal {number} cannot be dealt: {reason}.")
        with _at(f"Deal {number}"):
            game = _replay_deal(game, Fields(deal, "A deal"), shoe, cut_short=cut_short)
    if record.has("ended"):
        with _at("The ending"):
            game = _stop(game, Fields(record.get("ended", dict), "ended"))
    names = tuple(record.each("names", str))
    if names and len(names) != game.rules.players:
        raise BadRecord(f'"names" must have one name for each of the {game.rules.players} players.')
    forfeited = tuple(record.each("forfeited", int))
    if not all(0 <= side < game.rules.sides for side in forfeited):
        raise BadRecord(f'"forfeited" must list sides from 0 to {game.rules.sides - 1}.')
    game = replace(game, result=result_of(game, forfeited))
    return Replay(game, names, commitment(shoe.seed) if shoe else None, forfeited)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise BadRecord(f"{place}: {error}") from None


def _unfinished(game: Game) -> str:
    seat = game.waiting[0]
    holding = f" and still holds {spell(game.held[seat])}" if game.held[seat] else ""
    return f"deal {game.deal} stops in the {game.phase}, where seat {seat} is to move{holding}"


def _shoe(record: Fields) -> Shoe | None:
    if not any(map(record.has, ("seed", "nonce", "seal"))):
        return None
    shoe = Shoe(record.get("seed", str), record.get("nonce", str))
    if not (shoe.seed + shoe.nonce).isascii():
        raise BadRecord('"seed" and "nonce" must be plain letters and digits.')
    if commitment(shoe.seed) != record.get("seal", str):
        raise BadRecord("The seed does not match the seal, so it is not the seed that the lobby promised.")
    return shoe


def _open(record: Fields, shoe: Shoe | None) -> Game:
    rules = Rules(
        players=record.get("players", int),
        partners=bool(record.optional("partners", bool)),
        target=record.get("target", int),
        variant=record.choice("variant", Variant.STANDARD),
        counting=record.choice("counting", Counting.AUTO),
        skunk_lines=record.optional("skunks", bool) is not False,
        overclaim_penalty=bool(record.optional("overclaim_penalty", bool)),
    )
    dealer = record.get("dealer", int)
    scores = tuple(record.each("scores", int)) if record.has("scores") else None
    cuts = [parse_cards(text) for text in record.each("cuts", str)]
    if not (shoe and cuts):
        return apply(Game(rules), Open(dealer, scores=scores))
    cut = shoe.cut_for_deal(rules)
    if cuts != [attempt.cards for attempt in cut.cuts] or dealer != cut.dealer:
        cards = ", then ".join(spell(attempt.cards) for attempt in cut.cuts)
        raise BadRecord(f"the seed gives the cut {cards}, with seat {cut.dealer} to deal.")
    return apply(Game(rules), Open(dealer, cut.cuts, scores))


def _replay_deal(game: Game, deal: Fields, shoe: Shoe | None, *, cut_short: bool) -> Game:
    hands = tuple(_cards(text, "a hand") for text in deal.each("hands", str))
    crib_card = _card(deal, "crib_card") if deal.optional("crib_card", str) else None
    action = Deal(game.waiting[0], hands, crib_card, _card(deal, "starter"))
    game = apply(game, action)
    if shoe:
        _check_against_seed(action, shoe.deal(game.rules, game.deal, action.seat))
    discards = deal.each("discards", str)
    if len(discards) != game.rules.players:
        raise BadRecord(f'"discards" must have an entry for each of the {game.rules.players} players.')
    for seat, text in enumerate(discards):
        if cards := _cards(text, "a discard"):
            with _at(f"seat {seat} cannot discard {_both_ways(cards)}"):
                game = apply(game, Discard(seat, cards))
    for card in _cards(deal.optional("plays", str) or "", "the plays"):
        seat = game.waiting[0] if game.waiting else 0
        who = f"seat {seat} cannot play" if game.phase is Phase.PLAY else "nobody can play"
        with _at(f"{who} {_both_ways((card,))}"):
            game = apply(game, Play(seat, card))
    return _replay_show(game, deal, cut_short=cut_short)


def _replay_show(game: Game, deal: Fields, *, cut_short: bool) -> Game:
    for number, show in enumerate(deal.objects("shows"), 1):
        game = _pass_muggins(game)
        with _at(f'entry {number} of "shows"'):
            game = apply(game, Show(game.waiting[0] if game.waiting else 0, show.optional("claim", int)))
            for call in show.objects("calls"):
                if game.phase is not Phase.MUGGINS:
                    raise BadRecord('it has a call, but no "claim" that is still open to muggins.')
                game = apply(game, Call(call.get("seat", int), call.get("claim", int)))
    if cut_short and deal.has("shows"):
        return game
    game = _pass_muggins(game)
    while game.phase in (Phase.SHOW, Phase.CRIB):
        game = apply(game, Show(game.waiting[0]))
    return game


def _pass_muggins(game: Game) -> Game:
    while game.phase is Phase.MUGGINS:
        game = apply(game, Call(game.waiting[0]))
    return game


def _stop(game: Game, ended: Fields) -> Game:
    ending, winner = ended.choice("how", Ending.STOPPED), ended.optional("winner", int)
    if ending is Ending.PEGGED_OUT:
        raise BadRecord('leave "ended" out of a game that was pegged out: the cards decide that.')
    if winner is not None and not 0 <= winner < game.rules.sides:
        raise BadRecord(f'"winner" must be a side from 0 to {game.rules.sides - 1}, or null.')
    return apply(game, Stop(ending, winner))


def _check_against_seed(recorded: Deal, derived: Deal) -> None:
    def parts(deal: Deal) -> dict[str, Cards]:
        hands = {f"seat {seat}'s hand": tuple(sorted(hand)) for seat, hand in enumerate(deal.hands)}
        crib = (deal.crib_card,) if deal.crib_card else ()
        return hands | {"the crib's card": crib, "the starter": (deal.starter,)}

    for (what, found), expected in zip(parts(recorded).items(), parts(derived).values(), strict=True):
        if found != expected:
            raise BadRecord(f"{what} is {_both_ways(found)}, but the seed gives {_both_ways(expected)}.")


def _cards(text: str, what: str) -> Cards:
    with _at(f"in {what}, {text[:60]!r}"):
        return parse_cards(text) if text.strip() else ()


def _card(deal: Fields, name: str) -> Card:
    cards = _cards(deal.get(name, str), f'"{name}"')
    if len(cards) != 1:
        raise BadRecord(f'"{name}" must be one card.')
    return cards[0]


def _both_ways(cards: Cards) -> str:
    """Cards as shown and as a record writes them, so that the reader can search the file."""
    return " ".join(f"{card} ({card.code})" for card in cards)
