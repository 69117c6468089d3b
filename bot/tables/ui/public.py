"""What the channel sees. Everything here is drawn from a spectator's view, which holds no hidden card."""

from bot.delivery.height import ROOM
from bot.delivery.screen import FELT, GOLD, Block, Buttons, Screen
from bot.rules import Phase, View
from bot.rules.cards import spell
from bot.rules.events import Shown
from bot.runtime.text import lines
from bot.tables.model import Lateness, Table
from bot.tables.ui import ending, terms, words
from bot.tables.ui.commentary import CELEBRATED
from bot.tables.ui.lobby import lobby_screen
from bot.tables.ui.story import story


def table_screen(table: Table, deal: int, asides: words.Asides) -> Screen:
    """The message of one deal. Deal 0 is the lobby."""
    if not deal:
        return lobby_screen(table, asides)
    view = table.view(deal=deal)
    heading = f"### Hand {deal} · {words.commentary(table, view).names[view.dealer]}'s crib"
    footer = f"-# Game {table.id} · {words.describe(table.setup)}"
    rest: list[Block]
    if view.result:
        rest, accent = (
            [*ending.result(table, view, asides), footer],
            GOLD,
        )
    elif words.between_hands(table, view):
        explain = Buttons(*words.explain(table, view))
        rest, accent = [_standing(table, view), explain, footer], GOLD if _celebrates(view) else FELT
    else:
        rest, accent = [_status(table, view, asides), *_buttons(table, view), footer], FELT
    told = story(table, view, [heading, *rest], ROOM, picture=words.may_picture(table, view, asides))
    return Screen(heading, *told, *rest, accent=accent)


def _standing(table: Table, view: View) -> str:
    return lines(words.commentary(table, view).scores(), ending.match_lines(table, view))


def _status(table: Table, view: View, asides: words.Asides) -> str:
    status = lines(_standing(table, view), words.absences(table, view), words.next_up(table, view))
    if view.phase in (Phase.SHOW, Phase.CRIB):
        status += f" {spell(view.face_up)}, with {view.starter}"
        status = lines(status, terms.about_to_matter(table, view))
    if closed := [seat for seat, when in asides.closed_dms.items() if when == view.deal]:
        names = words.commentary(table, view).some(closed)
        status += f"\n-# I cannot DM {names}. Press **My cards** to play from here."
    return status


def news_screen(table: Table, deal: int, start: int) -> Screen | None:
    """The deal's events from `start` on as a post of their own, for servers that want one for each play."""
    view = table.view(deal=deal)
    said = words.commentary(table, view)
    if not (news := lines(said.pegging(start), said.show(start), said.result())):
        return None
    if view.result:
        return Screen(lines(news, said.scores()), ending.afterwards(table), accent=GOLD)
    if words.between_hands(table, view):
        return Screen(lines(news, said.scores()), Buttons(*words.explain(table, view)))
    status = f"-# {said.scores()}\n{words.next_up(table, view)}"
    return Screen(news, status, Buttons(words.my_cards(table)))


def _buttons(table: Table, view: View) -> list[Buttons]:
    """What comes and goes stands above My cards, which stays where it is."""
    overdue = [words.cover_button(table)] if table.lateness is Lateness.OVERDUE else []
    return [
        Buttons(*overdue),
        Buttons(*words.counting_buttons(table, view)),
        Buttons(words.my_cards(table), words.rules_button(table), *words.explain(table, view)),
    ]


def _celebrates(view: View) -> bool:
    return any(isinstance(event, Shown) and event.score.total >= CELEBRATED for event in view.log)
