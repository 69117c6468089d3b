"""What one person sees of an event, in private: their scorecard, the standings, and their choices."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from discord import ButtonStyle

from bot.delivery.confirming import question
from bot.delivery.height import PRIVATE_ROOM
from bot.delivery.paging import Page, page_of, turning
from bot.delivery.screen import Button, Buttons, Screen
from bot.events import entry
from bot.events.formats.kinds import format_of, has_games_left
from bot.events.model import Entrant, Event, EventKind, Fixture, Stage
from bot.events.ui import consequences, post, words
from bot.events.ui.kinds import layout_of
from bot.events.ui.layout import fitted
from bot.events.ui.words import Scene, button
from bot.runtime.batches import batches
from bot.runtime.text import MAX_NAME, duration, lines

_CHOICES = 8
_CORRECTIONS_A_PAGE = 8


def panel_screen(scene: Scene, user_id: int, notice: str, *, organising: bool) -> Screen:
    event, layout = scene.event, layout_of(scene.event)
    own = event.entrant_of(user_id)
    if event.stage in (Stage.ENTRY, Stage.CANCELLED):
        return post.post_screen(scene).with_notice(notice)
    organise = [words.organise(event)] if organising else []
    if own is None:
        return standings_screen(scene, 0, organise).with_notice(notice)
    side = event.side_of(own)
    games, totals = layout.card(event, side), layout.totals(event, side)
    standings = button(event, "Standings", "page", arg=layout.page_of(event, side))
    below = (
        lines(f"**You: {layout.standing(event, side)}**", f"-# {totals}" if totals else "", games),
        lines(notice, status(scene, own), post.terms(event) if event.open and own.withdrawn else ""),
        Buttons(*consequences.confirming_buttons(event, own)),
        Buttons(*game_buttons(scene, own), *organise),
        Buttons(standings, *_presence_buttons(event, own)),
    )
    heading = f"-# {words.title(event)}"
    return fitted(lambda rows: Screen(heading, *layout.around(scene, side, rows), *below), PRIVATE_ROOM)


def standings_screen(scene: Scene, number: int, others: Sequence[Button]) -> Screen:
    event, layout = scene.event, layout_of(scene.event)
    page = page_of(range(layout.pages(event)), number, 1)
    changes = [button(event, "Corrections", "corrections")] if event.corrections else []
    return Screen(
        f"-# {words.title(event)}" + (f" · page {page.number + 1} of {page.pages}" if page.pages > 1 else ""),
        *layout.page(scene, page.number),
        Buttons(*page_buttons(event, "page", page)),
        Buttons(*others, *changes),
    )


def corrections_screen(event: Event, number: int) -> Screen:
    page = page_of(event.corrections[::-1], number, _CORRECTIONS_A_PAGE)
    return Screen(
        f"-# {words.title(event)}\n### Entered by hand, newest first",
        lines([f"- {words.correction(event, made)}" for made in page.items]),
        Buttons(*page_buttons(event, "corrections", page)),
        Buttons(words.scorecard(event)),
    )


def status(scene: Scene, own: Entrant) -> str:
    """What the event wants of someone now."""
    event, side = scene.event, scene.event.side_of(own)
    if not event.open:
        return ""
    if fixture := event.current(own):
        after = " You leave after it." if own.withdrawn else " Your break follows it." if own.on_break else ""
        now = f"**Now:** {matchup(event, fixture, side)}{after}"
        return lines(now, _real_board_news(scene, fixture, side))
    if own.withdrawn or not has_games_left(event, own):
        return layout_of(event).idle(scene, own)
    if own.on_break:
        return f"You are on a break, which ends {scene.when(own.free_on)}."
    return "Your next game comes by itself, as soon as it can be dealt."


def matchup(event: Event, fixture: Fixture, side: int) -> str:
    caption = format_of(event).caption(event, fixture, side)
    return f"{caption}, against {words.side_name(event, fixture.opponent_of(side), MAX_NAME)}."


def game_buttons(scene: Scene, own: Entrant) -> list[Button]:
    event, fixture = scene.event, scene.event.current(own)
    if fixture is None:
        dealing = event.open and not (event.plan.real_boards or own.withdrawn or own.on_break)
        return [words.my_cards(event)] if dealing and has_games_left(event, own) else []
    if not event.plan.real_boards:
        return [words.my_cards(event)]
    side, report = event.side_of(own), scene.reports.get(fixture.number)
    if report and words.reporting_side(event, report) != side:
        return [
            button(event, "Confirm", "confirm", ButtonStyle.success, report.id),
            button(event, "That's wrong", "dispute", ButtonStyle.danger, report.id),
        ]
    reporting = button(event, "Report", "report", ButtonStyle.primary, fixture=fixture.number)
    if fixture.report.absent is not None and fixture.sides[fixture.report.absent] == side:
        return [button(event, "I'm here", "here", ButtonStyle.success, fixture=fixture.number), reporting]
    if fixture.report.absent is not None or any(fixture.report.claims) or _has_guest(event, fixture):
        return [reporting]
    return [reporting, button(event, "No-show", "absent", fixture=fixture.number)]


def joined_screen(event: Event, own: Entrant) -> Screen:
    joined = f"**You are in {words.title(event)}.**"
    if not event.in_pairs:
        return Screen(
            lines(f"{joined} {post.when_it_starts(event)} I will tell you of each game.", post.terms(event))
        )
    if own.partner:
        return Screen(f"{joined} Your pair is {words.side_name(event, event.side_of(own), MAX_NAME)}.")
    others = [entrant for entrant in entry.alone(event) if entrant.number != own.number][-_CHOICES:]
    names = words.apart({entrant.number: words.short(event, entrant.name) for entrant in others})
    choices = [button(event, name, "partner", arg=number) for number, name in names.items()]
    ask = (
        "Pick your partner, or wait to be picked." if others else "Your partner can pick you when they join."
    )
    return Screen(f"{joined} {ask}", *(Buttons(*row) for row in batches(choices, 2)))


def leave_question(event: Event, own: Entrant) -> Screen:
    """Ask before a departure that costs something. Between a knockout's games, the button names game 0."""
    heading, game = f"### Leave {words.title(event)}?", event.current(own)
    now = lines(heading, f"You are playing: {matchup(event, game, event.side_of(own))}" if game else "")
    fixture = game.number if game else 0
    if event.plan.kind is EventKind.KNOCKOUT:
        give_up = button(event, "Give up", "leave-now", fixture=fixture)
        return question(now, "You forfeit the match, and your opponent goes through.", yes=give_up, no="Stay")
    later = button(event, "Leave after this game", "leave-later", ButtonStyle.primary, fixture=fixture)
    forfeit = button(event, "Forfeit and leave", "leave-now", fixture=fixture)
    return question(now, "You can finish it first, or forfeit it.", Buttons(later), yes=forfeit, no="Stay")


