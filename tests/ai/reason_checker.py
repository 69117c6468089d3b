"""Checks the coach's reasons in the game for two. It imports nothing of the bot's, and reads only the words.

A card is its name, like `10♥`. Every sentence must be of a form that is known here, each figure is counted
afresh from the rules, and each comparison must favour the choice that was advised. What the coach can only
estimate is set beside the hidden cards of the real deal, for the caller to add up.
"""

import re
from dataclasses import dataclass, field
from itertools import combinations, permutations
from statistics import fmean
from typing import NamedTuple

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
PACK = [name + suit for name in RANKS for suit in "♣♦♥♠"]
SLIP = 0.002
PONES_PAR, DEALERS_PAR = (4, 30, 57, 84, 111), (14, 41, 68, 94)  # in a game to 121

PARTS = {
    "CARD": r"((?:10|[2-9AJQK])[♣♦♥♠])",
    "CARDS": r"((?:(?:10|[2-9AJQK])[♣♦♥♠] ?)+?)",
    "RANKS": r"an? ((?:(?:10|[2-9AJQK]|ten-card)(?:, | or )?)+?)",
    "SOME": r"(\d+|none)(?: \(any ([^)]+)\))?",
    "NUM": r"(\d+|none|nothing)",
    "DEC": r"(\d+\.\d)",
}


class Row(NamedTuple):
    """The figures that are shown beside a choice."""

    win: float
    skunk: float
    skunked: float
    crib: float


class Case(NamedTuple):
    """`turns` has each card laid as (whether it was ours, card), with `go` or `end` in place of a card."""

    target: int
    scores: tuple[int, int]
    dealer: bool
    hand: list[str]
    thrown: list[str]
    starter: str | None
    turns: list[tuple[bool, str]]
    rows: dict[frozenset[str], Row]
    best: list[str]
    # Hidden from the coach: what the other player holds or will keep, and what they throw.
    their_hand: list[str]
    their_throw: list[str]


@dataclass
class Verdict:
    faults: list[str] = field(default_factory=list)
    # Whether it gives a fact for the difference, and whether it says that there is no difference.
    concrete: bool = False
    level: bool = False
    # By kind: a figure or lead that the coach estimated, and what the real deal gave.
    estimates: list[tuple[str, float, float]] = field(default_factory=list)


def rank(card):
    return RANKS.index(card[:-1]) + 1


def value(card):
    return min(rank(card), 10)


def total(cards):
    return sum(map(value, cards))


def is_run(cards):
    ranks = sorted(map(rank, cards))
    return len(ranks) > 2 and ranks == list(range(ranks[0], ranks[0] + len(ranks)))


def scored(pile):
    """What the last card makes, by name."""
    if total(pile) > 31:
        return {}
    made = {name: 2 for name, count in (("fifteen", 15), ("31", 31)) if total(pile) == count}
    tails = [pile[-size:] for size in range(len(pile), 1, -1)]
    if alike := next((len(tail) for tail in tails if len(set(map(rank, tail))) == 1), 0):
        made[{2: "a pair", 3: "three of a kind", 4: "four of a kind"}[alike]] = alike * (alike - 1)
    if run := next((len(tail) for tail in tails if is_run(tail)), 0):
        made["a run"] = run
    return made


def pegs(pile):
    return sum(scored(pile).values())


def shown(kept, starter=None, crib=False):
    cards = [*kept, *filter(None, [starter])]
    groups = [group for size in range(2, 6) for group in combinations(cards, size)]
    runs = [len(group) for group in groups if is_run(group)]
    points = 2 * sum(total(group) == 15 for group in groups) + sum(size for size in runs if size == max(runs))
    points += 2 * sum(rank(first) == rank(second) for first, second in combinations(cards, 2))
    suit = starter and starter[-1]
    if len({card[-1] for card in kept}) == 1:
        points += 5 if kept[0][-1] == suit else 0 if crib else 4
    return points + (f"J{suit}" in kept)


