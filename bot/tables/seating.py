"""Who sits where: joining, leaving, starting, quitting. Each change takes a table and returns the next."""

from collections.abc import Iterable
from dataclasses import replace

from bot.ai import Level
from bot.rules import Ending, Game, Open, Rules, Stop, apply
from bot.runtime.errors import Refused
from bot.tables.model import Lateness, Person, Presence, Seat, Status, Table
from bot.tables.policy import Late

DECLINED = "The challenge was declined."
FAULT = "A fault in the bot stopped this game."
SERVER_BANNED = "Whoever runs this bot has closed it to this server."
_NOT_SEATED = "You are not playing at this table. Start your own with `/cribbage start`."


def require_seat(table: Table, user_id: int) -> int:
    """The seat that a person is playing from. Anyone else is refused, with the reason."""
    number = table.seat_of(user_id)
    if number is None or table.seat(number).presence is Presence.INVITED:
        raise Refused("Press **Join** to take a seat first." if table.status is Status.LOBBY else _NOT_SEATED)
    if table.open and table.seat(number).presence is Presence.QUIT:
        raise Refused("You have left this game. Start another with `/cribbage start`.")
    return number


def require_lobby(table: Table) -> None:
    if table.status is Status.PLAYING:
        raise Refused("That game has already started. Open another with `/cribbage start`.")
    if not table.open:
        raise Refused("That table has closed. Open another with `/cribbage start`.")


def require_playing(table: Table) -> None:
    if table.status is Status.LOBBY:
        raise Refused("The game has not started. Wait for the seats to fill, or use `/cribbage deal`.")
    if not table.open:
        then = "Start another with `/cribbage start`." if table.origin is None else "See `/cribbage event`."
        raise Refused(f"That game is over. {then}")


def require_invited(table: Table, user_id: int) -> None:
    require_lobby(table)
    seat = table.seat_of(user_id)
    if seat is None or table.seat(seat).presence is not Presence.INVITED:
        raise Refused(
            "That button is for whoever was challenged. Open your own table with `/cribbage start`."
        )


def first_seats(
    rules: Rules, host: Person, opponent: Person | None, partner: Person | None
) -> tuple[Seat | None, ...]:
    """A new lobby's seats: the host's, and one kept for each person whom they ask."""
    asked = [person.id for person in (opponent, partner) if person]
    if host.id in asked:
        raise Refused("You cannot challenge yourself. To play alone, use `/cribbage start computer:`.")
    if len(set(asked)) < len(asked):
        raise Refused("Your partner cannot be your opponent too. Name two different people.")
    if partner and not rules.partners:
        raise Refused("A partner is for a game of two pairs. Leave out `partner`, or use `players:4`.")
    seats: list[Seat | None] = [Seat(host.name, host.id), *[None] * (rules.players - 1)]
    for number, person in ((1, opponent), (2, partner)):
        if person:
            seats[number] = Seat(person.name, person.id, presence=Presence.INVITED)
    return tuple(seats)


def join(table: Table, person: Person, side: int | None = None) -> Table:
    """Accept an invitation or take a free seat. With a `side`, a seated player may cross over."""
    require_lobby(table)
    current = table.seat_of(person.id)
    wanted = range(table.rules.players) if side is None else table.rules.seats_of(side)
    if current is not None and current in wanted:
        if table.seat(current).presence is not Presence.INVITED:
            raise Refused("You already have that seat. The game starts when the others are filled.")
        return table.with_seat(current, Seat(person.name, person.id))
    free = [number for number in wanted if table.seats[number] is None]
    if not free:
        where = "at this table" if side is None else "on that side"
        raise Refused(f"There is no free seat {where}. Open another table with `/cribbage start`.")
    if current is not None:
        table = table.with_seat(current, None)
    return table.with_seat(free[0], Seat(person.name, person.id))


def add_computers(table: Table, level: Level, most: int) -> Table:
    require_lobby(table)
    free = [number for number, seat in enumerate(table.seats) if seat is None]
    if not free:
        raise Refused("Every seat is taken or reserved, so there is none for a computer.")
    for number in free[:most]:
        others = sum(seat.level is level for seat in table.taken.values())
        name = f"{level.title()} Bot" + (f" {others + 1}" if others else "")
        table = table.with_seat(number, Seat(name, level=level))
    return table


def leave_lobby(table: Table, user_id: int) -> Table:
    require_lobby(table)
    if (number := table.seat_of(user_id)) is None:
        raise Refused("You have no seat at this table, so there is nothing to leave.")
    declined = table.seat(number).presence is Presence.INVITED
    rest = table.with_seat(number, None)
    # A rematch is between the same people, and a challenge between those two.
    if table.follows is not None or (declined and table.rules.players == 2):
        return cancel(table, DECLINED if declined else "The challenge was withdrawn.")
    if number == 0 and table.setup.head_start:
        # The host's head start would go to whoever took that seat next.
        return cancel(table, "The table's host left.")
    return rest if any(seat.sitting for seat in rest.taken.values()) else cancel(rest, "Everyone left.")


def decline(table: Table, user_id: int) -> Table:
    require_invited(table, user_id)
    return leave_lobby(table, user_id)


