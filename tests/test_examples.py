import doctest
from importlib import import_module
from pathlib import Path

import pytest

import bot

ROOT = Path(bot.__file__).parent.parent
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "bot").rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_in_docstrings_are_true(name):
    failed, tried = doctest.testmod(import_module(name))
    assert tried
    assert not failed
