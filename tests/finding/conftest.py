import pytest

from tests.finding.strangers import stranger


@pytest.fixture
def club(club):
    """Eve, Fay, Gus and Hal are each alone in a server."""
    club.homes = {}
    club.eve, club.fay, club.gus, club.hal = (stranger(club, name) for name in ("Eve", "Fay", "Gus", "Hal"))
    return club
