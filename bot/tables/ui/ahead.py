"""Play ahead, which takes the place of a hand's idle cards while its player waits."""

from discord import ButtonStyle

from bot.delivery.height import height
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import Block, Button, Buttons
from bot.rules import View
from bot.rules.cards import spell
from bot.runtime.text import lines
from bot.tables import ahead_changes
from bot.tables.ahead import PlayAhead, best_scorers
from bot.tables.model import Table
from bot.tables.ui import words

# The height in pixels that a recap may take before it is cut to the cards and each player's points.
_ROOM, _ROOM_WHILE_CHOOSING = 300, 110


def choosing(table: Table, view: View) -> list[Block]:
    """What will be played, and the buttons that change it. Empty unless the player has opened it."""
    assert view.seat is not None
    ahead = table.seat(view.seat).ahead
    if ahead is None or not ahead_changes.may_change(table, view.seat):
        return []
    conditions = [("Ask me if they score", "ahead-ask", ahead.ask_if_they_score)]
    if ahead_changes.may_score_first(table):
        conditions.insert(0, ("Score if I can", "ahead-score", ahead.score_first))
    switches = [
        Buttons(_switch(table, view, f"{'☑' if on else '☐'} {label}", action, on=on))
        for label, action, on in conditions
    ]
    cards = [
        _switch(table, view, str(card), "ahead-card", on=card in ahead.order, slot=slot)
        if card in view.hand
        else Button(str(card), _id(table, view, "ahead-card", arg=slot), disabled=True)
        for slot, card in enumerate(view.dealt)
        if card not in view.discards
    ]
    cancel = Button("Cancel play ahead", _id(table, view, "ahead-cancel"))
    return [_told(ahead, view), *button_rows(cards), *switches, Buttons(cancel)]


def offer(table: Table, view: View) -> Buttons:
    assert view.seat is not None
    if not ahead_changes.may_change(table, view.seat):
        return Buttons()
    return Buttons(Button("Play ahead", _id(table, view, "ahead"), ButtonStyle.primary))


def recap(table: Table, view: View) -> str:
    """The whole of this hand's play, while the player chooses or once cards have gone down for them."""
    assert view.seat is not None
    ahead = table.seat(view.seat).ahead
    played = ahead.played(view) if ahead else ()
    if not (played or choosing(table, view)):
        return ""
    said = words.commentary(table, view)
    play = lines(said.folded_pegging())
    if height([play]) > (_ROOM_WHILE_CHOOSING if choosing(table, view) else _ROOM):
        play = lines(f"-# Starter {view.starter}", said.cards_played(), said.points_pegged())
    return lines(play, f"-# Played for you: {spell(played)}" if played else "")


def why_asked(table: Table, view: View) -> str:
    """Why the turn has come to someone who had chosen ahead."""
    assert view.seat is not None
    ahead = table.seat(view.seat).ahead
    if ahead is None or not view.legal or not (ahead.order or ahead.score_first) or ahead.card(view):
        return ""
    if ahead.stopped(view):
        why = "they scored"
    elif ahead.score_first and best_scorers(view):
        why = f"{spell(best_scorers(view))} score the same"
    elif any(card in view.hand for card in ahead.order):
        why = "no card that you chose fits"
    else:
        why = "you chose no card for this turn"
    return f"-# Play ahead stopped: {why}."


def _told(ahead: PlayAhead, view: View) -> str:
    order = ", then ".join(f"**{card}**" for card in ahead.order if card in view.hand)
    if ahead.stopped(view):
        return "**Play ahead** has stopped, as they scored. Change anything to go on."
    if ahead.score_first:
        otherwise = f"Otherwise {order}." if order else "Otherwise I ask, unless you tap cards."
        will = f"your best 15, 31, pair or run. {otherwise}"
    elif order:
        will = f"{order}, even if another card would score."
    else:
        will = "tap your cards in the order to play them."
    notes = "A card that would pass 31 waits. " if order else ""
    return f"**Play ahead:** {will}\n-# {notes}Saved, and hidden from others."


def _switch(table: Table, view: View, label: str, action: str, *, on: bool, slot: int = 0) -> Button:
    """An on/off button. Its id holds the value to set, so that a double tap does not undo itself."""
    style = ButtonStyle.success if on else ButtonStyle.secondary
    return Button(label, _id(table, view, action, arg=slot, set=not on), style)


def _id(table: Table, view: View, action: str, **named: int) -> ButtonId:
    return ButtonId.of(action, game=table.id, deal=view.deal, seen=len(view.log), **named)
