from types import SimpleNamespace

import pytest

from tests.screens.sight import sight_faults


def row(*buttons):
    made = [
        {"type": 2, "label": label, "style": style, "custom_id": f"c1:0:0:tab:{number}"}
        for number, (label, style) in enumerate(buttons)
    ]
    return {"type": 1, "components": made}


def picture(alt):
    return {"type": 12, "items": [{"media": {"url": "a.png"}, "description": alt}]}


@pytest.mark.parametrize(
    ("text", "part", "fault"),
    [
        ("", row(("Open", 2), ("open\u200b ", 2)), "2 buttons that read “open”"),
        ("", row(("\u2800", 2)), "nothing to read"),
        ("", picture(" "), "without alt text"),
        ("", row(("5♥", 1), ("6♥", 3), ("7♥", 1)), "marks “6♥” by colour alone"),
        ("", row(("Day", 2), ("Month", 1), ("Year", 2)), "marks “month” by colour alone"),
        ("Picked: **6♥**", row(("5♥", 1), ("6♥", 3), ("7♥", 1)), None),
        ("", picture("A pegboard"), None),
    ],
)
def test_what_needs_sight_is_named(text, part, fault):
    found = sight_faults(SimpleNamespace(content=text, components=[part], attachments=[]))
    assert [fault in one for one in found] == ([True] if fault else [])
