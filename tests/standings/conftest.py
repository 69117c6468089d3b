from tests.harness.league import league

__all__ = ["league"]
