"""`/cribbage-event result` and `export`: an event's scores, as its organiser enters and takes them."""

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.reply import person, reply
from bot.delivery.screen import Download, Screen
from bot.events import entry, export
from bot.events.kinds import format_of
from bot.events.model import Event, Fixture, State
from bot.events.service import Who
from bot.events.ui import words
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from cogs.events._options import (
    WHICH_EVENT,
    GuestName,
    Number,
    event_choices,
    game_choices,
    named_event,
    who_is,
)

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
    found, by = await named_event(interaction, event), person(interaction.user)
    scorer = interaction.client.services.events.scorer
    if found.open and format_of(found).sealed:
        raise Refused("A duplicate's hands are secret until it closes. One can be voided after that.")
    fixture, side = _game_meant(found, game, who_is(player, guest), interaction.client.services.clock.read())
    scored = score is not None or opponent_score is not None
    if scored + forfeit + void > 1:
        raise Refused("Give just one thing: the two scores, `forfeit` or `void`.")
    if void:
        after = await scorer.void(found.id, fixture.number, by)
    elif forfeit:
        after = await scorer.forfeit(found.id, fixture.number, side, by)
    elif score is not None and opponent_score is not None:
        points = (opponent_score, score) if side else (score, opponent_score)
        after = await scorer.enter(found.id, fixture.number, points, by)
    else:
        raise Refused("Give both `score` and `opponent_score`, or else `forfeit:True` or `void:True`.")
    await reply(interaction).private(
        f"Game {fixture.number}: {words.correction(after, after.corrections[-1])}."
    )


def _game_meant(event: Event, number: int | None, who: Who | None, clock: float) -> tuple[Fixture, int]:
    """The game, and which of its sides was named: 0 or 1."""
    if number and number > len(event.fixtures):
        raise Refused(f"This event has no game {number}. Pick one from the list for `game`.")
    if who is None:
        if number is None:
            raise Refused("Say which game: pick one from the list for `game`, or name a `player`.")
        return event.fixture(number), 0
    entrant = entry.find(event, *who)
    side = event.side_of(entrant) if entrant else 0
    games = (
        [event.fixture(number)] if number else [one for one in event.fixtures if one.state is not State.VOID]
    )
    if not (own := [fixture for fixture in games if side in fixture.sides]):
        where = f"is not in game {number}" if number else "has no game in this event"
        raise Refused(f"{escape(who.name)} {where}. Pick the game from the list for `game`.")
    if own[1:] and own[-1].open and clock - own[-1].paired_on < _TOO_NEW_SECONDS:
        last, new = (
            f"`game:{one.number}` v {words.side_name(event, one.opponent_of(side))}" for one in own[-2:]
        )
        raise Refused(f"{escape(who.name)} has only just begun a game. Say which you mean: {last}, or {new}.")
    return own[-1], own[-1].sides.index(side)


@app_commands.command(name="export", description="Get an event's games as a CSV file")
@app_commands.describe(event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
async def export_games(interaction: Interaction, event: Number | None = None) -> None:
    found = await named_event(interaction, event)
    await reply(interaction).private(
        Screen(
            f"### {words.title(found)}\nA row for each player in each game.",
            Download(export.sheet(found), f"cribbage-event-{found.id}.csv"),
        )
    )


async def setup(bot: CribbageBot) -> None:
    bot.event_admin.add(rights.organiser, result, export_games)
