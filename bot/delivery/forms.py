"""Forms, and reading what comes back. A form reaches the router under its id, like a button."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord import ui

from bot.delivery.ids import ButtonId
from bot.runtime.text import clip, legible

Field = ui.Label[Any]


def form(button: ButtonId, title: str, *fields: Field | str) -> ui.Modal:
    """Build a form. Discord takes five fields at most; a string is shown as text, and counts as one."""
    modal = ui.Modal(title=clip(legible(title), 45), custom_id=str(button), timeout=None)
    for field in fields:
        modal.add_item(ui.TextDisplay(legible(field)) if isinstance(field, str) else field)
    return modal


def text(
    name: str,
    label: str,
    hint: str = "",
    *,
    value: str = "",
    required: bool = True,
    longest: int = 100,
    lines: bool = False,
) -> Field:
    """`hint` is an example that shows in the empty box. Discord allows a `longest` of 4,000."""
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=name,
        style=discord.TextStyle.paragraph if lines else discord.TextStyle.short,
        placeholder=clip(legible(hint), 100) or None,
        default=clip(value, longest) or None,
        required=required,
        max_length=longest,
    )
    return _labelled(label, box)


def menu(
    name: str,
    label: str,
    choices: Mapping[str, str],
    *,
    chosen: str = "",
    most: int = 1,
    required: bool = True,
    notes: Mapping[str, str] | None = None,
) -> Field:
    """`choices` are up to 25 labels, by the value that comes back. `notes` say more of some, by label."""
    options = [
        discord.SelectOption(
            label=clip(legible(shown), 100),
            value=value,
            description=notes.get(shown) if notes else None,
            default=value == chosen,
        )
        for value, shown in choices.items()
    ]
    most = min(most, len(options))
    return _labelled(
        label,
        ui.Select(
            custom_id=name, options=options, min_values=int(required), max_values=most, required=required
        ),
    )


def people(name: str, label: str, *, most: int = 1, required: bool = True) -> Field:
    return _labelled(
        label, ui.UserSelect(custom_id=name, min_values=int(required), max_values=most, required=required)
    )


def upload(name: str, label: str, *, required: bool = True) -> Field:
    return _labelled(label, ui.FileUpload(custom_id=name, min_values=int(required), required=required))


def _labelled(label: str, control: ui.Item[Any]) -> Field:
    return ui.Label(text=clip(legible(label), 45), component=control)


class Answers:
    """What was sent in a form, by each field's name. One that was left out is empty."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        data: Any = interaction.data or {}
        self._interaction = interaction
        self._resolved = data.get("resolved", {})
        self._fields = {field.get("custom_id"): field for field in _controls(data.get("components", ()))}

    def text(self, name: str) -> str:
        """What was typed, or the first value that was picked."""
        return str(self._fields.get(name, {}).get("value") or next(iter(self.picked(name)), "")).strip()

    def picked(self, name: str) -> list[str]:
        return list(self._fields.get(name, {}).get("values") or ())

    def people(self, name: str) -> list[discord.User | discord.Member]:
        """The people picked in a field. A `User`, unlike a `Member`, is not in this server."""
        return [self._person(user_id) for user_id in self.picked(name)]

    def file(self, name: str) -> discord.Attachment | None:
        if not (file_id := self.text(name)):
            return None
        return discord.Attachment(data=self._resolved["attachments"][file_id], state=self._interaction._state)

    def _person(self, user_id: str) -> discord.User | discord.Member:
        user, state = self._resolved["users"][user_id], self._interaction._state
        if (guild := self._interaction.guild) and (member := self._resolved.get("members", {}).get(user_id)):
            return discord.Member(data=member | {"user": user}, guild=guild, state=state)
        return discord.User(state=state, data=user)


def _controls(rows: Any) -> Iterator[dict[str, Any]]:
    for row in rows:
        yield from [row["component"]] if "component" in row else row.get("components", ())
