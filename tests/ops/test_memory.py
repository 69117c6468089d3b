import asyncio

from bot.ops import memory
from bot.ui.pictures.lettering import badge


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
    await asyncio.wait([asyncio.create_task(memory.give_back_memory())])
    assert all(kept)
    assert badge("29", 40) is not first
