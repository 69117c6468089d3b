"""Run the load scenarios. Exits with status 1 if a target is missed."""

import argparse
import asyncio
import gc
import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.load import cost, dailies, experts, flood, live, night, practice, reminders, servers, stored
from benchmarks.load.figures import report

# These can measure another checkout as well.
COMPARED = {
    "tables": live.tables,
    "followed": live.followed,
    "unlimited": live.unlimited,
    "overloaded": live.overloaded,
    "cost": cost.cost,
}
SCENARIOS = {
    **COMPARED,
    "stored": stored.stored,
    "dailies": dailies.dailies,
    "reminders": reminders.reminders,
    "experts": experts.experts,
    "night": night.night,
    "questions": practice.questions,
    "backlog": practice.backlog,
    "flood": flood.flood,
    "servers": servers.servers,
}


async def run(name: str, scale: float, against: Path | None) -> bool:
    """Only this checkout's figures are held to their targets."""
    print(f"{name}: {SCENARIOS[name].__doc__}", flush=True)
    scenario = partial(SCENARIOS[name], against=against) if name in COMPARED else SCENARIOS[name]
    began = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="cribbage-load-") as folder:
        met = await report(scenario(Path(folder), scale))
    print(f"  ({time.monotonic() - began:.0f} s, load average {os.getloadavg()[0]:.1f})", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="SCENARIO", help=f"of {', '.join(SCENARIOS)}; default all"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies sizes, for a quick look")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="measure that code too")
    args = parser.parse_args()
    if unknown := set(args.names) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    # A pause of the simulator's would be blamed on the bot.
    gc.disable()
    met = True
    for name in args.names or SCENARIOS:
        met &= asyncio.run(run(name, args.scale, args.against and args.against.resolve()))
        gc.collect()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
