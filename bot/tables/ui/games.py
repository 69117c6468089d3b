"""A person's several games: the list, the next that waits, and which one a typed move is for."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of, turning
from bot.delivery.rows import button_rows
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.rules import Counting, Phase, Variant
from bot.rules.cards import spell
from bot.rules.events import Dealt, Discarded, Played
from bot.runtime.text import lines, plural
from bot.tables.meaning import Attempt
from bot.tables.model import Presence, Status, Table
from bot.tables.moves import hands_shown
from bot.tables.ui import words

# With two lines and a button each, this many fill a phone's screen.
_A_PAGE = 6

HOME = Button("‹ Home", ButtonId("home"))
PLAY = Button("Play", ButtonId("home-play"), ButtonStyle.success)


def summary(table: Table, user_id: int) -> str:
    """A game's number, opponents, score with the reader's own first, and any rule that changes its play."""
    seat = table.seat_of(user_id)
    assert seat is not None
    rules, scores = table.rules, table.game.scores
    against = words.opponents(table, seat, most=10 if rules.players == 2 else 6)
    own = rules.side_of(seat)
    score = "–".join(str(scores[side]) for side in sorted(range(len(scores)), key=lambda side: side != own))
    game = f"Game {table.id} v {against}" if against else f"Game {table.id}"
    variant = "" if rules.variant is Variant.STANDARD else f"**{rules.definition.title.lower()}**"
    muggins = "muggins" if rules.counting is Counting.MUGGINS else ""
    return " · ".join(filter(None, [game, score, variant, muggins]))


def games_screen(
    tables: Sequence[Table], user_id: int, deadline: Callable[[Table], float | None], page: int = 0
) -> Screen:
    """The person's games, those waiting for them first. `deadline` gives when a table's time runs out."""
    ordered = sorted(tables, key=lambda t: (not _needs(t, user_id), deadline(t) or float("inf"), t.id))
    shown = page_of(ordered, page, _A_PAGE)
    rows = [lines(summary(t, user_id), f"-# {state_of(t, user_id, deadline(t))}") for t in shown.items]
    turns = turning(shown.number, shown.pages, lambda number: ButtonId("games", arg=number))
    return Screen(
        lines("### Your games", rows or "You are not in a game. Tap **Play** to start one."),
        *button_rows([opening_button(table, user_id) for table in shown.items]),
        Buttons(*turns),
        Buttons(
            HOME,
            PLAY._replace(style=ButtonStyle.secondary) if tables else PLAY,
            Button("Finished", ButtonId("finished")),
        ),
        secret=True,
    )


def next_game_screen(waiting: Sequence[Table], user_id: int) -> Screen:
    more = f"\n-# {plural(len(waiting) - 1, 'other game')} after that" if len(waiting) > 1 else ""
    return Screen(
        f"**It is also your move** in\n{summary(waiting[0], user_id)}{more}",
        Buttons(Button(f"Open game {waiting[0].id}", _asked("cards", waiting[0]), ButtonStyle.success)),
    )


def which_game_screen(question: str, tables: Sequence[Table], user_id: int, action: str) -> Screen:
    buttons = [Button(f"Game {table.id}", _asked(action, table)) for table in tables]
    return Screen(
        lines(f"### {question}", [summary(table, user_id) for table in tables]), *button_rows(buttons)
    )


def which_move_screen(attempts: Sequence[Attempt], user_id: int, points: int | None) -> Screen:
    """Each game has a button that makes the typed move there, or else the reason why it cannot be made."""
    rows, buttons = [], []
    for table, outcome in attempts:
        if isinstance(outcome, Table):
            said, button = _describe_move(table, outcome, points)
            buttons.append(Button(f"Game {table.id}", button, ButtonStyle.primary))
        else:
            said = str(outcome)
            buttons.append(Button(f"Open game {table.id}", _asked("cards", table)))
        rows += [summary(table, user_id), f"-# {said}"]
    return Screen(lines("### In which game?", rows), *button_rows(buttons), secret=True)


def chosen_screen(game_id: int) -> Screen:
    """What a question becomes once it is answered."""
    return Screen(f"-# You chose game {game_id}.", accent=GREY)


def _asked(action: str, table: Table, deal: int = 0, arg: int = 0, **named: int) -> ButtonId:
    """The id of a button that answers "In which game?"."""
    return ButtonId.of(action, game=table.id, deal=deal, arg=arg, asked=1, **named)


def _describe_move(now: Table, after: Table, points: int | None) -> tuple[str, ButtonId]:
    """What a move does, and the button that makes it. Cards go by their places in the hand."""
    game = now.game
    match after.game.events[len(game.events)]:
        case Played(seat=seat, card=card, count=count, points=pegged):
            said, slot = f"Plays {card}, making {count}", game.dealt[seat].index(card)
            if pegged and now.rules.definition.first_out_loses:
                said += f", which costs you {pegged}"
            return said, words.play_id(now, seat, slot, asked=1)
        case Discarded(seat, cards):
            slots = sum(1 << game.dealt[seat].index(card) for card in cards)
            return f"Gives the crib {spell(cards)}", _asked("throw", now, game.deal, slots)
        case Dealt():
            return "Deals the next hand", _asked("deal", now, game.deal)
    assert points is not None
    if game.phase is Phase.MUGGINS:
        action, said = "call", f"Calls muggins for {points}" if points else "Passes"
    else:
        action, said = "count", f"Counts {spell(now.view().face_up)} as {points}"
    return said, _asked(action, now, game.deal, hands_shown(now), points=points)


def _invited(table: Table, user_id: int) -> bool:
    return any(s.user_id == user_id and s.presence is Presence.INVITED for s in table.taken.values())


def _needs(table: Table, user_id: int) -> bool:
    return table.awaits(user_id) or _invited(table, user_id)


def state_of(table: Table, user_id: int, deadline: float | None) -> str:
    if table.status is Status.LOBBY:
        state, clock = (
            "🟢 You are challenged" if _invited(table, user_id) else "Waiting for players",
            "closes",
        )
    else:
        state, clock = "🟢 Your move" if table.awaits(user_id) else "Their move", "due"
    paused = any(table.seat(seat).holiday_until for seat in table.awaited)
    when = f"{clock} <t:{deadline:.0f}:R>" if deadline else "on holiday" if paused else ""
    return " · ".join(filter(None, [state, when]))


def opening_button(table: Table, user_id: int) -> Button:
    style = ButtonStyle.success if _needs(table, user_id) else ButtonStyle.secondary
    # A challenge is accepted only where its terms are given.
    action = "challenge" if _invited(table, user_id) else "cards"
    return Button(f"Game {table.id}", ButtonId(action, table.id), style)
