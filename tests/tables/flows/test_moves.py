"""Taps and typed moves, right and wrong."""

import asyncio
import json
import re

import pytest

from bot.rules import Phase
from bot.rules.cards import spell
from tests.harness.club import CARD, CUT, buttons, cards_offered, text, told

HANDS = ["6d 2d kh qh 5c 5d", "ad 3h 9s 2s 8c 3c"]


async def to_the_play(club, **options):
    """Ann leads from K♥ Q♥ 5♣ 5♦, which is worth 10, and Bob deals and holds 9♠ 2♠ 8♣ 3♣."""
    with club.stacked(HANDS, "4d"):
        await club.start(**options)
        if options.get("counting"):
            await club.do(club.bob, "deal")
    await club.do(club.ann, "discard", cards="6 2")
    await club.do(club.bob, "discard", cards="ace of diamonds, 3♥️")


async def to_the_show(club, counting):
    await to_the_play(club, counting=counting)
    for person, card in zip([club.ann, club.bob] * 3, ["kh", "9s", "qh", "2s", "5c", "8c"], strict=True):
        await club.do(person, "play", card=card)


async def test_each_wrong_typed_move_gets_its_own_private_message_and_changes_nothing(club):
    await to_the_play(club)
    assert "Which 5? You hold 5♣ 5♦" in told(await club.do(club.ann, "play", card="5"))
    for person, card in [(club.ann, "k"), (club.bob, "9"), (club.ann, "5c")]:
        await club.do(person, "play", card=card)
    before = await club.table()
    for person, card, message in [
        (club.bob, "banana", "can't read"),
        (club.bob, "x" * 500, "over 400 characters"),
        (club.bob, "qh", "You don't hold Q♥"),
        (club.bob, "8", "8♣ would make 32.*You can play 2♠ 3♣"),
        (club.bob, "2 3", "one card at a time"),
        (club.ann, "5d", "not your turn"),
        (club.cy, "5d", "not in a game"),
    ]:
        assert re.search(message, told(await club.do(person, "play", card=card)))
    assert "discards are in" in told(await club.do(club.bob, "discard", cards="2 3"))
    assert await club.table() == before


async def test_autocomplete_offers_only_your_own_legal_choices(club):
    async def offered(person, command, option, typed=""):
        return [
            c["value"] for c in await person.autocomplete(club.channel, f"cribbage {command}", option, typed)
        ]

    with club.stacked(HANDS, "4d"):
        await club.start()
    assert len(await offered(club.ann, "discard", "cards")) == 15
    assert await offered(club.ann, "discard", "cards", "kh 2") == ["2♦ K♥"]
    assert len(await offered(club.ann, "discard", "cards", "kh 5")) == 5
    assert await offered(club.cy, "discard", "cards") == await offered(club.ann, "play", "card") == []
    for person, move in [(club.ann, "6 2"), (club.bob, "a 3h")]:
        await club.do(person, "discard", cards=move)
    for person, card in [(club.ann, "k"), (club.bob, "9"), (club.ann, "5c")]:
        await club.do(person, "play", card=card)
    assert await offered(club.bob, "play", "card") == ["2♠", "3♣"]
    assert await offered(club.ann, "play", "card") == []


async def test_the_first_discard_can_be_taken_back_and_outlasts_the_other_players(club):
    with club.stacked(HANDS, "4d"):
        await club.start()
    panel = club.dms(club.ann)[-1]
    for label in ("K♥", "K♥", "6♦"):
        await club.press(club.ann, panel, label)
    await club.do(club.bob, "discard", cards="a 3h")
    await club.press(club.ann, panel, "2♦")
    assert spell((await club.table()).game.discards[0]) == "2♦ 6♦"


async def test_a_double_tap_counts_once(club):
    with club.stacked(HANDS, "4d"):
        await club.start()
    panel = club.dms(club.ann)[-1]
    for label in ("6♦", "2♦"):
        custom_id = buttons(panel)[label]
        for _ in range(2):
            await club.tap(club.ann, panel, custom_id)
    await club.do(club.bob, "discard", cards="a 3h")
    custom_id = buttons(panel)["K♥"]
    for _ in range(2):
        await club.tap(club.ann, panel, custom_id)
    game = (await club.table()).game
    assert (spell(game.discards[0]), spell(game.pile)) == ("2♦ 6♦", "K♥")
    assert "not your turn" in text(panel)


async def test_buttons_keep_their_places_and_an_only_legal_card_is_not_played_for_you(club):
    await to_the_play(club)
    panel = club.dms(club.bob)[-1]
    for person, card in [(club.ann, "k"), (club.bob, "9"), (club.ann, "q")]:
        await club.do(person, "play", card=card)
    assert list(buttons(panel, enabled=False)) == ["2♠", "3♣", "8♣", "9♠", "Rules"]
    assert cards_offered(panel) == ["2♠"]
    assert "`10` Ann: K♥\n`19` Bob: 9♠\n`29` Ann: Q♥\n\u200b\n## Count 29\n## Your turn" in text(panel)
    await club.press(club.bob, panel, "2♠")
    assert "`31` Bob: **2♠ thirty-one for 2**" in text(club.last())


