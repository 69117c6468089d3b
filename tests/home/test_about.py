from importlib.metadata import version

import pytest
from simcord.components import walk_components

from bot.runtime.config import load_settings
from bot.runtime.errors import Failure
from tests.harness.club import text


async def about(club):
    panel = (await club.do(club.ann, "help")).response
    await club.press(club.ann, panel, "About")
    return text(panel), {
        item["label"]: item["url"] for item in walk_components(panel.components) if "url" in item
    }


async def test_about_has_the_version_the_links_that_are_set_and_add_app(club):
    said, links = await about(club)
    assert f"cribbage-bot {version('cribbage-bot')}" in said
    assert list(links) == ["Add App"]
    assert links["Add App"].startswith(
        f"https://discord.com/oauth2/authorize?client_id={club.bot.application_id}"
    )
    await club.restart(support_url="https://example.org/help", terms_url="https://example.org/terms")
    club.bot.application.bot_public = False
    said, links = await about(club)
    assert links == {"Support": "https://example.org/help", "Terms": "https://example.org/terms"}
    assert "Only whoever runs this bot" in said


@pytest.mark.parametrize(
    "link", ["discord.gg/abc", "mailto:a@example.org", "https://help", "https://example.org/" + "x" * 500]
)
def test_a_link_that_discord_would_refuse_stops_the_start(tmp_path, link):
    with pytest.raises(Failure, match="CRIBBAGE_SUPPORT_URL in the environment"):
        load_settings({"CRIBBAGE_SUPPORT_URL": link}, tmp_path / ".env")
