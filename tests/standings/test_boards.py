from bot.standings import entries
from bot.standings.boards import read_page
from db.standings.listings import Listing


async def test_the_work_of_a_page_and_the_readers_row_does_not_grow_with_the_board(league):
    work = {}
    async with league.services.db.transaction() as tx:
        for size in (100, 2000):
            listing, steps = Listing(size, entries.Board.DAILY, 1), []
            scores = (entries.DailyScore(user_id % 10) for user_id in range(size))
            for user_id, score in enumerate(scores, 1):
                await entries.put_for_account(tx, listing, score, user_id)
            await tx.set_progress_handler(lambda steps=steps: steps.append(1), 1)
            page = await read_page(tx, listing, size // 20, reader=1)
            await tx.set_progress_handler(None, 1)
            assert (page.lines[0].place, page.own.place) == (size // 2 + 1, size * 9 // 10 + 1)
            work[size] = len(steps)
    assert work[2000] < 1.5 * work[100]
