"""Shortcuts that make a simulated server start and settle sooner. None changes what the bot does."""

import asyncio
from types import SimpleNamespace
from weakref import WeakSet

import simcord
from aiosqlite import core
from simcord import env
from simcord._dpy_internals import tasks_loop_sleep

from db import schema

_virtualize, _is_parked = env._virtualize_recognized_waits, env._is_parked
# What the bot's background jobs are waiting on. simcord would examine each again at every poll.
_long_waits = WeakSet()


def hurry_simcord(monkeypatch):
    # simcord waits 50 ms after every action unless this private default is shortened.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    monkeypatch.setattr(env, "_virtualize_recognized_waits", _virtualize_once)
    monkeypatch.setattr(
        env, "_is_parked", lambda state, task, at: _asleep(task) or _is_parked(state, task, at)
    )


def _asleep(task):
    waiter = task._fut_waiter
    return waiter in _long_waits and not waiter.done()


def _virtualize_once(state, tasks):
    awake = [task for task in tasks if not _asleep(task)]
    _virtualize(state, awake)
    _long_waits.update(task._fut_waiter for task in awake if tasks_loop_sleep(task, task._fut_waiter))


def hurry_sqlite(monkeypatch):
    """Run queries on the event loop, and never wait for the disk. tests/process has the real threads."""
    monkeypatch.setattr("aiosqlite.core.SimpleQueue", lambda: SimpleNamespace(put_nowait=_run_soon))
    monkeypatch.setattr("aiosqlite.core.Thread", lambda **_: SimpleNamespace(start=lambda: None))
    monkeypatch.setattr("db.schema.DURABLE", schema.DURABLE.replace("FULL", "OFF"))


def _run_soon(query):
    """In a later turn of the loop, so that other tasks still run between one query and the next."""
    answer, function = query

    def run():
        try:
            core.set_result(answer, function())
        except Exception as error:
            core.set_exception(answer, error)

    asyncio.get_running_loop().call_soon(run)
