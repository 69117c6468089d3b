"""Tables that an event opens."""

from dataclasses import replace
from unittest import mock

import pytest

from bot.ai import Level
from bot.players.people import Person
from bot.rules import Ending
from bot.runtime.errors import Refused
from bot.runtime.places import DealSource, Origin
from bot.runtime.worker import WorkerLost
from bot.services import Services
from bot.tables import seating
from bot.tables.model import Seat
from bot.tables.policy import EVENT, Place
from bot.tables.setup import Options

PLACE = Place(EVENT, 1, 2, listed=False)
PEOPLE = (Seat("Ann", 10), Seat("Bob", 11))
SETUP = Options().resolve()


@pytest.fixture
async def services(tmp_path):
    time = [0.0]
    services = await Services.open(tmp_path / "cribbage.db", lambda: time[0], 0)
    services.time = time
    # These tables name an event that is not stored, so nothing may try to score them.
    services.tables.store.on_finish.clear()
    yield services
    await services.close()


async def test_an_events_game_is_opened_once_uses_no_ones_seat_and_has_no_rematch(services):
    first, again = [
        await services.tables.opener.open(
            PLACE, SETUP, PEOPLE, DealSource(seed, "1"), Origin(7, 1, ("a", "b"))
        )
        for seed in "xy"
    ]
    assert again.id == first.id
    assert (await services.tables.store.load(first.id)).origin == Origin(7, 1, ("a", "b"))
    await services.tables.lobbies.open(1, 2, Person(10, "Ann"), SETUP, 5)
    await services.tables.service.change(first.id, lambda table: seating.resign(table, 11))
    with pytest.raises(Refused, match="part of an event"):
        await services.tables.lobbies.rematch(first.id, Person(10, "Ann"), 6)


async def test_a_player_who_stays_away_from_an_events_table_forfeits_with_nobodys_tap(services):
    seats = (Seat("Ann", 10), Seat("Bot", level=Level.EASY))
    table = await services.tables.opener.open(PLACE, SETUP, seats, DealSource("x", "1"), Origin(7, 1))
    await services.tables.service.at_rest(table.id)
    for seconds, still_open in ((121, True), (178, True), (3, False)):
        services.time[0] += seconds
        await services.tables.deadlines.sweep()
        assert (await services.tables.service.get(table.id)).open is still_open
    assert (await services.tables.service.get(table.id)).result.winner == 1


async def test_a_sealed_game_of_one_deal_shows_its_cards_only_once_it_is_unsealed(services):
    seats = (Seat("A", level=Level.EASY), Seat("B", level=Level.EASY))
    setup = replace(SETUP, deals=1, scores=(40, 40), first_dealer=0)
    table = await services.tables.opener.open(
        PLACE, setup, seats, DealSource("x", "1", sealed=True), Origin(7, 1)
    )
    table = await services.tables.service.at_rest(table.id)
    assert (table.game.deal, table.result.ending, min(table.game.scores) >= 40) == (1, Ending.STOPPED, True)
    with pytest.raises(Refused, match="yet to play"):
        await services.tables.finder.finished(99, 1, table.id)
    await services.tables.service.change(table.id, lambda sealed: replace(sealed, sealed=False))
    assert not (await services.tables.finder.finished(99, 1, table.id)).sealed


async def test_at_a_sealed_table_nobody_stands_in_for_an_expert_that_does_not_answer(services, monkeypatch):
    monkeypatch.setattr(services.workers, "_call", mock.AsyncMock(side_effect=WorkerLost))
    seats, discarded = (Seat("Ann", 10), Seat("Bot", level=Level.EXPERT)), []
    for number, sealed in enumerate((False, True)):
        table = await services.tables.opener.open(
            PLACE, SETUP, seats, DealSource("x", "1", sealed), Origin(7, number)
        )
        table = await services.tables.service.at_rest(table.id)
        discarded.append((table.open, bool(table.game.discards[1])))
    assert discarded == [(True, True), (True, False)]
