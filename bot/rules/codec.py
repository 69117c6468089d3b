"""Events as JSON, for storage. The tags and field names are a stored format: never rename one."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from bot.rules import events as e
from bot.rules.cards import from_codes, to_codes
from bot.rules.scoring import Combo, Kind, Score

VERSION = 1

_TAGS: dict[type[e.Event], str] = {
    e.Cut: "cut",
    e.Opened: "opened",
    e.Dealt: "dealt",
    e.Discarded: "discarded",
    e.Turned: "turned",
    e.Played: "played",
    e.SaidGo: "go",
    e.CountEnded: "count-ended",
    e.Claimed: "claimed",
    e.Called: "called",
    e.Shown: "shown",
    e.ExcessPegged: "excess-pegged",
    e.Awaited: "awaited",
    e.Ended: "ended",
}
_TYPES = {tag: kind for kind, tag in _TAGS.items()}

_Conversion = tuple[Callable[[Any], Any], Callable[[Any], Any]]
_AS_IS: _Conversion = (lambda value: value, lambda value: value)
_CARD: _Conversion = (lambda card: card and card.code, lambda code: code and from_codes(code)[0])
# A field's name decides how it is written and read.
_FIELDS: dict[str, _Conversion] = {
    "card": _CARD,
    "crib_card": _CARD,
    "starter": _CARD,
    "cards": (to_codes, from_codes),
    "hands": (lambda hands: list(map(to_codes, hands)), lambda hands: tuple(map(from_codes, hands))),
    "score": (
        lambda score: [[item.kind, to_codes(item.cards), item.points] for item in score.items],
        lambda items: Score(tuple(Combo(Kind(kind), from_codes(cards), n) for kind, cards, n in items)),
    ),
    "phase": (str, e.Phase),
    "ending": (str, e.Ending),
    **dict.fromkeys(("seats", "scores", "skunks"), (list, tuple)),
}


def dump_events(events: Iterable[e.Event]) -> str:
    rows = [
        {"t": _TAGS[type(event)]}
        | {name: _FIELDS.get(name, _AS_IS)[0](getattr(event, name)) for name in event.__match_args__}
        for event in events
    ]
    return json.dumps({"v": VERSION, "events": rows}, separators=(",", ":"))


def load_events(text: str) -> list[e.Event]:
    """Raises `ValueError`, with no card in its message, for anything that `dump_events` did not write."""
    try:
        stored = json.loads(text)
        if stored["v"] == VERSION:
            return [
                _TYPES[row.pop("t")](**{name: _FIELDS.get(name, _AS_IS)[1](row[name]) for name in row})
                for row in stored["events"]
            ]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"stored events are damaged ({type(error).__name__})") from None
    raise ValueError("stored events are in an unknown format")
