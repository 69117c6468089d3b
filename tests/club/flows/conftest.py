import pytest

from bot.runtime.pool import WorkerPool
from tests.club.flows.directing import Director
from tests.events.flows.hosting import Host


@pytest.fixture
def director(club, monkeypatch, request):
    async def at_once(function, *arguments):
        return function(*arguments)

    if "real_worker" not in request.node.name:
        monkeypatch.setattr(WorkerPool, "run", staticmethod(at_once))
    return Director(club, Host(club))
