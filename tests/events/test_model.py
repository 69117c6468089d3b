from hypothesis.stateful import run_state_machine_as_test

from tests.events.model_machine import Server, run_settings


def test_whatever_is_done_every_result_counts_once_and_every_event_follows_from_its_results():
    run_state_machine_as_test(Server, settings=run_settings(10, 40, derandomize=True))
