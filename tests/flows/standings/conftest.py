from tests.flows.daily.conftest import quick

__all__ = ["quick"]
