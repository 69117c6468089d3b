import pytest

from tests.club.flows.directing import Director
from tests.events.flows.hosting import Host


@pytest.fixture
def director(club, monkeypatch, request):
    def at_once(function, *arguments):
        return function(*arguments)

    if "own_process" not in request.node.name:
        monkeypatch.setattr("bot.runtime.confined.call_confined", at_once)
    return Director(club, Host(club))