def played_out(pone, dealer):
    """What each pegs if both take the most points now, less what a ten-card would make in reply."""
    hands, points, pile, turn, last = [[*pone], [*dealer]], [0, 0], [], 0, 0
    while any(hands):
        if not any(total([*pile, card]) <= 31 for hand in hands for card in hand):
            points[last] += total(pile) < 31
            pile, turn = [], 1 - last
        if fitting := [card for card in hands[turn] if total([*pile, card]) <= 31]:
            card = max(
                fitting,
                key=lambda card: (pegs([*pile, card]) - (total([*pile, card]) in (5, 21)), value(card)),
            )
            hands[turn].remove(card)
            pile.append(card)
            points[turn], last = points[turn] + pegs(pile), turn
        turn = 1 - turn
    points[last] += total(pile) < 31
    return points


def number(word):
    return int(word) if word.isdigit() else 0


def ranks_in(words):
    names = re.split(", | or ", words)
    return {
        rank
        for name in names
        for rank in ([10, 11, 12, 13] if name == "ten-card" else [RANKS.index(name) + 1])
    }


FORMS = []


def form(pattern):
    """Declare a sentence, or a clause about a throw, and the method that checks it."""
    expanded = re.sub(r"<(\w+)>", lambda part: PARTS[part[1]], pattern)
    return lambda method: FORMS.append((re.compile(expanded), method)) or method


def check(case, reason, rival=None):
    """`rival` is the choice that the reason was asked to explain against, if there was one."""
    checker = Checker(case, rival)
    for sentence in re.split(r"(?<=\.) ", reason):
        checker.read(sentence.removesuffix("."))
    checker.finish()
    checker.verdict.concrete &= "one simple fact" not in reason
    return checker.verdict


def check_board(case, line):
    """The faults of the line on par: a hole that is not that side's, or a wrong distance from it."""
    began, pile, last = [*case.scores], [], None
    began[not case.dealer] -= 2 if case.starter and rank(case.starter) == 11 else 0
    for ours, card in case.turns:
        if card in PACK:
            pile, last = [*pile, card], not ours
            began[last] -= pegs(pile)
        elif card == "end":
            began[last] -= total(pile) < 31
            pile = []
    places = re.findall(r"(?:(\d+) (ahead of|behind)|level with) hole (\d+)", line)
    if len(places) != (2 if any(began) else 0):
        return [f"a side is not placed: {line}"]
    faults = []
    for score, deals, (gap, way, hole) in zip(began, (case.dealer, not case.dealer), places, strict=False):
        if int(hole) not in (DEALERS_PAR if deals else PONES_PAR):
            faults.append(f"false figure ({hole} is no par): {line}")
        if score != int(hole) + number(gap) * (-1 if way == "behind" else 1):
            faults.append(f"false figure (the score was {score}): {line}")
    return faults


