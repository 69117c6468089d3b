"""A simulated server with the real bot in it, and people who act only on what they are shown."""

import re
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count
from types import SimpleNamespace
from unittest import mock

import discord
from simcord.actors import _component_interaction
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.app import CribbageBot
from bot.delivery.ids import button_ids
from bot.rules import Deal, Open, Phase, Shoe, parse_cards
from bot.rules.events import Shown
from bot.rules.game import starter_turned
from db import dm_permissions

CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
CUT = re.compile(r"(Cut for deal|Tied, so again): .*")
COMMAND_LINK = re.compile(r"</([a-z -]+):\d+>(?: `([^`\n]+)`)?")


def text(message):
    """All that a message says, alt text included. A link to a command reads as it would be typed."""
    parts = [message.content or ""]
    for item in walk_components(message.components):
        parts += [item.get("content", ""), *(media.get("description", "") for media in item.get("items", ()))]
    said = "\n".join(filter(None, parts)).replace("\ufe0e", "")
    return COMMAND_LINK.sub(lambda link: f"`/{' '.join(filter(None, link.groups()))}`", said)


def buttons(message, *, enabled=True):
    """A message's buttons by label: the enabled ones, or all."""
    found = (item for item in walk_components(message.components) if item["type"] == 2)
    return {
        item["label"].replace("\ufe0e", ""): item.get("custom_id", "")
        for item in found
        if not (enabled and item.get("disabled"))
    }


def cards_offered(message):
    return [label for label in buttons(message) if CARD.fullmatch(label)]


def face_up_in(event):
    """The cards that a public event shows."""
    return getattr(event, "cards", ()) or ([event.card] if hasattr(event, "card") else [])


def told(result):
    """The text of the answer to an interaction, which must be private."""
    message = result.followups[-1] if result.followups else result.response
    assert message.ephemeral
    return text(message)


