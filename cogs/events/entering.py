"""Entering people and taking them out: `/cribbage-event add` and `remove`, **Check in** and **Take out**."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.forms import Answers
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person, reply
from bot.events import entry
from bot.events.model import Entrant, Event, EventKind, Fixture, Stage
from bot.events.ui import event_forms, words
from bot.events.ui.members import why_barred
from bot.players.people import Player
from bot.runtime.errors import Refused
from bot.runtime.text import MAX_NAME, escape, lines, some
from cogs.events._options import (
    WHICH_EVENT,
    GuestName,
    Number,
    ask_which_event,
    event_choices,
    guest_choices,
    one_person,
    resume,
    who_is,
)
from cogs.events._panels import add_handlers, organises, show_organiser, stepped
from cogs.events._questions import ask
from cogs.events._ruling import put_back

_SAY_WHOM = "Say whom: pick a `player`, or type a `guest`'s name."
_MOST_REASONS = 4


@app_commands.command(description="Enter a member, or a guest who has no Discord account")
@app_commands.describe(
    player="The member to enter",
    guest="Someone on the club's roster, or a new guest's name, for real boards",
    partner="In pairs: their partner",
    guest_partner="In pairs: their partner, if a guest",
    event=WHICH_EVENT,
)
@app_commands.autocomplete(event=event_choices)
@app_commands.autocomplete(guest=guest_choices, guest_partner=guest_choices)
async def add(
    interaction: Interaction,
    player: discord.User | None = None,
    guest: GuestName | None = None,
    partner: discord.User | None = None,
    guest_partner: GuestName | None = None,
    event: Number | None = None,
) -> None:
    if not (named := await who_is(interaction, player, guest)):
        raise Refused(_SAY_WHOM)

    def left_bracket(found: Event) -> Entrant | None:
        """Someone who has left a bracket, and can be put back in it."""
        known = found.find(named)
        drawn = found.plan.kind is EventKind.KNOCKOUT and found.fixtures
        return known if known and known.withdrawn and drawn else None

    async def act(answer: Interaction, before: Event) -> None:
        if known := left_bracket(before):
            if bar := await why_barred(answer.client, before, named, player):
                raise Refused(bar)
            await put_back(answer, before, known)
            return
        entry.require_open(before)
        who = await _entering(answer, before, player, guest)
        other = await _entering(answer, before, partner, guest_partner) if partner or guest_partner else None
        after = await _enter(answer.client, before, who, other)
        entrant = after.find(who)
        assert entrant is not None
        side = words.side_name(after, after.side_of(entrant), MAX_NAME)
        entered = "Already entered" if after.entrants == before.entrants else "Entered"
        await show_organiser(answer, after, f"{entered} in {words.title(after)}: {side}.")

    def fits(found: Event) -> bool:
        # Taking out a finalist finishes a knockout, and that must be as easy to undo.
        return found.open or (found.stage is Stage.FINISHED and left_bracket(found) is not None)

    await ask_which_event(interaction, event, fits, "is open", act)


async def _entering(
    interaction: Interaction, event: Event, member: discord.User | None, guest: str | None
) -> Player:
    who = await who_is(interaction, member, guest)
    if who is None:
        raise Refused(_SAY_WHOM)
    if guest and event.plan.real_boards:
        who = await interaction.client.services.club.roster.find_or_add(event.guild_id, guest)
    if bar := await why_barred(interaction.client, event, who, member):
        raise Refused(bar)
    return who


async def _enter(bot: CribbageBot, event: Event, who: Player, partner: Player | None = None) -> Event:
    for player in (who, partner):
        if player and bot.services.bans.has(player.user_id):
            raise Refused(f"{escape(player.name)} cannot use this bot, so cannot be entered.")
    await bot.services.events.service.add(event.id, who, partner)
    for player in (who, partner):
        if player and player.user_id:
            bot.delivery.dms.prepare(player.user_id)
    return await bot.services.events.service.get(event.id)


async def _absent(interaction: Interaction, event: Event) -> dict[int, str]:
    """Those on the roster who could be checked in, by player id."""
    return {
        player.id: player.name
        for player in await interaction.client.services.club.roster.players(event.guild_id)
        if (player.user_id or event.plan.real_boards) and event.find(player) not in event.present
    }


async def _check_in_form(interaction: Interaction, event: Event, _: ButtonId) -> None:
    entry.require_open(event)
    await reply(interaction).open(event_forms.check_in(event, await _absent(interaction, event)))


async def _check_in(interaction: Interaction, event: Event, _: ButtonId) -> None:
    """Enter everyone on the form who can be entered, and name those who cannot."""
    entry.require_open(event)
    bot, answers = interaction.client, Answers(interaction)
    roster, typed = bot.services.club.roster, answers.text("guests") if event.plan.real_boards else ""
    picked, added = _picked(answers, "roster"), await roster.add(event.guild_id, typed)
    players = [player for player in await roster.players(event.guild_id) if player.id in picked]
    players += added.known + added.new
    coming: dict[Player, discord.abc.User | None] = dict.fromkeys(players)
    ticked = {player.user_id for player in players}
    coming |= {Player.of(person(user)): user for user in answers.people("members") if user.id not in ticked}
    entered, refused = [], list(added.refused)
    for who, user in coming.items():
        try:
            one_person(user, None)
            if bar := await why_barred(bot, event, who, user):
                refused.append(bar)
                continue
            event = await _enter(bot, event, who)
            entered.append(escape((event.find(who) or who).name))
        except Refused as refusal:
            refused.append(f"{escape(who.name)}: {refusal}")
    entered = list(dict.fromkeys(entered))
    notice = lines(
        f"Checked in {some(entered, 4)}." if entered else "Nobody was checked in.",
        refused[:_MOST_REASONS],
        f"And {len(refused) - _MOST_REASONS} more were not." if len(refused) > _MOST_REASONS else "",
    )
    if added.refused:
        again = event_forms.check_in(event, await _absent(interaction, event), typed)
        go_on = partial(resume, event.id, show_organiser)
        await ask(interaction, notice, {"Back to the form": again, "Leave them out": go_on})
    else:
        await show_organiser(interaction, await stepped(bot, event), notice)


def _picked(answers: Answers, name: str) -> set[int]:
    values = (value for menu in range(event_forms.MOST_MENUS) for value in answers.picked(f"{name}{menu}"))
    return {int(value) for value in values if value.isdecimal()}


@app_commands.command(description="Take someone out of an event. They forfeit a game that they are playing")
@app_commands.describe(player="The member to take out", guest="A guest's name", event=WHICH_EVENT)
@app_commands.autocomplete(event=event_choices)
@app_commands.autocomplete(guest=guest_choices)
async def remove(
    interaction: Interaction,
    player: discord.User | None = None,
    guest: GuestName | None = None,
    event: Number | None = None,
) -> None:
    if not (who := await who_is(interaction, player, guest)):
        raise Refused(_SAY_WHOM)

    def fits(found: Event) -> bool:
        entrant = found.find(who)
        return bool(found.open and entrant and (not entrant.withdrawn or found.current(entrant)))

    wanted = f"is open with {escape(who.name)} in it"
    await ask_which_event(interaction, event, fits, wanted, partial(_take_out, [who], ()))


async def _take_out_form(interaction: Interaction, event: Event, _: ButtonId) -> None:
    entry.require_open(event)
    if event.present:
        await reply(interaction).open(event_forms.take_out(event))
    else:
        await show_organiser(interaction, event)


async def _taken_out(interaction: Interaction, event: Event, _: ButtonId) -> None:
    picked = _picked(Answers(interaction), "out")
    people = [entrant.player for entrant in event.present if entrant.number in picked]
    await _take_out(people, (), interaction, event)


async def _take_out(
    people: Sequence[Player], said: Sequence[str], interaction: Interaction, event: Event
) -> None:
    """Take people out one at a time, since each may need a question. `said` is what has been done so far."""
    if not people:
        stand = " Finished games stand." if said and event.fixtures else ""
        event = await stepped(interaction.client, event)
        await show_organiser(interaction, event, " ".join(said[:6]) + stand)
        return
    if (entrant := event.find(people[0])) is None:
        raise Refused(f"{escape(people[0].name)} is not in {words.title(event)}. Pick another as `event`.")
    game, name = event.current(entrant), escape(entrant.name)

    async def take_out(answer: Interaction, current: Event, *, begun: bool) -> None:
        now_in = current.current(entrant)
        if (now_in and now_in.number) != (game and game.number):
            await _take_out(people, said, answer, current)
            return
        events = answer.client.services.events.service
        await events.leave(event.id, entrant.player, at_once=True, removed=True, begun=begun)
        after = await events.get(event.id)
        done = [f"{name} is out of {words.title(after)}."]
        if game:
            done.append(f"Game {game.number}: {words.outcome(after, after.fixture(game.number))}.")
        await _take_out(people[1:], [*said, *done], answer, after)

    if game is None or not _may_not_have_begun(event, game, entrant):
        await take_out(interaction, event, begun=True)
        return
    other = words.side_name(event, game.opponent_of(entrant.number), MAX_NAME)
    await ask(
        interaction,
        f"### Had {name} begun game {game.number}?\nIf so, {other} wins it by forfeit. "
        f"If not, it is dropped, and {other} gets another opponent.",
        {
            "It had begun": partial(resume, event.id, partial(take_out, begun=True)),
            "It had not begun": partial(resume, event.id, partial(take_out, begun=False)),
        },
    )


def _may_not_have_begun(event: Event, game: Fixture, entrant: Entrant) -> bool:
    """Whether a game may be unbegun: a night on real boards pairs people before they sit down."""
    on_card = entrant.number in game.counts_for
    return event.plan.real_boards and event.plan.kind is EventKind.NIGHT and on_card


async def setup(bot: CribbageBot) -> None:
    bot.event_admin.add(rights.organiser, add, remove)
    add_handlers(
        bot,
        organises,
        {
            "check-in-form": _check_in_form,
            "check-in": _check_in,
            "out-form": _take_out_form,
            "out": _taken_out,
        },
    )
