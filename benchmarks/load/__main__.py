"""Run the load scenarios. Exits with status 1 if a target is missed."""

import argparse
import asyncio
import gc
import os
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.load import cost, dailies, experts, live, stored

SCENARIOS = {
    "cost": cost.cost,
    "unlimited": live.unlimited,
    "limited": live.limited,
    "overloaded": live.overloaded,
    "stored": stored.stored,
    "dailies": dailies.dailies,
    "experts": experts.experts,
}


async def run(name: str, scale: float) -> bool:
    scenario, began, met = SCENARIOS[name], time.monotonic(), True
    print(f"{name}: {scenario.__doc__}", flush=True)
    with tempfile.TemporaryDirectory(prefix="cribbage-load-") as folder:
        async for figure in scenario(Path(folder), scale):
            print(figure, flush=True)
            met &= figure.met is not False
    print(f"  ({time.monotonic() - began:.0f} s, load average {os.getloadavg()[0]:.1f})", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="SCENARIO", help=f"of {', '.join(SCENARIOS)}; default all"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies sizes and times, for a quick look")
    args = parser.parse_args()
    if unknown := set(args.names) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    # A pause of the simulator's would be blamed on the bot.
    gc.disable()
    met = True
    for name in args.names or SCENARIOS:
        met &= asyncio.run(run(name, args.scale))
        gc.collect()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
