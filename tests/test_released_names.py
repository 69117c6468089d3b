"""Every public name of every release still imports from where it was, and takes the calls that it took."""

import json
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.public_names import parameters

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("*/names.json"))


def misfit(old, new):
    """Why a call that fitted the old parameters might not fit the new, if there is a reason."""

    def bare(parameter):
        return parameter.rstrip(":=")

    def by_position(listed):
        return [bare(one) for one in listed if ":" not in one and not one.startswith("**")]

    now = {bare(one): one for one in new}
    if by_position(new)[: len(by_position(old))] != by_position(old):
        return "its parameters have moved"
    if gone := [one for one in old if bare(one) not in now or ("=" in one and "=" not in now[bare(one)])]:
        return f"it has lost {gone}"
    known = set(map(bare, old))
    needed = [one for one in new if bare(one) not in known and "=" not in one and "*" not in one]
    return f"it now needs {needed}" if needed else None


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.parent.name)
def test_released_names_import_and_take_their_old_calls(release):
    broken = []
    for module, names in json.loads(release.read_text(encoding="utf-8")).items():
        for name, call in names.items():
            try:
                value = reduce(getattr, name.split("."), import_module(module))
            except (AttributeError, ImportError):
                broken.append(f"{module}.{name} is gone")
                continue
            if call is not None and (reason := misfit(call.split(), parameters(value))):
                broken.append(f"{module}.{name}: {reason}")
    assert broken == []


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b= c:", True),
        ("a b= d= c: e:=", True),
        ("b= a c:", False),
        ("a b c:", False),
        ("a b=", False),
        ("a b= c: e:", False),
    ],
)
def test_only_added_parameters_with_defaults_keep_a_call(new, fits):
    assert (misfit(["a", "b=", "c:"], new.split()) is None) == fits


def test_old_imports_work_in_a_fresh_interpreter_and_reach_the_real_module():
    program = """
from bot.services.tables import Tables
from bot.services import lobbies
from bot.ui.table.stage import Stage
import bot.services.records.records as records
from bot.services.tables import lobbies as real, service
lobbies.new_seed = 7
assert (Tables, real.new_seed, Stage.__name__) == (service.TableService, 7, "TableDisplay")
assert records.Records
assert not hasattr(records, "nothing")
"""
    subprocess.run([sys.executable, "-c", program], check=True)
