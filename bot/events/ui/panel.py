"""What one person sees of an event, in private: their scorecard, the standings, and their choices."""

from math import ceil

from discord import ButtonStyle

from bot.delivery.height import PRIVATE_ROOM
from bot.delivery.screen import Button, Buttons, Screen
from bot.events import entry
from bot.events.kinds import format_of
from bot.events.model import Entrant, Event, EventKind, Fixture, Stage
from bot.events.ui import post, words
from bot.events.ui.kinds import layout_of
from bot.events.ui.layout import fitted
from bot.events.ui.words import Scene, button
from bot.runtime.text import MAX_NAME, duration, lines

_CHOICES = 8
_CORRECTIONS_A_PAGE = 8


def panel_screen(scene: Scene, user_id: int) -> Screen:
    event, layout = scene.event, layout_of(scene.event)
    own = event.entrant_of(user_id)
    if event.stage in (Stage.ENTRY, Stage.CANCELLED):
        return post.post_screen(scene)
    if own is None:
        return standings_screen(scene, 0, None)
    side = event.side_of(own)
    games, totals = layout.card(event, side), layout.totals(event, side)
    standings = button(event, "Standings", "page", arg=layout.page_of(event, side))
    below = (
        lines(f"**You: {layout.standing(event, side)}**", f"-# {totals}" if totals else "", games),
        status(scene, own),
        Buttons(*game_buttons(scene, own)),
        Buttons(standings, *_presence_buttons(event, own)),
    )
    heading = f"-# {words.title(event)}"
    return fitted(lambda rows: Screen(heading, *layout.around(scene, side, rows), *below), PRIVATE_ROOM)


def standings_screen(scene: Scene, number: int, own: Entrant | None) -> Screen:
    event, layout = scene.event, layout_of(scene.event)
    pages = layout.pages(event)
    number = min(number, pages - 1)
    others = [words.scorecard(event)] if own else []
    others += [button(event, "Corrections", "corrections")] if event.corrections else []
    return Screen(
        f"-# {words.title(event)}" + (f" · page {number + 1} of {pages}" if pages > 1 else ""),
        *layout.page(scene, number),
        Buttons(*_turning(event, "page", number, pages)),
        Buttons(*others),
    )


def corrections_screen(event: Event, number: int) -> Screen:
    pages = max(1, ceil(len(event.corrections) / _CORRECTIONS_A_PAGE))
    number = min(number, pages - 1)
    shown = event.corrections[::-1][number * _CORRECTIONS_A_PAGE :][:_CORRECTIONS_A_PAGE]
    return Screen(
        "### Entered by hand, newest first",
        lines([f"- {words.correction(event, made)}" for made in shown]),
        Buttons(*_turning(event, "corrections", number, pages), words.scorecard(event)),
    )


def status(scene: Scene, own: Entrant) -> str:
    """What the event wants of someone now."""
    event, side = scene.event, scene.event.side_of(own)
    if not event.open:
        return ""
    if fixture := event.current(own):
        after = " You leave after it." if own.withdrawn else " Your break follows it." if own.on_break else ""
        return lines(
            f"**Now:** {matchup(event, fixture, side)}{after}", _real_board_news(scene, fixture, side)
        )
    if own.withdrawn or not format_of(event).has_games_left(event, side):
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
        return (
            [words.my_cards(event)]
            if dealing and format_of(event).has_games_left(event, event.side_of(own))
            else []
        )
    if not event.plan.real_boards:
        return [words.my_cards(event)]
    side, report = event.side_of(own), scene.reports.get(fixture.number)
    if report and words.reporting_side(event, report) != side:
        return [
            button(event, "Confirm", "confirm", ButtonStyle.success, report.id),
            button(event, "That's wrong", "dispute", ButtonStyle.danger, report.id),
        ]
    reporting = button(event, "Report", "report", ButtonStyle.primary)
    if fixture.absent is not None and fixture.sides[fixture.absent] == side:
        return [button(event, "I'm here", "here", ButtonStyle.success), reporting]
    guest = any(one.guest for one in event.seated(fixture))
    if guest:
        return []
    return [reporting] if fixture.absent is not None else [reporting, button(event, "No-show", "absent")]


def partner_screen(event: Event, own: Entrant) -> Screen:
    if own.partner:
        return Screen(f"You are in: **{words.side_name(event, event.side_of(own), 32)}**.")
    others = [one for one in entry.alone(event) if one.number != own.number][-_CHOICES:]
    choices = [button(event, words.cut(one.name), "partner", arg=one.number) for one in others]
    ask = (
        "Pick your partner, or wait to be picked." if others else "Your partner can pick you when they join."
    )
    return Screen(f"You are in. {ask}", *(Buttons(*choices[at : at + 2]) for at in range(0, len(choices), 2)))


