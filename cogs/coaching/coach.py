"""The coach: advice on a discard or a card to play, and hints."""

from typing import Any, Literal

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.coaching.reading.asking import AskedPosition, Asking, Crib
from bot.coaching.reading.dealt import read_positions
from bot.coaching.reading.scores import with_scores
from bot.coaching.ui.advice import (
    MOST_READINGS,
    hint_text,
    play_screen,
    readings_screen,
    rest_screen,
    throws_screen,
)
from bot.coaching.ui.advice_words import Understood, Wording
from bot.delivery import forms, rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.rules import Variant
from bot.rules.parsing import MAX_TEXT
from cogs._limits import coach_turn
from cogs.tables import _choices as choices
from cogs.tables._rights import player

Score = app_commands.Range[int, 0, 120]

# A form's menu of games: each one's label, and what it adds to the question.
_GAMES: dict[str, tuple[str, dict[str, Any]]] = {
    "two": ("Two players", {"players": 2}),
    "short": ("Two players, to 61", {"players": 2, "target": 61}),
    "club": ("Two players, for game points", {"players": 2, "game_points": True}),
    "three": ("Three players", {"players": 3}),
    "pairs": ("Two pairs", {"players": 4}),
    "four": ("Four players, each alone", {"players": 4, "teams": False}),
    "five-card": ("Five-card", {"variant": Variant.FIVE_CARD}),
    "lowball": ("Lowball", {"variant": Variant.LOWBALL}),
    "captain": ("Captain's, as the captain", {"variant": Variant.CAPTAINS, "teams": False}),
    "crew": ("Captain's, as the pair", {"variant": Variant.CAPTAINS, "teams": True}),
}


@app_commands.command(description="Find the best discard, or the best card to play")
@app_commands.describe(
    cards="The cards dealt, like 5h 5c jd qs 2c 9h or 2-5-5-9-x-x. In the play, those that you hold",
    crib="Whose crib it is. For a discard, both are shown if left out",
    my_score="Your score",
    their_score="Your opponent's score",
    players="With five cards: 3 (the default), 4, or 2 for the five-card game",
    teams="With four players, False is each alone. In captains, True is the pair and False the captain",
    target=choices.DESCRIPTIONS["target"],
    played="For a card to play: every card played in this hand, in order, like 6c 5d 10h",
    starter="For a card to play: the starter. With nothing played, it asks what to lead",
    variant=choices.DESCRIPTIONS["variant"],
    game_points="Play for game points, as at a club: 2 for a win and 3 for a skunk",
)
async def advise(
    interaction: Interaction,
    cards: str,
    crib: Literal["mine", "theirs", "partner"] | None = None,
    my_score: Score = 0,
    their_score: Score = 0,
    players: choices.Players | None = None,
    teams: bool | None = None,
    target: choices.Target | None = None,
    played: str | None = None,
    starter: str | None = None,
    variant: choices.Variant | None = None,
    game_points: bool = False,
) -> None:
    whose, game = Crib(crib) if crib else None, Variant(variant) if variant else None
    scores = my_score, their_score
    asking = Asking(cards, whose, scores, players, teams, target, game, played, starter, game_points)
    await _answer(interaction, asking)


async def _answer(interaction: Interaction, asking: Asking) -> None:
    coach, readings = interaction.client.services.coaching.coach, read_positions(asking)[:MOST_READINGS]
    if len(readings) == 1:
        await reply(interaction).private(await _advice(interaction, readings[0]))
        return
    understood = [Understood(reading, views[0]) for reading, views in readings]
    await reply(interaction).private(readings_screen(understood, [*map(coach.remember, readings)]))


async def _chosen_reading(interaction: Interaction, button: ButtonId) -> None:
    """Answer the chosen reading in a new message, so that another reading can still be tried."""
    positions = interaction.client.services.coaching.coach.positions(button.game)
    await reply(interaction).private(await _advice(interaction, positions))


async def _advice(interaction: Interaction, positions: AskedPosition) -> Screen:
    coach = interaction.client.services.coaching.coach
    async with coach_turn(interaction):
        answers = [
            Wording(positions.reading, view, await coach.advise(interaction.user.id, view))
            for view in positions.views
        ]
    about_play = positions.views[0].starter is not None
    return play_screen(*answers) if about_play else throws_screen(answers, coach.remember(positions))


async def _other_throws(interaction: Interaction, button: ButtonId) -> None:
    coach = interaction.client.services.coaching.coach
    reading, views = coach.positions(button.game)
    view = views[-1 if button.deal else 0]
    async with coach_turn(interaction):
        wording = Wording(reading, view, await coach.advise(interaction.user.id, view))
    await reply(interaction).private(rest_screen(wording, with_reason=len(views) > 1))


async def _throw_form(interaction: Interaction, button: ButtonId) -> None:
    cribs = {Crib.MINE.value: "Mine", Crib.THEIRS.value: "Theirs", Crib.PARTNERS.value: "My partner's"}
    await _open_form(
        interaction,
        "The best throw",
        forms.text("cards", "The cards that you were dealt", "5h 5c jd qs 2c 9h", longest=MAX_TEXT),
        forms.menu("crib", "Whose crib?", cribs, required=False),
    )


async def _play_form(interaction: Interaction, button: ButtonId) -> None:
    await _open_form(
        interaction,
        "The best card to play",
        forms.text("cards", "The cards that you hold", "4c 9d ks", longest=MAX_TEXT),
        forms.text("played", "Every card played, in order", "6c 5d 10h", required=False, longest=MAX_TEXT),
        forms.text("starter", "The starter", "5s"),
    )


async def _open_form(interaction: Interaction, title: str, *fields: forms.Field) -> None:
    scores = forms.text("scores", "The scores, yours first", "96-104", required=False)
    games = {name: label for name, (label, _) in _GAMES.items()}
    game = forms.menu("game", "The game, unless it is the usual one", games, required=False)
    await reply(interaction).open(forms.form(ButtonId("advise-asked"), title, *fields, scores, game))


async def _asked(interaction: Interaction, button: ButtonId) -> None:
    typed = forms.Answers(interaction).text
    crib = next((crib for crib in Crib if crib == typed("crib")), None)
    _, game = _GAMES.get(typed("game"), ("", {}))
    asking = Asking(typed("cards"), crib, played=typed("played"), starter=typed("starter"), **game)
    await _answer(interaction, with_scores(asking, typed("scores")))


async def hint(interaction: Interaction, button: ButtonId) -> None:
    bot = interaction.client
    asked = await bot.services.tables.service.get(button.game)
    async with coach_turn(interaction):
        advice = await bot.services.coaching.coach.hint(asked, interaction.user.id)
    # The player may have tapped a card while the coach was thinking.
    table = await bot.services.tables.service.get(button.game)
    seat, notice = table.seat_of(interaction.user.id), ""
    if seat is not None and (view := table.view(seat)).legal == asked.view(seat).legal:
        picked = table.seat(seat).picked
        notice = hint_text(advice, view.phase, None if picked is None else view.dealt[picked])
    await bot.services.tables.presenter.show_hand(interaction, table, notice)


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, advise)
    bot.router.add(player, {"hint": hint})
    asking = {"advise-form": _throw_form, "play-form": _play_form, "advise-asked": _asked}
    bot.router.add(rights.anyone, {**asking, "advice-rest": _other_throws, "advice-reading": _chosen_reading})
