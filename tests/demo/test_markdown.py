import re
from html import unescape

import pytest

from bot.demo.markdown import to_html
from bot.runtime.text import escape


def html(text):
    return to_html(text, {7: "<Ann>"}.get)


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("a\n\nb", "<p>a</p><p><br></p><p>b</p>"),
        ("-# **a** __b__", '<p class="subtext"><strong>a</strong> <u>b</u></p>'),
        ("> a\nb", '<div class="quote"><p>a</p></div><p>b</p>'),
        ("` 3` <@7>", '<p><code> 3</code> <span class="mention">@&lt;Ann&gt;</span></p>'),
        ("a\n```\n<b> *c*\n```\nd", "<p>a</p><pre>&lt;b&gt; *c*</pre><p>d</p>"),
        ("<t:5:R>", '<p><time data-at="5" data-style="R"></time></p>'),
        (
            "[a](https://discord.com/channels/1/2/3)",
            '<p><a href="#" data-place="2" data-message="3">a</a></p>',
        ),
        ("[a](https://example.invalid)", "<p><a>a</a></p>"),
    ],
)
def test_markdown_is_drawn_as_discord_draws_it(text, drawn):
    assert html(text) == drawn


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=go()>", "**a** `b` ||c||", "# a", "1. a", "[a](b)", "<#7>"]
)
def test_an_escaped_name_stays_text(name):
    inside = re.fullmatch("<p>([^<]*)</p>", html(escape(name)))
    assert unescape(inside[1]) == name
