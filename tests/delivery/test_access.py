from unittest import mock

import pytest
from discord import Permissions

from bot.delivery.access import answers_are_hidden


@pytest.mark.parametrize(
    ("bot_is_there", "allowed", "hidden"), [(False, False, True), (False, True, False), (True, False, False)]
)
def test_only_a_server_without_the_bot_can_hide_its_answers(bot_is_there, allowed, hidden):
    interaction = mock.Mock(guild_id=1, permissions=Permissions(use_external_apps=allowed))
    interaction.client.get_guild.return_value = bot_is_there
    assert answers_are_hidden(interaction) is hidden
