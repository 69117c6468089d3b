"""A player's own panel, sent by DM or shown privately in the channel."""

from discord import ButtonStyle

from bot.delivery.height import PRIVATE_ROOM, ROOM, height
from bot.delivery.ids import ButtonId
from bot.delivery.screen import FELT, GOLD, GREY, Block, Button, Buttons, Screen
from bot.rules import Counting, Phase, View
from bot.rules.cards import spell
from bot.rules.events import Played
from bot.runtime.text import lines, plural
from bot.tables.model import Lateness, Presence, Status, Table
from bot.tables.setup import Pace
from bot.tables.steps import has_step, is_forced
from bot.tables.ui import words
from bot.tables.ui.commentary import Detail
from bot.tables.ui.picture import picture_within
from bot.tables.ui.story import story


def hand_screen(table: Table, seat: int, deal: int, asides: words.Asides, *, direct: bool) -> Screen:
    """A DM has the picture too. In the channel, the table's own is close by."""
    if table.status in (Status.LOBBY, Status.CANCELLED):
        return Screen(
            table.note or f"You have a seat at {words.link(table)}. It has not started.", secret=True
        )
    view = table.view(seat, deal)
    heading = lines(f"### {_title(table, view)}", _caption(table, seat) or f"-# {words.link(table)}")
    blocked = asides.blocked if table.open and deal == table.game.deal else ""
    body, accent = _body(table, view, asides, direct=direct)
    # A table with no public message has nowhere else to show its pegboard.
    pictured = (direct or not table.listed) and deal > 0 and words.may_picture(table, view, asides)
    room = ROOM if direct else PRIVATE_ROOM
    rest = [heading, blocked, *body]
    top: list[Block | None]
    if not deal:
        top = [lines(words.commentary(table, view).cut())]
    elif view.phase in (Phase.DISCARD, Phase.PLAY) and not words.between_hands(table, view):
        last = _last_show(table, view)
        # After the discard, the channel pictures the cards. A pegboard alone is sent only when a peg moves.
        cards, left = not view.discards or not table.listed, room - height([last, *rest])
        top = [last, picture_within(table, view, left, with_cards=cards) if pictured else None]
    else:
        top = [*story(table, view, rest, room, picture=pictured)]
    # A relaxed turn has an alert, which says what has happened. This message must not notify as well.
    silent = direct and table.setup.pace is Pace.RELAXED
    return Screen(heading, blocked, *top, *body, secret=True, accent=accent, silent=silent)


def _caption(table: Table, seat: int) -> str:
    """Where an event's game stands on this player's card."""
    if table.origin and table.origin.captions:
        return f"{table.origin.captions[seat]}, against {words.opponents(table, seat)}"
    return ""


def _last_show(table: Table, view: View) -> str:
    """In a slow game, how the last hand ended comes with the next discard, and needs no visit of its own."""
    if table.setup.pace is not Pace.RELAXED or view.deal < 2 or view.discards:
        return ""
    said = words.commentary(table, last := table.view(deal=view.deal - 1))
    detail = Detail.SUMMED if view.rules.players == 2 else Detail.TOTALS
    last_count = list(said.folded_pegging())[-1]
    return lines(f"**Hand {last.deal}**, starter {last.starter}", last_count, said.show(detail=detail))


def _title(table: Table, view: View) -> str:
    if not view.deal:
        return "Cribbage"
    dealer = words.commentary(table, view).names[view.dealer]
    ours = view.seat in view.rules.seats_of(view.rules.side_of(view.dealer))
    crib = "your crib" if view.dealer == view.seat else f"{'your partner' if ours else dealer}'s crib"
    # A game of one deal is a hand of a duplicate, which its caption numbers.
    return crib[0].upper() + crib[1:] if table.setup.deals == 1 else f"Hand {view.deal} · {crib}"


