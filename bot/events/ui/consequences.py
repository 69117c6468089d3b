"""Asking before a correction, and telling those whom one touches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.delivery.confirming import question
from bot.delivery.screen import Button, Buttons, Screen
from bot.events.formats import cards
from bot.events.formats.kinds import format_of
from bot.events.formats.knockout import round_name
from bot.events.model import Entrant, Event, EventKind, Fixture, FixtureCorrection, FixtureState, Stage
from bot.events.results import rulings, scoring
from bot.events.results.rulings import Ruling, RulingOutcome
from bot.events.ui import words
from bot.events.ui.kinds import layout_of
from bot.runtime.durations import DAY
from bot.runtime.text import escape, lines

_ROWS = 3
_TOLD = "-# Ratings and boards follow, and the players are told. Corrections lists it with your name."


def ask_ruling(outcome: RulingOutcome, ruling: Ruling) -> Screen:
    event, made = outcome.before, outcome.after.corrections[-1]
    named = {"fixture": ruling.fixture}
    if ruling.points:
        named |= {"first": ruling.points[0], "second": ruling.points[1]}
    elif ruling.forfeits is not None:
        named |= {"forfeits": ruling.forfeits}
    game = event.fixture(ruling.fixture)
    change = "It will count for nobody."
    if made.after:
        change = f"It becomes **{_result(event, outcome.after.fixture(game.number))}**."
    return question(
        f"-# {words.title(event)}\n### {'Change' if made.after else 'Void'} game {game.number}?",
        lines(_game(event, game), "It is void now." if game.state is FixtureState.VOID else "", change),
        _changed_cards(outcome, game),
        consequences(outcome),
        _TOLD,
        yes=Button("Confirm", words.action_id(event, "rule", key=outcome.key, **named)),
    )


def _changed_cards(outcome: RulingOutcome, game: Fixture) -> str:
    """Like "Ann: 4/2 +30 → 2/1 -12", for each side of a night's game."""
    if outcome.before.plan.kind is not EventKind.NIGHT:
        return ""
    old, new, empty = cards.cards(outcome.before), cards.cards(outcome.after), cards.Scorecard()
    rows = [
        f"- {words.side_name(outcome.before, side)}: {old.get(side, empty)} → {new.get(side, empty)}"
        for side in game.sides
        if side and old.get(side, empty) != new.get(side, empty)
    ]
    return lines("**Their cards**", rows) if rows else ""


def ask_put_back(outcome: RulingOutcome, entrant: Entrant) -> Screen:
    event = outcome.before
    return question(
        f"### Put {escape(entrant.name)} back in {words.title(event)}?",
        "What they lost by leaving is taken back.",
        consequences(outcome),
        _TOLD,
        yes=Button("Confirm", words.action_id(event, "put-back", entrant=entrant.number, key=outcome.key)),
    )


def consequences(outcome: RulingOutcome) -> str:
    """All that follows from a correction besides the result that it names."""
    before, after = outcome.before, outcome.after
    on_paper = words.people(after, [*map(after.entrant, outcome.paper_ended)], 3)
    losing = [before.entrant(number) for number in sorted(outcome.dethroned)]
    crowned = rulings.champions(after) - rulings.champions(before)
    gaining = [after.entrant(number) for number in sorted(crowned)]
    return lines(
        _games("This also undoes", before, outcome.undone),
        _games("These count again", after, outcome.restored),
        f"The title is taken from {words.people(after, losing, 3)}." if losing else "",
        f"The title goes to {words.people(after, gaining, 3)}." if gaining else "",
        f"It replaces the card that was entered by hand for {on_paper}." if on_paper else "",
        "The event reopens." if outcome.reopens else "",
        _games("To be played", after, [fixture for fixture in outcome.added if fixture.open]),
    )


def confirming_buttons(event: Event, entrant: Entrant) -> list[Button]:
    """Confirm and Not right, for the entrant's oldest loss that its winner entered as organiser."""
    return next((_answers(event, fixture) for fixture in scoring.to_confirm(event, entrant)), [])


