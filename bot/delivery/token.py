"""The calls that an interaction's token allows. They are outside the bot's own rate limit."""

from typing import Any

import discord
from discord.webhook.async_ import async_context

from bot.delivery.body import Body, Json

# In place of a followup's id: the message that the first response sent or updated.
ORIGINAL = 0

_EPHEMERAL = discord.MessageFlags.ephemeral.flag


class Token:
    """An interaction's token alone, since it is kept for 15 minutes and the interaction is large. A call
    returns the id of its message, or 0 if Discord gives none."""

    __slots__ = ("_id", "_session", "_webhook", "client")

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.client: discord.Client = interaction.client
        self._id = interaction.id
        self._webhook = (interaction.application_id, interaction.token)
        self._session = interaction._session

    async def respond(
        self, kind: discord.InteractionResponseType, body: Body, *, ephemeral: bool = False
    ) -> int:
        parameters = body.parameters(kind.value, **_flags(body, ephemeral=ephemeral))
        answer = await async_context.get().create_interaction_response(
            self._id, self._webhook[1], params=parameters, **self._connection()
        )
        return int(answer["interaction"].get("response_message_id") or 0)

    async def follow(self, body: Body, *, ephemeral: bool) -> int:
        options = body.parameters(None, **_flags(body, ephemeral=ephemeral))._asdict() | self._connection()
        answer = await async_context.get().execute_webhook(*self._webhook, wait=True, **options)
        return int(answer["id"]) if answer else 0

    async def edit(self, message_id: int, body: Body) -> int:
        adapter, options = async_context.get(), body.parameters()._asdict() | self._connection()
        if message_id == ORIGINAL:
            answer = await adapter.edit_original_interaction_response(*self._webhook, **options)
        else:
            answer = await adapter.edit_webhook_message(*self._webhook, message_id, **options)
        return int(answer["id"])

    async def find_original(self) -> int:
        answer = await async_context.get().get_original_interaction_response(
            *self._webhook, **self._connection()
        )
        return int(answer["id"])

    async def delete(self, message_id: int) -> int:
        adapter = async_context.get()
        if message_id == ORIGINAL:
            await adapter.delete_original_interaction_response(*self._webhook, **self._connection())
        else:
            await adapter.delete_webhook_message(*self._webhook, message_id, **self._connection())
        return message_id

    def _connection(self) -> Json:
        http = self.client.http
        return {"session": self._session, "proxy": http.proxy, "proxy_auth": http.proxy_auth}


def _flags(body: Body, *, ephemeral: bool) -> Json:
    return {"flags": body.fields.get("flags", 0) | _EPHEMERAL} if ephemeral else {}
