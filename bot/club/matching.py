"""Who each name in an import is: a player on the roster, a member, someone new or erased, or a question."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bot.club.reading.lines import WrittenScorecard
from bot.club.reading.rows import CardLine
from bot.club.snapshot import ClubSnapshot
from bot.players import names
from bot.players.directory import PlayerRow
from bot.players.erasing import erased_name
from bot.players.people import Player

_MOST_OFFERED = 3

# The organiser's answers, by `names.key`: a player, with the id 0 if new, or None to leave the name out.
NameAnswers = Mapping[str, Player | None]
DatedLine = tuple[date, CardLine]


class NameMatch(NamedTuple):
    """Whom a name means, and the row of `players` that gets its cards. With no `row_id`, one is added."""

    player: Player
    name: str = ""
    row_id: int = 0


class MatchedLine(NamedTuple):
    """A card from the import, once it is known whose it is. `where` is like `Row 7`."""

    where: str
    card: WrittenScorecard
    match: NameMatch


class NameQuestion(NamedTuple):
    name: str
    candidates: list[Player]
    # False if a new player of this name would look the same as one of the candidates.
    may_be_new: bool
    # Whether someone of this name was erased.
    erased: bool = False

    @property
    def answers(self) -> list[Player | None]:
        new = [Player(0, self.name)] if self.may_be_new else []
        leave_out = [None] if self.erased or not self.may_be_new else []
        return [*self.candidates, *new, *leave_out]


def match_names(
    lines: Iterable[DatedLine], club: ClubSnapshot, answers: NameAnswers
) -> tuple[list[tuple[date, CardLine, NameMatch | None]], list[NameQuestion]]:
    """Each line with its match, or with None if its name is left out, and the questions still to ask.

    With Jo Doe on the roster, `DOE, JO` is matched to her, `Jon Doe` is asked about, and `Al Roe` is new.
    """
    by_key: defaultdict[str, list[DatedLine]] = defaultdict(list)
    for day, line in lines:
        by_key[names.key(line.card.name)].append((day, line))
    directory, questions = club.directory, []
    matched: list[tuple[date, CardLine, NameMatch | None]] = []
    everyone = [*directory.players, *map(Player.of, club.members)]
    days: defaultdict[Player | None, set[date]] = defaultdict(set)
    # Match the roster's names first and then the commonest, so that a misspelling is what gets asked about.
    for key in sorted(by_key, key=lambda key: (directory.row_spelt(key) is None, -len(by_key[key]))):
        name = _usual_spelling(line.card.name for _, line in by_key[key])
        erased_rows, rest = _erased_rows(name, by_key[key], club), []
        for day, line in by_key[key]:
            if row := _erased_owner(name, day, line, erased_rows, club):
                matched.append((day, line, NameMatch(directory.of_row(row.id), row_id=row.id)))
            else:
                rest.append((day, line))
        if not rest:
            continue
        row_id = directory.row_spelt(name)
        player = directory.of_row(row_id) if row_id else _member_with_the_card(name, rest, everyone, club)
        if player is None:
            question = _question(name, rest, everyone, days, club)
            if key in answers and answers[key] in question.answers:
                player = answers[key]
            else:
                player = Player(0, name) if question.may_be_new else None
                if question.candidates or question.erased:
                    questions.append(question)
            if player and player not in everyone and not directory.is_erased(player.id):
                everyone.append(player)
        if player and directory.is_erased(player.id):
            row_id = player.id
        days[player] |= {day for day, _ in rest}
        match = NameMatch(player, name, row_id or 0) if player else None
        matched += [(day, line, match) for day, line in rest]
    return matched, questions


def _erased_rows(name: str, lines: Sequence[DatedLine], club: ClubSnapshot) -> list[PlayerRow]:
    """The erased players who may have had this name."""
    directory = club.directory
    if (rows := directory.erased_as(name)) or directory.spelt(name):
        return rows
    # Earlier releases kept no hash of an erased name, so such a player is known only by their cards.
    holders = {row_id for day, line in lines for row_id in club.holders(day, line.card.figures)}
    return [directory.rows[row] for row in holders if directory.is_erased(row) and not directory.keys_of(row)]


def _erased_owner(
    name: str, day: date, line: CardLine, rows: Sequence[PlayerRow], club: ClubSnapshot
) -> PlayerRow | None:
    """Which of these erased players a line belongs to. With None, it may be a newcomer's of that name."""
    if not rows:
        return None
    directory, playing = club.directory, club.people_on(day)
    has_this_card = {directory.person_of(row_id) for row_id in _holders_around(day, line, club)}
    for row in rows:
        if row.person_id in has_this_card:
            return row
    namesake = directory.spelt(name) or directory.member_called(name)
    if namesake and namesake.person_id in playing:
        return None
    for row in rows:
        # A member chose their own name, so the same name alone does not prove that it is the same person.
        is_certain = directory.keys_of(row.id) and not row.member
        erased_on = club.filing.local_date(row.erased_at or 0) if is_certain else date.min
        if day < erased_on or (not namesake and (day == erased_on or row.person_id in playing)):
            return row
    return None


