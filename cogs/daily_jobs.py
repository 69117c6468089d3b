"""The jobs that close the days, send and edit the posts, and work out par."""

from bot.client import CribbageBot
from bot.services.daily.notices import AttemptRanked, DailyDue
from bot.services.erasure import PersonErased
from bot.services.runtime.tasks import Tasks
from bot.services.tables.timing import DAY
from bot.ui.delivery.recurring import RecurringJob
from bot.ui.displays.daily_post import Poster

_redraws = Tasks()


async def setup(bot: CribbageBot) -> None:
    services = bot.services
    poster = Poster(bot, bot.sender, services)

    async def find_par() -> float:
        if (day := await services.marks.mark_next()) is None:
            return DAY
        if day.closes_at <= services.now():
            posting.wake_in(0)
        return 0

    async def redraw(day_id: int) -> None:
        await poster.redraw(day_id)

    def on_ranked(notice: AttemptRanked) -> None:
        if notice.day.par is None:
            finding_par.wake_in(0)
        if notice.day.closes_at <= services.now():
            # The next day's post changes too.
            posting.wake_in(0)
        _redraws.spawn(redraw(notice.day.id), "redrawing a daily post")

    async def on_connection_change(shard_id: int) -> None:
        posting.wake_in(0)

    posting, finding_par = RecurringJob("daily posts", poster.sweep), RecurringJob("daily marks", find_par)
    bot.jobs += [posting, finding_par]
    services.notices.subscribe(DailyDue, lambda due: posting.wake_in(due.seconds))
    services.notices.subscribe(AttemptRanked, on_ranked)
    # Today's posts may name them.
    services.notices.subscribe(PersonErased, lambda _: posting.wake_in(0))
    services.results.on_remove.append(lambda tx, guild_id, *_: services.days.boards_changed(tx, guild_id))
    for event in ("on_shard_disconnect", "on_shard_resumed", "on_shard_ready"):
        bot.add_listener(on_connection_change, event)


async def teardown(bot: CribbageBot) -> None:
    await _redraws.close()
