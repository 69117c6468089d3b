"""Drawing charts off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")

# One thread, because the allocator keeps memory for each thread that has drawn.
_thread = ThreadPoolExecutor(1, thread_name_prefix="drawing")


async def in_drawing_thread(draw: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    return await asyncio.get_running_loop().run_in_executor(_thread, partial(draw, *args, **kwargs))
