"""A person's several games: the list, the next that waits, and which one a typed move is for."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Screen
from bot.rules.events import Discarded, Played
from bot.runtime.text import lines, plural
from bot.tables.model import Presence, Status, Table
from bot.tables.ui import words

_A_ROW = 2
# With two lines and a button each, this many fill a phone's screen.
_A_PAGE = 8


def summary(table: Table, user_id: int) -> str:
    """A game's number, opponents and score, with the reader's own score first."""
    seat = table.seat_of(user_id)
    assert seat is not None
    rules, scores = table.rules, table.game.scores
    against = words.opponents(table, seat, most=12 if rules.players == 2 else 6)
    own = rules.side_of(seat)
    score = "–".join(str(scores[side]) for side in sorted(range(len(scores)), key=lambda side: side != own))
    return " · ".join(filter(None, [f"`{table.id}` {f'v {against}' if against else 'Your lobby'}", score]))


def button_rows(buttons: Sequence[Button]) -> list[Buttons]:
    return [Buttons(*buttons[start : start + _A_ROW]) for start in range(0, len(buttons), _A_ROW)]


def games_screen(
    tables: Sequence[Table], user_id: int, deadline: Callable[[Table], float | None], page: int = 0
) -> Screen:
    """`deadline` gives the Unix time when a table's clock runs out. Games that wait for the reader lead."""
    if not tables:
        return Screen("You are not in a game. Start one with `/cribbage start`.")
    ordered = sorted(tables, key=lambda t: (not _needs(t, user_id), deadline(t) or float("inf"), t.id))
    pages = -(-len(ordered) // _A_PAGE)
    shown = ordered[page % pages * _A_PAGE :][:_A_PAGE]
    rows = [f"{summary(t, user_id)}\n-# {_state(t, user_id, deadline(t))}" for t in shown]
    buttons = [_opening(table, user_id) for table in shown]
    if pages > 1:
        buttons.append(Button("More ›", ButtonId("games", arg=(page + 1) % pages)))
    return Screen(lines("### Your games", rows), *button_rows(buttons))


def next_game_screen(waiting: Sequence[Table], user_id: int) -> Screen:
    more = f"\n-# {plural(len(waiting) - 1, 'other game')} after that" * (len(waiting) > 1)
    return Screen(
        f"**It is also your move** in game\n{summary(waiting[0], user_id)}{more}",
        Buttons(Button(f"Open game {waiting[0].id}", ButtonId("cards", waiting[0].id), ButtonStyle.success)),
    )


def which_game_screen(fits: Sequence[tuple[Table, Table]], user_id: int) -> Screen:
    """`fits` has each game as it is, and as the typed move would leave it."""
    buttons = [Button(f"Game {now.id}", _making(now, after), ButtonStyle.primary) for now, after in fits]
    rows = [summary(now, user_id) for now, _ in fits]
    return Screen(lines("### In which game?", "That move fits more than one.", rows), *button_rows(buttons))


def _making(now: Table, after: Table) -> ButtonId:
    """The button that makes the same move, by places in the hand. For a count, it opens the hand."""
    game = now.game
    match after.game.events[len(game.events)]:
        case Played(seat=seat, card=card):
            return ButtonId("play", now.id, game.deal, game.dealt[seat].index(card))
        case Discarded(seat, cards):
            return ButtonId("throw", now.id, game.deal, sum(1 << game.dealt[seat].index(c) for c in cards))
    return ButtonId("cards", now.id)


def _invited(table: Table, user_id: int) -> bool:
    return any(s.user_id == user_id and s.presence is Presence.INVITED for s in table.taken.values())


def _needs(table: Table, user_id: int) -> bool:
    return table.awaits(user_id) or _invited(table, user_id)


def _state(table: Table, user_id: int, deadline: float | None) -> str:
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


def _opening(table: Table, user_id: int) -> Button:
    style = ButtonStyle.success if _needs(table, user_id) else ButtonStyle.secondary
    if _invited(table, user_id):
        return Button(f"Accept {table.id}", ButtonId("accept", table.id), style)
    return Button(f"Game {table.id}", ButtonId("cards", table.id), style)
