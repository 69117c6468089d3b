from tests.services.league import league

__all__ = ["league"]