class Club:
    def __init__(self, env, settings, logged):
        self.env = env
        self.settings = settings
        # Warnings and errors. A test that expects some takes them out; any left fail it.
        self.logged = logged
        self.guild = env.create_guild("The Peg and Whistle")
        self.channel = self.guild.create_text_channel("cribbage")
        self.people = [self.member(name) for name in ("Ann", "Bob", "Cy", "Dee")]
        self.ann, self.bob, self.cy, self.dee = self.people
        self._panels = {}
        self._turns = count()

    @property
    def bot(self):
        return self.env.bot

    @property
    def services(self):
        return self.env.bot.services

    def member(self, name, guild=None, **options):
        """Someone who has used the bot before, so that it may send them DMs."""
        member = self.newcomer(name, guild, **options)
        with closing(sqlite3.connect(self.settings.database)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            dm_permissions.add(db, member.id)
        return member

    def newcomer(self, name, guild=None, **options):
        return (guild or self.guild).add_member(self.env.create_user(name), **options)

    def loner(self, name="Lou"):
        """Someone in no server, who can only use the bot's DM."""
        user = self.env.create_user(name)
        return SimpleNamespace(user=user, id=user.id, name=name, click=user.click)

    def admin(self, guild=None):

        guild = guild or self.guild
        role = guild.create_role("Steward", permissions=discord.Permissions(manage_guild=True))
        return self.member("Steward", guild, roles=[role])

    async def restart(self, *, down_for=0, **changes):
        """Stop the bot, let `down_for` seconds pass, and start a new one on the same file."""
        await self.env.settle()
        old = self.bot
        for alarm in old.delivery.jobs:
            alarm.stop()
        with self.env.time_context():
            await old.services.close()
        await self.env.advance_time(down_for)
        self.settings = replace(self.settings, **changes)
        await self.env.restart_bot(CribbageBot(self.settings))
        await self.env.settle()

    def messages(self, channel=None, viewer=None):
        """A channel's messages, oldest first: the public ones, and with a `viewer` their private ones too."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        seen = (stored[key] for key in sorted(stored) if stored[key].visible_to(viewer and viewer.id))
        return [ResponseMessage(self.env, message) for message in seen]

    def last(self, channel=None):
        return self.messages(channel)[-1]

    def dms(self, person):
        return self.messages(person.user.dm_channel, person)

    def posted(self):
        """The JSON of every new message that the bot has sent, other than those that came with a file."""
        sent = (request.json for request in self.env.http_requests if request.method == "POST")
        bodies = (body["data"] if body.get("type") == 4 else body for body in sent if isinstance(body, dict))
        return [body for body in bodies if "allowed_mentions" in body]

    def attachment(self, message):
        """The bytes of a message's first file."""
        return self.env.backend.cdn.get(message.attachments[0].url)

    async def table(self, game_id=None):
        """The bot's own state of a game, the newest by default. For assertions, not for choosing moves."""
        game_id = game_id or (await self.services.db.fetch_one("SELECT max(id) FROM games"))[0]
        return await self.services.tables.service.get(game_id)

    async def do(self, person, command, channel=None, **options):
        return await person.slash(channel or self.channel, f"cribbage {command}", **options)

    async def press(self, person, message, label):
        in_dm = message.channel_id == person.user.dm_channel.id
        return await (person.user if in_dm else person).click(
            message, custom_id=buttons(message, enabled=False)[label]
        )

    async def tap(self, person, message, custom_id):
        """Press a button as an outdated or tampered client would: whether or not the message has it."""
        stored = self.env.backend.get_message(message.channel_id, message.id)
        actor = person.user if message.channel_id == person.user.dm_channel.id else person
        return await _component_interaction(actor, stored, {"custom_id": custom_id, "component_type": 2})

    @contextmanager
    def stacked(self, hands, starter):
        """The next two-player deal is these cards, and the second seat deals it."""
        cards = Deal(1, tuple(map(parse_cards, hands)), None, *parse_cards(starter))
        with (
            mock.patch.object(Shoe, "cut_for_deal", return_value=Open(1)),
            mock.patch.object(Shoe, "deal", return_value=cards),
        ):
            yield

    async def start(self, people=None, channel=None, **options):
        """Open a table and fill it with these people, Ann and Bob by default."""
        host, *others = people or self.people[:2]
        if "computer" not in options:
            options.setdefault("players", 1 + len(others))
        lobby = (await self.do(host, "start", channel, **options)).response
        for number, person in enumerate(others, 1):
            await self.press(
                person, lobby, "Join" if "Join" in buttons(lobby) else f"Join {'AB'[number % 2]}"
            )
        return lobby

    async def hands(self, person, message):
        """What each page of Hands says, from the last hand that was finished back to the game's first."""
        page = (await self.press(person, message, "Hands")).response
        pages = [text(page)]
        while "‹ Previous" in buttons(page):
            await self.press(person, page, "‹ Previous")
            pages.append(text(page))
        assert page.ephemeral
        return pages

    async def say(self, person, channel=None):
        """Talk in a channel."""
        return await person.send(channel or self.channel, "Nice hand!")

    async def resign(self, person, channel=None):
        """Resign, and say yes when asked."""
        return await self.press(person, (await self.do(person, "resign", channel)).response, "Resign")

    async def move(self, person, way="dm", channel=None):
        """Make this person's next move, if they are shown one. Returns whether they were."""
        if way == "slash":
            return await self._type(person, channel)
        panel = await self._panel(person, way, channel)
        offered = buttons(panel) if panel else {}
        cards = [card for card in offered if CARD.fullmatch(card) and ":unpick:" not in offered[card]]
        choice = next((label for label in ("Deal", "Show", "Pass") if label in offered), None)
        if not (cards or choice):
            return False
        result = await self.press(person, panel, choice or cards[next(self._turns) % len(cards)])
        if result.modal:
            await (person.user if way == "dm" else person).submit_modal(result, {"answer": "4"})
        return True

    async def play(self, people=None, way="dm", channel=None, *, until=None, each=None):
        """Play the newest game to its end, or `until` its table is so. `each` runs after every move."""
        game_id = (await self.table()).id
        while True:
            table = await self.table(game_id)
            self.assert_nothing_hidden_is_public(table)
            if not table.open or (until and until(table)):
                return table
            # Asking only those who are awaited saves time; the move itself comes from their screen.
            awaited = [table.seat(seat).user_id for seat in table.awaited]
            person = next(one for one in people or self.people if one.id in awaited)
            assert await self.move(person, way, channel), f"{person.name} is awaited, but is shown no move"
            if each:
                await each()

    def assert_nothing_hidden_is_public(self, table):
        game = table.game
        if not game.deal:
            return
        hidden = {card for hand in (*game.held, game.crib) for card in hand}
        hidden |= set() if starter_turned(game) else {game.starter}
        hidden -= {card for event in game.log if isinstance(event, Shown) for card in event.cards}
        if game.phase in (Phase.SHOW, Phase.CRIB, Phase.MUGGINS):
            hidden -= set(table.view().face_up)
        last_hand = {card for event in table.view(deal=game.deal - 1).log for card in face_up_in(event)}
        for message in self._table_and_later(table):
            # The cards of the cut, or of the last hand, may have been dealt again.
            said = " ".join([CUT.sub("", text(message)), *buttons(message, enabled=False)])
            if said.startswith("### Hand") and f"Hand {game.deal} " not in said:
                continue
            shows_last = f"Hand {game.deal} is next" in said or f"**Hand {game.deal - 1}'s show" in said
            named = {parse_cards(card)[0] for card in CARD.findall(said)}
            assert not hidden & (named - last_hand if shows_last else named)

    def _table_and_later(self, table):
        """The table's public message, and every later one that has a button of this game."""
        with closing(sqlite3.connect(self.settings.database)) as db:
            first = db.execute(
                "SELECT message_id FROM messages WHERE game_id = ? AND slot < 0", (table.id,)
            ).fetchone()
        for message in self.env.backend.messages.get(table.place, {}).values() if first else ():
            ours = any(button.game == table.id for button in button_ids(message.components))
            if message.visible_to(None) and (message.id == first[0] or (ours and message.id > first[0])):
                yield message

    async def _panel(self, person, way, channel):
        if way == "dm":
            return next(reversed(self.dms(person)), None)
        panel = self._panels.get(person.id)
        if panel and (cards_offered(panel) or buttons(panel).keys() & {"Deal", "Show", "Pass"}):
            return panel
        table = self.last(channel)
        if "My cards" not in buttons(table):
            return table
        self._panels[person.id] = (await self.press(person, table, "My cards")).response
        return self._panels[person.id]

    async def _type(self, person, channel):
        for command, option in (("play", "card"), ("discard", "cards")):
            if choices := await person.autocomplete(
                channel or self.channel, f"cribbage {command}", option, ""
            ):
                await self.do(
                    person, command, channel, **{option: choices[next(self._turns) % len(choices)]["value"]}
                )
                return True
        offered = buttons((await self.do(person, "hand", channel)).response)
        if "Deal" in offered:
            await self.do(person, "deal", channel)
        elif "Show" in offered or "Pass" in offered:
            await self.do(person, "show", channel, **({"count": 4} if "Show" in offered else {"missed": 0}))
        return bool(offered.keys() & {"Deal", "Show", "Pass"})