async def test_a_button_from_an_earlier_hand_plays_no_card_of_this_one(club):
    await club.start()
    old = next(iter(buttons(club.dms(club.ann)[-1]).values()))
    before = await club.play(until=lambda table: table.game.deal == 2)
    await club.tap(club.ann, club.dms(club.ann)[-1], old)
    assert "earlier hand" in text(club.dms(club.ann)[-1])
    assert await club.table() == before


async def test_no_button_puts_a_hand_on_the_public_message_or_moves_for_a_stranger(club):
    await club.start()
    public, before = club.last(), text(club.last())
    pick = next(iter(buttons(club.dms(club.ann)[-1]).values()))
    assert "not playing at this table" in told(await club.press(club.cy, public, "My cards"))
    assert "not playing at this table" in told(await club.tap(club.cy, public, pick))
    await club.tap(club.ann, public, pick)
    assert len(cards_offered((await club.press(club.bob, public, "My cards")).response)) == 6
    assert text(public) == before
    assert not CARD.search(CUT.sub("", before))


@pytest.mark.parametrize(
    ("custom_id", "message"),
    [
        ("", "don't know that button"),
        ("c2:1:1:pick:0", "don't know that button"),
        ("c1:1:1:juggle:0", "don't know that button"),
        ("c1:1:1:pick:-1", "don't know that button"),
        (f"c1:{'9' * 30}:1:pick:0", "don't know that button"),
        ("c1:99:1:pick:0", "no longer stored"),
        ("c1:1:1:pick:6", "not one of your cards"),
        ("c1:1:0:export:0", "still secret"),
        ("c1:1:0:review:0", "still secret"),
        ("c1:1:0:rematch:0", "Finish this game"),
        ("c1:1:1:hint:0", "rated game has no hints"),
    ],
)
async def test_a_malformed_or_misplaced_button_id_gets_a_message(club, custom_id, message):
    await club.start()
    before = await club.table()
    assert message in told(await club.tap(club.ann, club.last(), custom_id))
    assert await club.table() == before


async def test_a_private_panel_follows_the_game_and_refreshes_after_its_token_dies(club):
    await to_the_play(club, pace="relaxed")
    panel = (await club.do(club.bob, "hand")).response
    await club.do(club.ann, "play", card="k")
    assert len(cards_offered(panel)) == 4
    await club.press(club.bob, panel, "9♠")
    await club.env.advance_time(16 * 60)
    await club.do(club.ann, "play", card="q")
    assert cards_offered(panel) == []
    await club.press(club.bob, panel, "Refresh")
    assert cards_offered(panel) == ["2♠"]


async def test_a_wrong_manual_count_is_corrected_with_the_combinations(club):
    await to_the_show(club, "manual")
    assert "not your turn" in told(await club.do(club.bob, "show"))
    form = await club.press(club.ann, club.last(), "Show")
    assert "5♣\ufe0e 5♦ Q♥ K♥, with 4♦" in json.dumps(form.modal, ensure_ascii=False)
    assert "just a number" in told(await club.ann.submit_modal(form, {"answer": "ten"}))
    await club.do(club.ann, "show", count=8)
    assert "Ann said 8, and pegs 10" in text(club.last())
    assert "Pair for 2: 5♣ 5♦" in text(club.last())
    assert (await club.table()).game.scores[0] == 10


async def test_a_late_form_for_the_hand_does_not_count_the_crib(club):
    await to_the_show(club, "manual")
    await club.do(club.ann, "show")
    form = await club.press(club.bob, club.last(), "Show")
    await club.do(club.bob, "show")
    assert "counted already" in told(await club.bob.submit_modal(form, {"answer": "2"}))
    assert (await club.table()).game.phase is Phase.CRIB


async def test_muggins_keeps_the_true_count_back_until_it_is_called(club):
    await to_the_show(club, "muggins")
    assert "count for yourself" in told(await club.do(club.ann, "show"))
    await club.do(club.ann, "show", count=6)
    before = (await club.table()).game.scores
    for said in (text(club.last()), text(club.dms(club.bob)[-1])):
        assert "claims **6**" in said
        assert "**10**" not in said
        assert "fifteen two" not in said
    assert "muggins game" in told(await club.do(club.bob, "score", cards="kh qh 5c 5d 4d"))
    assert "Only an opponent" in told(await club.press(club.ann, club.last(), "Pass"))
    await club.bob.submit_modal(await club.press(club.bob, club.last(), "Muggins!"), {"answer": "4"})
    assert (await club.table()).game.scores == (6, before[1] + 4)
    assert "muggins for 4!" in text(club.last())


