"""Where a `gallery.py` puts the screens that `make screens` draws."""

import os
from base64 import b64encode
from pathlib import PurePath
from typing import NamedTuple

from simcord import GuildHandle, MemberActor, UserHandle
from simcord.results import InteractionResult

from bot.demo.drawing import Drawing
from tests.screens.sight import sight_faults


class Shot(NamedTuple):
    area: str
    name: str
    html: str
    # The simulated time, for "in 2 minutes".
    now: float
    on_sheet: bool = True
    sight_faults: tuple[str, ...] = ()


SHOTS = []


def snapshot(name, shown, area=""):
    """A message as it is now, or the answer to a command or a tap: its form, last followup or response."""
    env = shown._env
    env.backend.bot_user.name = "Cribbage"
    drawing = Drawing(env.backend, lambda url: f"data:;base64,{b64encode(env.backend.cdn.get(url)).decode()}")
    if isinstance(shown, InteractionResult) and shown.modal:
        guild = GuildHandle(env, next(iter(env.backend.guilds.values())))
        member = MemberActor(env, guild, UserHandle(env, env.backend.bot_user))
        return Shot(area, name, drawing.form(shown.modal, member), env.now().timestamp())
    message = (shown.followups or [shown.response])[-1] if isinstance(shown, InteractionResult) else shown
    stored = env.backend.get_message(message.channel_id, message.id)
    return Shot(area, name, drawing.message(stored), env.now().timestamp(), True, tuple(sight_faults(stored)))


def show(name, shown, *, on_sheet=True):
    """Add a screen to those of the folder whose gallery is running. Off the sheets, it is only checked."""
    folder = PurePath(os.environ["PYTEST_CURRENT_TEST"].partition("::")[0]).parent
    SHOTS.append(snapshot(name, shown, area_of(folder))._replace(on_sheet=on_sheet))


def area_of(folder):
    return {"screens": "table", "flows": folder.parent.name}.get(folder.name, folder.name)
