"""Whatever happens at the tables, and however often money is mistyped and put right, the report reconciles."""

from random import Random

import pytest

from rules_engine.hands.actions import Misdeal
from tables.cash.selectors import cash_report, cash_table
from tables.cash.selectors.cash_report import Collected
from tables.cash.services import buy_ins, collection, corrections, games, sitting
from tables.floor.services import stacks
from tables.hands.services import modes
from tables.history.selectors import log
from tables.seating.selectors import room
from tables.simulation import bots
from tests.cash.game import CashDealer, CashGame
from tests.factories import house

STAKES = list(house("card-room", {}).rulebook.cash.listed())


class RandomGame:
    """It keeps its own account of the money that really changed hands."""

    def __init__(self, seed):
        self.rng, self.seed = Random(seed), seed
        self.game = game = CashGame(stake=self.rng.choice(STAKES), size=5)
        game.do(lambda change: games.open_table(change, 2, 4))
        for number in (1, 2):
            game.do(game.tap(number, modes.track, {}))
        self.least = game.event.cash_rules.buy_in_range(game.event.stake)[0]
        self.taken = self.paid = self.corrected = 0
        self.untapped = []  # what was collected in each hand that the dealer did not record
        self.wrong = {}  # the true amount of each mistyped payment

    def step(self):
        steps = [self.arrive] * 3 + [self.play] * 4 + [self.top_up, self.leave, self.sit, self.post, self.move]
        self.rng.choice([*steps, self.undo, self.put_right, self.wrong_player, self.miss_a_hand])()
        self.game.wait(minutes=self.rng.randint(1, 30))

    def somebody(self):
        seats = list(room.seats(self.game.event))
        return self.rng.choice(seats) if seats else None

    def on_somebody(self, service, *args, **kwargs):
        if seat := self.somebody():
            self.game.attempt(self.game.tap(seat.table.number, service, seat.entry_id, *args, **kwargs))

    def typed(self, work, amount):
        """Enters an amount, and one time in three enters too little."""
        typed = amount - self.rng.randint(1, min(9, amount)) if amount and self.rng.random() < 0.33 else amount
        if not self.game.attempt(work(typed), sure=True).ok:
            return 0
        if typed != amount:
            self.wrong[self.game.last_payment()] = amount
        return amount

    def arrive(self):
        if spots := cash_table.open_spots(self.game.event):
            spot, entry = self.rng.choice(spots), self.game.add()
            amount = self.least + self.rng.randint(10, 60)
            self.taken += self.typed(lambda typed: self.game.buying_in(entry, spot.seat, typed, spot.table), amount)

    def top_up(self):
        if seat := self.somebody():
            work = lambda typed: self.game.tap(seat.table.number, buy_ins.top_up, seat.entry_id, typed)  # noqa: E731
            self.taken += self.typed(work, self.least + 10)

    def leave(self, seat=None):
        if seat := seat or self.somebody():
            self.put_right(seat.entry_id)  # or the tracked stack is not the real one
            work = lambda typed: self.game.tap(seat.table.number, buy_ins.cash_out, seat.entry_id, typed)  # noqa: E731
            self.paid += self.typed(work, self.game.event.entries.get(pk=seat.entry_id).chips)

    def wrong_player(self):
        game, seat = self.game, self.somebody()
        if seat and game.attempt(game.tap(seat.table.number, buy_ins.cash_out, seat.entry_id, seat.entry.chips)).ok:
            game.do(lambda change: corrections.seat_again(change, game.last_payment().pk), reason="Wrong seat")

    def put_right(self, entry_id=None):
        for payment in [one for one in self.wrong if entry_id in (None, one.entry_id)]:
            self.game.correct(payment, self.wrong.pop(payment))
            self.corrected += 1

    def miss_a_hand(self):
        """The collection leaves a stack with nothing tapped. The floor corrects the report, and counts the stack."""
        self.put_right()
        game, seat, amount = self.game, self.somebody(), self.rng.randint(2, 4)
        if seat is None or seat.entry.chips <= amount:
            return
        day = cash_report.gaming_day(game.event, game.now)
        if not (recorded := cash_report.collected(seat.table, day)):
            return
        dealer, was = self.rng.choice(list(recorded.items()))
        for typed in (self.rng.randint(1, amount), amount):  # the first try may be wrong too
            really = {dealer: Collected(was.hands + 1, was.chips + typed)}
            game.attempt(game.tap(seat.table.number, collection.correct, day, really), reason="Not tapped")
        counted = {seat.entry_id: seat.entry.chips - amount}
        game.do(game.tap(seat.table.number, stacks.count, counted), sure=False, can_confirm=True)
        self.untapped.append(amount)

    def sit(self):
        self.on_somebody(sitting.sit_out, out=self.rng.random() < 0.5)

    def post(self):
        self.on_somebody(sitting.choose_to_post, posts=True)

    def move(self):
        if spots := cash_table.open_spots(self.game.event):
            self.on_somebody(sitting.move, self.rng.choice(spots))

    def play(self):
        dealer = CashDealer(self.game, self.rng.choice((1, 2)))
        if self.game.attempt(dealer.dealing()).ok:
            if self.rng.random() < 0.2:
                dealer.attempt(Misdeal())
            self.finish(dealer)

    def finish(self, dealer):
        while dealer.hand and dealer.hand.is_live:
            assert bots.dealer_step(self.game.ask(), dealer.table, self.seed) == bots.DECISION

    def undo(self):
        dealer = CashDealer(self.game, self.rng.choice((1, 2)))
        for _ in range(self.rng.choice((1, 12))):
            if not dealer.hand or not self.game.attempt(dealer.undoing()).ok:
                break
        self.finish(dealer)

    def reports(self):
        return [cash_report.report(self.game.venue, day) for day, _ in cash_report.days(self.game.venue, None, 99)]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("seed", "steps"), [(1, 70), *(pytest.param(seed, 200, marks=pytest.mark.soak) for seed in range(2, 10))]
)
def test_the_report_reconciles(seed, steps):
    night = RandomGame(seed)
    game = night.game
    for step in range(steps):
        night.step()
        if not night.wrong and step % 5 == 0:
            assert game.report().out == []
    night.put_right()
    for seat in room.seats(game.event):
        night.leave(seat)
    game.do(games.end_game)
    night.put_right()

    reports, settled = night.reports(), game.event.tables.filter(hands__status="settled")
    collections = list(settled.values_list("hands__collection", flat=True))
    assert night.corrected and collections and night.untapped
    collections += night.untapped
    assert sum(report.total.buy_ins for report in reports) == night.taken * 100
    assert sum(report.total.cash_outs for report in reports) == night.paid * 100
    assert sum(report.total.collection for report in reports) == sum(collections) * 100
    assert night.taken == night.paid + sum(collections)
    assert sum(report.total.hands for report in reports) == len(collections)
    for report in reports:
        assert report.out == []
        for name in ("hands", "collection", "buy_ins", "cash_outs"):
            by_table = sum(getattr(row.figures, name) for row in report.tables)
            assert by_table == sum(getattr(row, name) for _, row in report.dealers) == getattr(report.total, name)
    assert [report.left for report in reports] == [0, *(report.brought for report in reports[:-1])]
    assert all(line.words for line in log.lines(log.newest_first(game.event)))
