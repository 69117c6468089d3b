"""The club's nights, and changing or removing one card. A change is previewed and stored like an import."""

from bot.app import CribbageBot, Interaction
from bot.club.drafts import EditedCard
from bot.club.model import ClubNight, NightCard
from bot.club.seasons import NightTable
from bot.club.ui import nights as screens
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.confirming import confirmed
from bot.delivery.forms import Answers
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.players.people import Player
from bot.runtime.errors import Refused
from cogs.club._panels import club_of, show, show_preview


async def _table(interaction: Interaction, button: ButtonId) -> NightTable:
    return await club_of(interaction).seasons.night(server_of(interaction), button.get("night") or 0)


async def _card(interaction: Interaction, button: ButtonId) -> tuple[ClubNight, Player, NightCard]:
    night, cards = await _table(interaction, button)
    row_id = str(button.get("player") or Answers(interaction).text("player"))
    for player, held in cards:
        if str(held.player_id) == row_id:
            return night, player, held
    raise Refused("That card has been removed since. **Nights**, on the club's panel, shows what stands.")


async def _list(interaction: Interaction, button: ButtonId) -> None:
    club, guild_id, player_id = club_of(interaction), server_of(interaction), button.get("player")
    player = await club.roster.get(guild_id, player_id) if player_id else None
    tables = await club.seasons.nights(guild_id, player.person_id if player else None)
    await show(interaction, screens.nights_screen(tables, button.get("page") or 0, player))


async def _night(interaction: Interaction, button: ButtonId) -> None:
    await show(interaction, screens.night_screen(await _table(interaction, button), button.get("page") or 0))


async def _pick(interaction: Interaction, button: ButtonId) -> None:
    if (table := await _table(interaction, button)).cards:
        await reply(interaction).open(screens.pick_form(table, button.get("page") or 0))
    else:
        await _night(interaction, button)


async def _show_card(interaction: Interaction, button: ButtonId) -> None:
    await show(interaction, screens.card_screen(*await _card(interaction, button)))


async def _open_form(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(screens.change_form(*await _card(interaction, button)))


async def _edit(interaction: Interaction, button: ButtonId) -> None:
    night, player, held = await _card(interaction, button)
    drafts, answers = club_of(interaction).drafts, Answers(interaction)
    whose = server_of(interaction), interaction.user.id, EditedCard(night.id, held.player_id)
    try:
        if button.action == "club-card-remove":
            draft = await drafts.change_card(*whose, None)
        else:
            draft = await drafts.change_card(*whose, answers.text("card"), answers.text("name"))
    except Refused as refusal:
        screen = screens.card_screen(night, player, held)
        await show(interaction, screen.with_notice(f"**Not changed.** {refusal}"))
    else:
        await show_preview(interaction, draft)


async def _ask_title(interaction: Interaction, button: ButtonId) -> None:
    if (table := await _table(interaction, button)).night.waiting:
        await show(interaction, screens.title_question(table))
    else:
        await _night(interaction, button)


async def _give_title(interaction: Interaction, button: ButtonId) -> None:
    await club_of(interaction).imports.give_title(
        server_of(interaction),
        button.get("night") or 0,
        button.get("waiting") or 0,
        as_admin=rights.is_admin(interaction.permissions),
    )
    await _night(interaction, button)


async def setup(bot: CribbageBot) -> None:
    bot.router.add(
        rights.organiser,
        {
            "club-nights": _list,
            "club-night": _night,
            "club-card-pick": _pick,
            "club-card-picked": _show_card,
            "club-card": _show_card,
            "club-card-form": _open_form,
            "club-card-changed": _edit,
            "club-card-remove": _edit,
            "club-title": _ask_title,
        },
    )
    bot.router.add(
        rights.all_of(rights.organiser, confirmed("/cribbage-club players")), {"club-title-yes": _give_title}
    )
