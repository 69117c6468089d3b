"""The cards in a file or in typed text: which of its tables are read, and what must be asked first."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from bot.club.reading.columns import ColumnChoices, ColumnLayout
from bot.club.reading.files import sheets_of
from bot.club.reading.headings import lacking
from bot.club.reading.rows import CardLine, Unusable
from bot.club.reading.tables import FORMULAS, SheetTable, tables_in
from bot.players import names
from bot.runtime.errors import Refused
from bot.runtime.text import escape

MOST_NAMES = 500


class TableUse(NamedTuple):
    name: str
    cards: int
    hidden: bool
    used: bool


class CardsRead(NamedTuple):
    lines: list[CardLine]
    unusable: list[Unusable]
    absent: int = 0
    # One for each set of headings among the tables that are used. Any with a question come first.
    layouts: tuple[ColumnLayout, ...] = ()
    tables: tuple[TableUse, ...] = ()
    # The tables with names under a card's headings, but no figures: a night to come, or unsaved formulas.
    blank: tuple[str, ...] = ()
    # The tables to ask about, by number: hidden ones, unused ones that may be nights, or two for one date.
    doubtful: tuple[int, ...] = ()


def read_cards(sent: bytes | str, today: date, answers: ColumnChoices, uses: Mapping[int, bool]) -> CardsRead:
    """Read all the cards in a file or text. `uses` has the organiser's choice for each table, by number."""
    sheets = sheets_of(sent)
    tables = [
        table
        for sheet in sheets
        for table in tables_in(sheet, today, answers, f"{escape(sheet.name)}, row" if sheets[1:] else "Row")
    ]
    found = [table for table in tables if table.rows.lines or table.rows.unusable or table.layout.asked]
    if not found:
        how = FORMULAS if sheets and sheets[0].name else "Give one a line, like `Jo Doe 13/6 +44`."
        raise Refused(f"There are no cards in that. {how}")
    # Beside its cards a workbook has rosters and season tables, which have no figures or no dates.
    with_cards = [at for at, table in enumerate(found) if _has_cards(table)]
    likely = [at for at in with_cards if "date" in found[at].layout.taken] or with_cards
    likely = likely or [max(range(len(found)), key=lambda at: len(found[at].layout.taken))]
    used = {at: table for at, table in enumerate(found) if uses.get(at, at in likely)}
    lines: list[CardLine] = []
    unusable = []
    for table in used.values():
        unusable += [row._replace(after=len(lines) + row.after) for row in table.rows.unusable]
        lines += table.rows.lines
    if len({names.key(name) for name in {line.card.name for line in lines}}) > MOST_NAMES:
        raise Refused(f"One import can name {MOST_NAMES} players at most. Send one season at a time.")
    asking_last = sorted(
        (table.layout for table in reversed(used.values())), key=lambda layout: bool(layout.asked)
    )
    hidden = tuple(at for at in used if used[at].hidden and at not in uses)
    unused = {at: table for at, table in enumerate(found) if not (at in used or at in uses or table.hidden)}
    is_read = not any(layout.asked for layout in asking_last)
    return CardsRead(
        lines,
        unusable,
        sum(table.rows.absent for table in used.values()),
        tuple(reversed({layout.key: layout for layout in asking_last}.values())),
        tuple(
            TableUse(table.name, len(table.rows.lines), table.hidden, at in used)
            for at, table in enumerate(found)
        ),
        tuple(table.name for table in tables if _is_blank(table)),
        hidden or (_may_be_nights(unused, lines) if is_read else ()) or _on_one_date(used, uses),
    )


def _is_blank(table: SheetTable) -> bool:
    rows, layout = table.rows, table.layout
    return bool(layout.key and rows.absent and not (rows.lines or rows.unusable or layout.asked))


def _has_cards(table: SheetTable) -> bool:
    return "nights" not in table.layout.taken and bool(
        table.rows.lines or (table.layout.key and table.rows.unusable)
    )


def _may_be_nights(unused: Mapping[int, SheetTable], lines: list[CardLine]) -> tuple[int, ...]:
    """The unused tables to ask about: they lack only a date or one heading, and are not running totals."""
    wins: Counter[str] = Counter()
    for line in lines if unused else ():
        wins[names.key(line.card.name)] += line.card.won

    def may_be_a_night(table: SheetTable) -> bool:
        if not (cards := [line.card for line in table.rows.lines]):
            taken, asked = table.layout.taken, table.layout.asked
            return bool(
                asked
                and asked.among
                and len(lacking(taken)) == 1
                and "date" in taken
                and "nights" not in taken
            )
        known = [card.won >= wins[key] for card in cards if (key := names.key(card.name)) in wins]
        are_totals = all(known) and 2 * len(known) > len(cards)
        return not are_totals and 4 * sum(card.is_possible for card in cards) > 3 * len(cards)

    return tuple(at for at, table in unused.items() if may_be_a_night(table))


def _on_one_date(used: Mapping[int, SheetTable], uses: Mapping[int, bool]) -> tuple[int, ...]:
    """Tables with different cards for one date: halves of a night, or a tournament and its consolation."""
    asked = [table.layout.asked.field for table in used.values() if table.layout.asked]
    if len(used) < 2 or "date" in asked:
        return ()
    cards = {at: {line.card for line in table.rows.lines} for at, table in used.items()}
    whens = {at: {line.when for line in table.rows.lines} for at, table in used.items()}
    # `Oct 21` and `10/21/2025` are one date, as they agree when the month is read first.
    days = {
        at: {(order, day) for when in own for order, day in enumerate(when or ["undated"]) if day}
        for at, own in whens.items()
    }
    for at in (at for at in used if at not in uses and len(whens[at]) == 1):
        if others := [other for other in used if days[at] & days[other] and not cards[at] <= cards[other]]:
            return tuple(sorted([at, *others]))
    return ()