def answered(event: Event, fixture: Fixture) -> Screen:
    said = "Confirmed, so it is rated."
    if fixture.report.unconfirmed:
        said = "It stays unrated, and is marked as disputed. Ask an organiser to correct it."
    return Screen(f"-# {words.title(event)}", _game(event, fixture), said, Buttons(words.scorecard(event)))


def news(event: Event, now: float) -> Iterator[tuple[Entrant, Screen, str]]:
    """The alerts about corrections and results to confirm: each an entrant, a screen and a topic."""
    title = words.title(event)
    for number, made in enumerate(event.corrections, 1):
        for entrant in map(event.entrant, made.affected if now - made.made_at < DAY else ()):
            screen = Screen(
                _where_it_leaves(event, made, entrant),
                Buttons(words.scorecard(event)),
                alert=f"{title} was corrected: {words.correction(event, made)}.",
            )
            yield entrant, screen, f"corrected:{number}"
    for fixture in (game for game in event.fixtures if game.report.unconfirmed):
        for entrant in event.seated(fixture):
            if fixture in scoring.to_confirm(event, entrant):
                screen = Screen(
                    "It is rated once you confirm it.",
                    Buttons(*_answers(event, fixture)),
                    alert=f"{title}: the organiser entered their own win. {_game(event, fixture)}",
                )
                yield entrant, screen, f"own-win:{fixture.game_id}"
    for entrant in event.entrants if event.stage is Stage.ENTRY else ():
        if entrant.displaced:
            alert = f"The qualifiers for {title} have changed, and you are no longer one of them. Sorry!"
            yield entrant, Screen(alert=alert), "displaced"
        elif entrant.promoted and not entrant.withdrawn:
            alert = f"The qualifiers for {title} have changed, and you now have a place."
            yield entrant, Screen(Buttons(words.scorecard(event)), alert=alert), "promoted"


def _where_it_leaves(event: Event, made: FixtureCorrection, entrant: Entrant) -> str:
    side = event.side_of(entrant)
    own = [fixture for fixture in map(event.fixture, made.undone) if side in fixture.sides]
    standing = layout_of(event).standing_in_full(event, side)
    return lines(
        _games("So these no longer count", event, own),
        f"You now: **{standing}**." if event.stage is not Stage.CANCELLED else "",
    )


def _answers(event: Event, fixture: Fixture) -> list[Button]:
    named = {"fixture": fixture.number, "result": fixture.game_id or 0}
    assert fixture.score is not None
    score = words.scoreline(fixture.score, int(not fixture.score.winner))
    return [
        Button(f"Confirm {score}", words.action_id(event, "own-win", agrees=1, **named), ButtonStyle.success),
        Button("Not right", words.action_id(event, "own-win", agrees=0, **named)),
    ]


def _games(heading: str, event: Event, fixtures: Sequence[Fixture]) -> str:
    """A list of games under a heading. The games of one match share a row."""
    matches: defaultdict[object, list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        match = (fixture.round, fixture.sides) if format_of(event).reopens else fixture.number
        matches[match].append(fixture)
    rows = [
        f"- {round_name(event, fixture.round)}: {words.versus(event, fixture)}, {len(others) + 1} games"
        if others
        else f"- {_game(event, fixture)}"
        for fixture, *others in matches.values()
    ]
    more = f"- and {len(rows) - _ROWS} more" if rows[_ROWS:] else ""
    return lines(f"**{heading}**", rows[:_ROWS], more) if rows else ""


def _game(event: Event, fixture: Fixture) -> str:
    """Like "Final: Ann 121, Bob 98"."""
    form = format_of(event)
    name = form.caption(event, fixture, fixture.first) if form.reopens else f"Game {fixture.number}"
    return f"{name}: {_result(event, fixture)}"


def _result(event: Event, fixture: Fixture) -> str:
    first, second = (words.side_name(event, side) for side in fixture.sides)
    if (score := fixture.score) is None:
        return f"{first} v {second}"
    if score.played_out:
        return f"{first} {score.points[0]}, {second} {score.points[1]}"
    if score.winner is None:
        return f"{first} and {second} both forfeited"
    winner, loser = (second, first) if score.winner else (first, second)
    return f"{winner} beat {loser} by {score.basis}"
