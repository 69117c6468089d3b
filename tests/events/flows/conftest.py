import pytest

from tests.events.flows.hosting import Host


@pytest.fixture
def host(club):
    return Host(club)
