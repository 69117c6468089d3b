"""The open club's panel: joining, leaving and standing by."""

from bot.app import CribbageBot, Interaction
from bot.delivery import forms, rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import public_person, reply
from bot.delivery.way_out import RefusedWithWayOut
from bot.finding.standby import Hours
from bot.finding.ui.membership import alerts_stopped_screen, join_screen, left_screen, member_screen
from bot.finding.ui.standby import hours_form
from bot.runtime.errors import Refused
from bot.runtime.zones import parse_zone
from bot.tables.setup import Pace
from cogs.finding._access import club_is_open, has_joined
from cogs.finding.find import look_for

_USUAL_HOURS = Hours("", 9, 21)


async def _panel(interaction: Interaction, button: ButtonId) -> None:
    services, person = interaction.client.services, public_person(interaction.user)
    # This screen may replace a search's panel, which must then stop being updated.
    services.finding.panels.let_go(reply(interaction))
    if await services.open_club.has(person.id):
        blocks = len(await services.finding.membership.blocked(person.id))
        screen = member_screen(person.name, await services.finding.standby.hours_of(person.id), blocks)
    else:
        screen = join_screen(person.name, None)
    await reply(interaction).update(screen)


async def _join(interaction: Interaction, button: ButtonId) -> None:
    await interaction.client.services.finding.membership.join(public_person(interaction.user))
    if (relaxed := button.get("relaxed")) is None:
        await _panel(interaction, button)
    else:
        await look_for(interaction, Pace.RELAXED if relaxed else Pace.LIVE)


async def _leave(interaction: Interaction, button: ButtonId) -> None:
    await interaction.client.services.finding.membership.leave(interaction.user.id)
    await reply(interaction).update(left_screen())


async def _ask_hours(interaction: Interaction, button: ButtonId) -> None:
    hours = await interaction.client.services.finding.standby.hours_of(interaction.user.id) or _USUAL_HOURS
    if (start := button.get("start")) is not None:
        hours = hours._replace(start=start % 24, end=(button.get("end") or 0) % 24)
    await reply(interaction).open(hours_form(hours))


async def _stand_by(interaction: Interaction, button: ButtonId) -> None:
    answers = forms.Answers(interaction)
    start, end = (int(answers.text(name) or 0) % 24 for name in ("start", "end"))
    try:
        zone = parse_zone(answers.text("zone"))
    except Refused as refusal:
        again = ButtonId.of("standby", start=start, end=end)
        raise RefusedWithWayOut(str(refusal), {"Try again": again}) from None
    await interaction.client.services.finding.standby.turn_on(interaction.user.id, Hours(zone, start, end))
    await _panel(interaction, button)


async def _stand_down(interaction: Interaction, button: ButtonId) -> None:
    await interaction.client.services.finding.standby.turn_off(interaction.user.id)
    await reply(interaction).update(alerts_stopped_screen())


async def setup(bot: CribbageBot) -> None:
    bot.router.add(club_is_open, {"open-club": _panel, "open-join": _join, "open-leave": _leave})
    bot.router.add(has_joined, {"standby": _ask_hours, "standby-on": _stand_by})
    bot.router.add(rights.anyone, {"standby-off": _stand_down})