def leave_question(event: Event) -> Screen:
    """For a departure that costs something."""
    stay = button(event, "Stay", "card")
    if event.plan.kind is EventKind.KNOCKOUT:
        give_up = button(event, "Give up", "leave-now", ButtonStyle.danger)
        return Screen(
            "### Leave the knockout?\nYour opponent goes through. You cannot come back.",
            Buttons(give_up, stay),
        )
    return Screen(
        "### Leave the night?\nYou are in a game. You can finish it first, or forfeit it.",
        Buttons(button(event, "Leave after this game", "leave-later", ButtonStyle.primary)),
        Buttons(button(event, "Forfeit and leave", "leave-now", ButtonStyle.danger), stay),
    )


def watch_screen(scene: Scene, number: int) -> Screen:
    event, games = scene.event, sorted(scene.tables)
    pages = max(1, ceil(len(games) / _CHOICES))
    number = min(number, pages - 1)
    rows = [
        Buttons(
            button(
                event,
                " v ".join(
                    words.plain_side(event, side, 6 if event.in_pairs else 12)
                    for side in event.fixture(game).sides
                ),
                "table",
                arg=game,
            )
        )
        for game in games[number * _CHOICES :][:_CHOICES]
    ]
    ask = "### Watch a table" if games else "No game is being played just now. Try again in a moment."
    return Screen(ask, *rows, Buttons(*_turning(event, "watch", number, pages)))


def boards_screen(event: Event, number: int) -> Screen:
    """Guests come first, because nothing else tells them whom they play."""
    games = sorted(event.under_way, key=lambda game: not any(one.guest for one in event.seated(game)))
    pages = max(1, ceil(len(games) / _CHOICES))
    number = min(number, pages - 1)
    rows = [
        f"`{game.number}` "
        + " v ".join(
            words.side_name(event, side) + " (deals)" * (at == game.dealer)
            for at, side in enumerate(game.sides)
        )
        for game in games[number * _CHOICES :][:_CHOICES]
    ]
    return Screen(
        lines("### At the boards", rows or "Nobody just now."),
        Buttons(*_turning(event, "boards", number, pages)),
    )


def break_notice(scene: Scene, own: Entrant) -> Screen:
    event = scene.event
    length = duration(entry.break_seconds(event))
    text = (
        f"After this game you have a break of up to {length}." if event.current(own) else status(scene, own)
    )
    return Screen(text, Buttons(_back(event, own)))


def _back(event: Event, own: Entrant) -> Button:
    return button(event, "No break" if event.current(own) else "I'm back", "back", ButtonStyle.success)


def _presence_buttons(event: Event, own: Entrant) -> list[Button]:
    form = format_of(event)
    if not (event.open and form.together and form.has_games_left(event, event.side_of(own))):
        return []
    if own.withdrawn:
        return (
            [button(event, "Join", "join", ButtonStyle.success)] if event.plan.kind is EventKind.NIGHT else []
        )
    resting = [button(event, "Break", "break")] if own.breaks_taken < entry.MOST_BREAKS else []
    return [*([_back(event, own)] if own.on_break else resting), button(event, "Leave", "leave")]


def _turning(event: Event, action: str, number: int, pages: int) -> list[Button]:
    steps = (("Previous", number - 1), ("Next", number + 1))
    return [button(event, label, action, arg=page) for label, page in steps if 0 <= page < pages]


def _real_board_news(scene: Scene, fixture: Fixture, side: int) -> str:
    event = scene.event
    if not event.plan.real_boards:
        return ""
    if fixture.absent is not None:
        missing = words.side_name(event, fixture.sides[fixture.absent])
        return f"{missing} is said not to have come, and forfeits unless they answer."
    if report := scene.reports.get(fixture.number):
        return words.reported(event, report, side)
    return board_advice(event, fixture, side)


def board_advice(event: Event, fixture: Fixture, side: int) -> str:
    if fixture.dealer is None:
        crib = "Cut for the first crib."
    else:
        crib = f"{'You have' if fixture.sides[fixture.dealer] == side else 'They have'} the first crib."
    guest = any(one.guest for one in event.seated(fixture))
    scores = "Give the organiser your scores." if guest else "Afterwards, one of you presses **Report**."
    return f"{crib} {scores}"
