"""Wording and buttons that the drills, the progress page and the review share."""

from discord import ButtonStyle

from bot.ai import Option
from bot.coaching.model import Drill, DrillKind
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons
from bot.rules import Rules, View
from bot.tables.setup import Setup
from bot.tables.ui.words import describe

KINDS = tuple(DrillKind)


def drill_button(label: str, kind: DrillKind, *, new: bool = False, main: bool = False) -> Button:
    """Opens a drill in place of the pressed message, or with `new` below it."""
    style = ButtonStyle.primary if main else ButtonStyle.secondary
    return Button(label, ButtonId("drill-open" if new else "drill-next", deal=KINDS.index(kind)), style)


def answer_id(drill: Drill, action: str, place: int = 0) -> ButtonId:
    return ButtonId(action, drill.token, KINDS.index(drill.kind), place)


def after_answer(drill: Drill) -> tuple[str, Buttons]:
    history = drill.history
    streak = f" · {history.streak} in a row" if history.streak > 1 else ""
    buttons = Buttons(
        drill_button("Next", drill.kind, main=True), Button("Other drills", ButtonId("drill-menu"))
    )
    return f"-# {history.right} right of {history.answers}{streak}", buttons


def _whose_crib(view: View) -> str:
    if view.dealer == view.seat:
        return "your crib"
    ours = view.rules.side_of(view.dealer) == view.rules.side_of(view.seat or 0)
    return "your partner's crib" if ours else "their crib"


def position(view: View) -> str:
    """Whose crib and the scores, with no names, and with the format unless it is the usual one."""
    rules, own = view.rules, view.rules.side_of(view.seat or 0)
    others = " and ".join(str(score) for side, score in enumerate(view.scores) if side != own)
    plain = Rules(rules.players, rules.partners, rules.target, rules.variant)
    said = f"**{_whose_crib(view).capitalize()}** · you {view.scores[own]}, them {others}"
    target = f" · your target is {rules.target_of(own)}" * bool(rules.definition.side_targets)
    said += "\n**Lowball: points are bad.**" * rules.definition.first_out_loses
    return said if plain == Rules() else f"{said}\n-# {describe(Setup(plain))}{target}"


def chance_of(option: Option) -> str:
    """Only a proven win reads as 100%."""
    if option.certain:
        return "100%"
    return ">99.9%" if option.chance > 0.999 else "<0.1%" if option.chance < 0.001 else f"{option.chance:.1%}"
