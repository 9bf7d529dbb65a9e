"""What a director does to a night's records, at random: merging, erasing, reopening, dealing and correcting."""

from rules_engine.prizes import places
from tables.cage.selectors import report
from tables.cage.services import prize_deals
from tables.desk.services import desk
from tables.floor.services import ending
from tables.history.selectors import log
from tables.history.services import undo
from tournaments.core.change import change_venue
from tournaments.entries.selectors import field
from tournaments.events.services import schedule
from tournaments.models import Action, Entry, Player
from tournaments.money.selectors import accounts, winnings
from tournaments.money.services import payouts
from tournaments.players.services import records
from tournaments.results.selectors import outcome
from tournaments.results.services import result_corrections, result_players
from tournaments.tokens import fingerprint

WHILE_FINISHED = {
    "correct": 4, "shift": 3, "merge": 2, "erase": 2, "pay_out": 2, "settle_up": 1, "take_back": 2,
    "reopen_and_finish": 2, "add": 1, "remove": 1,
}  # fmt: skip


class Corrections:
    """Each step makes its request, if there is one to make, and returns whether it went through."""

    def __init__(self, night, rng):
        self.night, self.rng = night, rng
        self.in_a_result = set()  # after a reopening these can be in play, even under no name

    def any_while_finished(self):
        [name] = self.rng.choices(list(WHILE_FINISHED), list(WHILE_FINISHED.values()))
        return name, getattr(self, name)()

    def merge(self):
        pair = self.people(2)
        return len(pair) == 2 and self.at_venue(lambda change: records.merge(change, *pair))

    def erase(self):
        return any(self.at_venue(lambda change, one=one: records.erase(change, one)) for one in self.people(2))

    def deal(self):
        """The floor first does what a deal needs."""
        night = self.night
        night.attempt(lambda change: schedule.override_entry(change, is_open=False))
        for entry in field.owing(night.event):
            night.attempt(night.on(entry, desk.take_payment))
        counted = {entry.pk: self.rng.randint(1, 9) * 1_000 for entry in night.seated()}
        method = (
            self.rng.choice([prize_deals.Method.ICM, prize_deals.Method.CHIPS])
            if len(counted) < 7
            else prize_deals.Method.CHIPS
        )
        terms = prize_deals.Terms(method, counted, {}, self.rng.choice([0, 0, 101]))
        return self.attempt(
            lambda change: prize_deals.make(change, terms, fingerprint(prize_deals.work_out(change.event, terms)))
        )

    def reopen(self):
        """Nothing that was done to a finished event's records may stop it from reopening, or cost it its deal."""
        night = self.night
        amounts = (night.event.deal or {}).get("amounts")
        night.do(lambda change: undo.undo(change, night.logged(Action.FINISHED)[-1].pk))
        assert (night.event.deal or {}).get("amounts") == amounts
        return True

    def reopen_and_finish(self):
        before, by_chips = self.stored(), self.night.event.ended_by == "time"
        self.reopen()
        stacks = {entry.pk: entry.chips for entry in self.night.seated()}
        finish = (lambda change: ending.finish_by_chips(change, stacks)) if by_chips else ending.finish
        self.night.do(finish, overrule=True, reason="Sample reason")
        assert self.stored() == before
        return True

    def correct(self):
        """Two players change places, and perhaps share their prizes, or somebody is disqualified."""
        stored = {pk: (place, prize) for pk, place, prize in self.stored()}
        placed = {pk: place for pk, (place, _) in stored.items()}
        one, other = self.rng.sample(sorted(placed), 2)
        placed[one], placed[other] = placed[other], placed[one]
        both = stored[one][1] + stored[other][1]
        typed = {one: both // 2, other: both - both // 2} if self.rng.random() < 0.4 else {}
        out = [self.rng.choice(sorted(placed))] * (self.rng.random() < 0.3)
        return self.attempt(lambda change: result_corrections.correct(change, placed, typed, out))

    def shift(self):
        pk, place, _ = self.rng.choice(self.stored())
        step = self.rng.choice(list(places.Shift))
        return self.attempt(self.night.on(Entry(pk=pk), result_corrections.shift, step, place))

    def add(self):
        name = self.rng.choice(["Sample latecomer", *(one.name for one in self.people(1))])
        place, has_paid = self.rng.randint(1, len(self.stored()) + 1), self.rng.random() < 0.7
        return self.attempt(lambda change: result_players.add(change, name, place, has_paid=has_paid))

    def remove(self):
        stored = self.stored()
        return len(stored) > 3 and self.attempt(
            self.night.on(Entry(pk=self.rng.choice(stored)[0]), result_players.remove)
        )

    def pay_out(self):
        due = [row for row in winnings.due(self.night.event) if not row.is_settled]
        return bool(due) and self.attempt(self.night.on(due[-1].result.entry, payouts.pay_out, due[-1].total))

    def settle_up(self):
        owing = field.owing(self.night.event).first()
        return bool(owing) and self.attempt(self.night.on(owing, desk.take_payment))

    def take_back(self):
        kinds = [Action.RESULTS_CORRECTED, Action.PAID, Action.BOUGHT, Action.PAID_OUT]
        last = log.newest_first(self.night.event).filter(action=self.rng.choice(kinds), undone=False).first()
        return bool(last) and self.attempt(lambda change: undo.undo(change, last.pk), overrule=True)

    def check(self):
        event = self.night.event
        books = accounts.accounts(event)
        assert books.money_in == books.money_out
        if event.status != "finished":
            nameless = event.entries.filter(status__in=Entry.LIVE, player__erased=True)
            assert not nameless.exclude(pk__in=self.in_a_result).exists()
            return
        placed = outcome.stored_places(event)
        self.in_a_result |= placed.keys()
        places.require_ranking(placed)
        assert len(placed) == field.summary(event).entries
        assert not event.entries.filter(disqualified=True, prize__gt=0).exists()
        assert all(line.words for line in report.exceptions(event))

    def stored(self):
        return outcome.as_stored(self.night.event)

    def people(self, count):
        everybody = list(Player.objects.filter(organisation=self.night.venue.organisation, erased=False).order_by("pk"))
        return self.rng.sample(everybody, min(count, len(everybody)))

    def attempt(self, work, **ask):
        return went_through(self.night.attempt(work, reason="Sample reason", **ask))

    def at_venue(self, work):
        return went_through(change_venue(self.night.ask(), self.night.venue.pk, work, alone=True))


def went_through(outcome):
    assert "same moment" not in outcome.message, "a constraint caught what the service should have"
    return outcome.ok
