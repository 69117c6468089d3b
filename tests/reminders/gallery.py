from tests.daily.flows.playing import DAY, in_dm, throw_in_dm
from tests.reminders.asking import ask, reminders
from tests.screens.collecting import show


async def test_reminder(club):
    lou = club.loner()
    await throw_in_dm(club, lou)
    await club.env.advance_time(DAY)
    result = await throw_in_dm(club, lou)
    show("form", await club.press(lou, result, "Remind me"))
    show("which town", await ask(club, lou, 19, None, result, town="Springfield"))
    show("set", await ask(club, lou, 19, "Europe/London", result))
    show("settings", await in_dm(lou, "settings"))
    await club.env.advance_time(9 * DAY)
    show("reminder", reminders(club, lou)[0])
    show("the last", reminders(club, lou)[-1])
    show("stopped", await club.press(lou, reminders(club, lou)[-1], "Stop reminders"))
