"""What a player is told of their rating against the computer. Only they are shown the figure."""

from bot.ai import Level
from bot.rules import Phase, View
from bot.runtime.text import duration, lines, plural
from bot.tables.computer_games import RatingChange, contest, has_won
from bot.tables.computer_rating import ANCHORS, ComputerRating, fair_from
from bot.tables.model import Table
from bot.tables.timing import ALONE


def terms(table: Table, view: View) -> str:
    """The note that this game is rated. It comes with the first cards, before any hint can be asked for."""
    if (view.deal, view.phase) != (1, Phase.DISCARD) or contest(table) is None:
        return ""
    return (
        "-# Rated against the computer. A win with a hint or advice will not count, "
        f"and {duration(ALONE[table.setup.pace])} with no move is a loss."
    )


def changed(table: Table, change: RatingChange | None) -> str:
    """What a finished game did to a player's rating against the computer, for their own screen."""
    if change is None or (met := contest(table)) is None:
        return ""
    rating = change.after
    then = _next_step(rating, met.level)
    if change.helped and has_won(table, met.seat):
        then = "-# You had a hint or advice in this game, so the win does not count."
    elif table.result and table.result.winner is None:
        then = "-# You were behind, so it counts as a loss."
    moved = f"{rating.points - change.before:+}" if rating.points != change.before else "no change"
    return lines(f"Rating against the computer: **{rating.points}** ({moved})", then)


def summary(rating: ComputerRating) -> str:
    """For a person's own stats. Empty until they have a rating."""
    if not rating.games:
        return ""
    return lines(
        f"Rating against the computer: **{rating.points}**, from {plural(rating.games, 'game')}",
        _next_step(rating, rating.fair_level),
    )


def if_stopped(table: Table) -> str:
    """A note for whoever stops a game against the computer, if that counts as its player's loss."""
    met = contest(table)
    if met is None or has_won(table, met.seat) is None:
        return ""
    return "-# Its player was behind, so their own rating against the computer takes it as a loss."


def _next_step(rating: ComputerRating, played: Level) -> str:
    fair, above = rating.fair_level, rating.next_level
    if above is None or ANCHORS[fair] > ANCHORS[played]:
        return f"-# **{fair.title()}** is a fair match for you now."
    then = f"{above.title()} is a fair match from {fair_from(above)}"
    if fair is not played:
        return f"-# **{fair.title()}** suits you best now. {then}."
    wins = rating.wins_to_reach(fair_from(above), played)
    run = "one more win" if wins == 1 else f"{wins} wins in a row"
    return f"-# {then}: about {run} against {played.title()}."
