"""A shared slip: the position as a question for the channel, and the coach's word to each who answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ai import Mistake
from bot.coaching.decisions import Decision
from bot.coaching.ui import words
from bot.coaching.ui.choosing import card_buttons, known, picture, prompt, verdict
from bot.delivery.ids import ButtonId
from bot.delivery.screen import FELT, GOLD, Screen
from bot.rules import Cards, View
from bot.rules.cards import spell
from bot.runtime.text import escape, lines
from bot.tables.model import Table


@dataclass(frozen=True, slots=True)
class SharedSlip:
    """`view` is what its player saw, and `chosen` what they did. `key` opens this decision and no other."""

    table: Table
    decision: Decision
    key: int
    view: View
    chosen: Cards

    @property
    def name(self) -> str:
        return escape(self.table.seat(self.decision.seat).name)


def question_screen(slip: SharedSlip, picked: Sequence[int] = (), *, private: bool = False) -> Screen:
    """A slip as a question. The public copy never changes, so a second pick is made in private."""
    view, (game_id, seat, deal, held) = slip.view, slip.decision

    def id_for(place: int) -> ButtonId:
        """A card's button id. It carries the picks that pressing it would leave, a bit for each place."""
        picks = sum(1 << picked_place for picked_place in picked) ^ (1 << place)
        return ButtonId.of(
            "slip-answer", game=game_id, deal=deal, seat=seat, held=held, key=slip.key, picks=picks
        )

    return Screen(
        _heading(slip),
        picture(view),
        lines(
            known(view),
            prompt(view, picked),
            "" if private else "-# Only you see your answer, and the coach's.",
        ),
        *card_buttons(view, picked, id_for),
        secret=private,
    )


def answer_screen(slip: SharedSlip, judged: Mistake) -> Screen:
    did = "played" if slip.view.starter else "threw"
    return Screen(
        _heading(slip),
        picture(slip.view),
        verdict(judged),
        f"In the game, {slip.name} {did} {spell(slip.chosen)}.",
        secret=True,
        accent=GOLD if judged.is_slip else FELT,
    )


def _heading(slip: SharedSlip) -> str:
    return lines(
        f"### What would you {'play' if slip.view.starter else 'throw'}?",
        f"-# {words.hand_title(slip.table, slip.decision.deal)}, from {slip.name}'s seat",
        words.position(slip.view),
    )
