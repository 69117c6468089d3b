from tests.flows.daily.conftest import quick
from tests.services.league import league

__all__ = ["league", "quick"]
