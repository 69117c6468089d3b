"""Discord's markdown as HTML. Its blocks go by the line, unlike CommonMark's, and blank lines are kept."""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

# The name of a user, role or channel, by its id.
Names = Callable[[int], str]

_FENCE = re.compile(r"\n?```(?:\w*\n)?(.*?)\n?```\n?", re.DOTALL)
_LINE = re.compile(r"(?P<indent> *)(?P<mark>#{1,3}|-#|>|[-*]|\d+\.) (?P<rest>.*)")
_CLASSES = {"#": "h1", "##": "h2", "###": "h3", "-#": "subtext", ">": "quote"}
_JUMP = re.compile(r"https://discord\.com/channels/(?:\d+|@me)/(\d+)(?:/(\d+))?")
_SPECIAL = re.compile(
    r"<(?P<sign>@[!&]?|#)(?P<id>\d+)>|<t:(?P<at>-?\d+)(?::(?P<style>[tTdDfFR]))?>"
    rf"|<(?P<command>/[\w -]+):\d+>|\|\|(?P<spoiler>.+?)\|\||(?P<jump>{_JUMP.pattern})"
)


def to_html(text: str, names: Names) -> str:
    parts = _FENCE.split(text.strip("\n"))
    return "".join(
        f"<pre>{escape(part)}</pre>"
        if number % 2
        else "".join(_line(line, names) for line in part.split("\n"))
        for number, part in enumerate(parts)
        if part
    )


def link_attributes(url: str) -> str:
    """A link to a message goes to it in the page. No other link leads anywhere."""
    jump = _JUMP.fullmatch(url)
    return f' href="#" data-place="{jump[1]}" data-message="{jump[2] or ""}"' if jump else ""


def _line(line: str, names: Names) -> str:
    match = _LINE.fullmatch(line)
    if not match:
        return f"<p>{_INLINE.renderInline(line, {'names': names}) or '<br>'}</p>"
    mark = match["mark"]
    if mark == ">":
        return f'<div class="quote">{_line(match["rest"], names)}</div>'
    rest = _INLINE.renderInline(match["rest"], {"names": names})
    if mark in _CLASSES:
        return f'<p class="{_CLASSES[mark]}">{rest}</p>'
    nested = " nested" if match["indent"] else ""
    return f'<p class="item{nested}" data-mark="{mark if mark[0].isdigit() else "•"}">{rest}</p>'


def _special(match: re.Match[str], names: Names) -> str:
    if match["at"]:
        return f'<time data-at="{match["at"]}" data-style="{match["style"] or "f"}"></time>'
    if match["command"]:
        return f'<a class="mention command" href="#">{escape(match["command"])}</a>'
    if match["spoiler"]:
        return f'<span class="spoiler" tabindex="0">{escape(match["spoiler"])}</span>'
    if jump := _JUMP.fullmatch(match[0]):
        return f'<a class="mention"{link_attributes(jump[0])}>#{escape(names(int(jump[1])))}</a>'
    name = escape(names(int(match["id"])))
    if match["sign"] == "#":
        return f'<a class="mention" href="#" data-place="{match["id"]}">#{name}</a>'
    return f'<span class="mention">@{name}</span>'


class _Renderer(RendererHTML):
    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        text, done, html = tokens[idx].content, 0, ""
        for match in _SPECIAL.finditer(text):
            html += escape(text[done : match.start()]) + _special(match, env["names"])
            done = match.end()
        return html + escape(text[done:])

    def text_special(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        """A character after a backslash, which can be no part of a mention."""
        return escape(tokens[idx].content)

    def link_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return f"<a{link_attributes(str(tokens[idx].attrs['href']))}>"

    def strong_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "<u>" if tokens[idx].markup == "__" else "<strong>"

    def strong_close(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "</u>" if tokens[idx].markup == "__" else "</strong>"


_INLINE = (
    MarkdownIt("zero", renderer_cls=_Renderer)
    .enable(["backticks", "emphasis", "escape", "link", "strikethrough"])
    .disable("text_join")
)