async def test_uncalled_points_are_lost_when_the_muggins_time_is_up(club):
    await to_the_show(club, "muggins")
    await club.do(club.ann, "show", count=6)
    before = (await club.table()).game.scores
    await club.env.advance_time(29)
    assert (await club.table()).game.phase is Phase.MUGGINS
    await club.env.advance_time(2)
    assert (await club.table()).game.scores == before
    assert "Ann said 6, and pegs 6" in text(club.last())


@pytest.mark.parametrize(("level", "calls"), [("easy", False), ("medium", True)])
async def test_computers_above_easy_call_muggins(club, level, calls):
    with club.stacked(HANDS, "4d"):
        await club.start([club.ann], computer=level, counting="muggins")
    await club.do(club.ann, "discard", cards="6 2")
    await club.play(until=lambda table: table.game.phase is Phase.SHOW)
    await club.do(club.ann, "show", count=7)
    assert ("muggins for 3!" in text(club.messages()[0])) == calls


async def test_show_explains_the_last_show_and_a_29_is_celebrated(club):
    with club.stacked(["6d 2d 5c 5d 5s jh", HANDS[1]], "5h"):
        await club.start()
    assert "No hand has been shown" in told(await club.do(club.cy, "show"))
    await club.do(club.ann, "discard", cards="6 2")
    await club.play(until=lambda table: table.game.deal == 2)
    assert "🎉 Ann has the perfect 29!" in text(club.messages()[0])
    explained = told(await club.do(club.cy, "show"))
    assert "Four of a kind for 12: 5♣ 5♦ 5♥ 5♠" in explained


async def test_score_counts_any_hand(club):
    assert "### 4 in the hand" in told(await club.do(club.ann, "score", cards="2h 4h 6h 8h qc"))
    assert "### 0 in the crib" in told(await club.do(club.ann, "score", cards="2h 4h 6h 8h qc", crib=True))
    assert "Name 5 cards" in told(await club.do(club.ann, "score", cards="2h 4h 6h 8h"))


async def test_dms_can_be_turned_off_and_on_again_in_mid_game(club):
    assert "**off**" in told(await club.do(club.ann, "settings", dms=False))
    await club.start()
    assert (len(club.dms(club.ann)), len(club.dms(club.bob))) == (0, 1)
    await club.do(club.ann, "settings", dms=True)
    assert len(cards_offered(club.dms(club.ann)[-1])) == 6


async def test_names_stay_text_and_ping_nobody(club):
    people = [club.member("@everyone"), club.member("**[a](https://b.c)")]
    lobby = (await club.do(people[1], "start")).response
    said = text(lobby)
    await club.press(people[0], lobby, "Join")
    await club.play(people, until=lambda table: table.game.deal == 2)
    said += "\n".join(
        line for m in club.messages() for line in text(m).split("\n") if not line.startswith("Pegboard")
    )
    assert "@everyone" not in said
    assert r"\*\*\[a\](https\:\/\/b.c)" in said
    payloads = [
        (r.json or {}).get("data", r.json) for r in club.env.http_requests if isinstance(r.json, dict)
    ]
    assert {str(p["allowed_mentions"]) for p in payloads if p.get("components")} == {"{'parse': []}"}


async def test_a_flood_of_commands_is_slowed_for_that_person_alone(club):
    answers = [told(await club.do(club.cy, "hand")) for _ in range(61)]
    assert ["too many requests" in answer for answer in answers] == [False] * 60 + [True]
    assert "not in a game" in told(await club.do(club.ann, "hand"))


async def test_a_fault_shows_a_reference_that_is_in_the_log_and_no_traceback(club, monkeypatch):
    await club.start()
    monkeypatch.setattr("bot.tables.moves.pick", lambda *_: 1 / 0)
    panel = club.dms(club.ann)[-1]
    answer = told(await club.press(club.ann, panel, cards_offered(panel)[0]))
    assert "division" not in answer
    assert f"game 1, reference {answer.split('`')[1]}" in club.logged.pop().getMessage()


async def test_a_slow_private_answer_that_fails_is_sent_again_and_never_to_the_table(club, monkeypatch):
    await club.start()
    public, before, change = club.last(), text(club.last()), club.services.tables.service.change

    async def slowly(*arguments):
        await asyncio.sleep(0.05)
        return await change(*arguments)

    monkeypatch.setattr("bot.delivery.reply.DEFER_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(club.services.tables.service, "change", slowly)
    club.env.inject_error("POST", "/webhooks/*", status=503)
    result = await club.press(club.ann, public, "My cards")
    assert text(public) == before
    assert "Tap 2 for the crib" in told(result)
    assert "was lost" in club.logged.pop().getMessage()


async def test_a_late_muggins_call_is_not_taken_for_the_callers_own_count(club):
    await to_the_show(club, "muggins")
    await club.do(club.ann, "show", count=8)
    assert "call with `missed`" in told(await club.do(club.bob, "show", count=2))
    await club.env.advance_time(31)
    before = await club.table()
    assert "Time ran out" in told(await club.do(club.bob, "show", missed=2))
    assert await club.table() == before
