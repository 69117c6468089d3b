"""A message as plain, comparable values, and its translation to Discord's components."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.ui.delivery.ids import ButtonId
from bot.ui.text import legible

# Discord allows 4,000 characters, and may count an emoji as two.
MAX_TEXT = 3900

FELT = 0x2E7D4F
GOLD = 0xD9A521
GREY = 0x80848E


class Button(NamedTuple):
    label: str
    id: ButtonId
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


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

    buttons: tuple[Button, ...]

    def __init__(self, *buttons: Button) -> None:
        object.__setattr__(self, "buttons", buttons)


Component = dict[str, Any]
Block = str | Picture | Download | Buttons


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Screen:
    """Blocks from top to bottom; empty ones are left out. A `secret` screen is never sent to a channel."""

    blocks: tuple[Block, ...]
    secret: bool
    accent: int
    # The only people who are notified. Every other mention is silent.
    pings: tuple[int, ...]

    def __init__(
        self, *blocks: Block | None, secret: bool = False, accent: int = FELT, pings: tuple[int, ...] = ()
    ) -> None:
        kept = tuple(block for block in blocks if block and block != Buttons())
        for name, value in (("blocks", kept), ("secret", secret), ("accent", accent), ("pings", pings)):
            object.__setattr__(self, name, value)

    def with_notice(self, notice: str) -> "Screen":
        """The notice goes just above the buttons, where a player on a phone is looking."""
        at = next((n for n, block in enumerate(self.blocks) if isinstance(block, Buttons)), len(self.blocks))
        blocks = (*self.blocks[:at], notice, *self.blocks[at:])
        return Screen(*blocks, secret=self.secret, accent=self.accent, pings=self.pings)

    def quietly(self) -> "Screen":
        return Screen(*self.blocks, secret=self.secret, accent=self.accent)

    def to_send(self) -> dict[str, Any]:
        """Arguments for a discord.py call that sends a message. They can be used once."""
        return self._arguments("files")

    def to_edit(self) -> dict[str, Any]:
        """Arguments for a discord.py call that edits one."""
        return self._arguments("attachments")

    def _arguments(self, files_name: str) -> dict[str, Any]:
        files: list[discord.File] = []
        components = [_component(block, files) for block in _fitted(self.blocks)]
        view = _Written(
            {"type": ComponentType.container.value, "accent_color": self.accent, "components": components}
        )
        mentions = discord.AllowedMentions.none()
        if self.pings:
            mentions.users = [discord.Object(user_id) for user_id in self.pings]
        return {"view": view, files_name: files, "allowed_mentions": mentions}


class _Written(ui.LayoutView):
    """A view that is already JSON. The router handles the clicks, so building its items would be waste."""

    def __init__(self, container: Component) -> None:
        super().__init__(timeout=None)
        self._container = container
        # A view that is not stopped is kept by discord.py for ever.
        self.stop()

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> list[Component]:
        return [self._container]


def _fitted(blocks: tuple[Block, ...]) -> list[Block]:
    """Discord refuses a message with too much text, so the longest block gives up its first lines."""
    texts = {number: legible(block) for number, block in enumerate(blocks) if isinstance(block, str)}
    while sum(map(len, texts.values())) > MAX_TEXT:
        longest = max(texts, key=lambda number: len(texts[number]))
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
    name = f"cribbage{len(files)}.png"
    files.append(discord.File(io.BytesIO(block.png() if callable(block.png) else block.png), name))
    item = {"media": {"url": f"attachment://{name}"}, "description": block.alt[:1024]}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def _button(button: Button) -> Component:
    return {
        "type": ComponentType.button.value,
        "label": button.label[:80],
        "custom_id": str(button.id),
        "style": button.style.value,
        "disabled": button.disabled,
    }
