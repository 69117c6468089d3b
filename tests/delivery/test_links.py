import re

from bot.delivery.links import linked
from bot.runtime.text import escape


def test_a_named_command_becomes_a_link_and_its_options_stay_as_text(club):
    said = linked(club.bot, "Use `/cribbage leaderboard season:2` or `/cribbage-event end`.")
    assert (
        re.sub(r"\d{5,}", "ID", said)
        == "Use </cribbage leaderboard:ID> `season:2` or </cribbage-event end:ID>."
    )


def test_neither_an_unknown_command_nor_a_name_becomes_a_link(club):
    for said in ("`/cribbage fly`", escape("`/cribbage resign`")):
        assert linked(club.bot, said) == said
