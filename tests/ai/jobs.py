"""Calls for a worker process, which show whether one of them paused for another."""

import threading
import time

from bot.rules import parse_cards
from tests.ai.advising import advise

steps = []
stepping, stop = threading.Event(), threading.Event()


def step_until_told():
    while not stop.is_set():
        steps.append(advise(parse_cards("2c 5d 7h 8s 8c"), own_crib=True))
        stepping.set()
    return "stopped"


def steps_taken_while_busy():
    stepping.wait(60)
    before = len(steps)
    time.sleep(0.2)
    return len(steps) - before


def tell_to_stop():
    stop.set()
