"""Whatever a player would not take for granted, said where a game is agreed to and again before it bites."""

from bot.rules import Counting, Phase, Rules, Variant, View
from bot.runtime.text import escape, lines, listed
from bot.tables import seating
from bot.tables.model import Status, Table
from bot.tables.policy import STRANGERS
from bot.tables.setup import Setup
from bot.tables.ui import words
from bot.tables.ui.strangers import clock_terms

_VARIANTS = {
    Variant.FIVE_CARD: "Keep three of five cards. The play ends after one count.",
    Variant.LOWBALL: "Lowball: every point must be taken, and whoever pegs out loses.",
    Variant.CAPTAINS: "The captain plays alone and needs 61. The other two share a score and need 121.",
}
_ONE_CALL = "You have one call. Name more than was missed, and you get nothing."


def of_rules(setup: Setup) -> list[str]:
    """The terms that name no player."""
    terms = [
        _VARIANTS.get(setup.rules.variant, ""),
        "This is the pub game: ordinary pairs, five cards dealt, to 61." if setup.pub_doubles else "",
        _muggins(setup.rules),
    ]
    return list(filter(None, terms))


def of_table(table: Table) -> list[str]:
    setup, terms = table.setup, [*of_rules(table.setup), _head_start(table)]
    if table.status is Status.LOBBY and setup.first_dealer is not None:
        terms.append(f"First crib: {_sitter(table, setup.first_dealer)}.")
    return [f"-# {term}" for term in terms if term]


def offered(table: Table) -> str:
    """All that someone agrees to by taking a seat."""
    return lines(f"{words.describe(table.setup)} · {'rated' if table.rated else 'unrated'}", of_table(table))


def of_rematch(last: Table) -> list[str]:
    first_crib = f"First crib: {_sitter(last, seating.rematch_dealer(last))}."
    terms = [words.describe(last.setup), *of_rules(last.setup), _head_start(last), first_crib]
    return [f"-# {term}" for term in terms if term]


def about_to_matter(table: Table, view: View) -> list[str]:
    """The terms that bear on the move that this view waits for."""
    rules, terms = view.rules, []
    if view.phase in (Phase.SHOW, Phase.CRIB):
        terms = [_muggins(rules)] if view.seat is None or view.to_move else []
    elif view.phase is Phase.MUGGINS:
        terms = [_ONE_CALL] if view.seat is None or view.to_move else []
    elif view.deal <= 1 and view.phase in (Phase.DEAL, Phase.DISCARD):
        clock = clock_terms(table.setup.pace) if table.policy is STRANGERS else ""
        terms = [_VARIANTS.get(rules.variant, ""), _head_start(table), clock]
    elif rules.definition.first_out_loses and view.phase in (Phase.DISCARD, Phase.PLAY):
        terms = ["Lowball: score as little as you can."]
    return [f"-# {term}" for term in terms if term]


def _muggins(rules: Rules) -> str:
    if rules.counting is not Counting.MUGGINS:
        return ""
    over = " Claim too many, and an opponent pegs the excess." if rules.overclaim_penalty else ""
    return f"Muggins: an opponent may take any points that you miss.{over}"


def _head_start(table: Table) -> str:
    setup, rules = table.setup, table.rules
    if not setup.head_start:
        return ""
    sides = [
        f"Pair {'AB'[side]}"
        if rules.partners and table.status is Status.LOBBY
        else " & ".join(_sitter(table, seat) for seat in rules.seats_of(side))
        for side in range(rules.sides)
        if setup.has_head_start(side)
    ]
    return f"Starting on {abs(setup.head_start)}: {listed(sides)}."


def _sitter(table: Table, number: int) -> str:
    seat = table.seats[number]
    return escape(seat.name) if seat else f"Seat {number + 1}"
