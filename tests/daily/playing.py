"""Playing the dailies straight through the services."""

from bot.players.people import Person
from tests.harness.league import GUILD

ANN, BOB, DAY = Person(1, "Ann"), Person(2, "Bob"), 86400


async def finish(squares, attempt):
    for turn in range(len(attempt.square.cells), 15):
        attempt, _ = await squares.place(
            attempt.square.id, attempt.square.user_id, turn, turn, attempt.square.tag
        )
    return attempt


async def square(league, person=ANN):
    return await finish(
        league.services.daily.squares, await league.services.daily.squares.daily(GUILD, person)
    )


async def throw(league, person=ANN, option=0, attempt=None):
    """Make the throw that the coach ranks in this place."""
    attempt = attempt or await league.services.daily.discards.daily(GUILD, person)
    puzzle = attempt.answer.puzzle
    places = tuple(map(puzzle.cards.index, puzzle.options[option].cards))
    return await league.services.daily.discards.confirm(attempt.id, person.id, attempt.tag, places)


async def next_day(league):
    """With the bot running as the day turns. A leap with no turn is an outage, which ends no streak."""
    league.now = (await league.services.daily.days.today(GUILD)).closes_at
    await league.services.daily.days.settle_due()
