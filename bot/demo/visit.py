"""One open page: what its member can see, and what they do."""

from typing import Any

from simcord import BackendError, ChannelHandle, Env, InteractionResult, MemberActor, SetupError
from simcord.backend.models import Channel, Message

from bot.demo.command_text import Mistyped
from bot.demo.composer import Composer
from bot.demo.drawing import Drawing
from bot.demo.forms import form_values, upload
from bot.demo.regulars import Regulars, buttons, waiting_event
from bot.demo.simulation import acting, press

MESSAGES_SHOWN = 80

Json = dict[str, Any]


class Visit:
    def __init__(
        self,
        env: Env,
        channel: ChannelHandle,
        member: MemberActor,
        drawing: Drawing,
        regulars: Regulars,
    ) -> None:
        self._env = env
        self._channel = channel
        self._member = member
        self._drawing = drawing
        self._regulars = regulars
        # When each message that the page holds was last edited.
        self._sent: dict[int, str | None] | None = None
        # The bot is not told of these, and may go on editing them.
        self._dismissed: set[int] = set()
        self._form: tuple[int, InteractionResult] | None = None

    def news(self) -> Json | None:
        """Every place and message in order, with HTML for those that changed. None if none did."""
        places = [(place, self._messages(place.id)[-MESSAGES_SHOWN:]) for place in self._places()]
        looks = {message.id: message.edited_timestamp for _, messages in places for message in messages}
        if looks == self._sent:
            return None
        sent, self._sent = self._sent or {}, looks
        return {
            "places": [
                {
                    "id": str(place.id),
                    "name": place.name,
                    "kind": "thread" if place.is_thread else "channel" if place.guild_id else "dm",
                    "messages": [
                        self._entry(message, sent.get(message.id, "") != looks[message.id])
                        for message in messages
                    ],
                }
                for place, messages in places
            ]
        }

    async def act(self, request: Json) -> Json:
        """Carry out a request from the page. A `note` in the answer is shown to this page alone."""
        try:
            return await self._act(request)
        except (Mistyped, SetupError, BackendError) as refusal:
            return {"note": str(refusal)}

    async def _act(self, request: Json) -> Json:
        place = next(
            (channel.id for channel in self._places() if str(channel.id) == request.get("place")), None
        )
        if place is None:
            return {"note": "That place is gone."}
        message = next(
            (message for message in self._messages(place) if str(message.id) == request.get("message")), None
        )
        file = upload(request["file"]) if request.get("file") else None
        match request:
            case {"do": "suggest", "text": str(text)}:
                found = await Composer(self._env, self._member, place, file).suggest(text)
                return {"suggestions": [suggestion._asdict() for suggestion in found]}
            case {"do": "run", "text": str(text)}:
                result = await Composer(self._env, self._member, place, file).run(text)
                return self._answer(place, await self._pressing(result, str(request.get("then"))))
            case {"do": "press", "button": str(button)} if message:
                return self._answer(place, await press(self._member, message, button))
            case {"do": "submit", "values": dict(answers)} if self._form:
                place, form = self._form
                values = form_values(form.modal or {}, answers, self._member)
                return self._answer(place, await acting(self._member, place).submit_modal(form, values))
            case {"do": "dismiss"} if message and message.is_ephemeral:
                self._dismissed.add(message.id)
                return {}
            case {"do": "fill", "most": int(most)} if message:
                joined = await self._regulars.join(message, most)
                return {} if joined else {"note": "Every regular has joined, or is at another table."}
        return {"note": "That message is gone."}

    async def _pressing(self, result: InteractionResult, label: str) -> InteractionResult:
        """Press the button with this label on a command's answer, for the welcome's buttons."""
        if result.response is None:
            return result
        message = self._env.backend.get_message(result.response.channel_id, result.response.id)
        button = buttons(message).get(label)
        return await press(self._member, message, button) if button else result

    def _answer(self, place: int, result: InteractionResult) -> Json:
        if result.modal:
            self._form = (place, result)
            return {"form": self._drawing.form(result.modal, self._member)}
        return {} if result.acknowledged else {"note": "The bot did not answer. Its log may say why."}

    def _places(self) -> list[Channel]:
        channels = self._env.backend.channels
        threads = [
            channel for channel in reversed(channels.values()) if channel.parent_id == self._channel.id
        ]
        return [channels[self._channel.id], channels[self._member.user.dm_channel.id], *threads]

    def _messages(self, place: int) -> list[Message]:
        messages = self._env.backend.messages[place].values()
        return [
            message
            for message in messages
            if message.visible_to(self._member.id) and message.id not in self._dismissed
        ]

    def _entry(self, message: Message, changed: bool) -> Json:
        if not changed:
            return {"id": str(message.id)}
        return {
            "id": str(message.id),
            "html": self._drawing.message(message, self._member.id),
            "joinable": self._regulars.could_join(message),
            "event": waiting_event(message),
        }
