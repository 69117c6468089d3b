"""A knockout's bracket, in sections that fit a phone, and its podium."""

from functools import partial
from itertools import chain

from bot.delivery.screen import Block, Picture
from bot.events.formats.knockout import DAYS_A_WIN, Match, all_matches, deadline, matches, round_name
from bot.events.model import Entrant, Event
from bot.events.ui import words
from bot.events.ui.bracket_picture import MOST_ROUNDS, RoundColumn, Slot, bracket_picture
from bot.events.ui.layout import EventLayout
from bot.events.ui.words import Scene
from bot.runtime.batches import batches
from bot.runtime.text import lines

_GAMES_SHOWN = 3

# Each round's matches in one corner of the bracket.
Section = list[list[Match]]


class KnockoutLayout(EventLayout):
    def length(self, event: Event) -> str:
        games = event.plan.games
        days = "" if event.live else f" · {DAYS_A_WIN * (games // 2 + 1)} days a match"
        return ("one game a match" if games == 1 else f"best of {games}") + days

    def how_to_enter(self, event: Event) -> str:
        if event.plan.night_id:
            return f"For the top quarter of event {event.plan.night_id}, seeded by their places."
        if event.plan.from_season:
            return "For the top quarter of the season, seeded by club points."
        pairs = " Those with no partner are paired at the start, and an odd one out cannot play."
        return "Seeds go by rating." + (pairs if event.in_pairs else "")

    def pages(self, event: Event) -> int:
        return 2 * len(_sections(event))

    def page(self, scene: Scene, number: int) -> list[Block]:
        """A page of the bracket. Each section has two: its picture, and then the same in text."""
        section = _sections(scene.event)[number // 2]
        if number % 2:
            return [lines(_in_text(scene.event, section)) or "Nobody has reached these rounds yet."]
        return [_picture(scene.event, section)]

    def summary(self, scene: Scene, room: int) -> list[Block]:
        sections = _sections(scene.event)
        going = (at for at, part in enumerate(sections) if any(match.undecided for match in chain(*part)))
        number = next(going, len(sections) - 1)
        said = _in_text(scene.event, sections[number])
        more = "-# The whole bracket is under **Scorecard**." if sections[1:] or said[room:] else ""
        heading = [line for line in said[:-room] if line.startswith("-# ")][-1:]
        shown = said[-room:] if "".join(said[-room:]).startswith("-# ") else heading + said[-room:]
        return [_picture(scene.event, sections[number]), lines(shown, more)]

    def around(self, scene: Scene, side: int, room: int) -> list[Block]:
        event = scene.event
        own = _matches_of(event, side)
        due = deadline(event, own[-1]) if own and own[-1].undecided and event.open else None
        late = f"Your match must end {scene.when(due)}, or the slower side goes out." if due else ""
        return [_picture(event, _sections(event)[self.page_of(event, side) // 2]), late]

    def page_of(self, event: Event, side: int) -> int:
        holding = [at for at, section in enumerate(_sections(event)) if side in _sides_in(section)]
        return 2 * max(holding, default=0) + 1

    def card(self, event: Event, side: int) -> list[str]:
        return super().card(event, side)[-_GAMES_SHOWN:]

    def idle(self, scene: Scene, own: Entrant) -> str:
        return f"You are {self.standing(scene.event, scene.event.side_of(own))}. Thank you for playing."

    def podium(self, event: Event) -> list[Block]:
        section = _sections(event)[-1]
        final = section[-1][0]
        if final.winner is None:
            return ["There is no champion, as the final was not decided.", _picture(event, section)]
        semi_finals = section[-2] if len(section) > 1 else []
        third = [words.side_name(event, match.loser, 16) for match in semi_finals if match.loser]
        places = lines(
            f"🥇 **{words.side_name(event, final.winner, 16)}**",
            f"🥈 {words.side_name(event, final.loser, 16)}",
            [f"🥉 {name}" for name in third],
        )
        return [places, _picture(event, section), words.best_hand(event)]

    def standing(self, event: Event, side: int) -> str:
        if not (own := _matches_of(event, side)):
            return "not in the bracket"
        if own[-1].winner == side:
            return "the champions" if event.in_pairs else "the champion"
        out = own[-1].winner or any(member.withdrawn for member in event.members(side))
        return f"{'out in' if out else 'in'} the {round_name(event, own[-1].round).lower()}"


def _matches_of(event: Event, side: int) -> list[Match]:
    return [match for match in all_matches(event) if side in match.sides]


def _sides_in(section: Section) -> list[int]:
    return sorted({side for match in chain(*section) for side in match.sides if side})


def _sections(event: Event) -> list[Section]:
    """Split the bracket into sections of eight sides. The last always has the last three rounds."""
    sheet = matches(event)
    last = max(0, len(sheet) - MOST_ROUNDS)
    sections = []
    for start in (*range(0, last, MOST_ROUNDS), last):
        rounds = sheet[start : start + MOST_ROUNDS]
        # Each match of the last of these rounds makes a section, with the matches that lead to it.
        parts = len(rounds[-1])
        split = [batches(in_round, len(in_round) // parts) for in_round in rounds]
        sections += [list(section) for section in zip(*split, strict=True)]
    return sections


def _figures(event: Event, match: Match) -> tuple[str, str]:
    """Games won, or in a match of one game its scores."""
    if event.plan.games > 1 and any(match.wins):
        return str(match.wins[0]), str(match.wins[1])
    score = match.fixtures[-1].score if match.winner and match.fixtures else None
    first, dash, second = words.scoreline(score).partition("–") if score else ("", "", "")
    return (first, second) if dash else ("", "")


def _picture(event: Event, section: Section) -> Picture:
    names = words.drawn_sides(event, _sides_in(section), 7 if event.in_pairs else 14)

    def slot(match: Match, at: int) -> Slot:
        if (side := match.sides[at]) is None:
            return Slot("bye", out=True) if match.bye else Slot()
        seed = event.entrant(side).seed if match.round == section[0][0].round and not event.in_pairs else None
        # A pair's names need all of the room.
        figure = "" if event.in_pairs and event.plan.games == 1 else _figures(event, match)[at]
        return Slot(names[side], seed, figure, won=side == match.winner, out=side == match.loser)

    columns, alt = [], "The bracket."
    for in_round in section:
        heading = round_name(event, in_round[0].round)
        slots = tuple((slot(match, 0), slot(match, 1)) for match in in_round)
        columns.append(RoundColumn(heading, slots))
        pairs = [f"{upper.name or '?'} v {lower.name or '?'}" for upper, lower in slots]
        alt += f" {heading}: {', '.join(pairs)}."
    return Picture(partial(bracket_picture, tuple(columns)), alt)


def _in_text(event: Event, section: Section) -> list[str]:
    said = []
    for in_round in section:
        if known := [match for match in in_round if any(match.sides) and not match.bye]:
            said.append(f"-# {round_name(event, in_round[0].round)}")
            said += [_match_line(event, match) for match in known]
        if byes := [words.side_name(event, match.winner) for match in in_round if match.bye]:
            said.append(f"{'Byes' if byes[1:] else 'A bye'}: {', '.join(byes)}")
    return said


def _match_line(event: Event, match: Match) -> str:
    room = 9 if event.in_pairs else 16
    names = [words.side_name(event, side, room) if side else "?" for side in match.sides]
    figures = list(_figures(event, match))
    if match.winner is None:
        return f"{names[0]} v {names[1]} {'–'.join(figures) if figures[0] else ''}".strip()
    step = 1 if match.winner == match.sides[0] else -1
    winner, loser = names[::step]
    how = "(walkover)" if match.walkover else "–".join(figures[::step]) if figures[0] else "(forfeit)"
    return f"**{winner}** beat {loser} {how}"
