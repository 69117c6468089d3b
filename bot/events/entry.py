"""Joining, leaving, partners and breaks. Each change takes an event and returns the next."""

import hmac
from dataclasses import replace

from bot.events.model import MOST_PLAYERS, Entrant, Event, FixtureState, Stage
from bot.players.people import Player
from bot.runtime.durations import DAY, MINUTE
from bot.runtime.errors import Refused

MOST_BREAKS = 3


def break_seconds(event: Event) -> int:
    return 10 * MINUTE if event.live else 2 * DAY


def require_open(event: Event) -> None:
    if not event.open:
        raise Refused("That event is over. `/cribbage event` shows this channel's newest.")


def own(event: Event, user_id: int) -> Entrant:
    """The entry of someone who is in the event now."""
    require_open(event)
    entrant = event.entrant_of(user_id)
    if entrant is None or entrant.withdrawn:
        raise Refused("You are not in this event. Press **Join** on its post to enter.")
    return entrant


def enter(event: Event, player: Player) -> tuple[Event, Entrant]:
    """Add a member or a guest, or bring back one who left."""
    require_open(event)
    known = event.find(player)
    if known and not known.withdrawn:
        return event, known
    if len(event.present) >= MOST_PLAYERS or (not known and len(event.entrants) >= 2 * MOST_PLAYERS):
        raise Refused(f"This event is full: it takes {MOST_PLAYERS} players. Ask the organiser for another.")
    if known:
        event = bring_back(event, known)
        return event, event.entrant(known.number)
    # Cards are dealt to an account, so those games stay the account's whatever is unlinked later.
    player_id = player.id if event.plan.real_boards else player.person_id
    entrant = Entrant(
        len(event.entrants) + 1, player.name, player.user_id, not player.user_id, player_id, player.person_id
    )
    return replace(event, entrants=(*event.entrants, entrant)), entrant


def bring_back(event: Event, entrant: Entrant) -> Event:
    return event.with_entrant(
        entrant.number, withdrawn=False, removed=False, displaced=False, missed_in_a_row=0, out_from=None
    )


def bar_reentry(event: Event, entrant: Entrant) -> Event:
    """Before an erasure, hash an account that has played or been removed, to keep it out."""
    side = event.side_of(entrant)
    began = entrant.removed or any(side in fixture.sides for fixture in event.fixtures)
    if event.open and entrant.user_id and began:
        return replace(event, spent=(*event.spent, _digest(event, entrant.user_id)))
    return event


def is_spent(event: Event, user_id: int | None) -> bool:
    return _digest(event, user_id) in event.spent


def withdraw(event: Event, entrant: Entrant) -> Event:
    """Take an entrant out. Their finished games stand, and so does one that they are playing."""
    if event.stage is Stage.ENTRY:
        event = _unpartnered(event, entrant)
    if (fixture := event.current(entrant)) and (
        fixture.state is FixtureState.PAIRED or (fixture.extra and fixture.second == entrant.number)
    ):
        event = event.with_fixture(fixture.number, state=FixtureState.VOID)
    return event.with_entrant(entrant.number, withdrawn=True, on_break=False, free_on=0)


def partner(event: Event, first: Entrant, second: Entrant) -> Event:
    """Make a pair of two entrants, and free any earlier partners of theirs."""
    if not event.in_pairs:
        raise Refused("This event is played in singles, so leave out `partner`.")
    if event.stage is not Stage.ENTRY:
        raise Refused("The pairs are fixed once an event has started.")
    if first.number == second.number:
        raise Refused("A pair takes two different people. Name someone else as the partner.")
    event = _unpartnered(_unpartnered(event, first), second)
    event = event.with_entrant(first.number, partner=second.number)
    return event.with_entrant(second.number, partner=first.number)


def alone(event: Event) -> list[Entrant]:
    return [entrant for entrant in event.present if entrant.partner is None]


def pair_the_rest(event: Event) -> Event:
    """Those with no partner are paired in the order that they joined. An odd one out cannot play."""
    waiting = alone(event)
    for first, second in zip(waiting[::2], waiting[1::2], strict=False):
        event = partner(event, first, second)
    if len(waiting) % 2:
        return event.with_entrant(waiting[-1].number, withdrawn=True, left_out=True)
    return event


def take_break(event: Event, entrant: Entrant, clock: float) -> Event:
    """Start a break, now or after the current game. It ends by itself, because others are waiting."""
    if event.stage is not Stage.RUNNING:
        raise Refused("The event has not started, so there is nothing to take a break from yet.")
    if entrant.on_break:
        return event
    if entrant.breaks_taken >= MOST_BREAKS:
        raise Refused(f"You have had {MOST_BREAKS} breaks, which is the most. To stop, press **Leave**.")
    free_on = entrant.free_on if event.current(entrant) else clock + break_seconds(event)
    return event.with_entrant(
        entrant.number, on_break=True, breaks_taken=entrant.breaks_taken + 1, free_on=free_on
    )


def end_break(event: Event, entrant: Entrant, clock: float) -> Event:
    if not entrant.on_break:
        return event
    return event.with_entrant(entrant.number, on_break=False, free_on=min(entrant.free_on, clock))


def end_breaks_due(event: Event, clock: float) -> Event:
    for entrant in event.present:
        if entrant.on_break and entrant.free_on <= clock and not event.current(entrant):
            event = end_break(event, entrant, clock)
    return event


def _digest(event: Event, user_id: int | None) -> str:
    return hmac.digest(event.seed.encode(), f"entrant:{user_id}".encode(), "sha256").hex()


def _unpartnered(event: Event, entrant: Entrant) -> Event:
    for number in (event.entrant(entrant.number).partner, entrant.number):
        event = event.with_entrant(number, partner=None) if number else event
    return event
