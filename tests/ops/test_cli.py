import os
import subprocess
import sys

import pytest

from bot import cli
from bot.cli.check import over_limits
from tests.ops.console import PROGRAM, cribbage_bot, database_with_notes, environment, refusal

HAND = "5c 5d 5s jh 5h"


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert f"cribbage-bot {command}" in capsys.readouterr().out


@pytest.mark.parametrize("words", [["shuffle"], ["run", "--fast"], ["demo", "--port", "x"]])
def test_a_usage_error_is_one_line(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(words)
    assert len(capsys.readouterr().err.splitlines()) == 1


@pytest.mark.parametrize("words", [("score", HAND), ("engine", "--help"), ("health", "--help")])
def test_the_small_commands_never_import_discord(tmp_path, words):
    done = cribbage_bot(tmp_path, *words, program=(sys.executable, "-X", "importtime", "-m", "bot"))
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "bot.cli" in imported, "discord" in imported) == (0, True, False)


def test_a_terminal_without_suits_gets_letters(tmp_path):
    done = cribbage_bot(tmp_path, "score", HAND, PYTHONIOENCODING="ascii")
    assert (done.returncode, "JH" in done.stdout, "?" in done.stdout) == (0, True, False)


def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*PROGRAM, "score", HAND], stdout=writer, stderr=subprocess.PIPE, env=environment(tmp_path)
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (cli.PIPE_CLOSED, b"")


def test_ctrl_c_ends_the_command_quietly(monkeypatch, capsys):
    def interrupted(args):
        raise KeyboardInterrupt

    monkeypatch.setattr("bot.cli.health.main", interrupted)
    assert (cli.main(["health"]), capsys.readouterr().err) == (cli.INTERRUPTED, "")


def test_run_without_a_token_or_with_a_bad_setting_says_so_in_one_line(tmp_path):
    assert "no DISCORD_TOKEN" in refusal(cribbage_bot(tmp_path, "run"))
    (tmp_path / ".env.txt").touch()
    assert "Rename it" in refusal(cribbage_bot(tmp_path, "run"))
    (tmp_path / ".env").write_text("CRIBBAGE_PAUSE=soon")
    assert "CRIBBAGE_PAUSE in .env" in refusal(cribbage_bot(tmp_path, "run"))
    assert not (tmp_path / "cribbage.db").exists()


def test_the_demo_names_its_missing_extra(tmp_path):
    hidden = "import sys; sys.modules['simcord'] = None; import bot.__main__"
    assert "[demo]" in refusal(cribbage_bot(tmp_path, "demo", program=(sys.executable, "-c", hidden)))


def test_check_loads_the_commands_and_leaves_nothing_behind(tmp_path):
    done = cribbage_bot(tmp_path, "check")
    assert (done.returncode, done.stderr) == (0, "")
    assert "will be created" in done.stdout
    assert "in /cribbage-admin" in done.stdout
    assert not list(tmp_path.iterdir())


def test_check_finds_damage_anywhere_in_the_database(tmp_path):
    with database_with_notes(tmp_path / "cribbage.db", 3000, size=2000).open("r+b") as file:
        file.seek(700 * 4096)
        file.write(bytes(4096))
    assert "is damaged" in refusal(cribbage_bot(tmp_path, "check"))


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ([{"name": "a", "description": "x" * 101}], "over 100 characters"),
        ([{"name": "a"}] * 26, "over 25 entries"),
        (
            [{"name": "a", "choices": [{"name": "x" * 90, "value": "x" * 90}] * 25}] * 2,
            "over 8000 characters",
        ),
    ],
)
def test_check_knows_discords_limits_on_commands(options, fault):
    (found,) = over_limits({"name": "cribbage", "options": options})
    assert fault in found
