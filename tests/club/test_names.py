import pytest

from bot.players import names


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Al O'Roe", "AL O’ROE"),
        ("Jo Doe", "Doe,  Jo"),
        ("Renée", "Rene\u0301e"),
        ("Mary-Ann Lee Jr.", "mary ann lee, jr"),
        ("Jo Doe", "Ｊｏ\u00a0D\u200boe\u3164"),
    ],
)
def test_another_spelling_is_the_same_person(one, other):
    assert names.key(one) == names.key(other)


@pytest.mark.parametrize(
    "other",
    [
        "AI Barnes",
        "A1 Barnes",
        "Al Bames",
        "\u0410l B\u0430rnes",
        "\u0391l \u0392arnes",
        "Ál Barnes",
        "AlBarnes.",
    ],
)
def test_a_look_alike_looks_the_same(other):
    assert names.look(other) == names.look("Al Barnes")


def test_names_that_differ_to_a_reader_look_different():
    different = [
        "Guest 1",
        "Guest I",
        "Guest 10",
        "Guest 11",
        "山田",
        "山口",
        "Иван",
        "Ivan",
        "Jo Doe",
        "Jo Doe (2)",
    ]
    assert len({*map(names.look, different)}) == len(different)


@pytest.mark.parametrize(
    "other", ["Jon Smith", "Smith John", "J. Smith", "John S", "John", "John Smiht", "John A Smith"]
)
def test_a_slip_or_a_short_form_is_near(other):
    assert names.near(other, "John Smith")


@pytest.mark.parametrize(
    ("one", "other"), [("Mary Smith", "John Smith"), ("Player 1", "Player 2"), ("Al", "Jo")]
)
def test_other_people_are_not_near(one, other):
    assert not names.near(one, other)
