"""A player's own panel, sent by DM or shown privately in the channel."""

from discord import ButtonStyle

from bot.delivery.height import ANSWER_ROOM, PRIVATE_ROOM, ROOM, height, lines_taken
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import FELT, GOLD, GREY, Block, Button, Buttons, Picture, Screen
from bot.rules import Counting, Phase, View
from bot.rules.cards import spell
from bot.runtime.text import lines
from bot.tables.model import Lateness, Presence, Table
from bot.tables.policy import Where
from bot.tables.setup import Pace
from bot.tables.steps import has_step, unasked_card
from bot.tables.ui import ahead, computer_rating, ending, terms, words
from bot.tables.ui.picture import picture_within
from bot.tables.ui.story import last_hand, story

_BLANK_LINE = "\u200b"


def hand_screen(table: Table, seat: int, asides: words.Asides, *, direct: bool, news: str = "") -> Screen:
    """A player's panel. It has the picture only where the table's own message is not close by."""
    if not table.begun:
        return Screen(
            table.note or f"You have a seat at {words.link(table)}. It has not started.", secret=True
        )
    view = table.view(seat)
    heading = lines(f"### {_title(table, view)}", _caption(table, seat) or f"-# {words.link(table)}")
    news = lines(news, asides.blocked if table.open else "")
    # Where the table's own message is not close by, this one stands in for it.
    alone = direct or not table.listed
    body, accent = _body(table, view, asides, direct=direct, alone=alone)
    pictured = alone and view.deal > 0 and words.may_picture(table, view, asides)
    room = _room(table, direct=direct)
    score = "" if view.result else words.commentary(table, view).scores()
    top: list[Block | None]
    if not view.deal:
        top = [lines(words.commentary(table, view).cut()), score]
    elif view.phase in (Phase.DISCARD, Phase.PLAY):
        room -= height([heading, news, *body])
        before = _before_the_deal(table, view, room - height([score]))
        # The pegboard gives the score. Without the cards, it need be sent again only when a peg moves.
        room -= height([before])
        picture = picture_within(table, view, room, with_cards=not view.discards) if pictured else None
        top = [before, picture or score]
    else:
        told = story(table, view, [heading, news, score, *body], room, picture=pictured)
        top = [*told, "" if isinstance(told[-1], Picture) else score]
    return Screen(heading, news, *top, *body, secret=True, accent=accent)


def _room(table: Table, *, direct: bool) -> int:
    """The height available, in pixels. It is less in the bot's DM, where the panel answers a command."""
    if not direct:
        return PRIVATE_ROOM
    return ANSWER_ROOM if table.policy.shown is Where.IN_DMS else ROOM


def _caption(table: Table, seat: int) -> str:
    """Where an event's game stands on this player's card."""
    if table.origin and table.origin.captions:
        return f"{table.origin.captions[seat]}, against {words.opponents(table, seat)}"
    return ""


def _before_the_deal(table: Table, view: View, room: int) -> str:
    """The cut, or the last hand's show, during the discard. A relaxed game adds that hand's play too."""
    if view.phase is not Phase.DISCARD or table.setup.deals:
        return ""
    if ahead.choosing(table, view):
        # The player saw this when they discarded, and Play ahead needs the room.
        return ""
    if view.deal == 1:
        return lines([f"-# {line}" for line in words.commentary(table, view).cut()])
    return last_hand(table, room, with_play=table.setup.pace is Pace.RELAXED)


def _title(table: Table, view: View) -> str:
    if not view.deal:
        return "Cribbage"
    dealer = words.commentary(table, view).names[view.dealer]
    ours = view.seat in view.rules.seats_of(view.rules.side_of(view.dealer))
    crib = "your crib" if view.dealer == view.seat else f"{'your partner' if ours else dealer}'s crib"
    # A game of one deal is a hand of a duplicate, which its caption numbers.
    return crib[0].upper() + crib[1:] if table.setup.deals == 1 else f"Hand {view.deal} · {crib}"


def _body(
    table: Table, view: View, asides: words.Asides, *, direct: bool, alone: bool
) -> tuple[list[Block], int]:
    """The blocks below the score, and the panel's accent colour."""
    if view.result:
        result, *afterwards = ending.result(table, view, asides, public=False)
        return [result, _event_buttons(table), *afterwards], GOLD
    extras = words.hands(table) if alone else []
    refresh = [] if direct else [Button("Refresh", ButtonId("cards", table.id))]
    if words.between_hands(table, view):
        return [*button_rows([*words.explain(table, view), *extras, *refresh])], GREY
    assert view.seat is not None
    presence = table.seat(view.seat).presence
    if presence is Presence.QUIT:
        return ["You resigned from this game."], GREY
    # Blocks that come and go are put above the cards, so that the card buttons do not move.
    blocks: list[Block] = [lines(words.absences(table, view))]
    if presence is Presence.AWAY:
        blocks.append(Buttons(Button("I'm back", ButtonId("cards", table.id), ButtonStyle.success)))
        refresh = []
    elif table.lateness is Lateness.OVERDUE and not view.to_move:
        blocks.append(Buttons(words.cover_button(table)))
    blocks.append(lines(terms.about_to_matter(table, view), computer_rating.terms(table, view)))
    if view.phase in (Phase.DISCARD, Phase.PLAY):
        blocks += [_so_far(table, view), ahead.why_asked(table, view), _prompt(table, view, asides)]
        blocks += ahead.choosing(table, view) or [ahead.offer(table, view), *_cards(table, view)]
    else:
        mine = words.counting_buttons(table, view) if view.to_move else []
        blocks += [_prompt(table, view, asides), Buttons(*mine)]
    return [*blocks, *_help_buttons(table, view, [*extras, *refresh])], FELT if view.to_move else GREY