def _body(table: Table, view: View, asides: words.Asides, *, direct: bool) -> tuple[list[Block], int]:
    said = words.commentary(table, view)
    if view.result:
        result, afterwards = words.ending(table, view, asides)
        return [result, _event_buttons(table), afterwards], GOLD
    refresh = [] if direct else [Button("Refresh", ButtonId("cards", table.id))]
    if words.between_hands(table, view):
        return [said.scores(), Buttons(*refresh)], GREY
    assert view.seat is not None
    presence = table.seat(view.seat).presence
    if presence is Presence.QUIT:
        return ["You resigned from this game."], GREY
    extras = refresh
    if presence is Presence.AWAY:
        extras = [Button("I'm back", ButtonId("cards", table.id), ButtonStyle.success)]
    elif table.lateness is Lateness.OVERDUE and not view.to_move:
        extras = [*refresh, words.cover_button(table)]
    status = lines(said.scores(), words.absences(table, view))
    accent = FELT if view.to_move else GREY
    if view.phase not in (Phase.DISCARD, Phase.PLAY):
        mine = words.counting_buttons(table, view) if view.to_move else []
        return [status, _prompt(table, view), Buttons(*mine, *extras)], accent
    if table.hints_allowed:
        extras = [Button("Hint", ButtonId("hint", table.id, view.deal), disabled=not view.legal), *extras]
    return [
        _so_far(table, view),
        status,
        _prompt(table, view),
        *_cards(table, view),
        Buttons(*extras),
    ], accent


def _event_buttons(table: Table) -> Buttons:
    """Between an event's games, this message is all that a player need look at."""
    if table.origin is None:
        return Buttons()
    if table.setup.deals:
        return Buttons(Button("Continue", ButtonId("event-table-next", table.id)))
    return Buttons(
        Button("Scorecard", ButtonId("event-table-card", table.id)),
        Button("Break", ButtonId("event-table-break", table.id)),
    )


def _so_far(table: Table, view: View) -> str:
    """The count, and the calls since this player's last card."""
    if view.phase is not Phase.PLAY:
        return ""
    own = [n for n, event in enumerate(view.log) if isinstance(event, Played) and event.seat == view.seat]
    return lines(
        f"-# Starter {view.starter} · you gave the crib {spell(view.discards)}" if own else "",
        words.commentary(table, view).pegging(own[-1] if own else 0),
        f"Count **{view.count}**: {spell(view.pile)}" if view.pile else "",
    )


def _prompt(table: Table, view: View) -> str:
    assert view.seat is not None
    seat = table.seat(view.seat)
    if not view.to_move or seat.automatic:
        if view.phase is Phase.DISCARD and view.discards:
            waiting = words.commentary(table, view).some(view.waiting)
            return f"You gave the crib {spell(view.discards)}. Waiting for {waiting}."
        return words.next_up(table, view)
    if view.phase is Phase.DISCARD:
        if seat.picked is not None:
            return f"**Tap one more** to go with {view.dealt[seat.picked]}, or tap that again to keep it."
        aim = "\n-# In lowball, score as little as you can." * view.rules.definition.first_out_loses
        cards = plural(view.rules.discarded, "card")
        return f"-# You hold {spell(view.hand)}\n**Tap {cards}** for the crib.{aim}"
    if view.phase is Phase.PLAY:
        if len(view.hand) == 1:
            return f"Your last card, {view.hand[0]}, plays itself."
        if is_forced(table, view.seat):
            return f"Only {view.legal[0]} will go, so it plays itself."
        return "**Your turn.** Tap a card." if view.pile else "**Your lead.** Tap a card."
    if view.rules.counting is Counting.AUTO or has_step(table):
        return "Counting the hands…"
    if view.phase is Phase.DEAL:
        return "**Your deal.**"
    if view.phase is Phase.MUGGINS:
        return f"**Anything missed?** You have {words.muggins_time(table)} to call muggins."
    what = "crib" if view.phase is Phase.CRIB else "hand"
    return f"**Count your {what}:** {spell(view.face_up)}, with {view.starter}"


def _cards(table: Table, view: View) -> list[Buttons]:
    """A button's id holds the card's place in the dealt hand, never the card."""
    assert view.seat is not None
    picked, legal = table.seat(view.seat).picked, view.legal
    buttons = []
    for slot, card in enumerate(view.dealt):
        if card in view.discards:
            continue
        action = "play" if view.discards else "unpick" if slot == picked else "pick"
        style = ButtonStyle.success if slot == picked else ButtonStyle.primary
        spent = card not in view.hand
        button_id = ButtonId(action, table.id, view.deal, slot)
        buttons.append(
            Button(str(card), button_id, ButtonStyle.secondary if spent else style, card not in legal)
        )
    return [Buttons(*buttons)] if len(buttons) <= 4 else [Buttons(*buttons[:3]), Buttons(*buttons[3:])]
