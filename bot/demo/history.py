"""The simulated server's threads and messages, kept beside a demo's database from one run to the next."""

import asyncio
import json
from pathlib import Path
from typing import Any, NoReturn

from simcord.backend import Backend
from simcord.backend.models import Message

from bot.ops.instance import beside
from bot.runtime.errors import Failure

SAVE_SECONDS = 1

_KEPT = (
    *("id", "channel_id", "author_id", "content", "timestamp", "edited_timestamp", "flags", "components"),
    *("attachments", "interaction_metadata", "webhook_id", "ping_user_ids"),
)


def history_folder(database: Path) -> Path:
    return beside(database, ".messages")


class SavedMessages:
    """Saves and loads the demo's messages. Private panels are not kept, as Discord does not keep them."""

    def __init__(self, backend: Backend, folder: Path) -> None:
        self._backend = backend
        self._index = folder / "index.json"
        self._files = folder / "files"
        self._saved: object = None

    def load(self) -> None:
        self._files.mkdir(parents=True, exist_ok=True)
        if not self._index.exists():
            return
        try:
            saved = json.loads(self._index.read_bytes())
            for thread in saved["threads"]:
                self._backend.create_thread(**thread, broadcast=False)
            for fields in saved["messages"]:
                self._restore(Message(**fields))
        except (ValueError, LookupError, TypeError, FileNotFoundError):
            raise Failure(
                f"The demo's messages are damaged. Delete {self._index}, which loses none of the games."
            ) from None

    async def keep(self) -> NoReturn:
        while True:
            await asyncio.sleep(SAVE_SECONDS)
            self.save()

    def save(self) -> None:
        everything = (message for place in self._backend.messages.values() for message in place.values())
        messages = [
            message for message in everything if not (message.is_ephemeral or message.system_metadata)
        ]
        state = [(message.id, message.edited_timestamp) for message in messages]
        if state == self._saved:
            return
        files = {file["id"]: file["url"] for message in messages for file in message.attachments}
        present = {path.name for path in self._files.iterdir()}
        for name in files.keys() - present:
            (self._files / name).write_bytes(self._backend.cdn.get(files[name]) or b"")
        written = [{field: getattr(message, field) for field in _KEPT} for message in messages]
        draft = self._index.with_suffix(".new")
        draft.write_text(json.dumps({"threads": self._threads(), "messages": written}), encoding="utf-8")
        draft.replace(self._index)
        for name in present - files.keys():
            (self._files / name).unlink()
        self._saved = state

    def _threads(self) -> list[dict[str, Any]]:
        return [
            {
                "message_id": channel.id,
                "parent_id": channel.parent_id,
                "name": channel.name,
                "owner_id": channel.owner_id,
            }
            for channel in self._backend.channels.values()
            if channel.is_thread
        ]

    def _restore(self, message: Message) -> None:
        self._backend.messages[message.channel_id][message.id] = message
        self._backend.channels[message.channel_id].last_message_id = message.id
        for file in message.attachments:
            number = int(file["id"])
            data = (self._files / str(number)).read_bytes()
            self._backend.cdn.store_attachment(number, message.channel_id, file["filename"], data, None)
