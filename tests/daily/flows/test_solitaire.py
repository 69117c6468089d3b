import json

from bot.rules import parse_cards, score_square
from bot.rules.cards import from_codes
from bot.rules.square import NEIGHBOURS
from tests.daily.flows.playing import cards_named, cells, finish, next_card, score_on, tap
from tests.harness.club import buttons, text, told


async def deal_of(club):
    return from_codes((await club.services.db.fetch_one("SELECT cards FROM squares"))[0])


async def test_a_game_shows_no_coming_card_enforces_adjacency_and_ends_with_the_eight_counts(club, real):
    panel = (await club.do(club.ann, "solitaire")).response
    deal, grid = await deal_of(club), {}
    assert panel.ephemeral
    for turn in range(15):
        assert next_card(panel) == deal[turn]
        sent = cards_named(json.dumps(panel.components, ensure_ascii=False))
        assert sent == set(deal[: turn + 1])
        enabled = {number for number, item in enumerate(cells(panel)) if not item.get("disabled")}
        touching = {near for cell in grid for near in NEIGHBOURS[cell]} - grid.keys()
        assert enabled == (touching if grid else set(range(16)))
        grid[await tap(club.ann, panel, max)] = deal[turn]
    score = score_square([grid.get(cell, deal[15]) for cell in range(16)], deal[16])
    assert score_on(panel) == score.total
    assert ("61 reached!" in text(panel)) == (score.total >= 61)
    counts = []
    for label in ("Counts", "Columns"):
        await club.press(club.ann, panel, label)
        counts += [line for line in text(panel).splitlines() if line.startswith(("**Row", "**Column"))]
    await club.press(club.ann, panel, "‹ Back")
    assert [int(line.split("**")[-2]) for line in counts] == [line.total for line in score.lines]
    assert club.attachment(panel).startswith(b"\x89PNG")
    assert club.messages() == []


async def test_a_game_resumes_after_a_restart_and_in_a_dm(club):
    panel = (await club.do(club.ann, "solitaire")).response
    await tap(club.ann, panel)
    await club.restart()
    await tap(club.ann, panel)
    again = (await club.ann.user.slash("cribbage solitaire")).response
    assert buttons(again, enabled=False) == buttons(panel, enabled=False)
    assert "card 3 of 16" in text(again)
    score = await finish(club.ann.user, again)
    assert f"of 1 practice game. Best: {score} points." in text(again)
    await club.press(club.ann, again, "Play again")
    assert "card 1 of 16" in text(again)
    assert "not a game of yours in play" in told(
        await club.ann.click(panel, custom_id=cells(panel)[2]["custom_id"])
    )


async def test_a_stale_panel_places_nothing_and_catches_up(club):
    first = (await club.do(club.ann, "solitaire")).response
    stale = (await club.do(club.ann, "solitaire")).response
    await tap(club.ann, first, min)
    await tap(club.ann, stale, max)
    assert "already placed" in text(stale)
    assert buttons(stale, enabled=False) == buttons(first, enabled=False)
    assert "card 2 of 16" in text(stale)


async def test_each_cell_has_a_name_and_the_grid_reads_as_words(club, monkeypatch):
    deal = parse_cards("Qh Ts Td Tc Th Ks Ad 7c Jh 2s 3d 4c 5h 6s 8d 9c 9h")
    monkeypatch.setattr("bot.daily.square_play.new_deal", lambda: deal)
    panel = (await club.do(club.ann, "solitaire")).response
    await club.press(club.ann, panel, "D1")
    assert list(buttons(panel)) == ["C1", "C2", "D2"]
    await club.press(club.ann, panel, "C2")
    assert "C1 empty, D1 queen of hearts. A2 empty, B2 empty, C2 10 of spades, D2 empty." in text(panel)
