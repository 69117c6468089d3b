"""An event's scores, as its organiser enters them by command or by taps, and takes them away as a file."""

from functools import partial

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.forms import Answers
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Download, Screen
from bot.events import choosing
from bot.events.model import Event, Fixture, FixtureState, Points
from bot.events.results import export
from bot.events.results.correcting import UndoesMore
from bot.events.results.rulings import Ruling
from bot.events.results.score_reading import read_score
from bot.events.results.scoring import by_side
from bot.events.ui import consequences, event_forms, organising, words
from bot.players.people import Player
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from cogs.events._access import events_of
from cogs.events._forms import retrying
from cogs.events._options import (
    WHICH_EVENT,
    GuestName,
    Number,
    event_choices,
    game_choices,
    guest_choices,
    resume,
    who_is,
    with_event,
)
from cogs.events._panels import add_handlers, organises, show, show_organiser
from cogs.events._questions import Choice, ask
from cogs.events._ruling import official

# A game as new as this cannot be over, so a result for its player is more likely a correction of their last.
_TOO_NEW_SECONDS = 180


@app_commands.command(description="Enter, correct or void the result of a game")
@app_commands.describe(
    game="Pick it from the list. If left out, the player's current or latest game",
    player="Whose score comes first. If left out, the first named in the game",
    guest="The same, for a guest",
    score="That player's score",
    opponent_score="Their opponent's score",
    forfeit="True if that player forfeits the game",
    void="True to strike the game out. While the event runs, another is played in its place",
    event=WHICH_EVENT,
)
@app_commands.autocomplete(event=event_choices, game=game_choices)
@app_commands.autocomplete(guest=guest_choices)
async def result(
    interaction: Interaction,
    game: Number | None = None,
    player: discord.User | None = None,
    guest: GuestName | None = None,
    score: int | None = None,
    opponent_score: int | None = None,
    forfeit: bool = False,
    void: bool = False,
    event: Number | None = None,
) -> None:
    who = await who_is(interaction, player, guest)
    scores = [given for given in (score, opponent_score) if given is not None]
    if bool(scores) + forfeit + void > 1:
        raise Refused("Give just one thing: the two scores, `forfeit` or `void`.")
    if len(scores) < 2 and not (forfeit or void):
        raise Refused("Give both `score` and `opponent_score`, or else `forfeit:True` or `void:True`.")
    if who is None and game is None:
        raise Refused("Say which game: pick one from the list for `game`, or name a `player`.")

    async def rule(fixture: Fixture, at: int, answer: Interaction, found: Event) -> None:
        points = by_side((scores[0], scores[1]), at) if scores else None
        ruling = Ruling(fixture.number, points=points, forfeits=at if forfeit else None)
        await _enter(answer, found, ruling, expect_open=fixture.open and game is None)

    async def act(answer: Interaction, found: Event) -> None:
        meant = _games_meant(found, game, who, scores, answer.client.services.clock.read())
        if len(meant) == 1:
            await rule(*meant[0], answer, found)
            return
        labels = organising.game_labels(found)
        choices: dict[str, Choice] = {}
        for fixture, at in meant:
            choices[labels[fixture.number]] = partial(resume, found.id, partial(rule, fixture, at))
        asking = f"### Which game of {words.title(found)}?\nThat may be their last, or their next."
        await ask(answer, asking, choices)

    def fits(found: Event) -> bool:
        return who is None or found.find(who) is not None

    await with_event(interaction, event, choosing.SCORING, act, fits)


def _games_meant(
    event: Event, number: int | None, who: Player | None, scores: list[int], clock: float
) -> list[tuple[Fixture, int]]:
    """Each game that may be meant, with which of its sides was named: 0 or 1."""
    if number and number > len(event.fixtures):
        raise Refused(f"{words.title(event)} has no game {number}. Pick one from the list for `game`.")
    games = (
        [event.fixture(number)]
        if number
        else [game for game in event.fixtures if game.state is not FixtureState.VOID]
    )
    if who is None:
        return [(games[0], 0)]
    entrant = event.find(who)
    side = event.side_of(entrant) if entrant else -1
    if not (own := [(game, game.sides.index(side)) for game in games if side in game.sides]):
        where = f"is not in game {number} of" if number else "has no game in"
        raise Refused(
            f"{escape(who.name)} {where} {words.title(event)}. Pick the game from the list for `game`."
        )
    latest = own[-1][0]
    again = any(game.score and [*by_side(game.score.points, at)] == scores for game, at in own[-2:-1])
    return (
        own[-2:] if latest.open and (again or clock - latest.clock.paired_on < _TOO_NEW_SECONDS) else own[-1:]
    )


