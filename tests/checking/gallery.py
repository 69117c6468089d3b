from tests.conftest import club
from tests.screens.collecting import show

__all__ = ["club"]


async def test_the_self_test(club):
    checked = await club.admin().slash(club.channel, "cribbage-admin check")
    show("check: all well", checked.response)
    show("check: the report", checked)
    for method, path, code in (("POST", "*/threads", 50013), ("POST", "*/scheduled-events", 50013)):
        club.env.inject_error(method, path, status=403, code=code)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    checked = await club.admin().slash(club.channel, "cribbage-admin check")
    show("check: faults", checked.response)
    show("check: their report", checked)
