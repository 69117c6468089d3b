"""Which event is meant, among those of several channels."""

import pytest

from bot.events.choosing import ENTERING, PLANNING, SCORING, Brief, EventStatus, plausible
from bot.events.model import EventKind, EventPlan
from bot.rules import Rules
from bot.tables.setup import Setup

HERE, THERE = 1, 2
NIGHT = EventPlan(EventKind.NIGHT, "Night", Setup(Rules()), 9)


@pytest.mark.parametrize(
    ("purpose", "events", "meant"),
    [
        (ENTERING, [("RUNNING", THERE), ("RUNNING", HERE)], [1]),
        (ENTERING, [("RUNNING", THERE), ("TO_COME", THERE)], [0]),
        (ENTERING, [("RUNNING", THERE), ("TO_COME", HERE)], [1, 0]),
        (ENTERING, [("JUST_FINISHED", HERE)], []),
        (PLANNING, [("RUNNING", HERE), ("WAITING", HERE), ("TO_COME", HERE)], [1, 2]),
        (SCORING, [("JUST_FINISHED", HERE), ("JUST_FINISHED", HERE), ("FINISHED", HERE)], [0, 1]),
        (SCORING, [("CALLED_OFF", HERE), ("FINISHED", HERE), ("FINISHED", HERE)], [1]),
    ],
)
def test_the_likeliest_here_is_meant_unless_one_elsewhere_is_likelier(purpose, events, meant):
    briefs = [
        Brief(number, 0, 0, channel, None, EventStatus[standing], NIGHT, None, None)
        for number, (standing, channel) in enumerate(events)
    ]
    assert [one.id for one in plausible(briefs, purpose, HERE)] == meant