def shrink(table: Table) -> Table:
    """Take away the seats that nobody has taken, to start with those who are here."""
    require_lobby(table)
    seats = tuple(seat for seat in table.taken.values() if seat.presence is not Presence.INVITED)
    if table.follows is not None:
        raise Refused("A rematch starts when everyone has accepted. For a new table, leave this one first.")
    if len(seats) < 2:
        raise Refused("It takes two. Wait for someone to join, or press **Add computer**.")
    if len(seats) not in (variant := table.rules.definition).players:
        raise Refused(f"{variant.title} needs every seat filled. Wait, or press **Add computer**.")
    rules = replace(table.rules, players=len(seats), partners=False)
    setup = replace(table.setup, rules=rules, pub_doubles=False)
    return replace(table, seats=seats, setup=setup, game=Game(rules))


def start_if_full(table: Table, nonce: int | str) -> Table:
    """Start the game if every seat is filled. `nonce` is the interaction's id, which is mixed into the
    shuffle so that the bot alone cannot choose the cards."""
    if not all(seat and seat.presence is Presence.HERE for seat in table.seats):
        return table
    table = replace(table, status=Status.PLAYING, nonce=str(nonce))
    dealer = table.setup.first_dealer
    opening = table.shoe.cut_for_deal(table.rules) if dealer is None else Open(dealer)
    return replace(
        table, game=apply(table.game, replace(opening, scores=table.setup.opening_scores(opening.dealer)))
    )


def rematch_dealer(table: Table) -> int:
    """The loser deals first: the side furthest behind, and of its seats the next in turn."""
    game, rules = table.game, table.rules
    winner = table.result.winner if table.result else None
    losers = [seat for seat in rules.round_from(game.dealer) if rules.side_of(seat) != winner]
    return min(losers, key=lambda seat: rules.lead(game.scores, rules.side_of(seat), 0))


def cancel(table: Table, note: str) -> Table:
    return replace(table, status=Status.CANCELLED, note=note)


def close(table: Table, note: str) -> Table:
    """End a table with no winner and no loser."""
    if table.status is Status.PLAYING:
        return replace(table, game=apply(table.game, Stop(Ending.STOPPED)), note=note)
    return cancel(table, note) if table.open else table


def without_thread(table: Table) -> Table:
    """Move a game from its thread to the channel. An event's tables would crowd that, so they go private."""
    listed = table.listed and not table.policy.paired
    return replace(table, thread_id=None, listed=listed, setup=replace(table.setup, threads=False))


def lose_place(table: Table, channel_id: int) -> Table:
    """A channel or thread is gone. A game outlives its own thread, but not its channel."""
    if channel_id == table.thread_id:
        return without_thread(table)
    return close(table, "The table's channel was deleted.") if channel_id == table.channel_id else table


def resign(table: Table, user_id: int) -> Table:
    """Leave a lobby, or quit a game. The computer plays the seat on for as long as others have a game."""
    if table.status is Status.LOBBY:
        return leave_lobby(table, user_id)
    require_playing(table)
    table = table.with_presence(require_seat(table, user_id), Presence.QUIT)
    if len(table.sides_left) > 1 and any(not seat.automatic for seat in table.taken.values()):
        return table
    return _stop(table, Ending.RESIGNED, table.sides_left)


def abandon(table: Table) -> Table:
    """End a game that the awaited players never came back to. Whoever was away has left it too."""
    away = [number for number, seat in table.taken.items() if seat.presence is Presence.AWAY]
    gone = [*table.awaited, *away]
    table = _set_all(table, gone, Presence.QUIT)
    sides = table.sides_left
    if len(sides) > 1:
        # In pairs, the side that walked away loses even if one partner stayed.
        sides = [side for side in sides if side not in map(table.rules.side_of, gone)]
    return _stop(table, Ending.ABANDONED, sides)


def cover(table: Table, user_id: int, turn: int | None) -> Table:
    """Hand the late players' seats to the computer. `turn` is the number of events that the asker saw."""
    require_playing(table)
    asker = require_seat(table, user_id)
    if table.policy.late is Late.FORFEIT:
        raise Refused("In this game nobody plays another's cards. A player who stays away forfeits.")
    if asker in table.awaited:
        raise Refused("The table is waiting for you. Open your hand with `/cribbage hand`.")
    if table.lateness is not Lateness.OVERDUE:
        raise Refused("Nobody's time is up. This button will be on the table message if it runs out.")
    if turn != len(table.game.events):
        raise Refused("That button was for an earlier turn, so nothing has changed.")
    return _set_all(come_back(table, user_id), table.awaited, Presence.AWAY)


def come_back(table: Table, user_id: int) -> Table:
    number = require_seat(table, user_id)
    away = table.open and table.seat(number).presence is Presence.AWAY
    return table.with_presence(number, Presence.HERE) if away else table


def set_auto_play(table: Table, user_id: int, wanted: bool) -> Table:
    number = table.seat_of(user_id)
    if number is None or table.seat(number).auto_play == wanted:
        return table
    return table.with_seat(number, replace(table.seat(number), auto_play=wanted))


def set_holiday(table: Table, user_id: int, until: float | None) -> Table:
    number = table.seat_of(user_id)
    if number is None or table.seat(number).holiday_until == until:
        return table
    return table.with_seat(number, replace(table.seat(number), holiday_until=until))


def end_holidays(table: Table, now: float) -> Table:
    """The table without the holidays that are over at this Unix time."""
    for number, seat in table.taken.items():
        if seat.holiday_until and seat.holiday_until <= now:
            table = table.with_seat(number, replace(seat, holiday_until=None))
    return table


def _set_all(table: Table, numbers: Iterable[int], presence: Presence) -> Table:
    for number in numbers:
        table = table.with_presence(number, presence)
    return table


def _stop(table: Table, ending: Ending, sides: list[int]) -> Table:
    return replace(table, game=apply(table.game, Stop(ending, sides[0] if len(sides) == 1 else None)))
