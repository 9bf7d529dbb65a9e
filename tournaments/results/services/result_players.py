"""Adding a player who was left out of a finished event's results, and taking out one who did not play."""

from collections.abc import Mapping

from django.db.models import Max, Sum

from rules_engine.errors import Refusal
from rules_engine.prizes import places
from tournaments.core.change import EventChange
from tournaments.entries.services import door, entries
from tournaments.leagues.services import league_scores
from tournaments.models import Action, ChipChange, Entry
from tournaments.money.selectors import paid
from tournaments.money.services import payments, tabs
from tournaments.money.services.carry_over import carry_over
from tournaments.players.services import players
from tournaments.results.selectors import outcome
from tournaments.results.services import prizes, results
from tournaments.results.services.result_corrections import order_busts, require_finished


def add(change: EventChange, typed_name: str, place: int, *, has_paid: bool) -> str:
    """Everybody from that place down moves down one."""
    event = change.event
    require_finished(event)
    stored, typed = outcome.stored_places(event), outcome.typed_prizes(event)
    player = players.called(change, typed_name) or players.create(change, typed_name)
    if event.deal and place <= (parties := len(event.deal["amounts"])):
        raise Refusal(f"The top {parties} made a deal. Add the player below them, and then correct the results.")
    if event.entries.filter(player=player, pk__in=stored).exists():
        change.warn(f"{player.name} is in the results already, so this would be a second entry.")
    door.require_welcome(change, player)
    entry = Entry.objects.create(
        event=event,
        player=player,
        number=event.entries.aggregate(last=Max("number", default=0))["last"] + 1,
        namesake=entries.namesake(change, player),
        status=Entry.Status.BUSTED,
        **dict.fromkeys(("registered_at", "checked_in_at", "entered_at"), event.started_at),
        busted_at=event.ended_at,
    )
    ChipChange.objects.create(entry=entry, amount=event.stack, why=ChipChange.Why.BUY_IN, at=change.now)
    order = places.put_back(places.as_order(stored), entry.pk, len(stored) + 1 - place, ())
    placed = places.places(len(stored) + 1, order)
    _store(change, Action.RESULT_ADDED, entry, placed[entry.pk], placed, typed)
    if not carry_over(change, entry) and has_paid and event.price:
        payments.pay(change, entry)
    tabs.charge(change, entry)
    return f"{entry.name} is in the results, in place {placed[entry.pk]}."


def remove(change: EventChange, entry: Entry) -> str:
    """What they paid is then a refund that is due."""
    event, place = change.event, entry.place
    require_finished(event)
    if place is None:
        raise Refusal(f"{entry.name} is not in the results.")
    if entry.status != Entry.Status.BUSTED:
        raise Refusal(f"{entry.name} still had a seat at the end. Reopen the event, and cancel the entry.")
    stored, typed = outcome.stored_places(event), outcome.typed_prizes(event)
    barred = set(event.entries.filter(disqualified=True).values_list("pk", flat=True))
    if not stored.keys() - barred - {entry.pk}:
        raise Refusal("Somebody has to win, and everybody else is disqualified.")
    change.double_check(f"This takes {entry.name} out of the results, as somebody who never played.")
    del stored[entry.pk]
    typed.pop(entry.pk, None)
    chips = entry.chip_changes.aggregate(chips=Sum("amount", default=0))["chips"]
    ChipChange.objects.create(entry=entry, amount=-chips, why=ChipChange.Why.VOID, at=change.now)
    entry.status, entry.why_cancelled, entry.disqualified = Entry.Status.CANCELLED, Entry.Why.REMOVED, False
    entry.entered_at = entry.busted_at = entry.bust_order = entry.place = entry.prize = entry.bounties = None
    entry.save()
    results.set_knockout(entry, [])
    entry.knockouts.clear()
    _store(change, Action.RESULT_REMOVED, entry, place, places.with_a_winner(stored, barred), typed)
    own = paid.of_entry(entry).own
    return f"{entry.name} is out of the results." + f" They are owed {change.venue.money(own)}." * bool(own)


def _store(
    change: EventChange, action: Action, entry: Entry, place: int, placed: Mapping[int, int], typed: Mapping[int, int]
) -> None:
    if not change.ask.reason:
        raise Refusal("Give a reason for the correction.")
    order_busts(change, placed)
    prizes.store(change, placed, typed)
    league_scores.award_again(change)
    change.log(action, [entry], place=place, **outcome.to_log(change.event, placed, typed))
