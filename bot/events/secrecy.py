"""Keeping a duplicate's hands secret until it closes. Its tables are sealed, and this covers the rest."""

from dataclasses import replace
from functools import lru_cache

from bot.events import progress
from bot.events.duplicate import deal_of
from bot.events.kinds import format_of
from bot.events.model import Event, EventKind, Stage
from bot.events.store import EventStore
from bot.rules import Cards
from bot.runtime.errors import Refused
from bot.tables.opener import new_seed
from db import Database, Transaction, events

WITHHELD = "Those cards are in a duplicate that is still open. Ask me when it closes."


class Secrecy:
    def __init__(self, db: Database, store: EventStore) -> None:
        self._db = db
        self._store = store

    async def withhold_advice(self, user_id: int, cards: Cards) -> None:
        """Nobody anywhere is advised on its very cards."""
        if any(set(hand) == set(cards) for _, hand in await self._open_hands()):
            raise Refused(WITHHELD)

    async def servers_dealing(self, cards: Cards) -> set[int]:
        """Those with an open duplicate that has these ranks in one hand, in any suits."""
        return {guild_id for guild_id, hand in await self._open_hands() if _ranks(hand) == _ranks(cards)}

    async def _open_hands(self) -> list[tuple[int, Cards]]:
        rows = await events.running_of_kind(self._db, EventKind.DUPLICATE)
        return [(row["guild_id"], hand) for row in rows for hand in _hands(row["seed"], row["games"])]

    async def take_up_backup(self, tx: Transaction) -> None:
        """Anyone may have seen the hands since the backup was taken, so nobody plays them after it."""

        def change(event: Event) -> Event:
            if not format_of(event).sealed:
                return event
            if event.stage is Stage.ENTRY:
                return replace(event, seed=new_seed())
            return progress.end(event, "The bot went back to a backup, so it closed early.")

        for row in await events.timers(tx):
            await self._store.change_in(tx, row["id"], change)


@lru_cache(maxsize=512)
def _hands(seed: str, count: int) -> tuple[Cards, ...]:
    return tuple(hand for number in range(1, count + 1) for hand in deal_of(seed, number).hands)


def _ranks(cards: Cards) -> list[int]:
    return sorted(card.rank for card in cards)
