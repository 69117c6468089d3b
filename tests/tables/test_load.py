import pytest

from bot.tables.ui.display.load import LASTS_SECONDS, TABLES, LoadGauge


class Machine:
    def __init__(self):
        self.now, self.used = 1000.0, 5.0
        self.gauge = LoadGauge(lambda: self.now, lambda: self.used)

    def play(self, game_ids, seconds_each, share):
        for game_id in game_ids:
            self.now += seconds_each
            self.used += seconds_each * share
            self.gauge.note(game_id)


@pytest.mark.parametrize(
    ("game_ids", "seconds_each", "share", "high"),
    [
        pytest.param(range(500), 0.01, 0.8, True, id="many tables fill the core"),
        pytest.param(range(500), 0.01, 0.4, False, id="a quick machine carries them"),
        pytest.param([*range(64)] * 8, 0.01, 1, False, id="the largest night deals at once"),
        pytest.param(range(500), 1, 1, False, id="the core is busy with something else"),
    ],
)
def test_load_is_high_only_when_many_tables_take_most_of_a_core(game_ids, seconds_each, share, high):
    machine = Machine()
    machine.play(game_ids, seconds_each, share)
    assert machine.gauge.high is high


def test_a_quiet_day_does_not_hide_a_rush_and_the_rush_is_forgotten():
    machine = Machine()
    machine.play([1], 1, 0)
    machine.now += 86400
    machine.play(range(TABLES), 0.01, 0.9)
    machine.now += LASTS_SECONDS - 1
    assert machine.gauge.high
    machine.now += 2
    assert not machine.gauge.high
