"""People who share no server, and what they do in the open club."""

from bot.delivery.ids import button_ids
from tests.harness.club import buttons, text

MINUTE, HOUR, DAY = 60, 3600, 86400


def stranger(club, name, **options):
    """Someone alone in a server of their own."""
    guild = club.env.create_guild(f"{name}'s Hideaway")
    person = club.member(name, guild, **options)
    club.homes[person.id] = guild.create_text_channel("general")
    return person


def home(club, person):
    return club.homes.get(person.id, club.channel)


async def find(club, person, pace="relaxed"):
    """Search, joining the club if asked to. Returns the panel."""
    panel = (await club.do(person, "find", home(club, person), pace=pace)).response
    if "Confirm" in buttons(panel):
        result = await club.press(person, panel, "Confirm")
        refusal = result.followups[-1] if result.followups else result.response
        return refusal if refusal and refusal.id != panel.id else panel
    return panel


async def panel_of(club, person):
    panel = (await club.do(person, "help", home(club, person))).response
    await club.press(person, panel, "Club")
    await club.press(person, panel, "Open club")
    return panel


async def games(club):
    """The names at each of the open club's tables that has begun, oldest first."""
    rows = await club.services.db.fetch(
        """SELECT group_concat(name, ' ') FROM games JOIN seats ON game_id = id
           WHERE guild_id < 0 AND status IN ('playing', 'finished') GROUP BY id ORDER BY id"""
    )
    return [" ".join(sorted(row[0].split())) for row in rows]


async def searching(club, person):
    return [str(search.pace) for search in await club.services.finding.searching.standing(person.id)]


def dm_with(club, person, label):
    """The newest DM that has this button, or None."""
    return next((dm for dm in reversed(club.dms(person)) if label in buttons(dm)), None)


def hand_of(club, person, game_id):
    about = (dm for dm in reversed(club.dms(person)) if text(dm).count("###"))
    return next(dm for dm in about if any(button.game == game_id for button in button_ids(dm.components)))


async def discard(club, person):
    game_id = (await club.table()).id
    for _ in range(2):
        offered = buttons(hand := hand_of(club, person, game_id))
        await club.press(person, hand, next(card for card in offered if ":pick:" in offered[card]))


async def resign(club, person):
    question = (await person.user.slash("cribbage resign")).response
    await club.press(person, question, "Resign")


async def meet(club, first, second, pace="live", *, rated=True):
    """The two are paired, and the second resigns. Returns the first's result."""
    await find(club, first, pace)
    await find(club, second, pace)
    if rated:
        await discard(club, second)
    await resign(club, second)
    return hand_of(club, first, (await club.table()).id)


def refuse_dms(club, person):
    path = f"/channels/{person.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50007, times=None)
