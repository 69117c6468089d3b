"""The forms of events. Each names its event, and its game if it is about one."""

from collections.abc import Iterator, Mapping
from itertools import islice

from discord import ui

from bot.delivery import forms
from bot.delivery.ids import ButtonId
from bot.events.model import LONGEST_NAME, Event, Fixture, Stage
from bot.events.results.score_reading import LONGEST_SCORE
from bot.events.scheduling.series import LONGEST_RULE
from bot.events.ui import organising, panel, words
from bot.runtime.starts.reading import LONGEST_TEXT, Start
from bot.runtime.text import MAX_NAME, cut

MENU_SIZE = 25
ROSTER_MENUS = 3
MOST_MENUS = 5

KINDS = {
    "night real": "Club night, on real boards",
    "night": "Club night, on Discord",
    "season real": "The season's playoff, on real boards",
    "season": "The season's playoff, on Discord",
    "last-night": "Knockout for the last night's top quarter",
    "knockout real": "Knockout for anyone, on real boards",
    "knockout": "Knockout for anyone, on Discord",
    "duplicate": "Duplicate: everyone plays the same hands",
}
OUTCOMES = {
    "won 0": "The first named won",
    "won 1": "The second named won",
    "forfeit 0": "The first named forfeits",
    "forfeit 1": "The second named forfeits",
    "void": "Void: it does not count",
}
_SCOPES = {"one": "Just this one", "all": "This one and all that follow"}


def new_event(typed: Mapping[str, str]) -> ui.Modal:
    """The form for a new event, filled in from `typed`, which is keyed by field."""
    kind = forms.menu("kind", "What is it?", KINDS, chosen=typed.get("kind", ""))
    fields = _plan_fields(typed, "Friday 7pm, or leave it empty")
    return forms.form(ButtonId("event-create"), "New event", kind, *fields)


def edit(event: Event, typed: Mapping[str, str]) -> ui.Modal:
    plan = event.plan
    now = f"Now {Start(event.starts_at, plan.zone).label}" if event.starts_at else "Friday 7pm"
    shown = {"name": plan.name, "games": str(plan.games), "every": plan.every if plan.repeats else ""}
    fields = _plan_fields(shown | dict(typed), now)
    if plan.repeats:
        scope = forms.menu("scope", "A new time is for", _SCOPES, chosen=typed.get("scope") or "one")
        fields.insert(1, scope)
    return forms.form(words.action_id(event, "edit"), _titled("Edit", event), *fields)


def _plan_fields(typed: Mapping[str, str], when: str) -> list[forms.Field]:
    fields = (
        ("starts", "Starts", when, LONGEST_TEXT),
        ("every", "Comes back every", "week, or 2nd and 4th Sundays", LONGEST_RULE),
        ("name", "Name", "Club night", LONGEST_NAME),
        ("games", "Games", "9 for a night, or best of 1, 3 or 5", 2),
    )
    return [
        forms.text(name, label, hint, value=typed.get(name, ""), required=False, longest=longest)
        for name, label, hint, longest in fields
    ]


def zone(answer: ButtonId) -> ui.Modal:
    field = forms.text("zone", "Your town or time zone", "Chicago, Leeds, CET", longest=60)
    return forms.form(answer, "Where is your club?", field)


def check_in(event: Event, roster: Mapping[int, str], guests: str = "") -> ui.Modal:
    """The check-in form. `roster` has the names of those who are not in yet, by player id."""
    fields = [
        *_menus("roster", "From the roster", roster, ROSTER_MENUS),
        forms.people("members", "Members of this server", most=MENU_SIZE, required=False),
    ]
    if event.plan.real_boards:
        label, hint = "New guests, one a line", "Jo Doe"
        fields.append(
            forms.text("guests", label, hint, value=guests, required=False, longest=2000, lines=True)
        )
    return forms.form(words.action_id(event, "check-in"), _titled("Check in", event), *fields)


def take_out(event: Event) -> ui.Modal:
    present = sorted(event.present, key=lambda entrant: entrant.name.casefold())
    label = "They forfeit a game in hand" if event.stage is Stage.RUNNING else "Who is not coming?"
    names = words.apart({entrant.number: entrant.name for entrant in present})
    menus = _menus("out", label, names, MOST_MENUS)
    return forms.form(words.action_id(event, "out"), _titled("Take out", event), *menus)


def _menus(name: str, label: str, choices: Mapping[int, str], most: int) -> Iterator[forms.Field]:
    """Split choices over menus named `name0`, `name1` and so on, labelled by where each starts."""
    left = iter(choices.items())
    for number in range(most):
        if part := {str(value): shown for value, shown in islice(left, MENU_SIZE)}:
            first = f", from {cut(next(iter(part.values())), words.SHORT_NAME)}" if number else ""
            yield forms.menu(f"{name}{number}", label + first, part, most=MENU_SIZE, required=False)


def win(event: Event, fixture: Fixture, at: int) -> ui.Modal:
    winner, loser = (words.side_name(event, fixture.sides[side], MAX_NAME) for side in (at, 1 - at))
    return forms.form(
        words.action_id(event, "won", fixture=fixture.number, side=at),
        f"Game {fixture.number}",
        f"**{winner} beat {loser}**\n{words.title(event)}",
        forms.text("answer", "By how many holes?", _examples(event, "23"), longest=LONGEST_SCORE),
    )


def correct(event: Event, typed: Mapping[str, str]) -> ui.Modal:
    games = {str(number): label for number, label in islice(organising.game_labels(event).items(), MENU_SIZE)}
    older = " For an older game, use `/cribbage-event result`." if len(event.fixtures) > MENU_SIZE else ""
    hint = _examples(event, "23")
    return forms.form(
        words.action_id(event, "correct"),
        "Correct a game",
        f"**{words.title(event)}**{older}",
        forms.menu("game", "Which game?", games, chosen=typed.get("game", "")),
        forms.menu("outcome", "What happened?", OUTCOMES, chosen=typed.get("outcome", "")),
        forms.text("answer", "If won, by how many holes?", hint, required=False, longest=LONGEST_SCORE),
    )


def report(event: Event, fixture: Fixture, side: int) -> ui.Modal:
    return forms.form(
        words.action_id(event, "scores", fixture.number),
        "Report your game",
        f"**{words.title(event)}**\n{panel.matchup(event, fixture, side)}",
        forms.text("answer", "Your result", _examples(event, "+23, -8"), longest=LONGEST_SCORE),
    )


def _titled(job: str, event: Event) -> str:
    return f"{job}: {cut(event.plan.name, 14)}"


def _examples(event: Event, spreads: str) -> str:
    target = event.plan.setup.rules.target
    return f"Like {spreads} or {target}-{target - 23}"
