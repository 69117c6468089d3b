import pytest

from tests.harness.league import league

__all__ = ["league"]


@pytest.fixture
def made_up_events(league):
    """Lets a result name an event that is not stored."""
    results = league.services.standings.results
    for hooks in (results.on_enter, results.on_void, results.pairings):
        hooks.clear()
