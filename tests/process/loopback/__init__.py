"""A strict Discord on 127.0.0.1, over real HTTP and WebSockets, for a bot that runs as its own process."""

from tests.process.loopback.faults import Failure, Fault, Kind
from tests.process.loopback.interactions import Interaction
from tests.process.loopback.server import File, LoopbackDiscord
from tests.process.loopback.world import TOKEN, Button, Channel, Guild, Message, User

__all__ = [
    "TOKEN",
    "Button",
    "Channel",
    "Failure",
    "Fault",
    "File",
    "Guild",
    "Interaction",
    "Kind",
    "LoopbackDiscord",
    "Message",
    "User",
]
