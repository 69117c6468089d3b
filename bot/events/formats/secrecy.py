"""Keeping a duplicate's hands secret until it closes.

Its tables hide their own cards. This closes two other ways to learn a hand: asking the coach, and
playing it again after a backup is restored.
"""

from collections import Counter
from dataclasses import replace

from bot.events.formats.duplicate import deal_of
from bot.events.formats.kinds import format_of
from bot.events.model import Event, Stage, StopReason
from bot.events.scheduling import progress
from bot.events.store import EventStore
from bot.rules import Card, Cards
from bot.runtime.errors import Refused
from bot.tables.opener import new_seed
from db import Database, Transaction, events

WITHHELD = "Those cards are in a duplicate that is still open. Ask me when it closes."


class Secrecy:
    def __init__(self, db: Database, store: EventStore) -> None:
        self._db = db
        self._store = store

    async def withhold_advice(self, user_id: int, cards: Cards, starter: Card | None = None) -> None:
        """Refuse advice on a hand that the asker has been dealt. Refusing any other would confirm a guess."""
        for row in await events.entered_by(self._db, user_id, only_open=True):
            event = await self._store.load(row["id"])
            if format_of(event).sealed and (own := event.entrant_of(user_id)):
                dealt = {fixture.round for fixture in event.fixtures if fixture.first == own.number}
                if any(_ranks(cards) <= _ranks(deal_of(event.seed, hand).hands[0]) for hand in dealt):
                    raise Refused(WITHHELD)

    async def take_up_backup(self, tx: Transaction) -> None:
        """After a restore, end running duplicates and reseed the rest: their hands may have been seen."""

        def change(event: Event) -> Event:
            if event.scheduled_id:
                # Its calendar entry may have been moved or removed since.
                event = replace(event, calendar_shows=-1.0)
            if not format_of(event).sealed:
                return event
            if event.stage is Stage.ENTRY:
                return replace(event, seed=new_seed())
            return progress.end(event, StopReason.RESTORED)

        for row in await events.timers(tx):
            await self._store.change_in(tx, row["id"], change)


def _ranks(cards: Cards) -> Counter[int]:
    return Counter(card.rank for card in cards)
