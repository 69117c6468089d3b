"""A form as HTML, and the page's answers to it as the values that the simulated server takes."""

from base64 import b64decode
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

from discord import ComponentType, TextStyle
from simcord import MemberActor
from simcord.components import walk_components

from bot.demo.command_text import Mistyped
from bot.demo.simulation import channel_handles, member_handles, role_handles

Component = dict[str, Any]

_HANDLES: dict[ComponentType, Callable[[MemberActor], Sequence[Any]]] = {
    ComponentType.user_select: member_handles,
    ComponentType.mentionable_select: member_handles,
    ComponentType.channel_select: channel_handles,
    ComponentType.role_select: role_handles,
}
_ONE_VALUE = (ComponentType.text_input, ComponentType.radio_group)


class _Item(NamedTuple):
    value: str
    label: str
    chosen: bool


def field_html(label: Component, member: MemberActor) -> str:
    part = label["component"]
    kind, name = ComponentType(part["type"]), f'name="{escape(part["custom_id"])}"'
    note = f"<small>{escape(label['description'])}</small>" if label.get("description") else ""
    heading = f"<b>{escape(label['label'])}</b>{note}"
    required = " required" if part.get("required", True) else ""
    if kind is ComponentType.text_input:
        control = _text_box(part, name + required)
    elif kind is ComponentType.file_upload:
        control = f'<input type="file" {name}{required}>'
    elif kind is ComponentType.checkbox:
        control = f'<input type="checkbox" {name}{" checked" if part.get("default") else ""}>'
    elif kind is ComponentType.radio_group:
        return _boxes(heading, f'type="radio" {name}{required}', _items(part, member))
    elif kind is ComponentType.checkbox_group or part.get("max_values", 1) > 1:
        return _boxes(heading, f'type="checkbox" {name}', _items(part, member))
    else:
        options = "".join(
            f'<option value="{escape(item.value)}"{" selected" if item.chosen else ""}>'
            f"{escape(item.label)}</option>"
            for item in (_Item("", part.get("placeholder") or "Choose", False), *_items(part, member))
        )
        control = f"<select {name}{required}>{options}</select>"
    return f"<label>{heading}{control}</label>"


def form_values(modal: Component, answers: dict[str, Any], member: MemberActor) -> dict[str, Any]:
    """A form's answers as simcord takes them. `answers` has a list of texts, or of files, for each field."""
    values: dict[str, Any] = {}
    for part in walk_components(modal["components"]):
        kind, name = ComponentType(part["type"]), part.get("custom_id", "")
        given = answers.get(name)
        if kind is ComponentType.checkbox:
            values[name] = bool(given)
        elif not given or not isinstance(given, list):
            continue
        elif kind is ComponentType.file_upload:
            values[name] = [*map(upload, given)]
        elif kind in _HANDLES:
            values[name] = [handle for handle in _HANDLES[kind](member) if str(handle.id) in given]
        else:
            values[name] = given[0] if kind in _ONE_VALUE else given
    return values


def upload(file: Any) -> tuple[str, bytes]:
    """A file that the page sent, as its name and its bytes in base 64."""
    try:
        return str(file["name"]), b64decode(file.get("data", ""))
    except (TypeError, KeyError, ValueError):
        raise Mistyped("That file did not arrive whole. Choose it again.") from None


def _items(part: Component, member: MemberActor) -> list[_Item]:
    if handles := _HANDLES.get(ComponentType(part["type"])):
        chosen = {str(default["id"]) for default in part.get("default_values") or ()}
        return [_Item(str(handle.id), handle.name, str(handle.id) in chosen) for handle in handles(member)]
    return [
        _Item(option["value"], option["label"], bool(option.get("default"))) for option in part["options"]
    ]


def _boxes(heading: str, attributes: str, items: Sequence[_Item]) -> str:
    boxes = "".join(
        f'<label><input {attributes} value="{escape(item.value)}"{" checked" if item.chosen else ""}>'
        f"{escape(item.label)}</label>"
        for item in items
    )
    return f"<fieldset><legend>{heading}</legend><div>{boxes}</div></fieldset>"


def _text_box(part: Component, attributes: str) -> str:
    for name, key in (("placeholder", "placeholder"), ("maxlength", "max_length")):
        attributes += f' {name}="{escape(str(part[key]))}"' if part.get(key) else ""
    value = escape(part.get("value") or "")
    if part.get("style") == TextStyle.paragraph.value:
        return f'<textarea rows="4" {attributes}>{value}</textarea>'
    return f'<input autocomplete="off" {attributes} value="{value}">'