def watch_screen(scene: Scene, number: int) -> Screen:
    event, page = scene.event, page_of(sorted(scene.tables), number, _CHOICES)
    room = 6 if event.in_pairs else 12
    labels = words.apart({game: words.plain_versus(event, event.fixture(game), room) for game in page.items})
    return Screen(
        f"-# {words.title(event)}",
        "### Watch a table" if labels else "No game is being played just now. Try again in a moment.",
        *(Buttons(button(event, label, "table", arg=game)) for game, label in labels.items()),
        Buttons(*page_buttons(event, "watch", page)),
    )


def boards_screen(event: Event, number: int) -> Screen:
    """Who is playing whom. Guests' games come first, because nothing else tells them."""
    page = page_of(sorted(event.under_way, key=lambda game: not _has_guest(event, game)), number, _CHOICES)
    rows = [f"`{game.number}` {pairing(event, game)}" for game in page.items]
    return Screen(
        lines(f"### At the boards of {words.title(event)}", rows or "Nobody just now."),
        Buttons(*page_buttons(event, "boards", page)),
    )


def pairing(event: Event, game: Fixture) -> str:
    names = [words.side_name(event, side) for side in game.sides]
    if game.dealer is not None:
        names[game.dealer] += " (deals)"
    return " v ".join(names)


def break_notice(scene: Scene, own: Entrant) -> Screen:
    event = scene.event
    length = duration(entry.break_seconds(event))
    text = (
        f"After this game you have a break of up to {length}." if event.current(own) else status(scene, own)
    )
    return Screen(f"-# {words.title(event)}", text, Buttons(_back(event, own)))


def _back(event: Event, own: Entrant) -> Button:
    return button(event, "No break" if event.current(own) else "I'm back", "back", ButtonStyle.success)


def _presence_buttons(event: Event, own: Entrant) -> list[Button]:
    if not (event.open and format_of(event).together and has_games_left(event, own)):
        return []
    if own.withdrawn:
        join = button(event, "Join", "join", ButtonStyle.success)
        return [join] if event.plan.kind is EventKind.NIGHT else []
    resting = [button(event, "Break", "break")] if own.breaks_taken < entry.MOST_BREAKS else []
    return [*([_back(event, own)] if own.on_break else resting), button(event, "Leave", "leave")]


def page_buttons(event: Event, action: str, page: Page[Any]) -> list[Button]:
    return turning(page.number, page.pages, partial(words.action_id, event, action))


def _has_guest(event: Event, fixture: Fixture) -> bool:
    return any(entrant.guest for entrant in event.seated(fixture))


def _real_board_news(scene: Scene, fixture: Fixture, side: int) -> str:
    event = scene.event
    if not event.plan.real_boards:
        return ""
    if fixture.report.absent is not None:
        missing = words.side_name(event, fixture.sides[fixture.report.absent])
        return f"{missing} is said not to have come, and forfeits unless they answer."
    if fixture.for_organiser:
        return f"{words.claims(event, fixture)} It waits for the organiser.".strip()
    if report := scene.reports.get(fixture.number):
        return words.reported(event, report, side)
    return board_advice(event, fixture, side)


def board_advice(event: Event, fixture: Fixture, side: int) -> str:
    if fixture.dealer is None:
        crib = "Cut for the first crib."
    else:
        crib = f"{'You have' if fixture.sides[fixture.dealer] == side else 'They have'} the first crib."
    if _has_guest(event, fixture):
        return f"{crib} Afterwards press **Report**, and the organiser confirms it."
    return f"{crib} Afterwards, one of you presses **Report**."
