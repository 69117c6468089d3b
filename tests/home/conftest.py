from tests.daily.conftest import quick, real

__all__ = ["quick", "real"]
