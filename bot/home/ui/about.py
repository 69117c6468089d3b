"""About: the version, the operator's links, and how to take the bot elsewhere."""

from functools import cache
from importlib.metadata import version

import discord

from bot.delivery.access import invite_link
from bot.delivery.rows import button_rows
from bot.delivery.screen import Buttons, Link, Screen
from bot.home.ui.home import HOME
from bot.runtime.config import Settings


def about_screen(settings: Settings, application: discord.AppInfo | None) -> Screen:
    pages = {"Support": settings.support_url, "Privacy": settings.privacy_url, "Terms": settings.terms_url}
    return Screen(
        f"## About\ncribbage-bot {_version()}",
        "I read no chat. `/cribbage forget-me` says what I keep about you, and erases it.",
        *button_rows(Link(label, url) for label, url in pages.items() if url),
        *_adding(application),
        Buttons(HOME),
        secret=True,
    )


def _adding(application: discord.AppInfo | None) -> tuple[str | Buttons, ...]:
    """How to add the bot elsewhere. Only its owner can add a bot that is not public."""
    if application is None or not application.bot_public:
        return ("Only whoever runs this bot can add it to another server.",)
    if application.user_integration_config:
        # With no scopes in the link, Discord asks whether it is for a server or for the account.
        return (
            "Add me to another server, or to your account to play in any chat.",
            Buttons(Link("Add App", f"https://discord.com/oauth2/authorize?client_id={application.id}")),
        )
    return "Add me to another server.", Buttons(Link("Add App", invite_link(application.id)))


@cache
def _version() -> str:
    return version("cribbage-bot")
