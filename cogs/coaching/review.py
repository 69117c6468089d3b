"""The review of a finished game: opening it, stepping through it and sharing it."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.coaching.decisions import Decision, recall
from bot.coaching.outline import ReviewPage
from bot.coaching.reviews import Guest, Share
from bot.coaching.ui.review import review_screen, shared_screen
from bot.coaching.ui.slips import SharedSlip, answer_screen, question_screen
from bot.coaching.ui.stepping import Reader, Sharing, decision_screen, hand_screen
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.events.formats import duplicate
from bot.events.model import COMPUTER
from bot.pictures.drawing_thread import in_drawing_thread
from bot.runtime.errors import Refused
from bot.tables.model import Table
from cogs._limits import coach_turn
from cogs.events._panels import pressed_event, sees_event
from cogs.tables._rights import at_table, player
from cogs.tables._tables import guild_of


@app_commands.command(description="Go over a finished game: your chances, your costliest choices, your luck")
@app_commands.describe(game="The number on the table message. Your latest game if left out")
async def review(interaction: Interaction, game: app_commands.Range[int, 1] | None = None) -> None:
    await _open(interaction, ButtonId("review", game or 0))


async def _open(interaction: Interaction, button: ButtonId) -> None:
    """Open a page of a review in a new message."""
    reader = await _reader(interaction, button)
    await reply(interaction).private(await _page(interaction, reader, _place(button)))


async def _step(interaction: Interaction, button: ButtonId) -> None:
    reader = await _reader(interaction, button)
    await reply(interaction).update(await _page(interaction, reader, _place(button)))


async def _duplicate_hand(interaction: Interaction, button: ButtonId) -> None:
    """Review a person's own play of a duplicate's hand or, if they did not play it, the expert's."""
    services, event = interaction.client.services, await pressed_event(interaction, button)
    games = {
        fixture.first: fixture.game_id for fixture in duplicate.played(event).get(button.get("hand") or 0, ())
    }
    entrant = event.entrant_of(interaction.user.id)
    own = entrant and games.get(entrant.number)
    if not (game_id := own or games.get(COMPUTER)):
        raise Refused("You did not play that hand, and the expert's play of it is not stored.")
    table = await services.tables.finder.finished(interaction.user.id, guild_of(interaction), game_id)
    reviews = services.coaching.reviews
    guest = None if own else await reviews.invite(table, 0)
    reader = Reader(table, await reviews.open(table, interaction.user.id, guest), guest)
    await reply(interaction).private(hand_screen(reader, 1))


async def _share(interaction: Interaction, button: ButtonId) -> None:
    """Post a review's summary, or one slip as a question. Only a player's own review can be shared."""
    reviews, answer = interaction.client.services.coaching.reviews, reply(interaction)
    reader, place = await _reader(interaction, ButtonId(button.action, button.game)), _place(button)
    if not _may_share(interaction, reader):
        raise Refused("A game with other people can be shared only in the channel where it was played.")
    post, share = await _post(interaction, reader, place), _share_of(interaction, reader, place)
    # The page is drawn first, so that a busy coach cannot leave it claimed and not posted.
    page = await _page(interaction, reader, place, Sharing.DONE)
    fresh = await reviews.claim(share)
    await answer.update(page)
    if fresh and await answer.public(post) is None:
        await reviews.release(share)
        await answer.update(await _page(interaction, reader, place))


async def _post(interaction: Interaction, reader: Reader, place: ReviewPage) -> Screen:
    reviews, table, seat = interaction.client.services.coaching.reviews, reader.table, reader.review.seat
    if place == ReviewPage():
        guest = await reviews.invite(table, seat) if _played_here(interaction, table) else None
        return await in_drawing_thread(shared_screen, Reader(table, reader.review, guest))
    decision = Decision(table.id, seat, *place)
    key = await reviews.slip_key(table, decision)
    return question_screen(SharedSlip(table, decision, key, *recall(table.game, decision)))


async def _answer_slip(interaction: Interaction, button: ButtonId) -> None:
    """Take an answer to a shared slip. Anyone may give one, since only the shared question has the key."""
    services, user_id = interaction.client.services, interaction.user.id
    table = await services.tables.finder.finished(user_id, guild_of(interaction), button.game, shared=True)
    decision = Decision(table.id, button.get("seat") or 0, *_place(button))
    key = await services.coaching.reviews.slip_key(table, decision)
    if button.get("key") != key:
        raise Refused("That question is from a game that is no longer stored.")
    slip = SharedSlip(table, decision, key, *recall(table.game, decision))
    view, picks = slip.view, button.get("picks") or 0
    picked = [place for place, card in enumerate(view.hand) if picks >> place & 1 and card in view.legal]
    if len(picked) != len(slip.chosen):
        await reply(interaction).update(question_screen(slip, picked[:1], private=True))
        return
    async with coach_turn(interaction):
        judged = await services.coaching.coach.explain(view, tuple(view.hand[place] for place in picked))
    await reply(interaction).update(answer_screen(slip, judged))


async def _reader(interaction: Interaction, button: ButtonId) -> Reader:
    services, user_id = interaction.client.services, interaction.user.id
    seat, shared = button.get("seat"), button.get("seat") is not None and bool(button.get("key"))
    table = await services.tables.finder.finished(user_id, guild_of(interaction), button.game, shared=shared)
    guest = None if seat in (None, table.seat_of(user_id)) else Guest(seat or 0, button.get("key") or 0)
    return Reader(table, await services.coaching.reviews.open(table, user_id, guest), guest)


def _place(button: ButtonId) -> ReviewPage:
    """The page that a button opens. An old **Why?** has the cards held in `arg`."""
    return (
        ReviewPage()
        if button.action == "review"
        else ReviewPage(button.deal, button.get("held") or button.arg)
    )


async def _page(
    interaction: Interaction, reader: Reader, place: ReviewPage, sharing: Sharing | None = None
) -> Screen:
    sharing = sharing or await _sharing(interaction, reader, place)
    if place.held:
        reviews = interaction.client.services.coaching.reviews
        async with coach_turn(interaction):
            judged = await reviews.look_back(reader.table, reader.review, place)
        return decision_screen(reader, place, judged, sharing)
    if 0 < place.deal <= reader.table.game.deal:
        return hand_screen(reader, place.deal)
    return await in_drawing_thread(review_screen, reader, sharing)


async def _sharing(interaction: Interaction, reader: Reader, place: ReviewPage) -> Sharing:
    if not _may_share(interaction, reader):
        return Sharing.NOT_HERE
    reviews = interaction.client.services.coaching.reviews
    return Sharing.DONE if await reviews.is_shared(_share_of(interaction, reader, place)) else Sharing.OPEN


def _may_share(interaction: Interaction, reader: Reader) -> bool:
    """Whether a review may be shared here. A game with other people stays in its own channel."""
    alone = sum(seat.level is None for seat in reader.table.taken.values()) == 1
    here = alone or _played_here(interaction, reader.table)
    return here and not reader.guest and not reply(interaction).in_bot_dm


def _share_of(interaction: Interaction, reader: Reader, place: ReviewPage) -> Share:
    return Share(reader.table.id, reader.review.seat, *place, reply(interaction).channel_id)


def _played_here(interaction: Interaction, table: Table) -> bool:
    return interaction.channel_id in (table.channel_id, table.place)


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, review)
    bot.router.add(player, {"review-share": _share})
    bot.router.add(at_table, {"review": _open, "review-why": _open, "review-step": _step})
    bot.router.add(rights.anyone, {"slip-answer": _answer_slip})
    bot.router.add(sees_event, {"event-review": _duplicate_hand})
