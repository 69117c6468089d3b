"""What the channel sees. Everything here is drawn from a spectator's view, which holds no hidden card."""

from functools import partial

from bot.delivery.height import ANSWER_ROOM, height
from bot.delivery.rows import button_rows
from bot.delivery.screen import FELT, GOLD, Block, Button, Buttons, Screen
from bot.rules import Phase, View
from bot.rules.cards import spell
from bot.rules.events import Shown
from bot.runtime.text import lines
from bot.tables.model import Lateness, Table
from bot.tables.policy import Where
from bot.tables.ui import ending, terms, words
from bot.tables.ui.commentary import CELEBRATED
from bot.tables.ui.lobby import lobby_screen
from bot.tables.ui.story import fitted, last_hand, story

PAUSED = "-# ⏸️ This copy has stopped. Press **My cards** to wake it."
# The height that is kept for a hand's play, below the hand before it.
_ROOM_FOR_PLAY = 130


def table_screen(table: Table, asides: words.Asides, *, behind: bool = False) -> Screen:
    """A game's one message: its lobby, each hand in turn, and its result.

    A hand's show stays until play in the next begins. A message that is so far `behind` that it never had
    that show gives it with the play.
    """
    if not table.game.deal:
        return lobby_screen(table, asides)
    draw = partial(_in_play, asides=asides, behind=behind)
    screen = fitted(table, ANSWER_ROOM, draw)
    if screen.pictures or height(screen.blocks) <= ANSWER_ROOM:
        return screen
    # Still too tall. Dropping Explain saves a row of buttons, and it can be reached through Hands.
    return fitted(table, ANSWER_ROOM, partial(draw, explain=False))


def _in_play(table: Table, asides: words.Asides, *, behind: bool, explain: bool = True) -> Screen:
    view = now = table.view()
    if now.phase is Phase.DISCARD and now.deal > 1 and not table.setup.posts:
        view = table.view(deal=now.deal - 1)
    heading = f"### Hand {view.deal} · {words.commentary(table, view).names[view.dealer]}'s crib"
    footer = f"-# Game {table.id} · {words.describe(table.setup)}"
    rest: list[Block]
    above = ""
    if now.result:
        above, *afterwards = ending.result(table, now, asides, public=True)
        rest = [*afterwards, footer]
    else:
        buttons = _buttons(table, now, words.explain(table, view) if explain else [])
        rest = [_opening(table, now), _status(table, now, view, asides), *buttons, footer]
        if behind and view is now:
            above = last_hand(table, ANSWER_ROOM - height([heading, *rest]) - _ROOM_FOR_PLAY, with_play=True)
    pictured = words.may_picture(table, view, asides)
    told = story(table, view, [above, heading, *rest], ANSWER_ROOM, picture=pictured)
    return Screen(above, heading, *told, *rest, accent=GOLD if now.result or _celebrates(view) else FELT)


def news_screen(table: Table, deal: int, start: int) -> Screen | None:
    """The deal's events from `start` on as a post of their own, for servers that want one for each play."""
    view = table.view(deal=deal)
    said = words.commentary(table, view)
    if not (news := lines(said.pegging(start), said.show(start), said.result())):
        return None
    if view.result:
        return Screen(
            lines(news, said.scores()), Buttons(*ending.afterwards(table)), accent=GOLD, silent=True
        )
    if words.between_hands(table, view):
        return Screen(lines(news, said.scores()), Buttons(*words.explain(table, view)), silent=True)
    status = f"-# {said.scores()}\n{words.next_up(table, view)}"
    return Screen(news, status, Buttons(words.my_cards(table)), silent=True)


def _opening(table: Table, now: View) -> str:
    """The cut and any unusual terms, shown during the first discard because the lobby is gone by then."""
    if (now.deal, now.phase) != (1, Phase.DISCARD):
        return ""
    where = "-# Cards come by DM, or press **My cards**." if table.policy.shown is Where.IN_SERVER else ""
    return lines(words.commentary(table, now).cut(), terms.of_table(table), where)


def _status(table: Table, now: View, shown: View, asides: words.Asides) -> str:
    said = words.commentary(table, now)
    if shown is not now or words.between_hands(table, now):
        turn = _next_hand(table, now)
    elif now.phase in (Phase.SHOW, Phase.CRIB):
        turn = f"{words.next_up(table, now)} {spell(now.face_up)}, with {now.starter}"
    else:
        turn = words.next_up(table, now, asides.deadline)
    counting = now.phase in (Phase.SHOW, Phase.CRIB, Phase.MUGGINS)
    no_dms = f"-# I cannot DM {said.some(asides.closed_dms)}. Press **My cards** to play from here."
    return lines(
        said.scores(),
        ending.match_lines(table, now),
        words.absences(table, now),
        turn,
        terms.about_to_matter(table, now) if counting else "",
        no_dms if asides.closed_dms else "",
    )


def _next_hand(table: Table, now: View) -> str:
    """Announce the next hand. The words are the same before and after the deal, which saves an edit."""
    said, dealt = words.commentary(table, now), now.phase is Phase.DISCARD
    number, dealer = (now.deal, now.dealer) if dealt else (now.deal + 1, now.waiting[0])
    # Two players know who is left, so the first discard costs no edit either.
    some_left = dealt and len(now.waiting) < now.rules.players > 2
    who = f"**{said.some(now.waiting)}** to " if some_left or (dealt and table.lateness) else ""
    return f"**Hand {number} is next:** {who}discard to {said.names[dealer]}'s crib."


def _buttons(table: Table, now: View, explain: list[Button]) -> list[Buttons]:
    """The table's buttons. Those that come and go are put above My cards, so that it does not move."""
    overdue = [words.cover_button(table)] if table.lateness is Lateness.OVERDUE else []
    looking_back = [*words.hands(table), *explain] or [words.seal_button(table)]
    return [
        Buttons(*overdue),
        Buttons(*words.counting_buttons(table, now)),
        *button_rows([words.my_cards(table), *looking_back, words.rules_button(table)]),
    ]


def _celebrates(view: View) -> bool:
    return any(isinstance(event, Shown) and event.score.total >= CELEBRATED for event in view.log)
