from tests.daily.conftest import quick

__all__ = ["quick"]
