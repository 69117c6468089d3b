"""Setting a reminder by taps, and seeing what arrives."""

from tests.daily.flows.playing import in_dm
from tests.harness.club import text


async def ask(club, person, hour=19, zone="UTC", panel=None, label="Remind me", town=""):
    """The answer to the form. By default it is reached from the home screen, in the bot's DM."""
    if panel is None:
        panel = await in_dm(person, "help")
        await club.press(person, panel, "Daily")
    actor = person.user if panel.channel_id == person.user.dm_channel.id else person
    values = {"hour": [str(hour)]} | ({"zone": [zone]} if zone else {}) | ({"town": town} if town else {})
    return await actor.submit_modal(await club.press(person, panel, label), values)


def reminders(club, person):
    return [message for message in club.dms(person) if "daily is ready" in text(message)]
