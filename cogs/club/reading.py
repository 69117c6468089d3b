"""The buttons that say how an import is read: its tables, columns, date and the length of a card."""

from datetime import date

from bot.app import CribbageBot, Interaction
from bot.club.reading.dates import When
from bot.club.reading.headings import FIELDS
from bot.club.ui import reading as screens
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from cogs.club._panels import club_of, pressed_draft, show, show_preview


async def _tables(interaction: Interaction, button: ButtonId) -> None:
    draft = pressed_draft(interaction, button)
    if (number := button.get("table")) is not None:
        await club_of(interaction).drafts.choose_tables(draft, {number: bool(button.get("use"))})
    await show(interaction, screens.tables_screen(draft, button.get("page") or 0))


async def _tables_are(interaction: Interaction, button: ButtonId) -> None:
    """Take the answer on which tables to use. A second tap is ignored, as the button names its question."""
    draft = pressed_draft(interaction, button)
    if (doubtful := draft.reading.doubtful)[:1] == (button.get("first"),):
        uses = {number: bool(button.get("every")) or number == button.get("only") for number in doubtful}
        await club_of(interaction).drafts.choose_tables(draft, uses)
        if button.get("only") is not None:
            draft.put_off += tuple(number for number in doubtful if not uses[number])
    await show_preview(interaction, draft)


async def _rest(interaction: Interaction, button: ButtonId) -> None:
    draft = pressed_draft(interaction, button)
    await club_of(interaction).drafts.choose_tables(draft, {})
    await show_preview(interaction, draft)


async def _columns(interaction: Interaction, button: ButtonId) -> None:
    await show(
        interaction, screens.columns_screen(pressed_draft(interaction, button), button.get("page") or 0)
    )


async def _column(interaction: Interaction, button: ButtonId) -> None:
    draft, name = pressed_draft(interaction, button), FIELDS[button.get("field") or 0]
    layout = next((layout for layout in draft.reading.layouts if layout.key == button.get("key")), None)
    if layout and (position := button.get("column")) is None:
        await show(interaction, screens.column_question(draft, layout, name, button.get("page") or 0))
        return
    if layout and position is not None:
        await club_of(interaction).drafts.choose_column(draft, layout, name, position)
    await show_preview(interaction, draft)


async def _date(interaction: Interaction, button: ButtonId) -> None:
    await show(interaction, screens.date_screen(pressed_draft(interaction, button)))


async def _date_is(interaction: Interaction, button: ButtonId) -> None:
    draft, day = pressed_draft(interaction, button), date.fromordinal(button.get("day") or 1)
    draft.when = When(day, day)
    await show_preview(interaction, draft)


async def _games(interaction: Interaction, button: ButtonId) -> None:
    await show(interaction, screens.games_screen(pressed_draft(interaction, button)))


async def _games_are(interaction: Interaction, button: ButtonId) -> None:
    """Take the answer on a card's length: for one night if the button has a `day`, or else for all."""
    draft, games = pressed_draft(interaction, button), button.get("games") or 1
    if button.get("day") is None:
        draft.games, draft.games_on, draft.estimate = games, {}, -1
    else:
        asked = (await club_of(interaction).imports.plan(draft)).length_question
        if asked and asked.days[0].toordinal() == button.get("day"):
            draft.games_on |= dict.fromkeys(asked.days, games)
            if asked.is_usual:
                draft.usual_games = games
                draft.estimate = -1 if asked.estimate.is_whole else asked.estimate.games
    await show_preview(interaction, draft)


async def setup(bot: CribbageBot) -> None:
    bot.router.add(
        rights.organiser,
        {
            "club-tables": _tables,
            "club-table-is": _tables,
            "club-tables-are": _tables_are,
            "club-rest": _rest,
            "club-columns": _columns,
            "club-column": _column,
            "club-column-is": _column,
            "club-date": _date,
            "club-date-is": _date_is,
            "club-games": _games,
            "club-games-are": _games_are,
        },
    )
