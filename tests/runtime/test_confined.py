import os
import sys
import time

import pytest

from bot.runtime import confined
from bot.runtime.confined import TooBig, TooSlow, call_confined


def test_a_call_gives_its_result_or_its_error_and_never_sees_the_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    assert call_confined(os.getenv, "DISCORD_TOKEN", "none") == "none"
    with pytest.raises(ValueError, match="invalid literal"):
        call_confined(int, "x")


def test_a_call_that_goes_on_is_stopped(monkeypatch):
    monkeypatch.setattr(confined, "SECONDS", 0.6)
    with pytest.raises(TooSlow):
        call_confined(time.sleep, 60)


@pytest.mark.parametrize("watched", sorted({True, sys.platform != "linux"}))
def test_a_call_that_wants_too_much_memory_is_stopped_whether_or_not_the_system_does_it(monkeypatch, watched):
    monkeypatch.setattr(confined, "_WATCHED", watched)
    with pytest.raises(TooBig):
        call_confined(exec, "held = b'x' * 150 * 2**20; import time; time.sleep(3)")