class Checker:
    def __init__(self, case, rival):
        self.case, self.verdict, self.rival = case, Verdict(), rival
        self.sentence, self.named_points, self.alternative, self.aim = "", False, None, "win"
        self.as_likely = False
        self.needs = [case.target - score for score in case.scores]
        laid = [card for _, card in case.turns if card in PACK]
        self.unseen = [card for card in PACK if card not in (*case.hand, *case.thrown, case.starter, *laid)]
        self.their_cards = 4 - sum(not ours for ours, card in case.turns if card in PACK)
        self.pile, self.they_said_go, self.declined, floor = [], False, set(), 0
        for ours, card in case.turns:
            if card in PACK:
                better = (
                    other for other in self.unseen if pegs([*self.pile, other]) > pegs([*self.pile, card])
                )
                self.declined |= set() if ours else set(map(rank, better))
                self.pile.append(card)
            elif card == "end" or not ours:
                floor, self.they_said_go = max(floor, 31 - total(self.pile)), card == "go"
                self.pile = self.pile if card == "go" else []
        self.possible = [card for card in self.unseen if value(card) > floor]

    def expect(self, holds, fault):
        if not holds:
            self.verdict.faults.append(f"{fault}: {self.sentence}")

    def equal(self, said, counted):
        self.expect(said == counted, f"false figure ({said} for {counted})")

    def favours(self, better, worse, more=True):
        self.expect(better > worse if more else better < worse, "favours the other choice")
        self.verdict.concrete = True

    def read(self, words):
        self.sentence = words
        for pattern, method in FORMS:
            if found := pattern.fullmatch(words):
                method(self, *found.groups())
                return
        self.expect(False, "unknown sentence")

    def finish(self):
        self.sentence = "(the whole reason)"
        if self.case.starter:
            self.expect(
                self.named_points or not self.points(self.case.best[0]), "points pegged are not named"
            )
        if self.rival:
            best, rival = self.row(self.case.best), self.row(self.rival)
            leads = {
                "win": best.win - rival.win,
                "skunk": best.skunk - rival.skunk,
                "escape": rival.skunked - best.skunked,
            }
            self.expect(leads[self.aim] > 0, "favours the other choice")
            self.expect(not self.as_likely or abs(leads["win"]) < SLIP, "the win is not as likely")

    @form(r"A skunk is worth a little more risk of losing: (hold them under|reach) (\d+)")
    def at_a_cost(self, goal, line):
        self.for_a_skunk(goal, line)
        self.as_likely = False

    def row(self, cards):
        """In the play, cards of one rank share a row."""
        if self.case.starter:
            return next(row for (card,), row in self.case.rows.items() if rank(card) == rank(cards[0]))
        return self.case.rows[frozenset(cards)]

    def between(self, best, rival):
        self.expect([best] == self.case.best and self.rival in (None, [rival]), "wrong cards")
        self.expect(rival in self.case.hand and total([*self.pile, rival]) <= 31, "no such choice")
        self.rival = [rival]

    # Of either kind of choice.

    @form(r"What matters here is the skunk: (hold them under|reach) (\d+)")
    def for_a_skunk(self, goal, line):
        self.as_likely = True
        self.equal(int(line), self.case.target - 30)
        self.aim = "escape" if goal == "reach" else "skunk"
        self.needs[self.aim == "skunk"] -= 30
        self.expect(min(self.needs) > 0, "the skunk line has been passed")

    @form(r"From here every (?:card|throw) wins about as often|It is the only rank that you can play")
    def all_level(self):
        rows = [
            row
            for cards, row in self.case.rows.items()
            if sorted(map(rank, cards)) != sorted(map(rank, self.case.best))
        ]
        self.expect(all(self.row(self.case.best).win - row.win < 2 * SLIP for row in rows), "not level")
        self.verdict.level = True

    @form(r"(?:The|Throwing) <CARDS> is about as good")
    def as_good(self, cards):
        self.expect(self.row(self.case.best).win - self.row(cards.split()).win < 2 * SLIP, "not level")

    @form(r"No one simple fact explains why the <CARD> does better than the <CARD>")
    def unexplained(self, best, rival):
        self.between(best, rival)

    # Of a card in the play.

    def nobody_else(self):
        return self.they_said_go or not self.their_cards

    def takes_go(self, card):
        count = total([*self.pile, card])
        others = [held for held in self.case.hand if held != card] + (
            [] if self.nobody_else() else self.unseen
        )
        return count < 31 and all(count + value(other) > 31 for other in others)

    def points(self, card):
        return pegs([*self.pile, card]) + self.takes_go(card)

    @form(
        r"The <CARD> ((?:makes|takes) .+?),? for (\d+)(?:(, and wins the game)|, where the <CARD> pegs"
        r" <NUM>)?"
    )
    def pegging(self, card, what, points, wins, rival, instead):
        made = {*scored([*self.pile, card]), *(["the go"] if self.takes_go(card) else [])}
        self.equal(set(re.split(", | and ", re.sub("makes |takes ", "", what))), made)
        self.equal(([card], int(points)), (self.case.best, self.points(card)))
        self.named_points = True
        if wins:
            self.favours(int(points) + 1, self.needs[0])
            self.rival = None
        if rival:
            self.between(card, rival)
            self.equal(number(instead), self.points(rival))
            self.favours(int(points), number(instead))

    @form(r"The <CARD> would peg (\d+)( too)?, but does worse in the end")
    def passed_up(self, rival, points, too):
        self.between(self.case.best[0], rival)
        self.equal(
            (int(points), bool(too)), (self.points(rival), int(points) == self.points(self.case.best[0]))
        )

    @form(r"After the <CARD> you win the game, whatever the hidden cards are")
    def certain(self, card):
        """The real hidden cards at least must lose, however they are played."""
        hands = [[held for held in self.case.hand if held != card], self.case.their_hand]
        self.expect(self.wins(hands, [*self.pile, card], 0, self.needs), "not certain")
        self.verdict.concrete, self.rival = True, None

    def wins(self, hands, pile, laid_by, needs):
        fitting = [[card for card in hand if total([*pile, card]) <= 31] for hand in hands]
        needs = [*needs]
        needs[laid_by] -= pegs(pile) + (not any(fitting) and total(pile) < 31)
        if needs[laid_by] <= 0:
            return laid_by == 0
        if not any(hands):
            return self.wins_the_show(needs)
        if not any(fitting):
            pile, fitting = [], hands
        turn = 1 - laid_by if fitting[1 - laid_by] else laid_by
        return (all if turn else any)(
            self.wins([[held for held in hand if held != card] for hand in hands], [*pile, card], turn, needs)
            for card in fitting[turn]
        )

    def wins_the_show(self, needs):
        case = self.case
        ours, theirs = (
            shown([*hand, *(card for own, card in case.turns if own == whose and card in PACK)], case.starter)
            for whose, hand in ((True, case.hand), (False, case.their_hand))
        )
        return ours >= needs[0] and not (case.dealer and theirs >= needs[1])

    def next_piles(self, card, reply):
        piles = ([*self.pile, card, reply, held] for held in self.case.hand if held != card)
        return [pile for pile in piles if total(pile) <= 31]

    def reply_test(self, does):
        """Which of their cards count after one of ours, and whether it is better to have more of them."""
        if need := re.fullmatch(r"peg the (\d+) they need", does):
            self.equal(int(need[1]), self.needs[1])
        least = int((re.findall(r"\d+", does) or [1])[0])
        if does == "be too high to play":
            return lambda card, reply: total([*self.pile, card, reply]) > 31, True
        if does == "leave you no card that fits":
            return (
                lambda card, reply: (
                    total([*self.pile, card, reply]) <= 31 and not self.next_piles(card, reply)
                ),
                False,
            )
        if does.startswith("let you reach"):
            return lambda card, reply: any(
                total(pile) >= least for pile in self.next_piles(card, reply)
            ), True
        if does.startswith("let you"):
            return lambda card, reply: any(pegs(pile) >= least for pile in self.next_piles(card, reply)), True
        return lambda card, reply: pegs([*self.pile, card, reply]) >= least, False

    @form(
        r"Of the (\d+) cards they could hold, <SOME> would ((?:let you )?(?:score|peg \d+ or more)|peg"
        r" the \d+ they need"
        r"|be too high to play|leave you no card that fits|let you reach \d+ for a go) after the <CARD>, "
        r"against <SOME> after the <CARD>"
    )
    def replies(self, of, count, which, does, best, instead, which_instead, rival):
        self.between(best, rival)
        self.expect(not self.nobody_else(), "they cannot reply")
        self.equal(int(of), len(self.possible))
        test, more = self.reply_test(does)
        for card, said, names in ((best, count, which), (rival, instead, which_instead)):
            found = [reply for reply in self.possible if test(card, reply)]
            self.equal(number(said), len(found))
            if names:
                self.equal(ranks_in(names), set(map(rank, found)))
        self.favours(number(count), number(instead), more)

    def alternatives(self, test, more, *cards_and_ranks):
        for card, names in cards_and_ranks:
            self.expect(
                ranks_in(names) <= {rank(reply) for reply in self.possible if test(card, reply)},
                "false ranks",
            )
        self.alternative = [ranks_in(names) for _, names in cards_and_ranks], more

    @form(
        r"After the <CARD> (they can score more with|you can score more on) <RANKS>, "
        r"and after the <CARD> \w+ <RANKS>"
    )
    def by_rank(self, best, who, which, rival, which_instead):
        self.between(best, rival)
        test, more = self.reply_test("score" if who.startswith("they") else "let you score")
        self.alternatives(test, more, (best, which), (rival, which_instead))

    @form(
        r"(?:As they passed up points with <RANKS>|By how people play), "
        r"they are (likelier|less likely) to hold <RANKS>"
    )
    def likelihood(self, declined, how, which):
        (first, second), more = self.alternative
        self.equal(ranks_in(which), first)
        self.expect(not declined or ranks_in(declined) <= self.declined, "they passed up no such points")
        self.favours(how == "likelier", how != "likelier", more)
        held, instead = (len(ranks & set(map(rank, self.case.their_hand))) for ranks in (first, second))
        self.verdict.estimates.append(("likelier ranks held", 0, held - instead if more else instead - held))

    @form(r"Nobody else can play now, so <CARDS> will peg (\d+) in all")
    def on_our_own(self, cards, points):
        self.expect(self.nobody_else() and cards.split()[:1] == self.case.best, "they can play")
        self.equal(int(points), self.alone(cards.split()))
        self.alternative = int(points)

    @form(r"Starting with the <CARD> pegs (\d+)")
    def on_our_own_instead(self, rival, points):
        self.between(self.case.best[0], rival)
        orders = (order for order in permutations(self.case.hand) if order[0] == rival)
        self.equal(int(points), max(map(self.alone, orders)))
        self.favours(self.alternative, int(points))

    def alone(self, order):
        """What our cards peg in this order, until the other player is due to lead, or 0 if illegal."""
        pile, left, points = [*self.pile], [*self.case.hand], 0
        for card in order:
            pile.append(card)
            left.remove(card)
            if total(pile) > 31:
                return 0
            points += pegs(pile)
            if all(total([*pile, held]) > 31 for held in left):
                points, pile = points + (total(pile) < 31), []
                if self.their_cards:
                    break
        return points

    def rest(self, best, kept):
        self.between(best, kept)
        return [card for card in self.case.hand if card not in (best, kept)]

    @form(
        r"Playing the <CARD> keeps the <CARD> with the <CARD>, (?:for a pair later|which add to (5|11),"
        r" for .*)"
    )
    def kept_together(self, best, kept, mate, adding_to):
        def mates(card):
            fits = (
                (lambda held: total([card, held]) == int(adding_to))
                if adding_to
                else (lambda held: rank(held) == rank(card))
            )
            return [*filter(fits, self.rest(best, kept))]

        self.expect(mate in mates(kept), "false figure")
        self.favours(len(mates(kept)), len(mates(best)))

    @form(r"Playing the <CARD> keeps the <CARD>, which fits on counts up to (\d+), for a go or 31 later")
    def kept_low(self, best, kept, count):
        self.between(best, kept)
        self.equal(int(count), 31 - value(kept))
        self.favours(value(best), value(kept))

    @form(r"Playing the <CARD> keeps the <CARD>, and so (\d) ranks to pick a safe card from, against (\d)")
    def kept_varied(self, best, kept, count, instead):
        rest = self.rest(best, kept)
        self.equal([int(count), int(instead)], [len(set(map(rank, [*rest, card]))) for card in (kept, best)])
        self.favours(int(count), int(instead))

    @form(r"It also (.+)")
    def kept_also(self, clause):
        self.read(f"Playing the {self.case.best[0]} keeps the {self.rival[0]}, which {clause}")

    @form(
        r"Playing the <CARD> keeps the <CARD>, "
        r"which (pairs|makes fifteen with|could later give you a run with|lets) "
        r"(?:<NUM> of the (\d+) cards they could hold(?: score if led later)?, against <NUM> for the <CARD>"
        r"|<RANKS>(?: score if led later)?, rather than <RANKS>)"
    )
    def kept_for_theirs(self, best, kept, does, count, of, instead, _, which, which_instead):
        rest, more = self.rest(best, kept), does != "lets"
        test = {
            "pairs": lambda card, reply: rank(card) == rank(reply),
            "makes fifteen with": lambda card, reply: total([card, reply]) == 15,
            "lets": lambda card, reply: pegs([card, reply]) > 0,
        }.get(does, lambda card, reply: any(is_run([card, reply, held]) for held in rest))
        if which:
            self.alternatives(test, more, (kept, which), (best, which_instead))
            return
        counted = [sum(test(card, reply) for reply in self.possible) for card in (kept, best)]
        self.equal([number(count), number(instead), int(of)], [*counted, len(self.possible)])
        self.favours(*counted, more)

    # Of a throw.

    def kept(self, throw):
        return [card for card in self.case.hand if card not in throw]

    def compared(self, figure, said, instead, more=True):
        """A hint gives no figure for another throw."""
        self.equal(number(said), figure(self.kept(self.case.best)))
        self.verdict.concrete = True
        if instead:
            self.equal(number(instead), figure(self.kept(self.rival)))
            self.favours(number(said), number(instead), more)

    @form(r"(You|They) (count first and )?need (\d+)(?: to (go out|escape))?")
    def race(self, who, first, need, goal):
        self.equal(int(need), self.needs[who == "They"])
        self.equal(bool(first), self.case.dealer == (who == "They"))
        self.equal(goal == "escape", self.aim == ("escape" if who == "You" else "skunk"))

    @form(r"Compared with throwing <CARDS>: (.+)")
    def throw(self, rival, clause):
        self.expect(self.rival is None or set(self.rival) == set(rival.split()), "wrong cards")
        self.rival = rival.split()
        if "no one simple fact" not in clause:
            self.read(clause)

    @form(r"(?:Also,|It helps that) (.+)")
    def besides(self, clause):
        self.read(clause[0].upper() + clause[1:] if self.case.starter else clause)

    @form(
        r"(The price is smaller: )?(your hand|your crib|their crib) averages <DEC> points \(against <DEC>\)"
    )
    def average(self, price, whose, *figures):
        for said, throw in zip(map(float, figures), (self.case.best, self.rival), strict=True):
            if whose == "your hand":
                average = fmean(shown(self.kept(throw), starter) for starter in self.unseen)
            else:
                self.equal(whose == "your crib", self.case.dealer)
                crib, average = [*throw, *self.case.their_throw], self.row(throw).crib
                starters = [card for card in self.unseen if card not in (*crib, *self.case.their_hand)]
                self.verdict.estimates.append(
                    ("crib", said, fmean(shown(crib, cut, True) for cut in starters))
                )
            self.expect(abs(said - average) < 0.0501, f"false figure ({said} for {average})")
        lead = (float(figures[0]) - float(figures[1])) * (-1 if whose == "their crib" else 1)
        self.alternative = (self.alternative or 0) + lead
        self.expect(not price or lead < 0, "no price")
        self.favours(self.alternative if price else lead, 0)

    @form(
        r"(?:all|(\d+) of the) (\d+) cuts give your hand (?:(\d+) or more|the (\d+) to (?:go out|escape))"
        r"(?: \(against <NUM>\))?(?:, leaving at most (\d+) (to peg|for the pegging and the crib))?"
        r"(?:, and (.+))?"
    )
    def cuts(self, count, of, least, need, instead, short, how, more):
        self.equal(int(of), len(self.unseen))
        self.equal(int(need or self.needs[0]), self.needs[0])
        if short:
            self.equal((int(short), how == "to peg"), (self.needs[0] - int(least), not self.case.dealer))
        self.compared(
            lambda kept: sum(shown(kept, cut) >= int(least or need) for cut in self.unseen),
            count or of,
            instead,
        )
        if more:
            self.read(more)

    @form(r"No cut gives it all (\d+)")
    def no_cut(self, need):
        self.equal(int(need), self.needs[0])
        self.expect(
            all(shown(self.kept(self.case.best), cut) < int(need) for cut in self.unseen), "a cut does"
        )

    @form(r"(you|they) peg <DEC> points on average \(against <DEC>\)(?:, which matters more here than .*)?")
    def average_pegging(self, who, said, instead):
        self.favours(float(said), float(instead), who == "you")
        pegged = []
        for throw in (self.case.best, self.rival):
            hands = [self.kept(throw), self.case.their_hand]
            pegged.append(
                played_out(*hands[:: -1 if self.case.dealer else 1])[self.case.dealer == (who == "you")]
            )
        way = 1 if who == "you" else -1
        self.verdict.estimates.append(
            ("lead in pegging", way * (float(said) - float(instead)), way * (pegged[0] - pegged[1]))
        )

    def answerable(self, lead, kept):
        return sum(
            any(pegs([*lead, theirs, ours]) for ours in kept if ours not in lead) for theirs in self.unseen
        )

    @form(
        r"(you can score on a lead of|you have a lead after which you can score on|only|two of your"
        r" cards make a run with)"
        r" <NUM> of the (\d+) unseen cards(?: can score on your safest lead)?(?: \(against <NUM>\))?"
    )
    def keep_against_unseen(self, what, count, of, instead):
        self.equal(int(of), len(self.unseen))
        self.expect(
            what.startswith("two") or self.case.dealer == what.startswith("you can"), "wrong player leads"
        )
        figure = {
            "you can score on a lead of": lambda kept: self.answerable([], kept),
            "only": lambda kept: min(sum(pegs([lead, card]) > 0 for card in self.unseen) for lead in kept),
            "two of your cards make a run with": lambda kept: sum(
                any(is_run([*two, card]) for two in combinations(kept, 2)) for card in self.unseen
            ),
        }.get(what, lambda kept: max(self.answerable([lead], kept) for lead in kept))
        self.compared(figure, count, instead, what != "only")

    @form(
        r"you (?:keep|have) <NUM> (?:of the )?(low cards|ten-cards|ranks)"
        r"(?: that take goes| to pick a safe card from)?(?: \(against <NUM>\))?"
    )
    def keep(self, count, what, instead):
        figure = {
            "low cards": lambda kept: sum(rank(card) < 5 for card in kept),
            "ten-cards": lambda kept: sum(value(card) == 10 for card in kept),
            "ranks": lambda kept: len(set(map(rank, kept))),
        }[what]
        self.compared(figure, count, instead, what != "ten-cards")

    # Of a throw, in a hint.

    @form(r"(?:If you keep <CARDS>, |<CARDS> are the cards to keep for the pegging(?:: )?)(.*)")
    def hinted_keep(self, kept, for_pegging, clause):
        self.equal(set((kept or for_pegging).split()), set(self.kept(self.case.best)))
        if clause:
            self.read(clause)

    @form(r"<CARDS> (?:already make .+, for (\d+) points|are likely to score once the starter is turned)")
    def hinted_hand(self, kept, points):
        self.equal(
            (set(kept.split()), int(points or 0)), (set(self.kept(self.case.best)), shown(kept.split()))
        )

    @form(r"<CARDS> should give (your|their) crib (plenty|little) to score with")
    def hinted_crib(self, throw, whose, much):
        self.equal(
            (throw.split(), whose == "your", much == "plenty"), (self.case.best, *[self.case.dealer] * 2)
        )
        self.expect((self.row(self.case.best).crib > 4.75) == (much == "plenty"), "that is no such crib")

    @form(r"<CARDS> should give (your|their) crib (more|less) than <CARDS> would")
    def hinted_crib_compared(self, throw, whose, much, other):
        self.equal(
            (throw.split(), whose == "your", much == "more"), (self.case.best, *[self.case.dealer] * 2)
        )
        self.favours(self.row(throw.split()).crib, self.row(other.split()).crib, much == "more")
