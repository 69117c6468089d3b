import pytest

from tests.flows.events.hosting import Host


@pytest.fixture
def host(club):
    return Host(club)
