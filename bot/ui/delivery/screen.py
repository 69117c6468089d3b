"""A message as plain, comparable values, and its translation to Discord's components."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.ui.delivery.ids import ButtonId
from bot.ui.text import clip, legible, utf16_length

# In UTF-16 units, where an emoji counts as two. Discord allows 4,000 in components and 2,000 in `content`.
MAX_TEXT = 3900
MAX_CONTENT = 2000

FELT = 0x2E7D4F
GOLD = 0xD9A521
GREY = 0x80848E


class Button(NamedTuple):
    label: str
    id: ButtonId
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Link(NamedTuple):
    """A button that opens an address, and tells the bot nothing."""

    label: str
    url: str


class Picture(NamedTuple):
    """`png` may be a hashable callable, so that a screen which has not changed is never drawn."""

    png: bytes | Callable[[], bytes]
    alt: str


class Download(NamedTuple):
    data: bytes
    filename: str


@dataclass(frozen=True, slots=True, init=False)
class Buttons:
    """One row. A phone fits four short ones."""

    buttons: tuple[Button | Link, ...]

    def __init__(self, *buttons: Button | Link) -> None:
        object.__setattr__(self, "buttons", buttons)


Component = dict[str, Any]
Block = str | Picture | Download | Buttons

_NO_BUTTONS = Buttons()
_NO_FILES = "Discord is not taking files from me here. Try again later, or in another channel."


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Screen:
    """Blocks from top to bottom; empty ones are left out."""

    blocks: tuple[Block, ...]
    # Whether only one person may see it. `outgoing.arguments` refuses to send it anywhere else.
    secret: bool
    accent: int
    # The only people who are notified. Every other mention is silent.
    pings: tuple[int, ...]
    # What the notification says. A screen that has one is sent as plain text, because Discord's notification
    # of anything else is blank. An edit notifies nobody, and shows it as the first block.
    alert: str
    # A role that is notified.
    role: int | None

    def __init__(
        self,
        *blocks: Block | None,
        secret: bool = False,
        accent: int = FELT,
        pings: tuple[int, ...] = (),
        alert: str = "",
        role: int | None = None,
    ) -> None:
        if secret and (alert or role):
            raise ValueError("a secret screen cannot notify: a locked phone would show its text")
        kept = tuple(block for block in blocks if block and block != _NO_BUTTONS)
        for name, value in zip(_FIELDS, (kept, secret, accent, pings, alert, role), strict=True):
            object.__setattr__(self, name, value)

    def with_notice(self, notice: str) -> "Screen":
        """The notice goes just above the buttons, where a player on a phone is looking."""
        if not notice:
            return self
        at = next((n for n, block in enumerate(self.blocks) if isinstance(block, Buttons)), len(self.blocks))
        return self.but(blocks=(*self.blocks[:at], notice, *self.blocks[at:]))

    def quietly(self) -> "Screen":
        return self.but(pings=(), role=None)

    def but(self, **changes: Any) -> "Screen":
        """A copy with these fields changed."""
        values = {name: getattr(self, name) for name in _FIELDS} | changes
        return Screen(*values.pop("blocks"), **values)

    @property
    def has_files(self) -> bool:
        return any(isinstance(block, Picture | Download) for block in self.blocks)

    def without_files(self) -> "Screen":
        """Each picture gives way to its description."""
        return self.but(blocks=map(_in_words, self.blocks))

    def to_send(self) -> dict[str, Any]:
        """Arguments for a discord.py call that sends a message. They can be used once."""
        files: list[discord.File] = []
        shown = self._plain(files) if self.alert or self.role else {"view": self._laid_out(files)}
        return {**shown, "files": files, "allowed_mentions": self._mentions()}

    def to_edit(self) -> dict[str, Any]:
        """Arguments for a discord.py call that edits one, which may have been sent as plain text."""
        files: list[discord.File] = []
        view = self._laid_out(files)
        return {"content": None, "view": view, "attachments": files, "allowed_mentions": self._mentions()}

    def _laid_out(self, files: list[discord.File]) -> "_Written":
        blocks = _fitted((self.alert, *self.blocks) if self.alert else self.blocks, MAX_TEXT)
        inside = [_component(block, files) for block in blocks]
        box = {"type": ComponentType.container.value, "accent_color": self.accent, "components": inside}
        return _Written([box], laid_out=True)

    def _plain(self, files: list[discord.File]) -> dict[str, Any]:
        texts = [text for text in (self.alert, *self.blocks) if text and isinstance(text, str)]
        pinged = [*(f"<@{user_id}>" for user_id in self.pings), *([f"<@&{self.role}>"] if self.role else ())]
        unnamed = "".join(f"{mention} " for mention in pinged if not any(mention in text for text in texts))
        fitted = map(str, _fitted(tuple(texts), MAX_CONTENT - len(unnamed) - len(texts)))
        others = [_component(block, files) for block in self.blocks if not isinstance(block, str)]
        rows = [one for one in others if one["type"] == ComponentType.action_row.value]
        return {"content": unnamed + "\n".join(fitted), "view": _Written(rows, laid_out=False)}

    def _mentions(self) -> discord.AllowedMentions:
        mentions = discord.AllowedMentions.none()
        if self.pings:
            mentions.users = [discord.Object(user_id) for user_id in self.pings]
        if self.role:
            mentions.roles = [discord.Object(self.role)]
        return mentions


_FIELDS = ("blocks", "secret", "accent", "pings", "alert", "role")


class _Written(ui.LayoutView):
    """A view that is already JSON. The router handles the clicks, so building its items would be waste."""

    def __init__(self, components: list[Component], *, laid_out: bool) -> None:
        super().__init__(timeout=None)
        self._written = components
        self._laid_out = laid_out
        # A view that is not stopped is kept by discord.py for ever.
        self.stop()

    def has_components_v2(self) -> bool:
        return self._laid_out

    def to_components(self) -> list[Component]:
        return self._written


def _in_words(block: Block) -> Block:
    if isinstance(block, Picture):
        # Alt text is not markdown, and may hold names.
        return discord.utils.escape_mentions(discord.utils.escape_markdown(block.alt, ignore_links=False))
    return _NO_FILES if isinstance(block, Download) else block


def _fitted(blocks: tuple[Block, ...], limit: int) -> list[Block]:
    """Discord refuses a message with too much text, so the longest block gives up its first lines."""
    texts = {number: legible(block) for number, block in enumerate(blocks) if isinstance(block, str)}
    while sum(map(utf16_length, texts.values())) > limit:
        longest = max(texts, key=lambda number: utf16_length(texts[number]))
        texts[longest] = "…\n" + texts[longest].removeprefix("…\n").partition("\n")[2]
    return [texts.get(number, block) for number, block in enumerate(blocks)]


def _component(block: Block, files: list[discord.File]) -> Component:
    if isinstance(block, str):
        return {"type": ComponentType.text_display.value, "content": block}
    if isinstance(block, Buttons):
        return {"type": ComponentType.action_row.value, "components": [*map(_button, block.buttons)]}
    if isinstance(block, Download):
        files.append(discord.File(io.BytesIO(block.data), block.filename))
        return {"type": ComponentType.file.value, "file": {"url": f"attachment://{block.filename}"}}
    name, alt = f"cribbage{len(files)}.png", clip(block.alt, 1024)
    png = block.png() if callable(block.png) else block.png
    files.append(discord.File(io.BytesIO(png), name))
    item = {"media": {"url": f"attachment://{name}"}, "description": alt}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def _button(button: Button | Link) -> Component:
    common = {"type": ComponentType.button.value, "label": clip(legible(button.label), 80)}
    if isinstance(button, Link):
        return {**common, "style": ButtonStyle.link.value, "url": button.url}
    return {**common, "custom_id": str(button.id), "style": button.style.value, "disabled": button.disabled}
