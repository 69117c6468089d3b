"""Questions for the coach as they are typed, and the positions that they mean."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ai import rank_options
from bot.ai.simple import is_ours
from bot.coaching.reading.asking import Asking, Crib, whose_crib
from bot.coaching.reading.dealt import read_positions
from bot.coaching.reading.scores import with_scores
from bot.coaching.ui.advice_words import Understood
from bot.coaching.ui.words import plays
from bot.rules import RuleError, Rules, Variant
from bot.rules.cards import spell
from bot.rules.events import CountEnded, Played, SaidGo
from tests.ai.games import EVERY_FORMAT, choices, finished


def only_reading(asking):
    (reading,) = read_positions(asking)
    return reading


def views(cards, **options):
    return read_positions(Asking(cards, **options))[0].views


def understood(cards, **options):
    """Each reading, as it is shown back to the asker."""
    shown = [Understood(reading, views[0]) for reading, views in read_positions(Asking(cards, **options))]
    return [f"{reading.meaning} | {reading.question}" for reading in shown]


def told_back(cards, **options):
    reading, (view,) = only_reading(Asking(cards, **options))
    return plays(view, reading.spell).removeprefix("-# Played: ")


@pytest.mark.parametrize(
    ("words", "crib"),
    [
        *((words, Crib.THEIRS) for words in (
            "their crib", "his box", "opponent's crib", "I'm pone", "as pone", "non-dealer", "she deals",
            "he is the dealer", "(their crib)", "which two should I throw to their crib?", "dealer's crib",
            "opp dealer", "dealer: opponent", "dealer is my opponent", "he's dealer", "she has the crib",
            "dealer dealt me", "which two to the dealer?", "what do I give dealer?", "opponent (dealer)",
            "opponent, the dealer", "he was the dealer", "dealer (opponent)",
            "you dealt me these, their crib", "what do I throw to my opponent as pone?",
        )),
        *((words, Crib.MINE) for words in (
            "my crib", "I deal", "I'm the dealer", "as dealer", "own crib", "opponent is pone", "I am dealer",
            "he is the non-dealer", "you're the dealer", "I have the crib", "as dealer I'd keep which?",
        )),
    ],
)  # fmt: skip
def test_the_words_among_the_cards_say_whose_crib_it_is(words, crib):
    for text in (f"4 5 6 7 8 K, {words}", f"{words}: 4 5 6 7 8 K"):
        (view,) = views(text)
        assert (whose_crib(view.rules, view.seat, view.dealer), len(view.hand)) == (crib, 6)
        assert "| 4 5 6 7 8 K ·" in understood(text)[0]


def test_the_dealer_may_have_the_lead_after_a_go():
    assert "their crib" in understood("5 6, their crib, his lead", played="K Q 9 / 4")[0]


def test_a_role_that_may_be_the_opponents_is_answered_for_both_cribs():
    assert len(views("4 5 6 7 8 K, he is also the dealer")) == 2
    assert len(views("4 5 6 7 8 K, I am also the dealer")) == 1


@pytest.mark.parametrize(
    ("cards", "played", "cause"),
    [
        ("2 3 7 8 9 K, opponent's score 100-90", "", "whose score"),
        ("A 5 5 9", "10 5 15 2 5", "points or a card"),
        ("2-3-7-8 cut Q, his lead", "", "first card is not yours"),
    ],
)
def test_words_that_could_be_misread_are_refused(cards, played, cause):
    with pytest.raises(RuleError, match=cause):
        views(cards, played=played)


@pytest.mark.parametrize(
    ("cards", "options", "rules", "seat"),
    [
        ("2 3 5 9 K", {}, Rules(players=3), 0),
        ("2 3 5 9 K, partner's crib", {}, Rules(players=4, partners=True), 0),
        ("2 3 5 9 K, my partner is the dealer", {}, Rules(players=4, partners=True), 0),
        ("2 3 5 9 K", {"teams": False}, Rules(players=4), 0),
        ("2 3 5 9 K", {"players": 2}, EVERY_FORMAT["five-card"], 0),
        ("five-card: 2 3 5 9 K", {}, EVERY_FORMAT["five-card"], 0),
        ("2 3 5 9 K Q", {"variant": Variant.LOWBALL}, Rules(variant=Variant.LOWBALL), 0),
        ("2 3 5 9 K", {"variant": Variant.CAPTAINS}, EVERY_FORMAT["captains"], 0),
        ("2 3 5 9 K as the pair", {"variant": Variant.CAPTAINS}, EVERY_FORMAT["captains"], 1),
        ("2 3 5 9 K", {"variant": Variant.CAPTAINS, "scores": (90, 40)}, EVERY_FORMAT["captains"], 1),
    ],
)
def test_a_discard_can_be_asked_in_every_game(cards, options, rules, seat):
    view = views(cards, **options)[0]
    assert (view.rules, view.seat) == (rules, seat)
    assert view.scores[rules.side_of(seat)] == options.get("scores", (0, 0))[0]


def typed(view, *, marked):
    """A seat's view as someone would ask about it, with or without the goes and who played what."""
    words, rules = [], view.rules
    for event in view.log:
        if isinstance(event, Played):
            who = "me" if event.seat == view.seat else "partner" if is_ours(view, event.seat) else "them"
            words.append(f"{who * marked} {event.card}")
        elif marked and isinstance(event, SaidGo):
            words.append("go")
        elif isinstance(event, CountEnded) and (marked or event is view.log[-1]):
            words.append("/")
    own = rules.side_of(view.seat)
    return Asking(
        f"{spell(view.hand)}, threw {spell(view.discards)}",
        whose_crib(rules, view.seat, view.dealer),
        (view.scores[own], view.scores[own - 1]),
        rules.players,
        rules.partners or (rules.variant is Variant.CAPTAINS and own == 1),
        rules.target,
        rules.variant,
        " ".join(words),
        str(view.starter),
    )


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_every_turn_of_a_real_game_can_be_asked_about(name):
    turns = [view for view in choices(finished(EVERY_FORMAT[name])) if view.starter]
    unmarked = 0
    for real in turns:
        (asked,) = read_positions(typed(real, marked=True))[0].views
        assert (plays(asked), asked.hand, asked.pile, asked.dealt) == (
            plays(real), real.hand, real.pile, real.dealt,
        )  # fmt: skip
        offered = [plays(view) for _, (view,) in read_positions(typed(real, marked=False))]
        assert offered.count(plays(real)) == 1
        unmarked += len(offered) == 1
    assert unmarked > (0.9 if real.rules.players == 2 else 0.4) * len(turns)
    if real.rules.sides == 2:
        for real in turns[3:9]:
            (asked,) = only_reading(typed(real, marked=True)).views
            assert rank_options(asked) == rank_options(real)


