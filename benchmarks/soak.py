"""Stall the bot's calls past its patience. Then kill it again and again, with an audit each time.

Last, see that the model of events catches some old faults, and run it and the open club's for long.
"""

import argparse
import asyncio
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hypothesis.stateful import run_state_machine_as_test

from tests.club import model_faults as club_faults
from tests.club.model_machine import Club
from tests.events import model_faults as event_faults
from tests.events.model_machine import Server, run_settings
from tests.process.audit import audit
from tests.process.bot_process import BotProcess
from tests.process.event_kills import play_with_kills
from tests.process.failures import KINDS, play_through
from tests.process.kills import FORMATS, Killings, Point
from tests.process.loopback import Failure, LoopbackDiscord

# Longer than the bot waits for any call.
STALL_SECONDS = 25
MODEL_STEPS = 80
# In twenty kills. The ends of games are waited for, so they take the longest.
SHARES = {
    Point.RANDOM: 7,
    Point.BEFORE_A_CALL: 3,
    Point.AFTER_A_CALL: 3,
    Point.POST: 2,
    Point.COMPUTER: 2,
    Point.WIN: 2,
    Point.DAILY_END: 1,
}


async def stall(folder: Path) -> None:
    async with LoopbackDiscord() as discord, BotProcess(discord, folder) as bot:
        stalled = (play_through(discord, bot, kind, Failure.SLOW, STALL_SECONDS) for kind in KINDS)
        audit(bot.database, await asyncio.gather(*stalled))
    assert not bot.errors, "\n".join(bot.log)
    print(
        f"Every table went on after {len(KINDS)} kinds of call were held for {STALL_SECONDS} s.", flush=True
    )


async def soak(folder: Path, kills: int) -> None:
    began, round_of_twenty = (
        time.monotonic(),
        [point for point, share in SHARES.items() for _ in range(share)],
    )
    points = (round_of_twenty * kills)[:kills]
    random.shuffle(points)
    async with LoopbackDiscord() as discord, BotProcess(discord, folder, CRIBBAGE_PAUSE="0.03") as bot:
        killings = Killings(discord, bot, think=lambda: random.uniform(0, 0.15))
        async with killings.playing(FORMATS):
            for number, point in enumerate(points, 1):
                await killings.kill_at(point)
                print(f"kill {number} of {kills}, at {point}", flush=True)
        accepted = killings.audit(everything=True)
        assert await bot.stop() == 0
    assert not bot.errors, "\n".join(bot.log)
    assert not discord.rest.mistakes, discord.rest.mistakes
    for point, count in killings.points.most_common():
        print(f"{count:4} at {point}")
    print(
        f"{len(killings.parties)} games and {len(killings.solvers)} dailies were played to the end in "
        f"{time.monotonic() - began:.0f} s. All {accepted} accepted taps are stored, each once."
    )


async def night(folder: Path) -> None:
    async with LoopbackDiscord() as discord, BotProcess(discord, folder, CRIBBAGE_PAUSE="0.03") as bot:
        await bot.ready()
        kills, games = await play_with_kills(discord, bot)
    assert not bot.errors, "\n".join(bot.log)
    print(
        f"A club night and its knockout came through {kills.total()} kills. All {games} games counted once."
    )


def model(servers: int) -> None:
    faults = [(Server, fault) for fault in event_faults.FAULTS] + [
        (Club, fault) for fault in club_faults.FAULTS
    ]
    for machine, fault in faults:
        with fault():
            try:
                run_state_machine_as_test(machine, settings=run_settings(100, 40, derandomize=True))
            except AssertionError as caught:
                print(f"With {fault.__name__} put back: {caught.args[0]}.", flush=True)
            else:
                raise SystemExit(f"The model did not catch {fault.__name__}.")
    for machine in (Server, Club):
        run_state_machine_as_test(machine, settings=run_settings(servers // 2, MODEL_STEPS))
    print(f"Every result counted once in {servers} servers of up to {MODEL_STEPS} steps each.")


def open_club(seeds: int) -> None:
    command = [sys.executable, "-m", "pytest", "--quiet", "tests/finding/test_model.py"]
    subprocess.run(command, env={**os.environ, "FINDING_SEEDS": str(seeds)}, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--servers", type=int, default=500, help="how many the model runs")
    parser.add_argument("--seeds", type=int, default=30, help="how many runs of the open club's model")
    parser.add_argument("--model-only", action="store_true")
    asked = parser.parse_args()
    if not asked.model_only:
        with tempfile.TemporaryDirectory(prefix="cribbage-soak-") as folder:
            asyncio.run(stall(Path(folder, "stalls")))
            asyncio.run(soak(Path(folder, "kills"), asked.kills))
            asyncio.run(night(Path(folder, "night")))
    model(asked.servers)
    open_club(asked.seeds)


if __name__ == "__main__":
    main()
