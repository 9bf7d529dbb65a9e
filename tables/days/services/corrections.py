"""Putting a bag's count right, once its day has ended. Take the organisation's lock alone."""

from collections.abc import Callable, Sequence

from django.db.models import Sum

from rules_engine.days.bags import Fate
from rules_engine.errors import Refusal
from tables.days.selectors import first_hand
from tables.days.services import draw
from tables.models import Seat
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried, days
from tournaments.days.services import given_up, late_bags
from tournaments.models import Action, Bag, ChipChange, Entry, LogEntry, sql

_OF_BAGS = (ChipChange.Why.BAGGING, ChipChange.Why.SURRENDERED, ChipChange.Why.ADDED)


def correct(change: EventChange, bag_id: int, chips: int) -> str:
    """The change is to the event that has the bag's entry: its own day until the next is opened, and then that."""
    event = change.event
    late_bags.require_reason(change)
    sealed = days.bags(event) if late_bags.is_overnight(change) else carried.bags(event)
    if (wrong := sealed.filter(pk=bag_id).first()) is None:
        raise Refusal("That bag has been corrected or voided already. Look again.")
    if chips == wrong.chips:
        raise Refusal(f"Bag {wrong.number} is already counted as {chips:,}.")
    _check_size(change, wrong, chips)
    return _swap(change, wrong, lambda bag: _replace(change, bag, chips))


def take_back(change: EventChange, corrected: LogEntry) -> None:
    """The earlier slip stands again, for as long as the bag could be corrected."""
    was, now = corrected.data["bags"]
    sealed = days.bags(change.event) if late_bags.is_overnight(change) else carried.bags(change.event)
    if (wrong := sealed.filter(pk=now).first()) is None:
        raise Refusal("That bag has been corrected or voided since.")
    _swap(change, wrong, lambda bag: _restore(change, bag, Bag.objects.get(pk=was)))


def _swap(change: EventChange, wrong: Bag, put_right: Callable[[Bag], Bag]) -> str:
    """`put_right` voids a bag, and returns the one that takes its place."""
    if change.event.is_running:
        return _swap_on_the_day(change, wrong, put_right)
    right = put_right(wrong)
    right.entry.chips = right.chips
    right.entry.save(update_fields=["chips"])
    return _said(right, draw.follow_player(change, right.entry.player_id))


def _check_size(change: EventChange, wrong: Bag, chips: int) -> None:
    bagged = days.bags(wrong.event).aggregate(sum=Sum("chips"))["sum"]
    if chips > bagged:
        change.warn(f"All the bags of that day come to {bagged:,}. Has {wrong.entry.name} really {chips:,}?")


def _swap_on_the_day(change: EventChange, wrong: Bag, put_right: Callable[[Bag], Bag]) -> str:
    event, name = change.event, wrong.entry.name
    theirs = list(carried.bags(event).filter(entry__player=wrong.entry.player_id))
    seated = [bag.entry for bag in theirs if bag.fate == Fate.PLAYS]
    if any(first_hand.has_had(event, entry, change.now) for entry in seated):
        instead = " To correct their stack instead, open their sheet and tap the bag."
        raise Refusal(f"{name} has had a hand, so the bag stands." + instead * any(one.in_play for one in seated))
    [before] = seated
    if not before.seat.table.in_action_mode and not carried.awaits_start(event):
        change.double_check(f"Play has started. A bag can be corrected only until {name}'s first hand.")
    since_opening = _gained_today(change, before)
    given_up.put_back(change, theirs)
    bags = [put_right(bag) if bag == wrong else bag for bag in theirs]
    draw.refit(event, bags)
    given_up.take_out(change, bags)
    [plays] = [bag.entry for bag in bags if bag.fate == Fate.PLAYS]
    _give_seat(change, before, plays, plays.chips + since_opening)
    given_up.place(change)
    return _said(next(bag for bag in bags if bag.entry == wrong.entry), bags)


def _gained_today(change: EventChange, entry: Entry) -> int:
    """Such as an add-on that was bought before the first hand."""
    opened = change.event.log.filter(action=Action.DAY_OPENED, undone=False).get()
    since = ChipChange.objects.filter(entry__event=change.event, entry__player=entry.player_id)
    rows = since.filter(pk__gt=opened.data["ledger"]).exclude(why__in=_OF_BAGS)
    return int(rows.aggregate(sum=Sum("amount", default=0))["sum"])


def _give_seat(change: EventChange, before: Entry, plays: Entry, stack: int) -> None:
    if stack <= 0:
        raise Refusal(f"{plays.name} has given up more chips than that today.")
    plays.chips, plays.counted_at, plays.last_table = stack, change.now, before.last_table
    sql.save([plays], "status", "busted_at", "bust_order", "chips", "counted_at", "last_table")
    Seat.objects.filter(entry=before).update(entry=plays, needs_count=False)
    if plays != before:
        change.event.moves.filter(entry=before).update(entry=plays)
        before.penalties.filter(at__gte=change.event.day.opened_at).update(entry=plays)


def _replace(change: EventChange, wrong: Bag, chips: int) -> Bag:
    wrong.voided = True
    wrong.save(update_fields=["voided"])
    same = {name: getattr(wrong, name) for name in ("table", "seat", "fate", "next_table", "next_seat")}
    right = late_bags.seal(change, wrong.event, wrong.entry, chips, **same)
    late_bags.adjust_ledger(change, wrong.entry, chips - wrong.chips)
    change.log(
        Action.BAG_CORRECTED,
        [wrong.entry],
        number=right.number,
        chips=chips,
        day=wrong.event.day.label,
        wrong=wrong.number,
        was=wrong.chips,
        bags=[wrong.pk, right.pk],
    )
    return right


def _restore(change: EventChange, wrong: Bag, right: Bag) -> Bag:
    wrong.voided = True
    wrong.save(update_fields=["voided"])
    right.entry, right.voided = wrong.entry, False
    right.fate, right.next_table, right.next_seat = wrong.fate, wrong.next_table, wrong.next_seat
    right.save()
    late_bags.adjust_ledger(change, wrong.entry, right.chips - wrong.chips)
    return right


def _said(right: Bag, theirs: Sequence[Bag]) -> str:
    plays = [bag for bag in theirs if bag.fate == Fate.PLAYS]
    is_choice = any(bag.fate == Fate.SURRENDERED for bag in theirs)
    which = f" The bag that plays is their {plays[0].chips:,}." if is_choice else ""
    return f"{right.entry.name}'s bag is {right.chips:,}, on slip {right.number}.{which}"
