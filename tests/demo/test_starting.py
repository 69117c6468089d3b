"""What `make run` installs, and which databases the demo will open."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.ops.console import cribbage_bot, database_with_notes, environment, refusal

ROOT = Path(__file__).parents[2]
# Stands in for the virtual environment's Python: it notes what pip is asked for, and cannot get the demo.
PYTHON = f"""#!/bin/sh
[ "$2" = pip ] || exec "{sys.executable}" "$@"
for last; do :; done
echo "$last" >> installed
[ "$last" = . ]
"""


def test_the_demo_leaves_a_real_database_alone(tmp_path):
    real = database_with_notes(tmp_path / "club.db")
    before = real.read_bytes()
    assert "not the demo's own" in refusal(cribbage_bot(tmp_path, "demo", "--db", "club.db"))
    assert real.read_bytes() == before


@pytest.mark.skipif(os.name != "posix" or not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(
    ("token", "installed", "said"),
    [("a.b.c", ["."], "started"), ("", [".", ".[demo]"], "could not be installed")],
)
def test_make_run_installs_the_demo_only_when_there_is_no_token(tmp_path, token, installed, said):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (programs := tmp_path / ".venv" / "bin").mkdir(parents=True)
    for name, script in (("python", PYTHON), ("pip", ""), ("cribbage-bot", "#!/bin/sh\necho started")):
        (programs / name).write_text(script)
        (programs / name).chmod(0o700)
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={token}")
    done = subprocess.run(
        ["make", "run"], cwd=tmp_path, env=environment(tmp_path), capture_output=True, text=True
    )
    assert (tmp_path / "installed").read_text().split() == installed
    assert said in done.stdout
    assert bool(done.returncode) != bool(token)
