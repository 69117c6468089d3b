"""The bot as installed, away from the checkout. Its dependencies are borrowed, so no network is needed."""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "cogs", "db")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
OFFLINE = ("--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir")


def shipped(root):
    files = (file for package in PACKAGES for file in (root / package).rglob("*") if file.is_file())
    return {file.relative_to(root) for file in files if "__pycache__" not in file.parts}


def call(*words, cwd=None):
    subprocess.run(words, cwd=cwd, check=True, timeout=120)


def from_wheel(source):
    call(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    return next(source.glob("dist/*.whl"))


def from_git(source):
    if not shutil.which("git"):
        pytest.skip("git is not on PATH")
    nobody = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (("init", "-q"), ("add", "."), ("commit", "-qm", "Source")):
        call("git", *nobody, *step, cwd=source)
    return f"git+{source.as_uri()}"


def install(package, tmp_path):
    """Returns the installed command, once it is known that every file came along."""
    source, home = tmp_path / "source", tmp_path / "venv"
    files = shipped(ROOT)
    for name in (*files, "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    venv.create(home, symlinks=True)
    (site,) = home.glob("lib/*/site-packages")
    # A folder named in a .pth file has its own .pth files left unread, the checkout's among them.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    call(
        home / "bin/python",
        "-m",
        "pip",
        "install",
        *OFFLINE,
        "--ignore-installed",
        "--no-compile",
        package(source),
        cwd=home,
    )
    shutil.rmtree(source)
    assert shipped(site) == files
    return str(home / "bin/cribbage-bot")


def test_an_install_from_git_has_every_file(tmp_path):
    assert Path(install(from_git, tmp_path)).is_file()


async def test_the_installed_bot_has_all_its_data_and_plays_the_expert_to_the_end(tmp_path):
    program = install(from_wheel, tmp_path)
    async with (
        LoopbackDiscord() as discord,
        BotProcess(discord, tmp_path, (program, "run"), PYTHONPATH="") as bot,
    ):
        party = Party(discord, 1)
        await party.start(computer="expert", target=61)
        await party.play()
        assert party.table.files
        assert await bot.stop() == 0
    assert not bot.errors


def normal(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-").replace(".", "-")


def imported_by(files):
    names = set()
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module)
    outside = {name.partition(".")[0] for name in names} - sys.stdlib_module_names - {*PACKAGES}
    owners = packages_distributions()
    return {normal(owners.get(name, [name])[0]) for name in outside}


def test_the_dependencies_are_what_the_bot_imports():
    files = [ROOT / file for file in shipped(ROOT) if file.suffix == ".py" and "training" not in file.parts]
    declared = {*map(normal, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["demo"])}
    # zoneinfo finds tzdata by itself.
    assert imported_by(files) | {"tzdata"} == declared


def test_every_requirement_is_pinned_and_by_no_address():
    constraints = (ROOT / "constraints.txt").read_text()
    pinned = {normal(line) for line in constraints.splitlines() if "==" in line}
    wanted = [
        each
        for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
        for each in group
    ]
    assert {*map(normal, wanted)} - pinned == {"cribbage-bot"}
    assert "://" not in constraints
