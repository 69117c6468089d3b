"""A message as plain, comparable values, and its translation to Discord's components."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType

from bot.delivery.body import Body, Upload
from bot.delivery.ids import ButtonId
from bot.runtime.text import clip, legible, utf16_length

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
    """One row. `button_rows` makes as many as a phone needs."""

    buttons: tuple[Button | Link, ...]

    def __init__(self, *buttons: Button | Link) -> None:
        object.__setattr__(self, "buttons", buttons)

    def __bool__(self) -> bool:
        return bool(self.buttons)


Component = dict[str, Any]
Block = str | Picture | Download | Buttons

_SILENT = discord.MessageFlags.suppress_notifications.flag
_COMPONENTS_V2 = discord.MessageFlags.components_v2.flag
_NO_FILES = "Discord is not taking files from me here. Try again later, or in another channel."


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Screen:
    """Blocks from top to bottom; empty ones are left out."""

    blocks: tuple[Block, ...]
    # Whether only one person may see it. `outgoing.deliver` refuses to send it anywhere else.
    secret: bool
    accent: int
    # The only people who are notified. Every other mention is silent.
    pings: tuple[int, ...]
    # What the notification says. A screen that has one is sent as plain text, because Discord's notification
    # of anything else is blank. An edit notifies nobody, and shows it as the first block.
    alert: str
    # A role that is notified.
    role: int | None
    # Whether a phone stays quiet when it arrives.
    silent: bool

    def __init__(
        self,
        *blocks: Block | None,
        secret: bool = False,
        accent: int = FELT,
        pings: tuple[int, ...] = (),
        alert: str = "",
        role: int | None = None,
        silent: bool = False,
    ) -> None:
        if secret and (alert or role):
            raise ValueError("a secret screen cannot notify: a locked phone would show its text")
        kept = tuple(filter(None, blocks))
        for name, value in zip(_FIELDS, (kept, secret, accent, pings, alert, role, silent), strict=True):
            object.__setattr__(self, name, value)

    def with_notice(self, notice: str) -> "Screen":
        """A copy with a notice just above the buttons, where a player on a phone is looking."""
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

    def without_files(self) -> "Screen":
        """A copy with each picture replaced by its description."""
        return self.but(blocks=map(_in_words, self.blocks))

    @property
    def pictures(self) -> tuple[object, ...]:
        """What its pictures are drawn from."""
        return tuple(block.png for block in self.blocks if isinstance(block, Picture))

    def body(self, *, editing: bool) -> Body:
        """The message as Discord takes it: plain text for a new alert, and otherwise components."""
        files: list[Upload] = []
        fields: Component = {"allowed_mentions": self._mentions()}
        if editing:
            fields |= {"flags": _COMPONENTS_V2, "components": [self._container(files)], "content": None}
        elif self.alert or self.role:
            fields |= self._plain(files)
        else:
            fields |= {"flags": _COMPONENTS_V2, "components": [self._container(files)]}
        if self.silent and not editing:
            fields["flags"] = fields.get("flags", 0) | _SILENT
        return Body(fields, files)

    def _container(self, files: list[Upload]) -> Component:
        blocks = _fitted((self.alert, *self.blocks) if self.alert else self.blocks, MAX_TEXT)
        inside = [_component(block, files) for block in blocks]
        return {"type": ComponentType.container.value, "accent_color": self.accent, "components": inside}

    def _plain(self, files: list[Upload]) -> Component:
        texts = [text for text in (self.alert, *self.blocks) if text and isinstance(text, str)]
        pinged = [*(f"<@{user_id}>" for user_id in self.pings), *([f"<@&{self.role}>"] if self.role else ())]
        unnamed = "".join(f"{mention} " for mention in pinged if not any(mention in text for text in texts))
        fitted = map(str, _fitted(tuple(texts), MAX_CONTENT - len(unnamed) - len(texts)))
        others = [_component(block, files) for block in self.blocks if not isinstance(block, str)]
        rows = [part for part in others if part["type"] == ComponentType.action_row.value]
        return {"content": unnamed + "\n".join(fitted), "components": rows}

    def _mentions(self) -> Component:
        mentions: Component = {"parse": []}
        if self.pings:
            mentions["users"] = list(self.pings)
        if self.role:
            mentions["roles"] = [self.role]
        return mentions


_FIELDS = ("blocks", "secret", "accent", "pings", "alert", "role", "silent")


def _in_words(block: Block) -> Block:
    if isinstance(block, Picture):
        # Alt text is not markdown, and may hold names.
        return discord.utils.escape_mentions(discord.utils.escape_markdown(block.alt, ignore_links=False))
    return _NO_FILES if isinstance(block, Download) else block


def _fitted(blocks: tuple[Block, ...], limit: int) -> list[Block]:
    """Cut the first lines of the longest block until the text is within Discord's limit."""
    texts = {number: legible(block) for number, block in enumerate(blocks) if isinstance(block, str)}
    # No letter takes more than two units, and counting them is slow.
    while 2 * sum(map(len, texts.values())) > limit and sum(map(utf16_length, texts.values())) > limit:
        longest = max(texts, key=lambda number: utf16_length(texts[number]))
        texts[longest] = "…\n" + texts[longest].removeprefix("…\n").partition("\n")[2]
    return [texts.get(number, block) for number, block in enumerate(blocks)]


def _component(block: Block, files: list[Upload]) -> Component:
    if isinstance(block, str):
        return {"type": ComponentType.text_display.value, "content": block}
    if isinstance(block, Buttons):
        return {"type": ComponentType.action_row.value, "components": [*map(_button, block.buttons)]}
    if isinstance(block, Download):
        files.append(Upload(block.filename, block.data))
        return {"type": ComponentType.file.value, "file": {"url": f"attachment://{block.filename}"}}
    name, alt = f"cribbage{len(files)}.png", clip(block.alt, 1024)
    files.append(Upload(name, block.png))
    item = {"media": {"url": f"attachment://{name}"}, "description": alt}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


@lru_cache(maxsize=1024)
def _button(button: Button | Link) -> Component:
    common = {"type": ComponentType.button.value, "label": clip(legible(button.label), 80)}
    if isinstance(button, Link):
        return {**common, "style": ButtonStyle.link.value, "url": button.url}
    return {**common, "custom_id": str(button.id), "style": button.style.value, "disabled": button.disabled}