def _member_with_the_card(
    name: str, lines: Sequence[DatedLine], everyone: Sequence[Player], club: ClubSnapshot
) -> Player | None:
    """The member who goes by this name and made one of these very cards in an event that the bot ran."""
    for player in everyone:
        if player.id and player.user_id and names.look(player.name) == names.look(name):
            made = (club.nights_with(player.person_id, line.card.figures) for _, line in lines)
            if any(night.event_id for nights in made for night in nights):
                return player
    return None


def _question(
    name: str,
    lines: Sequence[DatedLine],
    everyone: Sequence[Player],
    days: Mapping[Player | None, set[date]],
    club: ClubSnapshot,
) -> NameQuestion:
    """Whom a name that is not on the roster may mean. `days` has the dates of those matched so far."""
    directory, own_days = club.directory, {day for day, _ in lines}
    alike = [player for player in everyone if names.look(player.name) == names.look(name)]
    # Two names with cards for one night are two people.
    free = [player for player in everyone if own_days.isdisjoint(days.get(player, ()))]
    near = [player for player in free if (player.id or not player.user_id) and names.near(name, player.name)]
    # Whoever has that very card for that night may be the same person under a nickname.
    that_night = {
        directory.person_of(row_id) for day, line in lines for row_id in _holders_around(day, line, club)
    }
    near += [player for player in free if player.person_id in that_night]
    erased = [directory.of_row(row.id) for row in directory.erased_as(name)[-1:]]
    if erased and (namesake := directory.member_called(name)) and namesake in free:
        near.insert(0, namesake)
    # A sheet may have the real name of a member who was erased under the one that they had on Discord.
    near += [directory.of_row(row_id) for row_id in sorted(that_night) if directory.is_erased(row_id)][:1]
    candidates = dict.fromkeys([*erased, *(player for player in alike if player in free), *near])
    return NameQuestion(
        name,
        list(candidates)[:_MOST_OFFERED],
        may_be_new=all(player.user_id and not directory.named_by_organiser(player) for player in alike),
        erased=bool(erased) or club.was_erased(erased_name(directory.guild_id, names.key(name))),
    )


def _holders_around(day: date, line: CardLine, club: ClubSnapshot) -> list[int]:
    """The rows that have this very card on its date, or a day out."""
    return [row for shift in (-1, 0, 1) for row in club.holders(day + timedelta(shift), line.card.figures)]


def _usual_spelling(spellings: Iterable[str]) -> str:
    """The spelling to keep: mixed case before all capitals or all small letters, and then the commonest."""
    counts = Counter(spellings)
    return max(counts, key=lambda name: (not name.isupper() and not name.islower(), counts[name]))
