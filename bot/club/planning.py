"""What an import would change. Nothing here is stored, so the preview and the import cannot differ."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from bot.club import nights
from bot.club.dating import LeftOut, dated_lines, late_days, settle_dates
from bot.club.drafts import Draft, EditedCard
from bot.club.lengths import LengthQuestion, length_question
from bot.club.matching import MatchedLine, NameMatch, NameQuestion, match_names
from bot.club.model import NightCard, is_closed
from bot.club.night_planning import NightPlanner, PlannedNight
from bot.club.placing import NightQuestion, Placer, Sent
from bot.club.reading.dates import When
from bot.club.reading.rows import Unusable
from bot.club.snapshot import ClubSnapshot
from bot.players import names
from bot.runtime.errors import Refused


@dataclass(frozen=True, slots=True)
class ImportPlan:
    draft: Draft
    # What must be asked before there is a preview, in this order, after the questions in `draft.reading`.
    # `unclear` is a date that reads two ways, and `late` a day whose cards may be from the other day's night.
    unclear: When | None = None
    late: tuple[date, date] | None = None
    questions: list[NameQuestion] = field(default_factory=list)
    night_questions: list[NightQuestion] = field(default_factory=list)
    length_question: LengthQuestion | None = None
    nights: list[PlannedNight] = field(default_factory=list)
    unusable: list[Unusable] = field(default_factory=list)
    # The season that is running, whether all new nights go in it, and whether that makes any difference.
    running: int = 1
    together: bool = False
    movable: bool = False
    # Whether nothing gave a date.
    undated: bool = False
    # Who would have the title, if the import is of one night.
    champions: list[str] = field(default_factory=list)
    # How many changes it makes, and which of their seasons have ended.
    changed: int = 0
    closed: tuple[int, ...] = ()
    # A hash of the changes. Confirm carries it, and stores nothing if they are no longer the same.
    mark: int = 0

    @property
    def new_names(self) -> list[NameMatch]:
        """The names that need a new row of `players`, with new players before their other spellings."""
        matches = {card.match for night in self.nights for card in night.cards if not card.match.row_id}
        return sorted(
            matches, key=lambda match: (not match.player.user_id, match.name != match.player.name, match.name)
        )


def plan(draft: Draft, club: ClubSnapshot) -> ImportPlan:
    """Settle the columns, dates, names, nights and lengths, and stop at the first that raises a question.

    For `Jon Doe 13/6 +44` with Jo Doe on the roster, the plan has only `questions`. Once the answer is in
    `draft.answers`, planning again gives `nights`.
    """
    if draft.reading.doubtful or any(layout.asked for layout in draft.reading.layouts):
        return ImportPlan(draft)
    filing, left_out, days = club.filing, LeftOut(), settle_dates(draft)
    if isinstance(days, When):
        return ImportPlan(draft, unclear=days)
    if (late := late_days(draft, days)) and draft.joins_late is None:
        return ImportPlan(draft, late=max(late.items()))
    if draft.joins_late:
        days = {when: day and late.get(day, day) for when, day in days.items()}
    undated = set(days.values()) <= {None} and not draft.edited

    by_day: defaultdict[date, Sent] = defaultdict(dict)
    if draft.edited:
        day, sent = _edited_card(draft, draft.edited, club)
        by_day[day] = sent
        # A typed name gives the card to someone else, and is matched like any other.
        dated = [(day, line) for line in draft.reading.lines if line.card.name]
    else:
        dated = dated_lines(
            draft, dict.fromkeys(days, filing.today) if undated else days, filing.today, left_out
        )
    matched, questions = match_names(dated, club, draft.answers)
    if questions:
        return ImportPlan(draft, questions=questions)
    for day, line, match in matched:
        if match:
            by_day[day].setdefault(match.player, []).append(MatchedLine(line.where, line.card, match))
        else:
            cause = "You left that name out. For someone new, add an initial or a surname."
            # If the organiser was asked about this name, leaving it out holds up no title.
            left_out.add_card(
                line.where, line.card, cause, [] if names.key(line.card.name) in draft.answers else [day]
            )

    placer = Placer(draft, club, by_day, undated=undated)
    placed, night_questions = placer.place_all()
    if night_questions:
        return ImportPlan(draft, night_questions=night_questions, undated=undated)
    if asked := length_question(draft, placer, placed, by_day):
        return ImportPlan(draft, length_question=asked, undated=undated)

    together = filing.one_season(by_day) if draft.together is None else draft.together
    planner = NightPlanner(draft, club, placer, left_out)
    planned = [
        planner.plan(day, by_day[day], night, filing.season_of(day, together=together))
        for day, night in placed.items()
    ]
    planned = [night for night in planned if night.cards or night.gone]
    changed = [night for night in planned if night.changes]
    new_days = [night.day for night in planned if not night.stored]
    return ImportPlan(
        draft,
        nights=planned,
        unusable=left_out.rows,
        running=filing.running,
        together=together,
        movable=any(filing.season_of(day) != filing.season_of(day, together=True) for day in new_days),
        undated=undated,
        champions=_champions(planned[0], club) if len(planned) == 1 and not planned[0].waiting else [],
        changed=sum(night.changes for night in changed),
        closed=tuple(sorted({night.season for night in changed if is_closed(night.season, filing.running)})),
        mark=hash(tuple(_facts(night) for night in changed)) % 10**9,
    )


def _facts(night: PlannedNight) -> tuple[object, ...]:
    return night.day, night.season, night.stored and night.stored.id, *night.cards, *night.gone, *night.marks


def _edited_card(draft: Draft, edited: EditedCard, club: ClubSnapshot) -> tuple[date, Sent]:
    """The date of an edited card, and its new figures if no name was typed, so that it keeps its player."""
    night = club.nights.get(edited.night_id)
    if night is None or club.directory.person_of(edited.player_id) not in club.cards[night.id]:
        raise Refused("That card has been removed since. **Nights**, on the club's panel, shows what stands.")
    owner = club.directory.of_row(edited.player_id)
    match = NameMatch(owner, owner.name, edited.player_id)
    lines = [MatchedLine(line.where, line.card, match) for line in draft.reading.lines if not line.card.name]
    return night.day, {owner: lines} if lines else {}


def _champions(night: PlannedNight, club: ClubSnapshot) -> list[str]:
    called, cards = [club.directory.of_row(held.player_id).name for held in night.others], [*night.others]
    for planned in night.cards:
        new = NightCard(0, planned.card, planned.plus, change_id=1)
        called.append(planned.match.player.name)
        cards.append(planned.before if planned.before and not planned.changes else new)
    # New players have no id yet, so each card's position in the list stands in for one.
    numbered = [held._replace(player_id=at) for at, held in enumerate(cards)]
    return [called[held.player_id] for held in nights.with_honours(numbered) if held.title]
