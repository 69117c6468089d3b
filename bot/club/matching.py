"""Who each name in an import is: a player on the roster, a member, someone new or erased, or a question."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bot.club.reading.sheets import Line
from bot.club.stored import Stored
from bot.players import names
from bot.players.erasing import erased_name
from bot.players.people import Player

_MOST_OFFERED = 3

# By a name's key: its player, who has the id 0 if they are not on the roster yet, or None to leave it out.
Answers = Mapping[str, Player | None]
DatedLine = tuple[date, Line]


class Match(NamedTuple):
    """A name's player, and the row that its cards point at. With no `row_id`, the import adds one."""

    player: Player
    name: str = ""
    row_id: int = 0


class NameQuestion(NamedTuple):
    name: str
    candidates: list[Player]
    # False if a new player of this name would pass for one of them.
    may_be_new: bool
    # Whether someone of this name was erased.
    erased: bool = False

    @property
    def answers(self) -> list[Player | None]:
        new = [Player(0, self.name)] if self.may_be_new else []
        leave_out = [None] if self.erased or not self.may_be_new else []
        return [*self.candidates, *new, *leave_out]


def match_names(
    lines: Iterable[DatedLine], stored: Stored, answers: Answers
) -> tuple[list[tuple[date, Line, Match | None]], list[NameQuestion]]:
    """Each line with its match, which is None for a name that is left out."""
    written: defaultdict[str, list[DatedLine]] = defaultdict(list)
    for day, line in lines:
        written[names.key(line.card.name)].append((day, line))
    directory, matched, questions = stored.directory, list[tuple[date, Line, Match | None]](), []
    everyone = [*directory.players, *map(Player.of, stored.members)]
    days: defaultdict[Player | None, set[date]] = defaultdict(set)
    # The roster's names first and then the commonest, so that it is the slip that is asked about.
    for key in sorted(written, key=lambda key: (directory.row_spelt(key) is None, -len(written[key]))):
        name = _usual_spelling(line.card.name for _, line in written[key])
        erased, own = _part_erased(name, written[key], stored)
        matched += erased
        if not own:
            continue
        row_id = directory.row_spelt(name)
        player = directory.of_row(row_id) if row_id else _member_with_the_card(name, own, everyone, stored)
        if player is None:
            question = _question(name, own, everyone, days, stored)
            if key in answers and answers[key] in question.answers:
                player = answers[key]
            else:
                player = Player(0, name) if question.may_be_new else None
                questions += [question] if question.candidates or question.erased else []
            if player and player not in everyone and not directory.is_erased(player.id):
                everyone.append(player)
        if player and directory.is_erased(player.id):
            row_id = player.id
        days[player] |= {day for day, _ in own}
        matched += [(day, line, player and Match(player, name, row_id or 0)) for day, line in own]
    return matched, questions


def _part_erased(
    name: str, lines: Sequence[DatedLine], stored: Stored
) -> tuple[list[tuple[date, Line, Match]], list[DatedLine]]:
    """The lines that are an erased player's, and the rest, which may be a newcomer's of that name."""
    directory = stored.directory
    living, rows = directory.spelt(name), directory.erased_as(name)
    if not (rows or living):
        # One who was erased before names were kept as hashes is known only by the very cards that they had.
        held = {row_id for day, line in lines for row_id in stored.holders(day, line.card.figures)}
        rows = [
            directory.rows[row] for row in held if directory.is_erased(row) and not directory.keys_of(row)
        ]
    erased, rest = [], []
    for day, line in lines:
        same_card = {directory.person_of(row_id) for row_id in stored.holders(day, line.card.figures)}
        playing = stored.people_on(day) if rows else set()
        owners = [row for row in rows if row.person_id in same_card]
        for row in rows if not (living and living.person_id in playing) else ():
            erased_on = (
                stored.filing.local_date(row.erased_at or 0) if directory.keys_of(row.id) else date.min
            )
            if day < erased_on or (not living and (day == erased_on or row.person_id in playing)):
                owners.append(row)
        if owners:
            erased.append((day, line, Match(directory.of_row(owners[0].id), row_id=owners[0].id)))
        else:
            rest.append((day, line))
    return erased, rest


def _member_with_the_card(
    name: str, lines: Sequence[DatedLine], everyone: Sequence[Player], stored: Stored
) -> Player | None:
    """A member of that name who made that very card in an event is that player."""
    for player in everyone:
        if player.id and player.user_id and names.look(player.name) == names.look(name):
            made = (stored.nights_with(player.person_id, line.card.figures) for _, line in lines)
            if any(night.event_id for nights in made for night in nights):
                return player
    return None


def _question(
    name: str,
    lines: Sequence[DatedLine],
    everyone: Sequence[Player],
    days: Mapping[Player | None, set[date]],
    stored: Stored,
) -> NameQuestion:
    directory, own_days = stored.directory, {day for day, _ in lines}
    alike = [player for player in everyone if names.look(player.name) == names.look(name)]
    # Two names with cards for one night are two people.
    free = [player for player in everyone if own_days.isdisjoint(days.get(player, ()))]
    near = [player for player in free if (player.id or not player.user_id) and names.near(name, player.name)]
    # Whoever has that very card for that night may be the same person under a nickname.
    that_night = {
        directory.person_of(row_id)
        for day, line in lines
        for shift in (-1, 0, 1)
        for row_id in stored.holders(day + timedelta(shift), line.card.figures)
    }
    near += [player for player in free if player.person_id in that_night]
    erased = [directory.of_row(row.id) for row in directory.erased_as(name)[-1:]]
    candidates = dict.fromkeys([*erased, *(player for player in alike if player in free), *near])
    return NameQuestion(
        name,
        list(candidates)[:_MOST_OFFERED],
        may_be_new=all(player.user_id and not directory.named_by_organiser(player) for player in alike),
        erased=bool(erased) or stored.was_erased(erased_name(directory.guild_id, names.key(name))),
    )


def _usual_spelling(spellings: Iterable[str]) -> str:
    counts = Counter(spellings)
    return max(counts, key=lambda name: (not name.isupper() and not name.islower(), counts[name]))
