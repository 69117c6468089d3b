"""Who each name in an import is: a player on the roster, a member, someone new, or a question to ask."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bot.club import names
from bot.club.directory import Directory
from bot.club.model import Earned, Player
from bot.club.reading.lines import Written
from bot.players.people import Person

_MOST_OFFERED = 3

# By a name's key: its player, who has the id 0 if they are not on the roster yet, or None to leave it out.
Matches = Mapping[str, Player | None]


class NameQuestion(NamedTuple):
    name: str
    candidates: list[Player]
    # False if a new player of this name would pass for one of them.
    may_be_new: bool

    @property
    def answers(self) -> list[Player | None]:
        return [*self.candidates, Player(0, self.name) if self.may_be_new else None]


def match_names(
    cards: Iterable[tuple[date, Written]],
    directory: Directory,
    members: Sequence[Person],
    stored: Sequence[Earned],
    answers: Matches,
) -> tuple[dict[str, Player | None], list[NameQuestion]]:
    """A name that is still asked about stands as someone new."""
    written: defaultdict[str, list[tuple[date, Written]]] = defaultdict(list)
    for day, card in cards:
        written[names.key(card.name)].append((day, card))
    matches: dict[str, Player | None] = {}
    days: defaultdict[Player | None, set[date]] = defaultdict(set)
    questions = []
    by_figures: defaultdict[tuple[object, ...], list[Earned]] = defaultdict(list)
    for earned in stored:
        by_figures[earned.card[:3] if earned.card else ()].append(earned)
    everyone = [*directory.players.values(), *(Player(0, one.name, one.id) for one in members)]
    # The roster's names first and then the commonest, so that it is the slip that is asked about.
    for key in sorted(written, key=lambda key: (key not in directory.spellings, -len(written[key]))):
        name = _usual_spelling(card.name for _, card in written[key])
        own_days = {day for day, _ in written[key]}
        player = directory.spelt(name)
        if player is None:
            alike = [one for one in everyone if names.look(one.name) == names.look(name)]
            made = [(day, one) for day, card in written[key] for one in by_figures[card[2:5]]]
            # A member of that name who made that very card in an event is that player.
            in_events = {one.player_id for _, one in made if one.event_id}
            player = next((one for one in alike if one.id in in_events), None)
        if player is None:
            near = [one for one in everyone if (one.id or not one.user_id) and names.near(name, one.name)]
            # Whoever has that very card for that night may be the same person under a nickname.
            that_night = (one.player_id for day, one in made if abs((one.day - day).days) <= 1)
            near += filter(None, map(directory.players.get, that_night))
            # Two names with cards for one night are two people.
            candidates = [one for one in dict.fromkeys(alike + near) if not days[one] & own_days]
            may_be_new = all(one.user_id and not directory.named_by_organiser(one) for one in alike)
            question = NameQuestion(name, candidates[:_MOST_OFFERED], may_be_new)
            if key in answers and answers[key] in question.answers:
                player = answers[key]
            else:
                player = question.answers[-1]
                questions += [question] if candidates else []
            everyone += [player] if player and player not in everyone else []
        matches[key] = player
        days[player] |= own_days
    return matches, questions


def _usual_spelling(spellings: Iterable[str]) -> str:
    counts = Counter(spellings)
    return max(counts, key=lambda name: (not name.isupper() and not name.islower(), counts[name]))
