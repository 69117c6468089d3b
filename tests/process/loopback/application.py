"""The bot's application: its commands, and how it is installed."""

from tests.process.loopback import payloads, wire
from tests.process.loopback.errors import Refusal
from tests.process.loopback.payloads import Body
from tests.process.loopback.world import BOT_ID, Json, World

SLASH, ENTRY_POINT = 1, 4
_COMMANDS_ONLY = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}


class Application:
    """It starts as the Developer Portal makes it: Add App installs the commands, and no bot."""

    def __init__(self, world: World, *, user_install: bool) -> None:
        self._world = world
        self.commands: list[Json] = []
        # What Add App asks for: "0" in a server, and "1" for a person.
        self.installs: Json = dict.fromkeys("01" if user_install else "0", _COMMANDS_ONLY)

    def turn_on_activities(self) -> None:
        launch = {"type": ENTRY_POINT, "name": "launch", "description": "Launch an activity", "handler": 2}
        self.commands.append(self._stored({**launch, "integration_types": [0], "contexts": [0, 1, 2]}))

    def read(self, body: Body) -> Json:
        return {**wire.APPLICATION, "integration_types_config": self.installs}

    def edit(self, body: Body) -> Json:
        self.installs = body.json.get("integration_types_config", self.installs)
        return self.read(body)

    def sync(self, body: Body) -> list[Json]:
        payloads.check_commands(body.json)
        if "1" not in self.installs and any(1 in (one["integration_types"] or ()) for one in body.json):
            raise Refusal(50035, "User Install is not turned on")
        if _has_entry_point(self.commands) and not _has_entry_point(body.json):
            raise Refusal(50240)
        self.commands = [*map(self._stored, body.json)]
        return self.commands

    def _stored(self, command: Json) -> Json:
        """A command keeps its id for as long as one of its name exists."""
        version = str(self._world.new_id())
        known = next((one["id"] for one in self.commands if one["name"] == command["name"]), version)
        return {**command, "id": known, "application_id": str(BOT_ID), "version": version}


def _has_entry_point(commands: list[Json]) -> bool:
    return any(one["type"] == ENTRY_POINT for one in commands)
