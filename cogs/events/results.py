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
from bot.events.formats.kinds import format_of
from bot.events.model import Event, Fixture, Points, Stage
from bot.events.results import export
from bot.events.results.rulings import Ruling
from bot.events.results.score_reading import read_score
from bot.events.results.scoring import by_side
from bot.events.ui import event_forms, organising, words
from bot.players.people import Player
from bot.runtime.errors import Refused
from bot.runtime.text import cut, escape
from cogs._limits import download_turn
from cogs.events._access import events_of
from cogs.events._forms import retrying
from cogs.events._options import (
    WHICH_EVENT,
    GuestName,
    Number,
    ask_which_event,
    current_events,
    event_choices,
    events_being_typed,
    guest_choices,
    matching,
    resume,
    server_events,
    who_is,
)
from cogs.events._panels import add_handlers, organises, show_organiser
from cogs.events._questions import ask
from cogs.events._ruling import enter

# Every event has a game 1. So in a list of several events' games, game 3 of event 7 has the value 700003.
_EVENT_STEP = 100_000
_MOST_OFFERED = 9


async def _game_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    fits = partial(_takes_results, voiding=bool(interaction.namespace.void))
    events = await events_being_typed(interaction, fits)
    events = [event for event in events if event.fixtures]
    if len(events) == 1 and (interaction.namespace.event or len(await server_events(interaction)) == 1):
        return matching(organising.game_labels(events[0]), typed)
    labels = {
        event.id * _EVENT_STEP + number: f"{label} · {cut(event.plan.name, 20)}, event {event.id}"
        for event in events
        for number, label in organising.game_labels(event).items()
    }
    return matching(labels, typed)


@app_commands.command(description="Enter, correct or void the result of a game")
@app_commands.describe(
    game="Pick it from the list. If left out, one of the player's games. With more than one, I ask",
    player="Whose score comes first. If left out, the first named in the game",
    guest="The same, for a guest",
    score="That player's score",
    opponent_score="Their opponent's score",
    forfeit="True if that player forfeits the game",
    void="True to strike the game out. While the event runs, another is played in its place",
    event=WHICH_EVENT,
)
@app_commands.autocomplete(event=event_choices, game=_game_choices)
@app_commands.autocomplete(guest=guest_choices)
async def result(
    interaction: Interaction,
    game: app_commands.Range[int, 1, 2**53 - 1] | None = None,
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

    event, number = _unpacked(event, game)

    async def rule(fixture: Fixture, answer: Interaction, found: Event) -> None:
        at = _side_in(found, fixture, who) or 0
        points = by_side((scores[0], scores[1]), at) if scores else None
        await enter(answer, found, Ruling(fixture.number, points, at if forfeit else None))

    async def ask_which_game(answer: Interaction, found: Event) -> None:
        games = _fitting_games(found, number, who)
        if not games:
            raise Refused(f"{words.title(found)} has no {_named(number, who)}. Pick one from `game`.")
        if len(games) == 1:
            await rule(games[0], answer, found)
            return
        assert who is not None
        choices = {}
        for fixture in games[:_MOST_OFFERED]:
            label = organising.own_game_label(found, fixture, _side_in(found, fixture, who) or 0)
            choices[label] = partial(resume, found.id, partial(rule, fixture))
        more = "\nFor an earlier one, give `game`." if len(games) > _MOST_OFFERED else ""
        await ask(answer, f"-# {words.title(found)}\n### Which game of {escape(who.name)}'s?{more}", choices)

    def fits(found: Event) -> bool:
        return _takes_results(found, voiding=void) and bool(_fitting_games(found, number, who))

    # A first result needs no Confirm, so make sure that a correction to a past event was not meant.
    current = [] if event else await current_events(interaction)
    unsettled = any(game.open for found in current for game in _fitting_games(found, number, who))
    wanted = f"has had a {_named(number, who)} lately"
    await ask_which_event(interaction, event, fits, wanted, ask_which_game, older_too=unsettled)


def _unpacked(event_id: int | None, game: int | None) -> tuple[int | None, int | None]:
    """The event and the game's own number, where the game was picked from the list."""
    listed_under, number = divmod(game or 0, _EVENT_STEP)
    if event_id and listed_under not in (0, event_id):
        raise Refused(f"That game is from event {listed_under}. Pick it again, or leave out `event`.")
    return event_id or listed_under or None, number or None


def _takes_results(event: Event, *, voiding: bool) -> bool:
    """Whether an event can be given this ruling. A duplicate's hands can only be voided."""
    if format_of(event).sealed:
        return voiding
    return event.stage is not Stage.CANCELLED or any(game.score for game in event.fixtures)


def _fitting_games(event: Event, number: int | None, who: Player | None) -> list[Fixture]:
    """Every game that has this number and this player, newest first. A dropped one needs its number."""
    return [
        game
        for game in reversed(event.fixtures)
        if (game.number == number if number else game.open or game.score)
        and (who is None or _side_in(event, game, who) is not None)
    ]


def _side_in(event: Event, game: Fixture, who: Player | None) -> int | None:
    """A player's side in a game, 0 or 1, or None if they are not in it."""
    entrant = event.find(who) if who else None
    side = event.side_of(entrant) if entrant else -1
    return game.sides.index(side) if side in game.sides else None


def _named(number: int | None, who: Player | None) -> str:
    game = f"game {number}" if number else "game"
    return f"{game} with {escape(who.name)}" if who else game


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
        await enter(interaction, event, Ruling(fixture.number, points=points), expect_open=True)


def _won(interaction: Interaction, event: Event, at: int) -> Points:
    return by_side(read_score(Answers(interaction).text("answer"), event.plan.setup.rules, won=True), at)


async def _answer_claim(interaction: Interaction, event: Event, button: ButtonId) -> None:
    """Accept or reject a reported score. The button names the score, so a newer one is not taken unseen."""
    if not (fixture := await _still_open(interaction, event, button)):
        return
    points = (button.get("first") or 0, button.get("second") or 0)
    if points not in fixture.report.claims:
        await show_organiser(interaction, event, "That report has been changed since, so nothing was done.")
    elif button.action == "event-accept":
        await enter(interaction, event, Ruling(fixture.number, points=points), expect_open=True)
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
        await enter(interaction, event, ruling)


@app_commands.command(name="export", description="Get an event's games as a CSV file")
@app_commands.describe(event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
async def export_games(interaction: Interaction, event: Number | None = None) -> None:
    def fits(found: Event) -> bool:
        return bool(found.fixtures) and _takes_results(found, voiding=True)

    await ask_which_event(interaction, event, fits, "has had games lately", _export)


async def _export(interaction: Interaction, event: Event, _: ButtonId | None = None) -> None:
    async with download_turn(interaction):
        sheet = export.sheet(event)
    await reply(interaction).private(
        Screen(
            f"### {words.title(event)}\nA row for each player in each game.",
            Download(sheet, f"cribbage-event-{event.id}.csv"),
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
