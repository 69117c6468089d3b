"""The simulated server's messages and forms as HTML, for `static/message.css`."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from html import escape
from importlib import resources
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from discord import ButtonStyle, ComponentType, MessageFlags, MessageType
from PIL import Image
from simcord import MemberActor
from simcord.backend import Backend
from simcord.backend.models import Message

from bot.demo.forms import Component, field_html
from bot.demo.markdown import link_attributes, to_html

STATIC = Path(__file__).parent / "static"
# The page has simcord's fonts, so that a line breaks in the same place on every machine.
FONTS = Path(str(resources.files("simcord"))) / "preview" / "static" / "fonts"


@dataclass(frozen=True)
class Drawing:
    backend: Backend
    # Where the browser finds a file, given its address on the simulated server.
    address: Callable[[str], str]

    def message(self, message: Message, viewer_id: int | None = None) -> str:
        if message.type == MessageType.thread_created.value and message.system_metadata:
            thread = self.text(f"Cribbage started a thread: <#{message.system_metadata.channel_id}>")
            return f'<article class="message system">{thread}</article>'
        author = self.name(message.author_id)
        edited = " (edited)" if message.edited_timestamp else ""
        sent = int(datetime.fromisoformat(message.timestamp).timestamp())
        pinged = " pinged" if viewer_id in message.ping_user_ids else ""
        private = '<p class="aside private">Only you can see this</p>' if message.is_ephemeral else ""
        return (
            f'<article class="message{pinged}">{self._asked_by(message)}'
            f'<header><span class="avatar"></span><b>{escape(author)}</b><span class="app">APP</span>'
            f'<small><time data-at="{sent}" data-style="t"></time>{edited}</small></header>'
            f"{self._body(message)}{private}</article>"
        )

    def form(self, modal: Component, member: MemberActor) -> str:
        fields = "".join(
            field_html(part, member) if part["type"] == ComponentType.label.value else self._component(part)
            for part in modal["components"]
        )
        return (
            f'<form class="form"><h2>{escape(modal["title"])}</h2>{fields}'
            '<p class="note" role="alert" hidden></p>'
            '<div class="row"><button type="reset" class="secondary">Cancel</button>'
            '<button class="primary">Submit</button></div></form>'
        )

    def text(self, text: str) -> str:
        return f'<div class="text">{to_html(text, self.name)}</div>'

    def name(self, some_id: int) -> str:
        roles = [guild.roles for guild in self.backend.guilds.values()]
        known: list[dict[int, Any]] = [self.backend.users, self.backend.channels, *roles]
        return next((kind[some_id].name or "DM" for kind in known if some_id in kind), "unknown")

    def components(self, components: Iterable[Component]) -> str:
        return "".join(map(self._component, components))

    def _asked_by(self, message: Message) -> str:
        asked = message.interaction_metadata or {}
        if not asked.get("name"):
            return ""
        return f'<p class="aside">{escape(self.name(int(asked["user"]["id"])))} used /{asked["name"]}</p>'

    def _body(self, message: Message) -> str:
        if message.flags & MessageFlags.loading.flag:
            return '<p class="aside">Thinking…</p>'
        if message.flags & MessageFlags.components_v2.flag:
            return self.components(message.components)
        files = (
            self._picture(file["url"], file.get("description"))
            if file["content_type"].startswith("image/")
            else self._file(file["url"])
            for file in message.attachments
        )
        return self.text(message.content) + "".join(files) + self.components(message.components)

    def _component(self, part: Component) -> str:
        inside = self.components(part.get("components", ()))
        match ComponentType(part["type"]):
            case ComponentType.container:
                accent = part.get("accent_color")
                style = "" if accent is None else f' style="border-left-color:#{accent:06x}"'
                return f'<div class="container"{style}>{inside}</div>'
            case ComponentType.action_row:
                return f'<div class="row">{inside}</div>'
            case ComponentType.section:
                return f'<div class="section"><div>{inside}</div>{self._component(part["accessory"])}</div>'
            case ComponentType.text_display:
                return self.text(part["content"])
            case ComponentType.separator:
                return "<hr>"
            case ComponentType.button:
                return _button(part)
            case ComponentType.media_gallery:
                return "".join(
                    self._picture(item["media"]["url"], item.get("description")) for item in part["items"]
                )
            case ComponentType.file:
                return self._file(part["file"]["url"])
            case kind:
                raise NotImplementedError(f"the demo cannot draw a {kind.name}")

    def _picture(self, url: str, alt: str | None) -> str:
        # With the picture's size given, nothing moves when it loads.
        width, height = Image.open(io.BytesIO(self.backend.cdn.get(url) or b"")).size
        source = escape(self.address(url))
        return f'<img src="{source}" width="{width}" height="{height}" alt="{escape(alt or "")}">'

    def _file(self, url: str) -> str:
        name, size = escape(unquote(url.rpartition("/")[2])), len(self.backend.cdn.get(url) or b"")
        link = f'<a href="{escape(self.address(url))}" download="{name}">{name}</a>'
        return f'<div class="file">{link}<small>{size / 1000:.1f} kB</small></div>'


def _button(part: Component) -> str:
    label = escape(" ".join(filter(None, [(part.get("emoji") or {}).get("name"), part.get("label")])))
    if part.get("url"):
        return f'<a class="button secondary"{link_attributes(part["url"])}>{label} ↗</a>'
    style, disabled = ButtonStyle(part["style"]).name, " disabled" if part.get("disabled") else ""
    return f'<button class="{style}" data-press="{escape(part["custom_id"])}"{disabled}>{label}</button>'
