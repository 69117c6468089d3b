"""The server of the events' model, with a roster and paper cards, in which every mistake is also undone."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from bot.club.changes import Merge
from bot.club.drafts import EditedCard
from bot.club.imports import StoredImport
from bot.club.placing import NEW_NIGHT
from bot.events.model import EventKind, EventPlan
from bot.players import names
from bot.players.people import Player
from bot.rules import Phase, Rules, apply
from bot.runtime.errors import Refused
from bot.tables import seating
from bot.tables.setup import Setup
from db.backup import back_up, restore
from tests.club import model_checks as checks
from tests.events.hall import OLGA
from tests.events.model_machine import Server, member, pick, picked
from tests.harness.league import GUILD, people

GUESTS = ("Quillfeather", "Zebedee", "Marjoram", "Ottoline", "Huckleberry", "Fitzwilliam")
guest = st.sampled_from(GUESTS)
CARDS = ["13/6 +44", "8/4 -12", "18/9 +90", "12/5 +3", "2/1 +21 in 1", "4/2 -9 in 3"]
card = st.sampled_from(CARDS)
# No card has these figures, and the second cannot even be read.
SLIPS = ["3/6 +44", "13/6"]
sheets = st.lists(
    st.tuples(st.integers(0, 3), guest, st.sampled_from([*CARDS, *SLIPS])),
    min_size=1,
    max_size=6,
    unique_by=lambda row: row[:2],
)


class Club(Server):
    def __init__(self):
        super().__init__()
        self.erased, self.sent, self.backups = set(), [], []
        self.new_names = (
            f"Renamed{letter}{'xyz'[n % 3] * 3}" for n, letter in enumerate("abcdefghijklmnopqrstuvwxyz" * 9)
        )
        # The cards that counted after the last step, and those that this one has shown someone are going.
        self.counted, self.agreed, self.scores = {}, set(), {}
        self._files = count()

    @property
    def club(self):
        return self.hall.services.club

    def player(self, at, *, guests_only=False):
        roster = self.run(self.club.roster.players(GUILD))
        return picked([player for player in roster if not (guests_only and player.user_id)], at)

    def rival(self, player):
        """Someone who has a card on one of their nights."""
        nights = self.run(self.club.seasons.nights(GUILD, player.person_id))
        return next((other for night in nights for other, _ in night.cards if other != player), player)

    def attempt(self, action):
        """What the action returns, or None if it is refused, once all that follows from it is done."""

        async def settled():
            try:
                return await action
            except Refused:
                return None
            finally:
                await self.hall.events.scheduler.wake_for_qualifiers(GUILD)
                await self.hall.settle(0)

        return self.run(settled())

    def undoing(self, step, undo, wanted):
        """Take a step and, if `wanted`, undo it."""
        before = self.run(checks.dump(self.hall.services.db))
        if (done := self.attempt(step)) and wanted:
            self.run(checks.seasons_are_recounted(self.hall.services, self.events))
            assert self.attempt(undo(done)), "a step could not be undone"
            after = self.run(checks.dump(self.hall.services.db))
            differences = {name: rows for name in before if (rows := set(before[name]) ^ set(after[name]))}
            assert not differences, f"an undo was not exact: {differences}"

    async def confirm(self, draft, choice):
        """Answer every question, bringing no erased name back, and agree to what the preview shows."""
        while (
            (plan := await self.club.imports.plan(draft)).questions
            or plan.night_questions
            or plan.length_question
        ):
            if plan.length_question:
                draft.games_on |= dict.fromkeys(plan.length_question.days, 9)
            for asked in plan.questions[:1]:
                answers = [None] if asked.erased else asked.answers
                draft.answers[names.key(asked.name)] = answers[choice % len(answers)]
            for asked in plan.night_questions[:1]:
                answers = [NEW_NIGHT, *(night.id for night in asked.candidates)]
                draft.nights[asked.day] = answers[choice % len(answers)]
        for night in (night for night in plan.nights if night.stored):
            shown = [planned.before for planned in night.cards if planned.before and planned.changes]
            shown += [gone.stored for gone in night.gone if gone.removed]
            self.agreed |= {(night.stored.id, own.player_id) for own in shown}
        stored = await self.club.imports.store(draft, plan.mark, as_admin=True)
        if not isinstance(stored, StoredImport):
            return None
        await self.slips_hold_up_their_titles(draft, plan, stored)
        return stored

    async def slips_hold_up_their_titles(self, draft, plan, stored):
        """On each night that the import began."""
        if draft.edited:
            return
        db, rows = self.hall.services.db, draft.sent.splitlines()
        # The organiser has dealt with a row whose name they left out.
        left_out = {key for key, answer in draft.answers.items() if answer is None}
        written = (row.split(" ", 2) for row in rows)
        slips = {day for day, name, card in written if card in SLIPS and names.key(name) not in left_out}
        sql = "SELECT night_id, day FROM card_changes JOIN nights ON nights.id = night_id WHERE import_id = ?"
        begun = {night.day.isoformat() for night in plan.nights if not night.stored}
        earlier = {night.stored.id for night in plan.nights if night.stored}
        waiting = await checks.waiting_nights(db)
        for night_id, day in await db.fetch(sql, (stored.id,)):
            if day in begun and night_id not in earlier and day in slips:
                assert (night_id in waiting) != draft.leaves_out, "a slip did not hold up its night's title"

    def take_back(self, stored):
        return self.club.imports.take_back(GUILD, stored.id, as_admin=True)

    @initialize(rows=sheets)
    def first_cards(self, rows):
        """Each guest meets one of the others, so that some merges clash and some do not."""
        weeks = [(7 * (1 + at // 2), name, f"{12 + at}/6 {at:+}") for at, name in enumerate(GUESTS)]
        self.import_cards(weeks + rows, 0, undo=False)

    @rule(rows=sheets, choice=pick, undo=st.booleans())
    def import_cards(self, rows, choice, undo):
        today = datetime.fromtimestamp(self.hall.now, UTC).date()
        self.sent.append(
            "\n".join(f"{today - timedelta(ago)} {name} {figures}" for ago, name, figures in rows)
        )
        self.send_again(0, choice, undo)

    @rule(at=pick, choice=pick, undo=st.booleans())
    def send_again(self, at, choice, undo):
        draft = self.run(self.club.drafts.begin(GUILD, OLGA.person.id, picked(self.sent, at)))
        self.undoing(self.confirm(draft, choice), self.take_back, undo)

    @rule(at=pick, choice=pick, fix=st.booleans(), undo=st.booleans())
    def deal_with_slips(self, at, choice, fix, undo):
        sent = picked(self.sent, at)
        if fix:
            sent = re.sub(r"(?m) (?:3/6 \+44|13/6)$", " 14/7 +9", sent)
        draft = self.run(self.club.drafts.begin(GUILD, OLGA.person.id, sent))
        draft.leaves_out = not fix
        self.undoing(self.confirm(draft, choice), self.take_back, undo)

    @rule(at=pick, undo=st.booleans())
    def give_a_title(self, at, undo):
        waiting = [night for night, _ in self.run(self.club.seasons.nights(GUILD)) if night.waiting]
        if night := picked(waiting, at):
            given = self.club.imports.give_title(GUILD, night.id, night.waiting, as_admin=True)
            self.undoing(given, self.take_back, undo)

    @rule(at=pick, whose=pick, figures=st.none() | card, name=st.just("") | guest, undo=st.booleans())
    def edit_a_card(self, at, whose, figures, name, undo):
        if table := picked(self.run(self.club.seasons.nights(GUILD)), at):

            async def edit():
                drafts, edited = (
                    self.club.drafts,
                    EditedCard(table.night.id, picked(table.cards, whose)[1].player_id),
                )
                return await self.confirm(await drafts.change_card(GUILD, 1, edited, figures, name), 0)

            self.undoing(edit(), self.take_back, undo)

    @rule(at=pick)
    def take_an_import_back(self, at):
        stored = picked(self.run(self.club.imports.listed(GUILD)), at)
        if stored and (taken := self.attempt(self.take_back(stored))):
            now = self.run(checks.counting(self.hall.services.db))
            gone = {key for key, (figures, _) in self.counted.items() if now.get(key, [None])[0] != figures}
            assert len(gone) <= taken.going, "a take-back took more cards than it said"
            self.agreed |= gone

    async def merged(self, merge, swapped):
        for at, (night, gone, kept) in enumerate(merge.clashes):
            self.agreed.add((night.id, (kept if swapped >> at & 1 else gone).player_id))
        return await self.club.changes.merge(GUILD, merge.gone.id, merge.kept.id, merge.mark, swapped)

    @rule(at=pick, user_id=member, swapped=pick, undo=st.booleans())
    def link(self, at, user_id, swapped, undo):
        async def step(player):
            linked = await self.club.changes.link(GUILD, player.id, *people(user_id))
            return await self.merged(linked, swapped) if isinstance(linked, Merge) else linked

        if player := self.player(at, guests_only=True):
            self.undoing(step(player), lambda linked: self.club.changes.unlink(GUILD, linked.id), undo)

    @rule(at=pick, into=st.none() | pick, swapped=pick, undo=st.booleans())
    def merge(self, at, into, swapped, undo):
        async def step(gone, kept):
            return await self.merged(await self.club.changes.check_merge(GUILD, gone.id, kept.id), swapped)

        if gone := self.player(at):
            kept = self.rival(gone) if into is None else self.player(into)
            self.undoing(step(gone, kept), lambda _: self.club.changes.part(GUILD, gone.id), undo)

    @rule(at=pick)
    def part(self, at):
        joined = self.run(self.hall.services.db.fetch("SELECT id FROM players WHERE joined_to"))
        if joined:
            self.attempt(self.club.changes.part(GUILD, picked(joined, at)[0]))

    @rule(at=pick, undo=st.booleans())
    def rename(self, at, undo):
        if (player := self.player(at)) and not player.user_id:
            rename = self.club.changes.rename
            self.undoing(
                rename(GUILD, player.id, next(self.new_names)), lambda _: rename(GUILD, *player[:2]), undo
            )

    def names_of(self, person_id):
        sql = "SELECT key FROM spellings JOIN players ON id = player_id WHERE person_id = ?"
        return {row[0] for row in self.run(self.hall.services.db.fetch(sql, (person_id,)))}

    @rule(at=pick)
    def erase(self, at):
        async def step(player):
            if player.user_id:
                await self.hall.services.privacy.forget(player.user_id)
            else:
                await self.club.changes.erase_guest(GUILD, player.id)
                await self.hall.services.privacy.guest_erased()
            return True

        if player := self.player(at):
            spelt = self.names_of(player.person_id)
            self.erased |= spelt if self.attempt(step(player)) else set()

    @rule(
        guests=st.lists(guest, min_size=1, max_size=3, unique=True),
        user_id=member,
        games=st.sampled_from([1, 3]),
    )
    def event_with_guests(self, guests, user_id, games):
        async def begin():
            event_id = await self.hall.create("night" if games == 1 else "knockout", [user_id], games)
            for name in (name for name in guests if name.lower() not in self.erased):
                await self.service.add(event_id, await self.club.roster.find_or_add(GUILD, f"+{name}"))
            await self.service.start(event_id, OLGA.person.id)

        if sum(event.open for event in self.events.values()) < 5:
            self.attempt(begin())

    @rule(user_ids=st.lists(member, min_size=4, max_size=4, unique=True), real=st.booleans())
    def knockout_in_pairs(self, user_ids, real):
        async def begin():
            event_id = await self.hall.create("knockout", user_ids, real=real, rules=Rules(4, True))
            await self.service.start(event_id, OLGA.person.id)

        if sum(event.open for event in self.events.values()) < 5:
            self.attempt(begin())

    @rule(user_ids=st.lists(member, min_size=2, max_size=3, unique=True))
    def duplicate(self, user_ids):
        def one_deal(table):
            while table.game.phase is not Phase.DEAL or not table.game.deal:
                table = replace(table, game=apply(table.game, self.hall._move(table)))
            return seating.close(table, "")

        async def play():
            plan = EventPlan(EventKind.DUPLICATE, "Duplicate", Setup(Rules()), 1)
            event = await self.service.create(GUILD, 1, plan, None, OLGA.person.id)
            for person in people(*user_ids):
                await self.service.add(event.id, Player.of(person))
            await self.hall.settle()
            for table in (await self.hall.events.runner.tables_of(event.id)).values():
                await self.hall.services.tables.service.change(table.id, one_deal)
            await self.service.end(event.id)

        self.attempt(play())

    @rule()
    def reset(self):
        boards = self.hall.services.standings.boards
        self.run(boards.end_season(GUILD, self.run(boards.season(GUILD))))

    @rule(back=st.booleans(), at=pick)
    def back_up_or_restore(self, back, at):
        async def put_back(backup):
            await self.hall.close()
            restore(backup, self.path)
            await self.hall.open(self.path)
            await self.hall.services.start()

        if back and self.backups:
            self.run(put_back(picked(self.backups, at)))
            self.counted, self.events, self.reports = {}, {}, []
        else:
            self.backups.append(back_up(self.path, self.path.with_name(f"backup-{next(self._files)}.db")))

    @invariant()
    def the_season_follows_from_cards_that_nobody_lost_unasked(self):
        self.run(self._check_club())

    async def _check_club(self):
        services = self.hall.services
        await self.hall.settle(0)
        events = {
            row[0]: await self.hall.get(row[0]) for row in await services.db.fetch("SELECT id FROM events")
        }
        await checks.seasons_are_recounted(services, events)
        await checks.no_erased_name_is_anywhere(services, events, self.erased)
        now = await checks.counting(services.db)
        scores = {
            row["night_id"]: [
                fixture.score for fixture in events[row["event_id"]].fixtures if fixture.state == "done"
            ]
            for row in await services.db.fetch("SELECT id AS night_id, event_id FROM nights WHERE event_id")
        }
        # The events' own rules check what a change to a night's games asks and undoes.
        rescored = {night for night in scores if scores[night] != self.scores.get(night)}
        lost = {key for key, (figures, _) in self.counted.items() if now.get(key, [None])[0] != figures}
        lost = {key for key in lost if key[0] not in rescored}
        assert lost <= self.agreed, "a card stopped counting, and nobody had been shown it"
        self.counted, self.agreed, self.scores = now, set(), scores
