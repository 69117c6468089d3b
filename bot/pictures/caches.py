"""The caches of drawn parts, which can be emptied together once nobody is playing."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast

_P = ParamSpec("_P")
_T = TypeVar("_T")

_caches: list[Any] = []


def picture_cache(size: int) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """Keep the latest `size` results of a function that draws."""

    def cached(draw: Callable[_P, _T]) -> Callable[_P, _T]:
        _caches.append(lru_cache(size)(draw))
        return cast("Callable[_P, _T]", _caches[-1])

    return cached


def uses() -> int:
    """A number that changes whenever anything is drawn."""
    return sum(cache.cache_info().hits + cache.cache_info().misses for cache in _caches)


def empty() -> None:
    for cache in _caches:
        cache.cache_clear()