async def _enter(interaction: Interaction, event: Event, ruling: Ruling, *, expect_open: bool) -> None:
    """Carry out a ruling, or ask first if it would undo more than its own game."""
    corrections = events_of(interaction).corrections
    try:
        outcome = await corrections.rule(event.id, ruling, official(interaction), expect_open=expect_open)
    except UndoesMore as more:
        await show(interaction, consequences.ask_ruling(more.outcome, ruling))
    else:
        notice = organising.result_notice(event, outcome.after, ruling.fixture)
        await show_organiser(interaction, outcome.after, notice)


async def _still_open(interaction: Interaction, event: Event, button: ButtonId) -> Fixture | None:
    """The game that a button names. If it has been settled since, the organiser is shown how."""
    number = button.get("fixture") or 0
    if not 0 < number <= len(event.fixtures):
        await show_organiser(interaction, event)
    elif not (fixture := event.fixture(number)).open:
        settled = f"Game {number} was already settled: {words.outcome(event, fixture)}. Nothing has changed."
        await show_organiser(interaction, event, settled)
    else:
        return fixture
    return None


async def _win_form(interaction: Interaction, event: Event, button: ButtonId) -> None:
    if fixture := await _still_open(interaction, event, button):
        await reply(interaction).open(event_forms.win(event, fixture, int(bool(button.get("side")))))


async def _win(interaction: Interaction, event: Event, button: ButtonId) -> None:
    if fixture := await _still_open(interaction, event, button):
        points = _won(interaction, event, button.get("side") or 0)
        await _enter(interaction, event, Ruling(fixture.number, points=points), expect_open=True)


def _won(interaction: Interaction, event: Event, at: int) -> Points:
    return by_side(read_score(Answers(interaction).text("answer"), event.plan.setup.rules, won=True), at)


async def _answer_claim(interaction: Interaction, event: Event, button: ButtonId) -> None:
    """The button names the score that was shown, so a newer report is not taken unseen."""
    if not (fixture := await _still_open(interaction, event, button)):
        return
    points = (button.get("first") or 0, button.get("second") or 0)
    if points not in fixture.report.claims:
        await show_organiser(interaction, event, "That report has been changed since, so nothing was done.")
    elif button.action == "event-accept":
        await _enter(interaction, event, Ruling(fixture.number, points=points), expect_open=True)
    else:
        event = await events_of(interaction).service.change(
            event.id, lambda stored: stored.with_report(fixture.number, claims=(None, None), reported=None)
        )
        await show_organiser(
            interaction, event, f"The report of {words.versus(event, fixture)} is struck out."
        )


async def _correction_form(interaction: Interaction, event: Event, _: ButtonId) -> None:
    if not event.fixtures:
        raise Refused(f"{words.title(event)} has no games yet.")
    await reply(interaction).open(event_forms.correct(event, {}))


async def _correction(interaction: Interaction, event: Event, _: ButtonId) -> None:
    answers = Answers(interaction)
    number, outcome = answers.text("game"), answers.text("outcome")
    if number not in map(str, range(1, len(event.fixtures) + 1)) or outcome not in event_forms.OUTCOMES:
        raise Refused("Pick a game, and what happened in it. Press **Correct** again.")
    ruling, at = Ruling(int(number)), int(outcome.endswith("1"))
    async with retrying(interaction, event_forms.correct(event, {"game": number, "outcome": outcome})):
        if outcome.startswith("won"):
            ruling = ruling._replace(points=_won(interaction, event, at))
        elif outcome.startswith("forfeit"):
            ruling = ruling._replace(forfeits=at)
        await _enter(interaction, event, ruling, expect_open=False)


@app_commands.command(name="export", description="Get an event's games as a CSV file")
@app_commands.describe(event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
async def export_games(interaction: Interaction, event: Number | None = None) -> None:
    await with_event(interaction, event, choosing.SCORING, _export)


async def _export(interaction: Interaction, event: Event, _: ButtonId | None = None) -> None:
    await reply(interaction).private(
        Screen(
            f"### {words.title(event)}\nA row for each player in each game.",
            Download(export.sheet(event), f"cribbage-event-{event.id}.csv"),
        )
    )


async def setup(bot: CribbageBot) -> None:
    bot.event_admin.add(rights.organiser, result, export_games)
    add_handlers(
        bot,
        organises,
        {
            "won-form": _win_form,
            "won": _win,
            "accept": _answer_claim,
            "strike": _answer_claim,
            "correct-form": _correction_form,
            "correct": _correction,
            "export": _export,
        },
    )
