"""The yardstick: a discord.py client with no game, which makes recorded calls with payloads built beforehand.

Run as `python bare.py SCRIPT`. A button's id is the number of the step that it stands for.
"""

import asyncio
import gc
import io
import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import discord
import yarl
from discord.components import _component_factory
from discord.gateway import DiscordWebSocket

Json = dict[str, Any]
UPDATE = 7


class Bare(discord.Client):
    def __init__(self, steps: list[Json]) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self._steps = steps

    async def setup_hook(self) -> None:
        for step in self._steps:
            for call in step["calls"]:
                parts = [_component_factory(part) for part in call["components"]]
                call["view"] = discord.ui.LayoutView.from_message(SimpleNamespace(components=parts))
                call["view"].stop()
                del call["components"]
        # The script is no part of a bare client's work, so the collector must not walk it.
        gc.freeze()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        step = self._steps[int(interaction.data["custom_id"])]
        for call in step["calls"]:
            await self._make(interaction, step, call)

    async def _make(self, interaction: discord.Interaction, step: Json, call: Json) -> None:
        files = [discord.File(io.BytesIO(bytes(size)), name) for name, size in call["files"].items()]
        channel, view = self.get_partial_messageable(step["channel"]), call["view"]
        match call["kind"]:
            case "callback" if call["type"] == UPDATE:
                await interaction.response.edit_message(view=view, attachments=files)
            case "callback" if view.children:
                await interaction.response.send_message(view=view, files=files)
            case "callback":
                await interaction.response.defer()
            case "token_edit":
                await interaction.edit_original_response(view=view, attachments=files)
            case "followup":
                await interaction.followup.send(view=view, files=files, wait=True)
            case "edit":
                await channel.get_partial_message(step["message"]).edit(view=view, attachments=files)
            case "send":
                await channel.send(view=view, files=files)
            case "open_dm":
                await self.http.start_private_message(interaction.user.id)


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_BASE"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    asyncio.run(Bare(json.loads(Path(sys.argv[1]).read_text())).start(os.environ["DISCORD_TOKEN"]))
