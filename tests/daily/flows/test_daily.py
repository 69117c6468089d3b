import re
from datetime import datetime

import pytest

from bot.rules import score_square
from bot.rules.cards import from_codes
from tests.daily.flows.playing import (
    DAY,
    HOUR,
    cards_named,
    cells,
    finish,
    go_to,
    next_card,
    play_daily,
    posts,
    score_on,
    set_daily,
    tap,
)
from tests.harness.club import buttons, text, told


async def test_a_server_shares_one_secret_deal_and_the_next_post_crowns_its_winner(club, real):
    other = club.env.create_guild("Elsewhere")
    await club.do(club.member("Zed", other), "daily", other.create_text_channel("general"))
    await set_daily(club, club.admin(), channel=club.channel)
    (post,) = posts(club)
    panels = [(await club.press(person, post, "Play")).response for person in (club.ann, club.bob)]
    assert all(panel.ephemeral for panel in panels)
    assert next_card(panels[0]) == next_card(panels[1])
    scores = {"Ann": await finish(club.ann, panels[0], min), "Bob": await finish(club.bob, panels[1], max)}
    assert all(f"{name} · **{score}**" in text(post) for name, score in scores.items())
    share = buttons(panels[0])["Share"]
    (shared,) = (await club.press(club.ann, panels[0], "Share")).followups
    assert "Share" not in buttons(panels[0])
    assert not shared.ephemeral
    assert f"scored **{scores['Ann']}**" in text(shared)
    assert not any(cards_named(text(message)) or message.attachments for message in club.messages())
    assert "already shared" in told(await club.tap(club.ann, panels[0], share))
    assert score_on((await club.do(club.ann, "daily")).response) == scores["Ann"]

    await club.env.advance_time(DAY)
    elsewhere, here, *_ = await club.services.db.fetch("SELECT * FROM days ORDER BY id")
    assert elsewhere["cards"] != here["cards"]
    starter = from_codes(here["cards"])[-1]
    par, best = (score_square(from_codes(here[grid]), starter).total for grid in ("par_grid", "best_grid"))
    recap = posts(club)[1]
    assert re.search(
        f"👑 .*{max(scores, key=scores.get)}.* yesterday with {max(scores.values())}", text(recap)
    )
    assert f"Par **{par}** points · best found **{best}**" in text(recap)
    assert best > par
    assert club.attachment(recap).startswith(b"\x89PNG")
    assert "has closed" in text(post)
    review = told(await club.press(club.bob, recap, "Review"))
    assert f"You scored **{scores['Bob']}**" in review
    assert "Your costliest placement" in review
    assert "did not finish" in told(await club.press(club.cy, recap, "Review"))


async def test_with_no_set_up_days_turn_at_midnight_utc_and_nothing_is_posted(club):
    await go_to(club, "2026-01-01 23:58")
    await play_daily(club, club.ann)
    assert not cells((await club.do(club.ann, "daily")).response)
    await go_to(club, "2026-01-02 00:00")
    panel = await play_daily(club, club.ann)
    assert "Fri 2 Jan" in text(panel)
    assert "**2** days running" in text(panel)
    assert "Review · Thu 1 Jan" in told(await club.press(club.ann, panel, "Review last"))
    assert club.messages() == []


async def test_a_game_in_play_at_the_close_counts_and_the_grids_wait_for_it(club):
    await set_daily(club, club.admin(), channel=club.channel)
    await play_daily(club, club.ann)
    await go_to(club, "2026-01-01 23:55")
    panel = (await club.do(club.bob, "daily")).response
    await tap(club.bob, panel)
    await go_to(club, "2026-01-02 00:05")
    post = posts(club)[1]
    assert "still playing" in text(post)
    assert not cards_named(text(post))
    resumed = (await club.do(club.bob, "daily")).response
    assert "still counts" in text(resumed)
    score = await finish(club.bob, resumed)
    await club.env.advance_time(1)
    assert f"Bob · **{score}**" in text(post)
    assert "👑" in text(post)
    assert "card 1 of 16" in told(await club.press(club.bob, resumed, "Today"))


async def test_a_game_finished_after_its_cards_were_posted_is_not_ranked(club):
    await set_daily(club, club.admin(), channel=club.channel)
    await play_daily(club, club.ann)
    await go_to(club, "2026-01-01 23:55")
    panel = (await club.do(club.bob, "daily")).response
    await club.env.advance_time(HOUR)
    assert cards_named(text(posts(club)[1]))
    await finish(club.bob, panel)
    assert "not ranked" in text(panel)
    assert "Share" not in buttons(panel)
    assert "Bob · **−30.0?** · 1 day" in text(
        (await club.do(club.bob, "leaderboard", board="month")).response
    )


async def test_a_par_that_comes_after_the_post_is_edited_into_it(club):
    await set_daily(club, club.admin(), channel=club.channel)
    marking = next(alarm for alarm in club.bot.delivery.jobs if alarm._name == "daily marks")
    marking.stop()
    await play_daily(club, club.ann)
    await club.env.advance_time(DAY)
    post = posts(club)[1]
    assert "👑 Ann" in text(post)
    assert "Par **" not in text(post)
    await club.restart()
    await club.env.advance_time(1)
    assert "Par **" in text(post)
    assert len(posts(club)) == 2


@pytest.mark.parametrize(
    ("post", "down", "up", "day", "alive"),
    [
        (True, "2026-01-01 20:00", "2026-01-04 09:00", 4, True),
        (True, "2026-01-01 20:00", "2026-01-03 23:30", 4, True),
        (False, "2026-01-02 00:05", "2026-01-03 09:00", 3, True),
        (False, "2026-01-01 20:00", "2026-01-03 09:00", 4, False),
        (True, "2026-01-02 23:50", "2026-01-03 00:10", 3, False),
    ],
)
async def test_an_outage_ends_no_streak_but_a_day_that_could_be_played_does(club, post, down, up, day, alive):
    await set_daily(club, club.admin(), post=post)
    await play_daily(club, club.ann)
    await go_to(club, down)
    await club.restart(down_for=(datetime.fromisoformat(up) - datetime.fromisoformat(down)).total_seconds())
    await go_to(club, f"2026-01-0{day} 12:00")
    assert ("Ann" in text((await club.do(club.ann, "leaderboard", board="streaks")).response)) == alive
    assert ("**2** days running" in text(await play_daily(club, club.ann))) == alive
    if post:
        assert ("Server streak: **2 days**" in text(posts(club)[-1])) == alive
        assert sum("👑 Ann" in text(one) for one in posts(club)) == 1
