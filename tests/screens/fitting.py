"""A pytest plugin that fails a gallery's scene if one of its screens does not fit a phone."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache

import pytest

from tests.screens.browser import Sheets, chromium, needs_chromium
from tests.screens.collecting import SHOTS

# Playwright runs an event loop of its own, so it cannot share the tests' thread.
_thread = ThreadPoolExecutor(1)
_open = ExitStack()


@cache
def _sheets():
    return Sheets(_open.enter_context(chromium()))


def faults(shots):
    return _thread.submit(lambda: _sheets().faults(shots)).result()


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.name == "gallery.py":
            item.add_marker(needs_chromium)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    earlier = len(SHOTS)
    result = yield
    if (shots := SHOTS[earlier:]) and (found := faults(shots)):
        pytest.fail("\n".join(found), pytrace=False)
    return result


def pytest_sessionfinish():
    _thread.submit(_open.close).result()
