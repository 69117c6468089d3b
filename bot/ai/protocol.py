"""The line protocol that engines speak for two-player games to 121. See docs/computer.md.

D 1 12 9 2H,3H,4C,5D,9D,KS                        ->  2H,3H
P 1 12 9 4C,9D,KS 2H,3H 5S 21 o6C,m5D,oTH         ->  4C
"""

from dataclasses import replace

from bot.rules import PACK, Cards, Phase, RuleError, Rules, View, parse_cards, score_play
from bot.rules.cards import JACK, count_of
from bot.rules.events import CountEnded, Played, PublicEvent, SaidGo, Turned
from bot.rules.parsing import distinct
from bot.rules.scoring import MAX_COUNT

MAX_LINE = 200
_RULES = Rules()
_ME, _THEM = 0, 1
_FORMS = (
    "Send 'D <I deal: 0|1> <my score> <their score> <six cards>' or 'P <I deal> <my score> <their score> "
    "<my cards left> <my discards> <starter> <count> <history or ->'."
)


class BadLine(RuleError):
    """A request that describes no position."""


def write_cards(cards: Cards) -> str:
    return ",".join(card.code for card in cards)


def write_request(view: View) -> str:
    """The line that asks an engine for this seat's move."""
    assert view.seat is not None
    fields = [int(view.dealer == view.seat), view.scores[view.seat], view.scores[1 - view.seat]]
    start = f"{' '.join(map(str, fields))} {write_cards(view.hand)}"
    if view.starter is None:
        return f"D {start}"
    history = []
    for event in view.log:
        who = "m" if event.seat == view.seat else "o"
        if isinstance(event, Played):
            history.append(who + event.card.code)
        elif isinstance(event, SaidGo):
            history.append(who + "go")
        elif isinstance(event, CountEnded):
            history.append("/")
    return (
        f"P {start} {write_cards(view.discards)} {view.starter.code} {view.count} {','.join(history) or '-'}"
    )


def read_request(line: str) -> View:
    """The view that a line describes. Raises a `RuleError` if there is no such position."""
    fields = line.split()
    if len(line) > MAX_LINE or (fields[:1], len(fields)) not in ((["D"], 5), (["P"], 9)):
        raise BadLine(_FORMS)
    dealer = _ME if _number(fields[1], 1, "'I deal'") else _THEM
    scores = tuple(_number(field, _RULES.target - 1, "A score") for field in fields[2:4])
    hand = tuple(sorted(parse_cards(fields[4])))
    view = discard_view(_RULES, hand, _ME, dealer, scores)
    if fields[0] == "P":
        return _in_the_play(view, *fields[5:])
    if len(hand) != _RULES.dealt:
        raise BadLine("A discard is chosen from six cards.")
    return view


def discard_view(rules: Rules, hand: Cards, seat: int, dealer: int, scores: tuple[int, ...]) -> View:
    """What a seat sees when it has just been dealt this hand."""
    return View(
        rules=rules,
        seat=seat,
        phase=Phase.DISCARD,
        waiting=(seat,),
        scores=scores,
        back_pegs=scores,
        cuts=(),
        result=None,
        deal=1,
        dealer=dealer,
        starter=None,
        pile=(),
        log=(),
        cards_left=(rules.dealt,) * rules.players,
        face_up=(),
        dealt=hand,
        discards=(),
        hand=hand,
    )


def _in_the_play(view: View, thrown: str, turned: str, count: str, history: str) -> View:
    discards, starters = parse_cards(thrown), parse_cards(turned)
    if (len(discards), len(starters)) != (2, 1):
        raise BadLine("There must be two discards and one starter.")
    log, pile = _read_history(history)
    mine, theirs = (
        [e.card for e in log if isinstance(e, Played) and e.seat == seat] for seat in (_ME, _THEM)
    )
    distinct([*view.hand, *discards, *starters, *mine, *theirs])
    if len(view.hand) + len(mine) != 4 or len(theirs) > 4:
        raise BadLine("Each player has four cards to play, and the history does not fit that.")
    if _number(count, MAX_COUNT, "The count") != count_of(pile):
        raise BadLine(f"The history makes the count {count_of(pile)}.")
    view = replace(
        view,
        phase=Phase.PLAY,
        starter=starters[0],
        pile=pile,
        log=(Turned(view.dealer, starters[0], 2 * (starters[0].rank == JACK)), *log),
        cards_left=(len(view.hand), 4 - len(theirs)),
        dealt=tuple(sorted([*view.hand, *discards, *mine])),
        discards=discards,
    )
    if not view.legal:
        raise BadLine("None of my cards can be played on that count.")
    _check_turns(view, (*view.hand, *mine), tuple(theirs))
    return view


def _read_history(history: str) -> tuple[list[PublicEvent], Cards]:
    log: list[PublicEvent] = []
    pile: Cards = ()
    last = _ME
    for token in [] if history == "-" else history.split(","):
        seat = {"m": _ME, "o": _THEM}.get(token[:1])
        if token == "/" and pile:
            log.append(CountEnded(last, int(count_of(pile) < MAX_COUNT), last=False))
            pile = ()
        elif seat is not None and token[1:] == "go":
            log.append(SaidGo(seat))
        elif seat is not None and len(cards := parse_cards(token[1:])) == 1:
            pile, last = pile + cards, seat
            score = score_play(pile)
            log.append(Played(seat, cards[0], count_of(pile), score, score.total))
        else:
            raise BadLine("A history is made of plays like m5D and oTH, mgo, ogo, and / after a count.")
    return log, pile


def _check_turns(view: View, mine: Cards, theirs: Cards) -> None:
    """Refuse a history in which someone played out of turn, or said go with a card that fitted."""
    seen = {*view.dealt, *theirs, view.starter}
    # Their hidden cards are taken to be as high as they can be, which excuses the most goes.
    hidden = [card for card in reversed(PACK) if card not in seen][: 4 - len(theirs)]
    held = {_ME: set(mine), _THEM: {*theirs, *hidden}}
    turn, count = 1 - view.dealer, 0

    def skip(seat: int) -> None:
        if any(count + card.value <= MAX_COUNT for card in held[seat]):
            raise BadLine("In that history a player misses a turn with a card that fits.")

    for event in view.log:
        if isinstance(event, Played):
            if event.seat != turn:
                skip(turn)
            held[event.seat].remove(event.card)
            turn, count = 1 - event.seat, event.count
        elif isinstance(event, CountEnded):
            skip(_ME)
            skip(_THEM)
            count = 0
    if turn != _ME:
        skip(turn)


def _number(field: str, most: int, name: str) -> int:
    if not (field.isascii() and field.isdigit() and int(field) <= most):
        raise BadLine(f"{name} must be a whole number from 0 to {most}.")
    return int(field)
