"""The coach: advice on a discard, hints, and the review of a game."""

from typing import Literal

from discord import app_commands

from bot.ai.coach import rules_for
from bot.app import CribbageBot, Interaction
from bot.coaching.assumptions import read_dealt
from bot.coaching.coach import Position
from bot.coaching.ui.advice import advice_screen, hint_text, rest_screen
from bot.coaching.ui.advice_words import Wording
from bot.coaching.ui.review import decision_screen, review_screen
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.pictures.drawing_thread import in_drawing_thread
from cogs.tables import _choices as choices
from cogs.tables._tables import at_table, guild_of

Score = app_commands.Range[int, 0, 120]


@app_commands.command(description="Find the best discard from five or six cards")
@app_commands.describe(
    cards="The cards dealt, like 5h 5c jd qs 2c 9h, or 2-5-5-9-x-x",
    crib="Whose crib it is. Both are shown if left out",
    my_score="Your score",
    their_score="Your opponent's score",
    players="With five cards: 3 (the default), 4, or 2 for the five-card game",
    teams=choices.DESCRIPTIONS["teams"],
    target=choices.DESCRIPTIONS["target"],
)
async def advise(
    interaction: Interaction,
    cards: str,
    crib: Literal["mine", "theirs"] | None = None,
    my_score: Score = 0,
    their_score: Score = 0,
    players: choices.Players | None = None,
    teams: bool = True,
    target: choices.Target | None = None,
) -> None:
    coach, reading = interaction.client.services.coaching.coach, read_dealt(cards)
    hand, scores = reading.cards, (my_score, their_score)
    rules = rules_for(len(hand), players, alone=not teams, target=target)
    cribs = [crib == "mine"] if crib else [True, False]
    answers = [(own, await coach.advise(interaction.user.id, hand, own, scores, rules)) for own in cribs]
    ticket = coach.remember(Position(reading, scores, rules))
    await reply(interaction).private(advice_screen(hand, rules, scores, answers, reading, ticket))


async def _other_throws(interaction: Interaction, button: ButtonId) -> None:
    coach, own = interaction.client.services.coaching.coach, bool(button.deal)
    reading, scores, rules = coach.position(button.game)
    advice = await coach.advise(interaction.user.id, reading.cards, own, scores, rules)
    await reply(interaction).private(rest_screen(Wording(reading, advice), own, with_reason=bool(button.arg)))


async def hint(interaction: Interaction, button: ButtonId) -> None:
    bot = interaction.client
    asked = await bot.services.tables.service.get(button.game)
    advice = await bot.services.coaching.coach.hint(asked, interaction.user.id)
    # The player may have tapped a card while the coach was thinking.
    table = await bot.services.tables.service.get(button.game)
    seat, notice = table.seat_of(interaction.user.id), ""
    if seat is not None and (view := table.view(seat)).legal == asked.view(seat).legal:
        picked = table.seat(seat).picked
        notice = hint_text(advice, view.phase, None if picked is None else view.dealt[picked])
    await bot.services.tables.presenter.show_hand(interaction, table, notice)


@app_commands.command(description="Go over a finished game: your chances, your costliest choices, your luck")
@app_commands.describe(game="The number on the table message. Your latest game if left out")
async def review(interaction: Interaction, game: app_commands.Range[int, 1] | None = None) -> None:
    await review_button(interaction, ButtonId("review", game or 0))


async def review_button(interaction: Interaction, button: ButtonId) -> None:
    services, user_id = interaction.client.services, interaction.user.id
    table = await services.tables.finder.finished(user_id, guild_of(interaction) or None, button.game)
    reviewed = await services.coaching.coach.review(table, user_id)
    await reply(interaction).private(await in_drawing_thread(review_screen, table, reviewed))


async def _why(interaction: Interaction, button: ButtonId) -> None:
    services, user_id = interaction.client.services, interaction.user.id
    table = await services.tables.finder.finished(user_id, guild_of(interaction) or None, button.game)
    slip = await services.coaching.coach.look_back(table, user_id, button.deal, button.arg)
    await reply(interaction).private(decision_screen(table.id, slip))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, advise, review)
    bot.router.add(at_table, {"hint": hint, "review": review_button, "review-why": _why})
    bot.router.add(rights.anyone, {"advice-rest": _other_throws})
