"""What someone who is searching is shown: their panel, and the messages in their DM."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import GOLD, GREY, Block, Button, Buttons, Screen
from bot.finding.search import SEARCH_SECONDS, Outcome, Search
from bot.finding.searching import Queue
from bot.runtime.limits import TABLES_PER_PERSON
from bot.runtime.text import duration, lines, moment
from bot.tables.model import Table
from bot.tables.setup import Pace
from bot.tables.ui import words
from bot.tables.ui.strangers import find_button

OPEN_CLUB_BUTTON = Button("Open club", ButtonId("open-club"))

_ENDINGS = {
    Outcome.PAIRED: "That search has found its opponent. `/cribbage games` has the game.",
    Outcome.STOPPED: "You have stopped looking for a {pace} game.",
    Outcome.EXPIRED: "Nobody came for a {pace} game in {length}, so I have stopped looking.",
    Outcome.MISSED: "I found someone, but **Play** was not pressed in time. There is no penalty.",
    Outcome.UNREACHABLE: "Discord refused my DM to you, so I have stopped looking. Allow DMs from me first.",
    Outcome.PLAYING: "You began a live game with someone, so I have stopped looking for another.",
    Outcome.HOLIDAY: "You are on holiday, so I have stopped looking for a relaxed game.",
    Outcome.FULL: f"You are at {TABLES_PER_PERSON} tables, which is the most, so I have stopped looking.",
    Outcome.RESTORED: "I was restored from a backup, so that search has ended.",
}
# What is said of the pace that someone has not tried, and its button.
_OTHER_PACE = {
    Pace.RELAXED: ("A search for a day-a-turn game lasts a week.", "Try a day a turn too"),
    Pace.LIVE: ("A live game is played in one sitting.", "Try live too"),
}


def waiting_screen(standing: Sequence[Search], queues: Mapping[Pace, Queue], news: str = "") -> Screen:
    """Each of a person's searches with its own buttons, and the pace that they have not tried."""
    blocks: list[Block] = [news]
    for search in standing:
        stop = _stop(search.id, f": {search.pace}" if len(standing) > 1 else "")
        blocks += _held(search, stop) if search.held_for else _waiting(search, queues[search.pace], stop)
    if any(search.held_for for search in standing):
        return Screen(*blocks, secret=True)
    for pace in {*Pace} - {search.pace for search in standing}:
        said, label = _OTHER_PACE[pace]
        blocks += [
            f"-# {said} {_looking(queues[pace].others)} for one.",
            Buttons(Button(label, find_button(pace).id)),
        ]
    computer = Button("Play the computer", ButtonId("find-computer"))
    return Screen(*blocks, *button_rows([computer, OPEN_CLUB_BUTTON]), secret=True)


def paired_screen(table: Table, user_id: int) -> Screen:
    seat = table.seat_of(user_id) or 0
    return Screen(
        f"### You are playing {words.opponents(table, seat)}\nYour cards come in my DM to you.",
        f"-# {words.link(table)} · {table.setup.pace}",
        Buttons(words.my_cards(table)),
        accent=GOLD,
        secret=True,
    )


def ending_words(search: Search | None) -> str:
    if search is None or search.outcome is None:
        return ""
    return _ENDINGS[search.outcome].format(pace=search.pace, length=duration(SEARCH_SECONDS[search.pace]))


def ended_screen(search: Search | None) -> Screen:
    """The panel for a search that has ended. `search` is None if it is no longer stored."""
    pace = search.pace if search else Pace.LIVE
    buttons = [find_button(pace)]
    if search and search.outcome is Outcome.EXPIRED and pace is Pace.LIVE:
        buttons.append(Button("Try a day a turn", find_button(Pace.RELAXED).id))
    said = ending_words(search) or "You are not looking for a game."
    return Screen(said, *button_rows([*buttons, OPEN_CLUB_BUTTON]), accent=GREY)


def note_screen(search_id: int, pace: Pace) -> Screen:
    """The DM that says a search is on. It stays for as long as the search stands."""
    said = f"I am looking for a **{pace}** opponent for you. The game will come here."
    return Screen(said, Buttons(_stop(search_id)), silent=True)


def question_screen(search: Search) -> Screen:
    return Screen(
        *_held(search, _stop(search.id)), alert="I have found you a cribbage opponent. Are you there?"
    )


def _waiting(search: Search, queue: Queue, stop: Button) -> list[Block]:
    meanwhile = (
        "Meanwhile you can play the computer." if search.pace is Pace.LIVE else "You can close Discord."
    )
    others_first = "Anyone with whom you have a game, or have just left one, waits for someone new first."
    return [
        lines(
            f"### Looking for a {search.pace} game",
            f"I will DM you when I find someone, and stop {moment(search.ends_at)}. {meanwhile}",
            f"-# {_looking(queue.others)}. {_recent(queue)}",
            f"-# {others_first}" if queue.others else "",
        ),
        Buttons(stop),
    ]


def _held(search: Search, stop: Button) -> list[Block]:
    until = search.held_until or 0
    if search.ready:
        said = f"I am asking if they are still there. With no answer {moment(until)}, I will keep looking."
        return [f"### I have found someone\n{said}", Buttons(stop)]
    play = Button("Play", ButtonId.of("find-play", search=search.id, until=int(until)), ButtonStyle.success)
    said = f"Press **Play** to start a rated live game. The offer ends {moment(until)}."
    return [said, Buttons(play, stop)]


def _stop(search_id: int, which: str = "") -> Button:
    return Button(f"Stop looking{which}", ButtonId.of("find-stop", search=search_id))


def _looking(others: int) -> str:
    if others < 2:
        return "One other person is looking" if others else "Nobody else is looking"
    return f"{others:,} others are looking"


def _recent(queue: Queue) -> str:
    if not queue.recent:
        return "There are no recent waits to go by."
    found = f"{queue.filled} of the last {queue.recent} who waited found someone"
    return f"{found}, typically in {duration(max(queue.median_seconds, 1))}." if queue.filled else f"{found}."
