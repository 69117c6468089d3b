"""One lasting message a deal: edited as the deal goes, then left as its record."""

import logging
from abc import abstractmethod
from dataclasses import replace

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.rules import Counting, Game, Phase
from bot.tables.messages import Posted
from bot.tables.model import Table
from bot.tables.ui.display.state import DisplayState
from bot.tables.ui.display.surface import Editor, Surface

log = logging.getLogger(__name__)


class DealMessages(Surface):
    """Messages are sent and edited by an interaction's token while one lives, and then by the bot's."""

    # Whether these are one player's DMs, which play waits for.
    urgent = False

    def __init__(self, scene: DisplayState, slot: int, posted: Posted | None) -> None:
        super().__init__(scene)
        self.posted = posted
        self._slot = slot
        self._saved = posted
        self._built: tuple[Table, object, Screen] | None = None
        self._editor: Editor | None = None
        # Earlier messages that are yet to be finished as a record, or deleted.
        self._left_behind: list[tuple[Posted, Editor | None]] = []

    @abstractmethod
    def screen(self, deal: int) -> Screen: ...

    @abstractmethod
    def _belongs(self, button: ButtonId, deal: int) -> bool:
        """Whether a button marks a message as this surface's for a deal."""

    @property
    def _tokens_only(self) -> bool:
        return False

    def holds(self, message_id: int) -> bool:
        return self.posted is not None and self.posted.message_id == message_id

    async def answer(self, reply: Reply, notice: str = "") -> None:
        """Redraw as the answer to a tap on this message."""
        assert self.posted is not None
        posted = self.posted
        with self._writing():
            screen = self._newest(posted.deal)
            delivered = await reply.update(screen.with_notice(notice), self._take_pictures())
            if self.holds(posted.message_id):
                self._shown = screen if delivered else None
                if reply.live and reply.original_id == posted.message_id:
                    self._editor = Editor(reply)
        self.refresh()

    async def repost(self, reply: Reply, channel_id: int) -> None:
        """Show the newest message as the lasting answer to a command, in place of the earlier one."""
        old, editor = self.posted, self._editor
        deal = old.deal if old else self._first_deal()
        with self._writing():
            screen = self._as_posted(deal, again=old is not None)
            if (message_id := await reply.public(screen)) is not None:
                new = Posted(channel_id, message_id, deal, old.told if old else 0)
                # An edit under way may have moved on to the next deal, and that message must stay.
                if self.posted == old:
                    self._adopt(new, screen, Editor(reply, reply.latest))
                else:
                    old, editor = new, Editor(reply, reply.latest)
        self.refresh()
        if old and old.message_id and message_id is not None:
            await self._remove(old, editor)

    def _first_deal(self) -> int:
        return self.scene.table.game.deal

    def _as_posted(self, deal: int, *, again: bool) -> Screen:
        """The screen for a new message, the only kind that can notify."""
        return self._newest(deal)

    def _newest(self, deal: int) -> Screen:
        """The screen, built again only if something that it shows may have changed."""
        table, basis = self.scene.table, (deal, repr(self.scene.asides))
        if self._built is None or self._built[0] is not table or self._built[1] != basis:
            self._built = table, basis, self.screen(deal)
        return self._built[2]

    def _is_current(self, deal: int) -> bool:
        """Whether the message shows the newest screen, which is built only if nothing else can tell."""
        if self._built and self._built[2] is self._shown:
            then, now = self._built[0].game, self.scene.table.game
            if then.deal == now.deal == deal and len(then.log) != len(now.log):
                return False
            # A hand that was counted for its players needs nothing more when the next is dealt.
            ended = 0 < then.deal == deal < now.deal and then.phase is Phase.DEAL
            if ended and _is_counted(now) and not self.scene.asides.blocked:
                return True
        return self._shown is not None and self._newest(deal) == self._shown

    def _show_is_next(self) -> bool:
        """Then the last card is drawn with the show, in one edit."""
        game = self.scene.table.game
        return game.phase is Phase.SHOW and _is_counted(game)

    async def _edit(self, posted: Posted) -> bool:
        """Bring the newest message up to date. Returns whether it could be edited."""
        if self._is_current(posted.deal):
            return True
        shown = await self._rewrite(posted, self._editor, self._take_pictures())
        if self.holds(posted.message_id):
            self._shown = shown
        return shown is not None

    async def _rewrite(
        self, posted: Posted, editor: Editor | None, pictures: tuple[object, ...] = ()
    ) -> Screen | None:
        """What the message now shows, or None if it is gone or out of reach."""
        screen: Screen | None = None
        if editor and editor.reply.live:
            if await self._edit_by(editor, screen := self._newest(posted.deal), pictures):
                return screen
            # That edit may have been made all the same.
            pictures = ()
        if self._tokens_only and editor and editor.reply.live:
            raise Undelivered(ConnectionError())
        if self._tokens_only or not posted.message_id:
            return None

        def newest() -> Screen:
            nonlocal screen
            screen = self._newest(posted.deal)
            return screen

        try:
            await self.scene.sender.edit(
                posted.channel_id,
                posted.message_id,
                newest,
                urgent=self.urgent,
                dm=self.urgent,
                pictures=pictures,
            )
        except Undelivered as failure:
            if failure.fault in (Fault.MESSAGE_GONE, Fault.ARCHIVED):
                return None
            raise
        return screen

    async def _post(self, channel_id: int, deal: int, told: int = 0) -> bool:
        """Send a deal's message. False if there is no way to until someone taps."""
        before = self.posted
        message_id, shown, editor = await self._send(channel_id, deal)
        if not message_id:
            return False
        new = Posted(channel_id, message_id, deal, told)
        if self.posted is before:
            self._adopt(new, shown, editor)
        elif not self.holds(message_id):
            self._left_behind.append((new, editor))
        self.stale |= shown is None or self.posted is not new
        return True

    async def _send(self, channel_id: int, deal: int) -> tuple[int | None, Screen | None, Editor | None]:
        """The new message's id, what it shows if that is known, and a token for it."""
        sender, before = self.scene.sender, self.posted
        again, sent = before is not None and before.deal == deal, None

        def newest() -> Screen:
            nonlocal sent
            sent = self._as_posted(deal, again=again)
            return sent

        # A followup has no nonce, so where there is a choice it is not used for a second try.
        token = self._sending_token(channel_id)
        if token and (self._tokens_only or (not self._in_doubt and sender.spare_followup(channel_id))):
            if message_id := await token.follow(newest()):
                return message_id, sent, Editor(token, message_id)
            self._in_doubt = True
        if self._tokens_only:
            if self._sending_token(channel_id):
                raise Undelivered(ConnectionError())
            return None, None, None
        if self._in_doubt and before and before.message_id:
            found = await sender.find_followup(
                channel_id, before.message_id, lambda b: self._belongs(b, deal)
            )
            if found:
                return found, None, None
        # The key is the same after a crash or a dropped connection, so the message is not doubled.
        key = f"{self.scene.table.id}:{deal}:{before.message_id if before else 0}"
        message_id = await sender.send(channel_id, newest, key, urgent=self.urgent, dm=self.urgent)
        # A repeat returns the first message as it was then.
        return message_id, None if self._in_doubt else sent, None

    def _sending_token(self, channel_id: int) -> Reply | None:
        reply = self._editor.reply if self._editor else None
        return reply if reply and reply.channel_id == channel_id and reply.can_follow else None

    def _adopt(self, posted: Posted, shown: Screen | None, editor: Editor | None = None) -> None:
        self.posted, self._shown, self._editor = posted, shown, editor

    def _told(self, told: int) -> None:
        assert self.posted is not None
        self.posted = replace(self.posted, told=told)

    async def _tidy(self) -> None:
        """A message of an earlier hand is finished as its record, and any other is deleted."""
        while self._left_behind:
            old, editor = self._left_behind[0]
            if self.posted and 0 < old.deal < self.posted.deal:
                await self._rewrite(old, editor)
            else:
                await self._remove(old, editor)
            self._left_behind.pop(0)

    async def _save(self) -> None:
        if (posted := self.posted) and posted != self._saved:
            await self.scene.messages.save(self.scene.table.id, self._slot, posted)
            self._saved = posted

    async def _remove(self, old: Posted, editor: Editor | None) -> None:
        """Delete a message that a newer one has replaced. Left behind, it would do no harm."""
        if self._tokens_only:
            if editor:
                await editor.reply.delete(editor.followup_id)
            return
        try:
            await self.scene.sender.delete(old.channel_id, old.message_id)
        except Undelivered as failure:
            log.info("%s: an outdated message stays (%s)", self.name, failure)


def _is_counted(game: Game) -> bool:
    return game.rules.counting is Counting.AUTO
