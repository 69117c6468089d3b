"""`/cribbage-club cards`: from typed lines or a file to a preview, and on to the season."""

import datetime

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.club.drafts import Draft
from bot.club.planning import ImportPlan
from bot.club.reading.files import MOST_BYTES, TOO_LARGE
from bot.club.ui import imports as screens
from bot.club.ui.preview import preview_screen
from bot.club.ui.questions import question_mark
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.confirming import cancel, confirmed
from bot.delivery.faults import CALL_ERRORS
from bot.delivery.forms import Answers
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.players import names
from bot.players.people import Player
from bot.runtime.errors import Refused
from cogs.club._panels import club_of, pressed_draft, reseed, show, show_preview


@app_commands.command(description="Enter paper cards: type or paste them, or send a spreadsheet or CSV file")
@app_commands.describe(
    file="One night or whole seasons. Leave it out to type or paste the cards",
    date="The night's date, like 6 October, if the cards do not give it. Today if left out",
)
async def cards(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    date: app_commands.Range[str, 1, screens.LONGEST_DATE] | None = None,
) -> None:
    if file:
        await _date_and_preview(interaction, await _begin(interaction, await _download(file)), date or "", "")
    else:
        await reply(interaction).open(screens.cards_form(date or ""))


async def _download(file: discord.Attachment) -> bytes:
    if file.size > MOST_BYTES:
        raise Refused(TOO_LARGE)
    try:
        return await file.read()
    except CALL_ERRORS:
        raise Refused("Discord would not give me that file. Send it again.") from None


async def _begin(interaction: Interaction, sent: bytes | str) -> Draft:
    return await club_of(interaction).drafts.begin(server_of(interaction), interaction.user.id, sent)


def _is_admin(interaction: Interaction) -> bool:
    return rights.is_admin(interaction.permissions)


async def _date_and_preview(interaction: Interaction, draft: Draft, day: str, games: str) -> None:
    """Set the draft's date and length, and preview it. If they are unreadable, the draft is kept."""
    try:
        club_of(interaction).drafts.set_date_and_games(draft, day.strip(), games)
    except Refused as refusal:
        await show(interaction, screens.unread_screen(draft, str(refusal)))
    else:
        await show_preview(interaction, draft)


async def _enter(interaction: Interaction, _: ButtonId) -> None:
    await reply(interaction).open(screens.cards_form())


async def _sent(interaction: Interaction, _: ButtonId) -> None:
    answers = Answers(interaction)
    file, typed = answers.file("file"), answers.text("cards")
    draft = await _begin(interaction, await _download(file) if file and not typed else typed)
    await _date_and_preview(interaction, draft, answers.text("date"), answers.text("games"))
    if file and typed:
        await reply(interaction).private("That preview is of the typed cards. Send the file by itself.")


async def _edit(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).open(screens.edit_form(pressed_draft(interaction, button)))


async def _edited(interaction: Interaction, button: ButtonId) -> None:
    answers, typed = Answers(interaction), Answers(interaction).text("cards")
    draft = await _begin(interaction, typed) if typed else pressed_draft(interaction, button)
    if typed:
        club_of(interaction).drafts.take_over(draft, button.get("draft") or 0)
    await _date_and_preview(interaction, draft, answers.text("date"), answers.text("games"))


async def _turn_page(interaction: Interaction, button: ButtonId) -> None:
    await show_preview(interaction, pressed_draft(interaction, button), button.get("page") or 0)


async def _keep_choice(interaction: Interaction, button: ButtonId) -> None:
    """Keep a choice from the preview's buttons in the draft."""
    draft = pressed_draft(interaction, button)
    match button.action:
        case "club-order":
            draft.day_first = bool(button.get("day_first"))
        case "club-late":
            draft.joins_late = bool(button.get("joins"))
        case "club-file":
            draft.together = bool(button.get("together"))
        case "club-leave-out":
            draft.leaves_out = bool(button.get("leave"))
        case "club-gone":
            draft.removes_gone = bool(button.get("remove"))
        case "club-which-night":
            draft.nights[datetime.date.fromordinal(button.get("day") or 1)] = button.get("night")
    await show_preview(interaction, draft)


async def _answer_name(interaction: Interaction, button: ButtonId) -> None:
    draft, pick = pressed_draft(interaction, button), button.get("pick") or 0
    for question in (await club_of(interaction).imports.plan(draft)).questions:
        if question_mark(question) == button.get("mark") and pick < len(question.answers):
            draft.answers[names.key(question.name)] = question.answers[pick]
    await show_preview(interaction, draft)


async def _all_new(interaction: Interaction, button: ButtonId) -> None:
    draft = pressed_draft(interaction, button)
    for question in (await club_of(interaction).imports.plan(draft)).questions:
        if question.may_be_new and not question.erased:
            draft.answers[names.key(question.name)] = Player(0, question.name)
    await show_preview(interaction, draft)


async def _store(interaction: Interaction, button: ButtonId) -> None:
    draft, admin = pressed_draft(interaction, button), _is_admin(interaction)
    stored = await club_of(interaction).imports.store(draft, button.get("mark") or 0, as_admin=admin)
    if isinstance(stored, ImportPlan):
        notice = (
            "**Nothing was stored**, as the club's records changed after that preview. This is the new one."
        )
        await show(interaction, preview_screen(stored, admin=admin).with_notice(notice))
    else:
        await reseed(interaction)
        rest = await club_of(interaction).drafts.rest_of(draft)
        await show(interaction, screens.stored_screen(stored, rest))


async def _drop(interaction: Interaction, button: ButtonId) -> None:
    club_of(interaction).drafts.drop(pressed_draft(interaction, button).id)
    await cancel(interaction, button)


async def _imports(interaction: Interaction, button: ButtonId) -> None:
    listed = await club_of(interaction).imports.listed(server_of(interaction))
    await show(interaction, screens.imports_screen(listed, button.get("page") or 0))


async def _take_back(interaction: Interaction, button: ButtonId) -> None:
    imports, number = club_of(interaction).imports, button.get("number") or 0
    found = await imports.check_take_back(server_of(interaction), number, as_admin=_is_admin(interaction))
    await show(interaction, screens.take_back_question(found))


async def _taken_back(interaction: Interaction, button: ButtonId) -> None:
    imports, number = club_of(interaction).imports, button.get("number") or 0
    found = await imports.take_back(server_of(interaction), number, as_admin=_is_admin(interaction))
    await reseed(interaction)
    await show(interaction, screens.taken_back_screen(found.stored))


async def setup(bot: CribbageBot) -> None:
    bot.club_admin.add(rights.organiser, cards)
    bot.router.add(
        rights.organiser,
        {
            "club-cards": _enter,
            "club-sent": _sent,
            "club-edit": _edit,
            "club-edited": _edited,
            "club-preview": _turn_page,
            "club-order": _keep_choice,
            "club-late": _keep_choice,
            "club-file": _keep_choice,
            "club-who": _answer_name,
            "club-which-night": _keep_choice,
            "club-gone": _keep_choice,
            "club-leave-out": _keep_choice,
            "club-all-new": _all_new,
            "club-store": _store,
            "club-drop": _drop,
            "club-imports": _imports,
            "club-take-back": _take_back,
        },
    )
    bot.router.add(
        rights.all_of(rights.organiser, confirmed("/cribbage-club players")),
        {"club-take-back-yes": _taken_back},
    )
