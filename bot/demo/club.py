"""The demo's server and its members."""

from typing import NamedTuple

import discord
from simcord import ChannelHandle, MemberActor

from bot.demo.simulation import LiveEnv

# The visitor can be any of these. The first runs the club.
PEOPLE = ("Ann", "Bob", "Cat", "Dan")
# Simulated members who tap for themselves.
REGULARS = ("Eve", "Finn", "Gita", "Hugo", "Ida", "Jun", "Kofi")


class DemoClub(NamedTuple):
    channel: ChannelHandle
    people: list[MemberActor]
    regulars: list[MemberActor]


def found_club(env: LiveEnv) -> DemoClub:
    """Make the demo's server. Saved demos hold ids that follow this order, so add anything new last."""
    guild = env.create_guild("Cribbage Club")
    channel = guild.create_text_channel("cribbage")
    rights = discord.Permissions(manage_guild=True, manage_events=True)
    committee = guild.create_role("Committee", permissions=rights)
    members: list[MemberActor] = []
    for name in (*PEOPLE, *REGULARS):
        members.append(guild.add_member(env.create_user(name), roles=[] if members else [committee]))
        env.backend.get_dm_channel(members[-1].id)
    return DemoClub(channel, members[: len(PEOPLE)], members[len(PEOPLE) :])
