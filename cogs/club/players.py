"""`/cribbage-club players`: the roster, by buttons and forms."""

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.club.changes import Merge, Profile
from bot.club.ui import players as screens
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.confirming import confirmed
from bot.delivery.forms import Answers
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person, reply
from bot.players.people import Person, Player
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from cogs.club._panels import club_of, reseed, show


@app_commands.command(description="See the roster, and add, rename, merge, link or erase players")
async def players(interaction: Interaction) -> None:
    await reply(interaction).private(screens.roster_screen(await _roster(interaction)))


async def _roster(interaction: Interaction) -> list[Player]:
    return await club_of(interaction).roster.players(server_of(interaction))


async def _profile(interaction: Interaction, button: ButtonId) -> Profile:
    """The player whom a button is about, if they are still who they were when it was drawn."""
    player_id = button.get("player") or 0
    profile = await club_of(interaction).changes.profile(server_of(interaction), player_id)
    if profile.player.id != player_id or button.get("who") not in (None, profile.mark):
        raise Refused(
            "That player has been changed since this was shown, so nothing was done. "
            "`/cribbage-club players` shows them as they are now."
        )
    return profile


async def _named(interaction: Interaction, button: ButtonId) -> tuple[int, int]:
    """The server's id, and that of the player whom a button is about."""
    return server_of(interaction), (await _profile(interaction, button)).player.id


async def _show_player(interaction: Interaction, player_id: int, notice: str = "") -> None:
    """Show a player's page. A `notice` says what has just changed."""
    if notice:
        await reseed(interaction)
    profile = await club_of(interaction).changes.profile(server_of(interaction), player_id)
    await show(interaction, screens.player_screen(profile, notice))


def _members(interaction: Interaction, field: str) -> list[Person]:
    picked = Answers(interaction).people(field)
    if any(user.bot or not isinstance(user, discord.Member) for user in picked):
        raise Refused("Pick people who are in this server. Anyone else can be a guest, by name.")
    return [*map(person, picked)]


async def _list(interaction: Interaction, button: ButtonId) -> None:
    await show(interaction, screens.roster_screen(await _roster(interaction), button.get("page") or 0))


async def _add(interaction: Interaction, _: ButtonId) -> None:
    await reply(interaction).open(screens.add_form())


async def _added(interaction: Interaction, _: ButtonId) -> None:
    typed, members = Answers(interaction).text("names"), _members(interaction, "members")
    if not (typed or members):
        raise Refused("That named nobody. Press **Add players** again, and give one name a line.")
    added = await club_of(interaction).roster.add(server_of(interaction), typed, members)
    await show(interaction, screens.added_screen(added))


async def _pick(interaction: Interaction, button: ButtonId) -> None:
    if roster := await _roster(interaction):
        await reply(interaction).open(screens.pick_form(roster, button.get("page") or 0))
    else:
        await _list(interaction, button)


async def _picked(interaction: Interaction, _: ButtonId) -> None:
    picked = Answers(interaction).text("player")
    await _show_player(interaction, int(picked) if picked.isdecimal() else 0)


async def _rename(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(screens.rename_form(await _profile(interaction, button)))


async def _renamed(interaction: Interaction, button: ButtonId) -> None:
    name = Answers(interaction).text("name")
    player = await club_of(interaction).changes.rename(*await _named(interaction, button), name)
    await _show_player(interaction, player.id, "Renamed. Cards under the old name still find them.")


async def _merge(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(screens.merge_form(await _profile(interaction, button)))


async def _merging(interaction: Interaction, button: ButtonId) -> None:
    club, name = club_of(interaction), Answers(interaction).text("name")
    if (kept := await club.roster.find(server_of(interaction), name)) is None:
        raise Refused(f"Nobody on the roster is called {escape(name)}. Press **Merge** again.")
    merge = await club.changes.check_merge(*await _named(interaction, button), kept.id)
    await show(interaction, screens.merge_question(merge))


async def _chose_card(interaction: Interaction, button: ButtonId) -> None:
    kept_id, asked, swapped = button.get("into") or 0, button.get("asked") or 0, button.get("swap") or 0
    merge = await club_of(interaction).changes.check_merge(*await _named(interaction, button), kept_id)
    if button.get("mark") != merge.mark:
        # Their cards have changed, so the questions start again.
        asked = swapped = 0
    await show(interaction, screens.merge_question(merge, asked, swapped))


async def _merged(interaction: Interaction, button: ButtonId) -> None:
    player = await club_of(interaction).changes.merge(
        *await _named(interaction, button),
        button.get("into") or 0,
        button.get("mark"),
        button.get("swap") or 0,
    )
    await _show_player(interaction, player.id, "Merged. Both names now mean this player.")


async def _unmerge(interaction: Interaction, button: ButtonId) -> None:
    if (profile := await _profile(interaction, button)).merged:
        await reply(interaction).open(screens.unmerge_form(profile))
    else:
        await _show(interaction, button)


async def _unmerged(interaction: Interaction, button: ButtonId) -> None:
    picked = Answers(interaction).text("part")
    if picked not in (str(row.id) for row in (await _profile(interaction, button)).merged):
        raise Refused("That name is no longer a part of this player, so nothing has changed.")
    player, parted = await club_of(interaction).changes.part(server_of(interaction), int(picked))
    await _show_player(interaction, player.id, f"{escape(parted.name)} is a player of their own again.")


async def _show(interaction: Interaction, button: ButtonId) -> None:
    await _show_player(interaction, button.get("player") or 0)


async def _link(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(screens.link_form(await _profile(interaction, button)))


async def _linked(interaction: Interaction, button: ButtonId) -> None:
    if not (members := _members(interaction, "member")):
        raise Refused("That named nobody. Press **Link account** again.")
    linked = await club_of(interaction).changes.link(*await _named(interaction, button), members[0])
    if isinstance(linked, Merge):
        await show(interaction, screens.merge_question(linked))
    else:
        await _show_player(interaction, linked.id, "Linked, with all their cards, games and honours.")


async def _unlink(interaction: Interaction, button: ButtonId) -> None:
    player = await club_of(interaction).changes.unlink(*await _named(interaction, button))
    notice = "Unlinked. The account keeps the events that it entered itself."
    await _show_player(interaction, player.id, notice)


async def _erase(interaction: Interaction, button: ButtonId) -> None:
    await show(interaction, screens.erase_question(await _profile(interaction, button)))


async def _erased(interaction: Interaction, button: ButtonId) -> None:
    await club_of(interaction).changes.erase_guest(*await _named(interaction, button))
    await interaction.client.services.privacy.guest_erased()
    await reseed(interaction)
    await show(interaction, screens.roster_screen(await _roster(interaction)).with_notice("**Erased.**"))


async def setup(bot: CribbageBot) -> None:
    bot.club_admin.add(rights.organiser, players)
    bot.router.add(
        rights.organiser,
        {
            "club-players": _list,
            "club-add": _add,
            "club-added": _added,
            "club-pick": _pick,
            "club-picked": _picked,
            "club-rename": _rename,
            "club-renamed": _renamed,
            "club-merge": _merge,
            "club-merging": _merging,
            "club-merge-ask": _chose_card,
            "club-unmerge": _unmerge,
            "club-unmerged": _unmerged,
            "club-player": _show,
            "club-link": _link,
            "club-linked": _linked,
            "club-unlink": _unlink,
            "club-erase": _erase,
        },
    )
    bot.router.add(
        rights.all_of(rights.organiser, confirmed("/cribbage-club players")),
        {"club-merge-yes": _merged, "club-erase-yes": _erased},
    )
