import pytest

from tests.harness.league import League


async def at_once(function, *args):
    return function(*args)


class Learners(League):
    """A league whose coach thinks in this process, which saves starting a worker for every test."""

    async def open(self, path):
        await super().open(path)
        self.path = path
        self.services.workers.run = self.services.workers.run_in_background = at_once
        self.drills, self.progress = self.services.coaching.drills, self.services.coaching.progress

    async def restart(self):
        await self.services.close()
        await self.open(self.path)

    async def work(self):
        """Let an hour pass, and do all the background work that is then due."""
        self.now += 3600
        while await self.services.coaching.work() < 1:
            pass

    async def rows(self, table):
        return await self.services.db.fetch(f"SELECT * FROM {table}")


@pytest.fixture
async def league(tmp_path):
    league = Learners()
    await league.open(tmp_path / "cribbage.db")
    yield league
    await league.services.close()
