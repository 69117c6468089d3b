"""The demo's server, without a browser."""

import asyncio

import aiohttp
import pytest

from bot.demo.club import found_club
from bot.demo.history import SavedMessages
from bot.demo.page import LivePage
from bot.demo.regulars import buttons
from bot.demo.simulation import LiveEnv
from bot.runtime.errors import Failure
from tests.process.waiting import until


def posted(demo):
    return list(demo.env.backend.messages[demo.club.channel.id].values())


async def test_the_page_answers_nobody_but_itself(live):
    async with (
        live() as demo,
        LivePage(demo.env, demo.club.channel, demo.club.people, 0, demo.regulars) as page,
        aiohttp.ClientSession() as client,
    ):
        assert page.url.startswith("http://127.0.0.1:")
        async with client.ws_connect(f"{page.url}socket?viewer=Cat", origin=page.url.strip("/")) as socket:
            assert (await socket.receive_json())["viewer"] == "Cat"
        for origin in ("http://other.invalid", "http://127.0.0.1:1", "null"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect(f"{page.url}socket", origin=origin)
        assert (await client.get(page.url, headers={"Host": "other.invalid"})).status == 403
        assert "frame-ancestors 'none'" in (await client.get(page.url)).headers["Content-Security-Policy"]


async def test_nothing_typed_is_posted_and_nobody_sees_or_taps_the_panel_of_another(live):
    async with live() as demo:
        for text in ("Ah 5c", "/cribbage discrd Ah", "/cribbage start target:7", "/cribbage show 1e99"):
            assert (await demo.ask("run", text=text))["note"]
        assert posted(demo) == []
        panel = (await demo.club.people[1].slash(demo.club.channel, "cribbage help")).response
        assert [place["messages"] for place in demo.visit.news()["places"]] == [[], []]
        assert await demo.ask("press", message=str(panel.id), button="x") == {"note": "That message is gone."}
        await demo.ask("run", text="help")
        (own,) = demo.visit.news()["places"][0]["messages"]
        await demo.ask("dismiss", message=own["id"])
        assert demo.visit.news()["places"][0]["messages"] == []


async def test_suggestions_lead_from_a_slash_to_a_whole_move(live):
    async def first(text):
        return (await demo.ask("suggest", text=text))["suggestions"][0]["line"]

    async with live() as demo:
        assert await first("/") == "/cribbage start "
        assert await first("/cribbage start comp") == "/cribbage start computer:"
        assert await first("/cribbage start opponent:bo") == "/cribbage start opponent:@Bob "
        assert await demo.ask("run", text=await first("/cribbage start computer:ea")) == {}
        line = "/disc"
        while not line.endswith(" ") or ":" not in line:
            line = await first(line)
        assert await demo.ask("run", text=line) == {}
        assert len((await demo.bot.services.tables.service.get(1)).view(0).discards) == 2


async def test_regulars_fill_a_table_and_count_their_own_hands(live):
    async with live() as demo:
        await demo.club.regulars[0].slash(demo.club.channel, "cribbage start", players=3, counting="manual")
        assert await demo.ask("fill", message=str(posted(demo)[0].id), most=99) == {}
        table = await demo.bot.services.tables.service.get(1)
        assert [seat.name for seat in table.seats] == ["Eve", "Finn", "Gita"]
        playing = asyncio.create_task(demo.regulars.play())
        await until(lambda: playing.done() or "Hand 2" in str(posted(demo)[-1].components), "the second hand")
        assert playing.cancel()
        assert (await demo.bot.services.tables.service.get(1)).game.deal == 2


async def test_regulars_fill_a_night_and_play_it_to_the_result(live):
    async def run(text):
        return await demo.ask("run", text=text)

    async with live() as demo:
        assert await run("/cribbage-event create games:1 target:61") == {}
        (post,) = demo.visit.news()["places"][0]["messages"]
        assert post["joinable"]
        assert await demo.ask("fill", message=post["id"], most=2) == {}
        assert await run(f"/cribbage-event start event:{post['event']}") == {}
        playing = asyncio.create_task(demo.regulars.play())
        await until(lambda: playing.done() or "🥇" in str(posted(demo)[-1].components), "the podium")
        assert playing.cancel()
        assert [place["kind"] for place in demo.visit.news()["places"]] == ["channel", "dm", "thread"]
        dm = str(demo.club.people[0].user.dm_channel.id)
        assert "only in the channel" in (await demo.ask("run", text="/cribbage-event end", place=dm))["note"]


@pytest.mark.parametrize("pace", ["live", "relaxed"])
async def test_a_visitor_who_searches_finds_a_regular_who_plays(live, pace):
    async with live() as demo:
        assert await demo.ask("run", text=f"/cribbage find pace:{pace}") == {}
        (panel,) = demo.env.backend.messages[demo.club.channel.id].values()
        assert await demo.ask("press", message=str(panel.id), button=buttons(panel)["Confirm"]) == {}
        playing = asyncio.create_task(demo.regulars.play())
        await until(lambda: playing.done() or "You are playing Eve" in str(panel.components), "an opponent")
        dms = demo.env.backend.messages[demo.club.regulars[0].user.dm_channel.id]
        await until(lambda: any("aiting for" in str(dm.components) for dm in dms.values()), "Eve's discard")
        assert playing.cancel()
        assert await demo.bot.services.finding.searching.everyone() == []
        assert (await demo.bot.services.tables.service.get(1)).game.waiting in ((0,), (1,))


async def test_saved_threads_and_messages_come_back_and_damage_is_named(live, tmp_path):
    async with live() as demo:
        backend = demo.env.backend
        thread = backend.create_thread(demo.club.channel.id, "Night", backend.bot_user.id)
        files = backend.store_attachments(thread.id, [("a.csv", b"1,2")])
        backend.create_message(thread.id, backend.bot_user.id, "Hello", attachments=files)
        SavedMessages(backend, tmp_path).load()
        SavedMessages(backend, tmp_path).save()
    later = LiveEnv(demo.bot)
    found_club(later)
    SavedMessages(later.backend, tmp_path).load()
    (message,) = later.backend.messages[thread.id].values()
    assert (message.content, later.backend.cdn.get(message.attachments[0]["url"])) == ("Hello", b"1,2")
    (tmp_path / "index.json").write_text("{")
    with pytest.raises(Failure, match="loses none of the games"):
        SavedMessages(later.backend, tmp_path).load()


async def test_the_ids_that_saved_demos_hold_never_change(live):
    async with live() as demo:
        channel, last = demo.club.channel, demo.club.regulars[6]
        assert [channel.guild.id, channel.id, last.id, last.user.dm_channel.id] == [
            1456074443980800002,
            1456074443980800005,
            1456074443980800027,
            1456074443980800028,
        ]
