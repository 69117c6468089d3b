"""Play ahead: choosing cards in a relaxed game before one's turn."""

from functools import partial

from bot.app import CribbageBot, Interaction
from bot.delivery.ids import ButtonId
from bot.tables import ahead_changes
from bot.tables.moves import Move
from cogs.tables._rights import player
from cogs.tables._turns import try_tap


async def _change(interaction: Interaction, button: ButtonId) -> None:
    if table := await try_tap(interaction, button, _asked_for(button), button.deal):
        await interaction.client.services.tables.presenter.show_hand(interaction, table)


def _asked_for(button: ButtonId) -> Move:
    seen, wanted = button.get("seen") or 0, bool(button.get("set"))
    match button.action:
        case "ahead":
            return partial(ahead_changes.begin, seen=seen)
        case "ahead-card":
            return partial(ahead_changes.set_card, seen=seen, slot=button.arg, wanted=wanted)
        case "ahead-score":
            return partial(ahead_changes.set_score_first, seen=seen, wanted=wanted)
        case "ahead-ask":
            return partial(ahead_changes.set_asking, seen=seen, wanted=wanted)
    return partial(ahead_changes.cancel, seen=seen)


async def setup(bot: CribbageBot) -> None:
    actions = ("ahead", "ahead-card", "ahead-score", "ahead-ask", "ahead-cancel")
    bot.router.add(player, dict.fromkeys(actions, _change))
