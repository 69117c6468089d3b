from hypothesis.stateful import run_state_machine_as_test

from tests.club.model_machine import Club
from tests.events.model_machine import run_settings


def test_whatever_is_done_and_undone_the_season_follows_from_its_cards_and_its_events_from_their_results():
    run_state_machine_as_test(Club, settings=run_settings(10, 40, derandomize=True))
