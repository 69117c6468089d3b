"""A game's one lasting message in a channel or a DM: posted once, edited, and moved down if it is buried."""

import logging
from abc import abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from discord.utils import snowflake_time

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.rules import Counting, Phase
from bot.runtime.durations import MINUTE
from bot.tables.messages import Posted
from bot.tables.model import Table
from bot.tables.setup import Pace
from bot.tables.ui.display.surface import Editor, Surface
from bot.tables.ui.words import Asides

if TYPE_CHECKING:
    from bot.tables.ui.display.display import TableDisplay

log = logging.getLogger(__name__)

# Discord takes few edits of a message that is an hour old: too few for a live game.
OLD_SECONDS = 58 * MINUTE
# A table or a hand always has one of these buttons, and an alert or a play's own post has none.
_OWN_BUTTONS = ("seal", "game-rules", "hands")


class Built(NamedTuple):
    """A screen, kept with what it was built from so that it is built only once."""

    table: Table
    asides: Asides
    screen: Screen


class LastingMessage(Surface):
    """It is edited by an interaction's token while one lives, and then by the bot's.

    To move it down its channel is to post a copy and delete the old one. That is saved as it begins, and
    again when the copy's id is known, so that a restart can finish it.
    """

    # Whether it is one player's DM, which play waits for.
    direct = False

    def __init__(self, display: "TableDisplay", slot: int, posted: Posted | None) -> None:
        super().__init__(display)
        self.posted = self._saved = posted
        self._slot = slot
        self._editor: Editor | None = None
        self._built: Built | None = None
        # The older copies that are yet to be deleted.
        self._replaced: list[tuple[int, Editor | None]] = []
        if posted and posted.replaces:
            self._replaced.append((posted.replaces, None))
        # It moves at most once a hand, as the hand is dealt.
        self._placed_in = self.table.game.deal

    def holds(self, message_id: int) -> bool:
        return self.posted is not None and self.posted.message_id == message_id

    async def answer(self, reply: Reply, notice: str = "") -> None:
        """Redraw as the answer to a tap on this message."""
        assert self.posted is not None
        message_id = self.posted.message_id
        with self._writing():
            screen = self._newest()
            delivered = await reply.update(screen.with_notice(notice), self._take_pictures())
            if self.holds(message_id):
                self._shown = screen if delivered else None
                if reply.live and reply.original_id == message_id:
                    self._editor = Editor(reply)
        self._refresh_unless_current()

    async def repost(self, reply: Reply, role: int | None = None) -> None:
        """Become the lasting answer to a command. A lobby may notify a `role`."""
        with self._writing():
            await self._begin_move(reply.interaction_id)
            screen = self._newest()
            if (message_id := await reply.public(self._as_posted(screen, role))) is None:
                self._note(moving_after=0)
            else:
                self._adopt(reply.channel_id, message_id, screen, Editor(reply, reply.latest))
        self.refresh()

    def take(self, channel_id: int, message_id: int, editor: Editor | None = None) -> None:
        """Turn another message of the bot's into this one."""
        self._adopt(channel_id, message_id, None, editor)
        self._built = None
        self.refresh()

    def go_on_with(self, display: "TableDisplay") -> None:
        super().go_on_with(display)
        self._note(deal=0, told=0)
        self._saved, self._placed_in = None, 0

    @abstractmethod
    def _screen(self) -> Screen: ...

    @abstractmethod
    def _as_posted(self, screen: Screen, role: int | None = None) -> Screen:
        """The screen as a new message, the only kind that can notify."""

    @property
    @abstractmethod
    def _tokens_only(self) -> bool:
        """Whether the bot's own token cannot reach it."""

    def _sending_token(self) -> Reply | None:
        """Where only tokens reach, one that can send a message."""
        return self._editor.reply if self._editor and self._editor.reply.can_follow else None

    @property
    def _has_token(self) -> bool:
        return self._editor is not None and self._editor.reply.live

    def _refresh_unless_current(self) -> None:
        """After most taps on a hand the answer has done all that there is to do."""
        current = self._shown is not None and self._newest() is self._shown
        settled = (
            self.posted is self._saved and not self._replaced and self._placed_in == self.table.game.deal
        )
        if self.direct and current and settled and not self.busy:
            self.stale = False
            self._rested()
        else:
            self.refresh()

    def _newest(self) -> Screen:
        table, asides = self.table, self._display.asides
        if self._built is None or self._built.table is not table or self._built.asides is not asides:
            self._built = Built(table, asides, self._screen())
        return self._built.screen

    def _show_is_next(self) -> bool:
        """Whether the bot is about to count the hands. If so the last card waits, to share that edit."""
        game = self.table.game
        return game.phase is Phase.SHOW and game.rules.counting is Counting.AUTO

    def _is_buried(self, posted: Posted) -> bool:
        return self._shared.delivery.talk.since(posted.channel_id, posted.message_id)

    async def _should_move(self, posted: Posted) -> bool:
        """Moving it takes two more calls than an edit, so it stays while the bot is short of them."""
        table = self.table
        dealt, self._placed_in = table.game.deal > self._placed_in, table.game.deal
        if not (table.open and table.begun) or self._shared.queue.behind:
            return False
        if self._tokens_only:
            return dealt and self._has_token and self._is_buried(posted)
        age = self._shared.now() - snowflake_time(posted.message_id).timestamp()
        return (dealt and self._is_buried(posted)) or (table.setup.pace is Pace.LIVE and age > OLD_SECONDS)

    async def _update(self) -> bool:
        """Bring the message up to date. False if there is none, or it is gone or out of reach."""
        if (posted := self.posted) is None:
            return False
        if posted.moving_after or await self._should_move(posted):
            try:
                if await self._post(posted.channel_id):
                    return True
            except Undelivered as failure:
                if failure.fault is Fault.PASSING:
                    raise
                log.info("%s: its message stays where it is (%s)", self.name, failure)
        return await self._edit() or not self.holds(posted.message_id)

    async def _edit(self) -> bool:
        assert self.posted is not None
        if self._shown is not None and self._newest() == self._shown:
            return True
        posted, editor, pictures = self.posted, self._editor, self._take_pictures()
        sent: Screen | None = None

        def newest() -> Screen:
            nonlocal sent
            return (sent := self._newest())

        if not (editor and editor.reply.live and await self._edit_by(editor, newest(), pictures)):
            if self._tokens_only and editor and editor.reply.live:
                raise Undelivered(ConnectionError())
            if self._tokens_only or not posted.message_id:
                return False
            try:
                await self._shared.delivery.sender.edit(
                    posted.channel_id,
                    posted.message_id,
                    newest,
                    urgent=self.direct,
                    dm=self.direct,
                    # An edit by the token may have been made, although it failed.
                    pictures=() if sent else pictures,
                )
            except Undelivered as failure:
                if failure.fault in (Fault.MESSAGE_GONE, Fault.ARCHIVED):
                    return False
                raise
        if self.holds(posted.message_id):
            self._shown = sent
        return True

    async def _post(self, channel_id: int) -> bool:
        """Send a new copy. False if there is no way to until someone taps."""
        if self._tokens_only:
            return await self._follow(channel_id)
        sender, before = self._shared.delivery.sender, self.posted
        # After a crash or a dropped connection, the copy may be there already.
        lost_after = before.moving_after if before else self.table.opened_after if self._in_doubt else 0
        if lost_after and (found := await sender.find_own(channel_id, lost_after, self._is_own_button)):
            self.take(channel_id, found)
            return True
        last_id, sent = before.message_id if before else 0, None

        def newest() -> Screen:
            nonlocal sent
            return self._as_posted(sent := self._newest())

        await self._begin_move(max(last_id, self._shared.delivery.talk.newest(channel_id)))
        try:
            # Where the channel cannot be read, the same key keeps a second try from doubling it.
            key = f"{self.table.id}:{last_id}"
            message_id = await sender.send(channel_id, newest, key, urgent=self.direct, dm=self.direct)
        except Undelivered as failure:
            if failure.fault is not Fault.PASSING:
                self._note(moving_after=0)
            raise
        # A second try returns the first message as it was then.
        self._adopt(channel_id, message_id, None if self._in_doubt else sent, None)
        self.stale |= self._in_doubt
        return True

    async def _follow(self, channel_id: int) -> bool:
        if token := self._sending_token():
            screen = self._newest()
            if message_id := await token.follow(self._as_posted(screen)):
                self._adopt(channel_id, message_id, screen, Editor(token, message_id))
                return True
            if self._sending_token():
                raise Undelivered(ConnectionError())
        return False

    def _is_own_button(self, button: ButtonId) -> bool:
        return button.game == self.table.id and button.action in _OWN_BUTTONS

    async def _begin_move(self, after: int) -> None:
        if self.posted and not (self._tokens_only or self.posted.moving_after):
            self._note(moving_after=after)
            await self._save()

    def _adopt(self, channel_id: int, message_id: int, shown: Screen | None, editor: Editor | None) -> None:
        old = self.posted or Posted(channel_id, 0)
        if old.channel_id != channel_id:
            self._replaced.clear()
        elif old.message_id not in (0, message_id):
            self._replaced.append((old.message_id, self._editor))
        self.posted = Posted(channel_id, message_id, old.deal, old.told)
        self._shown, self._editor, self._placed_in = shown, editor, self.table.game.deal

    def _note(self, **changes: int) -> None:
        self.posted = self.posted and replace(self.posted, **changes)

    async def _tidy(self) -> None:
        """Save where the message is, and only then delete the copies that it replaces."""
        await self._save()
        while self.posted and self._replaced:
            message_id, editor = self._replaced[0]
            try:
                if not self._tokens_only:
                    await self._shared.delivery.sender.delete(self.posted.channel_id, message_id)
                elif editor:
                    await editor.reply.delete(editor.followup_id)
            except Undelivered as failure:
                if failure.fault is Fault.PASSING:
                    raise
                log.info("%s: an older copy was not deleted (%s)", self.name, failure)
            del self._replaced[:1]
            await self._save()

    async def _save(self) -> None:
        replaces = self._replaced[0][0] if self._replaced else 0
        if self.posted and self.posted.replaces != replaces:
            self._note(replaces=replaces)
        if (posted := self.posted) and posted is not self._saved:
            await self._shared.messages.save(self.table.id, self._slot, posted)
            self._saved = posted
