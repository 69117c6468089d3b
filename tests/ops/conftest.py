import pytest

from bot.cli import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `cribbage-bot` on the test's database, and returns its status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CRIBBAGE_DB", str(tmp_path / "cribbage.db"))

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    return run
