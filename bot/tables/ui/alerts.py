"""What a table has to tell people who are not looking. It is all worded from a spectator's view."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.screen import GOLD, GREY, Button, Buttons, Link, Screen
from bot.rules import Ending, Phase
from bot.rules.events import Played
from bot.runtime.text import duration, escape, listed
from bot.tables import seating, steps, timing
from bot.tables.model import Lateness, Presence, Status, Table
from bot.tables.moves import hands_shown
from bot.tables.policy import Late, Where
from bot.tables.setup import Pace
from bot.tables.ui import ending, terms, words

_FIRST_DISCARD = (1, Phase.DISCARD)


class News(StrEnum):
    CHALLENGE = "challenge"
    # The first move of a live game, or of an event's.
    START = "start"
    TURN = "turn"
    REMINDER = "reminder"
    RESULT = "result"
    RESTORED = "restored"
    DECLINED = "declined"


class Alert(NamedTuple):
    user_id: int
    # Names the alert in the log. It stays the same while the alert applies, and is never reused.
    key: str
    seat: int


def news_of(key: str) -> News:
    return News(key.split(":")[2])


def true_alerts(table: Table) -> list[Alert]:
    """Every alert that applies to the table now, whether or not it has been sent."""
    return [
        Alert(seat.user_id, f"game:{table.id}:{news}:{detail}", number)
        for number, seat in table.taken.items()
        if seat.user_id
        for news, detail in _news_for(table, number)
    ]


def alert_screen(table: Table, alert: Alert) -> Screen:
    news, seat = news_of(alert.key), alert.seat
    if news is News.CHALLENGE:
        return _challenge(table)
    if news is News.DECLINED:
        return Screen(_where(table), alert="Your cribbage challenge was declined.", silent=True)
    if news is News.RESULT:
        afterwards = _row(table, Buttons(*ending.afterwards(table)))
        return Screen(_where(table), afterwards, alert=_result(table, seat), silent=True)
    play = _row(table, Buttons(words.my_cards(table)))
    game = _game(table, seat)
    if news is News.RESTORED:
        why = (
            "Some moves may be undone and some cards seen before, so it is not rated and counts in no event."
        )
        said = f"{game} was restored from a backup."
        return Screen(why, _where(table), play, alert=said, accent=GOLD, silent=True)
    if news is News.REMINDER:
        risk = (
            "you forfeit the game"
            if table.policy.late is Late.FORFEIT
            else "the computer may be given your seat until you return"
        )
        after = f"-# In {duration(timing.grace(table))}, {risk}."
        return Screen(after, _where(table), play, alert=f"⏰ {game}: it is your move.")
    if news is News.START:
        return Screen(
            _where(table), play, alert=f"{game}: your {'cards are' if table.game.deal else 'deal is'} ready."
        )
    return Screen(_where(table), play, alert=_turn(table, game))


def challenge_words(table: Table) -> str:
    hosts = listed([escape(seat.name) for seat in table.taken.values() if seat.sitting])
    if table.follows is None:
        return f"{hosts} challenged you to cribbage."
    return f"{hosts} asked for {'the next game of your match' if table.setup.earlier else 'a rematch'}."


def closed_challenge_screen(table: Table) -> Screen:
    return Screen(f"-# Game {table.id}: this challenge is closed.", accent=GREY)


def resting_screen(table: Table, *, watching: bool = False) -> Screen:
    """A private message that can no longer be kept up to date, or that a newer one has replaced."""
    if watching:
        return Screen(
            f"-# Game {table.id}: this copy has stopped. Ask for it again to watch on.", accent=GREY
        )
    refresh = Buttons(Button("Refresh", ButtonId("cards", table.id)))
    return Screen(f"-# Game {table.id}: this panel has stopped updating.", refresh, accent=GREY)


def _news_for(table: Table, number: int) -> Iterator[tuple[News, str]]:
    seat, game = table.seat(number), table.game
    if table.status is Status.LOBBY:
        # In a DM between people the lobby's own mention notifies them, and they may never have used the bot.
        in_lobby = table.policy.shown is Where.BY_TOKENS and not table.continues_match
        if seat.presence is Presence.INVITED and not (in_lobby or seat.unasked):
            yield News.CHALLENGE, ""
        return
    if table.status is Status.FINISHED:
        resigned = seat.presence is Presence.QUIT and not _abandoned(table)
        if not resigned and not table.setup.deals:
            yield News.RESULT, ""
        return
    if table.status is Status.CANCELLED:
        # A live challenge is answered while its host is looking at its lobby, if it has one.
        watched = table.setup.pace is Pace.LIVE and table.listed
        if table.note == seating.DECLINED and seat.sitting and not watched:
            yield News.DECLINED, ""
        return
    if table.restored and seat.sitting:
        yield News.RESTORED, table.nonce
    relaxed = table.setup.pace is Pace.RELAXED
    first = game.deal == 0 or (game.deal, game.phase) == _FIRST_DISCARD
    if not (relaxed or first or table.lateness) or number not in table.awaited:
        return
    if steps.stepping_seat(table) == number:
        return
    turn = f"{game.deal}.{game.phase}.{len(table.view(number).hand)}.{hands_shown(table)}"
    # Someone who plays only computers keeps nobody waiting.
    company = sum(other.sitting for other in table.taken.values()) > 1
    # Only one of these alerts applies at a time.
    if table.lateness is not Lateness.ON_TIME:
        yield News.REMINDER, turn
    elif first and (table.policy.paired or (company and not relaxed)):
        yield News.START, ""
    elif relaxed and company:
        yield News.TURN, turn


def _abandoned(table: Table) -> bool:
    return table.game.result is not None and table.game.result.ending is Ending.ABANDONED


def _game(table: Table, seat: int) -> str:
    """Like "Game 4 of 9, against Bob"."""
    side, captions = table.rules.side_of, table.origin.captions if table.origin else ()
    others = (other for number, other in table.taken.items() if side(number) != side(seat))
    rivals = listed([escape(other.name) for other in others])
    return f"{captions[seat]}, against {rivals}" if captions else f"Cribbage with {rivals}"


def _where(table: Table) -> str:
    return f"-# {words.link(table)}"


def _row(table: Table, buttons: Buttons) -> Buttons | None:
    """The buttons, unless the game is in a DM between people, which is the only place to play it from."""
    return None if table.policy.shown is Where.BY_TOKENS else buttons


def _challenge(table: Table) -> Screen:
    buttons: list[Button | Link] = [
        Button("Accept", ButtonId("accept", table.id), ButtonStyle.success),
        Button("Decline", ButtonId("decline", table.id)),
    ]
    if table.listed:
        buttons.append(Link("Table", f"https://discord.com/channels/{table.guild_id}/{table.place}"))
    answer = _row(table, Buttons(*buttons)) or "To accept, press **Next game** on the table."
    return Screen(terms.offered(table), _where(table), answer, alert=challenge_words(table))


def _turn(table: Table, game: str) -> str:
    view = table.view()
    if view.phase is Phase.DISCARD:
        return f"{game}: hand {view.deal} is dealt. Your discard."
    if view.phase is not Phase.PLAY:
        duties = {Phase.DEAL: "your deal.", Phase.MUGGINS: "a count was claimed. Anything missed?"}
        return f"{game}: {duties.get(view.phase, 'your turn to count.')}"
    last = next((event for event in reversed(view.log) if isinstance(event, Played)), None)
    if last is None:
        return f"{game}: the starter is {view.starter}. Your lead."
    then = f"Your turn on {view.count}." if view.pile else "Your lead."
    return f"{escape(table.seat(last.seat).name)} played {last.card}. {then}"


def _result(table: Table, seat: int) -> str:
    result, side, scores = table.result, table.rules.side_of(seat), table.game.scores
    if result is None or result.winner is None:
        return f"{_game(table, seat)} ended with no winner. {table.note}".strip()
    line = "–".join(map(str, (scores[side], *(score for other, score in enumerate(scores) if other != side))))
    how = "" if result.ending is Ending.PEGGED_OUT or not table.forfeited else " by forfeit"
    return f"{_game(table, seat)}: you {'won' if result.winner == side else 'lost'}{how}, {line}."
