"""How an import was read: its tables, columns, date and length. The same buttons ask and change each."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from bot.club.drafts import Draft
from bot.club.lengths import LengthQuestion
from bot.club.model import full_date
from bot.club.planning import ImportPlan
from bot.club.reading.columns import NO_COLUMN, SHEET_NAME, TITLE, ColumnLayout
from bot.club.reading.headings import FIELDS, lacking
from bot.club.reading.lines import LABELS, MOST_CARD_GAMES
from bot.club.reading.sheets import TableUse
from bot.club.reading.tables import FORMULAS
from bot.club.ui.words import choice_screen, distinct, draft_button, page_buttons
from bot.delivery.paging import page_of
from bot.delivery.screen import Button, Screen
from bot.events.formats.night import Night
from bot.runtime.text import cut, day_name, escape, lines, plural, printable, some

_A_PAGE = 8
# These can always be changed. Any other field is offered once it has a column.
_OFFERED = ("date", "name", "last", "points", "won", "spread", "games", "plus")


def reading_question(draft: Draft) -> Screen | None:
    if draft.reading.doubtful:
        return _tables_question(draft)
    for layout in draft.reading.layouts:
        if layout.asked:
            return column_question(draft, layout, layout.asked.field, among=layout.asked.among)
    return None


def how_it_was_read(plan: ImportPlan) -> Iterator[str]:
    """The preview's lines on the length of a card, the columns and the tables."""
    draft, reading = plan.draft, plan.draft.reading
    if lengths := sorted({card.card.played for night in plan.nights for card in night.cards}):
        games = f"{lengths[0]} to {lengths[-1]} games" if lengths[1:] else plural(lengths[0], "game")
        usual = lengths == [draft.habit.games] != [Night.usual_games] and not (
            draft.games or draft.usual_games
        )
        yield f"**{games} a card**{', as last time' if usual else ''}."
    if layout := next((layout for layout in reading.layouts if layout.key), None):
        taken = [
            _taken_for(escape(_heading(layout, at), 16), LABELS[name]) for name, at in layout.taken.items()
        ]
        others = " Other sheets differ." if reading.layouts[1:] else ""
        yield f"-# Columns: {', '.join(taken)}.{others}"
    if unused := [escape(_name(table), 20) for table in reading.tables if not table.used]:
        yield f"-# Not used: {some(unused, 3)}."
    if blank := [escape(name or "the first table", 20) for name in reading.blank]:
        yield f"-# No figures in {some(blank, 3)}. {FORMULAS}"
    if reading.absent:
        yield f"-# Passed over: {plural(reading.absent, 'row')} with no figures."


def _taken_for(heading: str, label: str) -> str:
    return heading if label in heading.casefold() else f"{heading} as {label}"


def changing_buttons(plan: ImportPlan) -> list[Button]:
    draft = plan.draft
    buttons = [draft_button("Date", "date", draft), draft_button("Games", "games", draft)]
    if any(layout.key for layout in draft.reading.layouts):
        buttons.append(draft_button("Columns", "columns", draft))
    return buttons + ([draft_button("Sheets", "tables", draft)] if draft.reading.tables[1:] else [])


def _tables_question(draft: Draft) -> Screen:
    doubtful, tables = draft.reading.doubtful, draft.reading.tables
    names = some([escape(_name(tables[at]), 20) for at in doubtful], 3)
    cancel = draft_button("Cancel", "drop", draft)

    def answer(label: str, **use: int) -> Button:
        return draft_button(label, "tables-are", draft, first=doubtful[0], **use)

    hidden = all(tables[at].hidden and at not in draft.tables for at in doubtful)
    if hidden or not tables[doubtful[0]].used:
        asking = f"### Enter these too?\n{names} may have a night's cards, or only a season's totals."
        if hidden:
            asking = f"### Enter hidden cards too?\nHidden in the workbook: {names}."
        return choice_screen(
            asking, [answer("Enter them", every=1), answer("Leave them out", every=0)], cancel
        )
    labels = distinct([_table_label(tables[at]) for at in doubtful[:_A_PAGE]])
    return choice_screen(
        f"### Which cards are this night's?\n{names} have different cards, with nothing to date them apart. "
        "For two nights, pick one now. The other comes next.",
        [
            *(answer(label, only=at) for label, at in zip(labels, doubtful, strict=False)),
            answer("All, as one night", every=1),
        ],
        cancel,
    )


def tables_screen(draft: Draft, number: int) -> Screen:
    page = page_of([*enumerate(draft.reading.tables)], number, _A_PAGE)
    labels = distinct([f"{'✓' if table.used else '✗'} {_table_label(table)}" for _, table in page.items])
    choices = [
        draft_button(label, "table-is", draft, table=at, use=not table.used, page=page.number)
        for label, (at, table) in zip(labels, page.items, strict=True)
    ]
    turning = page_buttons(page, "tables", draft=draft.id)
    return choice_screen(
        "### Sheets\nThose with a ✓ are used. Tap one to change that.", choices, _back(draft), *turning
    )


