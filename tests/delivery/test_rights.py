"""One walk over every command, suggestion and button, by people who have no right to them."""

import discord
import pytest
from discord import app_commands

from bot.delivery import rights
from bot.delivery.ids import ButtonId, parse_id
from tests.events.flows.hosting import Host
from tests.harness.club import buttons, told

# What a server's games, events and standings are kept in.
KEPT = ("seats", "events", "event_entrants", "event_fixtures", "results", "corrections", "seasons")


async def stored(club):
    await club.env.settle()
    fetch = club.services.db.fetch
    queries = {table: f"SELECT * FROM {table}" for table in KEPT} | {"games": "SELECT id, version FROM games"}
    return {table: [*map(tuple, await fetch(query))] for table, query in queries.items()}


def test_a_command_that_does_not_say_who_may_use_it_stops_the_start(club):
    @app_commands.command()
    async def undeclared(interaction: discord.Interaction):
        pass

    with pytest.raises(TypeError, match="does not say who may use it"):
        club.bot.cribbage.add_command(undeclared)


async def test_a_member_who_was_handed_the_restricted_commands_can_use_none(club):
    await Host(club).create([club.ann, club.bob], name="Friday")
    examples = {"user": club.bob, "integer": 1, "string": "x", "boolean": True}
    before, tried = await stored(club), 0
    with club.env._bot_scope():
        ids = {one.name: one.id for one in await club.bot.tree.fetch_commands()}
    for group in club.bot.tree.get_commands():
        if group.default_permissions is None:
            continue
        club.guild.set_command_permissions(ids[group.name], {club.cy: True})
        for command in group.commands:
            name, options = command.qualified_name, command.parameters
            needed = {one.display_name: examples[one.type.name] for one in options if one.required}
            assert "That needs the Manage" in told(await club.cy.slash(club.channel, name, **needed)), name
            for option in (one.display_name for one in options if one.autocomplete):
                assert await club.cy.autocomplete(club.channel, name, option, "") == [], name
            tried += 1
    assert tried > 10
    assert await stored(club) == before


async def test_no_button_lets_someone_of_another_server_change_this_one(club, monkeypatch):
    monkeypatch.setattr(club.bot.router.gate._people, "charge", lambda user_id: 0)
    await club.start()
    await club.resign(club.bob)
    await club.start([club.cy, club.dee], pace="relaxed")
    post = await Host(club).create([club.ann, club.bob], name="Friday")
    event = parse_id(buttons(post)["Join"])
    elsewhere = club.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("general")
    role = elsewhere.create_role("Owner", permissions=discord.Permissions(administrator=True))
    stranger = club.member("Zed", elsewhere, roles=[role])

    message = (await club.do(stranger, "help", channel)).response

    def here(rows):
        return {table: [row for row in found if row in before[table]] for table, found in rows.items()}

    before = await stored(club)
    for action, route in club.bot.router.actions.items():
        for button in (ButtonId(action, 1, 1, 1), ButtonId(action, 2, 1), event._replace(action=action)):
            if route.right is rights.anyone and button.game != 2:
                continue
            await club.tap(stranger, message, str(button))
    after = await stored(club)
    assert here(after) == before
    assert after["event_entrants"] == before["event_entrants"]


@pytest.mark.parametrize(
    "button",
    [
        ButtonId("play", 3, 2, 1),
        ButtonId.of("play", game=3, deal=2, turn=0),
        ButtonId.of("stats-of", user=1456074443980800004, page=2),
    ],
)
def test_an_id_reads_back_as_it_was_made(button):
    assert parse_id(str(button)) == button


@pytest.mark.parametrize(
    "custom_id", ["c2:play", "c2:play:action=1", f"c2:play:user={2**63}", "c2:play:n=-1"]
)
def test_an_id_that_the_bot_never_made_is_not_read(custom_id):
    assert parse_id(custom_id) is None
