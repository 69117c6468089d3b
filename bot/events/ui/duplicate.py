"""A duplicate's screens. Until it closes they show who has played, and nothing of any hand."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.delivery.paging import page_of
from bot.delivery.screen import Block, Button, Buttons
from bot.events.formats import duplicate
from bot.events.formats.duplicate import DuplicateTotal
from bot.events.model import COMPUTER, Entrant, Event, Fixture, Stage
from bot.events.ui import words
from bot.events.ui.layout import EventLayout
from bot.events.ui.words import Scene, button
from bot.rules.cards import from_codes, spell
from bot.runtime.text import lines, ordinal, plural
from bot.tables.ui.words import seal

_PAGE_ROWS = 12
_HAND_ROWS = 5


class DuplicateLayout(EventLayout):
    def length(self, event: Event) -> str:
        return f"{plural(event.plan.games, 'hand')} against the expert"

    def how_to_enter(self, event: Event) -> str:
        return "Everyone gets the same cards. You have a week to play them, once."

    def entry(self, event: Event) -> list[Block]:
        return [Buttons(button(event, "Play", "play", ButtonStyle.success)._replace(disabled=True))]

    def buttons(self, scene: Scene) -> list[Buttons]:
        play = button(scene.event, "Play", "play", ButtonStyle.success)
        return [Buttons(play, words.scorecard(scene.event))]

    def pages(self, event: Event) -> int:
        return 1 if event.open else _total_pages(event) + len(_hand_pages(event))

    def page(self, scene: Scene, number: int) -> list[Block]:
        event = scene.event
        if event.open:
            return self.summary(scene, _PAGE_ROWS)
        if number < (first_hand := _total_pages(event)):
            rows = page_of(duplicate.totals(event), number, _PAGE_ROWS).items
            return [lines(_rows(event, rows), _key(event), "-# **Next** goes through the hands.")]
        return _hand(event, *_hand_pages(event)[number - first_hand])

    def summary(self, scene: Scene, room: int) -> list[Block]:
        event = scene.event
        if not event.open:
            return [lines(_rows(event, duplicate.totals(event)[:room]), _key(event))]
        assert event.closes_on is not None
        hands = duplicate.hands_played(event)
        done = [entrant for entrant in event.entrants if hands.get(entrant.number) == event.plan.games]
        begun = [entrant for entrant in event.present if entrant not in done]
        return [
            lines(
                "Everyone plays the same cards from the same seat, in private. You get one attempt.",
                f"It closes {scene.when(event.closes_on)}, and then all is shown.",
            ),
            lines(
                f"**Finished:** {words.people(event, done, 12)}" if done else "",
                f"**Playing:** {words.people(event, begun, 6)}" if begun else "",
            ),
            seal(event.seed, "The deals' seal"),
        ]

    def around(self, scene: Scene, side: int, room: int) -> list[Block]:
        rows = [] if scene.event.open else duplicate.totals(scene.event)[: min(room, 5)]
        return [lines(_rows(scene.event, rows))]

    def page_of(self, event: Event, side: int) -> int:
        return 0

    def podium(self, event: Event) -> list[Block]:
        top = [row for row in duplicate.totals(event) if row.place in words.MEDALS][:5]
        places = [
            f"{words.MEDALS[row.place or 0]} **{words.side_name(event, row.entrant, 16)}** {row.result:+.1f}"
            for row in top
        ]
        hands = button(event, "Hand by hand", "page", ButtonStyle.primary, _total_pages(event))
        return [lines(places, _key(event)) if places else "Nobody played every hand.", Buttons(hands)]

    def standing(self, event: Event, side: int) -> str:
        rows = duplicate.totals(event)
        own = next((row for row in rows if row.entrant == side), None)
        if event.open or own is None or own.place is None:
            return f"{own.hands if own else 0} of {plural(event.plan.games, 'hand')} played"
        placed = sum(bool(row.place) for row in rows)
        return f"{ordinal(own.place)} of {placed}, with {own.result:+.1f} points"

    def card(self, event: Event, side: int) -> list[str]:
        said = []
        for hand, results in sorted(duplicate.played(event).items()):
            for own in (fixture for fixture in results if fixture.first == side):
                worth = "" if event.open else f" · {duplicate.against_field(own, results):+.1f} points"
                said.append(f"Hand {hand}: {_made(own)}{worth}")
        return said

    def idle(self, scene: Scene, own: Entrant) -> str:
        return "Your attempt is over. The results come when it closes."


def _key(event: Event) -> str:
    by_people = {duplicate.by_people(results) for results in duplicate.played(event).values()}
    against = "the players' average" if True in by_people else "what the expert made from your seat"
    few = f" (or the expert's, where fewer than {duplicate.FIELD} played)" if len(by_people) > 1 else ""
    return f"-# Your points less your opponent's, against {against}{few}."


def _total_pages(event: Event) -> int:
    return page_of(duplicate.totals(event), 0, _PAGE_ROWS).pages


def _hand_pages(event: Event) -> list[tuple[int, int]]:
    """The hand and the first row of each page that follows the totals."""
    assert event.stage is not Stage.RUNNING
    return [
        (hand, start)
        for hand, results in sorted(duplicate.played(event).items())
        for start in range(0, len(duplicate.of_entrants(results)), _HAND_ROWS)
    ]


def _rows(event: Event, rows: Sequence[DuplicateTotal]) -> list[str]:
    return [
        f"`{row.place or '–'}` **{words.side_name(event, row.entrant)}** {row.result:+.1f}"
        + ("" if row.place else f" · {plural(row.hands, 'hand')}")
        for row in rows
    ]


def _made(fixture: Fixture) -> str:
    assert fixture.score is not None
    return words.scoreline(fixture.score)


def _hand(event: Event, hand: int, start: int) -> list[Block]:
    deal, results = duplicate.deal_of(event.seed, hand), duplicate.played(event)[hand]
    people = sorted(duplicate.of_entrants(results), key=duplicate.margin, reverse=True)
    expert = [fixture for fixture in results if fixture.first == COMPUTER]

    def row(fixture: Fixture) -> str:
        computer = fixture.first == COMPUTER
        name = "🤖 Expert" if computer else words.side_name(event, fixture.first, 10)
        result = "" if computer else f" · **{duplicate.against_field(fixture, results):+.1f}**"
        thrown, pegged = spell(from_codes(fixture.duplicate.thrown)), fixture.duplicate.pegged
        pegging = f" · pegged {pegged[0]}–{pegged[1]}" if pegged else ""
        return f"**{name}** {thrown}{result}\n-# made {_made(fixture)}{pegging}"

    par, who = duplicate.field_of(results), "players on average" if duplicate.by_people(results) else "expert"
    crib = "your crib" if duplicate.dealer_of(hand) == 0 else "their crib"
    heading = f"**Hand {hand} of {event.plan.games}**, {crib}"
    review = words.action_id(event, "review", hand=hand)
    return [
        lines(heading, spell(sorted(deal.hands[0])), f"Starter: {deal.starter}"),
        lines(map(row, [*expert, *people[start:][:_HAND_ROWS]])),
        lines(
            f"-# The {who} ended {abs(round(par, 1)):g} points {'behind' if par < 0 else 'ahead'}.",
            "-# After each throw is how many points better or worse that player did.",
        ),
        Buttons(Button(f"Review hand {hand}", review, ButtonStyle.primary)),
    ]