def columns_screen(draft: Draft, number: int) -> Screen:
    """A page for each set of headings."""
    page = page_of([layout for layout in draft.reading.layouts if layout.key], number, 1)
    choices = [
        draft_button(
            f"{LABELS[name].capitalize()}: {cut(_heading(layout, layout.taken.get(name)), 12)}",
            "column", draft, key=layout.key, field=FIELDS.index(name),
        )
        for layout in page.items
        for name in LABELS
        if name in _OFFERED or name in layout.taken
    ]  # fmt: skip
    asking = "### Columns\nTap one to change it. I will remember it for these headings."
    return choice_screen(asking, choices, _back(draft), *page_buttons(page, "columns", draft=draft.id))


def column_question(
    draft: Draft, layout: ColumnLayout, name: str, number: int = 0, among: Sequence[int] | None = None
) -> Screen:
    """Ask which column holds a field. With no `among`, offer every column whose cells could."""
    holding = [at for at, column in layout.columns.items() if name in column.holds]
    optional = name == "date" or not lacking(layout.taken.keys() - {name}) or name not in lacking(())
    offered = [at for at in (holding if among is None or len(among) > _A_PAGE else among) if at != NO_COLUMN]
    page = page_of(offered, number, _A_PAGE)
    named = {"key": layout.key, "field": FIELDS.index(name)}
    labels = distinct([_column_label(layout, at) for at in page.items])
    choices = [
        draft_button(label, "column-is", draft, **named, column=at)
        for label, at in zip(labels, page.items, strict=True)
    ]
    if optional or (name == "spread" and len(holding) > 3):
        none = "None of these" if optional else "Plus and minus are apart"
        choices.append(draft_button(none, "column-is", draft, **named, column=NO_COLUMN))
    asking = "Which is the night's date?" if name == "date" else f"Which column is the {LABELS[name]}?"
    hint = "Each is shown with its first cell."
    if name == "spread":
        hint += " A losing spread needs its minus sign."
    if not offered:
        hint = "No column can be that. If one should be, add it and send the file again."
    last = [draft_button("Cancel", "drop", draft) if layout.asked else _back(draft)]
    last += [draft_button("Sheets", "tables", draft)] if layout.asked and draft.reading.tables[1:] else []
    turning = page_buttons(page, "column", draft=draft.id, **named)
    return choice_screen(f"### {asking}\n{hint}", choices, *last, *turning)


def date_screen(draft: Draft) -> Screen:
    whens = {line.when for line in draft.reading.lines}
    unclear = [when for when in ([draft.when] if draft.when else whens) if when and when.unclear]
    asking, choices = "### Which date is it?", []
    if unclear and not any(when and None in when for when in whens):
        choices = order_buttons(draft, *filter(None, min(unclear)))
    if len(whens) < 2 or None in whens:
        asking += "\nThis is for the cards that have none." if len(whens) > 1 else ""
        week = [draft.today - timedelta(ago) for ago in range(7)]
        choices += [draft_button(day_name(day), "date-is", draft, day=day.toordinal()) for day in week]
        choices.append(draft_button("Another", "edit", draft))
    elif not choices:
        asking = "### Dates\nEach card has its own. To take them from elsewhere, use **Columns**."
    return choice_screen(asking, choices, _back(draft), across=2)


def order_buttons(draft: Draft, day_first: date, month_first: date) -> list[Button]:
    return [
        draft_button(full_date(day_first), "order", draft, day_first=1),
        draft_button(full_date(month_first), "order", draft, day_first=0),
    ]


def length_question(draft: Draft, asked: LengthQuestion) -> Screen:
    taken, wins, first = asked.taken, asked.most_wins, asked.days[0]
    when = f"On {len(asked.days)} nights" if asked.days[1:] else f"On {full_date(first)}"
    cause = f"{when}, a card has {wins} wins, which is too many for {taken} games."
    if wins <= taken:
        cause = f"{when}, I can't tell from the wins whether a card has {taken} games."
    numbers = range(wins or 1, min(max(wins + 12, 23 if wins > 8 else 0), MOST_CARD_GAMES + 1))
    choices = [
        draft_button(str(games), "games-are", draft, day=first.toordinal(), games=games) for games in numbers
    ]
    slip = draft_button(f"{taken}, it is a slip", "games-are", draft, day=first.toordinal(), games=taken)
    last = [*([slip] if wins > taken else []), draft_button("Cancel", "drop", draft)]
    return choice_screen(f"### How many games each?\n{cause}", choices, *last, across=4)


def games_screen(draft: Draft) -> Screen:
    choices = [draft_button(str(games), "games-are", draft, games=games) for games in range(5, 25)]
    asking = lines("### How many games each?", "It is for every card that does not give its own.")
    return choice_screen(asking, choices, _back(draft), draft_button("Another", "edit", draft), across=4)


def _heading(layout: ColumnLayout, at: int | None) -> str:
    if at is None:
        return "none"
    if at >= TITLE:
        return "sheet's name" if at == SHEET_NAME else "title"
    return printable(layout.columns[at].heading or f"column {at + 1}")


def _column_label(layout: ColumnLayout, at: int) -> str:
    example = printable(layout.columns[at].example or "empty", 99)
    return (
        cut(example, 26)
        if TITLE <= at < SHEET_NAME
        else f"{cut(_heading(layout, at), 13)}: {cut(example, 11)}"
    )


def _name(table: TableUse) -> str:
    return printable(table.name or "The first table")


def _table_label(table: TableUse) -> str:
    return f"{cut(_name(table), 13)} · {plural(table.cards, 'row')}"


def _back(draft: Draft) -> Button:
    return draft_button("‹ Preview", "preview", draft)
