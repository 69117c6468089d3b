"""Faults of players, nights and seasons, to put back one at a time and see the model catch each."""

from unittest import mock

from bot.club.model import ClubNight
from bot.players.directory import Directory
from bot.standings.changes import Results
from db.club import imports


def unlink_leaves_the_guests_cards_with_the_member():
    join = Directory.join

    async def one_way(self, tx, row_id, joined_to):
        return await join(self, tx, row_id, joined_to) if joined_to else []

    return mock.patch.object(Directory, "join", one_way)


def take_back_brings_an_erased_name_back():
    clear = imports.clear_some

    async def with_the_erased(tx, guild_id, limit):
        unused = "SELECT id FROM players WHERE erased_at AND id NOT IN (SELECT player_id FROM card_changes)"
        if (await tx.execute(f"DELETE FROM spellings WHERE player_id IN ({unused})")).rowcount:
            await tx.execute("DELETE FROM erasures")
        return await clear(tx, guild_id, limit)

    return mock.patch.object(imports, "clear_some", with_the_erased)


def a_merge_drops_a_card_unasked():
    return mock.patch("bot.club.changes._card_of", return_value=None)


def games_go_in_the_season_that_is_running():
    report = Results.report
    return mock.patch.object(Results, "report", lambda *args, season=None, **more: report(*args, **more))


def a_title_does_not_wait_for_an_unusable_row():
    return mock.patch.object(ClubNight, "waiting", 0)


FAULTS = (
    a_title_does_not_wait_for_an_unusable_row,
    unlink_leaves_the_guests_cards_with_the_member,
    take_back_brings_an_erased_name_back,
    a_merge_drops_a_card_unasked,
    games_go_in_the_season_that_is_running,
)
