import pytest

from bot.demo.command_text import Choice, Command, CommandOption, Mistyped, read_command

YES_OR_NO = [Choice("True", True), Choice("False", False)]
MEMBERS = [Choice("@Ann", 1), Choice("@Bob", 2)]
COMMANDS = [
    Command("cribbage help"),
    Command("cribbage discard", options=[CommandOption("cards", "What to throw", required=True)]),
    Command(
        "cribbage score", options=[CommandOption("cards"), CommandOption("five_card", choices=YES_OR_NO)]
    ),
    Command(
        "cribbage start",
        options=[
            CommandOption("target", choices=[Choice("121", 121), Choice("61", 61)], numeric=True),
            CommandOption("computer", choices=[Choice("easy", "easy"), Choice("top", "top", "Very best")]),
            CommandOption("variant", choices=[Choice("five-card", "five-card")]),
        ],
    ),
    Command(
        "cribbage report",
        options=[
            CommandOption("opponent", choices=MEMBERS),
            CommandOption("mine", numeric=True),
            CommandOption("theirs", numeric=True),
        ],
    ),
    Command("cribbage-event create", options=[CommandOption("name"), CommandOption("starts")]),
]


@pytest.mark.parametrize(
    ("line", "name", "values"),
    [
        ("/cribbage discard Ah", "cribbage discard", {"cards": "Ah"}),
        ("  /Cribbage   DISCARD cards: Ah 5c ", "cribbage discard", {"cards": "Ah 5c"}),
        ("discard ace of hearts", "cribbage discard", {"cards": "ace of hearts"}),
        ("`/cribbage help`", "cribbage help", {}),
        (
            "/cribbage score five_card:yes 5c 5d 5s 5h",
            "cribbage score",
            {"cards": "5c 5d 5s 5h", "five_card": True},
        ),
        ("/cribbage score 5 5 5 J cut: 5", "cribbage score", {"cards": "5 5 5 J cut: 5"}),
        ("/cribbage start Easy 61", "cribbage start", {"computer": "easy", "target": 61}),
        ("/cribbage start computer:very best target:", "cribbage start", {"computer": "top"}),
        ("/start five card", "cribbage start", {"variant": "five-card"}),
        ("/cribbage report bob 121 98", "cribbage report", {"opponent": 2, "mine": 121, "theirs": 98}),
        (
            "/cribbage-event create name:Cup: round 1 starts:fri 19:30",
            "cribbage-event create",
            {"name": "Cup: round 1", "starts": "fri 19:30"},
        ),
    ],
)
def test_a_command_is_read_as_people_type_it(line, name, values):
    command, read = read_command(line, COMMANDS)
    assert (command.name, read) == (name, values)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/cribage discard Ah", "Did you mean /cribbage discard?"),
        ("/cribbage discardAh", "Did you mean /cribbage discard?"),
        ("good luck all", "Tap / to see them."),
        ("/cribbage discard", "Add cards: What to throw"),
        ("/cribbage start computr:easy", "Did you mean computer?"),
        ("/cribbage start computer:hard", "one of easy, top, not “hard”"),
        ("/cribbage start target:61 target:121", "twice"),
        ("/cribbage start banana", "cannot use “banana”"),
        ("/cribbage report mine:lots", "a whole number"),
        ("/cribbage help me", "Send it alone."),
    ],
)
def test_a_mistyped_command_says_what_to_type(line, advice):
    with pytest.raises(Mistyped) as refusal:
        read_command(line, COMMANDS)
    assert advice in str(refusal.value)
