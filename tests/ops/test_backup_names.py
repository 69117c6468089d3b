import pytest

from bot.cli.backup import _target
from bot.runtime.errors import Failure


def test_a_backup_is_not_given_a_name_that_a_restore_would_take_for_compressed(tmp_path):
    with pytest.raises(Failure, match="not compressed"):
        _target(tmp_path / "cribbage.db", str(tmp_path / "mine.db.gz"))
