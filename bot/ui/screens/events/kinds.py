"""The layout of each kind of event."""

from bot.services.tournaments.model import Kind, Tournament
from bot.ui.screens.events.duplicate import DuplicateLayout
from bot.ui.screens.events.knockout import KnockoutLayout
from bot.ui.screens.events.layout import Layout
from bot.ui.screens.events.night import NightLayout

LAYOUTS: dict[Kind, Layout] = {
    Kind.NIGHT: NightLayout(),
    Kind.KNOCKOUT: KnockoutLayout(),
    Kind.DUPLICATE: DuplicateLayout(),
}


def layout_of(event: Tournament) -> Layout:
    return LAYOUTS[event.plan.kind]
