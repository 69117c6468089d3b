"""Counting any hand."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.coaching.reading.shown import read_shown
from bot.coaching.ui.score import counted_screen
from bot.delivery import forms, rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.rules import Counting, Phase
from bot.rules.parsing import MAX_TEXT
from bot.runtime.errors import Refused


@app_commands.command(description="Count any hand")
@app_commands.describe(
    cards="Four cards and then the starter, like 5-5-J-Q cut 5 or 5c 5d 5s jh 5h",
    crib="Count it as a crib, where a flush needs all five",
    five_card="A hand of the five-card game: three cards and the starter",
)
async def score(interaction: Interaction, cards: str, crib: bool = False, five_card: bool = False) -> None:
    await _count(interaction, cards, crib=crib, five_card=five_card)


async def _form(interaction: Interaction, button: ButtonId) -> None:
    cards = forms.text("cards", "Four cards, and then the starter", "5c 5d 5s jh cut 5h", longest=MAX_TEXT)
    kinds = {"hand": "A hand", "crib": "A crib", "five-card": "Three cards of the five-card game"}
    kind = forms.menu("kind", "What are they?", kinds, chosen="hand", required=False)
    await reply(interaction).open(forms.form(ButtonId("score-asked"), "Count a hand", cards, kind))


async def _asked(interaction: Interaction, button: ButtonId) -> None:
    typed = forms.Answers(interaction).text
    await _count(
        interaction, typed("cards"), crib=typed("kind") == "crib", five_card=typed("kind") == "five-card"
    )


async def _count(interaction: Interaction, cards: str, *, crib: bool, five_card: bool) -> None:
    counted = read_shown(cards, crib=crib, five_card=five_card)
    for table in await interaction.client.services.tables.finder.seated(interaction.user.id):
        uncounted = table.game.phase in (Phase.PLAY, Phase.SHOW, Phase.CRIB, Phase.MUGGINS)
        if uncounted and table.rules.counting is Counting.MUGGINS:
            raise Refused("Not in your muggins game! Ask again when this hand has been counted.")
    await reply(interaction).private(counted_screen(counted))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, score)
    bot.router.add(rights.anyone, {"score-form": _form, "score-asked": _asked})
