"""In a process of its own, because starting the logs takes over the interpreter's hooks."""

import sys

import pytest

from tests.ops.console import cribbage_bot

LEAKY = """
import asyncio, gc, logging, threading, warnings
from bot.ops.logs import log_loop_error
from bot.ops.logs import start_logging
from bot.rules import parse_cards
from db import StorageError

token, secret, hand = "bot-" + "token", "never" + "-logged", parse_cards("10h qs")
start_logging("DEBUG", token)
log = logging.getLogger("bot.leaky")

def deal_badly(*_):
    try:
        {}[secret]
    except KeyError as error:
        error.add_note(secret)
        raise ExceptionGroup(secret, [ValueError(secret, hand)]) from error

async def forgotten():
    deal_badly()

async def loop_faults():
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(log_loop_error)
    loop.call_soon(deal_badly, secret)
    asyncio.create_task(forgotten())
    await asyncio.sleep(0.01)
    gc.collect()

log.debug("game %d opened", 17)
log.warning("refused: %s", StorageError("database is locked"))
log.info("%s %r %s %s", hand[0], hand, ValueError(secret), {"token": secret})
log.info(f"{hand[0]} {hand[0].code} {hand[1].code} {hand!r} Bot {token}")
log.info(ValueError(secret))
log.info("%d", ValueError(secret))
http = logging.getLogger("discord.http")
http.debug("payload %s", secret)
logging.getLogger("aiosqlite").debug("row %s", secret)
http.warning("429 on %s", f"http://me:{secret}@127.0.0.1/api/webhooks/1/{secret}/messages/@original")
http.warning("429 on %s", f"http://127.0.0.1/api/interactions/2/{secret}/callback")
warnings.warn(f"about {hand[0]}")
asyncio.run(loop_faults())
thread = threading.Thread(target=deal_badly)
thread.start()
thread.join()
deal_badly()
"""


@pytest.fixture(scope="module")
def logged(tmp_path_factory):
    return cribbage_bot(tmp_path_factory.mktemp("logs"), program=(sys.executable, "-c", LEAKY)).stderr


@pytest.mark.parametrize("secret", ["bot-token", "never-logged", "♥", "♠", "TH", "QS", "rank="])
def test_no_card_or_token_reaches_the_log_by_any_route(logged, secret):
    assert "the bot stopped on a fault" in logged
    assert secret not in logged


def test_a_fault_keeps_its_type_stack_and_cause_by_every_route(logged):
    for kept in ("\nKeyError\n", "\nValueError\n", "\nExceptionGroup\n"):
        assert logged.count(kept) == 4
    assert "in deal_badly" in logged


def test_what_an_operator_needs_is_kept(logged):
    assert "DEBUG bot.leaky: game 17 opened" in logged
    assert "refused: database is locked" in logged
    assert "/api/webhooks/[hidden]/messages/@original" in logged
