"""What each player has won, and how much of it has been handed over."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from tournaments.days.selectors import papers
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Payout
from tournaments.money.selectors import tabs
from tournaments.results.selectors import finishers
from tournaments.tickets.selectors import satellites


@dataclass(frozen=True)
class Due:
    result: finishers.Result
    slips: list[Payout]  # those that stand
    unpaid_entries: list[Entry]  # the player's own
    # Set against the player's tab, or settled by transfers.
    prize_set_off: int = 0
    bounties_set_off: int = 0
    is_settling_up: bool = False  # the player has more to settle than is due here
    seat_is: str = "seat"  # or a ticket

    @property
    def set_off(self) -> int:
        return self.prize_set_off + self.bounties_set_off

    @property
    def prize(self) -> int:
        return self.result.prize - sum(slip.prize for slip in self.slips) - self.prize_set_off

    @property
    def bounties(self) -> int:
        return self.result.bounties - sum(slip.bounties for slip in self.slips) - self.bounties_set_off

    @property
    def seat(self) -> int:
        return self.result.seat - sum(slip.seat for slip in self.slips)

    @property
    def cash(self) -> int:
        return self.total - self.seat

    @property
    def gift(self) -> str:
        return "" if any(slip.gift == self.result.gift for slip in self.slips) else self.result.gift

    @property
    def total(self) -> int:
        return self.prize + self.bounties

    @property
    def paid(self) -> int:
        """In money."""
        return sum(slip.cash for slip in self.slips)

    @property
    def owes(self) -> int:
        """The price of their entries that have played and not paid."""
        return len(self.unpaid_entries) * self.result.entry.event.price

    @property
    def was_given(self) -> str:
        return self._in_words(sum(slip.seat for slip in self.slips), self.paid) or "no money"

    @property
    def to_give(self) -> str:
        return " and ".join(filter(None, [self._in_words(self.seat, self.cash), self.gift]))

    @property
    def to_take_back(self) -> str:
        return self._in_words(-self.seat, -self.cash)

    def _in_words(self, seat: int, cash: int) -> str:
        money, what = self.result.entry.event.venue.money, self.seat_is
        return " and ".join([f"a {what} worth {money(seat)}"] * (seat > 0) + [money(cash)] * (cash > 0))

    @property
    def is_back_in(self) -> bool:
        """They have bounties, a share of a deal, or a slip from before a bust was taken back, and no result yet."""
        return self.result.entry.in_play and _goes_on(self.result.entry.event)

    @property
    def has_had_a_prize(self) -> bool:
        return bool(sum(slip.prize for slip in self.slips))

    @property
    def bounties_now(self) -> int:
        """What can be settled with a player who is still in. Nothing can while they hold a prize that is not theirs."""
        return self.bounties if self.is_back_in and not self.has_had_a_prize else 0

    @property
    def bounties_alone(self) -> "Due":
        """Without their share of a deal, which waits for their result."""
        return replace(self, result=replace(self.result, prize=0), prize_set_off=0)

    @property
    def is_settled(self) -> bool:
        return not (self.prize or self.seat or self.bounties or self.gift)


def slips(event: Event) -> QuerySet[Payout]:
    """Voided ones too, and their reversals."""
    return papers.listed(Payout, event).select_related("entry__player", "staff", "reverses")


def due(event: Event) -> list[Due]:
    """Everybody who has won something or been paid something, best place first."""
    rows = before_tabs(event)
    return _after_tabs(rows, tabs.of(event)) if rows and tabs.are_in_use(event) else rows


def _after_tabs(rows: list[Due], theirs: tabs.Tabs) -> list[Due]:
    """No more is due than the player has left to settle. The kitty's holder has nobody to hand anything to."""
    left = Counter[int]()
    for row in rows:
        left[row.result.entry.player_id] += row.cash
    concerned = {player for player in left if theirs.balance(player) or player == theirs.holder}
    left.update({player: theirs.balance(player) for player in concerned})
    found = []
    for row in rows:
        if (player := row.result.entry.player_id) not in concerned:
            found.append(row)
            continue
        cash = 0 if player == theirs.holder else _no_further_than(row.cash, left[player])
        bounties = _no_further_than(row.bounties, cash)
        left[player] -= cash
        found.append(
            replace(
                row,
                prize_set_off=row.prize - row.seat - (cash - bounties),
                bounties_set_off=row.bounties - bounties,
                is_settling_up=bool(left[player]) or player == theirs.holder,
            )
        )
    return found


def _no_further_than(limit: int, cents: int) -> int:
    """From nothing, in the direction of `limit`."""
    return max(min(limit, 0), min(cents, max(limit, 0)))


def before_tabs(event: Event) -> list[Due]:
    """The same, as if nobody had a tab or had made a transfer."""
    standing: dict[int, list[Payout]] = defaultdict(list)
    for slip in slips(event).filter(entry__event=event, reverses=None, reversal=None):
        standing[slip.entry_id].append(slip)
    results = [] if event.status == Event.Status.CANCELLED else finishers.results(event, field.summary(event))
    if _goes_on(event):
        results = _still_in(event) + results
    placed = {result.entry.pk for result in results}
    # Paid, and then put back in play or caught by a cancellation.
    results += [
        finishers.Result(paid[0].entry, paid[0].place, 0, False) for pk, paid in standing.items() if pk not in placed
    ]
    owing: dict[int, list[Entry]] = defaultdict(list)
    for entry in field.owing(event) if event.status != Event.Status.CANCELLED else []:
        owing[entry.player_id].append(entry)
    seat_is = "ticket" if satellites.gives_seats(event) and satellites.of_event(event) else "seat"
    return [
        Due(result, standing[result.entry.pk], owing[result.entry.player_id], seat_is=seat_is)
        for result in results
        if result.prize or result.bounties or result.gift or standing[result.entry.pk]
    ]


def _goes_on(event: Event) -> bool:
    return event.status in (Event.Status.RUNNING, Event.Status.BAGGED)


def _still_in(event: Event) -> list[finishers.Result]:
    """With no place: those who have a share of a deal, and then those who have won bounties."""
    shares, hunted = dict(finishers.agreed_shares(event)), finishers.bounties(event)
    hunters = [entry for entry in field.in_play(event) if hunted[entry.pk]] if hunted else []
    return [
        finishers.Result(entry, 0, shares.get(entry, 0), False, hunted[entry.pk])
        for entry in dict.fromkeys([*shares, *hunters])
    ]
