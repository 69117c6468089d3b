"""Wording and buttons that the drills, the progress page and the review share."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.ai import Option
from bot.ai.simple import is_ours
from bot.coaching.decisions import caption
from bot.coaching.model import Drill, DrillKind
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons
from bot.rules import Cards, Rules, View
from bot.rules.cards import spell
from bot.rules.events import CountEnded, Played, SaidGo
from bot.runtime.text import lines, listed
from bot.tables.model import Table
from bot.tables.setup import Setup
from bot.tables.ui.words import describe

KINDS = tuple(DrillKind)
SKUNK_VERBS = {"skunk": "skunk them", "escape": "escape the skunk"}
_NOTICEABLE = 0.01  # a difference in the chance of a skunk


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


def whose_crib(view: View) -> str:
    if view.dealer == view.seat:
        return "your crib"
    return "your partner's crib" if is_ours(view, view.dealer) else "their crib"


def scores(view: View) -> str:
    own, *others = (str(view.scores[side]) for side in sides(view))
    return f"you {own}, them {listed(others)}"


def sides(view: View) -> list[int]:
    """The seat's own side, and then the others from its left."""
    seat = view.seat or 0
    return [*dict.fromkeys(map(view.rules.side_of, (seat, *view.rules.round_from(seat))))]


def game(view: View) -> str:
    rules = view.rules
    terms = [describe(Setup(_plain(rules)))]
    if rules.definition.side_targets:
        terms.append(f"your target is {rules.target_of(rules.side_of(view.seat or 0))}")
    if rules.game_points:
        terms.append("for game points")
    return " · ".join(terms)


def position(view: View) -> str:
    """Whose crib and the scores, with no names, and with the format unless it is the usual one."""
    return lines(
        f"**{whose_crib(view).capitalize()}** · {scores(view)}",
        "**Lowball: points are bad.**" if view.rules.definition.first_out_loses else "",
        f"-# {game(view)}" if _plain(view.rules) != Rules() else "",
    )


def plays(view: View, spelled: Callable[[Cards], str] = spell) -> str:
    """Every card and go of the play so far, with a stroke where a count ended and a card is to follow."""
    said = ""
    for event in view.log:
        if isinstance(event, Played | SaidGo):
            what = spelled((event.card,)) if isinstance(event, Played) else "go"
            said += f"{'' if said[-1:] in '/' else ','} {_seat_name(view, event.seat)} {what}"
        elif isinstance(event, CountEnded) and not event.last:
            said += " /"
    return f"-# Played:{said}" if said else ""


def side_name(view: View, side: int) -> str:
    if side == view.rules.side_of(view.seat or 0):
        return "You"
    return "Them" if view.rules.sides == 2 else _seat_name(view, side).capitalize()


def hand_title(table: Table, deal: int) -> str:
    return caption(table) or f"Game {table.id}, hand {deal}"


def whole_percent(chance: float) -> int:
    """A chance as a whole percent, which is 0 or 100 only if it is certain.

    >>> whole_percent(0.999), whole_percent(1)
    (99, 100)
    """
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def chance_of(option: Option) -> str:
    """An option's chance of winning, as text. Only a proven win reads as 100%."""
    if option.certain:
        return "100%"
    return ">99.9%" if option.chance > 0.999 else "<0.1%" if option.chance < 0.001 else f"{option.chance:.1%}"


def skunk_chances(options: Sequence[Option]) -> tuple[str, list[str]]:
    """What else is at stake between these choices, `skunk` or `escape`, and each one's chance of it.

    Both are empty if the choices are alike in that.
    """
    by_aim = {
        "skunk": [option.skunk for option in options],
        "escape": [1 - option.skunked for option in options],
    }
    aim, chances = max(by_aim.items(), key=lambda item: max(item[1]) - min(item[1]))
    percents = [f"{whole_percent(chance)}%" for chance in chances]
    return (aim, percents) if max(chances) - min(chances) >= _NOTICEABLE else ("", [])


def chances(better: Option, chosen: Option) -> str:
    if set(better.cards) == set(chosen.cards):
        return f"-# You win {chance_of(better)} of games from there."
    wins = f"-# You win {chance_of(better)} of games after {spell(better.cards)}"
    wins += f", and {chance_of(chosen)} after {spell(chosen.cards)}."
    aim, percents = skunk_chances([better, chosen])
    return f"{wins} You {SKUNK_VERBS[aim]} in {percents[0]} and {percents[1]}." if aim else wins


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def _seat_name(view: View, seat: int) -> str:
    if is_ours(view, seat):
        return "you" if seat == view.seat else "partner"
    others = view.rules.round_from(view.seat or 0)[:-1]
    return {others[0]: "left", others[-1]: "right"}.get(seat, "opposite") if len(others) > 1 else "them"


def _plain(rules: Rules) -> Rules:
    """The rules without the options that make no difference to a choice."""
    return Rules(rules.players, rules.partners, rules.target, rules.variant, game_points=rules.game_points)
