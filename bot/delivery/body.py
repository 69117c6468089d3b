"""A message as Discord's JSON and its files.

Most of a move's time goes on its calls, so they are made with this directly. discord.py's `LayoutView` and
`Webhook` build an object for every part of a message and of its answer, which takes 0.25 ms of CPU a
call where this takes 0.09.
"""

import io
import json
from collections.abc import Callable
from typing import Any, NamedTuple

import discord
from discord.http import MultipartParameters

Json = dict[str, Any]


class Upload(NamedTuple):
    name: str
    # A picture is drawn only if it has to be sent.
    data: bytes | Callable[[], bytes]

    def read(self) -> bytes:
        return self.data() if callable(self.data) else self.data


class Body(NamedTuple):
    fields: Json
    # None for an edit that leaves the message's files as they are.
    files: list[Upload] | None

    def parameters(self, response_type: int | None = None, **more: object) -> MultipartParameters:
        """For discord.py's HTTP calls. An interaction's first response wraps the message in its type."""
        fields, files = self.fields | more, [(file.name, file.read()) for file in self.files or ()]
        if self.files is not None:
            fields["attachments"] = [{"id": n, "filename": name} for n, (name, _) in enumerate(files)]
        payload = {"type": response_type, "data": fields} if response_type else fields
        if not files:
            return MultipartParameters(payload, None, None)
        parts: list[Json] = [{"name": "payload_json", "value": json.dumps(payload, separators=(",", ":"))}]
        parts += (
            {
                "name": f"files[{n}]",
                "value": data,
                "filename": name,
                "content_type": "application/octet-stream",
            }
            for n, (name, data) in enumerate(files)
        )
        return MultipartParameters(
            None, parts, [discord.File(io.BytesIO(data), name) for name, data in files]
        )
