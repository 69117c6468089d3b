import json
from pathlib import Path

import pytest

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def each(kind, name="name"):
    """Run a test once for each worked case of a kind."""
    return pytest.mark.parametrize("case", CASES[kind], ids=lambda case: ascii(case[name]))
