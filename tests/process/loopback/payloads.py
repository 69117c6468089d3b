"""Reading a request's body, and holding it to Discord's limits."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from tests.process.loopback.errors import Refusal
from tests.process.loopback.world import ACTION_ROW, BUTTON, COMPONENTS_V2, TEXT, Json, Message, walk

FILE_BYTES = 10 * 2**20
_FILENAME = re.compile(rb'filename="([^"]*)"')


@dataclass(slots=True)
class Body:
    json: Any
    # Each upload's name and size.
    files: dict[str, int] = field(default_factory=dict)


def read(content_type: str, data: bytes) -> Body:
    if not content_type.startswith("multipart/"):
        return Body(json.loads(data))
    body = Body({})
    for part in data.split(b"--" + content_type.partition("boundary=")[2].encode())[1:-1]:
        head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if named := _FILENAME.search(head):
            body.files[named[1].decode()] = len(content)
        else:
            body.json = json.loads(content)
    return body


def write(message: Message, fields: Json, uploads: dict[str, int]) -> None:
    """Apply a post or an edit to a message, or refuse it and leave the message as it was."""
    flags = message.flags | (fields.get("flags", 0) & COMPONENTS_V2)
    content = fields.get("content", message.content) or ""
    components = fields.get("components", message.components) or []
    files = {**message.files, **uploads}
    if "attachments" in fields:
        listed = {attachment.get("filename") for attachment in fields["attachments"]}
        files = {name: size for name, size in files.items() if name in listed}
    if not (content or components or files):
        raise Refusal(50006)
    if any(size > FILE_BYTES for size in uploads.values()):
        raise Refusal(40005)
    parts = list(walk(components))
    _require(len(files) <= 10, "more than 10 files")
    _require(all(files.values()), "an empty file")
    _require(_length(content) <= 2000, "content over 2,000 characters")
    _require(len(str(fields.get("nonce", ""))) <= 25, "a nonce over 25 characters")
    if flags & COMPONENTS_V2:
        _require(not content and not fields.get("embeds"), "content or embeds beside Components V2")
    else:
        _require(all(part["type"] < TEXT for part in parts), "Components V2 without their flag")
        _require(len(components) <= 5, "more than 5 rows")
    check_components(parts, files)
    message.flags, message.files = flags, files
    message.show(content, components)


def check_components(parts: list[Json], files: dict[str, int]) -> None:
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    texts = [part["content"] for part in parts if part["type"] == TEXT]
    _require(len(parts) <= 40, "more than 40 components")
    _require(sum(map(_length, texts)) <= 4000, "over 4,000 characters of text")
    _require(all(texts), "an empty text")
    _require(len(ids) == len(set(ids)), "a repeated custom_id")
    _require(all(0 < len(one) <= 100 for one in ids), "a custom_id over 100 characters")
    for part in parts:
        if part["type"] == ACTION_ROW:
            _require(1 <= len(part["components"]) <= 5, "a row without 1 to 5 buttons")
        elif part["type"] == BUTTON:
            _require(0 < _length(part["label"]) <= 80, "a label over 80 characters")
            _require(("url" in part) == (part["style"] == 5) != ("custom_id" in part), "a link with an id")
        for item in part.get("items", [{"media": part["file"]}] if "file" in part else []):
            _require(_length(item.get("description") or "") <= 1024, "alt text over 1,024 characters")
            _require(item["media"]["url"].removeprefix("attachment://") in files, "a missing attachment")


def check_choices(choices: list[Json]) -> None:
    _require(len(choices) <= 25, "more than 25 choices")


def check_commands(commands: list[Json]) -> None:
    for command in commands:
        _require(bool(re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"])), f"the name {command['name']}")
        _require(0 < len(command["description"]) <= 100, f"the description of {command['name']}")
        _require(len(command.get("options", [])) <= 25, f"more than 25 options in {command['name']}")
        check_choices(command.get("choices", []))
        check_commands(command.get("options", []))


def pinged(message: Message, fields: Json) -> frozenset[int]:
    """The people and roles that a new message notifies by mentioning them."""
    allowed = fields.get("allowed_mentions", {"parse": ["users", "roles"]})
    named = [
        ("roles" if mark else "users", int(one)) for mark, one in re.findall(r"<@(&?)(\d+)>", message.text)
    ]
    return frozenset(
        one
        for kind, one in named
        if kind in allowed.get("parse", ()) or one in map(int, allowed.get(kind, ()))
    )


def _length(text: str) -> int:
    """In UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refusal(50035, otherwise)