@pytest.mark.parametrize(
    ("cards", "played", "options", "meant"),
    [
        ("4c 9d ks", "6c 5d 10h", {}, "them 6♣, you 5♦, them 10♥"),
        ("4c 9d ks 5d", "6 5 10", {}, "them 6, you 5♦, them 10"),
        ("4 9 K 5 2 3 threw 2 3", "6/5/10", {}, "them 6, you 5, them 10"),
        ("4 9 K", "he led 6, I played 5, then he played 10", {}, "them 6, you 5, them 10"),
        ("4 9 K", "5 x", {}, "you 5, them Q"),
        ("A 4", "K Q 7", {}, "you K, them Q, you 7, them go"),
        ("7 8", "K Q 9 2", {}, "you K, them Q, you 9, them 2 /"),
        ("4 9 K 2", "6 5", {"players": 4}, "partner 6, right 5"),
        ("4 9 K 2", "none", {}, ""),
    ],
)
def test_who_played_what_follows_from_the_order(cards, played, options, meant):
    assert told_back(cards, played=played, starter="Js", **options) == meant


@pytest.mark.parametrize(
    ("cards", "options", "cause"),
    [
        ("4c 9d ks 2h", {"played": "6c", "starter": "6c"}, "6♣ is there twice"),
        ("4c 9d ks", {"played": "6c 4c 10h"}, "4♣ is there twice"),
        ("5 5 5 2", {"played": "5", "starter": "5"}, "four fives"),
        ("4c 9d ks", {"played": "6c"}, "List every card"),
        ("4c 9d ks 2h", {"played": "Kc Qd Jh 5s"}, "List every card"),
        ("4c 9d ks", {"played": "them 6c me 5d"}, "not your turn"),
        ("4c 9d ks", {"played": "me 6c me 5d them 7c"}, "in that order"),
        ("4c 9d ks", {"played": "6c go 5d"}, "no go or new count before 5♦"),
        ("A 2", {"played": "K, me Q, 5 / me 9, 8"}, "held a card that fitted"),
        ("9d ks", {"played": "Kc Qd 7h", "variant": Variant.FIVE_CARD}, "it is a go"),
        ("2-3-4-5", {"played": "4 2 (7)"}, "the count is 6, and not 7"),
        ("2-3-4-5", {"played": "(4) 2"}, "No card comes before that 4"),
        ("83-64* 2-3-6-7-K-K", {"crib": Crib.MINE}, "two different players"),
        ("83*-64* 2-3-6-7-K-K", {}, "two different players"),
        ("83-64 2-3-6-7-K-K", {"scores": (64, 83)}, "scores twice"),
        ("I need 6, 2-3-6-7-K-K", {}, "what both sides need"),
        ("5-5-J-K cut 3", {"starter": "4"}, "one card"),
        ("5-5-J-K, play: 4", {"played": "3"}, "played twice"),
        ("4c 9d ks 2h", {"played": "6c", "crib": Crib.THEIRS}, "crib is not whose you say"),
        ("4c 9d ks 2h", {"starter": "6c", "crib": Crib.MINE}, "first card is not yours"),
        ("4c 9d ks 2h 3h 7h", {"played": "6c"}, "4 cards at most"),
        ("4c 9d ks 2h threw 3h 7h 8h", {"played": "6c"}, "throws 2"),
        ("4c 9d ks 2h", {"starter": "6c 7c"}, "one card"),
        ("4c", {"played": "A 2 3 4 5 6 7 8"}, "none is left"),
        ("4c", {"played": "K Q J 9 8", "variant": Variant.FIVE_CARD}, "ends with the first count"),
        ("4c 9d ks 2h", {"played": "banana"}, "banana"),
        ("4c 9d ks 2h", {}, "give the starter too"),
        ("2 3 5 9 K", {"variant": Variant.LOWBALL}, "a hand is 6 cards"),
        ("2 3 5 9 K", {"variant": Variant.FIVE_CARD, "players": 3}, "for 2 players"),
        ("2 3 5 9 K Q", {"crib": Crib.PARTNERS, "players": 2}, "no partner"),
        ("2 3 5 9 K Q my crib", {"crib": Crib.THEIRS}, "two different players"),
        ("2 3 5 9 K Q", {"target": 61, "scores": (0, 61)}, "0 to 60"),
        ("2 3 5 9 K Q", {"scores": (-3, 0)}, "0 to 120"),
        ("2 3 5 9 K", {"variant": Variant.CAPTAINS, "scores": (0, 121)}, "0 to 120"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(cards, options, cause):
    with pytest.raises(RuleError, match=cause):
        views(cards, **options)


def test_what_was_filled_in_is_said():
    reading, (view,) = only_reading(Asking("A 4", played="K Q 7"))
    assert all(said in reading.assumed for said in ("starter is taken as", "no flush"))
    assert not only_reading(Asking("Ac 4d", played="Kc Qd 7h go", starter="2s")).reading.assumed
    assert len(rank_options(view).options) == 2
    assert "include this pegging" in only_reading(Asking("45-50* 3-7-8", played="4 4")).reading.assumed


def test_unnamed_discards_leave_the_chance_near_that_with_the_usual_ones():
    asking = Asking("5h 5c jd qs", played="4d", starter="8c")
    without, named = (
        rank_options(only_reading(asked).views[0]).best
        for asked in (asking, replace(asking, cards="5h 5c jd qs threw 2c 9h"))
    )
    assert without.chance == pytest.approx(named.chance, abs=0.05)


@pytest.mark.parametrize(
    "text",
    [
        *("96-104", "96 to 104", "me 96, them 104", "them 104 me 96", "96–104"),
        *("down 104-96", "I'm behind 96 to 104", "he leads 104-96", "pone 104, dealer 96"),
        *("I need 25, they need 17", "pone needs 17 and dealer needs 25", "he needs 17, I'm on 96"),
        *("pone leads 104-96", "he has the lead 104-96", "the computer is up 104-96", "pone 104, me 96"),
    ],
)
def test_two_scores_are_read_from_one_field(text):
    assert only_reading(with_scores(Asking("2 3 6 7 K K", Crib.MINE), text)).views[0].scores == (96, 104)
    assert views(f"{text}: 2 3 6 7 K K, my crib")[0].scores == (96, 104)


@pytest.mark.parametrize("text", ["I need 6", "down 20 at 95", "my wife leads 110-95", "110-95 them"])
def test_scores_that_could_be_misread_are_refused(text):
    with pytest.raises(RuleError, match="yours first"):
        with_scores(Asking("2 3 6 7 K K"), text)


@pytest.mark.parametrize(
    ("cards", "played", "meant"),
    [
        ("5-5-J-K cut 3", "", "What to lead from 5 5 J K, their crib | 5 5 J K · starter 3"),
        ("cut 3, 5-5-J-K", "", "What to lead from 5 5 J K, their crib | 5 5 J K · starter 3"),
        ("5-5-J-K, what should I lead?", "", "What to lead from 5 5 J K"),
        ("2-3-4-5", "4 2 (6)", "What to play on 6 from 2 3 5, their crib. Played: you 4, them 2 |"),
        ("2-3-4-5", "4 (4), 2 = 6", "Played: you 4, them 2 |"),
        ("2-3-7-K", "8 7 15 for 2 9 24 for 3", "Played: them 8, you 7, them 9 |"),
        ("5-5-J-Q", "K 5 15-2 5 20-2", "Played: them K, you 5, them 5 |"),
        ("A-2-3-4", "K 4 14 9 23", "Played: them K, you 4, them 9 |"),
        ("Dealer 105, Pone 110: 2-3-4-8 cut K", "4", "your crib · you 105, them 110"),
        ("2-3-4-5", "4 2 6", "Played: them 4, you 2, them 6 |"),
        ("A-8-9-10", "4 8 (12) K (22) 9 (31-2) Q ?", "Played: them 4, you 8, them K, you 9 / them Q |"),
        ("5-6-7-8", "10 5 15-2 10 6 31-2 J", "Played: them 10, you 5, them 10, you 6 / them J |"),
        ("5-6-7-8", "10, 5 for 15, 5 (20 for 2)", "Played: them 10, you 5, them 5 |"),
        ("A-7-9-K", "K K (20-2) 8 (28) A (29-1) 5", "them 8, you A, them go / them 5 |"),
        ("6-8-9-10", "Q 9 Q", "What to lead from 6 8 10, your crib. Played: them Q, you 9, them Q, you go /"),
        ("6-8-9-10", "Q 9 (19) Q (29) go-1", "What to lead from 6 8 10"),
        ("3-5-10-10 (7-9)", "4", "Played: them 4 | 3 5 10 10 · threw 7 9"),
        ("3-5-10-10 (7-9) (K)", "", "| 3 5 10 10 · threw 7 9 · starter K"),
        ("3-5-10-10 (7-9), my crib", "", "What to throw from 3 5 7 9 10 10"),
        ("kept 3-5-10-10, tossed 7-9, cut K", "", "| 3 5 10 10 · threw 7 9 · starter K"),
        ("118-117* 5-5-J-K (2-9) 3 cut", "", "threw 2 9 · starter 3 · their crib · you 118, them 117"),
        ("102*-79 A-4-Q-K (6-Q) cut Q play: 4 ?", "", "them 4 | A 4 Q K · threw 6 Q · starter Q · your crib"),
        ("A-4-Q-K flush (6-Q), cut: Q. Pone leads a 4", "", "them 4 | A♣ 4♣ Q♣ K♣ · threw 6 Q · starter Q"),
        ("I lead 110-95, 2 2 5 9 J K", "", "| 2 2 5 9 J K · you 110, them 95"),
        ("Dealer 105, me 110: 2-3-4-8 cut K", "", "their crib · you 110, them 105"),
        ("I'm dealer up 110-95, 2 3 4 8 cut K", "4", "your crib · you 110, them 95"),
        ("As dealer at 100, opponent at 90: 2 3 7 8 9 K", "", "| 2 3 7 8 9 K · you 100, them 90"),
        ("2-3-7-8, pone cuts a 5", "4", "2 3 7 8 · starter 5 · your crib"),
        ("2-3-7-8, dealer turned a 5, my lead", "", "2 3 7 8 · starter 5 · their crib"),
        ("115 all, 2 2 5 9 J K", "", "| 2 2 5 9 J K · you 115, them 115"),
        ("55 66 78", "", "What to throw from 5 5 6 6 7 8 | 5 5 6 6 7 8 · you 0, them 0"),
        ("I have 10-10 5-5 J-Q", "", "What to throw from 5 5 10 10 J Q | 5 5 10 10 J Q · you 0, them 0"),
    ],
)
def test_a_position_is_read_as_columns_write_it(cards, played, meant):
    (shown,) = understood(cards, played=played)
    assert meant in shown


@pytest.mark.parametrize(
    ("scores", "crib"),
    [
        *((scores, Crib.THEIRS) for scores in ("83-64*", "83–*64", "(83/64*)", "opp 64*, me 83")),
        *((scores, Crib.MINE) for scores in ("83*-64", "*83-64", "Score: 83* to 64", "You 83* Opponent 64")),
    ],
)
def test_a_star_marks_the_dealers_score(scores, crib):
    for text in (f"{scores} 2-3-6-7-K-K", f"2, 3, 6, 7, K, 10, {scores}"):
        (view,) = views(text)
        assert (view.scores, whose_crib(view.rules, 0, view.dealer), len(view.hand)) == ((83, 64), crib, 6)


@pytest.mark.parametrize(
    ("cards", "options", "meanings"),
    [
        ("3-5-10-10 (7-9)", {}, ["What to throw from 3 5 7 9 10 10", "What to lead from 3 5 10 10"]),
        ("5 5 J K + 3", {}, ["What to throw from 3 5 5 J K", "What to lead from 5 5 J K"]),
        ("Dealer 105, Pone 110: 2-3-4-8-9-Q", {}, ["at you 105, them 110", "at you 110, them 105"]),
        ("5-5-J-K (3)", {}, ["What to throw from 3 5 5 J K", "What to lead from 5 5 J K"]),
        ("7 8 9", {"played": "K Q 5 4", "players": 3}, ["you K, left Q, right 5, you go", "right K, you Q"]),
    ],
)
def test_words_with_several_readings_give_them_all(cards, options, meanings):
    shown = understood(cards, **options)
    assert len(set(shown)) == len(shown) >= len(meanings)
    assert all(any(meaning in reading for reading in shown) for meaning in meanings)


RANKS = st.sampled_from([*"A2345789KQx", "5h", "Kc", "Jd"])


@settings(derandomize=True, max_examples=250, deadline=None)
@given(
    st.lists(RANKS, min_size=1, max_size=4).map(" ".join),
    st.lists(RANKS | st.sampled_from(["go", "/", "me"]), max_size=9).map(" ".join),
    st.sampled_from([*EVERY_FORMAT.values()]),
)
def test_any_question_gets_a_cause_or_a_legal_card(cards, played, rules):
    try:
        (view,) = views(cards, played=played or "-", players=rules.players, variant=rules.variant)
    except RuleError:
        return
    best = rank_options(view).best
    assert best.cards[0] in view.legal
    assert 0 <= best.chance <= 1