def _help_buttons(table: Table, view: View, extras: list[Button]) -> list[Buttons]:
    """Hint, Explain and Rules. The set stays the same through the discard and play, so nothing moves."""
    buttons = words.explain(table, view)
    if not buttons and view.deal > 1:
        buttons = [Button("Last show", ButtonId("explain", table.id, view.deal - 1))]
    if table.hints_allowed and view.phase in (Phase.DISCARD, Phase.PLAY):
        buttons.insert(0, Button("Hint", ButtonId("hint", table.id, view.deal), disabled=not view.legal))
    return button_rows([*buttons, *extras, words.rules_button(table)])


def _event_buttons(table: Table) -> Buttons:
    """The buttons after an event's game, so that a player can go on from this message."""
    if table.origin is None:
        return Buttons()
    if table.setup.deals:
        return Buttons(Button("Continue", ButtonId("event-table-next", table.id)))
    return Buttons(
        Button("Scorecard", ButtonId("event-table-card", table.id)),
        Button("Break", ButtonId("event-table-break", table.id)),
    )


def _so_far(table: Table, view: View) -> str:
    """The play, always in the same number of lines, so that the buttons below stay where they are."""
    if view.phase is not Phase.PLAY:
        return ""
    if recap := ahead.recap(table, view):
        return recap
    said, room = words.commentary(table, view), view.rules.players + 2
    for most in range(room, 1, -1):
        # A long call takes two lines of a phone.
        if (spare := room - _rows(recent := said.recent_play(most))) >= 0:
            break
    return lines(
        f"-# Starter {view.starter} · you gave {spell(view.discards)}",
        # In a slow game, cards that played themselves may have scored since the last look.
        said.calls_missing_from(recent) if table.setup.pace is Pace.RELAXED else "",
        recent,
        [_BLANK_LINE] * spare,
    )


def _rows(texts: list[str]) -> int:
    return sum(map(lines_taken, texts))


def _prompt(table: Table, view: View, asides: words.Asides) -> str:
    assert view.seat is not None
    seat = table.seat(view.seat)
    mine = view.to_move and not seat.automatic
    if view.phase is Phase.PLAY:
        return f"## Count {view.count}\n## {_whose_card(table, view, mine=mine)}"
    if not mine:
        if view.phase is Phase.DISCARD and view.discards:
            waiting = words.commentary(table, view).some(view.waiting)
            return f"## Waiting for {waiting}\n-# You gave the crib {spell(view.discards)}."
        return words.next_up(table, view, asides.deadline)
    if view.phase is Phase.DISCARD:
        if seat.picked is not None:
            return f"## Tap 1 more\n-# Or tap {view.dealt[seat.picked]} again to keep it."
        return f"## Tap {view.rules.discarded} for the crib\n-# That is the dealer's extra hand."
    if view.rules.counting is Counting.AUTO or has_step(table):
        return "Counting the hands…"
    if view.phase is Phase.DEAL:
        return "## Your deal"
    if view.phase is Phase.MUGGINS:
        return f"## Anything missed?\n{words.muggins_time(table, asides.deadline)}"
    what = "crib" if view.phase is Phase.CRIB else "hand"
    return f"## Count your {what}\n{spell(view.face_up)}, with {view.starter}"


def _whose_card(table: Table, view: View, *, mine: bool) -> str:
    """Whose turn it is, short enough for one line of a phone."""
    assert view.seat is not None
    if not mine:
        return f"{words.short_names(table, 10)[view.waiting[0]]}'s turn"
    if card := unasked_card(table, view.seat):
        return f"{card} plays itself"
    return "Your turn" if view.pile else "Your lead"


def _cards(table: Table, view: View) -> list[Buttons]:
    """A button for each card. Its id holds the card's place in the dealt hand, never the card."""
    assert view.seat is not None
    picked, legal = table.seat(view.seat).picked, view.legal
    buttons = []
    for slot, card in enumerate(view.dealt):
        if card in view.discards:
            continue
        if view.discards:
            button_id = words.play_id(table, view.seat, slot)
        else:
            button_id = ButtonId("unpick" if slot == picked else "pick", table.id, view.deal, slot)
        style = ButtonStyle.success if slot == picked else ButtonStyle.primary
        spent = card not in view.hand
        buttons.append(
            Button(str(card), button_id, ButtonStyle.secondary if spent else style, card not in legal)
        )
    return button_rows(buttons)
