"""Stepping through a review: a page for each hand, and one for each decision."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from bot.ai import Mistake
from bot.coaching.decisions import caption
from bot.coaching.outline import Outline, ReviewPage, Step
from bot.coaching.reviews import Guest
from bot.coaching.ui import words
from bot.coaching.ui.choosing import picture
from bot.delivery.ids import ButtonId
from bot.delivery.screen import FELT, GOLD, Button, Buttons, Picture, Screen
from bot.pictures import Row, cards_picture
from bot.rules import View
from bot.rules.cards import spell
from bot.rules.events import Claimed, CountEnded, Played, PublicEvent, SaidGo, Shown, Turned
from bot.runtime.text import escape, lines
from bot.tables.model import Table


class Sharing(Enum):
    NOT_HERE = auto()
    OPEN = auto()
    DONE = auto()


@dataclass(frozen=True, slots=True)
class Reader:
    """One seat's review, with a `guest` key if the reader is someone else."""

    table: Table
    review: Outline
    guest: Guest | None = None

    @property
    def name(self) -> str:
        return escape(self.table.seat(self.review.seat).name)

    @property
    def note(self) -> str:
        return f"-# “You” is {self.name}." if self.guest else ""

    def to(self, place: ReviewPage, action: str = "review-step", way: int = 0) -> ButtonId:
        """The id of a button to a page. `way` keeps two buttons to one page distinct, as Discord requires."""
        named = place._asdict() | (self.guest._asdict() if self.guest else {})
        return ButtonId.of(action, game=self.table.id, way=way, **named)


def hand_screen(reader: Reader, deal: int) -> Screen:
    table, review = reader.table, reader.review
    view, whole_game = table.view(review.seat, deal), not caption(table)
    start, end = map(words.whole_percent, review.chances_over(deal))
    kept = tuple(card for card in view.dealt if card not in view.discards)
    alt = f"Your hand: {spell(kept)}." + (f" Starter: {view.starter}." if view.starter else "")
    title = words.hand_title(table, deal) + (f" of {table.game.deal}" if whole_game else "")
    return Screen(
        lines(f"### {title}", reader.note, f"**{words.whose_crib(view).capitalize()}**"),
        Picture(partial(cards_picture, (Row("Your hand", kept, view.starter),)), alt),
        lines([_step_line(step) for step in review.steps if step.place.deal == deal]),
        lines(_points(view), words.plays(view)),
        lines(f"Score: {words.scores(view)}", f"Chance to win: {start}% → **{end}%**") if whole_game else "",
        *_controls(reader, ReviewPage(deal)),
        secret=True,
    )


def decision_screen(reader: Reader, place: ReviewPage, judged: Mistake, sharing: Sharing) -> Screen:
    view, chosen, best = judged.view, spell(judged.chosen.cards), spell(judged.better.cards)
    did = f"You {'played' if view.starter else 'threw'} {chosen}"
    if judged.is_slip:
        verdict = lines(f"❌ {did}.", f"**{best} was better.**")
    elif chosen == best:
        verdict = f"✅ **{did}, the best choice.**"
    else:
        verdict = f"✅ **{did}**, as good as the coach's {best}."
    return Screen(
        lines(f"### {words.hand_title(reader.table, view.deal)}", reader.note, words.position(view)),
        picture(view),
        words.plays(view),
        lines(verdict, judged.reason, words.chances(judged.better, judged.chosen), words.small(judged.board)),
        *_controls(reader, place, sharing if judged.is_slip else Sharing.NOT_HERE),
        secret=True,
        accent=GOLD if judged.is_slip else FELT,
    )


def share_buttons(reader: Reader, place: ReviewPage, sharing: Sharing) -> list[Button]:
    """The Share button, or none where the page cannot be shared."""
    done = sharing is Sharing.DONE
    share = Button("Shared" if done else "Share", reader.to(place, "review-share"), disabled=done)
    return [] if sharing is Sharing.NOT_HERE else [share]


def _controls(reader: Reader, here: ReviewPage, sharing: Sharing = Sharing.NOT_HERE) -> list[Buttons]:
    """The buttons for stepping. The first row always has three, so that nothing moves under the thumb."""
    review = reader.review
    by_decision = {
        "Back": review.before(here),
        "Next": review.after(here),
        "Next slip": review.after(here, slip=True),
    }
    earlier, later = here.deal - (not here.held), here.deal + 1
    by_hand = {
        "‹ This hand" if here.held else f"‹ Hand {earlier}": ReviewPage(earlier) if earlier else None,
        f"Hand {later} ›": ReviewPage(later) if later <= reader.table.game.deal else None,
    }
    first = (
        Button(label, reader.to(place or here, way=way), disabled=place is None)
        for way, (label, place) in enumerate(by_decision.items(), 1)
    )
    second = (Button(label, reader.to(place)) for label, place in by_hand.items() if place is not None)
    third = (Button("Summary", reader.to(ReviewPage())), *share_buttons(reader, here, sharing))
    return [Buttons(*first), Buttons(*second), Buttons(*third)]


def _step_line(step: Step) -> str:
    did = f"{'Threw' if step.discard else 'Played'} {spell(step.chosen.cards)}"
    return f"❌ {did} · better: {spell(step.better.cards)}" if step.is_slip else f"✅ {did}"


def _points(view: View) -> list[str]:
    """What each side scored in the hand, the reader's first."""
    rules, said = view.rules, []
    for side in words.sides(view):
        parts = Counter({"pegging": 0})
        for event in view.log:
            if isinstance(event, SaidGo) or rules.side_of(event.seat) != side:
                continue
            if event.points or isinstance(event, Shown):
                parts[_part(event)] += event.points
        working = ", ".join(f"{part} {points}" for part, points in parts.items())
        said.append(f"{words.side_name(view, side)}: **{parts.total()}** ({working})")
    return ["-# Points scored", *said] if view.starter else []


def _part(event: PublicEvent) -> str:
    if isinstance(event, Played | CountEnded):
        return "pegging"
    if isinstance(event, Shown | Claimed):
        return "crib" if event.crib else "hand"
    return "heels" if isinstance(event, Turned) else "muggins"
