"""Places that the bot is not in, and a Discord that takes no uploads."""

import re

import pytest

from bot.rules.events import Played, Shown, Turned
from bot.rules.game import after_deal
from tests.process.audit import audit, shows_newest, stored_game
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party, Solver, hand_of, offered
from tests.process.tour import PLACES, take_tour
from tests.process.waiting import until

CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
# The cut for deal is public, and the pack is shuffled after it.
CUT = re.compile(r"(?:Cut for deal|Tied, so again): .*")


@pytest.fixture
async def discord():
    async with LoopbackDiscord(user_install=True) as discord:
        yield discord


def party_in(discord, place):
    people = [discord.world.add_user(name) for name in ("Ann", "Ben")]
    return Party(discord, channel=PLACES[place](discord, people))


def face_up(game):
    """Every card that the whole table has seen, in any hand so far."""
    events = [event for deal in range(1, game.deal + 1) for event in after_deal(game, deal).log]
    cards = {event.card for event in events if isinstance(event, Played | Turned)}
    return set(map(str, cards.union(*(event.cards for event in events if isinstance(event, Shown)))))


async def test_every_command_and_button_is_answered_wherever_it_is_offered(discord, bot):
    tour = await take_tour(discord)
    assert [one.data for one in tour.interactions if not one.attempted] == []
    assert tour.typed["a server"] > tour.typed["a group DM"] == tour.typed["the bot's DM"] > 20
    assert 50001 not in discord.rest.refusals


async def test_wherever_others_can_see_no_hidden_card_is_shown_and_tokens_alone_carry_the_game(discord, bot):
    await until(lambda: any("Add App" in line for line in bot.log), "the last call of the start-up")
    for place in ("a DM between friends", "a server without the bot", "a server"):
        party, shared, calls = party_in(discord, place), [], discord.rest.bot_token_calls

        def look(message, party=party, shared=shared):
            if message.only_for is None and (hand_of(message.text) or message.content):
                words = " ".join([CUT.sub("", message.text), *(button.label for button in message.buttons)])
                shared.append(set(CARD.findall(words)) - face_up(stored_game(bot.database, party)))

        party.channel.watchers.append(look)
        await party.start()
        await until(lambda party=party: party.deal, party.describe)
        ann = party.players[0]
        # A card's button, pressed on the shared message by a tampered client, is answered in private.
        await until(lambda ann=ann: ann.cards, party.describe)
        await discord.press(ann.user, party.table, ann.cards[0].custom_id).answered()
        await party.ask("cribbage hand")
        await party.play(lambda party=party: party.deal >= 2)
        await until(lambda party=party: shows_newest(bot.database, party), party.describe)
        assert len(shared) > 3
        assert not any(shared)
        assert (discord.rest.bot_token_calls == calls) == party.channel.tokens_only
        audit(bot.database, [party])


async def test_between_friends_any_button_resumes_a_table_whose_tokens_are_gone(discord, bot):
    party = party_in(discord, "a DM between friends")
    await party.start()
    leader = await party.reach_the_play()
    other = next(player for player in party.players if player is not leader)
    await until(lambda: shows_newest(bot.database, party), party.describe)
    discord.world.skip(16 * 60)
    await leader.settle(leader.press(leader.hand, leader.cards[0]))
    await until(lambda: shows_newest(bot.database, party), party.describe)
    assert not other.cards

    await bot.stop()
    await bot.start()
    posts = len(party.posts)
    other.press(party.table, offered(party.table, "cards")[0])
    await until(lambda: other.cards, party.describe)
    await other.settle(other.press(other.hand, other.cards[0]))
    await until(lambda: shows_newest(bot.database, party), party.describe)
    assert len(party.posts) == posts


async def test_with_uploads_refused_hands_tables_and_the_square_come_without_their_pictures(discord, bot):
    party = Party(discord)
    solver = Solver(discord, party.channel)
    for channel in (party.channel, *(player.dm for player in party.players)):
        channel.takes_uploads = False
    await party.start()
    await party.play(lambda: party.deal >= 2)
    await until(lambda: shows_newest(bot.database, party), party.describe)
    await solver.play(lambda: 0)
    assert not any(message.files for message in party.channel.messages.values())
    assert discord.rest.refusals.total() <= 4
