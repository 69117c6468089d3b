"""Whatever people and organisers do, in any order, an event ends and each of its screens can be made."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.events import entry
from bot.events.formats import cards
from bot.events.model import EventKind, Stage
from bot.events.results import export, rulings, scoring
from bot.events.results.rulings import Ruling, RulingOutcome
from bot.events.scheduling import progress
from bot.events.ui import alerts, consequences, panel, post
from bot.events.ui.kinds import layout_of
from bot.events.ui.words import Scene
from bot.players.people import Person, Player
from bot.rules import Rules
from bot.runtime.errors import Refused
from bot.tables.setup import Pace, Setup
from tests.events.simulating import RULES, started, step, win

OLGA = Person(99, "Olga")


def corrected(event, ruling, clock):
    after = rulings.followed(event, rulings.rule(event, ruling, OLGA, clock), 0, clock)
    if RulingOutcome(event, after).ruled:
        consequences.ask_ruling(RulingOutcome(event, after), ruling)
    return after


def meddle(event, chance, clock):
    entrant, fixture = chance.choice(event.entrants), chance.choice(event.fixtures)
    match chance.randrange(7):
        case 0:
            return progress.join(event, Player(0, "Late", chance.randint(1, 14)), clock)[0]
        case 1:
            return entry.withdraw(event, entry.own(event, entrant.user_id))
        case 2:
            return entry.take_break(event, entry.own(event, entrant.user_id), clock)
        case 3:
            return scoring.claim_absent(event, entry.own(event, entrant.user_id), clock)
        case 4:
            return corrected(event, Ruling(fixture.number), clock)
        case 5:
            return corrected(event, Ruling(fixture.number, (80, 121)), clock)
        case 6 if fixture.open:
            return scoring.forfeit(event, fixture, None, clock, missed=True)
    return event


def draw(event, chance):
    scene = Scene(event)
    post.post_screen(scene)
    panel.panel_screen(scene, chance.randint(1, 14), "", organising=True)
    panel.standings_screen(scene, chance.randrange(layout_of(event).pages(event)), [])
    panel.corrections_screen(event, 0)
    list(alerts.news(scene, 0))
    if event.stage is Stage.FINISHED:
        post.podium_screen(event)
        with suppress(Refused):
            export.sheet(event)


@pytest.mark.parametrize("seed", range(16))
def test_an_event_ends_with_nobody_in_two_games_and_no_card_too_long(seed):
    chance, kind = random.Random(seed), (EventKind.NIGHT, EventKind.KNOCKOUT)[seed % 2]
    rules = Rules(4, partners=True) if seed % 4 == 3 else RULES
    setup = Setup(rules, chance.choice(list(Pace)))
    event, clock = started(chance.randint(4, 10), 3, kind, setup=setup, real_boards=chance.random() < 0.5), 0
    for _ in range(300):
        with suppress(Refused):
            event = meddle(event, chance, clock) if chance.random() < 0.4 else event
        if event.under_way and chance.random() < 0.7:
            event = win(event, chance.choice(event.under_way), chance.randrange(2), clock=clock)
        clock = clock + 60 if event.under_way else max(clock, event.due_on or 0)
        event = step(event, clock)
        draw(event, chance)
        playing = Counter(side for one in event.under_way for side in one.sides if side)
        assert set(playing.values()) <= {1}
        if kind is EventKind.NIGHT:
            assert all(card.played <= 3 for card in cards.cards(event).values())
        if not event.open:
            break
    assert not event.open
    for _ in range(5):
        with suppress(Refused):
            draw(event := meddle(event, chance, clock), chance)
