from tests.flows.conftest import club

__all__ = ["club"]
