"""Who is in a knockout that is for the top quarter of a night or a season. It can change until the start."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence

from bot.events import entry
from bot.events.formats import bracket, ties
from bot.events.formats.night import Night
from bot.events.model import Candidate, Event, EventKind, Stage
from bot.events.store import EventStore
from bot.players.people import Player
from bot.runtime.errors import Refused
from db import Transaction

# Given a server and a season, it returns everyone who has a card in that season, best first.
SeasonSeeds = Callable[[int, int], Awaitable[Sequence[Candidate]]]


class Qualifiers:
    def __init__(self, store: EventStore, seeds: SeasonSeeds) -> None:
        self._store = store
        self._seeds = seeds

    async def filled(self, tx: Transaction, event: Event) -> Event:
        """The event with the qualifiers that the results now give it."""
        if event.stage is not Stage.ENTRY or not event.plan.for_qualifiers:
            return event
        if event.plan.from_season:
            season = await self._seeds(event.guild_id, event.plan.from_season)
            return fill(event, season, bracket.qualifiers(len(season)), event.seed)
        night = await self._store.load(event.plan.night_id or 0, tx)
        finished = night.plan.kind is EventKind.NIGHT and night.stage is Stage.FINISHED
        if not finished or night.guild_id != event.guild_id:
            raise Refused(
                f"Event {night.id} is not a finished club night. Pick one from the list for `from_night`."
            )
        placings = Night().placings(night)
        line = [
            Candidate(entrant.player, place)
            for place, side, _ in placings
            if not (entrant := night.entrant(side)).removed and (entrant.user_id or entrant.guest)
        ]
        # Use the night's seed, so that making the knockout again draws the same lots.
        return fill(event, line, bracket.qualifiers(len(placings)), night.seed)


def fill(event: Event, line: Sequence[Candidate], places: int, seed: str) -> Event:
    """Seed the first in line who can play and have not left. Anyone whom the organiser added stays."""

    def able(player: Player) -> bool:
        known = event.find(player)
        gone = known and known.withdrawn and not known.displaced
        return bool(player.user_id or event.plan.real_boards) and not gone

    line = [candidate for candidate in line if able(candidate.player)]
    line = sorted(line, key=lambda candidate: (candidate.place, ties.lot(seed, candidate.player)))
    sharing, later = Counter(candidate.place for candidate in line), bool(event.entrants)
    staying = {event.find(candidate.player) for candidate in line[:places]}
    for entrant in event.present:
        if entrant.seed and entrant not in staying:
            out = not entrant.added
            event = event.with_entrant(entrant.number, withdrawn=out, displaced=out, seed=None, by_lot=False)
    for number, (player, place) in enumerate(line[:places], 1):
        before = event
        event, entrant = entry.enter(event, player)
        promoted = entrant.promoted or (later and event is not before)
        event = event.with_entrant(entrant.number, seed=number, by_lot=sharing[place] > 1, promoted=promoted)
    return event
