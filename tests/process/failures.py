"""One table played through one kind of failed call."""

from tests.process.audit import shows_newest
from tests.process.bot_process import BotProcess
from tests.process.loopback import Failure, Fault, Kind, LoopbackDiscord
from tests.process.people import NAMES, Party, hand_of
from tests.process.waiting import until

KINDS = (
    Kind.CALLBACK,
    Kind.TOKEN_EDIT,
    Kind.FOLLOWUP,
    Kind.SEND,
    Kind.EDIT,
    Kind.DELETE,
    Kind.OPEN_DM,
    Kind.OPEN_THREAD,
)
TAPS_A_WAIT = 10


async def play_through(
    discord: LoopbackDiscord, bot: BotProcess, kind: Kind, failure: Failure, seconds: float
) -> Party:
    """Afterwards the channel must show the newest state, and someone must be offered a move."""
    # Only between people is a followup sent unasked.
    friends = [discord.world.add_user(name) for name in NAMES[:2] if kind is Kind.FOLLOWUP]
    party = Party(discord, channel=discord.world.add_conversation(*friends) if friends else None)
    faults = [Fault(kind, failure, party.ids, seconds=seconds)]
    if kind is Kind.OPEN_THREAD:
        await party.ask("cribbage-admin settings", threads=True)
    if kind in (Kind.CALLBACK, Kind.TOKEN_EDIT, Kind.SEND, Kind.EDIT):
        # The first of these calls is for the start, and a later one for the play.
        faults.append(Fault(kind, failure, party.ids, after=2, seconds=seconds))
    discord.rest.faults += faults
    await party.start()
    if kind in (Kind.SEND, Kind.EDIT):
        # While the lobby's token lives, the bot's own is hardly used.
        discord.expire_tokens(party.channel)
    if kind is Kind.DELETE:
        await until(lambda: party.deal, party.describe)
        await party.ask("cribbage board")

    def think() -> float:
        """Unhurried, or the whole game could be over while one call is held or waits to be tried again."""
        if kind is Kind.SEND:
            party.talk()
        return max(seconds, 1) / TAPS_A_WAIT

    await party.play(lambda: all(fault.struck for fault in faults), think)
    # A few more taps, so that a slow call is out of date when it lands.
    taps = _taps(party)
    await party.play(lambda: _taps(party) >= taps + 2, think)
    await until(lambda: not any(fault.holding for fault in faults), "the slow calls to land")
    if kind is Kind.OPEN_THREAD:
        await until(lambda: party.table.channel is party.thread, party.describe)
    await until(lambda: shows_newest(bot.database, party), party.describe)
    await until(lambda: any(player.cards for player in party.players), party.describe)
    await until(lambda: _most_copies(party) == 1, f"the copy that {failure} on a {kind} left to go")
    return party


def _most_copies(party: Party) -> int:
    places = (party.posts, *(player.dm.public for player in party.players))
    return max(sum(bool(hand_of(post.text)) for post in posts) for posts in places)


def _taps(party: Party) -> int:
    return sum(len(player.taps) for player in party.players)
