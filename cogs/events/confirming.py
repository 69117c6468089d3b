"""The buttons that confirm a correction to an event, and a win that an organiser entered for themselves."""

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.confirming import confirmed
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.events.model import Event
from bot.events.results.rulings import Ruling
from bot.events.ui import consequences
from cogs.events._access import events_of, sees_event
from cogs.events._panels import add_handlers, organises
from cogs.events._ruling import enter, put_back


async def _rule(interaction: Interaction, event: Event, button: ButtonId) -> None:
    first, second = button.get("first"), button.get("second")
    points = None if first is None or second is None else (first, second)
    ruling = Ruling(button.get("fixture") or 0, points, button.get("forfeits"))
    await enter(interaction, event, ruling, agreed=button.get("key"))


async def _put_back(interaction: Interaction, event: Event, button: ButtonId) -> None:
    await put_back(interaction, event, event.entrant(button.get("entrant") or 0), agreed=button.get("key"))


async def _own_win(interaction: Interaction, event: Event, button: ButtonId) -> None:
    number = button.get("fixture") or 0
    event = await events_of(interaction).reporting.answer_entry(
        event.id, number, button.get("result") or 0, interaction.user.id, agrees=bool(button.get("agrees"))
    )
    await reply(interaction).update(consequences.answered(event, event.fixture(number)))


async def setup(bot: CribbageBot) -> None:
    add_handlers(bot, rights.all_of(organises, confirmed("/cribbage-event result")), {"rule": _rule})
    add_handlers(bot, rights.all_of(organises, confirmed("/cribbage-event add")), {"put-back": _put_back})
    add_handlers(bot, sees_event, {"own-win": _own_win})
