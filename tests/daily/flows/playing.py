"""Playing Cribbage Square from its panel alone, and moving a club through its days."""

import re
from datetime import UTC, datetime

from simcord.components import walk_components

from bot.coaching.puzzles import Puzzle
from bot.rules import parse_cards
from tests.harness.club import CARD, cards_offered, text

HOUR, DAY = 3600, 86400


def cells(panel):
    """The sixteen buttons, along the rows. None once the game is over."""
    found = [item for item in walk_components(panel.components) if ":square:" in item.get("custom_id", "")]
    return found or None


def cards_named(said):
    """By their symbols, or in words."""
    worded = re.findall(r"(?:\d+|ace|jack|queen|king) of (?:club|diamond|heart|spade)s", said)
    return {parse_cards(card)[0] for card in CARD.findall(said) + worded}


def next_card(panel):
    return parse_cards(re.search(r"## Place (\S+)", text(panel))[1])[0]


def score_on(panel):
    return int(re.search(r"## (\d+) points", text(panel))[1])


async def tap(person, panel, choose=min):
    """Press one of the enabled cells, and return its number."""
    cell = choose([number for number, item in enumerate(cells(panel)) if not item.get("disabled")])
    await person.click(panel, custom_id=cells(panel)[cell]["custom_id"])
    return cell


async def finish(person, panel, choose=min):
    while cells(panel):
        await tap(person, panel, choose)
    return score_on(panel)


async def play_daily(club, person, channel=None, choose=min):
    """The finished panel."""
    panel = (await club.do(person, "daily", channel)).response
    await finish(person, panel, choose)
    # Par is worked out by a job.
    await club.env.advance_time(1)
    return panel


async def todays_puzzle(club):
    """For choosing a right or a wrong throw, which no screen may tell."""
    row = await club.services.db.fetch_one("SELECT puzzle FROM discard_puzzles ORDER BY day_id DESC")
    return Puzzle.loads(row[0])


async def throw(club, person, option=0, channel=None):
    """The daily discard's panel, after the throw that the coach ranks in this place."""
    panel = (await club.do(person, "daily", channel, puzzle="discard")).response
    for label in (*map(str, (await todays_puzzle(club)).options[option].cards), "Confirm"):
        await club.press(person, panel, label)
    return panel


def posts(club, channel=None):
    return [one for one in club.messages(channel) if not one.message.interaction_metadata]


async def set_daily(club, admin, where=None, **options):
    result = await admin.slash(where or club.channel, "cribbage-admin daily", **options)
    await club.env.advance_time(1)
    return result


async def go_to(club, moment):
    """Let time pass until this UTC time, like `2031-03-01 09:00`."""
    target = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    await club.env.advance_time((target - club.env.now()).total_seconds())


async def in_dm(person, command="daily", **options):
    return (await person.user.slash(f"cribbage {command}", **options)).response


async def throw_any(club, person, panel):
    """Finish a daily discard with its first two cards."""
    for label in (*cards_offered(panel)[:2], "Confirm"):
        await club.press(person, panel, label)
    return panel


async def throw_in_dm(club, person):
    return await throw_any(club, person, await in_dm(person, puzzle="discard"))
