import asyncio
import gc
import weakref

from bot.ops import memory
from bot.pictures.lettering import badge


async def test_drawn_parts_are_kept_while_anything_is_drawn_and_dropped_after_a_rest(monkeypatch):
    first, kept = badge("29", 40), []

    async def a_minute(_):
        if len(kept) < 8:
            kept.append(badge("29", 40) is first)
        elif len(kept) < 14:
            kept.append(True)
        else:
            raise asyncio.CancelledError

    monkeypatch.setattr(memory.asyncio, "sleep", a_minute)
    await asyncio.wait([asyncio.create_task(memory.empty_idle_caches())])
    assert all(kept)
    assert badge("29", 40) is not first


async def test_an_old_cycle_is_freed_at_the_next_check(monkeypatch):
    class Display:
        pass

    display = Display()
    display.scene, gone = display, weakref.ref(display)
    # It has now outlived every young generation.
    gc.collect()
    del display
    minutes = iter([None])

    async def a_minute(_):
        if next(minutes, "over"):
            raise asyncio.CancelledError

    monkeypatch.setattr(memory.asyncio, "sleep", a_minute)
    await asyncio.wait([asyncio.create_task(memory.keep_heap_small())])
    assert gone() is None
