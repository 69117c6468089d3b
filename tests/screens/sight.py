"""What stops a message from being used by someone who cannot see it, or cannot tell its colours apart."""

import re
from collections import Counter, defaultdict

from discord import ButtonStyle, ComponentType
from simcord.components import walk_components

from bot.delivery.ids import parse_id

_CARD = re.compile(r"(?:10|[2-9ajqk])[♣♦♥♠]")
_UNSPOKEN = re.compile(r"[\ufe0e\ufe0f\u200b\u2800*_`\\]")


def sight_faults(message):
    parts = list(walk_components(message.components))
    buttons = [part for part in parts if part["type"] == ComponentType.button.value]
    said = _spoken(" ".join([message.content or "", *(part.get("content", "") for part in parts)]))
    labels = Counter(map(_label, buttons))
    return [
        *(f"has {times} buttons that read “{label}”" for label, times in labels.items() if times > 1),
        *(["has a button with nothing to read"] if "" in labels else []),
        *("has a picture without alt text" for alt in _alt_texts(message, parts) if not (alt or "").strip()),
        *(
            f"marks “{label}” by colour alone: name it in the text, tick it or disable it"
            for label in map(_label, _marked(buttons))
            if label not in said and "✓" not in label
        ),
    ]


def _spoken(text):
    return " ".join(_UNSPOKEN.sub("", text).casefold().split())


def _label(button):
    return _spoken(button.get("label") or "")


def _alt_texts(message, parts):
    if items := [item for part in parts for item in part.get("items", ())]:
        return [item.get("description") for item in items]
    pictures = [file for file in message.attachments if file["content_type"].startswith("image/")]
    downloads = {part["file"]["url"].rpartition("/")[2] for part in parts if "file" in part}
    return [file.get("description") for file in pictures if file["filename"] not in downloads]


def _marked(buttons):
    """Those that are coloured unlike the others of their kind, as a picked card or the open tab is."""
    kinds = defaultdict(list)
    for button in buttons:
        if not button.get("disabled") and (known := parse_id(button.get("custom_id", ""))):
            kinds["card" if _CARD.fullmatch(_label(button)) else known.action].append(button)
    for alike in kinds.values():
        styles = {button["style"] for button in alike}
        plain = ButtonStyle.secondary.value if ButtonStyle.secondary.value in styles else min(styles)
        if len(alike) > 2:
            yield from (button for button in alike if button["style"] != plain)
