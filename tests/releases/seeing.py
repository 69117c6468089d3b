"""What people see and export of a saved database, as facts that outlast a change of wording."""

import csv
import io
import json
import re
import shutil
from pathlib import Path

import discord

from bot.rules.replay import replay
from tests.harness.club import buttons, text

FIXTURES = Path(__file__).parents[1] / "fixtures"
BOARDS = ("rating", "wins", "pairs", "hands", "daily", "month", "streaks", "club", "discard")
_ROW = re.compile(r"^`\s*(\d+)` (.+?)(?: · | ◄ you\n-# |\n-# )\D*?([−+]?\d[\d.]*)", re.MULTILINE)


def saved(folder, name):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def save(folder, name, value):
    (folder / f"{name}.json").write_text(
        json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
    )


async def open_saved(club, folder, scratch):
    """Restart the club's bot on a copy of a saved database, just after the time when it was saved."""
    facts = saved(folder, "facts")
    assert [club.guild.id, club.channel.id] == [facts["guild"], facts["channel"]]
    assert [person.id for person in club.people] == facts["people"]
    # The simulator starts its clock and its ids afresh, so it must first catch up.
    await club.env.advance_time(
        facts.get("saved_at", 0) and facts["saved_at"] + 1 - club.env.now().timestamp()
    )
    await club.restart(database=Path(shutil.copy(folder / "cribbage.db", scratch / "saved.db")))
    return facts


def _sheets(club, answer):
    messages = [one for one in (answer.response, *answer.followups) if one and one.attachments]
    return [list(csv.DictReader(io.StringIO(club.attachment(one).decode("utf-8-sig")))) for one in messages]


async def seen(club):
    role = club.guild.create_role("Owner", permissions=discord.Permissions(administrator=True))
    admin, found = (
        club.member("Owner", roles=[role]),
        {"boards": {}, "stats": {}, "events": {}, "records": {}},
    )
    for board in BOARDS:
        rows = _ROW.findall(text((await club.do(admin, "leaderboard", board=board)).response))
        found["boards"][board] = [" ".join(row) for row in rows]
    for person in club.people:
        stats = (await club.do(person, "stats")).response
        found["stats"][person.name] = {"Games": re.findall(r"\*\*(\d+)\*\* won, (\d+) lost", text(stats))}
        if "Averages" in buttons(stats):
            await club.press(person, stats, "Averages")
            found["stats"][person.name]["Averages"] = re.findall(r"\d+\.\d", text(stats))
    found["sheets"] = _sheets(club, await admin.slash(club.channel, "cribbage-admin export"))
    for (event_id,) in await club.services.db.fetch("SELECT id FROM events"):
        answer = await admin.slash(club.channel, "cribbage-event export", event=event_id)
        found["events"][event_id] = _sheets(club, answer)
    for game_id in sorted({int(row["game_id"]) for row in found["sheets"][0] if row["source"] == "played"}):
        record = replay(club.attachment((await club.do(club.ann, "export", game=game_id)).response))
        found["records"][game_id] = [record.names, record.game.scores, len(record.game.events), record.seal]
    return json.loads(json.dumps(found))


def without_additions(now, before):
    """A later release may add columns to a sheet, and pages to the stats."""
    if isinstance(now, dict) and isinstance(before, dict):
        return {key: without_additions(now[key], before[key]) for key in before if key in now}
    if isinstance(now, list) and isinstance(before, list) and len(now) == len(before):
        return list(map(without_additions, now, before))
    return now
